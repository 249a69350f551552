//! The options for an image's look, and the files that images go to.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use disc_api::{Error, Spec};

use crate::files;
use crate::limits::LimitOptions;
use crate::options::Request;
use crate::output::Output;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct ImageOptions {
    /// How an image shows what is on pegs [default: balls on the London board, else discs]
    #[arg(long, value_parser = ["balls", "discs"])]
    look: Option<String>,
    /// Leave the names of discs and stacks out of an image
    #[arg(long)]
    no_labels: bool,
    /// The discs' colours, in the order of their names; or some by name, as in 1=red,3=#08f
    #[arg(long, value_name = "red,green,#08f")]
    palette: Option<String>,
    /// An image's width in pixels, or a box to centre it in
    #[arg(long, value_name = "W[xH]")]
    size: Option<String>,
    /// An image's background [default: transparent]
    #[arg(long, value_name = "COLOUR")]
    background: Option<String>,
}

impl ImageOptions {
    pub fn add_to(&self, spec: Spec) -> Result<Spec, Error> {
        spec.given("look", &self.look)?
            .with("labels", !self.no_labels)?
            .given("palette", &self.palette)?
            .given("size", &self.size)?
            .given("background", &self.background)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    pub fn check(self, path: &Path) -> Result<()> {
        let is_shown = path == Path::new("-") && io::stdout().is_terminal();
        ensure!(
            self == Self::Svg || !is_shown,
            "a terminal cannot show a PNG; give --png a file"
        );
        files::check_name(path, &self.ending().to_ascii_uppercase())
    }

    pub fn save(
        self,
        out: &mut Output,
        path: &Path,
        svg: &str,
        limits: &LimitOptions,
    ) -> Result<()> {
        match self {
            Self::Svg => files::save(out, path, svg),
            Self::Png => files::save(out, path, limits.plain_engine().png(svg)?),
        }
    }
}
