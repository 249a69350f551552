//! `disc play`.

use std::io::Write;

use anyhow::Result;
use disc_api::{Picture, SetSpec, Status};

use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;
use crate::pictures::{Screen, StyleOptions};
use crate::play;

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
    #[arg(conflicts_with_all = ["colours", "empty", "priorities"])]
    start: Option<String>,
    /// The position to reach
    goal: Option<String>,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::PLAY
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let engine = args.limits.plain_engine();
    let is_given =
        args.start.is_some() || args.options.puzzle_file().is_some() || args.options.has("hanoi");
    let given = match is_given {
        true => Some(args.options.between(&args.start, &args.goal)?.puzzle()?),
        false => None,
    };
    Screen::check("disc play", "disc show draws a problem without one")?;
    let puzzle = match given {
        Some(puzzle) => puzzle,
        None => engine.new_game(&args.options.add_to(SetSpec::default())?)?,
    };
    Picture::of_puzzle(&puzzle)?;
    let score = play::run(&puzzle, engine, &args.style)?;
    writeln!(out, "{score}\nTo play it again: disc play {}", puzzle.id())?;
    Ok(Status::Yes)
}
