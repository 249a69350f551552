//! Batches: rows in, one result for each out, in order.

mod delimited;
mod lines;
mod objects;
mod ordered;
mod results;
mod row;
mod source;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result};
use disc_solver::Solver;

use crate::json::{Object, object};
use crate::limits::{self, LimitOptions, ProgressLine};
use crate::output::Output;
use crate::status::Status;
use crate::terminal::{self, counted};
use results::Results;
use row::FieldMap;
pub use row::Row;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Batch")]
pub struct BatchOptions {
    /// Take the rows of a file of JSON Lines, a JSON array, CSV or TSV (- is standard input)
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Read a field from another column, or from a nested one: answer=response.text
    #[arg(long, value_name = "NAME=COLUMN", requires = "batch", value_parser = FieldMap::parse_entry)]
    field: Vec<(String, String)>,
    /// Print a CSV table instead of JSON Lines
    #[arg(long, requires = "batch", conflicts_with = "json")]
    csv: bool,
}

impl BatchOptions {
    pub fn is_given(&self) -> bool {
        self.batch.is_some()
    }
}

/// The result of one row.
pub struct Reply {
    pub status: Status,
    pub fields: Object,
    /// Whether more memory might give a better result.
    pub short_of_memory: bool,
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| {
        format!("cannot read {}", path.display())
    })?))
}

/// `columns` are the fields that `--csv` shows. The first is what the summary counts.
pub fn run(
    options: &BatchOptions,
    limits: &LimitOptions,
    solver: Solver,
    columns: &[&str],
    out: &mut Output,
    answer: impl Fn(&Row<'_>, &Solver) -> Result<Reply> + Sync,
) -> Result<Status> {
    let path = options.batch.as_deref().context("--batch is missing")?;
    let map = FieldMap::new(&options.field);
    let records = source::records(open(path)?, &map)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let rows = records
        .zip(1..)
        .map(|(record, number)| Row::new(record, number, &map));
    let threads = limits.threads();
    let sharing = solver.clone().with_memory_shares(threads);
    // Rows share the memory. One that needs more than its share waits to run alone.
    let memory = RwLock::new(());
    let results = Results::new(options.csv.then_some(columns));
    let work = |row: Row<'_>| {
        let shared = memory.read().unwrap_or_else(PoisonError::into_inner);
        let mut reply = answer(&row, &sharing);
        drop(shared);
        if threads > 1 && reply.as_ref().is_ok_and(|reply| reply.short_of_memory) {
            let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
            reply = answer(&row, &solver);
        }
        let (status, fields) = match reply {
            Ok(reply) => (reply.status, reply.fields),
            Err(error) => (
                Status::BadInput,
                object! { "status": "error", "message": format!("line {}: {error:#}", row.line()) },
            ),
        };
        let word = fields
            .get(columns[0])
            .and_then(|word| word.as_str())
            .unwrap_or("error")
            .to_owned();
        (
            status,
            word,
            results.render(row.id(), fields),
            row.into_notes(),
        )
    };
    let mut writer = results.writer(out)?;
    let (mut status, mut tally, progress) =
        (Status::Yes, Tally::default(), ProgressLine::beside_output());
    let outcome = limits::catching_interrupts(|| {
        ordered::map(
            rows.take_while(|_| !limits::is_interrupted()),
            threads,
            work,
            |(row_status, word, rendered, notes)| {
                status = status.max(row_status);
                *tally.0.entry(word).or_default() += 1;
                notes.iter().for_each(terminal::note);
                progress.show(|| tally.describe());
                writer.write(&rendered)
            },
        )
    });
    progress.clear();
    outcome?;
    let interrupted = limits::is_interrupted();
    terminal::tell(&format!(
        "{}{}",
        if interrupted {
            "interrupted after "
        } else {
            ""
        },
        tally.describe()
    ));
    Ok(if interrupted {
        status.max(Status::GaveUp)
    } else {
        status
    })
}

/// How many rows had each verdict or status.
#[derive(Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn describe(&self) -> String {
        let parts: Vec<String> = self
            .0
            .iter()
            .map(|(word, count)| format!("{count} {word}"))
            .collect();
        let rows = counted(self.0.values().sum::<u64>(), "row");
        if parts.is_empty() {
            rows
        } else {
            format!("{rows}: {}", parts.join(", "))
        }
    }
}
