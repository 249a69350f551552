//! `disc show`.

use anyhow::{Result, ensure};
use disc_api::Status;

use super::solution;
use crate::limits::LimitOptions;
use crate::options::{BoardOptions, Request};
use crate::output::Output;
use crate::pictures::PictureOptions;
use crate::puzzle_file::FileOptions;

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
    #[arg(required_unless_present_any = ["bay", "pddl"], conflicts_with_all = ["bay", "pddl"])]
    start: Option<String>,
    /// The position to draw beside it
    goal: Option<String>,
    /// Play at most K moves
    #[arg(long, value_name = "K", requires = "animate")]
    take: Option<u128>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    file: FileOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let spec = args
        .file
        .add_to(args.board.between(&args.start, &args.goal)?)?
        .given("take", &args.take)?;
    if !args.picture.animate {
        args.picture.draw(
            out,
            &args.limits.plain_engine().show(&spec)?,
            !args.picture.has_file(),
        )?;
        return Ok(Status::Yes);
    }
    ensure!(
        spec.has_goal(),
        "--animate plays a solution, so it needs a goal"
    );
    args.picture.check(&spec.puzzle()?, false, false)?;
    let reply = args.limits.watch(|engine| engine.solve(&spec))?;
    let status = out.settle(reply.exit_status());
    match reply.length {
        Some(_) => args.picture.draw_moves(out, &reply, false)?,
        None => reply.write_text(&mut *out, false)?,
    }
    solution::tell_bounds(out, &reply).map(|()| status)
}
