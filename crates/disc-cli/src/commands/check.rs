//! `disc check`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use disc_core::{Names, Notation, Problem};
use disc_grade::{Deviation, Grader, PegBase, Pick, Place, Report, Verdict};
use disc_solver::{Limit, Solver};

use crate::batch::{self, BatchOptions, Reply};
use crate::board::{BoardOptions, is_puzzle_id};
use crate::json::{self, Object, object};
use crate::limits::LimitOptions;
use crate::listing::notation_parser;
use crate::output::Output;
use crate::roles::Roles;
use crate::status::Status;
use crate::terminal::{self, counted};

const USAGE: &str = "\
disc check [OPTIONS] <START> <GOAL> [FILE]
       disc check [OPTIONS] <ID> [FILE]
       disc check [OPTIONS] --hanoi <N> [FILE]
       disc check [OPTIONS] --batch <FILE>";

const EXAMPLES: &str = "\
Search for the minimum stops after 5 seconds unless --time-limit says otherwise.

Examples:
  disc check 15040230 45000231 answer.txt
  disc hanoi 3 | disc check --hanoi 3 --json
  disc check --batch replies.csv --field answer=response --csv";

const COLUMNS: &[&str] = &[
    "verdict",
    "accepted",
    "length",
    "minimum",
    "remaining",
    "first_wasted",
    "best_instead",
    "first_illegal.move",
    "first_illegal.line",
    "first_illegal.reason",
    "unreadable.line",
    "unreadable.message",
    "stated_count",
    "notation",
    "deviations",
    "status",
    "message",
];

/// Judge an answer by replaying it
#[derive(Debug, clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Args {
    /// START and GOAL, or a puzzle id, then the file with the answer (standard input without one)
    #[arg(value_name = "ARGUMENTS", num_args = 0..=3, conflicts_with = "batch")]
    arguments: Vec<String>,
    /// In place of START and GOAL: a tower of N discs, from the first peg to the last
    #[arg(long, value_name = "N")]
    hanoi: Option<usize>,
    /// Accept a solution that is longer than the minimum
    #[arg(long)]
    any_length: bool,
    /// The notation that the answer should be in [default: detected]
    #[arg(long, value_parser = notation_parser())]
    notation: Option<Notation>,
    /// Accept no deviation from the notation
    #[arg(long)]
    strict: bool,
    /// Which complete list counts, where the answer has several
    #[arg(long, default_value = "last", value_parser = ["first", "last"])]
    pick: String,
    /// The number of the first peg [default: the notation's, unless the numbers rule it out]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    peg_base: Option<u8>,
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

impl Args {
    fn problem_and_file(&self) -> Result<(Problem, &Path)> {
        let (problem, files) = match (self.hanoi, &self.arguments[..]) {
            (Some(discs), files @ ([] | [_])) => {
                (self.board.tower_problem(discs, &Roles::default())?.0, files)
            }
            (Some(_), _) => {
                bail!("--hanoi stands for START and GOAL, so only the answer's file may follow")
            }
            (None, [id, files @ ..]) if is_puzzle_id(id) && files.len() < 2 => {
                (self.board.problem_or_id(id, None)?, files)
            }
            (None, [start, goal, files @ ..]) => {
                (self.board.problem_or_id(start, Some(goal))?, files)
            }
            (None, _) => bail!(
                "give START and GOAL, or --hanoi N, as in: disc check 15040230 45000231 answer.txt"
            ),
        };
        Ok((
            problem,
            Path::new(files.first().map_or("-", String::as_str)),
        ))
    }

    fn grader(&self, solver: Solver) -> Grader {
        let pick = if self.pick == "first" {
            Pick::First
        } else {
            Pick::Last
        };
        let grader = Grader::new()
            .with_solver(solver)
            .with_strict(self.strict)
            .with_pick(pick);
        let base = self.peg_base.map(|base| {
            if base == 0 {
                PegBase::Zero
            } else {
                PegBase::One
            }
        });
        let grader = base.into_iter().fold(grader, Grader::with_peg_base);
        let grader = self
            .limits
            .time_limit
            .into_iter()
            .fold(grader, Grader::with_time_limit);
        self.notation
            .into_iter()
            .fold(grader, Grader::with_notation)
    }

    fn status(&self, report: &Report) -> Status {
        match report.verdict() {
            _ if report.has_wrong_tuple_count() => Status::No,
            Verdict::Optimal => Status::Yes,
            Verdict::Longer | Verdict::Solved if self.any_length => Status::Yes,
            Verdict::Solved => Status::GaveUp,
            _ => Status::No,
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    if args.batch.is_given() {
        return batch::run(
            &args.batch,
            &args.limits,
            args.limits.quiet_solver(),
            COLUMNS,
            out,
            |row, solver| {
                let problem = row.problem(&args.board, args.hanoi)?;
                let report = args
                    .grader(solver.clone())
                    .grade(&problem, row.answer()?.as_bytes())?;
                let status = args.status(&report);
                Ok(Reply {
                    status,
                    fields: fields(&report, status, problem.names()),
                    short_of_memory: report.limit() == Some(Limit::Memory),
                })
            },
        );
    }
    let (problem, file) = args.problem_and_file()?;
    let answer = batch::open(file)?;
    let report = args
        .limits
        .watch(|solver| args.grader(solver).grade(&problem, answer));
    let report = report.with_context(|| format!("cannot judge {}", file.display()))?;
    let status = args.status(&report);
    if args.json {
        json::write_line(out, &fields(&report, status, problem.names()))?;
    } else {
        print(out, &report, problem.names())?;
    }
    Ok(status)
}

fn fields(report: &Report, status: Status, names: &Names) -> Object {
    let illegal = report.first_illegal().map(|illegal| {
        let place = illegal.place();
        object! { "move": illegal.number(), "line": place.line(), "column": place.column(), "reason": illegal.reason().code() }
    });
    let unreadable = report.unreadable().map(|unreadable| {
        object! { "line": unreadable.place().line(), "column": unreadable.place().column(), "message": unreadable.reason() }
    });
    let best = report.first_wasted().map(|wasted| {
        wasted
            .best()
            .iter()
            .map(|&step| json::step(names, step))
            .collect::<Vec<_>>()
    });
    object! {
        "verdict": report.verdict().code(),
        "accepted": status == Status::Yes,
        "length": report.length(),
        "minimum": report.minimum().map(json::count),
        "remaining": report.remaining().map(json::count),
        "first_wasted": report.first_wasted().map(|wasted| wasted.number()),
        "best_instead": best,
        "first_illegal": illegal,
        "unreadable": unreadable,
        "limit": report.limit().map(Limit::code),
        "stated_count": report.stated_count().map(json::count),
        "notation": report.notation().map(Notation::name),
        "deviations": deviations(report)
    }
}

fn print(out: &mut impl Write, report: &Report, names: &Names) -> io::Result<()> {
    let (verdict, moves) = (report.verdict(), counted(report.length(), "move"));
    if let Some(unreadable) = report.unreadable() {
        let place = unreadable.place();
        let reason = terminal::inert(unreadable.reason());
        return writeln!(
            out,
            "{verdict}: line {}, column {}: {reason}\n{}",
            place.line(),
            place.column(),
            caret(place)
        );
    }
    match (report.first_illegal(), report.minimum()) {
        (Some(illegal), _) => {
            let (number, place) = (illegal.number(), illegal.place());
            writeln!(
                out,
                "{verdict}: move {number}, on line {}: {}\n{}",
                place.line(),
                illegal.reason(),
                caret(place)
            )?;
        }
        (None, _) if verdict == Verdict::Optimal => writeln!(out, "{verdict}: {moves}")?,
        (None, Some(minimum)) => writeln!(out, "{verdict}: {moves}; the minimum is {minimum}")?,
        (None, None) => writeln!(out, "{verdict}: {moves}; no minimum is known")?,
    }
    if let Some(left) = report.remaining().filter(|&left| left > 0) {
        writeln!(
            out,
            "the goal is {} from the last legal position",
            counted(left, "move")
        )?;
    }
    if let Some(wasted) = report.first_wasted() {
        let notation = report
            .notation()
            .filter(|notation| !notation.is_list())
            .unwrap_or(Notation::Recipe);
        let best: Vec<String> = wasted
            .best()
            .iter()
            .map(|&step| notation.format_move(names, step))
            .collect();
        let advice = if best.is_empty() {
            String::new()
        } else {
            format!("; best there: {}", best.join(" or "))
        };
        writeln!(
            out,
            "the first wasted move is move {}, on line {}{advice}",
            wasted.number(),
            wasted.line()
        )?;
    }
    if let Some(stated) = report
        .stated_count()
        .filter(|&stated| stated != report.length())
    {
        let consequence = if report.has_wrong_tuple_count() {
            ", which fails a tuple"
        } else {
            ""
        };
        writeln!(
            out,
            "the answer states {} but has {}{consequence}",
            counted(stated, "move"),
            report.length()
        )?;
    }
    if !report.deviations().is_empty() {
        writeln!(out, "tolerated: {}", deviations(report).join(", "))?;
    }
    Ok(())
}

fn deviations(report: &Report) -> Vec<&'static str> {
    report
        .deviations()
        .iter()
        .copied()
        .map(Deviation::code)
        .collect()
}

fn caret(place: &Place) -> String {
    let (before, after) = place.excerpt();
    terminal::caret(before, "", after)
}
