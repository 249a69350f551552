//! From a log's rows to attempts: whose each row is, and which trial it belongs to.

use std::collections::HashMap;

use super::Logs;
use super::attempts::{Attempt, JOINT, Play, Run, Steps, Text};
use super::formats::{self, Entry, Format};
use super::times::{Fault, Times};
use crate::error::{Context, Result, bail, ensure};
use disc_api::is_puzzle_id;
use disc_api::{Row, to_json};

/// By their letters alone, so `subject_id` and `subjectID` are one.
const PARTICIPANT: &str = "participant participantid participantcode participantnumber subject subjectid subjectnr subjectnumber subj subjid sub subid workerid prolificpid pid runid";

/// The columns within which trials may be numbered anew.
const PARTS: [&str; 6] = ["session", "block", "run", "phase", "visit", "day"];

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

/// A row that differs from its trial's first in one of these, or in its goal, begins another.
const SAME_IN_A_TRIAL: [&str; 5] = ["problem_id", "id", "item", "start", "tries"];

/// The limits are looked at after this many rows.
const ROWS_PER_CHECK: usize = 1024;

/// An attempt that more rows may add to.
struct Open {
    index: u32,
    /// The first row's goal and its values of [`SAME_IN_A_TRIAL`], joined.
    identity: Text,
    position: Option<Text>,
    /// The time so far, where rows give only their own.
    elapsed: f64,
    has_moved: bool,
    is_lifted: bool,
}

/// Whose a row is, and which of their trials. A blank cell says the same as the one above it, as in
/// a table that is filled in by hand.
#[derive(Default)]
struct Labels {
    participant: Option<String>,
    trial: Option<String>,
    parts: [Option<String>; PARTS.len()],
}

impl Labels {
    fn follow(&mut self, row: &Row) {
        let named = row.text("participant").or_else(|| {
            PARTICIPANT
                .split(' ')
                .find_map(|letters| row.text_by_letters(letters))
        });
        self.participant = named.map(|name| narrow(&name)).or(self.participant.take());
        let fields = ["trial"].into_iter().chain(PARTS);
        for (known, field) in [&mut self.trial]
            .into_iter()
            .chain(&mut self.parts)
            .zip(fields)
        {
            let above = known.take().filter(|_| row.has(field));
            *known = row.text(field).map(|text| narrow(&text)).or(above);
        }
    }
}

/// With full-width letters and digits as their plain twins.
fn narrow(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    text.chars().map(plain).collect()
}

/// What is known of the run that is being read.
#[derive(Default)]
struct Current {
    /// Its place among the runs, once a row of play has shown its format.
    run: Option<u32>,
    labels: Labels,
    trial_index: Option<u64>,
    /// By participant and part, and by trial, so that a table need not be sorted.
    open: HashMap<(Text, Option<Text>), Open>,
    last_trial: Option<(Text, Option<Text>)>,
}

pub(super) struct Reader<'a> {
    logs: &'a mut Logs,
    current: Current,
    /// The sheet and the section of the last row.
    section: (Option<String>, u32),
}

impl<'a> Reader<'a> {
    pub(super) fn read(logs: &'a mut Logs, rows: impl Iterator<Item = Row>) -> Result<()> {
        let mut reader = Self {
            logs,
            current: Current::default(),
            section: (None, 0),
        };
        for (outer, number) in rows.zip(0..) {
            if number % ROWS_PER_CHECK == 0 {
                reader.logs.check_limits(48 * reader.current.open.len())?;
            }
            let section = outer.section();
            if reader.section.0 != section.0 {
                reader.current = Current::default();
            }
            let mut may_begin_a_run =
                std::mem::replace(&mut reader.section, section.clone()) != section;
            let nested = outer.nested(["trials", "data"]);
            may_begin_a_run |= nested.is_some() && !outer.has("trial");
            for row in nested.unwrap_or_else(|| vec![outer]) {
                reader.take(&row, std::mem::take(&mut may_begin_a_run))?;
            }
        }
        Ok(())
    }

    fn take(&mut self, row: &Row, opens_a_section: bool) -> Result<()> {
        if let Some(fault) = row.fault() {
            bail!("{}: {fault}", row.place());
        }
        self.logs.file().meet(row);
        // jsPsych numbers the rows of a run, and a run may be saved in several pieces.
        let index = row
            .digits("trial_index")
            .and_then(|index| index.parse().ok());
        let is_new_run = match (self.current.trial_index, index) {
            (Some(last), Some(index)) => index < last || (index == last && opens_a_section),
            _ => opens_a_section,
        };
        if is_new_run {
            self.current = Current::default();
        }
        self.current.trial_index = index.or(self.current.trial_index);
        self.current.labels.follow(row);
        if row.text("trial_id").as_deref() == Some("feedback") {
            let key = self.key(row);
            self.current.open.remove(&key);
            return Ok(());
        }
        match Format::of(row) {
            Some(format) => self.take_play(row, format),
            None => self.take_problem(row),
        }
    }

    fn take_problem(&mut self, row: &Row) -> Result<()> {
        let is_problem = row.text("start").is_some()
            || ["id", "puzzle"]
                .into_iter()
                .filter_map(|field| row.text(field))
                .any(|id| is_puzzle_id(&id));
        let is_another_trial = row.has("trial_type") && row.text("start_state").is_none();
        if is_problem && !is_another_trial {
            let format = if row.text("start_state").is_some() {
                Format::JsPsych
            } else {
                Format::Trials
            };
            let problem = to_json(&format.problem(row)?.0);
            let puzzle = self.logs.problem(&problem).and_then(|spec| spec.puzzle());
            self.logs.listed.add(row, puzzle.context(row.place())?);
        }
        Ok(())
    }

    fn key(&mut self, row: &Row) -> (Text, Option<Text>) {
        let (labels, attempts) = (&self.current.labels, &mut self.logs.attempts);
        let group = [&labels.participant].into_iter().chain(&labels.parts);
        let mut group: Vec<&str> = group
            .map(|label| label.as_deref().unwrap_or_default())
            .collect();
        group.push(if is_practice(row) { "practice" } else { "" });
        (
            attempts.store(&group.join(JOINT)),
            labels.trial.as_ref().map(|trial| attempts.store(trial)),
        )
    }

    /// The first row of play decides the format of its run.
    fn take_play(&mut self, row: &Row, shown: Format) -> Result<()> {
        let run = *self.current.run.get_or_insert_with(|| {
            let place = row.place_with_file();
            self.logs.attempts.runs.push(Run {
                file: self.logs.files.len() - 1,
                sheet: self.section.0.clone(),
                format: shown,
                place: place
                    .trim_end_matches(|c: char| c.is_ascii_digit())
                    .to_owned(),
            });
            self.logs.attempts.runs.len() as u32 - 1
        });
        let format = self.logs.attempts.runs[run as usize].format;
        let is_only_a_time = format == Format::Positions
            && shown == Format::Moves
            && matches!(shown.entry(row), Ok(Entry::Nothing));
        ensure!(
            shown == format || is_only_a_time,
            "{}: this row is in another format than those above it; give each format a file of its own",
            row.place()
        );

        let key = self.key(row);
        let values = SAME_IN_A_TRIAL.map(|field| row.text(field));
        let values: Vec<String> = [format.goal(row)]
            .into_iter()
            .chain(values)
            .map(Option::unwrap_or_default)
            .collect();
        let known = self.current.open.get(&key);
        let is_back = self.current.last_trial.replace(key) != Some(key) && known.is_some();
        let is_nameless = self.current.labels.participant.is_none();
        ensure!(
            !(is_back && is_nameless && key.1.is_some()),
            "{}: trial {} comes again after other trials, and no column says whose it is; give the log a column participant, or session",
            row.place(),
            self.current.labels.trial.as_deref().unwrap_or_default()
        );
        let restarts = format.has_a_row_a_trial()
            || (format.is_written_by_a_program() && row.text("step").as_deref() == Some("0"));
        let goes_on = |open: &Open| {
            let first = self.logs.attempts.text(open.identity).split(JOINT);
            values
                .iter()
                .zip(first)
                .all(|(value, first)| value.is_empty() || value == first)
        };
        let mut open = match self
            .current
            .open
            .remove(&key)
            .filter(|open| !restarts && goes_on(open))
        {
            Some(open) => open,
            None => self.begin(
                row,
                run,
                if format.has_a_row_a_trial() {
                    &[]
                } else {
                    &values
                },
            ),
        };
        if let Err(error) = self
            .add(row, format, &mut open)
            .context(row.place_with_file())
        {
            let fault = self.logs.attempts.store(&error.to_string());
            self.logs.attempts.all[open.index as usize].play = Play::Fault(fault);
        }
        if is_nameless || !format.has_a_row_a_trial() {
            self.current.open.insert(key, open);
        }
        Ok(())
    }

    fn begin(&mut self, row: &Row, run: u32, identity: &[String]) -> Open {
        let (labels, attempts) = (&self.current.labels, &mut self.logs.attempts);
        let format = attempts.runs[run as usize].format;
        let (play, (problem, note)) = match format.problem(row).context(row.place_with_file()) {
            Ok(problem) if format == Format::Moves => (Play::Moves(Steps::default()), problem),
            Ok(problem) => (Play::Positions(Steps::default()), problem),
            Err(error) => (
                Play::Fault(attempts.store(&error.to_string())),
                Default::default(),
            ),
        };
        let late = if format == Format::JsPsych {
            formats::late_moves(row)
        } else {
            0
        };
        let note = match late {
            0 => note.map(String::from),
            _ => Some(format!(
                "the moves after the first num_moves came after the trial's end, and are left out ({late})"
            )),
        };
        let kept = row.kept(&mut Vec::new());
        let kept: Vec<&str> = kept.iter().map(|(_, value)| value.json()).collect();
        let place = row.place_with_file();
        let attempt = Attempt {
            run,
            line: place
                .rsplit(' ')
                .next()
                .and_then(|line| line.parse().ok())
                .unwrap_or(0),
            participant: labels.participant.as_ref().map(|name| attempts.store(name)),
            trial: labels.trial.as_ref().map(|trial| attempts.store(trial)),
            number: row.digits("tries").and_then(|tries| tries.parse().ok()),
            problem: attempts.store(&to_json(&problem)),
            kept: attempts.store(&kept.join(JOINT)),
            play,
            put_backs: 0,
            stated_minimum: ["minimum", "min_moves", "shortest"]
                .into_iter()
                .find_map(|field| row.digits(field))
                .map(|minimum| attempts.store(&minimum)),
            stated_solved: match format {
                Format::PeblSummary => flag(row, "success"),
                Format::JsPsych => flag(row, "solved"),
                _ => None,
            },
            // Late moves may have changed the position that is logged.
            stated_end: row
                .text("final_state")
                .filter(|_| format == Format::JsPsych && late == 0)
                .map(|end| attempts.store(&end)),
            planning_ms: f64::NAN,
            total_ms: f64::NAN,
            note: note.map(|note| attempts.store(&note)),
            is_practice: is_practice(row),
            lacks_a_name: labels.participant.is_none()
                && (row.has("participant")
                    || PARTICIPANT
                        .split(' ')
                        .any(|letters| row.has_by_letters(letters))),
            has_bare_times: false,
            has_refused_time: false,
        };
        attempts.all.push(attempt);
        Open {
            index: attempts.all.len() as u32 - 1,
            identity: attempts.store(&identity.join(JOINT)),
            position: problem.get("start").map(|start| attempts.store(start)),
            elapsed: 0.0,
            has_moved: false,
            is_lifted: false,
        }
    }

    fn add(&mut self, row: &Row, format: Format, open: &mut Open) -> Result<()> {
        let index = open.index as usize;
        let mut steps = match self.logs.attempts.all[index].play {
            Play::Moves(steps) | Play::Positions(steps) => steps,
            _ => return Ok(()),
        };
        let (mut put_backs, mut is_move) = (0, false);
        let mut add_move = |logs: &mut Logs, pegs: [String; 2]| {
            let pegs = pegs.map(|peg| narrow(&peg));
            logs.file()
                .peg_numbers
                .extend(pegs.iter().filter_map(|peg| peg.parse::<usize>().ok()));
            if pegs[0].eq_ignore_ascii_case(&pegs[1]) {
                put_backs += 1;
            } else {
                steps = logs.attempts.with_step(steps, &pegs.join(JOINT));
            }
        };
        let play = match format.entry(row)? {
            Entry::Moves(moves) => {
                moves.into_iter().for_each(|pegs| add_move(self.logs, pegs));
                Play::Moves(steps)
            }
            Entry::Move(pegs) => {
                add_move(self.logs, pegs);
                is_move = put_backs == 0;
                Play::Moves(steps)
            }
            Entry::Position(position) => {
                let shown = self.logs.attempts.store(&position);
                let (last, was_lifted) = (
                    open.position.replace(shown),
                    std::mem::take(&mut open.is_lifted),
                );
                is_move = last.is_some_and(|last| last != shown);
                if last == Some(shown) {
                    put_backs += usize::from(format.is_put_back(row, was_lifted));
                    Play::Positions(steps)
                } else {
                    Play::Positions(self.logs.attempts.with_step(steps, &position))
                }
            }
            Entry::Answer(text) => Play::Answer(self.logs.attempts.store(&text)),
            Entry::Count(steps) => Play::Count(steps),
            Entry::Lift => {
                open.is_lifted = true;
                is_move = true;
                Play::Positions(steps)
            }
            Entry::Nothing => self.logs.attempts.all[index].play,
        };
        let attempt = &mut self.logs.attempts.all[index];
        attempt.play = play;
        attempt.put_backs = attempt
            .put_backs
            .saturating_add(put_backs.try_into().unwrap_or(u16::MAX));
        let is_first_move = is_move && !std::mem::replace(&mut open.has_moved, true);
        self.add_times(
            Times::of(row, format, self.logs.defaults.time_unit()),
            open,
            is_first_move,
        )
    }

    fn add_times(&mut self, times: Times, open: &mut Open, is_first_move: bool) -> Result<()> {
        let attempts = &mut self.logs.attempts;
        let note = times
            .fault
            .as_ref()
            .map(|(Fault::Missing(note) | Fault::Refused(note))| attempts.store(note));
        let attempt = &mut attempts.all[open.index as usize];
        if !attempt.has_refused_time {
            attempt.note = note.or(attempt.note);
        }
        attempt.has_refused_time |= matches!(times.fault, Some(Fault::Refused(_)));
        attempt.has_bare_times |= times.are_bare;
        // After a timeout, the whole time is not known.
        open.elapsed += times.own.unwrap_or(f64::NAN);
        let now = times.now.unwrap_or(open.elapsed);
        let is_backwards = attempt.total_ms.max(attempt.planning_ms) > now + 1.0;
        ensure!(
            !is_backwards,
            "its time runs backwards; a trial's rows must be in order, and each trial must have its own number"
        );
        if let Some(first) = times.first.or(is_first_move.then_some(now)) {
            attempt.planning_ms = first;
        }
        attempt.total_ms = now;
        if attempt.planning_ms > now + 1.0 {
            attempt.has_refused_time = true;
            let note = attempts.store("its first move comes after its end, so the times may be in two units, such as milliseconds and seconds");
            attempts.all[open.index as usize].note = Some(note);
        }
        Ok(())
    }
}

fn is_practice(row: &Row) -> bool {
    let says_so = |field: &&str| {
        row.text(field)
            .is_some_and(|text| text.eq_ignore_ascii_case("practice"))
    };
    STAGE.iter().any(says_so) || flag(row, "practice") == Some(true)
}

fn flag(row: &Row, field: &str) -> Option<bool> {
    match &*row.text(field)?.to_ascii_lowercase() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}
