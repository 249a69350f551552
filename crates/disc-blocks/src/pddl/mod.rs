//! Problems and plans in the Planning Domain Definition Language.
//!
//! ```
//! use disc_blocks::pddl::Task;
//! use disc_core::Move;
//!
//! let task = Task::read("(define (problem p) (:domain blocks) (:objects a b)
//!     (:init (handempty) (on a b) (ontable b) (clear a)) (:goal (on b a)))")?;
//! assert_eq!(task.puzzle().id(), "d2_blocks_table_b.a_.a.b");
//! assert_eq!(task.plan([Move::new(1, 2, 0)]).collect::<String>(), "(unstack a b)\n(put-down a)\n");
//! # Ok::<(), disc_blocks::pddl::Error>(())
//! ```

mod hanoi;
mod read;
mod syntax;
mod write;

use std::fmt;
use std::ops::Range;

use disc_core::{Disc, Move, Puzzle};

pub use syntax::{MAX_BYTES, MAX_DEPTH};

/// The words of one of the blocks domains that have a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Words {
    on: &'static str,
    on_table: &'static str,
    clear: &'static str,
    hand_empty: &'static str,
    holding: &'static str,
    /// From the table, onto it, onto a block and off one.
    verbs: [&'static str; 4],
}

/// As in the planning competition and PlanBench.
const USUAL: Words = Words {
    on: "on",
    on_table: "ontable",
    clear: "clear",
    hand_empty: "handempty",
    holding: "holding",
    verbs: ["pick-up", "put-down", "stack", "unstack"],
};

/// As the competition's generator writes it.
const ARM: Words = Words {
    on_table: "on-table",
    hand_empty: "arm-empty",
    verbs: ["pickup", "putdown", "stack", "unstack"],
    ..USUAL
};

/// PlanBench's "mystery" domain.
const DISGUISED: Words = Words {
    on: "craves",
    on_table: "planet",
    clear: "province",
    hand_empty: "harmony",
    holding: "pain",
    verbs: ["attack", "succumb", "overcome", "feast"],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Domain {
    Hand(&'static Words),
    Handless,
    Hanoi,
    /// Stacks with capacities or links.
    Board,
}

/// A puzzle, with the domain and the names that it has in PDDL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    puzzle: Puzzle,
    domain: Domain,
    /// Each disc's name, from the first.
    objects: Vec<String>,
    needs_empty_hand: bool,
    held: Option<Disc>,
}

impl Task {
    /// The puzzle that it states, from after any [`opening`](Self::opening).
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether each move is two actions.
    pub fn has_hand(&self) -> bool {
        matches!(self.domain, Domain::Hand(_))
    }

    /// The block that is in the hand at the start, if one is.
    pub fn held(&self) -> Option<Disc> {
        self.held
    }

    /// The best way to set that block down, as a move from the table. It takes one action.
    pub fn opening(&self) -> Option<Move> {
        let (block, start) = (self.held?, self.puzzle.start());
        let (tower, level) = start.find(block)?;
        let under = level
            .checked_sub(1)
            .map_or(0, |below| start.stack(tower)[below]);
        Some(Move::new(block, 0, under.into()))
    }

    /// Whether its facts and actions have the words of PlanBench's mystery domain.
    pub fn is_disguised(&self) -> bool {
        self.domain == Domain::Hand(&DISGUISED)
    }

    /// Whether the goal says that the hand is empty.
    pub fn needs_empty_hand(&self) -> bool {
        self.needs_empty_hand
    }

    /// The name that each disc has in PDDL, from the first.
    pub fn objects(&self) -> &[String] {
        &self.objects
    }
}

/// Why a text is no problem that can be read, or a puzzle cannot be written as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    span: Option<Range<usize>>,
}

impl Error {
    fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            span: None,
        }
    }

    /// The bytes of the text that are at fault, if it is a matter of some.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
