//! How commands report what the solver found.

use std::io::{self, Write};

use disc_core::{Names, Notation};
use disc_solver::{GaveUp, Limit, Method, Outcome, Solution};

use crate::json::{self, Object, object};
use crate::listing::ListingOptions;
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

pub fn print(
    out: &mut impl Write,
    outcome: &Outcome,
    options: &ListingOptions,
    default: Notation,
    names: &Names,
) -> io::Result<Status> {
    let (status, fields, solution) = summarise(outcome);
    match (solution.filter(|_| !options.count), outcome) {
        (Some(solution), _) => {
            let listing = options.listing(default, names, status == Status::Yes);
            listing.open(out, &fields, solution.length())?;
            let count = listing.stream(out, solution.moves())?;
            listing.close(out, count)?;
        }
        (None, _) if options.json => json::write_line(out, &fields)?,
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
