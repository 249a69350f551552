//! Writes or checks the pictures of the manual.

use std::path::Path;

use anyhow::{Context, Result};
use disc_render::{ImageStyle, Picture};
use disc_solver::{Move, Notation, Problem, Rules, Solver};

use crate::generated::keep;

pub fn run(docs: &Path, check: bool) -> Result<()> {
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
    keep(&docs.join("solution.svg"), &svg, "picture", check)?;
    let london = Problem::parse(Rules::london(), "green,red/blue/0", "blue/red,green/0")?;
    let plain = Picture::of_problem(&london)?.with_style(&ImageStyle::new().with_labels(false))?;
    keep(&docs.join("london.svg"), &plain.to_svg(), "picture", check)
}
