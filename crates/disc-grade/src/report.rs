//! What a grader says of an answer.

use std::fmt;

use disc_core::{IllegalMove, Move, Notation, Position};

use disc_solver::Limit;

use crate::Deviation;

/// The judgement of an answer, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal, and it is proved that nothing shorter does.
    Optimal,
    /// It reaches the goal, and something shorter does too.
    Longer,
    /// It reaches the goal; a limit came before the minimum was known.
    Solved,
    /// Its moves are legal, but do not end at the goal.
    Unfinished,
    /// One of its moves cannot be played.
    Illegal,
    /// It cannot be read as moves.
    Unreadable,
}

impl Verdict {
    /// A stable name for programs, such as `optimal`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// A place in an answer, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: u64,
    column: usize,
    excerpt: String,
    offset_in_excerpt: usize,
}

impl Place {
    /// The characters kept on each side of the place.
    const CONTEXT: usize = 60;

    /// The place of byte `offset` in the text of a line.
    pub(crate) fn new(line: u64, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before
            .char_indices()
            .rev()
            .nth(Self::CONTEXT)
            .map_or(0, |(at, _)| at);
        let after: String = after.chars().take(Self::CONTEXT).collect();
        Self {
            line,
            column: before.chars().count() + 1,
            excerpt: format!("{}{}", &before[start..], after.trim_end()),
            offset_in_excerpt: before.len() - start,
        }
    }

    pub(crate) fn indented(mut self, characters: usize) -> Self {
        self.column += characters;
        self
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The character in the line, from 1.
    pub fn column(&self) -> u64 {
        self.column as u64
    }

    /// The line's text just before the place, and from the place on. Long lines are cut.
    pub fn excerpt(&self) -> (&str, &str) {
        self.excerpt.split_at(self.offset_in_excerpt)
    }
}

/// The first move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    pub(crate) number: u64,
    pub(crate) place: Place,
    pub(crate) reason: IllegalMove,
}

impl Illegal {
    /// The move's number, from 1.
    pub fn number(&self) -> u128 {
        self.number.into()
    }

    /// Where it is written.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The rule that it breaks.
    pub fn reason(&self) -> IllegalMove {
        self.reason
    }
}

/// The first move that does not bring the goal nearer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wasted {
    pub(crate) number: u64,
    pub(crate) line: u64,
    pub(crate) position: Position,
    pub(crate) played: Move,
    pub(crate) best: Vec<Move>,
}

impl Wasted {
    /// The move's number, from 1.
    pub fn number(&self) -> u128 {
        self.number.into()
    }

    /// The line on which it is written, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The position in which it was played.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move itself.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The moves that would have been best instead. Empty if the goal had been reached already,
    /// or a limit came first.
    pub fn best_moves(&self) -> &[Move] {
        &self.best
    }
}

/// Why an answer cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub(crate) place: Place,
    pub(crate) reason: String,
}

impl Unreadable {
    /// Where reading failed.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// What is wrong there, for people to read.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// Everything that is known about one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) verdict: Verdict,
    pub(crate) length: u64,
    pub(crate) minimum: Option<u128>,
    pub(crate) remaining: Option<u128>,
    pub(crate) position: Position,
    pub(crate) first_illegal: Option<Illegal>,
    pub(crate) first_wasted: Option<Wasted>,
    pub(crate) unreadable: Option<Unreadable>,
    pub(crate) notation: Option<Notation>,
    pub(crate) stated_count: Option<u64>,
    pub(crate) deviations: Vec<Deviation>,
    pub(crate) limit: Option<Limit>,
}

impl Report {
    /// Whether the answer gets full marks: its verdict is optimal, and it is not a
    /// [tuple with a wrong count](Self::has_wrong_tuple_count).
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Optimal && !self.has_wrong_tuple_count()
    }

    /// The judgement of the moves. To score an answer, use [`is_accepted`](Self::is_accepted).
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of moves read, legal or not.
    pub fn length(&self) -> u128 {
        self.length.into()
    }

    /// The length of a shortest solution; `None` if there is none, or a limit came first.
    pub fn minimum(&self) -> Option<u128> {
        self.minimum
    }

    /// The distance from the last legal position to the goal; `None` as for the minimum.
    pub fn remaining(&self) -> Option<u128> {
        self.remaining
    }

    /// The first limit that a search reached, which is why a distance may be missing.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The last legal position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The first move that cannot be played.
    pub fn first_illegal(&self) -> Option<&Illegal> {
        self.first_illegal.as_ref()
    }

    /// The first legal move that does not bring the goal nearer, if one was found.
    pub fn first_wasted(&self) -> Option<&Wasted> {
        self.first_wasted.as_ref()
    }

    /// Why the answer cannot be read.
    pub fn unreadable(&self) -> Option<&Unreadable> {
        self.unreadable.as_ref()
    }

    /// What was tolerated in reading the answer.
    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    /// The notation that the answer is nearest to; `None` if it has no moves.
    pub fn notation(&self) -> Option<Notation> {
        self.notation
    }

    /// The number of moves that the answer says it has, right or not.
    pub fn stated_count(&self) -> Option<u128> {
        self.stated_count.map(u128::from)
    }

    /// Whether the answer is a tuple whose count is wrong, which fails it whatever its moves.
    pub fn has_wrong_tuple_count(&self) -> bool {
        self.notation == Some(Notation::Tuple) && self.stated_count != Some(self.length)
    }
}
