//! A position for a page that lets a player move the discs.

use disc_core::{Disc, Position, Puzzle};

use crate::canvas::Canvas;
use crate::geometry::Extent;
use crate::{Frame, Picture, RenderError};

/// Towers of blocks keep their columns over this many moves.
const REMEMBERED: usize = 64;

/// Up to this many blocks, the table has room for them all side by side, or in one tower.
const FEW_BLOCKS: usize = 6;

/// One position as SVG, with the places of its parts in the same pixels. In the SVG, each disc is an
/// element with the attribute `data-disc`.
///
/// ```
/// use disc_render::{Problem, Puzzle, Scene};
///
/// let puzzle = Puzzle::from(Problem::hanoi(3)?);
/// let scene = Scene::new(&puzzle, &[puzzle.start().clone()], 400)?;
/// assert_eq!(scene.areas[0].discs.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// The drawing.
    pub svg: String,
    /// Its width and height.
    pub size: [usize; 2],
    /// Where each stack stands, in reading order.
    pub areas: Vec<Area>,
    /// What short labels and marks mean.
    pub key: Vec<String>,
}

/// The part of a [`Scene`] that belongs to one stack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Area {
    /// The stack of the position. For blocks that is a tower's lowest block, or 0 for the table.
    pub stack: usize,
    /// Its left, top, width and height.
    pub bounds: [usize; 4],
    /// The middle of a disc that is held over it.
    pub above: [usize; 2],
    /// Its discs from the bottom up, each with its middle.
    pub discs: Vec<(Disc, [usize; 2])>,
}

impl Scene {
    /// The last of some positions that follow each other, or the start if there are none. Tubes stand in
    /// several rows, if one would be wider than `most_width`.
    ///
    /// # Errors
    ///
    /// If there are more than 200 discs or 100 stacks, or a position does not fit the puzzle.
    pub fn new(
        puzzle: &Puzzle,
        history: &[Position],
        most_width: usize,
    ) -> Result<Self, RenderError> {
        let (has_table, discs) = (puzzle.facts().has_table, puzzle.start().disc_count());
        let history = if history.is_empty() {
            std::slice::from_ref(puzzle.start())
        } else {
            history
        };
        let recent =
            &history[history
                .len()
                .saturating_sub(if has_table { REMEMBERED } else { 1 })..];
        let mut picture = Picture::new(puzzle, recent.iter().cloned().map(Frame::new))?;
        picture.frames.drain(..recent.len() - 1);
        if has_table {
            let is_full = picture.frames[0]
                .position
                .stacks()
                .all(|tower| !tower.is_empty());
            let (few, is_needed) = (
                discs.min(FEW_BLOCKS),
                is_full && picture.extent.stacks < discs,
            );
            picture = picture.with_extent(|extent| Extent {
                stacks: few.max(extent.stacks + usize::from(is_needed)),
                tallest: few.max(extent.tallest),
                ..extent
            });
        }
        Ok(Self::of(&picture, true, most_width))
    }

    /// A position that is only looked at, such as a goal, and so has no room to move discs in.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn still(
        puzzle: &Puzzle,
        position: &Position,
        most_width: usize,
    ) -> Result<Self, RenderError> {
        Ok(Self::of(
            &Picture::new(puzzle, [Frame::new(position.clone())])?,
            false,
            most_width,
        ))
    }

    fn of(picture: &Picture, has_lane: bool, most_width: usize) -> Self {
        let (canvas, frame) = (
            Canvas::new(picture, false, has_lane).wrapped(most_width),
            &picture.frames[0],
        );
        let has_table = picture.puzzle.facts().has_table;

        let area = |column: usize| {
            let (discs, width) = (frame.resting(column), canvas.stack_width());
            let [x, y] = [canvas.x(column), canvas.y(column)];
            let left = x.saturating_sub(width / 2);
            Area {
                stack: if has_table {
                    discs.first().map_or(0, |&lowest| lowest.into())
                } else {
                    column
                },
                bounds: [left, y, width.min(canvas.width - left), canvas.row_height()],
                above: [x, y + canvas.lane],
                discs: discs
                    .iter()
                    .zip(0..)
                    .map(|(&disc, level)| (disc, canvas.place(column, level).into()))
                    .collect(),
            }
        };
        let size = [canvas.width, canvas.height()];
        Self {
            svg: format!(
                "{}{}</svg>\n",
                canvas.open(&picture.title(), size[0], size[1]),
                canvas.still(frame)
            ),
            size,
            areas: (0..picture.geometry.rods.len()).map(area).collect(),
            key: picture.labels_key(true),
        }
    }
}
