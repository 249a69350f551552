//! A game's hint button: `cargo run --example hint`.

use std::error::Error;
use std::time::Duration;

use disc_solver::{Move, Notation, Outcome, Position, Problem, Rules, SolveError, Solver};

fn hint(solver: &Solver, now: &Problem) -> Result<String, SolveError> {
    let written = |step: &Move| Notation::Recipe.format_move(now.names(), *step);
    Ok(match solver.best_moves(now)? {
        Outcome::Solved(moves) => moves.first().map_or("You are there.".to_owned(), written),
        Outcome::Unreachable => "There is no way from here.".to_owned(),
        Outcome::GaveUp(bounds) => format!("At least {} moves are left.", bounds.lower_bound()),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    // One solver for the whole game: it keeps the small tables that it builds.
    let solver = Solver::new().with_time_limit(Duration::from_secs(1));
    let level = Problem::parse(Rules::london(), "red,green/blue/0", "blue/red/green")?;

    let mut position: Position = level.start().clone();
    position.play(level.rules(), Move::new(2, 0, 2))?;

    println!("{}", hint(&solver, &level.with_start(position)?)?);
    Ok(())
}
