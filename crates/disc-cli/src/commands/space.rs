//! `disc space`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use disc_api::reply::Count;
use disc_api::{Status, disc_render};

use super::table::or_stopped;
use crate::files;
use crate::limits::LimitOptions;
use crate::options::{Options, Request, Takes};
use crate::output::Output;
use crate::pictures::{self, StyleOptions};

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
    options: Options<Self>,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::BOARD
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let spec = args
        .options
        .between(&args.from, &None)?
        .given("discs", &args.discs)?;
    if let Some(path) = &args.dot {
        ensure!(
            !(args.json && path == Path::new("-")),
            "--json and the graph cannot both go to standard output; give --dot a file"
        );
        files::check_name(path, "text for Graphviz")?;
        files::save(out, path, &args.limits.plain_engine().graph(&spec)?)?;
        if path == Path::new("-") {
            return Ok(Status::Yes);
        }
    }
    let (title, counts): (&str, Vec<u128>) = if args.from.is_some() {
        let reply = or_stopped(
            args.limits.watch(|engine| engine.layers(&spec)),
            out,
            args.json,
        )?;
        out.print(&reply, args.json)?;
        (
            "positions",
            reply.layers.into_iter().map(u128::from).collect(),
        )
    } else {
        let reply = or_stopped(
            args.limits.watch(|engine| engine.space(&spec)),
            out,
            args.json,
        )?;
        out.print(&reply, args.json)?;
        (
            "pairs",
            reply
                .pairs_by_distance
                .iter()
                .filter_map(Count::to_u128)
                .collect(),
        )
    };
    if !args.json {
        print_by_distance(out, title, &counts, &args.style)?;
    }
    Ok(Status::Yes)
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
