//! Why a board cannot be.

use std::fmt;

use crate::{MAX_DISCS, MAX_STACKS};

/// Why a board or its links were refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// Fewer than two stacks, or more than [`MAX_STACKS`].
    #[non_exhaustive]
    StackCount {
        /// The number asked for.
        stacks: usize,
    },
    /// A capacity of 0, or above [`MAX_DISCS`].
    #[non_exhaustive]
    Capacity {
        /// The stack, from 0.
        stack: usize,
        /// The capacity asked for.
        capacity: usize,
    },
    /// A link from a stack to itself, or one that leaves the board.
    #[non_exhaustive]
    Link {
        /// The source stack, from 0.
        from: usize,
        /// The destination stack, from 0.
        to: usize,
    },
    /// Text that is neither a kind of links nor `FROM:TO`.
    #[non_exhaustive]
    UnreadableLink {
        /// The text.
        link: String,
    },
    /// A link names a stack that the board lacks.
    #[non_exhaustive]
    UnknownStackName {
        /// The name in the link.
        name: String,
        /// The board's names, as a list for a message.
        known: String,
    },
    /// Text that is no board.
    #[non_exhaustive]
    UnreadableBoard {
        /// The text.
        board: String,
    },
    /// Blocks were given links.
    Table,
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table => write!(f, "a table of blocks has no links"),
            Self::StackCount { stacks } => {
                write!(f, "a board has 2 to {MAX_STACKS} stacks, not {stacks}")
            }
            Self::Capacity { stack, capacity } => write!(
                f,
                "stack {} has a capacity of {capacity}; a capacity is 1 to {MAX_DISCS}",
                stack + 1
            ),
            Self::Link { from, to } if from == to => {
                write!(
                    f,
                    "a link leads from stack {} to itself",
                    from.saturating_add(1)
                )
            }
            Self::Link { from, to } => {
                let stack = from.max(to).saturating_add(1);
                write!(f, "a link names stack {stack}, which the board lacks")
            }
            Self::UnreadableLink { link } => {
                write!(
                    f,
                    "{link:?} is not all, row, cycle, star, or a link such as A:B"
                )
            }
            Self::UnreadableBoard { board } => write!(
                f,
                "{board:?} is neither capacities, such as 4,4,4, nor london"
            ),
            Self::UnknownStackName { name, known } => {
                write!(f, "a link names {name:?}, but the stacks are {known}")
            }
        }
    }
}

impl std::error::Error for RulesError {}
