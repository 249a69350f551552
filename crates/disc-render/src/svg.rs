//! Pictures as SVG. The background is transparent, and all else shows on light and dark alike.

use disc_core::Disc;
use unicode_width::UnicodeWidthStr;

use crate::geometry::Look;
use crate::picture::{Above, Frame};
use crate::{Picture, text};

/// Pixels for a column and a level of the geometry.
const COLUMN: usize = 12;
const LEVEL: usize = 28;

/// Pixels from one tube or stack of a bay to the next, and for a level of a tube.
const PITCH: usize = 54;
const TUBE_LEVEL: usize = 36;
const KEY_LINE: usize = 20;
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
const MARK: &str = "#f0700c";

pub(crate) fn escape(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    // XML has no way to write these two.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Wide enough for any label, beside or under it.
fn pitch(picture: &Picture) -> usize {
    let geometry = &picture.geometry;
    let inside = if matches!(geometry.look, Look::Bay | Look::Blocks) {
        geometry.cell
    } else {
        0
    };
    geometry
        .rods
        .iter()
        .map(|rod| rod.label.width())
        .fold(inside, usize::max)
        .saturating_mul(CAPTION_COLUMN)
        .max(PITCH)
}

/// The pixels of one frame.
pub(crate) struct Canvas<'a> {
    picture: &'a Picture,
    width: usize,
    /// The board's width, and a level's height.
    board: usize,
    level: usize,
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
        let geometry = &picture.geometry;
        let (level, rim) = if geometry.look.has_tubes() {
            (TUBE_LEVEL, 14)
        } else {
            (LEVEL, 0)
        };
        let rods = geometry
            .rods
            .iter()
            .map(|rod| rod.levels * level + rim + if rod.is_bounded { 0 } else { LEVEL / 2 });
        let board = match geometry.look {
            Look::Pegs => (geometry.width + 1) * COLUMN,
            _ => geometry.rods.len() * pitch(picture),
        };
        Self {
            picture,
            width: captions.fold(board, usize::max),
            board,
            level,
            lane: top + level / 2,
            base: top
                + usize::from(has_lane) * (LANE_HEIGHT + level - LEVEL)
                + rods.max().unwrap_or(0),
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
        let key = text::wrap(self.picture.key(true), (width / CAPTION_COLUMN).max(8));
        let width = key
            .iter()
            .map(|line| line.width() * CAPTION_COLUMN)
            .fold(width, usize::max);
        let (key_top, height) = (height, height + key.len() * KEY_LINE);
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
        for (line, index) in key.iter().zip(0..) {
            svg += &format!(
                "<text x=\"{}\" y=\"{}\" font-weight=\"400\">{}</text>\n",
                width / 2,
                key_top + index * KEY_LINE + 4,
                escape(line)
            );
        }
        svg + "</svg>\n"
    }

    fn x(&self, stack: usize) -> usize {
        let geometry = &self.picture.geometry;
        if geometry.look != Look::Pegs {
            return (self.width - self.board) / 2
                + stack * pitch(self.picture)
                + pitch(self.picture) / 2;
        }
        (self.width - geometry.width * COLUMN) / 2
            + geometry.rods[stack].centre * COLUMN
            + COLUMN / 2
    }

    /// The middle of a disc at rest.
    pub(crate) fn place(&self, stack: usize, level: usize) -> (usize, usize) {
        (
            self.x(stack),
            self.base - level * self.level - self.level / 2,
        )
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
            let (width, rounding) = if matches!(geometry.look, Look::Bay | Look::Blocks) {
                (pitch(self.picture) - 4, 2)
            } else {
                (geometry.cell * COLUMN, 9)
            };
            for (_, y) in (0..rod.levels)
                .filter(|_| rod.is_bounded && !geometry.look.has_tubes())
                .map(|level| self.place(stack, level))
            {
                svg += &format!(
                    "<rect x=\"{}\" y=\"{}\" width=\"{width}\" height=\"24\" rx=\"{rounding}\" opacity=\".16\"/>\n",
                    x - width / 2,
                    y - 12
                );
            }
            let height =
                rod.levels * self.level + if rod.is_bounded { 0 } else { LEVEL / 2 + 4 } - 4;
            svg += &match geometry.look {
                Look::Pegs => format!(
                    "<rect x=\"{}\" y=\"{}\" width=\"6\" height=\"{}\" rx=\"3\"/>\n",
                    x - 3,
                    base - height,
                    height + 4
                ),
                Look::Bay | Look::Blocks => String::new(),
                Look::Balls | Look::Water => {
                    let bend = if geometry.look == Look::Balls { 21 } else { 8 };
                    format!(
                        "<path d=\"M{} {}h3V{}a{bend} {bend} 0 0 0 {bend} {bend}h{}a{bend} {bend} 0 0 0 {bend} -{bend}V{1}h3\" fill-opacity=\".1\" stroke=\"{GREY}\" stroke-width=\"2.5\" stroke-linejoin=\"round\" stroke-linecap=\"round\"/>\n",
                        x - 24,
                        base - height - 14,
                        base + 3 - bend,
                        42 - 2 * bend
                    )
                }
            };
            svg += &format!(
                "<text x=\"{x}\" y=\"{}\">{}</text>\n",
                base + 26,
                escape(&rod.label)
            );
        }
        if !geometry.look.has_tubes() {
            svg += &format!(
                "<rect x=\"{}\" y=\"{base}\" width=\"{}\" height=\"7\" rx=\"3.5\"/>\n",
                (self.width - self.board) / 2,
                self.board
            );
        }
        svg
    }

    /// `inside` is more of the element, such as a mark or an animation.
    pub(crate) fn disc(&self, disc: Disc, (x, y): (usize, usize), inside: &str) -> String {
        let geometry = &self.picture.geometry;
        let (piece, colour) = (geometry.piece(disc), geometry.piece(disc).colour);
        let (width, height, rounding, font) = match geometry.look {
            Look::Pegs => (piece.width * COLUMN, 26, 10, ""),
            Look::Bay | Look::Blocks => (pitch(self.picture) - 4, 26, 2, ""),
            Look::Balls => (34, 34, 17, " font-size=\"13\""),
            Look::Water => (36, 36, 3, " font-size=\"13\""),
        };
        format!(
            "<g transform=\"translate({x} {y})\"><rect x=\"-{}\" y=\"-{}\" width=\"{width}\" height=\"{height}\" rx=\"{rounding}\" fill=\"{colour}\" stroke=\"{GREY}\" stroke-opacity=\".55\"/>\
             <text y=\"5\" fill=\"{}\"{font}>{}</text>{inside}</g>\n",
            width / 2,
            height / 2,
            colour.ink(),
            escape(&piece.short)
        )
    }

    /// The frame and the star of a misplaced container.
    pub(crate) fn mark(&self, attributes: &str, inside: &str) -> String {
        let half = pitch(self.picture) / 2 - 3;
        format!(
            "<g fill=\"{MARK}\"{attributes}><rect x=\"-{half}\" y=\"-12\" width=\"{}\" height=\"24\" rx=\"2\" fill=\"none\" stroke=\"{MARK}\" stroke-width=\"3\"/><text x=\"{}\" y=\"5\">*</text>{inside}</g>",
            2 * half,
            half - 6
        )
    }

    pub(crate) fn still(&self, frame: &Frame) -> String {
        let mut svg = self.caption(&frame.caption, "", "") + &self.board();
        for stack in 0..frame.position.stack_count() {
            for (&disc, level) in frame.resting(stack).iter().zip(0..) {
                let mark = if self.picture.is_misplaced(&frame.position, stack, level) {
                    self.mark("", "")
                } else {
                    String::new()
                };
                svg += &self.disc(disc, self.place(stack, level), &mark);
            }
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
        let stacks = self.geometry.rods.len();
        match self.geometry.look {
            Look::Pegs => format!("Discs on {stacks} stacks"),
            Look::Balls => format!("Balls in {stacks} tubes"),
            Look::Water => format!("Water in {stacks} tubes"),
            Look::Blocks => "Blocks on a table".to_owned(),
            Look::Bay => format!("Containers in {stacks} stacks"),
        }
    }
}
