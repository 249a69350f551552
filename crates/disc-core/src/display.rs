//! The everyday types as text, and back.

use std::fmt;
use std::str::FromStr;

use crate::text::Setup;
use crate::{
    IdError, Links, MAX_STACKS, Move, Names, Notation, NotationError, Position, PositionError,
    Problem, Puzzle, Rules, RulesError,
};

/// Names for a board of any size: A, B, and so on.
fn letters(stacks: usize) -> Names {
    Names::for_rules(
        &Rules::hanoi(stacks.clamp(2, MAX_STACKS)).expect("the count is within bounds"),
    )
}

/// Writes the `recipe` notation, with the stacks as letters. A [`Notation`] takes a problem's
/// names.
///
/// ```
/// let step = disc_core::Move::new(1, 0, 2);
/// assert_eq!(step.to_string(), "Disc 1 from A to C");
/// assert_eq!("Disc 1 from A to C".parse(), Ok(step));
/// ```
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [self.source(), self.destination()].map(crate::names::letters);
        write!(f, "Disc {} from {from} to {to}", self.disc())
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let read = |stacks: usize| Notation::Recipe.parse_move(&letters(stacks), text);
        let written = read(26).or_else(|_| read(MAX_STACKS))?;
        Ok(Self::new(
            written.disc.unwrap_or(0),
            written.from.unwrap_or(0),
            written.to,
        ))
    }
}

/// Reads any form that needs no board: `1,5/4/2,3`, or JSON.
///
/// ```
/// assert_eq!("2,1//".parse(), disc_core::Position::tower(3, 2, 0));
/// ```
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let setup = Setup::read(text, None)?;
        setup.check_labels(&[])?;
        setup.to_position(
            &Rules::pegs(setup.stack_count().max(2)).expect("the count is within bounds"),
            &[],
        )
    }
}

/// Writes the [`id`](Puzzle::id).
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id())
    }
}

/// Reads an [`id`](Puzzle::id).
impl FromStr for Problem {
    type Err = IdError;

    fn from_str(id: &str) -> Result<Self, IdError> {
        Self::from_id(id)
    }
}

/// Writes the [`id`](Puzzle::id).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id())
    }
}

/// Reads an [`id`](Puzzle::id).
impl FromStr for Puzzle {
    type Err = IdError;

    fn from_str(id: &str) -> Result<Self, IdError> {
        Self::from_id(id)
    }
}

/// Writes what [`Links::parse`] reads, with the stacks as letters.
impl fmt::Display for Links {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(&letters(MAX_STACKS)))
    }
}

impl FromStr for Links {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        match text.trim() {
            "" => Ok(Self::Custom(Vec::new())),
            text => Self::parse(text, &letters(MAX_STACKS)),
        }
    }
}

/// Writes `hanoi` for the size rule, then the capacities or the number of pegs, then any links.
///
/// ```
/// use disc_core::{Links, Rules};
///
/// assert_eq!(Rules::default().to_string(), "3,2,3");
/// assert_eq!("london".parse(), Ok(Rules::london()));
/// assert_eq!("hanoi 4 pegs links cycle".parse(), Rules::hanoi(4)?.with_links(Links::Cycle));
/// # Ok::<(), disc_core::RulesError>(())
/// ```
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.has_size_rule() { "hanoi " } else { "" })?;
        match self.capacities() {
            Some(capacities) => f.write_str(
                &capacities
                    .iter()
                    .map(usize::to_string)
                    .collect::<Vec<_>>()
                    .join(","),
            )?,
            None => write!(f, "{} pegs", self.stack_count())?,
        }
        match self.links() {
            Links::All => Ok(()),
            links => write!(f, " links {links}"),
        }
    }
}

/// Also reads `london`, and `hanoi` alone for three pegs.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let unreadable = |_| RulesError::UnreadableBoard {
            board: text.to_owned(),
        };
        let (board, links) = text.split_once("links").unwrap_or((text, "all"));
        let board = board.trim().to_ascii_lowercase();
        let sizes = board
            .trim_start_matches("hanoi")
            .trim_matches([' ', '[', ']']);
        let rules = match sizes.strip_suffix("pegs") {
            _ if board == "hanoi" => Self::pegs(3)?,
            _ if sizes == "london" => Self::london(),
            Some(pegs) => Self::pegs(pegs.trim().parse().map_err(unreadable)?)?,
            None => {
                let capacities = sizes.split(',').map(|capacity| capacity.trim().parse());
                Self::board(
                    &capacities
                        .collect::<Result<Vec<usize>, _>>()
                        .map_err(unreadable)?,
                )?
            }
        };
        let rules = rules.with_size_rule(board.starts_with("hanoi"));
        if links == "all" {
            Ok(rules)
        } else {
            rules.with_links(links.parse()?)
        }
    }
}
