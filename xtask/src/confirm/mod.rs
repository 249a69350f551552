//! A second opinion on the minima of container bays. The solver gives only a plan. That is replayed
//! here, and CaDiCaL proves that none is shorter.

mod cnf;
mod formula;
mod proof;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use disc_solver::Solver;

use crate::bays::{self, Bay};
use proof::Answer;

#[derive(clap::Args)]
pub struct Args {
    /// Bays as JSON Lines, each with `id`, `height` and `start`, in place of those of the tests
    file: Option<PathBuf>,
    /// The SAT solver's time for each bay
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    /// The SAT solver's command
    #[arg(long, default_value = "cadical")]
    cadical: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (rows, mut confirmed) = (bays::read(args.file.as_deref())?, 0);
    for bays::Row { id, bay, .. } in &rows {
        let solution = Solver::new().solve_puzzle(&bay.puzzle()?)?.solved();
        let solution = solution.with_context(|| format!("{id} has no proved minimum"))?;
        let moves = solution.moves();
        let plan: Vec<_> = moves
            .map(|step| (step.source(), step.destination()))
            .collect();
        ensure!(
            bay.is_sorted_by(&plan),
            "{id}: the solver's plan does not replay"
        );
        let (minimum, began) = (plan.len(), Instant::now());
        let answer = match minimum.checked_sub(1) {
            Some(fewer) => {
                proof::plan_within(bay, fewer, &args.cadical, Duration::from_secs(args.seconds))?
            }
            None => Answer::None { formulas: 0 },
        };
        let (verdict, formulas) = match answer {
            Answer::None { formulas } => {
                confirmed += 1;
                ("confirmed", formulas)
            }
            Answer::OutOfTime { formulas } => ("open", formulas),
            Answer::Plan(plan) => {
                bail!("{id}: {minimum} is not the minimum, as {plan:?} is shorter")
            }
        };
        let seconds = began.elapsed().as_secs_f64();
        println!("{id}: {minimum} moves, {verdict} after {seconds:.1} s, at formula {formulas}");
    }
    println!("{confirmed} of {} confirmed, and none refuted", rows.len());
    Ok(())
}
