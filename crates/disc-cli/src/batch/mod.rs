//! Batches: rows in, one result for each out, in order.

mod ordered;
mod row;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result, anyhow};
use disc_solver::Solver;

use crate::json::{self, Object, object};
use crate::limits::{self, LimitOptions};
use crate::output::Output;
use crate::status::Status;
pub use row::Row;

const MAX_ROW_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Batch")]
pub struct BatchOptions {
    /// Take the problems from a file of JSON Lines (- is standard input), and print a line for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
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

pub fn run(
    options: &BatchOptions,
    limits: &LimitOptions,
    solver: Solver,
    out: &mut Output,
    answer: impl Fn(&Row, &Solver) -> Result<Reply> + Sync,
) -> Result<Status> {
    let path = options.batch.as_deref().context("--batch is missing")?;
    let rows = json_lines(BufReader::new(open(path)?)).take_while(|_| !limits::is_interrupted());
    let threads = limits.threads();
    let sharing = solver.clone().with_memory_shares(threads);
    // Rows share the memory. One that needs more than its share waits to run alone.
    let memory = RwLock::new(());
    let work = |row: Row| {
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
                object! { "status": "error", "message": format!("line {}: {error:#}", row.line) },
            ),
        };
        let mut line = object! { "id": row.id() };
        line.extend(fields);
        (status, json::text(&line) + "\n")
    };
    let mut status = Status::Yes;
    limits::catching_interrupts(|| {
        ordered::map(
            rows,
            threads,
            work,
            |(row_status, line): (Status, String)| {
                status = status.max(row_status);
                out.write_all(line.as_bytes()).and_then(|()| out.flush())
            },
        )
    })?;
    Ok(if limits::is_interrupted() {
        status.max(Status::GaveUp)
    } else {
        status
    })
}

fn json_lines(mut source: impl BufRead) -> impl Iterator<Item = Row> {
    let (mut line, mut number, mut failed) = (0, 0, false);
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let fields = loop {
            line += 1;
            bytes.clear();
            match source
                .by_ref()
                .take(if failed { 0 } else { MAX_ROW_BYTES })
                .read_until(b'\n', &mut bytes)
            {
                Ok(0) => return None,
                Ok(length) if length as u64 == MAX_ROW_BYTES => {
                    failed = true;
                    break Err(anyhow!("a row takes less than 64 MiB"));
                }
                Ok(_) if bytes.trim_ascii().is_empty() => {}
                Ok(_) => {
                    break serde_json::from_slice(&bytes).context("the row is not a JSON object");
                }
                Err(error) => {
                    failed = true;
                    break Err(error.into());
                }
            }
        };
        number += 1;
        Some(Row {
            number,
            line,
            fields: fields.map_err(|error| format!("{error:#}")),
        })
    })
}
