//! `disc play`.

use std::io::Write;

use anyhow::Result;
use disc_api::{Picture, SetSpec, Status};

use crate::limits::LimitOptions;
use crate::options::{BoardOptions, PatternOptions, Request};
use crate::output::Output;
use crate::pictures::{Screen, StyleOptions};
use crate::play;
use crate::puzzle_file::FileOptions;

const EXAMPLES: &str = "\
Without a puzzle, one is generated.

Examples:
  disc play
  disc play --board london --moves 7
  disc play --hanoi 4
  disc play --rules water --colours 7
  disc play 15040230 45000231";

/// Play in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to start from, or a puzzle id in place of both
    #[arg(conflicts_with_all = ["hanoi", "discs", "moves", "seed", "colours", "empty", "priorities"])]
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
    pattern: PatternOptions,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    file: FileOptions,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (spec, engine) = (
        args.board
            .between(&args.start, &args.goal)?
            .given("discs", &args.hanoi.or(args.discs))?,
        args.limits.plain_engine(),
    );
    let spec = args.file.add_to(spec)?;
    let given = (args.start.is_some() || args.file.is_given() || args.hanoi.is_some())
        .then(|| spec.puzzle())
        .transpose()?;
    Screen::check("disc play", "disc show draws a problem without one")?;
    let set = args
        .pattern
        .add_to(SetSpec::from(spec))?
        .given("moves", &args.moves)?
        .given("seed", &args.seed)?;
    let puzzle = given.map_or_else(|| engine.new_game(&set), Ok)?;
    Picture::of_puzzle(&puzzle)?;
    let score = play::run(&puzzle, engine, &args.style)?;
    writeln!(out, "{score}\nTo play it again: disc play {}", puzzle.id())?;
    Ok(Status::Yes)
}
