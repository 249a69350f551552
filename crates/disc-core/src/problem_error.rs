//! Why a start and a goal were refused.

use std::fmt;

use crate::PositionError;

/// One of a problem's two positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The position to start from.
    Start,
    /// The position to reach.
    Goal,
}

impl Side {
    pub(crate) fn blame(self) -> impl Fn(PositionError) -> ProblemError {
        move |fault| ProblemError { side: self, fault }
    }
}

/// Why a start and a goal were refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemError {
    side: Side,
    fault: PositionError,
}

impl ProblemError {
    /// The position in which the fault shows.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The fault, with its place in that position's text.
    pub fn fault(&self) -> &PositionError {
        &self.fault
    }
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = match self.side {
            Side::Start => "start",
            Side::Goal => "goal",
        };
        write!(f, "in the {side}, {}", self.fault)
    }
}

impl std::error::Error for ProblemError {}
