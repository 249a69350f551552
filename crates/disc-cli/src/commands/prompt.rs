//! `disc prompt`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use disc_api::{PromptStyle, Status};

use super::table::or_stopped;
use crate::files;
use crate::limits::LimitOptions;
use crate::options::{BoardOptions, Request, Roles};
use crate::output::Output;
use crate::puzzle_file::FileOptions;

const EXAMPLES: &str = "\
disc generate --prompt STYLE gives each problem of a set its prompt and its solution.

Examples:
  disc prompt 15040230 45000231
  disc prompt --hanoi 4 --style triples --json
  disc prompt --rules blocks a,c/b 'a on b, b on c' --style template.txt";

/// Put a puzzle into words for a language model
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to start from, or a puzzle id
    #[arg(required_unless_present_any = ["hanoi", "bay", "pddl"], conflicts_with_all = ["hanoi", "bay", "pddl"])]
    start: Option<String>,
    /// The position to reach, or a condition
    goal: Option<String>,
    /// In place of START and GOAL: a tower of N discs, from the first peg to the last
    #[arg(long, value_name = "N", conflicts_with_all = ["bay", "pddl"])]
    hanoi: Option<usize>,
    #[command(flatten)]
    roles: Roles,
    /// plain, triples, tagged, or a template's file
    #[arg(long, visible_alias = "prompt", default_value = "plain")]
    style: String,
    /// Print one JSON object, with a shortest solution too
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    file: FileOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

/// A style by its name, or else from a template's file.
pub fn style(argument: &str) -> Result<PromptStyle> {
    argument.parse().or_else(|_| {
        let text = files::read_text(Path::new(argument))
            .context("a prompt style is plain, triples, tagged, or a template's file")?;
        Ok(PromptStyle::template(&text)?)
    })
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let spec = args
        .board
        .between(&args.start, &args.goal)?
        .given("discs", &args.hanoi)?;
    let (spec, style) = (
        args.file.add_to(args.roles.add_to(spec)?)?,
        style(&args.style)?,
    );
    if args.json {
        let reply = or_stopped(
            args.limits.watch(|engine| engine.prompt(&spec, &style)),
            out,
            true,
        )?;
        disc_api::write_json(out, &reply)?;
    } else {
        writeln!(out, "{}", style.prompt(&spec.puzzle()?))?;
    }
    Ok(Status::Yes)
}
