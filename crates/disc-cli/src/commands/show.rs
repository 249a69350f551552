//! `disc show`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_api::{Columns, Spec, Status, printable};
use disc_study::Stimuli;

use super::solution;
use crate::batch::{self, parse_field};
use crate::limits::LimitOptions;
use crate::options::{Options, Request, Takes};
use crate::output::Output;
use crate::pictures::PictureOptions;

const EXAMPLES: &str = "\
Examples:
  disc show 15040230 45000231
  disc show --board london red,green/blue/0 --svg start.svg
  disc show --batch set.jsonl --png pictures --split --no-labels --size 600x400
  disc show --rules hanoi 3,2,1// //3,2,1 --animate";

/// Draw a position, or a start beside its goal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to draw, or a puzzle id
    #[arg(required_unless_present_any = ["hanoi", "bay", "pddl", "batch"], conflicts_with = "batch")]
    start: Option<String>,
    /// The position to draw beside it
    goal: Option<String>,
    /// Play at most K moves
    #[arg(long, value_name = "K", requires = "animate")]
    take: Option<u128>,
    /// Draw each problem of these files. --svg or --png then names a folder
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["hanoi", "bay", "pddl", "animate"])]
    batch: Vec<PathBuf>,
    /// In a batch, give the start and the goal a file each, without captions
    #[arg(long)]
    split: bool,
    /// In a batch, read a field from another column
    #[arg(long, value_name = "NAME=COLUMN", value_parser = parse_field)]
    field: Vec<(String, String)>,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::PUZZLE
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let spec = args
        .options
        .between(&args.start, &args.goal)?
        .given("take", &args.take)?;
    if !args.batch.is_empty() {
        return draw_set(args, &spec, out);
    }
    ensure!(
        !args.split && args.field.is_empty(),
        "--split and --field are for --batch FILE"
    );
    if !args.picture.animate {
        args.picture.draw(
            out,
            &args.limits.plain_engine().show(&spec)?,
            !args.picture.has_file(),
            &args.limits,
        )?;
        return Ok(Status::Yes);
    }
    ensure!(
        spec.has_goal(),
        "--animate plays a solution, so it needs a goal"
    );
    args.picture.check(&spec.puzzle_to_show()?, false, false)?;
    let reply = args.limits.watch(|engine| engine.solve(&spec))?;
    let status = out.settle(reply.exit_status());
    if reply.has_moves() {
        args.picture.draw_moves(out, &reply, false, &args.limits)?;
    } else {
        reply.write_text(&mut *out, false)?;
    }
    solution::tell_bounds(out, &reply).map(|()| status)
}

/// Writes the pictures into folders, and prints a line about each problem's files; or prints them as text.
fn draw_set(args: &Args, defaults: &Spec, out: &mut Output) -> Result<Status> {
    let rows = batch::rows(&args.batch, &Columns::of(args.field.clone(), &[])?)?;
    let stimuli = Stimuli::new(rows, &args.picture.image.add_to(defaults.clone())?)?;
    stimuli.check_file_names()?;
    let [(format, folder)] = args.picture.files().collect::<Vec<_>>()[..] else {
        ensure!(
            !args.picture.has_file(),
            "give a batch --svg or --png, but not both"
        );
        ensure!(!args.split, "--split needs --svg FOLDER or --png FOLDER");
        for stimulus in stimuli.iter() {
            writeln!(
                out,
                "{}: {}\n{}",
                stimulus.name,
                printable(&stimulus.id),
                stimulus.picture.to_text(&args.picture.style.style())
            )?;
        }
        return Ok(Status::Yes);
    };
    let is_file = folder == Path::new("-")
        || folder
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case(format.ending()));
    ensure!(
        !is_file,
        "a batch has many pictures, so --{} names a folder for them",
        format.ending()
    );
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write {}", folder.display()))?;
    for stimulus in stimuli.iter() {
        let mut listed = BTreeMap::from([("id".to_owned(), stimulus.id.clone())]);
        for (part, name, picture) in stimulus.files(args.split) {
            let path = folder.join(format!("{name}.{}", format.ending()));
            format.save(out, &path, &picture.to_svg(), &args.limits)?;
            listed.insert(format!("{part}_file"), path.display().to_string());
        }
        disc_api::write_json(&mut *out, &listed)?;
    }
    Ok(Status::Yes)
}
