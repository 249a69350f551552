//! One move, in any of its forms:
//!
//! ```text
//! move   = phrase | "(" phrase ")" | "(" atoms ")" | keyed | "{" keyed "}"
//! phrase = [verb] [disc] [["from"] stack] ("to" | arrow) stack ["from" stack]
//! atoms  = [disc] stack stack | disc stack
//! keyed  = key ":" value {"," key ":" value}
//! ```

use disc_core::{Disc, Notation, Position, Problem};

use super::token::Token;
use super::vocabulary::Kind;

/// How far filler words may reach, which keeps reading linear.
pub(super) const MAX_FILLERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Peg {
    Named(u16),
    /// From a base that only the whole list can tell.
    Numbered(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Phrase,
    Keyed,
    /// So many atoms, in brackets or alone on a line.
    Atoms(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spelled {
    pub(super) disc: Option<Disc>,
    pub(super) from: Option<Peg>,
    pub(super) to: Peg,
    pub(super) form: Form,
    /// The notation that it is nearest to.
    pub(super) notation: Notation,
}

impl Spelled {
    pub(super) fn new(disc: Option<Disc>, from: Option<Peg>, to: Peg, form: Form) -> Self {
        let notation = match (disc, from, to) {
            (_, None, _) => Notation::Arrow,
            (None, _, Peg::Named(_)) => Notation::Pairs,
            (None, _, Peg::Numbered(_)) => Notation::Numbers,
            _ if form == Form::Atoms(3) => Notation::Triples,
            (_, _, Peg::Numbered(_)) => Notation::Pegs,
            (_, _, Peg::Named(_)) => Notation::Recipe,
        };
        Self {
            disc,
            from,
            to,
            form,
            notation,
        }
    }
}

pub(super) enum Attempt {
    /// A move, and the token after it.
    Move(Spelled, usize),
    /// It starts as a move, but at this token something else was expected.
    Broken(usize, Expected),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) enum Expected {
    Stack,
    Destination,
    Move,
}

#[derive(Clone, Copy)]
pub(super) struct Grammar<'a> {
    pub(super) tokens: &'a [Token],
    pub(super) text: &'a str,
    pub(super) problem: &'a Problem,
}

impl Grammar<'_> {
    pub(super) fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    pub(super) fn is_atom(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::is_atom)
    }

    pub(super) fn number(&self, at: usize) -> Option<u64> {
        self.tokens.get(at)?.number
    }

    /// The token after any few of these kinds.
    pub(super) fn skip(&self, at: usize, kinds: &[Kind]) -> usize {
        let is_filler = |&at: &usize| kinds.contains(&self.kind(at)) && !self.is_atom(at);
        at + (at..at + MAX_FILLERS).take_while(is_filler).count()
    }

    pub(super) fn disc(&self, at: usize) -> Option<Disc> {
        let token = self.tokens.get(at)?;
        let numbered = token
            .number
            .filter(|_| self.problem.names().discs().is_empty());
        token.named.disc.or(numbered.map(narrow))
    }

    pub(super) fn peg(&self, at: usize) -> Option<Peg> {
        let token = self.tokens.get(at)?;
        token
            .named
            .stack
            .map(Peg::Named)
            .or(token.number.map(|number| Peg::Numbered(narrow(number))))
    }

    /// A stack with the words around it, as in "the left peg", and the token after.
    pub(super) fn stack(&self, at: usize) -> Option<(Peg, usize)> {
        let mut at = self.skip(at, &[Kind::Article, Kind::Peg, Kind::Hash]);
        if let Some(role) = self.role(at).filter(|_| !self.is_atom(at)) {
            at = self.skip(at + 1, &[Kind::Peg]);
            let inner = self.skip(at + 1, &[Kind::Peg]);
            if self.kind(at) == Kind::Open
                && self.kind(inner + 1) == Kind::Close
                && let Some(peg) = self.peg(inner)
            {
                return Some((peg, inner + 2));
            }
            if !self.is_atom(at) {
                return Some((Peg::Named(self.peg_in_role(role)?), at));
            }
        }
        let is_followed_by_its_noun = self.kind(at + 1) == Kind::Peg && !self.is_atom(at + 2);
        Some((self.peg(at)?, at + 1 + usize::from(is_followed_by_its_noun)))
    }

    pub(super) fn is_word(&self, at: usize, word: &str) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| self.text[token.span.clone()].eq_ignore_ascii_case(word))
    }

    /// 0 for a word for the source, 1 for the destination, 2 for the spare.
    fn role(&self, at: usize) -> Option<usize> {
        let roles: [&[&str]; 3] = [
            &["source"],
            &["destination", "target"],
            &["auxiliary", "aux", "spare", "helper"],
        ];
        roles
            .iter()
            .position(|words| words.iter().any(|word| self.is_word(at, word)))
    }

    /// Roles name pegs only where a whole tower moves on three.
    fn peg_in_role(&self, role: usize) -> Option<u16> {
        let (start, goal) = (self.problem.start(), self.problem.goal());
        let tower = |position: &Position| {
            position
                .stacks()
                .position(|peg| peg.len() == position.disc_count())
        };
        let (from, to) = tower(start)
            .zip(tower(goal))
            .filter(|(from, to)| from != to && start.stack_count() == 3)?;
        Some([from, to, 3 - from - to][role] as u16)
    }

    pub(super) fn any_move(&self, at: usize) -> Attempt {
        // As in `move(1, A, C)` or `move_disk(A, C)`.
        let open = if self.kind(at) == Kind::Verb {
            self.skip(at, &[Kind::Verb, Kind::Disc])
        } else {
            at
        };
        if self.kind(open) != Kind::Open {
            return self.keyed(at, false).unwrap_or_else(|| self.phrase(at));
        }
        if let Some((spelled, close)) = self
            .atoms(open + 1)
            .filter(|&(_, close)| self.kind(close) == Kind::Close)
        {
            return Attempt::Move(spelled, close + 1);
        }
        if let Some(attempt) = self.keyed(open + 1, true) {
            return attempt;
        }
        // In quotes, a phrase in brackets is a list of one.
        let is_quoted = self.text[self.tokens[open].span.end..]
            .trim_start()
            .starts_with(['"', '\'']);
        match self.phrase(open + 1) {
            Attempt::Move(spelled, close) if self.kind(close) == Kind::Close && !is_quoted => {
                Attempt::Move(spelled, close + 1)
            }
            _ => Attempt::Nothing,
        }
    }

    /// The one to three atoms from here on, as a move, and the token after them.
    pub(super) fn atoms(&self, mut at: usize) -> Option<(Spelled, usize)> {
        if let Some([from, to]) = self.tokens.get(at)?.pair.filter(|_| !self.is_atom(at)) {
            return Some((
                Spelled::new(None, Some(Peg::Named(from)), Peg::Named(to), Form::Atoms(2)),
                at + 1,
            ));
        }
        let (mut atoms, mut count) = ([0; 3], 0);
        while count < 3
            && let atom = self.skip(at, &[Kind::Disc, Kind::Peg])
            && self.is_atom(atom)
        {
            (atoms[count], count) = (atom, count + 1);
            at = atom + 1 + usize::from(matches!(self.kind(atom + 1), Kind::Comma | Kind::Pipe));
        }
        let form = Form::Atoms(count as u8);
        let spelled = match atoms[..count] {
            [disc, from, to] => Spelled::new(
                Some(self.disc(disc)?),
                Some(self.peg(from)?),
                self.peg(to)?,
                form,
            ),
            [disc, to]
                if self.tokens[disc].named.stack.is_none()
                    && self.is_disc_before(disc, self.peg(to)?) =>
            {
                Spelled::new(self.disc(disc), None, self.peg(to)?, form)
            }
            [from, to] => Spelled::new(None, Some(self.peg(from)?), self.peg(to)?, form),
            _ => return None,
        };
        Some((spelled, at))
    }

    /// In `4->R` the first atom is a disc; in `1->3` and `A->C` it is a stack.
    pub(super) fn is_disc_before(&self, at: usize, to: Peg) -> bool {
        self.tokens[at].named.disc.is_some()
            || (self.disc(at).is_some() && matches!(to, Peg::Named(_)))
    }
}

/// No board has so many discs or stacks, so a larger number stays illegal.
fn narrow(number: u64) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX)
}
