//! `disc pddl`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use disc_api::Status;

use crate::files;
use crate::options::{BoardOptions, Request};
use crate::output::Output;

const EXAMPLES: &str = "\
disc solve --notation pddl writes a plan for these files, and disc check judges a planner's.

Examples:
  disc pddl --rules blocks a,c/b 'a on b, b on c' -o sussman
  disc pddl --hanoi 4 -o tower
  disc pddl 15040230 45000231 -o slots";

/// Write a puzzle as domain.pddl and problem.pddl, for any planner
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to start from, or a puzzle id
    #[arg(required_unless_present = "hanoi", conflicts_with = "hanoi")]
    start: Option<String>,
    /// The position to reach, or for blocks some facts
    goal: Option<String>,
    /// In place of START and GOAL: a tower of N discs, from the first peg to the last
    #[arg(long, value_name = "N")]
    hanoi: Option<usize>,
    /// The folder to write them in
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (domain, problem) = args
        .board
        .between(&args.start, &args.goal)?
        .given("discs", &args.hanoi)?
        .to_pddl()?;
    std::fs::create_dir_all(&args.output)
        .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    files::save(out, &args.output.join("domain.pddl"), &domain)?;
    files::save(out, &args.output.join("problem.pddl"), &problem)?;
    Ok(Status::Yes)
}
