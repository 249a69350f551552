//! `disc solve`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use disc_core::{Names, Notation, Problem};
use disc_solver::{Outcome, ShortestSolutions, Solver, Strategy, Table};

use super::{outcome, table};
use crate::batch::{self, BatchOptions, Reply};
use crate::board::{BoardOptions, describe_board, describe_links};
use crate::json::{self, Object};
use crate::limits::LimitOptions;
use crate::listing::{Listing, ListingOptions};
use crate::output::Output;
use crate::pictures::PictureOptions;
use crate::status::Status;

/// A row of a batch is held in memory until its turn.
const MAX_MOVES_IN_A_ROW: u128 = 1 << 16;

const COLUMNS: &[&str] = &[
    "status",
    "length",
    "optimal",
    "method",
    "lower_bound",
    "limit",
    "shortest_paths",
    "moves",
    "message",
];

const EXAMPLES: &str = "\
A position lists the stacks from left to right, each from bottom to top: as one digit a cell
(15040230), between slashes (1,5/4/2,3 or red,green/blue/0), or as JSON ([[1,5],[4],[2,3]]).

Examples:
  disc solve 15040230 45000231
  disc solve --board london red,green/blue/0 blue/red/green
  disc solve --rules hanoi 3/2,1/0 2,1/3/0 --notation recipe
  disc solve 15040230 45000231 --svg solution.svg --animate
  disc solve --batch problems.jsonl --count";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MethodChoice {
    /// The quickest that applies: a formula, a table, or search
    Auto,
    /// Search from both ends
    Search,
    /// Plain breadth-first search
    Bfs,
}

/// Find a shortest solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to start from, or a puzzle id in place of both
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    start: Option<String>,
    /// The position to reach
    goal: Option<String>,
    /// List every shortest solution; with --count, count them
    #[arg(long, conflicts_with_all = ["show", "svg", "animate", "take"])]
    all: bool,
    /// Draw every step
    #[arg(long, conflicts_with_all = ["json", "count"])]
    show: bool,
    /// Print or draw at most K moves
    #[arg(long, value_name = "K", conflicts_with = "count")]
    take: Option<u128>,
    /// Look the answer up in a file from `disc table build`, whose board is then the default
    #[arg(long, value_name = "FILE", conflicts_with = "method")]
    table: Option<PathBuf>,
    /// How to find the solution
    #[arg(long, default_value = "auto")]
    method: MethodChoice,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    args.batch.check()?;
    let table = args
        .table
        .as_deref()
        .map(table::open)
        .transpose()?
        .map(Arc::new);
    let board = table.as_ref().map_or_else(
        || Ok(args.board.clone()),
        |table| args.board.or_those_of(table.rules()),
    )?;
    let equip = |solver: Solver| match (&table, args.method) {
        (Some(table), _) => solver.with_table(Arc::clone(table)),
        (None, MethodChoice::Auto) => solver,
        (None, MethodChoice::Search) => solver.with_strategy(Strategy::Search),
        (None, MethodChoice::Bfs) => solver.with_strategy(Strategy::Bfs),
    };
    let Some(start) = &args.start else {
        ensure!(
            !args.all || args.listing.count,
            "a batch can count the shortest solutions (--all --count), but not list them"
        );
        ensure!(
            !args.picture.is_wanted(args.show) && args.take.is_none(),
            "--show, --svg, --animate and --take are for one problem, not for a batch"
        );
        return batch::run(
            &args.batch,
            &args.limits,
            equip(args.limits.quiet_solver()),
            COLUMNS,
            out,
            |row, solver| {
                let problem = row.problem(&board, None)?;
                check_table(table.as_deref(), &problem)?;
                reply(args, &problem, solver)
            },
        );
    };
    let problem = board.problem_or_id(start, args.goal.as_deref())?;
    check_table(table.as_deref(), &problem)?;
    args.picture.check(&problem, args.show, args.listing.json)?;
    let (outcome, all) = args
        .limits
        .watch(|solver| ask(&equip(solver), &problem, args.all))?;
    if let Some(all) = all {
        return print_all(out, &outcome, &all, &args.listing, problem.names());
    }
    let printer = outcome::Printer {
        problem: &problem,
        listing: &args.listing,
        notation: Notation::Arrow,
        take: args.take,
    };
    printer.draw(out, &outcome, &args.picture, args.show)?;
    printer.print(out, &outcome, !args.picture.takes_output(args.show))
}

fn check_table(table: Option<&Table>, problem: &Problem) -> Result<()> {
    let describe = |rules: &disc_core::Rules, discs: usize| {
        let size_rule = if rules.has_size_rule() {
            " and the size rule"
        } else {
            ""
        };
        let links = describe_links(rules, &Names::for_rules(rules));
        format!(
            "{discs} discs on {} with links {links}{size_rule}",
            describe_board(rules)
        )
    };
    let (rules, discs) = (problem.rules(), problem.start().disc_count());
    match table.filter(|table| !table.covers(rules, discs)) {
        Some(table) => anyhow::bail!(
            "the table is for {}, but the problem has {}",
            describe(table.rules(), table.disc_count()),
            describe(rules, discs)
        ),
        None => Ok(()),
    }
}

/// One solution, and all of them if they are wanted and found.
fn ask(
    solver: &Solver,
    problem: &Problem,
    all: bool,
) -> Result<(Outcome, Option<ShortestSolutions>)> {
    if !all {
        return Ok((solver.solve(problem)?, None));
    }
    let mut every = None;
    let one = solver.all_shortest(problem)?.map(|all| {
        every
            .insert(all)
            .iter()
            .next()
            .expect("a solved problem has a solution")
    });
    Ok((one, every))
}

fn count_of(all: &ShortestSolutions) -> Result<u128> {
    all.count()
        .context("there are more than 2^128 - 1 shortest solutions")
}

fn add_count(fields: &mut Object, all: &ShortestSolutions) -> Result<()> {
    fields.insert("shortest_paths".to_owned(), json::count(count_of(all)?));
    Ok(())
}

fn reply(args: &Args, problem: &Problem, solver: &Solver) -> Result<Reply> {
    let (outcome, all) = ask(solver, problem, args.all)?;
    let (status, mut fields, solution) = outcome::summarise(&outcome);
    all.iter().try_for_each(|all| add_count(&mut fields, all))?;
    if let Some(solution) = solution.filter(|_| !args.listing.count) {
        let length = solution.length();
        ensure!(
            length <= MAX_MOVES_IN_A_ROW,
            "the solution has {length} moves, and a row lists at most {MAX_MOVES_IN_A_ROW}; use --count"
        );
        let moves = json::steps(problem.names(), solution.moves());
        fields.insert("moves".to_owned(), serde_json::to_value(moves)?);
    }
    let short_of_memory = outcome::is_short_of_memory(&outcome);
    Ok(Reply {
        status,
        fields,
        short_of_memory,
    })
}

fn print_all(
    out: &mut Output,
    one: &Outcome,
    all: &ShortestSolutions,
    options: &ListingOptions,
    names: &Names,
) -> Result<Status> {
    let (status, mut fields, _) = outcome::summarise(one);
    match (options.listing(Notation::Arrow, names, true), options.count) {
        (Listing::Text(_), true) => writeln!(out, "{}", count_of(all)?)?,
        (Listing::Json(_), true) => {
            add_count(&mut fields, all)?;
            json::write_line(out, &fields)?;
        }
        (listing @ Listing::Json(_), false) => {
            fields.insert(
                "shortest_paths".to_owned(),
                all.count().map(json::count).into(),
            );
            json::open_list(out, &fields, "solutions")?;
            for (index, solution) in all.iter().enumerate() {
                write!(out, "{}[", if index == 0 { "" } else { "," })?;
                listing.stream(out, solution.moves())?;
                write!(out, "]")?;
            }
            listing.close(out, all.length())?;
        }
        (listing @ Listing::Text(_), false) => {
            for (index, solution) in all.iter().enumerate() {
                if index > 0 && !options.notation.is_some_and(Notation::is_list) {
                    writeln!(out)?;
                }
                listing.open(out, &fields, all.length())?;
                listing.stream(out, solution.moves())?;
                listing.close(out, all.length())?;
            }
        }
    }
    Ok(status)
}
