//! `disc play`.

use std::io::Write;

use anyhow::{Context, Result};
use disc_core::{Problem, Rules};
use disc_design::{GenerateError, Generator};
use disc_render::Picture;

use super::generate::fresh_seed;
use crate::board::BoardOptions;
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::pictures::{Screen, StyleOptions};
use crate::play;
use crate::roles::Roles;
use crate::status::Status;

const USUAL_DISCS: usize = 5;
const USUAL_MOVES: u128 = 6;

const EXAMPLES: &str = "\
Without a problem, one is generated.

Examples:
  disc play
  disc play --board london --moves 7
  disc play --hanoi 4
  disc play 15040230 45000231";

/// Play in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to start from, or a puzzle id in place of both
    #[arg(conflicts_with_all = ["hanoi", "discs", "moves", "seed"])]
    start: Option<String>,
    /// The position to reach
    goal: Option<String>,
    /// Move a tower of N discs from the first peg to the last
    #[arg(long, value_name = "N", conflicts_with_all = ["discs", "moves", "seed"])]
    hanoi: Option<usize>,
    /// The discs of a generated problem [default: 5, or as many as leave room to move]
    #[arg(long, value_name = "N")]
    discs: Option<usize>,
    /// The minimum of a generated problem [default: 6, or as many as the board allows]
    #[arg(long, value_name = "K")]
    moves: Option<u128>,
    /// The seed of a generated problem [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let given = match (&args.start, args.hanoi) {
        (Some(start), _) => Some(args.board.problem_or_id(start, args.goal.as_deref())?),
        (None, Some(discs)) => Some(args.board.tower_problem(discs, &Roles::default())?.0),
        (None, None) => None,
    };
    Screen::check("disc play", "disc show draws a problem without one")?;
    let problem = given.map_or_else(|| generated(args), Ok)?;
    Picture::of_problem(&problem)?;
    let score = play::run(&problem, &args.limits.plain_solver(), &args.style)?;
    writeln!(out, "{score}\nTo play it again: disc play {}", problem.id())?;
    Ok(Status::Yes)
}

fn generated(args: &Args) -> Result<Problem> {
    let (rules, names) = args.board.resolve(None)?;
    let discs = args.discs.unwrap_or_else(|| roomy_count(&rules));
    let (seed, solver) = (
        args.seed.unwrap_or_else(fresh_seed),
        args.limits.for_whole_job(args.limits.plain_solver()),
    );
    let mut moves = args.moves.unwrap_or(USUAL_MOVES);
    let mut problems = loop {
        match Generator::new(rules.clone(), discs, moves..=moves)
            .with_seed(seed)
            .with_solver(solver.clone())
            .generate()
        {
            Err(GenerateError::TooFew { .. }) if args.moves.is_none() && moves > 1 => moves -= 1,
            problems => {
                break problems.context("cannot make a problem (see --moves and --discs)")?;
            }
        }
    };
    let generated = problems.next().context("no problem was made")??;
    Ok(generated.into_problem().with_stack_names(names.stacks())?)
}

/// No more discs than fit with the tallest stack empty, so that none is frozen.
fn roomy_count(rules: &Rules) -> usize {
    let room = rules
        .capacities()
        .map(|rooms| rooms.iter().sum::<usize>() - rooms.iter().max().unwrap_or(&0));
    room.map_or(USUAL_DISCS, |room| room.min(USUAL_DISCS))
}
