//! `disc solve`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use disc_api::{Engine, Notation, Puzzle, Status, Task};

use super::{solution, table};
use crate::batch::BatchOptions;
use crate::limits::LimitOptions;
use crate::options::{BoardOptions, ListingOptions, Request};
use crate::output::Output;
use crate::pictures::PictureOptions;
use crate::puzzle_file::FileOptions;
use crate::terminal;

const EXAMPLES: &str = "\
A position lists the stacks from left to right, each from bottom to top: as one digit a cell
(15040230), between slashes (1,5/4/2,3 or red,green/blue/0), or as JSON ([[1,5],[4],[2,3]]).

Examples:
  disc solve 15040230 45000231
  disc solve --board london red,green/blue/0 blue/red/green
  disc solve --rules hanoi 3/2,1/0 2,1/3/0 --notation recipe
  disc solve --rules water 'red,blue,red,blue/blue,red,blue,red//'
  disc solve --height 5 4,1,6/2,5,3/7,9,8 sorted
  disc solve --rules blocks a,c/b 'a on b, b on c'
  disc solve --bay bays/ --height 6 --time-limit 10 --csv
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
    /// The position to start from or a file that holds it, or a puzzle id in place of both
    #[arg(required_unless_present_any = ["hanoi", "batch", "bay", "pddl"], conflicts_with_all = ["hanoi", "batch", "bay", "pddl"])]
    start: Option<String>,
    /// The position to reach, or sorted, grouped or any-tower [default for tubes: grouped]
    goal: Option<String>,
    /// In place of START and GOAL: a tower of N discs, from the first peg to the last
    #[arg(long, value_name = "N", conflicts_with_all = ["batch", "bay", "pddl"])]
    hanoi: Option<usize>,
    /// List every shortest solution; with --count, count them
    #[arg(long, conflicts_with_all = ["show", "svg", "animate", "take"])]
    all: bool,
    /// Stop at the first solution of a level or a bay, without proving it shortest
    #[arg(long, conflicts_with = "all")]
    any_length: bool,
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
    file: FileOptions,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Args {
    /// On a terminal, a level is solved in a player's words. Pictures and `--names` keep their own
    /// labels for the tubes.
    fn players_notation(&self, puzzle: &Puzzle) -> Option<Notation> {
        let is_chosen = self.listing.notation.is_some()
            || self.board.has_names()
            || self.picture.is_wanted(self.show);
        if is_chosen || !io::stdout().is_terminal() {
            return None;
        }
        puzzle.facts().players_notation
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    args.batch.check(&args.file)?;
    let table = args
        .table
        .as_deref()
        .map(table::open)
        .transpose()?
        .map(Arc::new);
    let equip = |engine: Engine| table.iter().cloned().fold(engine, Engine::with_table);
    let spec = args.listing.add_to(
        args.board
            .between(&args.start, &args.goal)?
            .given("discs", &args.hanoi)?,
    )?;
    let spec = spec
        .with("all", args.all)?
        .with("any_length", args.any_length)?
        .given("take", &args.take)?
        .chosen("method", Some(args.method))?;
    if args.batch.is_given() || args.file.folder().is_some() {
        ensure!(
            !args.all || args.listing.count,
            "a batch can count the shortest solutions (--all --count), but not list them"
        );
        ensure!(
            !args.picture.is_wanted(args.show) && args.take.is_none(),
            "--show, --svg, --animate and --take are for one problem, not for a batch"
        );
        let engine = equip(args.limits.quiet_engine());
        return match args.file.folder() {
            Some(folder) => args.batch.run_bays(&engine, folder, &spec, out),
            None => args.batch.run(&engine, Task::Solve, &spec, out),
        };
    }
    let spec = args.file.add_to(spec)?;
    let reply = args.limits.watch(|engine| -> Result<_> {
        let engine = equip(engine);
        let puzzle = engine.puzzle(&spec)?;
        args.picture.check(&puzzle, args.show, args.listing.json)?;
        Ok(engine.solve(
            &spec
                .clone()
                .given("notation", &args.players_notation(&puzzle))?,
        )?)
    })?;
    if reply.optimal == Some(false) && reply.bounds().is_none() && !args.listing.json {
        terminal::note("this solution is not proved shortest");
    }
    solution::print(
        out,
        &reply,
        &args.listing,
        &args.picture,
        args.show,
        &args.limits,
    )
}
