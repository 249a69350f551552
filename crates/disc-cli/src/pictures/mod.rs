//! The options that ask for pictures, and where those go.

mod image;
mod screen;
mod style;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use disc_api::disc_render::Frame;
use disc_api::{Move, Picture, Puzzle, Spec, reply};

use crate::files;
use crate::limits::LimitOptions;
use crate::output::Output;
pub use image::{Format, ImageOptions};
pub use screen::{Input, Screen};
pub use style::{StyleOptions, columns};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureOptions {
    /// Write the picture to an SVG file (- is standard output)
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write the picture to a PNG file
    #[arg(long, value_name = "FILE", conflicts_with = "animate")]
    png: Option<PathBuf>,
    /// Play the solution: in the SVG file, or without one in the terminal
    #[arg(long)]
    pub animate: bool,
    #[command(flatten)]
    pub image: ImageOptions,
    #[command(flatten)]
    pub style: StyleOptions,
}

impl PictureOptions {
    pub fn has_file(&self) -> bool {
        self.files().next().is_some()
    }

    pub fn files(&self) -> impl Iterator<Item = (Format, &Path)> {
        [(Format::Svg, &self.svg), (Format::Png, &self.png)]
            .into_iter()
            .filter_map(|(format, path)| Some((format, path.as_deref()?)))
    }

    fn styled(&self, picture: Picture) -> Result<Picture> {
        Ok(picture.with_style(self.image.add_to(Spec::new())?.image_style())?)
    }

    /// Whether there is to be a picture.
    pub fn is_wanted(&self, show: bool) -> bool {
        show || self.has_file() || self.animate
    }

    /// Whether a picture takes the place of the moves on standard output.
    pub fn takes_output(&self, show: bool) -> bool {
        show || (self.animate && !self.has_file())
            || self.files().any(|(_, path)| path == Path::new("-"))
    }

    fn check_files(&self) -> Result<()> {
        if let (Some(svg), Some(png)) = (&self.svg, &self.png) {
            ensure!(
                !files::are_one(svg, png),
                "--svg and --png both name {}; give each its own file",
                png.display()
            );
        }
        self.files()
            .try_for_each(|(format, path)| format.check(path))
    }

    /// Refuses what cannot work, before any search.
    pub fn check(&self, puzzle: &Puzzle, show: bool, as_json: bool) -> Result<()> {
        ensure!(
            !(as_json && self.takes_output(show)),
            "--json and the picture cannot both go to standard output; give --svg a file"
        );
        self.check_files()?;
        if self.is_wanted(show) {
            self.styled(Picture::of_puzzle(puzzle)?)?;
        }
        if self.animate && !self.has_file() {
            Screen::check(
                "--animate",
                "add --svg FILE to write the animation to a file",
            )?;
        }
        Ok(())
    }

    pub fn draw(
        &self,
        out: &mut Output,
        picture: &Picture,
        show: bool,
        limits: &LimitOptions,
    ) -> Result<()> {
        let picture = self.styled(picture.clone())?;
        self.check_files()?;
        for (format, path) in self.files() {
            format.save(
                out,
                path,
                &if self.animate {
                    picture.to_animated_svg()
                } else {
                    picture.to_svg()
                },
                limits,
            )?;
        }
        if show {
            out.write_all(picture.to_text(&self.style.style()).as_bytes())?;
        }
        Ok(())
    }

    pub fn draw_moves(
        &self,
        out: &mut Output,
        reply: &reply::Solve,
        show: bool,
        limits: &LimitOptions,
    ) -> Result<()> {
        let picture = reply.picture()?;
        if self.animate && !self.has_file() {
            let (puzzle, moves) = reply.captioned_moves()?;
            return self.play(out, &puzzle, &moves);
        }
        self.draw(out, &picture, show, limits)
    }

    /// Leaves the last frame behind when it ends.
    fn play(&self, out: &mut Output, puzzle: &Puzzle, moves: &[(Move, String)]) -> Result<()> {
        // As wide as the longest, so that the goal stays where it is.
        let widest = moves
            .iter()
            .map(|(_, caption)| caption.chars().count())
            .max()
            .unwrap_or(0);
        let mut position = puzzle.start().clone();
        let tick = Duration::from_millis((6000 / moves.len().max(1) as u64).clamp(70, 260));
        let mut frames = vec![(
            Frame::new(position.clone()).with_caption(&format!("{:widest$}", "start")),
            3 * tick,
        )];
        for (&(step, ref caption), number) in moves.iter().zip(1..) {
            let caption = format!("{caption:widest$}");
            let before = Frame::new(position.clone()).with_caption(&caption);
            frames.extend(
                [step.source(), step.destination()]
                    .map(|over| (before.clone().with_lifted(step.source(), over), tick)),
            );
            puzzle
                .play(&mut position, step)
                .map_err(|reason| anyhow!("move {number} is illegal: {reason}"))?;
            frames.push((
                Frame::new(position.clone()).with_caption(&caption),
                2 * tick,
            ));
        }
        out.flush()?;
        let mut screen = Screen::open()?;
        let mut last = String::new();
        'playing: for (frame, pause) in frames {
            let until = Instant::now() + pause;
            while let Some(left) = until.checked_duration_since(Instant::now()) {
                last = beside_goal(puzzle, &frame, &self.style, 2)?;
                screen.draw(&format!("{last}\nq quit"))?;
                if let Input::Quit = screen.wait(left)? {
                    break 'playing;
                }
            }
        }
        drop(screen);
        Ok(out.write_all(last.as_bytes())?)
    }
}

/// A frame and the goal, in so few rows that the window has `other_rows` left. The goal goes only if
/// there is no room for it at all.
pub fn beside_goal(
    puzzle: &Puzzle,
    frame: &Frame,
    style: &StyleOptions,
    other_rows: usize,
) -> Result<String> {
    let rows = usize::from(Screen::size().1).saturating_sub(other_rows);
    let draw = |goal: Option<Frame>| {
        let picture = Picture::new(puzzle, [frame.clone()].into_iter().chain(goal));
        picture.map(|picture| {
            picture
                .with_lane()
                .to_text(&style.style().with_height(rows))
        })
    };
    let both = draw(Frame::of_goal(puzzle))?;
    Ok(if both.lines().count() <= rows {
        both
    } else {
        draw(None)?
    })
}
