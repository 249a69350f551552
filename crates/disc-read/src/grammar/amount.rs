//! How much a move between tubes is said to carry, and of which colour.
//!
//! The rules decide how much a pour carries, so its amount is passed over. A move carries one ball,
//! so any other amount is a flaw.

use super::cursor::Cursor;
use super::{Expected, Parsed};
use crate::lex::Kind;

impl<'t> Parsed<'t> {
    fn take_amount(&mut self, amount: Cursor<'t>, end: Cursor<'t>) {
        if !amount.puzzle.facts().pours && amount.token().number != Some(1) {
            self.refuse(amount.at, Expected::Move);
        }
        self.end = end;
    }

    /// As in "2 units of red from", "the top 2 red layers from" and "1 ball from".
    pub(super) fn amount_before(&mut self) {
        if !self.end.puzzle.facts().has_tubes {
            return;
        }
        let amount = self.end.past(&[Kind::Filler]);
        let next = amount.ahead(1);
        let is_unit = next.is(&[Kind::Word, Kind::Discs, Kind::Disc, Kind::Symbol]);
        let rest = next.ahead(usize::from(is_unit)).past(&[Kind::Filler]);
        let is_colour = rest.token().named.disc.is_some();
        let end = match rest.peek(1).kind {
            _ if amount.token().number.is_none() => return,
            Kind::Word | Kind::Discs if is_colour && rest.peek(2).kind == Kind::From => {
                rest.ahead(2)
            }
            Kind::From | Kind::Disc if is_colour => rest,
            _ if rest.is(&[Kind::From])
                && (is_unit || (self.has_verb && amount.disc().is_none())) =>
            {
                rest
            }
            _ => return,
        };
        self.take_amount(amount, end);
    }

    /// As in `1 -> 3 (red)` and `1 3 (2 red)`.
    pub(crate) fn colour_after(&mut self) {
        let (at, names) = (self.end, self.end.puzzle.names());
        if !at.puzzle.facts().has_tubes || self.spelled.disc.is_some() || self.flaw.is_some() {
            return;
        }
        let Some(end) = at.past_group().filter(|end| end.at <= at.at + 6) else {
            return;
        };
        let is_amount = |word: &Cursor<'_>| {
            word.is(&[Kind::Comma, Kind::Disc, Kind::Discs])
                || word.kind() == Kind::Number
                || word.says(&["x", "×"])
        };
        let mut words = (1..end.at - at.at - 1)
            .map(|ahead| at.ahead(ahead))
            .filter(|word| !is_amount(word));
        let (Some(colour), None) = (words.next(), words.next()) else {
            return;
        };
        let (named, word) = (
            colour.token().named,
            String::from_utf8_lossy(colour.text(colour.token())).to_lowercase(),
        );
        // `G` may stand for green, and so may a number or an emoji.
        let may_mean_it = |name: &String| {
            word.starts_with(&name.to_lowercase())
                || name.to_lowercase().contains(&word)
                || !name.starts_with(char::is_alphabetic)
        };
        if named.disc.is_some() && named.stack.is_none() {
            self.spelled.disc = named.disc;
            self.has_remarked_disc = true;
        } else if disc_core::is_colour_word(&word)
            && !names.has_numbers()
            && !names.discs().iter().any(may_mean_it)
        {
            self.refuse(colour.at, Expected::Disc);
        }
    }

    /// As in `1 -> 3 (2)`, `1 -> 3 x2` and "twice".
    pub(super) fn amount_after(&mut self) {
        let at = self.end;
        if !at.puzzle.facts().has_tubes {
            return;
        }
        let says = |at: Cursor<'_>, words: &[&str]| {
            words
                .iter()
                .any(|word| at.text(at.token()).eq_ignore_ascii_case(word.as_bytes()))
        };
        let inner = at.past(&[Kind::Open]);
        if says(inner, &["twice", "thrice"]) || says(inner.ahead(1), &["times"]) {
            return self.refuse(inner.at, Expected::Move);
        }
        let amount = inner.ahead(usize::from(says(inner, &["x", "×"])));
        let end = match at.past_group() {
            Some(end)
                if end.at <= at.at + 6 && !amount.ahead(1).is(&[Kind::Comma, Kind::Arrow]) =>
            {
                end
            }
            None if amount.at > at.at => amount.ahead(1),
            _ => return,
        };
        // Before another move, `(2)` is its number.
        if amount.token().number.is_some()
            && (end.token().ends_line() || end.is(&[Kind::Comma, Kind::Semicolon, Kind::Stop]))
        {
            self.take_amount(amount, end);
        }
    }
}

impl Cursor<'_> {
    /// Whether this bracket holds a colour, as in `(red)` and `(2 red)`.
    pub(super) fn opens_a_colour(self) -> bool {
        let named = self
            .peek(1 + usize::from(self.peek(1).number.is_some()))
            .named;
        self.puzzle.facts().has_tubes && named.disc.is_some() && named.stack.is_none()
    }
}
