//! Batches: their options, their files, and the count of how their rows went.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_api::{Columns, Engine, RowWriter, Rows, Spec, Status, Task, reply};

use crate::files;
use crate::interrupt::{self, Interruptible};
use crate::options::Request;
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::terminal::{self, counted};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Batch")]
pub struct BatchOptions {
    /// Take the rows of files of JSON, CSV or TSV, gzipped or not, or of workbooks (- is standard
    /// input)
    #[arg(long, value_name = "FILE", num_args = 1..)]
    batch: Vec<PathBuf>,
    /// Read a field from another column, or from a nested one: answer=response.text
    #[arg(long, value_name = "NAME=COLUMN", requires = "batch", value_parser = parse_field)]
    field: Vec<(String, String)>,
    /// The goal of the rows that have none, such as sorted
    #[arg(long = "goal", value_name = "GOAL", requires = "batch")]
    usual_goal: Option<String>,
    /// Copy these columns into the results
    #[arg(long, value_name = "A,B", requires = "batch", value_delimiter = ',')]
    keep: Vec<String>,
    /// Print a CSV table instead of JSON Lines
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn parse_field(text: &str) -> Result<(String, String), disc_api::disc_rows::Error> {
    let (field, column) = text.split_once('=').unwrap_or_default();
    Columns::new()
        .with_field(field, column)
        .map(|_| (field.to_owned(), column.to_owned()))
}

impl BatchOptions {
    pub fn is_given(&self) -> bool {
        !self.batch.is_empty()
    }

    /// Clap waives `requires` where the required option conflicts with another argument.
    pub fn check(&self, puzzle_file: Option<&Path>) -> Result<()> {
        ensure!(
            !(self.is_given() && puzzle_file.is_some()),
            "give --batch, or else --bay or --pddl, but not both"
        );
        ensure!(
            self.is_given()
                || ((!self.csv || puzzle_file.is_some_and(Path::is_dir)) && self.field.is_empty()),
            "--csv and --field are for --batch FILE"
        );
        ensure!(
            self.is_given() || self.keep.is_empty(),
            "--keep is for --batch FILE"
        );
        ensure!(
            self.is_given() || self.usual_goal.is_none(),
            "--goal is for --batch FILE; for one puzzle, write the goal after the start"
        );
        Ok(())
    }

    pub fn run(
        &self,
        engine: &Engine,
        task: Task,
        defaults: &Spec,
        out: &mut Output,
    ) -> Result<Status> {
        let defaults = &defaults.clone().given("goal", &self.usual_goal)?;
        let batch = Batch {
            engine,
            task,
            defaults,
            source: Source::Files(&self.batch),
            columns: Columns::of(self.field.clone(), &self.keep)?,
            csv: self.csv,
        };
        batch.print(out)
    }

    /// Solves each bay of a folder.
    pub fn run_bays(
        &self,
        engine: &Engine,
        folder: &Path,
        defaults: &Spec,
        out: &mut Output,
    ) -> Result<Status> {
        Batch {
            engine,
            task: Task::Solve,
            defaults,
            source: Source::Bays(folder),
            columns: Columns::new(),
            csv: self.csv,
        }
        .print(out)
    }
}

pub fn rows(paths: &[PathBuf], columns: &Columns) -> Result<Rows> {
    // A mistyped name is told at once, not after the files before it.
    for path in paths.iter().filter(|&path| path != Path::new("-")) {
        path.metadata()
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    let open = |path: &Path| -> io::Result<Box<dyn Read + Send>> {
        let source = files::open(path)?;
        Ok(if path != Path::new("-") && path.is_file() {
            source
        } else {
            Box::new(Interruptible::new(source)?)
        })
    };
    Ok(Rows::open_with(paths, columns, open)?)
}

pub enum Source<'a> {
    Files(&'a [PathBuf]),
    /// A folder of pre-marshalling files.
    Bays(&'a Path),
}

pub struct Batch<'a> {
    pub engine: &'a Engine,
    pub task: Task,
    pub defaults: &'a Spec,
    pub source: Source<'a>,
    pub columns: Columns,
    pub csv: bool,
}

impl Batch<'_> {
    fn print(&self, out: &mut Output) -> Result<Status> {
        let tally = self.run(out, |writer, row| writer.write(row))?;
        terminal::tell(&tally.describe());
        Ok(tally.status)
    }

    /// `print` gets each result in order.
    pub fn run(
        &self,
        out: &mut Output,
        mut print: impl FnMut(&mut RowWriter<&mut Output>, &reply::Row) -> io::Result<()> + Send,
    ) -> Result<Tally> {
        let (mut tally, progress) = (
            Tally {
                counts: BTreeMap::new(),
                status: Status::Yes,
            },
            ProgressLine::beside_output(),
        );
        let outcome = interrupt::catching(|| -> Result<()> {
            let rows = match self.source {
                Source::Files(paths) => rows(paths, &self.columns),
                Source::Bays(folder) => Rows::of_bays(folder, terminal::note).map_err(Into::into),
            };
            let mut rows = rows?
                .take_while(|_| interrupt::check().is_continue())
                .peekable();
            ensure!(
                self.task != Task::Audit || rows.peek().is_some(),
                "there are no rows to audit"
            );
            let mut writer = if self.csv && matches!(self.source, Source::Bays(_)) {
                RowWriter::csv_of_bounds(&mut *out, &self.columns)?
            } else if self.csv {
                RowWriter::csv(&mut *out, self.task, &self.columns)?
            } else {
                RowWriter::json(&mut *out)
            };
            let mut written = Ok(());
            self.engine.batch(self.task, self.defaults, rows, |row| {
                row.notes.iter().for_each(terminal::note);
                tally.status = tally.status.max(row.reply.exit_status());
                *tally.counts.entry(row.reply.word()).or_default() += 1;
                progress.show(|| tally.describe());
                written = print(&mut writer, &row);
                if written.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            Ok(written?)
        });
        progress.clear();
        if interrupt::has_come() {
            tally.status = tally.status.max(Status::GaveUp);
            return Ok(tally);
        }
        // Rows that were never looked at have not passed.
        let is_unproved = outcome.is_err()
            && tally.status == Status::Yes
            && matches!(self.task, Task::Check | Task::Audit);
        out.settle(if is_unproved {
            Status::GaveUp
        } else {
            tally.status
        });
        outcome.map(|()| tally)
    }
}

/// How many rows had each verdict or status.
pub struct Tally {
    counts: BTreeMap<&'static str, u64>,
    pub status: Status,
}

impl Tally {
    pub fn describe(&self) -> String {
        let parts: Vec<String> = self
            .counts
            .iter()
            .map(|(word, count)| format!("{count} {word}"))
            .collect();
        let rows = counted(self.counts.values().sum::<u64>(), "row");
        let (before, between) = (
            if interrupt::has_come() {
                "interrupted after "
            } else {
                ""
            },
            if parts.is_empty() { "" } else { ": " },
        );
        format!("{before}{rows}{between}{}", parts.join(", "))
    }
}
