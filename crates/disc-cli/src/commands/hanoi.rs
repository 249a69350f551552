//! `disc hanoi`.

use anyhow::{Result, anyhow};
use disc_api::disc_render::Frame;
use disc_api::reply::Count;
use disc_api::{Picture, Status};

use super::solution::{self, ListingOptions};
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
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

/// Move a whole tower under the size rule
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The number of discs
    #[arg(value_name = "N")]
    discs: usize,
    /// Print the position after M moves
    #[arg(long, value_name = "M", conflicts_with_all = ["count", "skip", "take", "animate"])]
    position_after: Option<Count>,
    /// Draw every step
    #[arg(long, conflicts_with_all = ["json", "count"])]
    show: bool,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::HANOI
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let spec = args.options.spec()?.with("discs", args.discs)?;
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
