//! What can go wrong with a table.

use std::io;

use super::layout::{MAX_DISCS, MAX_STACKS};
use crate::Limit;

/// Why a table cannot be read, or cannot answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("this is not a disc table file")]
    Foreign,
    /// The file has a later format than this version reads.
    #[error("the table has format version {version}, which is newer than this program reads")]
    #[non_exhaustive]
    Newer {
        /// The file's format version.
        version: u32,
    },
    /// The file ends early.
    #[error("the table is truncated: it has {found} bytes of {expected}")]
    #[non_exhaustive]
    Truncated {
        /// The bytes that it has.
        found: u64,
        /// The bytes that it needs.
        expected: u64,
    },
    /// The file has changed since it was written.
    #[error("the table has been altered: {evidence}")]
    #[non_exhaustive]
    Altered {
        /// How that shows, for people to read.
        evidence: &'static str,
    },
    /// The checksums hold, but the distances contradict each other.
    #[error("the table is not exact: entry {entry} is not one more than its least neighbour")]
    #[non_exhaustive]
    Inexact {
        /// The index of a wrong entry.
        entry: u64,
    },
    /// A position has other discs or stacks than the table's.
    #[error("the table is for another board or number of discs")]
    OtherBoard,
    /// The table does not fit in memory, or its check was cut short.
    #[error("{0}")]
    Stopped(Limit),
}

/// Why a table was not built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Tables rest on renaming discs, which the size rule forbids.
    #[error("tables are for free rules only: under the size rule discs cannot be renamed")]
    SizeRule,
    /// The board has fewer cells than discs.
    #[error("{discs} discs do not fit on the board")]
    #[non_exhaustive]
    NoRoom {
        /// The number of discs asked for.
        discs: usize,
    },
    /// There are more than 13 discs or 16 stacks, or the positions are too many to index.
    #[error(
        "a table takes at most {MAX_DISCS} discs, {MAX_STACKS} stacks and 16 billion positions"
    )]
    TooLarge,
    /// The estimate exceeds the memory limit. Nothing was built.
    #[error("this needs at least {} MiB of memory, and the limit is {} MiB", needed.div_ceil(1 << 20), limit >> 20)]
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
    },
    /// Some distance is above 254, the most that an entry holds.
    #[error("some positions are more than 254 moves apart, which a table cannot hold")]
    TooDeep,
    /// A limit was reached on the way.
    #[error("{0}")]
    Stopped(Limit),
}

impl From<Limit> for BuildError {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}
