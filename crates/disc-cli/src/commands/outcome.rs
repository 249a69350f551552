//! How commands report what the solver found.

use std::io::Write;

use anyhow::Result;
use disc_core::{Move, Notation, Problem};
use disc_solver::{GaveUp, Limit, Method, Outcome, Solution};

use crate::json::{self, Object, object};
use crate::listing::ListingOptions;
use crate::output::Output;
use crate::pictures::{Excerpt, PictureOptions};
use crate::status::Status;
use crate::terminal::{self, counted};

pub fn solved_fields(length: u128, optimal: bool, method: Method) -> Object {
    object! { "status": "solved", "length": json::count(length), "optimal": optimal, "method": method.code() }
}

/// The exit status, every field but the moves, and the solution that has them.
pub fn summarise(outcome: &Outcome) -> (Status, Object, Option<&Solution>) {
    match outcome {
        Outcome::Solved(solution) => (
            Status::Yes,
            solved_fields(solution.length(), true, solution.method()),
            Some(solution),
        ),
        Outcome::Unreachable => (Status::No, object! { "status": "unreachable" }, None),
        Outcome::GaveUp(bounds) => (Status::GaveUp, gave_up_fields(bounds), bounds.best()),
    }
}

pub fn gave_up_fields(bounds: &GaveUp) -> Object {
    let mut fields =
        object! { "status": "gave_up", "lower_bound": json::count(bounds.lower_bound()) };
    fields.extend(
        bounds
            .best()
            .map(|best| ("length".to_owned(), json::count(best.length()))),
    );
    fields.extend(object! { "optimal": is_proved(bounds), "limit": bounds.limit().code() });
    fields
}

pub fn is_short_of_memory<T>(outcome: &Outcome<T>) -> bool {
    matches!(outcome, Outcome::GaveUp(bounds) if bounds.limit() == Limit::Memory)
}

fn is_proved(bounds: &GaveUp) -> bool {
    bounds
        .best()
        .is_some_and(|best| best.length() == bounds.lower_bound())
}

pub fn describe_bounds(bounds: &GaveUp) -> String {
    let least = format!("at least {} needed", counted(bounds.lower_bound(), "move"));
    let known = match bounds.best() {
        Some(best) if is_proved(bounds) => format!(
            "{} is the proved minimum, but not every solution was found",
            best.length()
        ),
        Some(best) => format!(
            "{least}; the best found has {}, and is not proved shortest",
            best.length()
        ),
        None => format!("{least}; no solution was found"),
    };
    format!("gave up, as {}: {known}", bounds.limit())
}

/// Prints or draws a solver's answer to one problem.
pub struct Printer<'a> {
    pub problem: &'a Problem,
    pub listing: &'a ListingOptions,
    /// Unless the options name another.
    pub notation: Notation,
    pub take: Option<u128>,
}

impl Printer<'_> {
    fn shown(&self, solution: &Solution) -> (u128, impl Iterator<Item = Move> + use<>) {
        let count = self.take.unwrap_or(u128::MAX).min(solution.length());
        (
            count,
            (0..count).zip(solution.moves()).map(|(_, step)| step),
        )
    }

    pub fn draw(
        &self,
        out: &mut Output,
        outcome: &Outcome,
        picture: &PictureOptions,
        show: bool,
    ) -> Result<()> {
        let Some(solution) = summarise(outcome).2.filter(|_| picture.is_wanted(show)) else {
            return Ok(());
        };
        let (length, moves) = self.shown(solution);
        let excerpt = Excerpt {
            problem: self.problem,
            skipped: (0, self.problem.start().clone()),
            length,
            notation: self.listing.notation.unwrap_or(self.notation),
        };
        picture.draw_moves(out, &excerpt, moves, show)?;
        if show && let Outcome::Solved(solution) = outcome {
            self.listing.close_picture(out, solution.length())?;
        }
        Ok(())
    }

    /// Without `with_moves`, prints only what went wrong.
    pub fn print(&self, out: &mut Output, outcome: &Outcome, with_moves: bool) -> Result<Status> {
        let (status, fields, solution) = summarise(outcome);
        match (solution.filter(|_| !self.listing.count), outcome) {
            _ if solution.is_some() && !with_moves => {}
            (Some(solution), _) => {
                let listing = self.listing.listing(
                    self.notation,
                    self.problem.names(),
                    status == Status::Yes,
                );
                let (count, moves) = self.shown(solution);
                listing.open(out, &fields, count)?;
                let printed = listing.stream(out, moves)?;
                listing.close(out, printed + (solution.length() - count))?;
            }
            (None, _) if self.listing.json => json::write_line(out, &fields)?,
            (None, Outcome::Solved(solution)) => writeln!(out, "{}", solution.length())?,
            (None, Outcome::Unreachable) => writeln!(out, "unreachable")?,
            (None, Outcome::GaveUp(_)) => {}
        }
        if let Outcome::GaveUp(bounds) = outcome {
            out.flush()?;
            terminal::tell(&describe_bounds(bounds));
        }
        Ok(status)
    }
}
