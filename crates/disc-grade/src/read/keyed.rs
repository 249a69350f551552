//! A move as named fields, as in `{"disk": 1, "from": "A", "to": "C"}`.

use super::grammar::{Attempt, Expected, Form, Grammar, Spelled};
use super::vocabulary::Kind;

/// How far a form may reach. It keeps reading linear however brackets are left open.
const MAX_KEYED_TOKENS: usize = 200;

impl Grammar<'_> {
    /// `None` unless keys name a destination or a whole move. In brackets, other keys are passed over.
    pub(super) fn keyed(&self, start: usize, in_brackets: bool) -> Option<Attempt> {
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
