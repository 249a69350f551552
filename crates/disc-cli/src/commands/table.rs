//! `disc table`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use disc_core::Names;
use disc_solver::{BuildError, Limit, Table, TableError};

use crate::board::{BoardOptions, describe_board, describe_links};
use crate::json::{self, object};
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::status::Status;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  disc table build --board 4,4,4 --discs 8 -o 444.dtab
  disc table verify 444.dtab
  disc solve --table 444.dtab 1234/5678/0 8765/0/4321";

/// Build, describe or verify a table of all the distances of one board
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    /// Build the table of a board with free rules
    #[command(after_help = EXAMPLES)]
    Build {
        /// The number of discs
        #[arg(long, value_name = "N")]
        discs: usize,
        /// The file to write. An older one stays whole until the new one is
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        board: BoardOptions,
        #[command(flatten)]
        limits: LimitOptions,
    },
    /// Check a table file's checksums, and say what it holds
    Info {
        /// The table file
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Prove that every distance in a table file is exact
    Verify {
        /// The table file
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        limits: LimitOptions,
    },
}

pub fn open(path: &Path) -> Result<Table> {
    Table::open(path).with_context(|| format!("cannot use {}", path.display()))
}

pub fn gave_up(limit: Limit, out: &mut Output, as_json: bool) -> Result<Status> {
    if as_json {
        json::write_line(out, &object! { "status": "gave_up", "limit": limit.code() })?;
    }
    terminal::tell(&format!("gave up, as {limit}"));
    Ok(Status::GaveUp)
}

pub fn run(command: &Command, out: &mut Output) -> Result<Status> {
    match command {
        Command::Build {
            discs,
            output,
            json,
            board,
            limits,
        } => {
            let (rules, _) = board.resolve(None)?;
            let cannot_write = || format!("cannot write {}", output.display());
            let folder = output.parent().filter(|folder| *folder != Path::new(""));
            ensure!(
                folder.is_none_or(Path::is_dir),
                "{}: its folder does not exist",
                cannot_write()
            );
            // Saving is watched too, so that Ctrl-C leaves no half-written draft behind.
            let built = limits.watch(|solver| {
                solver
                    .build_table(&rules, *discs)
                    .map(|table| table.save(output).map(|()| table))
            });
            match built {
                Ok(saved) => describe(out, &saved.with_context(cannot_write)?, *json),
                Err(BuildError::Stopped(limit)) => gave_up(limit, out, *json),
                Err(BuildError::Memory { needed, .. }) => bail!(
                    "this table needs about {} MiB to build, which --memory-limit does not allow",
                    LimitOptions::limit_for(needed).div_ceil(1 << 20)
                ),
                Err(error) => Err(error.into()),
            }
        }
        Command::Info { file, json } => describe(out, &open(file)?, *json),
        Command::Verify { file, json, limits } => {
            let table = open(file)?;
            match limits.watch(|solver| solver.verify_table(&table)) {
                Ok(()) if *json => json::write_line(out, &object! { "status": "exact" })?,
                Ok(()) => writeln!(out, "every distance is exact")?,
                Err(TableError::Stopped(limit)) => return gave_up(limit, out, *json),
                Err(error) => {
                    return Err(error).with_context(|| format!("cannot use {}", file.display()));
                }
            }
            Ok(Status::Yes)
        }
    }
}

fn describe(out: &mut Output, table: &Table, as_json: bool) -> Result<Status> {
    let rules = table.rules();
    let links = describe_links(rules, &Names::for_rules(rules));
    let (discs, positions, bytes) = (
        table.disc_count(),
        table.position_count(),
        table.as_bytes().len(),
    );
    let (pairs, version) = (u128::from(positions).pow(2), table.format_version());
    if as_json {
        let fields = object! {
            "board": rules.capacities(), "stacks": rules.stack_count(), "rules": "free", "links": links, "discs": discs,
            "positions": json::count(positions), "pairs": json::count(pairs), "bytes": bytes, "format_version": version
        };
        json::write_line(out, &fields)?;
    } else {
        writeln!(
            out,
            "board      {}\nlinks      {links}\ndiscs      {discs}",
            describe_board(rules)
        )?;
        writeln!(
            out,
            "positions  {positions}\npairs      {pairs}\nbytes      {bytes}\nformat     {version}"
        )?;
    }
    Ok(Status::Yes)
}
