//! Benchmarks. Each times this project and a peer in the same run, checks that they agree, and
//! prints the ratio.

mod free_peer;
mod generating;
mod judging;
mod moves;
mod pegs;
mod pegs_peer;
mod problems;
mod queries;
mod search;
mod tables;
mod timing;
mod tubes;

use anyhow::Result;
use clap::ValueEnum;

#[derive(clap::Args)]
pub struct Args {
    /// The groups to run; all of them if none is named
    groups: Vec<Group>,
    /// Time only this project, where the peer is slow
    #[arg(long)]
    no_peer: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    /// Table queries on the 3,2,3 board
    Queries,
    /// Building and opening large tables
    Tables,
    /// Search under free rules
    Search,
    /// Making and printing the classic tower's moves
    Moves,
    /// Sweeps and searches on four pegs
    Pegs,
    /// Ball and water sort
    Tubes,
    /// Judging long answers, and many short ones
    Judging,
    /// Generating a million problems
    Generating,
}

pub fn run(args: &Args) -> Result<()> {
    let groups = if args.groups.is_empty() {
        Group::value_variants()
    } else {
        &args.groups
    };
    let with_peer = !args.no_peer;
    timing::print_heading();
    groups.iter().try_for_each(|group| match group {
        Group::Queries => queries::run(),
        Group::Tables => tables::run(with_peer),
        Group::Search => search::run(with_peer),
        Group::Tubes => tubes::run(with_peer),
        Group::Judging => judging::run(),
        Group::Generating => generating::run(),
        Group::Moves => moves::run(),
        Group::Pegs => pegs::run(with_peer),
    })
}
