//! Blocks world, on the random problems of the tests.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use disc_solver::{Outcome, Puzzle, RuleSet, Solver};
use serde_json::Value;

use super::timing::{race, report, timed};

pub fn run() -> Result<()> {
    let solver = Solver::new()
        .with_threads(1)
        .with_time_limit(Duration::from_secs(10));
    for line in include_str!("../../../tests/data/blocks.jsonl").lines() {
        let row: Value = serde_json::from_str(line)?;
        let puzzle = Puzzle::parse(
            RuleSet::Blocks,
            &row["start"].to_string(),
            &row["goal"].to_string(),
        )?;
        let (id, (seconds, outcome)) = (
            row["id"].as_str().unwrap_or_default(),
            timed(|| solver.solve_puzzle(&puzzle)),
        );
        match outcome? {
            Outcome::GaveUp(bounds) => {
                let best = bounds.best().context("blocks always have a plan")?.length();
                report(
                    &format!("{id}: {} to {best} moves", bounds.lower_bound()),
                    seconds,
                    None,
                );
            }
            outcome => {
                let minimum = outcome
                    .solved()
                    .context("a position can be reached")?
                    .length();
                ensure!(
                    row["minimum"]
                        .as_u64()
                        .is_none_or(|known| u128::from(known) == minimum)
                );
                let [seconds] = race(3, [&mut || _ = black_box(solver.solve_puzzle(&puzzle))]);
                report(&format!("{id}: {minimum} moves"), seconds, None);
            }
        }
    }
    Ok(())
}
