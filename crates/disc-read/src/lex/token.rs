//! A word, a number or a sign, with what it may stand for.

use disc_core::{Disc, Notation};

use super::{Mark, Named, Naming};
use crate::format::Formatted;
use crate::window::Spot;

/// The part that a token can play, apart from naming or numbering something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    Verb,
    /// A verb that tells of a move rather than orders it.
    Moved,
    DiscNoun,
    /// "Move 3 discs" describes a plan, and is no move.
    Discs,
    PegNoun,
    From,
    To,
    On,
    Filler,
    StepNoun,
    Moves,
    Count,
    /// Says nothing before a move: "then", "next".
    Then,
    /// Speaks of a move without making it: "must".
    Modal,
    /// Says that what follows is not the case: "not", "if".
    Hypothetical,
    Is,
    Answer,
    Word,
    Number,
    /// A whole line in exactly this notation, where the names would confuse the grammar.
    Exact(Notation),
    /// Text in the format that was asked for.
    Formatted(Formatted),
    Arrow,
    Dash,
    Bullet,
    Open,
    Close,
    Comma,
    Semicolon,
    Colon,
    Stop,
    Pipe,
    Slash,
    Hash,
    Comment,
    Symbol,
    Mark(Mark),
    /// The end of a line, or markup that stands for one.
    Break,
    /// Past the last token.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) start: Spot,
    pub(crate) bytes: u16,
    pub(crate) characters: u16,
    pub(crate) number: Option<u64>,
    pub(crate) named: Named,
    /// The disc of this size: "smallest".
    pub(crate) size: Option<Disc>,
    /// Two one-letter stack names, run together.
    pub(crate) pair: Option<[u16; 2]>,
    /// The token's first byte, and the one before it.
    pub(crate) first: u8,
    pub(crate) before: u8,
}

impl Token {
    pub(crate) const END: Self = Self {
        kind: Kind::End,
        start: Spot::START,
        bytes: 0,
        characters: 0,
        number: None,
        named: Named::NOTHING,
        size: None,
        pair: None,
        first: 0,
        before: 0,
    };

    pub(crate) fn end(&self) -> Spot {
        self.start.after(self.bytes.into(), self.characters.into())
    }

    /// Whether it is of one of these kinds. Only the variant is compared, so `Mark(_)` matches any mark.
    pub(crate) fn is_of(&self, kinds: &[Kind]) -> bool {
        let own = std::mem::discriminant(&self.kind);
        kinds.iter().any(|it| std::mem::discriminant(it) == own)
    }

    /// Whether it is of one of these kinds, and names nothing.
    pub(crate) fn is(&self, kinds: &[Kind]) -> bool {
        self.is_of(kinds) && !self.is_value()
    }

    /// Whether it is a number, or names a disc or a stack wherever it stands.
    pub(crate) fn is_value(&self) -> bool {
        let names_a_stack = match self.named.naming {
            Naming::Name | Naming::Side => self.is_stack(),
            Naming::Role => self.is_quoted(),
            Naming::Adjective => false,
        };
        self.is_number() || self.named.disc.is_some() || names_a_stack
    }

    /// Whether it stands where a value should, rather than end a move.
    pub(crate) fn could_be_value(&self) -> bool {
        self.is_value() || self.is_stack() || matches!(self.kind, Kind::Word | Kind::Symbol)
    }

    pub(crate) fn is_number(&self) -> bool {
        self.number.is_some()
    }

    pub(crate) fn is_stack(&self) -> bool {
        self.named.stack.is_some()
    }

    pub(crate) fn is_capital(&self) -> bool {
        self.bytes == 1 && self.first.is_ascii_uppercase()
    }

    pub(crate) fn is_quoted(&self) -> bool {
        matches!(self.before, b'"' | b'\'')
    }

    pub(crate) fn is_spaced(&self) -> bool {
        self.before.is_ascii_whitespace()
    }

    pub(crate) fn is_bold(&self) -> bool {
        self.before == b'*'
    }

    pub(crate) fn ends_line(&self) -> bool {
        use Kind::{Break, Comment, End};
        matches!(self.kind, Break | End | Kind::Mark(_) | Comment)
    }
}

/// How many of the tokens are of these kinds, and name nothing.
pub(crate) fn count(tokens: &[Token], kinds: &[Kind]) -> usize {
    tokens.iter().filter(|token| token.is(kinds)).count()
}

pub(crate) fn has(tokens: &[Token], kinds: &[Kind]) -> bool {
    tokens.iter().any(|token| token.is(kinds))
}
