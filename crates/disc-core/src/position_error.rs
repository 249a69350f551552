//! What is wrong with a position, and where.

use std::fmt;
use std::ops::Range;

/// The kinds of fault that a position can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionErrorKind {
    /// The text is in none of the forms of a position.
    Syntax,
    /// A digit string does not have one digit for each cell.
    WrongLength,
    /// The position and the board differ in their number of stacks.
    StackCount,
    /// A disc lies above an empty cell.
    Gap,
    /// A disc appears twice.
    RepeatedDisc,
    /// The discs' numbers are not exactly 1 to n.
    MissingDisc,
    /// A stack has more discs than it holds.
    Overfull,
    /// A larger disc lies on a smaller one, under the size rule.
    LargerOnSmaller,
    /// A disc has a name that cannot be used here.
    BadName,
    /// The start and the goal have different discs.
    DifferentDiscs,
    /// The text, or the number of discs or stacks, is past a limit.
    TooLarge,
    /// There are too many or too few discs of one kind.
    Miscounted,
}

/// Why a position was refused.
///
/// ```
/// use disc_core::{Position, PositionErrorKind, Rules};
///
/// let error = Position::parse(&Rules::default(), "10540230").unwrap_err();
/// assert_eq!(error.kind(), PositionErrorKind::Gap);
/// assert_eq!(error.span(), Some(2..3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionError {
    kind: PositionErrorKind,
    message: String,
    span: Option<Range<usize>>,
    /// The stack and level of the fault, from which a parser finds the span.
    pub(crate) cell: Option<(usize, usize)>,
}

impl PositionError {
    pub(crate) fn new(kind: PositionErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            span: None,
            cell: None,
        }
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.span = Some(span);
        self
    }

    pub(crate) fn followed_by(mut self, text: &str) -> Self {
        self.message.push_str(text);
        self
    }

    pub(crate) fn in_cell(mut self, stack: usize, level: usize) -> Self {
        self.cell = Some((stack, level));
        self
    }

    /// The kind of fault.
    pub fn kind(&self) -> PositionErrorKind {
        self.kind
    }

    /// The bytes at fault, where the position came from text. An empty range marks a place
    /// where something is lacking.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PositionError {}
