//! `disc show`.

use anyhow::{Result, ensure};
use disc_core::{Notation, Problem};
use disc_render::{Frame, Picture};

use super::outcome;
use crate::board::{BoardOptions, is_puzzle_id};
use crate::limits::LimitOptions;
use crate::listing::ListingOptions;
use crate::output::Output;
use crate::pictures::PictureOptions;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  disc show 15040230 45000231
  disc show --board london red,green/blue/0 --svg start.svg
  disc show --rules hanoi 3,2,1// //3,2,1 --animate";

/// Draw a position, or a start beside its goal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to draw, or a puzzle id
    start: String,
    /// The position to draw beside it
    goal: Option<String>,
    /// Play at most K moves
    #[arg(long, value_name = "K", requires = "animate")]
    take: Option<u128>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let picture = if args.goal.is_some() || is_puzzle_id(&args.start) {
        let problem = args
            .board
            .problem_or_id(&args.start, args.goal.as_deref())?;
        if args.picture.animate {
            return animate(args, &problem, out);
        }
        Picture::of_problem(&problem)?
    } else {
        ensure!(
            !args.picture.animate,
            "--animate plays a solution, so it needs a goal"
        );
        let problem = args.board.standstill(&args.start)?;
        Picture::new(&problem, [Frame::new(problem.start().clone())])?
    };
    args.picture.draw(out, &picture, !args.picture.has_file())?;
    Ok(Status::Yes)
}

fn animate(args: &Args, problem: &Problem, out: &mut Output) -> Result<Status> {
    args.picture.check(problem, false, false)?;
    let outcome = args.limits.watch(|solver| solver.solve(problem))?;
    let listing = ListingOptions {
        no_total: true,
        ..ListingOptions::default()
    };
    let printer = outcome::Printer {
        problem,
        listing: &listing,
        notation: Notation::Arrow,
        take: args.take,
    };
    printer.draw(out, &outcome, &args.picture, false)?;
    printer.print(out, &outcome, false)
}
