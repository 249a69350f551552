//! Why something is not drawn.

use disc_core::{IllegalMove, PositionError};

/// The most positions of a graph that is drawn.
pub(crate) const MAX_POSITIONS: usize = 5000;

pub(crate) const MAX_DISCS: usize = 200;
pub(crate) const MAX_STACKS: usize = 100;

/// Why something is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// There are more than 200 discs or 100 stacks.
    #[error("a picture has at most {MAX_DISCS} discs and {MAX_STACKS} stacks")]
    TooLarge,
    /// There are more than [`MAX_MOVES`](crate::MAX_MOVES) moves, or too many for so large a board.
    #[error("a picture of this board shows at most {most} moves")]
    #[non_exhaustive]
    TooManyFrames {
        /// The most moves for this board.
        most: usize,
    },
    /// The graph has more than 5,000 positions.
    #[error("a drawn graph has at most {MAX_POSITIONS} positions")]
    TooManyPositions,
    /// The graph has more than 400 positions, which are too many for SVG.
    #[error(
        "a picture of a graph has at most {} positions",
        crate::graph::MAX_POSITIONS
    )]
    GraphTooLarge,
    /// The board has fewer cells than discs.
    #[error("{discs} discs do not fit on the board")]
    #[non_exhaustive]
    NoRoom {
        /// The number of discs asked for.
        discs: usize,
    },
    /// A style cannot be used, for this reason.
    #[error("{0}")]
    Style(String),
    /// A position does not fit the problem.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move cannot be played.
    #[error("move {number} is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The move's number, from 1.
        number: usize,
        /// The rule that it breaks.
        reason: IllegalMove,
    },
}

pub(crate) fn check_size(stacks: usize, discs: usize) -> Result<(), RenderError> {
    if stacks > MAX_STACKS || discs > MAX_DISCS {
        Err(RenderError::TooLarge)
    } else {
        Ok(())
    }
}
