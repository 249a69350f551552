//! `disc prompt`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use disc_api::{PromptStyle, Status};

use super::table::or_stopped;
use crate::files;
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;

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
    #[arg(required_unless_present_any = ["hanoi", "bay", "pddl"])]
    start: Option<String>,
    /// The position to reach, or a condition
    goal: Option<String>,
    /// plain, triples, tagged, or a template's file
    #[arg(long, visible_alias = "prompt", default_value = "plain")]
    style: String,
    /// Print one JSON object, with a shortest solution too
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::PUZZLE
    }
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
    let spec = args.options.between(&args.start, &args.goal)?;
    let style = style(&args.style)?;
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
