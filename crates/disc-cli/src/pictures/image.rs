//! The options for an image's look, and the files that images go to.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use disc_api::Spec;

use crate::files;
use crate::limits::LimitOptions;
use crate::options::{Options, Takes};
use crate::output::Output;

#[derive(Clone, Debug, clap::Args)]
pub struct ImageOptions {
    #[command(flatten)]
    options: Options<Self>,
}

impl Takes for ImageOptions {
    fn group() -> &'static disc_options::Group {
        &disc_options::IMAGE
    }
}

impl ImageOptions {
    pub fn add_to(&self, spec: Spec) -> Result<Spec> {
        self.options.add_to(spec)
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
            Self::Png => files::save(out, path, png(svg, limits)?),
        }
    }
}

#[cfg(feature = "png")]
fn png(svg: &str, limits: &LimitOptions) -> Result<Vec<u8>> {
    Ok(limits.plain_engine().png(svg)?)
}

#[cfg(not(feature = "png"))]
fn png(_: &str, _: &LimitOptions) -> Result<Vec<u8>> {
    anyhow::bail!("this quick build writes no PNG; install the command, or use `cargo run --`")
}
