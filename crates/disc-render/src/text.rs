//! Pictures as lines of text.

use unicode_width::UnicodeWidthStr;

use crate::Picture;
use crate::frame::{Above, Frame};
use crate::geometry::{Extent, Piece};
use disc_core::Look;

const BETWEEN_FRAMES: usize = 5;

/// Shows on light and dark alike.
const GREY: u8 = 244;

/// What a terminal can show. The default is Unicode without colour, in 80 columns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextStyle {
    colour: bool,
    pub(crate) ascii: bool,
    pub(crate) width: usize,
    height: Option<usize>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new()
    }
}

impl TextStyle {
    /// The default style.
    pub fn new() -> Self {
        Self {
            colour: false,
            ascii: false,
            width: 80,
            height: None,
        }
    }

    /// Sets whether to use the escape codes of a 256-colour terminal.
    #[must_use]
    pub fn with_colour(mut self, colour: bool) -> Self {
        self.colour = colour;
        self
    }

    /// Sets whether to draw in ASCII alone. Names and captions stay as they are.
    #[must_use]
    pub fn with_ascii(mut self, ascii: bool) -> Self {
        self.ascii = ascii;
        self
    }

    /// Sets the columns in which frames stand side by side. One frame may still be wider.
    #[must_use]
    pub fn with_width(mut self, columns: usize) -> Self {
        self.width = columns;
        self
    }

    /// Sets the rows that a picture of two frames should keep to. If it would not, the second frame is
    /// drawn narrow, or failing that written as a line.
    #[must_use]
    pub fn with_height(mut self, rows: usize) -> Self {
        self.height = Some(rows);
        self
    }

    fn pick(&self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.ascii { ascii } else { unicode }
    }

    fn faint(&self, text: &str) -> String {
        if self.colour {
            format!("\x1b[38;5;{GREY}m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    }
}

/// Text that is added from left to right, and knows its width apart from escape codes.
#[derive(Clone, Default)]
struct Line {
    text: String,
    columns: usize,
}

impl Line {
    fn put(&mut self, column: usize, width: usize, text: &str) {
        if width > 0 {
            self.text.extend(std::iter::repeat_n(
                ' ',
                column.saturating_sub(self.columns),
            ));
            self.text.push_str(text);
            self.columns = column.max(self.columns) + width;
        }
    }

    fn centre(&mut self, centre: usize, width: usize, text: &str) {
        self.put(centre.saturating_sub(width / 2), width, text);
    }
}

/// The entries of a key, in lines that fit `columns`.
pub(crate) fn wrap(entries: Vec<String>, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines
            .last_mut()
            .filter(|line| line.width() + 2 + entry.width() <= columns)
        {
            Some(line) => line.extend([", ", &entry]),
            None => lines.push(entry),
        }
    }
    lines
}

impl Picture {
    /// The frames from left to right, in as many rows as the style's width needs.
    pub fn to_text(&self, style: &TextStyle) -> String {
        let links = self
            .links()
            .into_iter()
            .enumerate()
            .map(|(index, (from, to, is_two_way))| {
                let (names, arrow) = (self.puzzle.names(), if is_two_way { "<->" } else { "->" });
                format!(
                    "{}{}{arrow}{}",
                    if index == 0 { "moves go only " } else { "" },
                    names.stack(from),
                    names.stack(to)
                )
            });
        let key = [self.key(self.geometry.is_shortened), links.collect()]
            .map(|entries| wrap(entries, style.width));
        let (key, frames) = (
            key.concat()
                .into_iter()
                .map(|line| line + "\n")
                .collect::<String>(),
            self.frames_as_text(style),
        );
        match (&self.frames[..], style.height) {
            ([first, second], Some(rows))
                if frames.lines().count() + key.lines().count() > rows =>
            {
                self.squeezed(first, second, style) + &key
            }
            _ => frames + &key,
        }
    }

    fn squeezed(&self, first: &Frame, second: &Frame, style: &TextStyle) -> String {
        let narrow = self.clone().with_extent(|extent| Extent {
            is_narrow: true,
            ..extent
        });
        let (mut lines, column) = (
            self.lines(first, style),
            self.geometry.width.max(first.caption.width()) + BETWEEN_FRAMES,
        );
        if column + narrow.geometry.width.max(second.caption.width()) <= style.width {
            lines
                .iter_mut()
                .zip(narrow.lines(second, style))
                .for_each(|(line, part)| line.put(column, part.columns, &part.text));
            return lines.into_iter().map(|line| line.text + "\n").collect();
        }
        let stacks = self
            .geometry
            .rods
            .iter()
            .enumerate()
            .filter(|&(stack, _)| !second.resting(stack).is_empty())
            .map(|(stack, rod)| {
                let discs: Vec<&str> = second
                    .resting(stack)
                    .iter()
                    .map(|&disc| &*self.geometry.piece(disc).label)
                    .collect();
                format!("{} [{}]", rod.label, discs.join(" "))
                    .trim_start()
                    .to_owned()
            });
        let written = wrap(
            [format!("{} from the bottom up", second.caption)]
                .into_iter()
                .chain(stacks)
                .collect(),
            style.width,
        );
        lines
            .into_iter()
            .map(|line| line.text)
            .chain(written)
            .map(|line| line + "\n")
            .collect()
    }

    fn frames_as_text(&self, style: &TextStyle) -> String {
        let width = self
            .frames
            .iter()
            .map(|frame| frame.caption.width())
            .fold(self.geometry.width, usize::max)
            + BETWEEN_FRAMES;
        let rows =
            self.frames
                .chunks((style.width.saturating_add(BETWEEN_FRAMES) / width).max(1))
                .map(|frames| {
                    let mut lines: Vec<Line> = Vec::new();
                    for (frame, place) in frames.iter().zip(0..) {
                        let parts = self.lines(frame, style);
                        lines.resize(parts.len(), Line::default());
                        lines.iter_mut().zip(parts).for_each(|(line, part)| {
                            line.put(place * width, part.columns, &part.text)
                        });
                    }
                    lines
                        .into_iter()
                        .map(|line| line.text + "\n")
                        .collect::<String>()
                });
        rows.collect::<Vec<String>>().join("\n")
    }

    fn lines(&self, frame: &Frame, style: &TextStyle) -> Vec<Line> {
        let geometry = &self.geometry;
        let mut lines = Vec::new();
        if self.has_captions() {
            lines.push(Line {
                text: frame.caption.clone(),
                columns: frame.caption.width(),
            });
        }
        if self.has_marks() {
            lines.push(self.lane(frame, style));
        }
        for level in (0..geometry.levels).rev() {
            let mut line = Line::default();
            for (stack, rod) in geometry.rods.iter().enumerate() {
                let (width, text) = self.cell(frame, stack, level, style);
                line.centre(rod.centre, width, &text);
            }
            lines.push(line);
        }
        let mut labels = Line::default();
        geometry
            .rods
            .iter()
            .for_each(|rod| labels.centre(rod.centre, rod.label.width(), &rod.label));
        lines.extend([
            Line {
                text: style.faint(&self.base(style)),
                columns: geometry.width,
            },
            labels,
        ]);
        lines
    }

    /// The width and the text of one level of a stack.
    fn cell(
        &self,
        frame: &Frame,
        stack: usize,
        level: usize,
        style: &TextStyle,
    ) -> (usize, String) {
        let (geometry, rod) = (&self.geometry, &self.geometry.rods[stack]);
        let piece = frame
            .resting(stack)
            .get(level)
            .map(|&disc| geometry.piece(disc));
        let drawn = piece.map(|piece| {
            (
                piece.width,
                self.piece(
                    piece,
                    self.is_misplaced(&frame.position, stack, level),
                    style,
                ),
            )
        });
        let (bar, dot) = (style.pick("│", "|"), style.pick("·", "."));
        match (geometry.look, drawn) {
            (_, None) if level >= rod.levels + usize::from(!rod.is_bounded) => (0, String::new()),
            (Look::Balls | Look::Water, drawn) => {
                let inside = drawn.map_or_else(|| " ".repeat(geometry.cell), |(_, text)| text);
                (
                    geometry.cell + 2,
                    format!("{0}{inside}{0}", style.faint(bar)),
                )
            }
            (_, Some(drawn)) => drawn,
            (Look::Blocks, None) => (0, String::new()),
            (Look::Bay, None) => (1, style.faint(dot)),
            (Look::Pegs, None) if rod.is_bounded => {
                let room = " ".repeat(geometry.cell / 2 - 1);
                (
                    geometry.cell,
                    style.faint(&[dot, &room, bar, &room, dot].concat()),
                )
            }
            (Look::Pegs, None) => (1, style.faint(bar)),
        }
    }

    fn base(&self, style: &TextStyle) -> String {
        let (geometry, half) = (&self.geometry, self.geometry.cell / 2 + 1);
        let mut base = vec![
            if geometry.look.has_tubes() {
                " "
            } else {
                style.pick("━", "-")
            };
            geometry.width
        ];
        for rod in &geometry.rods {
            if geometry.look.has_tubes() {
                base[rod.centre - half..rod.centre + half].fill(style.pick("─", "-"));
                (base[rod.centre - half], base[rod.centre + half]) =
                    (style.pick("╰", "'"), style.pick("╯", "'"));
            } else if geometry.look == Look::Pegs {
                base[rod.centre] = style.pick("┷", "+");
            }
        }
        base.concat()
    }

    fn lane(&self, frame: &Frame, style: &TextStyle) -> Line {
        let centre = |stack: usize| self.geometry.rods[stack].centre;
        let mut line = Line::default();
        match frame.above {
            Above::Nothing => {}
            Above::Pointer { over } => line.centre(centre(over), 1, style.pick("▼", "v")),
            Above::Arrow { from, to } => {
                let (left, span) = (centre(from.min(to)), centre(from).abs_diff(centre(to)));
                let shaft = style.pick("─", "-").repeat(span - 1);
                let arrow = if from < to {
                    [style.pick("╭", "."), &shaft, style.pick("▼", "v")]
                } else {
                    [style.pick("▼", "v"), &shaft, style.pick("╮", ".")]
                };
                line.put(left, span + 1, &arrow.concat());
            }
            Above::Lifted { from, over } => {
                let piece = self
                    .geometry
                    .piece(frame.position.stack(from)[frame.resting(from).len()]);
                line.centre(centre(over), piece.width, &self.piece(piece, false, style));
            }
        }
        line
    }

    fn piece(&self, piece: &Piece, is_misplaced: bool, style: &TextStyle) -> String {
        let look = self.geometry.look;
        let label = format!("{}{}", piece.label, if is_misplaced { "*" } else { "" });
        let has_ends = look != Look::Water
            && (!look.has_tubes() || piece.width > 3 || piece.label.width() == 1)
            && piece.width >= label.width() + 2;
        let room = piece.width - 2 * usize::from(has_ends) - label.width();
        let filler = if self.geometry.has_sizes && !style.colour {
            "="
        } else {
            " "
        };
        let body = format!(
            "{}{label}{}",
            filler.repeat(room / 2),
            filler.repeat(room - room / 2)
        );
        match (style.colour, has_ends) {
            (false, false) => return body,
            (false, true) if look == Look::Balls => return format!("({body})"),
            (false, true) => return format!("[{body}]"),
            (true, _) => {}
        }
        let (fill, ink) = (piece.colour.in_terminal(), piece.colour.ink().in_terminal());
        let filled = |text: &str| format!("\x1b[48;5;{fill};38;5;{ink}m{text}\x1b[0m");
        if !has_ends {
            return filled(&body);
        } else if style.ascii {
            return filled(&format!(" {body} "));
        }
        // A black or a white disc needs ends that show on its own colour.
        let edge = if matches!(fill, 16 | 231) { GREY } else { fill };
        let end = |half: char| format!("\x1b[38;5;{edge}m{half}\x1b[0m");
        [end('▐'), filled(&body), end('▌')].concat()
    }
}
