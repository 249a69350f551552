//! The ways to write moves. One template for each serves both writing and reading.

mod read;
mod write;

use std::fmt;
use std::str::FromStr;

pub use read::NotationError;
pub use write::MoveWriter;

/// A way to write moves.
///
/// ```
/// use disc_core::{Move, Names, Notation, Rules};
///
/// let names = Names::for_rules(&Rules::hanoi(3)?);
/// let step = Move::new(1, 0, 2);
/// assert_eq!(Notation::Recipe.format_move(&names, step), "Disc 1 from A to C");
/// assert_eq!(Notation::Tuple.format(&names, [step]), "(1,[\"1->C\"])\n");
/// assert_eq!(Notation::Recipe.parse_move(&names, "Disc 1 from A to C")?, step.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `4->R`, one a line.
    Arrow,
    /// `Disc 1 from A to B`, one a line.
    Recipe,
    /// `Move disc 1 from pole A to pole C.`, one a line.
    Sentence,
    /// `[("A", "B"), ("A", "C")]`.
    Pairs,
    /// `(2,["4->R","5->M"])`: the count and the arrow moves.
    Tuple,
    /// `[[1,0,2],[2,0,1]]`: disc, from and to, with stacks counted from 0.
    Triples,
    /// `1 3`, one a line: from and to, with stacks counted from 1.
    Numbers,
    /// `Move disk 1 from Peg 1 to Peg 3`, one a line, with stacks counted from 1.
    Pegs,
    /// `Pour blue from tube 7 into tube 11`, one a line, with tubes counted from 1.
    Pour,
    /// `Move blue from tube 7 to tube 11`, one a line, with tubes counted from 1.
    Tubes,
}

#[derive(Clone, Copy, Debug)]
enum End {
    From,
    To,
}

#[derive(Clone, Copy, Debug)]
enum Piece {
    Text(&'static str),
    Disc,
    /// A disc as a JSON value: a name gets quotes, a number does not.
    DiscValue,
    Name(End),
    /// A stack's number, counted from the given base.
    Number(End, usize),
}

const TOTAL_WORDS: &str = " moves needed";

impl Notation {
    /// Every notation.
    pub const ALL: &'static [Self] = &[
        Self::Arrow,
        Self::Recipe,
        Self::Sentence,
        Self::Pairs,
        Self::Tuple,
        Self::Triples,
        Self::Numbers,
        Self::Pegs,
        Self::Pour,
        Self::Tubes,
    ];

    /// The lower-case name that [`FromStr`] reads.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Arrow => "arrow",
            Self::Recipe => "recipe",
            Self::Sentence => "sentence",
            Self::Pairs => "pairs",
            Self::Tuple => "tuple",
            Self::Triples => "triples",
            Self::Numbers => "numbers",
            Self::Pegs => "pegs",
            Self::Pour => "pour",
            Self::Tubes => "tubes",
        }
    }

    /// Whether the moves form one bracketed list, rather than a line each.
    pub const fn is_list(self) -> bool {
        matches!(self, Self::Pairs | Self::Tuple | Self::Triples)
    }

    /// Whether it says which stack a disc leaves, as it must where discs share their names.
    pub const fn names_the_source(self) -> bool {
        !matches!(self, Self::Arrow | Self::Tuple)
    }

    /// Whether a solution closes with a line such as `15 moves needed`.
    pub const fn has_total(self) -> bool {
        matches!(
            self,
            Self::Arrow | Self::Recipe | Self::Sentence | Self::Pour | Self::Tubes
        )
    }

    const fn template(self) -> &'static [Piece] {
        use End::{From, To};
        use Piece::{Disc, DiscValue, Name, Number, Text};
        match self {
            Self::Arrow => &[Disc, Text("->"), Name(To)],
            Self::Recipe => &[
                Text("Disc "),
                Disc,
                Text(" from "),
                Name(From),
                Text(" to "),
                Name(To),
            ],
            Self::Sentence => &[
                Text("Move disc "),
                Disc,
                Text(" from pole "),
                Name(From),
                Text(" to pole "),
                Name(To),
                Text("."),
            ],
            Self::Pairs => &[
                Text("(\""),
                Name(From),
                Text("\", \""),
                Name(To),
                Text("\")"),
            ],
            Self::Tuple => &[Text("\""), Disc, Text("->"), Name(To), Text("\"")],
            Self::Triples => &[
                Text("["),
                DiscValue,
                Text(","),
                Number(From, 0),
                Text(","),
                Number(To, 0),
                Text("]"),
            ],
            Self::Numbers => &[Number(From, 1), Text(" "), Number(To, 1)],
            Self::Pegs => &[
                Text("Move disk "),
                Disc,
                Text(" from Peg "),
                Number(From, 1),
                Text(" to Peg "),
                Number(To, 1),
            ],
            Self::Pour => &[
                Text("Pour "),
                Disc,
                Text(" from tube "),
                Number(From, 1),
                Text(" into tube "),
                Number(To, 1),
            ],
            Self::Tubes => &[
                Text("Move "),
                Disc,
                Text(" from tube "),
                Number(From, 1),
                Text(" to tube "),
                Number(To, 1),
            ],
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(name: &str) -> Result<Self, UnknownNotation> {
        let known = Self::ALL.iter().find(|notation| notation.code() == name);
        known
            .copied()
            .ok_or_else(|| UnknownNotation(name.to_owned()))
    }
}

/// A name that is no notation's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownNotation(String);

impl fmt::Display for UnknownNotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = Notation::ALL
            .iter()
            .map(|notation| notation.code())
            .collect();
        write!(
            f,
            "{:?} is not a notation; they are {}",
            self.0,
            names.join(", ")
        )
    }
}

impl std::error::Error for UnknownNotation {}
