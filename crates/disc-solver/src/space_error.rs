//! Why a graph was not measured.

use crate::{BuildError, Limit};
use disc_core::PositionError;

/// Why a graph was not measured.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpaceError {
    /// The board has fewer cells than discs.
    #[error("{discs} discs do not fit on the board")]
    #[non_exhaustive]
    NoRoom {
        /// The number of discs asked for.
        discs: usize,
    },
    /// The position does not fit the rules.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A limit was reached, or was certain to be.
    #[error("{0}")]
    Stopped(Limit),
}

impl SpaceError {
    pub(crate) fn of(error: BuildError) -> Self {
        match error {
            BuildError::NoRoom { discs } => Self::NoRoom { discs },
            BuildError::Stopped(limit) => Self::Stopped(limit),
            BuildError::Memory { .. } => Self::Stopped(Limit::Memory),
            BuildError::SizeRule | BuildError::TooLarge | BuildError::TooDeep => {
                Self::Stopped(Limit::Size)
            }
        }
    }
}
