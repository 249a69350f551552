//! Batches: rows in, one result for each out, in order.

mod delimited;
mod fields;
mod lines;
mod objects;
mod ordered;
mod results;
mod row;
mod source;
mod work;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_solver::Solver;

use crate::json::{Object, object};
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::status::Status;
use crate::terminal;
pub use fields::FieldMap;
pub use results::{Results, Writer};
pub use row::Row;
pub use work::in_order;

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

    /// Clap waives `requires` where the required option conflicts with another argument.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.is_given() || (!self.csv && self.field.is_empty()),
            "--csv and --field are for --batch FILE"
        );
        Ok(())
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

pub fn rows<'a>(
    path: &Path,
    map: &'a FieldMap,
) -> Result<impl Iterator<Item = Row<'a>> + Send + use<'a>> {
    rows_of(open(path)?, map).with_context(|| format!("cannot read {}", path.display()))
}

pub fn rows_of(
    source: Box<dyn Read + Send>,
    map: &FieldMap,
) -> Result<impl Iterator<Item = Row<'_>> + Send> {
    Ok(source::records(source, map)?
        .zip(1..)
        .map(|(record, number)| Row::new(record, number, map)))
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
    let map = FieldMap::new(&options.field);
    let rows = rows(
        options.batch.as_deref().context("--batch is missing")?,
        &map,
    )?;
    let results = Results::new(options.csv.then_some(columns));
    let work = |row: &Row<'_>, solver: &Solver| {
        let reply = answer(row, solver).unwrap_or_else(|error| Reply {
            status: Status::BadInput,
            fields: object! { "status": "error", "message": row.blame(&error) },
            short_of_memory: false,
        });
        let word = reply
            .fields
            .get(columns[0])
            .and_then(|word| word.as_str())
            .unwrap_or("error")
            .to_owned();
        (
            (reply.status, word, results.render(row.id(), reply.fields)),
            reply.short_of_memory,
        )
    };
    let mut writer = results.writer(out)?;
    let deliver = |(status, word, rendered): (Status, String, Vec<String>)| {
        writer
            .write(&rendered)
            .and_then(|()| writer.flush())
            .map(|()| (status, word))
    };
    let (status, summary) = in_order(rows, limits.threads(), &solver, work, deliver)?;
    terminal::tell(&summary);
    Ok(status)
}
