//! `disc space`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use disc_solver::{Space, SpaceError};
use serde_json::Value;

use super::table::gave_up;
use crate::board::BoardOptions;
use crate::json::{self, object};
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  disc space --board london --discs 3
  disc space --board london --from 2,1/3/0
  disc space --rules hanoi --pegs 4 --discs 10 --from tower";

/// Measure a puzzle's whole graph, or the layers around one position
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of discs
    #[arg(long, value_name = "N", required_unless_present = "from")]
    discs: Option<usize>,
    /// Count the positions at each distance from this one; `tower` is all discs on the first stack
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (rules, _) = args.board.resolve(args.from.as_deref())?;
    let printed = match args.from.as_deref() {
        None => {
            let discs = args.discs.context("--discs is missing")?;
            args.limits
                .watch(|solver| solver.space(&rules, discs))
                .map(|space| print_space(out, &space, args.json))
        }
        Some(text) => {
            let (centre, _) = args.board.position(&rules, text, args.discs, 0)?;
            args.limits
                .watch(|solver| solver.layers(&rules, &centre))
                .map(|layers| print_layers(out, &layers, args.json))
        }
    };
    match printed {
        Ok(written) => Ok(written.map(|()| Status::Yes)?),
        Err(SpaceError::Stopped(limit)) => gave_up(limit, out, args.json),
        Err(error) => Err(error.into()),
    }
}

fn print_space(out: &mut Output, space: &Space, as_json: bool) -> io::Result<()> {
    if as_json {
        let pairs: Vec<Value> = space
            .pairs_by_distance()
            .iter()
            .map(|&pairs| json::count(pairs))
            .collect();
        let fields = object! {
            "positions": json::count(space.positions()), "edges": json::count(space.edges()),
            "connected": space.is_connected(), "diameter": space.diameter(), "pairs_by_distance": pairs
        };
        return json::write_line(out, &fields);
    }
    writeln!(
        out,
        "positions  {}\nedges      {}",
        space.positions(),
        space.edges()
    )?;
    writeln!(
        out,
        "connected  {}\ndiameter   {}",
        if space.is_connected() { "yes" } else { "no" },
        space.diameter()
    )?;
    print_by_distance(out, "pairs", space.pairs_by_distance())
}

fn print_layers(out: &mut Output, layers: &[u64], as_json: bool) -> io::Result<()> {
    let (radius, reached) = (layers.len() - 1, layers.iter().sum::<u64>());
    if as_json {
        return json::write_line(
            out,
            &object! { "radius": radius, "layers": layers, "reached": reached },
        );
    }
    writeln!(out, "reached    {reached}\nradius     {radius}")?;
    print_by_distance(out, "positions", layers)
}

fn print_by_distance(
    out: &mut Output,
    title: &str,
    counts: &[impl Display + Ord],
) -> io::Result<()> {
    let width = counts
        .iter()
        .max()
        .map_or(0, |most| most.to_string().len())
        .max(title.len());
    writeln!(out, "\ndistance  {title:>width$}")?;
    counts
        .iter()
        .enumerate()
        .try_for_each(|(distance, count)| writeln!(out, "{distance:>8}  {count:>width$}"))
}
