//! `disc audit`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use disc_core::Problem;
use disc_design::{AuditStatus, Duplicates, Finding, audit};
use disc_solver::{Outcome, Solver};
use serde_json::Value;

use super::outcome;
use crate::batch::{self, FieldMap, Results, Row};
use crate::board::BoardOptions;
use crate::json::{self, Object, object};
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::status::Status;
use crate::terminal;

const COLUMNS: &[&str] = &[
    "status",
    "stated",
    "minimum",
    "duplicate_of",
    "lower_bound",
    "upper_bound",
    "limit",
    "message",
];

const EXAMPLES: &str = "\
A row has start, goal and minimum, or jsPsych's start_state, goal_state and optimal_moves.

Examples:
  disc audit problems.csv --board london
  disc audit benchmark.jsonl --field minimum=metadata.moves --json";

/// Check a problem set's stated minima, and find its impossible and repeated problems
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// JSON Lines, a JSON array, CSV or TSV (- is standard input)
    file: PathBuf,
    /// Read a field from another column, or from a nested one: minimum=metadata.moves
    #[arg(long, value_name = "NAME=COLUMN", value_parser = FieldMap::parse_entry)]
    field: Vec<(String, String)>,
    /// Print one JSON line for each row
    #[arg(long)]
    json: bool,
    /// Print a CSV table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

/// One row's result, apart from whether it repeats another.
struct Audited {
    id: Value,
    line: u64,
    is_readable: bool,
    result: Result<(Problem, Option<u128>, Finding), String>,
}

/// One row's result, ready to be printed in any form.
struct Entry {
    word: &'static str,
    status: Status,
    fields: Object,
    remarks: Vec<String>,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let map = FieldMap::new(&args.field);
    let mut rows = batch::rows(&args.file, &map)?.peekable();
    ensure!(rows.peek().is_some(), "there are no rows to audit");
    let work = |row: &Row<'_>, solver: &Solver| {
        let result = examine(row, &args.board, solver).map_err(|error| format!("{error:#}"));
        let is_short = result
            .as_ref()
            .is_ok_and(|(.., finding)| outcome::is_short_of_memory(finding.minimum()));
        (
            Audited {
                id: row.id(),
                line: row.line(),
                is_readable: row.is_readable(),
                result,
            },
            is_short,
        )
    };
    let results = Results::new(args.csv.then_some(COLUMNS));
    let mut writer = results.writer(out)?;
    let (mut duplicates, mut unstated) = (Duplicates::new(), 0u64);
    let deliver = |audited: Audited| {
        unstated += u64::from(matches!(audited.result, Ok((_, None, _))));
        let Entry {
            word,
            status,
            fields,
            remarks,
        } = audited.entry(&mut duplicates);
        if args.json || args.csv {
            writer.write(&results.render(audited.id, fields))?;
        } else if !remarks.is_empty() {
            let remark = format!(
                "{} (line {}): {word}: {}",
                label(&audited.id),
                audited.line,
                remarks.join("; ")
            );
            writer.write(&[terminal::inert(&remark) + "\n"])?;
        }
        writer.flush().map(|()| (status, word.to_owned()))
    };
    let (status, summary) = batch::in_order(
        rows,
        args.limits.threads(),
        &args.limits.quiet_solver(),
        work,
        deliver,
    )?;
    drop(writer);
    if args.json || args.csv {
        terminal::tell(&summary);
    } else {
        writeln!(out, "{summary}")?;
        out.flush()?;
    }
    if unstated > 0 {
        let rows = terminal::counted(unstated, "row");
        terminal::note(format!(
            "{rows} stated no minimum to check (--field minimum=COLUMN names another column)"
        ));
    }
    Ok(status)
}

fn examine(
    row: &Row<'_>,
    board: &BoardOptions,
    solver: &Solver,
) -> Result<(Problem, Option<u128>, Finding)> {
    let (problem, stated) = (row.problem(board, None)?, row.count("minimum")?);
    let finding = audit(solver, &problem, stated)?;
    Ok((problem, stated, finding))
}

fn label(id: &Value) -> String {
    id.as_str()
        .map_or_else(|| format!("row {id}"), str::to_owned)
}

impl Audited {
    fn entry(&self, duplicates: &mut Duplicates<Value>) -> Entry {
        let (problem, stated, finding) = match &self.result {
            Ok(examined) => examined,
            Err(cause) => {
                let (word, status) = if self.is_readable {
                    ("invalid", Status::No)
                } else {
                    ("error", Status::BadInput)
                };
                let fields =
                    object! { "status": word, "message": format!("line {}: {cause}", self.line) };
                return Entry {
                    word,
                    status,
                    fields,
                    remarks: vec![cause.clone()],
                };
            }
        };
        let first = duplicates.record(problem, self.id.clone());
        let (word, status) = match finding.status() {
            AuditStatus::Ok | AuditStatus::GaveUp if first.is_some() => ("duplicate", Status::No),
            ok @ AuditStatus::Ok => (ok.code(), Status::Yes),
            open @ AuditStatus::GaveUp => (open.code(), Status::GaveUp),
            fault => (fault.code(), Status::No),
        };
        let mut fields =
            object! { "status": word, "stated": stated.map(json::count), "minimum": null };
        let claim = stated.map_or_else(String::new, |stated| format!("stated as {stated}, but "));
        let mut remarks = Vec::new();
        match finding.minimum() {
            Outcome::Solved(minimum) => {
                fields["minimum"] = json::count(*minimum);
                remarks.extend(
                    (finding.status() != AuditStatus::Ok)
                        .then(|| format!("{claim}the minimum is {minimum}")),
                );
            }
            Outcome::Unreachable => {
                remarks.push(format!("{claim}no moves lead from the start to the goal"))
            }
            Outcome::GaveUp(bounds) => {
                let upper = bounds.best().map(|best| json::count(best.length()));
                fields.extend(object! { "lower_bound": json::count(bounds.lower_bound()), "upper_bound": upper, "limit": bounds.limit().code() });
                remarks.push(format!(
                    "{claim}the search {}",
                    outcome::describe_bounds(bounds)
                ));
            }
        }
        if let Some(first) = first {
            let renamed = if problem.rules().has_size_rule() {
                ""
            } else {
                ", up to the discs' names"
            };
            remarks.push(format!("the same problem as {}{renamed}", label(first)));
            fields.insert("duplicate_of".to_owned(), first.clone());
        }
        Entry {
            word,
            status,
            fields,
            remarks,
        }
    }
}
