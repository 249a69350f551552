//! `disc hanoi`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use disc_core::{Links, Move, Names, Notation, Position, Problem};
use disc_render::{Frame, Picture};
use disc_solver::{Method, Outcome, Solution};
use hanoi::{Plan, PlanMoves, Tower};

use super::outcome;
use crate::board::BoardOptions;
use crate::json::{self, object};
use crate::limits::LimitOptions;
use crate::listing::{Listing, ListingOptions};
use crate::output::Output;
use crate::pictures::{Excerpt, PictureOptions};
use crate::roles::Roles;
use crate::status::Status;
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
    skip: Option<u128>,
    /// Print at most K moves
    #[arg(long, value_name = "K", conflicts_with = "count")]
    take: Option<u128>,
    /// Print the position after M moves
    #[arg(long, value_name = "M", conflicts_with_all = ["count", "skip", "take", "animate"])]
    position_after: Option<u128>,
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

/// Where the moves come from.
enum Source {
    Planned(Plan),
    Searched(Solution),
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (problem, from, to) = args.board.tower_problem(args.discs, &args.roles)?;
    let names = problem.names();
    args.picture.check(&problem, args.show, args.listing.json)?;
    let source = match Plan::tower(problem.rules(), args.discs, from, to) {
        Ok(plan) => Source::Planned(plan),
        Err(hanoi::Error::Unreachable | hanoi::Error::NoFormula) => {
            match args.limits.watch(|solver| solver.solve(&problem))? {
                Outcome::Solved(solution) => Source::Searched(solution),
                other => {
                    let printer = outcome::Printer {
                        problem: &problem,
                        listing: &args.listing,
                        notation: Notation::Recipe,
                        take: args.take,
                    };
                    return printer.print(out, &other, true);
                }
            }
        }
        Err(error) => return Err(error.into()),
    };
    let (length, optimal, method) = match &source {
        Source::Planned(plan) => (plan.length(), plan.is_optimal(), Method::Formula),
        Source::Searched(solution) => (solution.length(), true, solution.method()),
    };
    if let Some(moves) = args.position_after {
        let Some(position) = source.position_after(&problem, moves) else {
            bail!(
                "--position-after {moves} is past the end: the solution has {}",
                terminal::counted(length, "move")
            );
        };
        if args.picture.is_wanted(args.show) {
            args.picture.draw(
                out,
                &Picture::new(&problem, [Frame::new(position.clone())])?,
                args.show,
            )?;
        }
        if args.picture.takes_output(args.show) {
            return Ok(Status::Yes);
        }
        return print_position(out, &position, names, args.listing.json);
    }
    if !optimal && !args.listing.json {
        terminal::note(
            "this is the Frame-Stewart solution, which is not proved shortest for so many pegs and discs",
        );
    }
    let skip = args.skip.unwrap_or(0).min(length);
    let take = args.take.unwrap_or(length).min(length - skip);
    if args.picture.is_wanted(args.show) {
        let position = source
            .position_after(&problem, skip)
            .context("the solution is shorter than it said")?;
        let excerpt = Excerpt {
            problem: &problem,
            skipped: (skip, position),
            length: take,
            notation: args.listing.notation.unwrap_or(Notation::Recipe),
        };
        args.picture
            .draw_moves(out, &excerpt, source.moves(skip, take), args.show)?;
        if args.show {
            args.listing.close_picture(out, length)?;
        }
    }
    if args.picture.takes_output(args.show) {
        return Ok(Status::Yes);
    }
    let fields = outcome::solved_fields(length, optimal, method);
    match (args.listing.count, args.listing.json) {
        (true, true) => json::write_line(out, &fields)?,
        (true, false) => writeln!(out, "{length}")?,
        (false, _) => {
            let listing = args.listing.listing(Notation::Recipe, names, true);
            let classic =
                problem.rules().stack_count() == 3 && *problem.rules().links() == Links::All;
            listing.open(out, &fields, take)?;
            let produced = match args
                .method
                .filter(|_| classic && matches!(source, Source::Planned(_)))
            {
                Some(generator) => generate(
                    out,
                    &listing,
                    Tower::between(args.discs, from, to)?,
                    generator,
                    skip,
                    take,
                )?,
                None => source.write(out, &listing, skip, take)?,
            };
            // The closing line speaks of the whole solution, printed or not.
            listing.close(out, produced + (length - take))?;
        }
    }
    Ok(Status::Yes)
}

fn print_position(
    out: &mut Output,
    position: &Position,
    names: &Names,
    as_json: bool,
) -> Result<Status> {
    if as_json {
        json::write_line(out, &object! { "position": json::Stacks(names, position) })?;
    } else {
        writeln!(out, "{position}")?;
    }
    Ok(Status::Yes)
}

impl Source {
    fn position_after(&self, problem: &Problem, moves: u128) -> Option<Position> {
        match self {
            Self::Planned(plan) => plan.position_after(moves),
            Self::Searched(solution) => {
                let mut position = problem.start().clone();
                let mut steps = solution.moves();
                (0..moves).try_for_each(|_| {
                    position.play(problem.rules(), steps.next()?).ok().map(drop)
                })?;
                Some(position)
            }
        }
    }

    fn moves(&self, skip: u128, take: u128) -> Box<dyn Iterator<Item = Move>> {
        match self {
            Self::Searched(solution) => {
                Box::new(solution.moves().skip(skip as usize).take(take as usize))
            }
            Self::Planned(plan) => Box::new(excerpt_of(plan, skip, take)),
        }
    }

    fn write(
        &self,
        out: &mut Output,
        listing: &Listing<'_>,
        skip: u128,
        take: u128,
    ) -> io::Result<u128> {
        match self {
            Self::Searched(_) => listing.stream(out, self.moves(skip, take)),
            Self::Planned(plan) => {
                let mut moves = excerpt_of(plan, skip, take);
                let first = listing.stream(out, moves.next().into_iter())?;
                Ok(first
                    + moves.write_to(&mut out.unbuffered()?, |text, step| {
                        listing.append(text, step, false)
                    })?)
            }
        }
    }
}

fn excerpt_of(plan: &Plan, skip: u128, take: u128) -> PlanMoves {
    let mut moves = plan.moves();
    moves.skip_moves(skip);
    moves.truncate(take);
    moves
}

fn generate(
    out: &mut Output,
    listing: &Listing<'_>,
    tower: Tower,
    generator: Generator,
    skip: u128,
    take: u128,
) -> io::Result<u128> {
    // Only the iterator can start in the middle.
    if generator == Generator::Iterative || skip > 0 {
        let mut moves = tower.moves();
        moves.skip_moves(skip);
        moves.truncate(take);
        return listing.stream(out, moves);
    }
    let mut sink = listing.sink(out);
    let stopped = tower.recurse(|step| match (sink.count < take).then(|| sink.put(step)) {
        Some(Ok(())) => ControlFlow::Continue(()),
        done => ControlFlow::Break(done),
    });
    stopped.break_value().flatten().transpose()?;
    Ok(sink.count)
}
