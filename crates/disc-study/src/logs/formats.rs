//! The formats of logs, and what one row of each says.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::error::{Result, bail, ensure};
use disc_api::{Row, to_json};

/// Beside the options of a puzzle, these fields of a table may say what its problem is.
const PROBLEM_FIELDS: &str = "id puzzle item form start goal capacity discs";

/// The start of the Experiment Factory's own problems.
const FACTORY_START: &str = "120300";

/// The cells of each peg among the six of its board.
const FACTORY_PEGS: [std::ops::Range<usize>; 3] = [0..3, 3..5, 5..6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    JsPsych,
    /// The Experiment Factory, with a row for each click.
    Factory,
    PeblLondon,
    PeblHanoi,
    PeblSummary,
    /// Any table with a row for each position, for each trial, or for each move.
    Positions,
    Trials,
    Moves,
}

/// What one row adds to an attempt.
pub(super) enum Entry {
    Moves(Vec<[String; 2]>),
    Answer(String),
    Count(u32),
    Move([String; 2]),
    Position(String),
    /// A ball is in the hand.
    Lift,
    /// The row only tells the time.
    Nothing,
}

/// The fields that say what a problem is, under their usual names.
pub(super) type Problem = BTreeMap<&'static str, String>;

impl Format {
    /// `None` for a row that is about no play.
    pub(super) fn of(row: &Row) -> Option<Self> {
        let has = |field: &str| row.text(field).is_some();
        let is_jspsychs = row.has("trial_type");
        let has_problem =
            has("start") || (!is_jspsychs && ["id", "puzzle", "item"].into_iter().any(has));
        if has("start_state") {
            row.has("moves").then_some(Self::JsPsych)
        } else if has("current_position") && has("target") {
            Some(Self::Factory)
        } else if is_jspsychs && !has("moves") {
            None
        } else if has("startconf") {
            Some(Self::PeblSummary)
        } else if between_bars(row, "current").is_some() {
            Some(Self::PeblLondon)
        } else if row.has("step")
            && by_disc(row, "current").is_some()
            && by_disc(row, "end").is_some()
        {
            Some(Self::PeblHanoi)
        } else if has("position") && (has_problem || row.has("trial")) {
            Some(Self::Positions)
        } else if has_problem && (row.has("moves") || row.has("answer")) {
            Some(Self::Trials)
        } else {
            (row.has("from") && row.has("to") && row.has("trial")).then_some(Self::Moves)
        }
    }

    /// Whether a program wrote it, which logs only legal moves, and times in milliseconds.
    pub(super) fn is_written_by_a_program(self) -> bool {
        !matches!(self, Self::Positions | Self::Trials | Self::Moves)
    }

    pub(super) fn has_a_row_a_trial(self) -> bool {
        matches!(self, Self::JsPsych | Self::PeblSummary | Self::Trials)
    }

    pub(super) fn is_bottom_first(self) -> bool {
        matches!(self, Self::Factory | Self::PeblHanoi)
    }

    pub(super) fn goal(self, row: &Row) -> Option<String> {
        match self {
            Self::JsPsych => row.text("goal_state").or_else(|| row.text("goal")),
            Self::Factory => cells(row, "target"),
            Self::PeblLondon => between_bars(row, "end"),
            Self::PeblHanoi => by_disc(row, "end"),
            Self::PeblSummary => between_bars(row, "endconf"),
            _ => row.text("goal"),
        }
    }

    /// The problem of a trial that begins with this row, and a note if its start is assumed.
    pub(super) fn problem(self, row: &Row) -> Result<(Problem, Option<&'static str>)> {
        let fields = match self {
            // In jsPsych's log, `height` may well be the window's.
            Self::JsPsych => "id puzzle item form",
            Self::Factory | Self::PeblHanoi => "",
            // In a table of moves, `from` and `to` are no tower's.
            Self::Trials => "from to spare",
            _ => PROBLEM_FIELDS,
        };
        let more = if self == Self::Trials {
            PROBLEM_FIELDS
        } else {
            ""
        };
        let mut names: Vec<&str> = fields
            .split_whitespace()
            .chain(more.split_whitespace())
            .collect();
        if fields == PROBLEM_FIELDS || self == Self::Trials {
            // In a log, `from` and `to` are the ends of a move.
            let groups = [&disc_options::BOARD, &disc_options::PUZZLE];
            names.extend(
                groups
                    .iter()
                    .flat_map(|group| group.options)
                    .flat_map(|option| option.names())
                    .filter(|name| !["start", "goal"].contains(name)),
            );
        }
        let mut problem: Problem = names
            .into_iter()
            .filter_map(|field| Some((field, row.text(field)?)))
            .collect();
        let mut note = None;
        let start = match self {
            Self::JsPsych => {
                problem.extend(row.text("peg_capacities").map(|board| ("board", board)));
                row.text("start_state")
            }
            Self::Factory => {
                problem.extend([("board", "3,2,1".into()), ("rules", "free".into())]);
                let start = factory_start(row)?;
                if start.is_none() {
                    note = Some(
                        "the log has no mouse_click, so the start is taken to be the task's usual one",
                    );
                }
                start.or(Some(FACTORY_START.to_owned()))
            }
            Self::PeblLondon => between_bars(row, "current"),
            Self::PeblHanoi => {
                problem.extend([("pegs", "3".into()), ("rules", "hanoi".into())]);
                by_disc(row, "current")
            }
            Self::PeblSummary => between_bars(row, "startconf"),
            // Without a start of its own, a trial starts at its first position.
            Self::Positions
                if !["start", "id", "puzzle"]
                    .iter()
                    .any(|field| problem.contains_key(field)) =>
            {
                row.text("position")
            }
            _ => None,
        };
        problem.extend(start.map(|start| ("start", start)));
        problem.extend(self.goal(row).map(|goal| ("goal", goal)));
        if self.is_bottom_first() {
            problem.insert("top_first", "false".into());
        }
        Ok((problem, note))
    }

    pub(super) fn entry(self, row: &Row) -> Result<Entry> {
        let position = |text: Option<String>| text.map_or(Entry::Nothing, Entry::Position);
        Ok(match self {
            Self::JsPsych => counted_moves(row)?,
            Self::Factory if ball_in_hand(row).is_some() => Entry::Lift,
            Self::Factory => position(cells(row, "current_position")),
            Self::PeblLondon => position(between_bars(row, "current")),
            Self::PeblHanoi => position(by_disc(row, "current")),
            Self::PeblSummary => {
                Entry::Count(count("steps", &row.text("steps").unwrap_or_default())?)
            }
            Self::Positions => position(row.text("position")),
            Self::Trials => moves(row, if row.has("moves") { "moves" } else { "answer" })?,
            Self::Moves => match [row.text("from"), row.text("to")] {
                [Some(from), Some(to)] => Entry::Move([from, to]),
                [None, None] => Entry::Nothing,
                _ => bail!("the move lacks one of its pegs"),
            },
        })
    }

    /// Whether a row that shows no change stands for a ball that was put back.
    pub(super) fn is_put_back(self, row: &Row, was_lifted: bool) -> bool {
        let is_zero = |field: &str| row.text(field).is_none_or(|value| value == "0");
        match self {
            Self::Factory => was_lifted,
            Self::PeblLondon | Self::PeblHanoi => !is_zero("step") && is_zero("reset"),
            _ => row
                .text("from")
                .is_some_and(|from| row.text("to") == Some(from)),
        }
    }
}

/// PEBL's `|12|3||` has a bar before the first stack and after each.
fn between_bars(row: &Row, field: &str) -> Option<String> {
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

/// PEBL's Hanoi test writes the peg of each disc, from the largest: in `113`, the smallest is on peg 3.
fn by_disc(row: &Row, field: &str) -> Option<String> {
    let (pegs, mut stacks) = (row.text(field)?, vec![Vec::new(); 3]);
    for (peg, disc) in pegs.bytes().zip((1..=pegs.len()).rev()) {
        stacks
            .get_mut(usize::from(peg.checked_sub(b'1')?))?
            .push(disc);
    }
    Some(to_json(&stacks))
}

/// The Experiment Factory's `[[1,2,0],[3,0],[0]]`, which its CSV flattens, as a digit string.
fn cells(row: &Row, field: &str) -> Option<String> {
    Some(row.text(field)?.replace(|c: char| !c.is_ascii_digit(), ""))
}

fn ball_in_hand(row: &Row) -> Option<char> {
    let shown = cells(row, "current_position")?;
    cells(row, "target")?
        .chars()
        .find(|&ball| ball != '0' && !shown.contains(ball))
}

/// The log shows the board after each click, so the start is the first with its ball put back.
/// `None` if the log does not say which peg was clicked, and the usual start fits.
fn factory_start(row: &Row) -> Result<Option<String>> {
    let shown = cells(row, "current_position").unwrap_or_default();
    let Some(ball) = ball_in_hand(row) else {
        return Ok(Some(shown));
    };
    let put_back = |peg: &std::ops::Range<usize>| {
        let cell = peg.start + shown.get(peg.clone())?.find('0')?;
        Some(format!("{}{ball}{}", &shown[..cell], &shown[cell + 1..]))
    };
    let clicked = row
        .text("mouse_click")
        .and_then(|click| click.strip_prefix("tol_peg_")?.parse::<usize>().ok());
    if let Some(peg) = clicked {
        let start = peg
            .checked_sub(1)
            .and_then(|peg| put_back(FACTORY_PEGS.get(peg)?));
        ensure!(
            start.is_some(),
            "ball {ball} cannot have been lifted from peg {peg}"
        );
        return Ok(start);
    }
    ensure!(
        FACTORY_PEGS
            .iter()
            .filter_map(put_back)
            .any(|start| start == FACTORY_START),
        "the trial does not begin at the task's usual start, and has no mouse_click to tell its own"
    );
    Ok(None)
}

/// The plugin goes on logging moves after the trial has ended, during its `end_delay`.
fn counted_moves(row: &Row) -> Result<Entry> {
    let mut entry = moves(row, "moves")?;
    if let (Entry::Moves(moves), Some(count)) = (&mut entry, row.digits("num_moves")) {
        let count: usize = self::count("num_moves", &count)?;
        ensure!(
            count <= moves.len(),
            "num_moves is {count}, but {} moves are logged",
            moves.len()
        );
        moves.truncate(count);
    }
    Ok(entry)
}

/// How many moves jsPsych has logged after the trial's end.
pub(super) fn late_moves(row: &Row) -> usize {
    match (moves(row, "moves"), counted_moves(row)) {
        (Ok(Entry::Moves(all)), Ok(Entry::Moves(counted))) => all.len() - counted.len(),
        _ => 0,
    }
}

/// A list of objects or pairs is taken apart here, so that one base holds for all of a file's pegs.
fn moves(row: &Row, field: &str) -> Result<Entry> {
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
    Ok(listed.map_or(Entry::Answer(text), Entry::Moves))
}

fn count<T: std::str::FromStr>(field: &str, text: &str) -> Result<T> {
    match text.trim().parse() {
        Ok(count) => Ok(count),
        Err(_) => bail!("bad {field}: {text:?} is not a whole number in plain digits"),
    }
}
