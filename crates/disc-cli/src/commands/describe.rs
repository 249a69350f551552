//! `disc describe`.

use std::io::Write;

use anyhow::Result;
use disc_api::{Status, Task};

use crate::batch::BatchOptions;
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  disc describe 15040230 45000231
  disc describe --board london 2,1/3/0 1,2,3/0/0 --json
  disc describe --batch problems.csv --csv";

/// Say what makes a problem hard
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("hanoi", |hanoi| hanoi.conflicts_with("batch")))]
pub struct Args {
    /// The position to start from, or a puzzle id in place of both
    #[arg(required_unless_present_any = ["hanoi", "batch", "bay", "pddl"], conflicts_with = "batch")]
    start: Option<String>,
    /// The position to reach
    goal: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::PUZZLE
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    args.batch.check(args.options.puzzle_file())?;
    let spec = args.options.between(&args.start, &args.goal)?;
    if args.batch.is_given() {
        return args
            .batch
            .run(&args.limits.quiet_engine(), Task::Describe, &spec, out);
    }
    let reply = args.limits.watch(|engine| engine.describe(&spec))?;
    let status = out.settle(reply.exit_status());
    out.print(&reply, args.json)?;
    if let Some(remark) = reply.remark().filter(|_| !args.json) {
        out.flush()?;
        terminal::tell(remark);
    }
    Ok(status)
}
