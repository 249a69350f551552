//! `disc space`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_solver::{Space, SpaceError};
use serde_json::Value;

use super::table::gave_up;
use crate::board::BoardOptions;
use crate::files;
use crate::json::{self, object};
use crate::limits::LimitOptions;
use crate::output::Output;
use crate::pictures::{self, StyleOptions};
use crate::status::Status;

const MAX_BAR_COLUMNS: usize = 50;

const EXAMPLES: &str = "\
Examples:
  disc space --board london --discs 3
  disc space --board london --from 2,1/3/0
  disc space --board london --discs 3 --dot london.dot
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
    /// Also write the graph for Graphviz, if it has at most 5,000 positions (- is standard output)
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (rules, _) = args.board.resolve(args.from.as_deref())?;
    let centre = args
        .from
        .as_deref()
        .map(|text| args.board.position(&rules, text, args.discs, 0))
        .transpose()?;
    let discs = || args.discs.context("--discs is missing");
    if let Some(path) = &args.dot {
        ensure!(
            !(args.json && path == Path::new("-")),
            "--json and the graph cannot both go to standard output; give --dot a file"
        );
        let graph = match &centre {
            Some((centre, names)) => disc_render::dot_graph_around(&rules, names, centre)?,
            None => disc_render::dot_graph(&rules, discs()?)?,
        };
        files::save(out, path, &graph)?;
        if path == Path::new("-") {
            return Ok(Status::Yes);
        }
    }
    let printed = match &centre {
        Some((centre, _)) => args
            .limits
            .watch(|solver| solver.layers(&rules, centre))
            .map(|layers| print_layers(out, &layers, args)),
        None => {
            let discs = discs()?;
            args.limits
                .watch(|solver| solver.space(&rules, discs))
                .map(|space| print_space(out, &space, args))
        }
    };
    match printed {
        Ok(written) => Ok(written.map(|()| Status::Yes)?),
        Err(SpaceError::Stopped(limit)) => gave_up(limit, out, args.json),
        Err(error) => Err(error.into()),
    }
}

fn print_space(out: &mut Output, space: &Space, args: &Args) -> io::Result<()> {
    if args.json {
        let pairs: Vec<Value> = space
            .pairs_by_distance()
            .iter()
            .map(|&pairs| json::count(pairs))
            .collect();
        let fields = object! {
            "positions": json::count(space.position_count()), "edges": json::count(space.edge_count()),
            "connected": space.is_connected(), "diameter": space.diameter(), "pairs_by_distance": pairs
        };
        return json::write_line(out, &fields);
    }
    writeln!(
        out,
        "positions  {}\nedges      {}",
        space.position_count(),
        space.edge_count()
    )?;
    writeln!(
        out,
        "connected  {}\ndiameter   {}",
        if space.is_connected() { "yes" } else { "no" },
        space.diameter()
    )?;
    print_by_distance(out, "pairs", space.pairs_by_distance(), &args.style)
}

fn print_layers(out: &mut Output, layers: &[u64], args: &Args) -> io::Result<()> {
    let (radius, reached) = (layers.len() - 1, layers.iter().sum::<u64>());
    if args.json {
        return json::write_line(
            out,
            &object! { "radius": radius, "layers": layers, "reached": reached },
        );
    }
    writeln!(out, "reached    {reached}\nradius     {radius}")?;
    let layers: Vec<u128> = layers.iter().map(|&layer| layer.into()).collect();
    print_by_distance(out, "positions", &layers, &args.style)
}

fn print_by_distance(
    out: &mut Output,
    title: &str,
    counts: &[u128],
    style: &StyleOptions,
) -> io::Result<()> {
    let width = counts
        .iter()
        .max()
        .map_or(0, |most| most.to_string().len())
        .max(title.len());
    writeln!(out, "\ndistance  {title:>width$}")?;
    let room = pictures::columns()
        .saturating_sub(width + 12)
        .min(MAX_BAR_COLUMNS);
    let bars = disc_render::bars(counts, &style.style().with_width(room));
    counts
        .iter()
        .zip(bars)
        .enumerate()
        .try_for_each(|(distance, (count, bar))| {
            writeln!(out, "{distance:>8}  {count:>width$}  {bar}")
        })
}
