//! Experiments' logs: what each participant did in each trial.

mod attempts;
mod boards;
mod formats;
mod names;
mod reader;
mod replay;
mod score;
mod times;
mod totals;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::error::{Context, Result, ensure};
use disc_api::{Columns, Engine, Row, Rows, Spec, Status};
use disc_rows::files_in;
pub use score::{Scores, Tally};
pub use totals::Totals;

/// The endings of the files in a folder that are read.
const ENDINGS: [&str; 9] = [
    "csv", "tsv", "txt", "json", "jsonl", "gz", "xlsx", "xls", "ods",
];

/// The room that the limit leaves for the program itself is mostly unused here.
const SPARE_BYTES: usize = 12 << 20;

/// The trials of a study, from the logs of jsPsych, PEBL or the Experiment Factory, or from any table
/// of moves or positions. Rows that hold a problem and no play are its problem set.
///
/// ```
/// use disc_api::{Columns, Engine, Rows, Spec};
/// use disc_study::Logs;
///
/// let table = "participant,trial,start,goal,moves\nAda,1,21/3/0,2/3/1,L to R\n";
/// let mut logs = Logs::new(Spec::new().with("board", "london")?);
/// logs.read("pilot", Rows::new(table.as_bytes(), &Columns::new().for_logs())?)?;
/// assert_eq!(logs.score(&Engine::new())?.participants()[0].optimal, 1);
/// # Ok::<(), disc_api::Error>(())
/// ```
#[derive(Debug)]
pub struct Logs {
    defaults: Spec,
    engine: Engine,
    has_practice: bool,
    attempts: attempts::Attempts,
    listed: boards::Listed,
    files: Vec<File>,
    paths: HashSet<PathBuf>,
    notes: Vec<String>,
    /// Whether a file that was passed over has trials.
    has_lost_trials: bool,
}

#[derive(Debug, Default)]
struct File {
    /// Its folders and its own name.
    name: Vec<String>,
    /// The columns to keep, and those asked for that no row has had. `None` before its first row.
    kept: Vec<String>,
    lacking: Option<Vec<String>>,
    /// The numbers that its moves use for pegs.
    peg_numbers: BTreeSet<usize>,
}

impl File {
    fn meet(&mut self, row: &Row) {
        if self.lacking.is_none() {
            self.kept = row
                .kept(&mut Vec::new())
                .into_iter()
                .map(|(name, _)| name)
                .collect();
        }
        let lacking = self.lacking.get_or_insert_with(|| row.columns_asked_for());
        lacking.retain(|column| !row.has_column(column));
    }
}

impl Logs {
    /// No trials yet. `defaults` has the board of those that have none, and options such as
    /// `peg_base` and `time_unit`.
    pub fn new(defaults: Spec) -> Self {
        Self {
            defaults,
            engine: Engine::new(),
            has_practice: false,
            attempts: attempts::Attempts::default(),
            listed: boards::Listed::default(),
            files: Vec::new(),
            paths: HashSet::new(),
            notes: Vec::new(),
            has_lost_trials: false,
        }
    }

    /// Sets whether practice trials are scored too.
    #[must_use]
    pub fn with_practice(mut self, is_scored: bool) -> Self {
        self.has_practice = is_scored;
        self
    }

    /// Reads within an engine's memory, and stops if that is cancelled.
    #[must_use]
    pub fn within(mut self, engine: &Engine) -> Self {
        self.engine = engine.clone();
        self
    }

    /// Reads a file, or each table in a folder and those inside it. A file counts once.
    ///
    /// # Errors
    ///
    /// If the file holds no trial and no problem, or cannot be read, or a limit is reached. In a
    /// folder, a file that cannot be used is passed over with a note.
    pub fn open(&mut self, path: &Path, columns: &Columns) -> Result<()> {
        let columns = columns.clone().for_logs();
        if !path.is_dir() {
            return self.open_file(path, &columns);
        }
        for file in files_in(path)?.into_iter().filter(|file| is_table(file)) {
            let before = self.attempts.all.len();
            match self.open_file(&file, &columns) {
                Err(error) if error.status() == Status::BadInput => {
                    self.has_lost_trials |= self.attempts.all.len() > before;
                    self.attempts.all.truncate(before);
                    self.notes.push(format!("a file is passed over: {error}"));
                }
                read => read?,
            }
        }
        Ok(())
    }

    fn open_file(&mut self, path: &Path, columns: &Columns) -> Result<()> {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if !self
            .paths
            .insert(path.canonicalize().unwrap_or_else(|_| whole.clone()))
        {
            return Ok(());
        }
        let rows = Rows::open([path], columns)?;
        self.read_file(names::of_file(&whole), rows)
            .context(path.display())
    }

    /// Reads one log, whose rows were read with [`Columns::for_logs`]. `name` stands for the participant
    /// where the rows name none.
    ///
    /// # Errors
    ///
    /// If it holds no trial and no problem, or a limit is reached.
    pub fn read(&mut self, name: &str, rows: impl Iterator<Item = Row>) -> Result<()> {
        self.read_file(vec![name.to_owned()], rows)
    }

    fn read_file(&mut self, name: Vec<String>, rows: impl Iterator<Item = Row>) -> Result<()> {
        let before = (self.attempts.all.len(), self.listed.rows);
        self.files.push(File {
            name,
            ..File::default()
        });
        reader::Reader::read(self, rows)?;
        ensure!(
            before != (self.attempts.all.len(), self.listed.rows),
            "it has no trials: no row has a problem with its moves or positions (--field NAME=COLUMN maps other names)"
        );
        Ok(())
    }

    /// Says whether there is anything to score.
    ///
    /// # Errors
    ///
    /// If no log has a trial.
    pub fn check(&self) -> Result<()> {
        let notes = || {
            self.notes()
                .iter()
                .take(3)
                .map(|note| format!("; {note}"))
                .collect::<String>()
        };
        ensure!(
            !self.attempts.all.is_empty(),
            "there are no trials to score{}",
            notes()
        );
        Ok(())
    }

    /// The file that is being read.
    fn file(&mut self) -> &mut File {
        self.files.last_mut().expect("a file is being read")
    }

    /// `more` is what is held beside the logs.
    fn check_limits(&self, more: usize) -> Result<()> {
        let bytes = self.attempts.bytes() + self.listed.bytes + 512 * self.files.len() + more;
        let done = self.attempts.all.len() as u64;
        Ok(self
            .engine
            .check_limits(done, bytes.saturating_sub(SPARE_BYTES) as u64)?)
    }

    /// A missing column is noted only if the problem set lacks it too.
    fn notes(&self) -> Vec<String> {
        let played: HashSet<usize> = self.attempts.runs.iter().map(|run| run.file).collect();
        let mut notes = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let lacking = file
                .lacking
                .iter()
                .flatten()
                .filter(|column| !self.listed.columns.contains(*column));
            if played.is_empty() || played.contains(&index) {
                let name = &file.name[file.name.len() - 1];
                notes.extend(lacking.map(|column| format!("{name} has no column {column:?}")));
            }
        }
        notes.extend(self.notes.iter().cloned());
        notes
    }
}

fn is_table(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ENDINGS
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    })
}
