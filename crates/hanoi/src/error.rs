//! Why there is no answer.

use std::fmt;

use disc_core::PositionError;

use crate::MAX_LISTED_DISCS;

/// Why no moves can be given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Two pegs that must differ are the same.
    SamePeg,
    /// A peg is not on the board.
    #[non_exhaustive]
    NoSuchPeg {
        /// The peg, from 0.
        peg: usize,
    },
    /// The moves would not fit in a list.
    #[non_exhaustive]
    ListTooLarge {
        /// The number of discs asked for.
        discs: usize,
    },
    /// The solution has more than 2^128 − 1 moves.
    TooLong,
    /// It is proved that no solution exists.
    Unreachable,
    /// No formula covers this problem; it takes a search, as `disc-solver` does.
    NoFormula,
    /// A position does not fit the rules, or is past a limit.
    Position(PositionError),
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Self {
        Self::Position(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SamePeg => write!(
                f,
                "the source, destination and spare must be different pegs"
            ),
            Self::NoSuchPeg { peg } => write!(f, "there is no peg {peg}, counting from 0"),
            Self::ListTooLarge { discs } => write!(
                f,
                "the moves of {discs} discs are too many to hold in a list (the limit is \
                 {MAX_LISTED_DISCS} discs); iterate over them instead"
            ),
            Self::TooLong => write!(
                f,
                "the solution has more than 2^128 - 1 moves, which is the limit (128 discs on \
                 three pegs)"
            ),
            Self::Unreachable => write!(f, "the goal cannot be reached"),
            Self::NoFormula => write!(f, "no formula covers this problem; it needs a search"),
            Self::Position(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
