//! The trials of a study as they were logged. Each takes a few words, since texts are stored once.

use indexmap::IndexSet;

use super::formats::Format;

/// The number of a text that is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Text(std::num::NonZero<u32>);

/// The last step of a play, which leads back to those before it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steps(u32);

#[derive(Clone, Copy, Debug)]
pub(super) enum Play {
    /// Each step is two pegs, by name or number, with [`JOINT`] between them.
    Moves(Steps),
    Positions(Steps),
    /// An answer, as `check` reads it.
    Answer(Text),
    /// A summary has only the number of steps.
    Count(u32),
    /// Why the trial cannot be scored.
    Fault(Text),
}

/// Parts the values in one stored text.
pub(super) const JOINT: &str = "\u{1f}";

/// One try at one problem.
#[derive(Debug)]
pub(super) struct Attempt {
    pub(super) run: u32,
    /// Its first row's place is the run's, and this number.
    pub(super) line: u32,
    pub(super) participant: Option<Text>,
    pub(super) trial: Option<Text>,
    /// Where the log allows several tries, the number of this one.
    pub(super) number: Option<u16>,
    /// The fields that say what the problem is, as a JSON object.
    pub(super) problem: Text,
    /// The JSON of the kept columns' values, joined.
    pub(super) kept: Text,
    pub(super) play: Play,
    pub(super) put_backs: u16,
    /// What the log itself says of the minimum, of success and of the last position.
    pub(super) stated_minimum: Option<Text>,
    pub(super) stated_solved: Option<bool>,
    pub(super) stated_end: Option<Text>,
    /// Not a number where they are not known.
    pub(super) planning_ms: f64,
    pub(super) total_ms: f64,
    pub(super) note: Option<Text>,
    pub(super) is_practice: bool,
    /// Whether its row has a column for the participant, and that is blank.
    pub(super) lacks_a_name: bool,
    /// Whether any of its times has no unit, and whether one was refused.
    pub(super) has_bare_times: bool,
    pub(super) has_refused_time: bool,
}

/// A file, or a part of one that may be another person's: a sheet, or one of several runs.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) file: usize,
    pub(super) sheet: Option<String>,
    pub(super) format: Format,
    /// What comes before a row's number in its place, as in `log.csv: line `.
    pub(super) place: String,
}

#[derive(Debug, Default)]
pub(super) struct Attempts {
    pub(super) all: Vec<Attempt>,
    pub(super) runs: Vec<Run>,
    texts: IndexSet<Box<str>>,
    text_bytes: usize,
    steps: Vec<(Steps, Text)>,
}

impl Attempts {
    pub(super) fn store(&mut self, text: &str) -> Text {
        let index = self.texts.get_index_of(text).unwrap_or_else(|| {
            self.text_bytes += text.len();
            self.texts.insert_full(text.into()).0
        });
        Text(std::num::NonZero::<u32>::MIN.saturating_add(index as u32))
    }

    pub(super) fn text(&self, text: Text) -> &str {
        &self.texts[text.0.get() as usize - 1]
    }

    pub(super) fn with_step(&mut self, before: Steps, step: &str) -> Steps {
        let step = self.store(step);
        self.steps.push((before, step));
        Steps(self.steps.len() as u32)
    }

    pub(super) fn steps(&self, mut last: Steps) -> Vec<&str> {
        let mut steps = Vec::new();
        while let Some(index) = last.0.checked_sub(1) {
            let (before, step) = self.steps[index as usize];
            steps.push(self.text(step));
            last = before;
        }
        steps.reverse();
        steps
    }

    pub(super) fn run(&self, attempt: &Attempt) -> &Run {
        &self.runs[attempt.run as usize]
    }

    pub(super) fn place(&self, attempt: &Attempt) -> String {
        format!("{}{}", self.run(attempt).place, attempt.line)
    }

    /// About the bytes that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
            + size_of_val(&self.steps[..])
            + 64 * self.texts.len()
            + self.text_bytes
            + 256 * self.runs.len()
    }
}
