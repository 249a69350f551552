//! Maintenance tasks, run as `cargo xtask`.

mod bays;
mod bench;
mod confirm;
mod dist;
mod fuzz;
mod generated;
mod install;
mod options;
mod picture;
mod process;
mod python;
mod releases;
mod tables;
mod test;
mod web;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every suite of tests
    Test(test::Args),
    /// Build the site into target/web, and the npm package into target/npm
    Web(web::Args),
    /// Regenerate the committed tables of the 3,2,3 board
    Tables {
        /// Change nothing, and fail if any byte would change
        #[arg(long)]
        check: bool,
    },
    /// Regenerate the manual's pictures
    Picture {
        /// Change nothing, and fail if any byte would change
        #[arg(long)]
        check: bool,
    },
    /// Regenerate the types of the options for Python and TypeScript, and the manual's page of them
    Options {
        /// Change nothing, and fail if any byte would change
        #[arg(long)]
        check: bool,
    },
    /// Time this project beside its peers, and print the ratios
    Bench(bench::Args),
    /// Fuzz the parsers, and the solvers against a plain search
    Fuzz(fuzz::Args),
    /// Have a SAT solver confirm the minima of container bays
    Confirm(confirm::Args),
    /// Make an archive of the command with its manual and completions, and print its path
    Dist,
    /// Install the last commit from git and from its packages, for Rust and for Python, and run each
    CheckInstall,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Tables { check } => {
            tables::run(&workspace().join("crates/disc-solver/tables"), check)
        }
        Task::Picture { check } => picture::run(&workspace().join("docs"), check),
        Task::Options { check } => options::run(workspace(), check),
        Task::Test(args) => test::run(&args),
        Task::Web(args) => web::run(&args),
        Task::Bench(_) | Task::Confirm(_) if cfg!(debug_assertions) => run_optimised(),
        Task::Bench(args) => bench::run(&args),
        Task::Fuzz(args) => fuzz::run(&args),
        Task::Confirm(args) => confirm::run(&args),
        Task::Dist => dist::run(),
        Task::CheckInstall => install::run(),
    }
}

/// Runs this same task in a release build.
fn run_optimised() -> anyhow::Result<()> {
    let mut xtask = process::cargo("run --quiet --release --package xtask --");
    xtask.args(std::env::args_os().skip(1));
    process::finish(xtask.current_dir(std::env::current_dir()?))
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the workspace")
}
