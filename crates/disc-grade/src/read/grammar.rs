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

/// How far a form may reach. It keeps reading linear however brackets are left open.
const MAX_KEYED_TOKENS: usize = 200;
const MAX_FILLERS: usize = 6;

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

    fn peg(&self, at: usize) -> Option<Peg> {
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
    fn is_disc_before(&self, at: usize, to: Peg) -> bool {
        self.tokens[at].named.disc.is_some()
            || (self.disc(at).is_some() && matches!(to, Peg::Named(_)))
    }

    fn phrase(&self, start: usize) -> Attempt {
        let has_verb = self.kind(start) == Kind::Verb && !self.is_atom(start);
        let mut at = if has_verb {
            self.skip(start + 1, &[Kind::Colon, Kind::Article])
        } else {
            start
        };
        at += usize::from(self.kind(at) == Kind::Article && self.kind(at + 1) == Kind::Disc);
        let (disc, is_spelled_out, after) = self.subject(at);
        at = after;
        let has_from = self.kind(at) == Kind::From;
        let is_link = |at: usize| matches!(self.kind(at), Kind::To | Kind::Arrow);
        let source = self
            .stack(at + usize::from(has_from))
            .filter(|_| !is_link(at));
        let first = at;
        let is_begun = (is_spelled_out && (has_verb || has_from || is_link(at)))
            || (has_from && has_verb && source.is_some());
        let fail = |at: usize, expected: Expected, is_begun: bool| {
            if is_begun {
                Attempt::Broken(at, expected)
            } else {
                Attempt::Nothing
            }
        };
        match source {
            // As in "from A and put it on B".
            Some((_, after)) if has_from => {
                at = self.skip(
                    after,
                    &[Kind::Comma, Kind::LeadIn, Kind::Verb, Kind::Article],
                )
            }
            Some((_, after)) => at = after,
            None if has_from => return fail(at + 1, Expected::Stack, is_begun),
            None if disc.is_none() => return Attempt::Nothing,
            None => {}
        }
        let by_dash = self.kind(at) == Kind::Dash && source.is_some();
        if !(is_link(at) || by_dash) {
            return fail(at, Expected::Destination, is_begun);
        }
        let Some((to, mut end)) = self.stack(at + 1) else {
            let is_arrow = self.kind(at) == Kind::Arrow;
            return fail(
                at + 1,
                Expected::Stack,
                is_begun || is_arrow || (!by_dash && at + 2 >= self.tokens.len()),
            );
        };
        let (mut disc, mut from) = (disc, source.map(|(peg, _)| peg));
        if disc.is_none() && at == first + 1 && self.is_disc_before(first, to) {
            (disc, from) = (self.disc(first), None);
        }
        if let Some((peg, after)) = self
            .stack(end + 1)
            .filter(|_| from.is_none() && self.kind(end) == Kind::From)
        {
            (from, end) = (Some(peg), after);
        }
        // "A to C is illegal", "3 to 5 moves" and "8 - 1 = 7" are prose.
        match self.kind(end) {
            Kind::Is | Kind::Modal | Kind::Moves | Kind::Discs => return Attempt::Nothing,
            Kind::Word if self.is_word(end, "or") && self.stack(end + 1).is_some() => {
                return Attempt::Broken(end, Expected::Move);
            }
            Kind::Colon | Kind::Word | Kind::Symbol if by_dash && !self.is_atom(end) => {
                return Attempt::Nothing;
            }
            Kind::Arrow
                if self.is_atom(end + 1)
                    && !matches!(self.kind(end + 2), Kind::Colon | Kind::Open) =>
            {
                return Attempt::Broken(end, Expected::Move);
            }
            _ => {}
        }
        let mut spelled = Spelled::new(disc, from, to, Form::Phrase);
        if has_verb && spelled.notation == Notation::Recipe {
            spelled.notation = Notation::Sentence;
        }
        Attempt::Move(spelled, end)
    }

    /// The disc that a phrase names before its stacks, whether with the word "disc", and the token
    /// after it.
    fn subject(&self, mut at: usize) -> (Option<Disc>, bool, usize) {
        let by_size = self.disc_by_size(at);
        at += usize::from(by_size.is_some());
        let has_noun = self.kind(at) == Kind::Disc && !self.is_atom(at);
        if has_noun {
            at = self.skip(at + 1, &[Kind::Hash, Kind::Article]);
            at += usize::from(self.kind(at) == Kind::Open && self.kind(at + 1) == Kind::Disc) * 2;
        }
        let mut after = at + 1;
        if self.kind(after) == Kind::Open && !self.is_atom(after + 1) {
            // A remark, as in "disc 1 (the smallest)".
            after = (after..after + MAX_FILLERS)
                .find(|&at| self.kind(at) == Kind::Close)
                .map_or(after, |close| close + 1);
        }
        let fillers = [
            Kind::Disc,
            Kind::Colon,
            Kind::Comma,
            Kind::Pipe,
            Kind::Dash,
            Kind::Close,
            Kind::Is,
            Kind::Verb,
            Kind::Moves,
        ];
        after = self.skip(
            after,
            if has_noun {
                &fillers
            } else {
                &[Kind::Disc, Kind::Colon, Kind::Pipe]
            },
        );
        let is_followed = self.kind(at + 1) == Kind::Disc
            || self.kind(after) == Kind::From
            || self.stack(after).is_some();
        match self.disc(at) {
            Some(disc) if has_noun || is_followed || self.peg(at).is_none() => {
                (Some(disc), has_noun, after)
            }
            _ => (
                by_size.filter(|_| self.problem.rules().has_size_rule()),
                false,
                at,
            ),
        }
    }

    /// The disc that a word for a size means, where it can mean only one.
    fn disc_by_size(&self, at: usize) -> Option<Disc> {
        let discs = self.problem.start().disc_count() as Disc;
        let is_any = |words: &[&str]| words.iter().any(|word| self.is_word(at, word));
        match self.kind(at) {
            _ if self.is_atom(at) => None,
            Kind::Smallest => Some(1),
            Kind::Largest => Some(discs),
            Kind::Word if self.kind(at + 1) == Kind::Disc => match discs {
                2 if is_any(&["small", "smaller"]) => Some(1),
                2 if is_any(&["large", "larger", "big", "bigger"]) => Some(2),
                3 if is_any(&["small"]) => Some(1),
                3 if is_any(&["medium"]) => Some(2),
                3 if is_any(&["large", "big"]) => Some(3),
                _ => None,
            },
            _ => None,
        }
    }

    /// `None` unless keys name a destination or a whole move. In brackets, other keys are passed over.
    fn keyed(&self, start: usize, in_brackets: bool) -> Option<Attempt> {
        let (mut disc, mut from, mut to, mut whole) = (None, None, None, None);
        let (mut at, mut broken) = (start, None);
        while let Some(colon) = (at + 1..at + 4)
            .find(|&colon| self.kind(colon) == Kind::Colon)
            .filter(|_| at < start + MAX_KEYED_TOKENS)
        {
            let key = |kind: Kind| (at..colon).any(|word| self.kind(word) == kind);
            let is_word = |word: usize| {
                self.text[self.tokens[word].span.clone()].starts_with(char::is_alphabetic)
            };
            if !(at..colon).all(is_word) {
                break;
            }
            let (value, mut end) = (colon + 1, colon + 2);
            if key(Kind::From) || key(Kind::To) {
                let stack = self.stack(value);
                broken = broken.or(stack.is_none().then_some(value));
                *(if key(Kind::From) { &mut from } else { &mut to }) = stack.map(|(peg, _)| peg);
                end = stack.map_or(end, |(_, end)| end);
            } else if key(Kind::Disc) && self.disc(value).is_some() {
                disc = self.disc(value);
            } else if in_brackets {
                if key(Kind::Verb)
                    && (self.kind(value) != Kind::Open || self.is_atom(value + 1))
                    && self.kind(value + 1) != Kind::Colon
                    && let Attempt::Move(spelled, _) = self.any_move(value)
                {
                    whole = Some(Spelled {
                        form: Form::Keyed,
                        ..spelled
                    });
                }
                end = self.end_of_value(value)?;
            } else {
                break;
            }
            at = end + usize::from(matches!(self.kind(end), Kind::Comma | Kind::Pipe));
        }
        let is_closed = !in_brackets || self.kind(at) == Kind::Close;
        let spelled = to
            .filter(|_| disc.is_some() || from.is_some())
            .map(|to| Spelled::new(disc, from, to, Form::Keyed));
        match spelled.or(whole.map(|whole| Spelled {
            disc: whole.disc.or(disc),
            ..whole
        })) {
            Some(spelled) if is_closed && broken.is_none() => {
                Some(Attempt::Move(spelled, at + usize::from(in_brackets)))
            }
            _ if from.is_some() && (disc.is_some() || broken.is_some()) => {
                Some(Attempt::Broken(broken.unwrap_or(at), Expected::Stack))
            }
            _ => None,
        }
    }

    /// The comma before the next key, or the bracket that closes the object.
    fn end_of_value(&self, start: usize) -> Option<usize> {
        let mut depth = 0;
        (start..start + MAX_KEYED_TOKENS).find(|&at| {
            depth +=
                i32::from(self.kind(at) == Kind::Open) - i32::from(self.kind(at) == Kind::Close);
            depth < 0
                || (depth == 0
                    && self.kind(at) == Kind::Comma
                    && (at + 2..at + 5).any(|colon| self.kind(colon) == Kind::Colon))
        })
    }
}

/// No board has so many discs or stacks, so a larger number stays illegal.
fn narrow(number: u64) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX)
}
