//! `disc audit`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use disc_api::reply::Reply;
use disc_api::{Status, Task};

use crate::batch::{self, Batch, Source};
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;
use crate::terminal;

const EXAMPLES: &str = "\
A row has start, goal and minimum, or jsPsych's start_state, goal_state and optimal_moves.

Examples:
  disc audit problems.csv --board london
  disc audit benchmark.jsonl --field minimum=metadata.moves --json";

/// Check a problem set's stated minima, and find its impossible and repeated problems
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of JSON, CSV or TSV, gzipped or not, or workbooks (- is standard input)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Read a field from another column, or from a nested one: minimum=metadata.moves
    #[arg(long, value_name = "NAME=COLUMN", value_parser = batch::parse_field)]
    field: Vec<(String, String)>,
    /// The goal of the rows that have none, such as sorted
    #[arg(long)]
    goal: Option<String>,
    /// With --json or --csv, copy these columns into the results
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
    /// Print one JSON line for each row
    #[arg(long)]
    json: bool,
    /// Print a CSV table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::BOARD
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (engine, defaults) = (
        &args.limits.quiet_engine(),
        &args.options.between(&None, &args.goal)?,
    );
    let batch = Batch {
        engine,
        task: Task::Audit,
        defaults,
        source: Source::Files(&args.files),
        columns: disc_api::Columns::of(args.field.clone(), &args.keep)?,
        csv: args.csv,
    };
    let (is_table, mut unstated) = (args.json || args.csv, 0u64);
    let tally = batch.run(out, |writer, row| {
        unstated += u64::from(matches!(&row.reply, Reply::Audit(audit) if audit.stated.is_none()));
        match row.reply.exit_status() {
            _ if is_table => writer.write(row),
            Status::Yes => Ok(()),
            _ => writeln!(writer.get_mut(), "{row}").and_then(|()| writer.get_mut().flush()),
        }
    })?;
    if is_table {
        terminal::tell(&tally.describe());
    } else {
        writeln!(out, "{}", tally.describe())?;
        out.flush()?;
    }
    if unstated > 0 {
        let rows = terminal::counted(unstated, "row");
        terminal::note(format!(
            "{rows} stated no minimum to check (--field minimum=COLUMN names another column)"
        ));
    }
    Ok(tally.status)
}
