//! `disc worksheet`.

use std::path::PathBuf;

use anyhow::Result;
use disc_api::{Columns, Status};
use disc_study::Stimuli;

use crate::batch::{self, parse_field};
use crate::files;
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;
use crate::pictures::ImageOptions;

const EXAMPLES: &str = "\
Open the file in a browser, and print it or save it as a PDF.

Examples:
  disc generate --set shallice | disc worksheet - -o sheet.html
  disc worksheet set.csv --title 'Planning ahead' -o sheet.html";

/// Make a printable worksheet of a problem set, with an answer key
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem set (- is standard input)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The heading
    #[arg(long, default_value = "Puzzles")]
    title: String,
    /// Read a field from another column
    #[arg(long, value_name = "NAME=COLUMN", value_parser = parse_field)]
    field: Vec<(String, String)>,
    #[command(flatten)]
    options: Options<Self>,
    #[command(flatten)]
    image: ImageOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Takes for Args {
    fn group() -> &'static disc_options::Group {
        &disc_options::BOARD
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    files::check_name(&args.output, "HTML")?;
    let rows = batch::rows(&args.files, &Columns::of(args.field.clone(), &[])?)?;
    let stimuli = Stimuli::new(rows, &args.image.add_to(args.options.spec()?)?)?;
    files::check_output(&args.output)?;
    let page = args
        .limits
        .watch(|engine| stimuli.worksheet(&engine, &args.title))?;
    files::save_with(out, &args.output, |file| page.write(file)).map(|()| Status::Yes)
}
