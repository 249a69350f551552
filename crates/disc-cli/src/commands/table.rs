//! `disc table`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_api::{Error, Status, Table, reply};

use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;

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
        board: Options<Self>,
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

impl Takes for Command {
    fn group() -> &'static disc_options::Group {
        &disc_options::BOARD
    }
}

pub fn open(path: &Path) -> Result<Table> {
    crate::files::keep_safe(path);
    Table::open(path).with_context(|| format!("cannot use {}", path.display()))
}

/// A job that stops at a limit still has its line of JSON.
pub fn or_stopped<T>(result: Result<T, Error>, out: &mut Output, as_json: bool) -> Result<T> {
    if let Some(limit) = result
        .as_ref()
        .err()
        .and_then(Error::limit)
        .filter(|_| as_json)
    {
        out.settle(Status::GaveUp);
        disc_api::write_json(out, &reply::Stopped::from(limit))?;
    }
    Ok(result?)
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
            let spec = board.spec()?.with("discs", discs)?;
            let cannot_write = || format!("cannot write {}", output.display());
            let folder = output.parent().filter(|folder| *folder != Path::new(""));
            ensure!(
                folder.is_none_or(Path::is_dir),
                "{}: its folder does not exist",
                cannot_write()
            );
            // Saving is watched too, so that Ctrl-C does not cut it short.
            let built = limits.watch(|engine| {
                engine
                    .build_table(&spec)
                    .map(|table| table.save(output).map(|()| table))
            });
            let table = or_stopped(built, out, *json)?.with_context(cannot_write)?;
            out.print(&reply::Table::from(&table), *json)?;
        }
        Command::Info { file, json } => out.print(&reply::Table::from(&open(file)?), *json)?,
        Command::Verify { file, json, limits } => {
            let table = open(file)?;
            let reply = match limits.watch(|engine| engine.verify_table(&table)) {
                Err(fault) if fault.limit().is_none() => {
                    Err(fault).with_context(|| format!("cannot use {}", file.display()))
                }
                verified => or_stopped(verified, out, *json),
            }?;
            out.print(&reply, *json)?;
        }
    }
    Ok(Status::Yes)
}
