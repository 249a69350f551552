//! Writes or checks the picture on the front page.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use disc_render::Picture;
use disc_solver::{Move, Notation, Problem, Rules, Solver};

pub fn run(path: &Path, check: bool) -> Result<()> {
    let problem = Problem::parse(Rules::default(), "15040230", "45000231")?;
    let solution = Solver::new()
        .solve(&problem)?
        .solved()
        .context("the problem was not solved")?;
    let caption = |number: usize, step: Move| {
        format!(
            "move {number}: {}",
            Notation::Arrow.format_move(problem.names(), step)
        )
    };
    let svg = Picture::of_moves(&problem, solution.moves(), caption)?.to_animated_svg();
    if fs::read_to_string(path).is_ok_and(|old| old == svg) {
        return Ok(());
    }
    ensure!(
        !check,
        "{} is missing or stale; run `cargo xtask picture`",
        path.display()
    );
    Ok(fs::write(path, svg)?)
}
