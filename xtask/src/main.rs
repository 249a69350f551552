//! Maintenance tasks, run as `cargo xtask`.

mod bench;
mod tables;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the committed tables of the 3,2,3 board
    Tables {
        /// Change nothing, and fail if any byte would change
        #[arg(long)]
        check: bool,
    },
    /// Time this project beside its peers, and print the ratios
    Bench(bench::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Tables { check } => {
            tables::run(&workspace().join("crates/disc-solver/tables"), check)
        }
        Task::Bench(args) => bench::run(&args),
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the workspace")
}
