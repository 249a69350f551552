//! Makes a trial of each attempt, one at a time.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;

use disc_core::Puzzle;

use super::attempts::{Attempt, JOINT, Play, Text};
use super::{Logs, Totals, names};
use crate::error::{Context, Result, bail};
use disc_api::reply::{self, Figures, Raw, Trial};
use disc_api::{Engine, Error, Status};

/// The most problems that are remembered with their figures.
const REMEMBERED_PROBLEMS: usize = 2048;

/// The most notes of trials that are told beside the results.
const MOST_NOTES: usize = 100;

/// Nobody makes a move in fewer milliseconds, and hardly anybody takes as many seconds.
const LEAST_MILLISECONDS_A_MOVE: f64 = 100.0;

const LOOKS_LIKE_SECONDS: &str =
    "its file's times are too short for milliseconds; if they are seconds, give --time-unit s";

/// How the scoring of a study went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// The trials, whether or not they could be scored.
    pub trials: u64,
    /// The participants.
    pub participants: u64,
    /// The trials that could not be scored.
    pub errors: u64,
    /// The message of the first of those.
    pub first_error: Option<String>,
    /// What people should know, such as a logged minimum that is wrong.
    pub notes: Vec<String>,
    /// Bad input if a trial or a time is refused, and gave up if a minimum is not known.
    pub status: Status,
}

/// The scored trials of a study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scores {
    /// In the order of the logs.
    pub trials: Vec<Trial>,
    /// How it went.
    pub tally: Tally,
}

impl Scores {
    /// Each participant's totals, in the order of the logs.
    pub fn participants(&self) -> Vec<reply::Participant> {
        let mut totals = Totals::new();
        self.trials.iter().for_each(|trial| totals.add(trial));
        totals.finish().collect()
    }
}

/// A problem, and what is found once for all its trials.
struct Described {
    puzzle: Puzzle,
    id: String,
    figures: Option<Figures>,
    limit: Option<&'static str>,
    notes: Vec<String>,
}

struct Scorer<'a> {
    engine: &'a Engine,
    logs: &'a Logs,
    problems: HashMap<Text, Result<Described>>,
    run_names: BTreeMap<u32, String>,
    /// The files in which some rows name their participant, and those whose times look like seconds.
    named_files: HashSet<usize>,
    files_in_seconds: HashSet<usize>,
    /// By participant and whether they were practice, the trials so far.
    counts: HashMap<(String, bool), u64>,
}

impl Logs {
    /// Scores each trial by replaying it. One that cannot be scored says why in its `message`.
    ///
    /// # Errors
    ///
    /// If there are no trials, or the job is cancelled.
    pub fn score(&self, engine: &Engine) -> Result<Scores> {
        let mut trials = Vec::new();
        let tally = self.score_each(engine, |trial| {
            trials.push(trial);
            ControlFlow::Continue(())
        })?;
        Ok(Scores { trials, tally })
    }

    /// As [`score`](Self::score), but hands over each trial and keeps none. Breaking ends the job.
    ///
    /// # Errors
    ///
    /// As for [`score`](Self::score).
    pub fn score_each(
        &self,
        engine: &Engine,
        mut deliver: impl FnMut(Trial) -> ControlFlow<()>,
    ) -> Result<Tally> {
        let (attempts, mut notes) = (&self.attempts, self.notes());
        self.check()?;
        let (run_names, note) = names::of_runs(self);
        notes.extend(note);
        let named = attempts
            .all
            .iter()
            .filter(|attempt| attempt.participant.is_some());
        let mut scorer = Scorer {
            engine,
            logs: self,
            problems: HashMap::new(),
            run_names,
            named_files: named.map(|attempt| attempts.run(attempt).file).collect(),
            files_in_seconds: files_in_seconds(self),
            counts: HashMap::new(),
        };
        let status = if self.has_lost_trials {
            Status::BadInput
        } else {
            Status::Yes
        };
        let mut tally = Tally {
            trials: 0,
            participants: 0,
            errors: 0,
            first_error: None,
            notes,
            status,
        };
        let (summaries, mut told) = (Summaries::of(self), HashSet::new());
        for attempt in &attempts.all {
            if (attempt.is_practice && !self.has_practice)
                || summaries.is_detailed_elsewhere(attempt)
            {
                continue;
            }
            engine.check_limits(tally.trials, 0)?;
            let (mut trial, mut status) = scorer.trial(attempt);
            let mut notes = trial.notes.clone();
            let stated = attempt
                .stated_minimum
                .or_else(|| summaries.minimum(attempt));
            if let Some(stated) =
                stated.and_then(|stated| attempts.text(stated).parse::<u128>().ok())
                && let Some(Figures { minimum, .. }) = &trial.figures
                && *minimum != stated
            {
                notes.push(format!(
                    "the logged minimum is {stated}, but on this board it is {minimum}"
                ));
                trial.stated = Some(stated.into());
            }
            for note in notes {
                if told.len() < MOST_NOTES && told.insert(note.clone()) {
                    tally
                        .notes
                        .push(format!("{}: {note}", attempts.place(attempt)));
                }
            }
            if let Some(message) = &trial.message {
                tally.errors += 1;
                tally.first_error.get_or_insert_with(|| message.clone());
            } else if trial.limit.is_some() {
                status = status.max(Status::GaveUp);
            }
            tally.status = tally.status.max(status);
            tally.trials += 1;
            if deliver(trial).is_break() {
                break;
            }
        }
        if tally.trials == 0 {
            tally
                .notes
                .push("every trial is practice; --practice scores those too".to_owned());
        }
        let mut people: Vec<&str> = scorer.counts.keys().map(|(name, _)| &**name).collect();
        people.sort_unstable();
        people.dedup();
        tally.participants = people.len() as u64;
        tally.notes.extend(namesakes(&people));
        Ok(tally)
    }
}

impl Scorer<'_> {
    /// Also returns whether the trial, or one of its times, is refused.
    fn trial(&mut self, attempt: &Attempt) -> (Trial, Status) {
        let attempts = &self.logs.attempts;
        let mut trial = self.unscored(attempt);
        let is_in_seconds =
            attempt.has_bare_times && self.files_in_seconds.contains(&attempts.run(attempt).file);
        let has_times = !is_in_seconds && !attempt.has_refused_time;
        trial
            .notes
            .extend(attempt.note.map(|note| attempts.text(note).to_owned()));
        trial
            .notes
            .extend(is_in_seconds.then(|| LOOKS_LIKE_SECONDS.to_owned()));
        if has_times {
            let known = |time: f64| time.is_finite().then(|| (time * 1e3).round() / 1e3);
            trial.planning_ms = known(attempt.planning_ms);
            trial.execution_ms =
                known(attempt.total_ms - attempt.planning_ms).map(|time| time.max(0.0));
            trial.total_ms = known(attempt.total_ms);
        }
        let mut scored = trial.clone();
        let outcome = match attempt.play {
            Play::Fault(fault) => Err(Error::new(attempts.text(fault))),
            _ => self
                .judge(attempt, &mut scored)
                .context(attempts.place(attempt)),
        };
        match outcome {
            Ok(()) if has_times => (scored, Status::Yes),
            Ok(()) => (scored, Status::BadInput),
            Err(error) => {
                trial.status = Some("error");
                trial.message = Some(error.to_string());
                (trial, Status::BadInput)
            }
        }
    }

    fn judge(&mut self, attempt: &Attempt, trial: &mut Trial) -> Result<()> {
        let (engine, logs) = (self.engine, self.logs);
        if attempt.lacks_a_name && self.named_files.contains(&logs.attempts.run(attempt).file) {
            bail!("the participant is blank, and no row above it in its run names one");
        }
        if self.problems.len() == REMEMBERED_PROBLEMS {
            self.problems.clear();
        }
        let describe = || {
            let spec = logs.problem(logs.attempts.text(attempt.problem))?;
            let described = engine.describe(&spec)?;
            Ok(Described {
                limit: described.limit.filter(|_| described.figures.is_none()),
                puzzle: spec.puzzle()?,
                id: described.puzzle,
                figures: described.figures,
                notes: described.notes,
            })
        };
        let problem = self
            .problems
            .entry(attempt.problem)
            .or_insert_with(describe)
            .as_ref()
            .map_err(Error::clone)?;
        trial.figures.clone_from(&problem.figures);
        trial.limit = problem.limit;
        trial.puzzle = Some(problem.id.clone());
        trial.notes.extend(problem.notes.iter().cloned());
        let listed = logs.listed.kept.get(&problem.id).into_iter().flatten();
        for ((_, own), (_, listed)) in trial.kept.iter_mut().zip(listed) {
            if own.json() == "null" {
                own.clone_from(listed);
            }
        }
        logs.replay(engine, attempt, &problem.puzzle, trial)
    }

    /// The trial with its labels and its kept columns.
    fn unscored(&mut self, attempt: &Attempt) -> Trial {
        let attempts = &self.logs.attempts;
        let participant = match attempt.participant {
            Some(name) => attempts.text(name).to_owned(),
            None => self.run_names[&attempt.run].clone(),
        };
        let count = self
            .counts
            .entry((participant.clone(), attempt.is_practice))
            .or_default();
        *count += 1;
        let label = |trial: &str| {
            trial
                .parse::<u64>()
                .map_or_else(|_| Raw::of(&trial), |number| Raw::of(&number))
        };
        let columns = self.logs.files[attempts.run(attempt).file]
            .kept
            .iter()
            .cloned()
            .map(Trial::kept_name);
        let mut trial = Trial::default();
        trial.participant = participant;
        trial.trial = attempt
            .trial
            .map_or_else(|| Raw::of(count), |trial| label(attempts.text(trial)));
        trial.attempt = attempt.number.map(u64::from);
        trial.practice = attempt.is_practice.then_some(true);
        trial.kept = columns
            .zip(attempts.text(attempt.kept).split(JOINT).map(Raw::of_json))
            .collect();
        trial
    }
}

/// The files in which most times without a unit are too short to be milliseconds.
fn files_in_seconds(logs: &Logs) -> HashSet<usize> {
    let mut lead: HashMap<usize, i64> = HashMap::new();
    for attempt in logs
        .attempts
        .all
        .iter()
        .filter(|attempt| attempt.has_bare_times && attempt.total_ms > 0.0)
    {
        let moves = match attempt.play {
            Play::Moves(steps) | Play::Positions(steps) => logs.attempts.steps(steps).len().max(1),
            _ => 1,
        };
        let is_short = attempt.total_ms < LEAST_MILLISECONDS_A_MOVE * moves as f64;
        *lead.entry(logs.attempts.run(attempt).file).or_default() += if is_short { 1 } else { -1 };
    }
    lead.into_iter()
        .filter(|&(_, lead)| lead > 0)
        .map(|(file, _)| file)
        .collect()
}

/// An attempt's participant, trial, number and problem.
type Key = (Option<Text>, Option<Text>, Option<u16>, Text);

/// Each summary's minimum, and whether the attempt is logged in detail too. Beside that, the
/// summary only adds its minimum.
struct Summaries(HashMap<Key, (Option<Text>, bool)>);

impl Summaries {
    fn key(attempt: &Attempt) -> Key {
        (
            attempt.participant,
            attempt.trial,
            attempt.number,
            attempt.problem,
        )
    }

    fn of(logs: &Logs) -> Self {
        let is_summary = |attempt: &&Attempt| matches!(attempt.play, Play::Count(_));
        let summaries = logs.attempts.all.iter().filter(is_summary);
        let mut known: HashMap<_, _> = summaries
            .map(|attempt| (Self::key(attempt), (attempt.stated_minimum, false)))
            .collect();
        for attempt in logs
            .attempts
            .all
            .iter()
            .filter(|attempt| !is_summary(attempt))
        {
            known
                .entry(Self::key(attempt))
                .and_modify(|(_, is_detailed)| *is_detailed = true);
        }
        Self(known)
    }

    fn is_detailed_elsewhere(&self, attempt: &Attempt) -> bool {
        matches!(attempt.play, Play::Count(_)) && self.0[&Self::key(attempt)].1
    }

    fn minimum(&self, attempt: &Attempt) -> Option<Text> {
        self.0.get(&Self::key(attempt))?.0
    }
}

/// Notes on participants whose names differ only in letter case or punctuation.
fn namesakes(names: &[&str]) -> Vec<String> {
    let (mut first, mut notes) = (HashMap::new(), Vec::new());
    for &name in names {
        let letters = name
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "");
        let other = *first.entry(letters).or_insert(name);
        if other != name {
            notes.push(format!("{other:?} and {name:?} count as two participants"));
        }
    }
    notes
}
