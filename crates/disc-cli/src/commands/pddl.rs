//! `disc pddl`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_api::{Spec, Status};

use crate::files;
use crate::options::{Options, Takes};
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
    #[arg(required_unless_present_any = ["hanoi", "bay", "pddl"])]
    start: Option<String>,
    /// The position to reach, or for blocks some facts
    goal: Option<String>,
    /// The folder to write them in
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    options: Options<Self>,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::PUZZLE
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (domain, problem) = args.options.between(&args.start, &args.goal)?.to_pddl()?;
    let [domain_file, problem_file] =
        ["domain.pddl", "problem.pddl"].map(|name| args.output.join(name));
    files::check_output(&domain_file)?;
    files::check_output(&problem_file)?;
    check_own(&domain_file, is_own_domain)?;
    check_own(&problem_file, |text| {
        text.starts_with("(define (problem puzzle)\n  (:domain ")
    })?;
    std::fs::create_dir_all(&args.output)
        .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    files::save(out, &domain_file, &domain)?;
    files::save(out, &problem_file, &problem)?;
    Ok(Status::Yes)
}

/// The files' names are not the user's choice, so only what this command wrote is replaced.
fn check_own(path: &Path, is_own: impl Fn(&str) -> bool) -> Result<()> {
    ensure!(
        !path.is_file() || std::fs::read_to_string(path).is_ok_and(|text| is_own(&text)),
        "cannot write {}: a file of that name is there, and disc did not write it; move it, or give another folder",
        path.display()
    );
    Ok(())
}

/// Whether the text is the domain of blocks, of Hanoi or of a board.
fn is_own_domain(text: &str) -> bool {
    [
        "d2_blocks_table_a_a",
        "d1_h3_1-0-0_1-0-0",
        "d1_f3.2.3_1-0-0_1-0-0",
    ]
    .into_iter()
    .any(|id| {
        let files = Spec::new()
            .with("start", id)
            .and_then(|spec| spec.to_pddl());
        files.is_ok_and(|(domain, _)| domain == text)
    })
}
