//! From a log's rows to attempts. Each format is told by its columns.

use std::collections::HashMap;

use serde_json::Value;

use super::{Attempt, Ends, Logs, Play};
use crate::error::{Context, Result, bail, ensure};
use crate::spec::{is_puzzle_id, number};
use crate::{Error, Row};

const PARTICIPANT: [&str; 9] = [
    "participant",
    "participant_id",
    "subject",
    "subject_id",
    "subject_nr",
    "sub",
    "subj",
    "worker_id",
    "prolific_pid",
];

/// The columns in which the word `practice` marks a trial as that.
const STAGE: [&str; 7] = [
    "exp_stage",
    "problem_id",
    "phase",
    "stage",
    "block",
    "task",
    "trial",
];

/// The Experiment Factory's task has one board and one start.
const FACTORY_BOARD: &str = "3,2,1";
const FACTORY_START: &str = "120300";

/// What one row adds to an attempt.
enum Entry {
    Whole(Play),
    Move([String; 2]),
    /// `None` while a ball is in the hand.
    Position(Option<String>),
}

/// An attempt that more rows may add to.
struct Open {
    index: usize,
    /// The last position, and the time so far where rows give only their own.
    position: Option<String>,
    elapsed: f64,
}

pub(super) fn read(logs: &mut Logs, name: &str, rows: impl Iterator<Item = Row>) -> Result<()> {
    // By participant and trial, so that a table need not be sorted.
    let mut open: HashMap<(String, Option<String>), Open> = HashMap::new();
    for row in rows.flat_map(|row| row.nested(["trials", "data"]).unwrap_or_else(|| vec![row])) {
        if let Some(fault) = row.fault() {
            bail!("{}: {fault}", row.place());
        }
        let participant = PARTICIPANT
            .iter()
            .find_map(|field| row.text(field))
            .unwrap_or_else(|| name.to_owned());
        let key = (participant, row.text("trial"));
        if row.text("trial_id").as_deref() == Some("feedback") {
            open.remove(&key);
            continue;
        }
        let ends = ends(&row);
        let Some(entry) = entry(&row, &ends) else {
            if row.text("start").is_some() || row.text("id").is_some_and(|id| is_puzzle_id(&id)) {
                let place = row.place();
                logs.problems.push((
                    logs.puzzle(&row, &Ends::default()).context(place)?,
                    row.id(),
                ));
            }
            continue;
        };
        let goes_on = |known: &Open| {
            let attempt = &logs.attempts[known.index];
            let is_same = |field: &str| {
                row.text(field)
                    .is_none_or(|value| attempt.row.text(field) == Some(value))
            };
            let restarts =
                row.text("current").is_some() && row.text("step").as_deref() == Some("0");
            !matches!(entry, Ok(Entry::Whole(_)))
                && !restarts
                && ends.goal == attempt.ends.goal
                && ["problem_id", "id", "start", "goal", "tries"]
                    .into_iter()
                    .all(is_same)
        };
        let times = Times::of(&row);
        let place = row.place();
        if !open.get(&key).is_some_and(goes_on) {
            let position = ends.start.clone().or_else(|| row.text("start"));
            open.insert(
                key.clone(),
                Open {
                    index: logs.attempts.len(),
                    position,
                    elapsed: 0.0,
                },
            );
            logs.begin(key.0.clone(), row, ends);
        }
        let known = open.get_mut(&key).expect("it was just put there");
        let attempt = &mut logs.attempts[known.index];
        if let Err(error) = entry
            .and_then(|entry| add(attempt, known, entry, times?))
            .context(place)
        {
            attempt.play = Err(error);
        }
    }
    Ok(())
}

impl Logs {
    fn begin(&mut self, participant: String, row: Row, ends: Ends) {
        let says = |field: &str, word: &str| {
            row.text(field)
                .is_some_and(|text| text.eq_ignore_ascii_case(word))
        };
        let is_practice = STAGE.iter().any(|field| says(field, "practice"))
            || flag(&row, "practice") == Some(true);
        let count = self
            .counts
            .entry((participant.clone(), is_practice))
            .or_default();
        *count += 1;
        let whole = |field: &str| row.digits(field)?.parse::<u128>().ok();
        self.attempts.push(Attempt {
            participant,
            trial: row.text("trial").unwrap_or_else(|| count.to_string()),
            number: whole("tries").and_then(|tries| tries.try_into().ok()),
            is_practice,
            file: self.files,
            ends,
            play: Ok(Play::Positions(Vec::new())),
            stated_minimum: ["minimum", "min_moves", "shortest"]
                .into_iter()
                .find_map(whole),
            stated_solved: if row.text("startconf").is_some() {
                flag(&row, "success")
            } else {
                flag(&row, "solved").filter(|_| row.has("start_state"))
            },
            planning_ms: None,
            total_ms: None,
            row,
        });
    }
}

fn flag(row: &Row, field: &str) -> Option<bool> {
    match &*row.text(field)?.to_ascii_lowercase() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

/// PEBL's `|12|3||` has a bar before the first stack and after each.
fn from_pebl(row: &Row, field: &str) -> Option<String> {
    let text = row.text(field)?;
    let stacks = text.strip_prefix('|')?.strip_suffix('|')?.split('|');
    let stack = |discs: &str| {
        format!(
            "[{}]",
            discs
                .chars()
                .map(String::from)
                .collect::<Vec<String>>()
                .join(",")
        )
    };
    Some(format!(
        "[{}]",
        stacks.map(stack).collect::<Vec<String>>().join(",")
    ))
}

/// The Experiment Factory's `[[1,2,0],[3,0],[0]]`, which its CSV flattens, as a digit string.
fn from_factory(row: &Row, field: &str) -> Option<String> {
    Some(row.text(field)?.replace(|c: char| !c.is_ascii_digit(), ""))
}

fn ends(row: &Row) -> Ends {
    if row.text("current_position").is_some()
        && let Some(goal) = from_factory(row, "target")
    {
        return Ends {
            start: Some(FACTORY_START.to_owned()),
            goal: Some(goal),
            board: Some(FACTORY_BOARD),
        };
    }
    Ends {
        start: from_pebl(row, "current").or_else(|| from_pebl(row, "startconf")),
        goal: from_pebl(row, "end").or_else(|| from_pebl(row, "endconf")),
        board: None,
    }
}

/// `None` for a row that is about no play.
fn entry(row: &Row, ends: &Ends) -> Option<Result<Entry>> {
    let has_problem = row.text("start").is_some()
        || row.text("id").or_else(|| row.text("puzzle")).is_some() && !row.has("trial_type");
    Some(if ends.board.is_some() {
        let position =
            from_factory(row, "current_position").filter(|cells| cells.replace('0', "").len() >= 3);
        Ok(Entry::Position(position))
    } else if row.text("startconf").is_some() {
        number("steps", &row.text("steps").unwrap_or_default())
            .map(|steps| Entry::Whole(Play::Count(steps)))
    } else if ends.start.is_some() {
        Ok(Entry::Position(ends.start.clone()))
    } else if let Some(position) = row
        .text("position")
        .filter(|_| has_problem || row.has("trial"))
    {
        Ok(Entry::Position(Some(position)))
    } else if let Some(field) = ["moves", "answer"]
        .into_iter()
        .find(|field| row.has(field))
        .filter(|_| has_problem)
    {
        moves(row, field).map(Entry::Whole)
    } else if row.has("from") && row.has("to") && row.text("trial").is_some() {
        match [row.text("from"), row.text("to")] {
            [Some(from), Some(to)] => Ok(Entry::Move([from, to])),
            [None, None] => Ok(Entry::Position(None)),
            _ => Err(Error::new("the move lacks one of its pegs")),
        }
    } else {
        return None;
    })
}

/// A list of objects or pairs is taken apart here, so that one base holds for all of a file's pegs.
fn moves(row: &Row, field: &str) -> Result<Play> {
    let text = row.text(field).unwrap_or_default();
    ensure!(
        text.parse::<u64>().is_err(),
        "{field} is the number {text}, and scoring needs the moves themselves (--field moves=COLUMN names their column)"
    );
    let peg = |value: &Value| {
        value
            .as_str()
            .map(String::from)
            .or_else(|| Some(value.as_u64()?.to_string()))
    };
    let pegs = |step: &Value| match step {
        Value::Array(pair) if pair.len() == 2 => Some([peg(&pair[0])?, peg(&pair[1])?]),
        step => Some([peg(step.get("from")?)?, peg(step.get("to")?)?]),
    };
    let listed = serde_json::from_str::<Vec<Value>>(&text)
        .ok()
        .and_then(|steps| steps.iter().map(pegs).collect());
    Ok(listed.map_or(Play::Text(text), |listed| {
        Play::Moves(listed, row.has("start_state"))
    }))
}

/// A row's times, in milliseconds.
struct Times {
    /// From the trial's beginning to its first move, and to this row or its end.
    first: Option<f64>,
    now: Option<f64>,
    /// Since the row before.
    own: Option<f64>,
}

impl Times {
    fn of(row: &Row) -> Result<Self> {
        let time = |field: &str| {
            row.text(field)
                .map(|text| milliseconds(field, &text))
                .transpose()
                .map(Option::flatten)
        };
        Ok(if row.text("current_position").is_some() {
            Self {
                first: None,
                now: None,
                own: time("rt")?,
            }
        } else if row.text("startconf").is_some() {
            Self {
                first: time("firsttime")?,
                now: time("time")?,
                own: None,
            }
        } else if row.has("trialtime") {
            Self {
                first: None,
                now: time("trialtime")?,
                own: None,
            }
        } else if row.has("moves") || row.has("answer") {
            let steps = row
                .text("moves")
                .and_then(|text| serde_json::from_str::<Vec<Value>>(&text).ok())
                .unwrap_or_default();
            let first = steps.first().and_then(|step| step.get("time")?.as_f64());
            Self {
                first: time("planning_ms")?.or(first),
                now: time("total_ms")?.or(time("rt")?),
                own: None,
            }
        } else {
            Self {
                first: None,
                now: time("time")?,
                own: time("rt")?,
            }
        })
    }
}

/// `None` for a negative time, by which logs mark a timeout.
fn milliseconds(field: &str, text: &str) -> Result<Option<f64>> {
    ensure!(
        text.rsplit_once(',')
            .is_none_or(|(whole, rest)| rest.len() != 3 || whole.len() > 3),
        "bad {field}: the comma in {text:?} may part thousands or decimals; save the times without one"
    );
    match text.replace(',', ".").parse::<f64>() {
        Ok(time) if time.is_finite() => Ok(Some(time).filter(|&time| time >= 0.0)),
        _ => bail!("bad {field}: {text:?} is not a number of milliseconds"),
    }
}

fn add(attempt: &mut Attempt, open: &mut Open, entry: Entry, times: Times) -> Result<()> {
    let Ok(play) = &mut attempt.play else {
        return Ok(());
    };
    // After a timeout, the whole time is not known.
    open.elapsed += times.own.unwrap_or(f64::NAN);
    let now = times
        .now
        .or(Some(open.elapsed).filter(|time| time.is_finite()));
    let is_move = match (entry, &mut *play) {
        (Entry::Whole(whole), _) => {
            *play = whole;
            false
        }
        (Entry::Move(pegs), Play::Moves(moves, _)) => {
            moves.push(pegs);
            true
        }
        (Entry::Move(pegs), Play::Positions(positions)) if positions.is_empty() => {
            *play = Play::Moves(vec![pegs], false);
            true
        }
        (Entry::Position(None), _) => attempt.ends.board.is_some(),
        (Entry::Position(Some(position)), Play::Positions(positions)) => {
            // Without a start of its own, a trial starts at its first position.
            if open.position.is_none()
                && attempt
                    .row
                    .text("id")
                    .or_else(|| attempt.row.text("puzzle"))
                    .is_none()
            {
                attempt.ends.start = Some(position.clone());
            }
            let is_new = open
                .position
                .replace(position.clone())
                .is_some_and(|last| last != position);
            positions.push(position);
            is_new
        }
        _ => bail!("the trial has both moves and positions"),
    };
    attempt.planning_ms = attempt
        .planning_ms
        .or(times.first)
        .or(now.filter(|_| is_move));
    attempt.total_ms = now;
    Ok(())
}
