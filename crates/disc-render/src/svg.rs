//! Pictures as SVG. The background is transparent, and all else shows on light and dark alike.

use disc_core::Disc;
use unicode_width::UnicodeWidthStr;

use crate::Picture;
use crate::picture::{Above, Frame};

/// Pixels for a column and a level of the geometry.
const COLUMN: usize = 12;
const LEVEL: usize = 28;

const MARGIN: usize = 16;
const BETWEEN_FRAMES: usize = 40;
const CAPTION_HEIGHT: usize = 28;
const LANE_HEIGHT: usize = 34;
const FOOT_HEIGHT: usize = 30;

/// A caption's characters are narrower than columns.
const CAPTION_COLUMN: usize = 9;

/// Frames stand side by side up to this width.
const PAGE_WIDTH: usize = 1100;

const GREY: &str = "#78828e";

pub(crate) fn escape(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    // XML has no way to write these two.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// The pixels of one frame.
pub(crate) struct Canvas<'a> {
    picture: &'a Picture,
    width: usize,
    /// The middle of a disc in the air, and the top of the base.
    pub(crate) lane: usize,
    base: usize,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(picture: &'a Picture, has_captions: bool, has_lane: bool) -> Self {
        let captions = picture
            .frames
            .iter()
            .map(|frame| frame.caption.width() * CAPTION_COLUMN);
        let top = usize::from(has_captions) * CAPTION_HEIGHT;
        let rods = picture
            .geometry
            .rods
            .iter()
            .map(|rod| rod.levels * LEVEL + if rod.is_bounded { 0 } else { LEVEL / 2 });
        Self {
            picture,
            width: captions.fold((picture.geometry.width + 1) * COLUMN, usize::max),
            lane: top + LEVEL / 2,
            base: top + usize::from(has_lane) * LANE_HEIGHT + rods.max().unwrap_or(0),
        }
    }

    pub(crate) fn most_columns(&self) -> usize {
        ((PAGE_WIDTH + BETWEEN_FRAMES) / (self.width + BETWEEN_FRAMES)).max(1)
    }

    /// The frames' drawings, laid out as one file.
    pub(crate) fn page(&self, title: &str, drawings: &[String]) -> String {
        let (across, down) = (
            self.width + BETWEEN_FRAMES,
            self.base + FOOT_HEIGHT + BETWEEN_FRAMES / 2,
        );
        let rows = drawings.len().div_ceil(self.most_columns()).max(1);
        let columns = drawings.len().div_ceil(rows).max(1);
        let (width, height) = (
            columns * across - BETWEEN_FRAMES + 2 * MARGIN,
            rows * down - BETWEEN_FRAMES / 2 + 2 * MARGIN,
        );
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
             font-family=\"system-ui, sans-serif\" font-size=\"15\" font-weight=\"600\" text-anchor=\"middle\" fill=\"{GREY}\">\n<title>{title}</title>\n"
        );
        for (index, drawing) in drawings.iter().enumerate() {
            let (x, y) = (
                MARGIN + index % columns * across,
                MARGIN + index / columns * down,
            );
            svg += &format!("<g transform=\"translate({x} {y})\">\n{drawing}</g>\n");
        }
        svg + "</svg>\n"
    }

    fn x(&self, stack: usize) -> usize {
        let geometry = &self.picture.geometry;
        (self.width - geometry.width * COLUMN) / 2
            + geometry.rods[stack].centre * COLUMN
            + COLUMN / 2
    }

    /// The middle of a disc at rest.
    pub(crate) fn place(&self, stack: usize, level: usize) -> (usize, usize) {
        (self.x(stack), self.base - level * LEVEL - LEVEL / 2)
    }

    /// `inside` is more of the element, such as an animation.
    pub(crate) fn caption(&self, caption: &str, attributes: &str, inside: &str) -> String {
        if caption.is_empty() {
            return String::new();
        }
        format!(
            "<text x=\"{}\" y=\"14\"{attributes}>{}{inside}</text>\n",
            self.width / 2,
            escape(caption)
        )
    }

    pub(crate) fn board(&self) -> String {
        let (geometry, base) = (&self.picture.geometry, self.base);
        let mut svg = String::new();
        for (stack, rod) in geometry.rods.iter().enumerate() {
            let x = self.x(stack);
            if rod.is_bounded {
                let width = geometry.cell * COLUMN;
                for (_, y) in (0..rod.levels).map(|level| self.place(stack, level)) {
                    svg += &format!(
                        "<rect x=\"{}\" y=\"{}\" width=\"{width}\" height=\"24\" rx=\"9\" opacity=\".16\"/>\n",
                        x - width / 2,
                        y - 12
                    );
                }
            }
            let height = rod.levels * LEVEL + if rod.is_bounded { 0 } else { LEVEL / 2 + 4 } - 4;
            svg += &format!(
                "<rect x=\"{}\" y=\"{}\" width=\"6\" height=\"{}\" rx=\"3\"/>\n",
                x - 3,
                base - height,
                height + 4
            );
            svg += &format!(
                "<text x=\"{x}\" y=\"{}\">{}</text>\n",
                base + 26,
                escape(&rod.label)
            );
        }
        let width = (geometry.width + 1) * COLUMN;
        svg + &format!(
            "<rect x=\"{}\" y=\"{base}\" width=\"{width}\" height=\"7\" rx=\"3.5\"/>\n",
            (self.width - width) / 2
        )
    }

    pub(crate) fn disc(&self, disc: Disc, (x, y): (usize, usize), inside: &str) -> String {
        let piece = self.picture.geometry.piece(disc);
        let (width, colour) = (piece.width * COLUMN, piece.colour);
        format!(
            "<g transform=\"translate({x} {y})\"><rect x=\"-{}\" y=\"-13\" width=\"{width}\" height=\"26\" rx=\"10\" fill=\"{colour}\" stroke=\"{GREY}\" stroke-opacity=\".55\"/>\
             <text y=\"5\" fill=\"{}\">{}</text>{inside}</g>\n",
            width / 2,
            colour.ink(),
            escape(&piece.label)
        )
    }

    pub(crate) fn still(&self, frame: &Frame) -> String {
        let mut svg = self.caption(&frame.caption, "", "") + &self.board();
        for stack in 0..frame.position.stack_count() {
            svg.extend(
                frame
                    .resting(stack)
                    .iter()
                    .zip(0..)
                    .map(|(&disc, level)| self.disc(disc, self.place(stack, level), "")),
            );
        }
        let (top, tip) = (self.lane - 8, self.lane + 15);
        let head = |stack: usize| format!("<path d=\"M{} {tip}l-6-10h12z\"/>\n", self.x(stack));
        svg + &match frame.above {
            Above::Nothing => String::new(),
            Above::Pointer { over } => head(over),
            Above::Arrow { from, to } => {
                let (start, end) = (self.x(from), self.x(to));
                let (first, last) = if from < to {
                    (start + 10, end - 10)
                } else {
                    (start - 10, end + 10)
                };
                let bend = top + 10;
                format!(
                    "<path d=\"M{start} {}V{bend}Q{start} {top} {first} {top}H{last}Q{end} {top} {end} {bend}v4\" fill=\"none\" stroke=\"{GREY}\" stroke-width=\"2\" stroke-linecap=\"round\"/>\n{}",
                    tip - 2,
                    head(to)
                )
            }
            Above::Lifted { from, over } => self.disc(
                frame.position.stack(from)[frame.resting(from).len()],
                (self.x(over), self.lane),
                "",
            ),
        }
    }
}

impl Picture {
    /// The frames as one self-contained SVG file: a still, or a storyboard.
    pub fn to_svg(&self) -> String {
        let canvas = Canvas::new(self, self.has_captions(), self.has_marks());
        let drawings: Vec<String> = self
            .frames
            .iter()
            .map(|frame| canvas.still(frame))
            .collect();
        canvas.page(&self.title(), &drawings)
    }

    pub(crate) fn title(&self) -> String {
        format!("Discs on {} stacks", self.geometry.rods.len())
    }
}
