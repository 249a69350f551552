//! `disc describe`.

use std::io::{self, Write};

use anyhow::Result;
use disc_core::{Notation, Problem};
use disc_design::{Description, Measure, describe};
use disc_solver::{Limit, Outcome, Solver};
use serde_json::Value;

use super::outcome;
use crate::batch::{self, BatchOptions, Reply};
use crate::board::BoardOptions;
use crate::json::{self, Object, object};
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::status::Status;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  disc describe 15040230 45000231
  disc describe --board london 2,1/3/0 1,2,3/0/0 --json
  disc describe --batch problems.csv --csv";

/// Say what makes a problem hard
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to start from, or a puzzle id in place of both
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    start: Option<String>,
    /// The position to reach
    goal: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    args.batch.check()?;
    let ask =
        |solver: Solver, problem: &Problem| describe(&args.limits.for_whole_job(solver), problem);
    let Some(start) = &args.start else {
        let ranges = Measure::ALL.iter().flat_map(|measure| {
            ["least", "greatest"].map(|end| format!("{}.{end}", measure.code()))
        });
        let ranges: Vec<String> = ranges.collect();
        let mut columns = vec![
            "status",
            "minimum",
            "shortest_paths",
            "paths_plus_one",
            "paths_plus_two",
            "best_first_moves",
            "start_shape",
            "goal_shape",
        ];
        columns.extend(ranges.iter().map(String::as_str).chain([
            "puzzle",
            "lower_bound",
            "limit",
            "message",
        ]));
        return batch::run(
            &args.batch,
            &args.limits,
            args.limits.quiet_solver(),
            &columns,
            out,
            |row, solver| {
                let problem = row.problem(&args.board, None)?;
                Ok(reply(&problem, &ask(solver.clone(), &problem)?))
            },
        );
    };
    let problem = args.board.problem_or_id(start, args.goal.as_deref())?;
    let outcome = args.limits.watch(|solver| ask(solver, &problem))?;
    let reply = reply(&problem, &outcome);
    match outcome {
        _ if args.json => json::write_line(out, &reply.fields)?,
        Outcome::Solved(description) => print(out, &problem, &description)?,
        Outcome::Unreachable => writeln!(out, "unreachable")?,
        Outcome::GaveUp(bounds) => terminal::tell(&outcome::describe_bounds(&bounds)),
    }
    Ok(reply.status)
}

fn reply(problem: &Problem, outcome: &Outcome<Description>) -> Reply {
    let (status, mut fields, limit) = match outcome {
        Outcome::Solved(description) => {
            let status = description.limit().map_or(Status::Yes, |_| Status::GaveUp);
            (status, fields(problem, description), description.limit())
        }
        Outcome::Unreachable => (Status::No, object! { "status": "unreachable" }, None),
        Outcome::GaveUp(bounds) => (
            Status::GaveUp,
            outcome::gave_up_fields(bounds),
            Some(bounds.limit()),
        ),
    };
    fields.insert("puzzle".to_owned(), problem.id().into());
    Reply {
        status,
        fields,
        short_of_memory: limit == Some(Limit::Memory),
    }
}

fn fields(problem: &Problem, description: &Description) -> Object {
    let best = description
        .best_first_moves()
        .map(|moves| json::steps(problem.names(), moves));
    let mut fields = object! {
        "status": description.limit().map_or("solved", |_| "gave_up"),
        "minimum": json::count(description.minimum()),
        "shortest_paths": description.shortest_paths().map(json::count),
        "paths_plus_one": description.paths_plus_one().map(json::count),
        "paths_plus_two": description.paths_plus_two().map(json::count),
        "best_first_moves": best,
        "start_shape": description.start_shape().code(),
        "goal_shape": description.goal_shape().code()
    };
    for &measure in Measure::ALL {
        let range = description
            .range(measure)
            .map(|range| object! { "least": json::count(*range.start()), "greatest": json::count(*range.end()) });
        fields.insert(
            measure.code().to_owned(),
            range.map_or(Value::Null, Value::Object),
        );
    }
    fields.extend(
        description
            .limit()
            .map(|limit| ("limit".to_owned(), limit.code().into())),
    );
    fields
}

fn print(out: &mut Output, problem: &Problem, description: &Description) -> io::Result<()> {
    let missing = description
        .limit()
        .map_or("more than 2^128 - 1", |_| "not known");
    let count = |count: Option<u128>| count.map(|count| count.to_string());
    let best = description.best_first_moves().map(|moves| {
        let moves: Vec<String> = moves
            .iter()
            .map(|&step| Notation::Arrow.format_move(problem.names(), step))
            .collect();
        if moves.is_empty() {
            "none".to_owned()
        } else {
            moves.join(" or ")
        }
    });
    let mut line = |name: &str, value: Option<String>| {
        writeln!(out, "{name:<25}{}", value.as_deref().unwrap_or(missing))
    };
    line("minimum", count(Some(description.minimum())))?;
    line("shortest_paths", count(description.shortest_paths()))?;
    line("paths_plus_one", count(description.paths_plus_one()))?;
    line("paths_plus_two", count(description.paths_plus_two()))?;
    line("best_first_moves", best)?;
    line("start_shape", Some(description.start_shape().to_string()))?;
    line("goal_shape", Some(description.goal_shape().to_string()))?;
    for &measure in Measure::ALL {
        let range = description
            .range(measure)
            .map(|range| match range.into_inner() {
                (least, greatest) if least == greatest => least.to_string(),
                (least, greatest) => format!("{least} to {greatest}"),
            });
        line(measure.code(), range)?;
    }
    line("puzzle", Some(problem.id()))?;
    if let Some(limit) = description.limit() {
        out.flush()?;
        terminal::tell(&format!("gave up on some figures, as {limit}"));
    }
    Ok(())
}
