//! The one action of the Hanoi domain, and of a board's.

use disc_core::Disc;

use super::cursor::{Cursor, narrow};
use super::{Dialect, Form, Parsed, Peg, Spelled};
use crate::lex::{Kind, Token};

impl<'t> Cursor<'t> {
    /// `(move d1 d2 peg3)`, which names what the disc leaves and lands on. On a board, levels follow.
    pub(super) fn pddl_move(self) -> Option<Parsed<'t>> {
        self.whole_pddl_move().or_else(|| self.broken_pddl_move())
    }

    /// One that lacks an object, or names one that the puzzle lacks.
    fn broken_pddl_move(self) -> Option<Parsed<'t>> {
        if self.token().first != b'('
            || !self.ahead(1).says(&["move"])
            || self.peek(2).kind == Kind::Number
        {
            return None;
        }
        let end = self.past_group().filter(|end| self.stands_apart(*end))?;
        let objects = &self.tokens[self.at + 2..end.at - 1];
        let is_english = |token: &Token| {
            matches!(
                token.kind,
                Kind::From | Kind::To | Kind::On | Kind::Arrow | Kind::Dash | Kind::Comma
            )
        };
        let words = objects.iter().filter(|token| token.is_spaced()).count();
        let opens_with_a_disc = self.peek(2).named.disc.is_some()
            || (self.ahead(2).is(&[Kind::Disc]) && !self.peek(3).is_spaced());
        (!objects.iter().any(is_english) && (words == 3 || opens_with_a_disc))
            .then(|| self.broken(self.at + 2, end))
    }

    fn whole_pddl_move(self) -> Option<Parsed<'t>> {
        let in_brackets = self.token().first == b'(';
        self.ahead(usize::from(in_brackets))
            .says(&["move"])
            .then_some(())?;
        let mut at = self.ahead(1 + usize::from(in_brackets));
        let is_call = !in_brackets && at.eat(&[Kind::Open]);
        // Without PDDL's brackets, only names such as `d1` tell it from English.
        let is_object = match at.text(at.token()) {
            [_] => at.is(&[Kind::Disc]) && !at.peek(1).is_spaced(),
            [first, .., last] => first.is_ascii_alphabetic() && last.is_ascii_digit(),
            [] => false,
        };
        if !(in_brackets || is_object) {
            return None;
        }
        let mut dialect = Dialect::Any;
        let mut object = || -> Option<Result<Disc, Peg>> {
            at.at += usize::from(is_call && at.is(&[Kind::Comma]));
            let noun = at.is(&[Kind::Disc, Kind::Peg]).then(|| at.kind());
            at.at += 1 + usize::from(noun.is_some());
            if noun.is_some() && in_brackets {
                dialect = Dialect::OtherObject;
            }
            let (token, name) = (
                at.previous(),
                Cursor {
                    at: at.at - 1,
                    ..at
                },
            );
            match noun {
                Some(Kind::Disc) => name.disc().map(Ok),
                Some(_) => token
                    .number
                    .map(|number| Err(Peg::Numbered(narrow(number)))),
                None => token
                    .named
                    .disc
                    .map(Ok)
                    .or(token.named.stack.map(|stack| Err(Peg::Named(stack)))),
            }
        };
        let (disc, from, to) = (object()?.ok()?, object()?, object()?);
        let has_levels =
            at.token().first.eq_ignore_ascii_case(&b'n') && at.peek(1).number.is_some();
        let [from, to] = [from, to].map(|place| match place {
            Ok(disc) => Peg::On(disc),
            Err(Peg::Named(stack)) if in_brackets && !has_levels => Peg::Floor(stack),
            Err(peg) => peg,
        });
        let end = match (in_brackets, is_call) {
            (true, _) => self
                .past_group()
                .filter(|end| end.at == at.at + 1 || has_levels)?,
            (_, true) => at.is(&[Kind::Close]).then(|| at.ahead(1))?,
            // Fast Downward prints each action's cost.
            _ => Some(
                at.past_group()
                    .filter(|_| at.peek(1).number.is_some())
                    .unwrap_or(at),
            )
            .filter(|end| end.token().ends_line())?,
        };
        Some(Parsed {
            spelled: Spelled {
                disc: Some(disc),
                from: Some(from),
                to,
            },
            dialect,
            values: 3,
            has_verb: true,
            is_action: in_brackets,
            ..Parsed::begin(end, Form::Words)
        })
    }
}
