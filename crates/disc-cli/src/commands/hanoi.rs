//! `disc hanoi`.

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use disc_api::disc_render::Frame;
use disc_api::reply::Count;
use disc_api::{Picture, Status};

use super::solution;
use crate::limits::LimitOptions;
use crate::options::{BoardOptions, ListingOptions, Request, Roles};
use crate::output::Output;
use crate::pictures::PictureOptions;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  disc hanoi 4
  disc hanoi 3 --from left --to right --spare middle --notation sentence
  disc hanoi 64 --skip 1000000000000 --take 3
  disc hanoi 3 --show
  disc hanoi 20 --pegs 4 --count
  disc hanoi 3 --links cycle --position-after 10";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Generator {
    /// Each move from its number
    Iterative,
    /// Each move from a recursive call
    Recursive,
}

/// Move a whole tower under the size rule
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The number of discs
    #[arg(value_name = "N")]
    discs: usize,
    #[command(flatten)]
    roles: Roles,
    /// Make the classic puzzle's moves one by one. By default, text that repeats is made once
    #[arg(long)]
    method: Option<Generator>,
    /// Leave out the first M moves, without making them
    #[arg(long, value_name = "M", conflicts_with = "count")]
    skip: Option<Count>,
    /// Print at most K moves
    #[arg(long, value_name = "K", conflicts_with = "count")]
    take: Option<Count>,
    /// Print the position after M moves
    #[arg(long, value_name = "M", conflicts_with_all = ["count", "skip", "take", "animate"])]
    position_after: Option<Count>,
    /// Draw every step
    #[arg(long, conflicts_with_all = ["json", "count"])]
    show: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let spec = args
        .listing
        .add_to(args.roles.add_to(args.board.spec()?)?)?
        .with("discs", args.discs)?;
    let spec = spec
        .chosen("method", args.method)?
        .given("skip", &args.skip)?
        .given("take", &args.take)?;
    args.picture
        .check(&spec.puzzle()?, args.show, args.listing.json)?;
    let reply = args.limits.watch(|engine| engine.hanoi(&spec))?;
    let Some(moves) = args
        .position_after
        .as_ref()
        .filter(|_| reply.exit_status() == Status::Yes)
    else {
        if reply.optimal == Some(false) && reply.bounds().is_none() && !args.listing.json {
            terminal::note(
                "this is the Frame-Stewart solution, which is not proved shortest for so many pegs and discs",
            );
        }
        return solution::print(
            out,
            &reply,
            &args.listing,
            &args.picture,
            args.show,
            &args.limits,
        );
    };
    let after = reply
        .position_after(moves)
        .map_err(|error| anyhow!("--position-after {error}"))?;
    if args.picture.is_wanted(args.show) {
        let frame = Frame::new(after.position.position().clone());
        args.picture.draw(
            out,
            &Picture::new(reply.puzzle(), [frame])?,
            args.show,
            &args.limits,
        )?;
    }
    if !args.picture.takes_output(args.show) {
        out.print(&after, args.listing.json)?;
    }
    Ok(Status::Yes)
}
