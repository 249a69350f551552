//! `disc score`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use disc_api::{Columns, ScoreWriter, Status};
use disc_study::{Logs, Totals};
use serde::Serialize;

use crate::batch::{self, parse_field};
use crate::interrupt;
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;
use crate::terminal::{self, counted};

const EXAMPLES: &str = "\
A trial's board comes from its own row, or else from a problem set among the files, or else from --board.

Examples:
  disc score data/ --csv > trials.csv
  disc score data/ trials.json --by participant
  disc score tol-7.csv --board london
  disc score clicks.csv --board london --field participant=Subject --field from=Source --field to=Target";

/// Score an experiment's logs, from jsPsych, PEBL, the Experiment Factory, or any table
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Logs, folders of them, and the problem set (- is standard input)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What each line is about
    #[arg(long, default_value = "trial", value_parser = ["trial", "participant"])]
    by: String,
    /// Score practice trials too
    #[arg(long)]
    practice: bool,
    /// Read a field from another column: participant, session, trial, start, goal, moves, position, from, to, time
    #[arg(long, value_name = "NAME=COLUMN", value_parser = parse_field)]
    field: Vec<(String, String)>,
    /// Copy these columns into the results
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
    /// Print JSON Lines, as is the default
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
        &disc_options::SCORE
    }
}

/// Where the results go, one at a time.
enum Sink<'a> {
    Json(&'a mut Output),
    Csv(ScoreWriter<&'a mut Output>),
}

impl Sink<'_> {
    fn write(&mut self, row: &impl Serialize) -> io::Result<()> {
        match self {
            Self::Json(out) => disc_api::write_json(&mut **out, row),
            Self::Csv(table) => table.write(row),
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let columns = Columns::of(args.field.clone(), &args.keep)?.for_logs();
    let defaults = args.options.spec()?;
    let mut logs = Logs::new(defaults)
        .with_practice(args.practice)
        .within(&args.limits.plain_engine());
    for path in &args.files {
        if path == Path::new("-") {
            logs.read("-", batch::rows(std::slice::from_ref(path), &columns)?)?;
        } else {
            logs.open(path, &columns)?;
        }
    }
    logs.check()?;
    let mut totals = (args.by == "participant").then(Totals::new);
    let mut sink = match (args.csv, &totals) {
        (false, _) => Sink::Json(&mut *out),
        (true, None) => Sink::Csv(ScoreWriter::of_trials(&mut *out, &columns)?),
        (true, Some(_)) => Sink::Csv(ScoreWriter::of_participants(&mut *out, &columns)?),
    };
    let mut written = Ok(());
    let tally = interrupt::catching(|| {
        logs.score_each(&args.limits.quiet_engine(), |trial| {
            match &mut totals {
                Some(totals) => totals.add(&trial),
                None => written = sink.write(&trial),
            }
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
    })?;
    let mut people = totals.into_iter().flat_map(Totals::finish);
    let written = written.and_then(|()| people.try_for_each(|person| sink.write(&person)));
    out.settle(tally.status);
    written.and_then(|()| out.flush())?;
    tally.notes.iter().for_each(terminal::note);
    let errors = tally.first_error.map(|first| {
        format!(
            "; {} cannot be scored, such as {}",
            tally.errors,
            disc_api::printable(&first)
        )
    });
    terminal::tell(&format!(
        "{} of {}{}",
        counted(tally.trials, "trial"),
        counted(tally.participants, "participant"),
        errors.unwrap_or_default()
    ));
    Ok(tally.status)
}
