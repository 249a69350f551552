//! How much a move between tubes is said to carry, and of which colour.
//!
//! The rules decide how much a pour carries, so its amount is passed over. A move carries one ball,
//! so any other amount is a flaw.

use super::{Cursor, Expected, Parsed, when};
use crate::lex::Kind::*;

impl<'t> Parsed<'t> {
    fn take_amount(&mut self, amount: Cursor<'t>, end: Cursor<'t>) {
        if !amount.puzzle.facts().pours && amount.number != Some(1) {
            self.refuse(amount, Expected::Move);
        }
        self.end = end;
    }

    /// As in "2 units of red from", "the top 2 red layers from" and "1 ball from".
    pub(super) fn amount_before(&mut self) {
        let amount = self.end.past(&[Filler]);
        if !amount.puzzle.facts().has_tubes || !amount.is_number() {
            return;
        }
        let mut rest = amount.next();
        let has_unit = rest.eat(&[Word, Discs, DiscNoun, Symbol]);
        rest = rest.past(&[Filler]);
        let is_colour = rest.named.disc.is_some();
        let is_amount = has_unit || (self.has_verb && amount.disc().is_none());
        let end = match rest.next().kind {
            Word | Discs if is_colour && rest.ahead(2).kind == From => rest.ahead(2),
            From | DiscNoun if is_colour => rest,
            _ if rest.is(&[From]) && is_amount => rest,
            _ => return,
        };
        self.take_amount(amount, end);
    }

    /// As in `1 -> 3 (red)` and `1 3 (2 red)`.
    pub(crate) fn colour_after(&mut self) {
        let (at, names) = (self.end, self.end.puzzle.names());
        let is_wanted = at.puzzle.facts().has_tubes && self.spelled.disc.is_none();
        let Some(colour) = when(is_wanted && self.is_sound(), || at.lone_word()) else {
            return;
        };
        let word = String::from_utf8_lossy(colour.text()).to_lowercase();
        // `G` may stand for green, and so may a number or an emoji.
        let may_mean_it = |name: &String| {
            let name = name.to_lowercase();
            word.starts_with(&name)
                || name.contains(&word)
                || !name.starts_with(char::is_alphabetic)
        };
        let may_be_known = names.has_numbers() || names.discs().iter().any(may_mean_it);
        if colour.names_only_a_disc() {
            if at.next().is_number() {
                self.take_amount(at.next(), at);
            }
            self.spelled.disc = colour.named.disc;
            self.has_remarked_disc = true;
        } else if disc_core::is_colour_word(&word) && !may_be_known {
            self.refuse(colour, Expected::Disc);
        }
        // Or else the remark would be taken for the broken move.
        if let (Some(_), Some(end)) = (self.flaw, at.past_group()) {
            self.end = end;
        }
    }

    /// As in `1 -> 3 (2)`, `1 -> 3 x2` and "twice".
    pub(super) fn amount_after(&mut self) {
        let (at, inner) = (self.end, self.end.past(&[Open]));
        if !at.puzzle.facts().has_tubes {
            return;
        } else if inner.says(&["twice", "thrice"]) || inner.next().says(&["times"]) {
            return self.refuse(inner, Expected::Move);
        }
        // A colour may be called X.
        let is_times = inner.text().eq_ignore_ascii_case(b"x") || inner.says(&["×"]);
        let amount = inner.ahead(usize::from(is_times));
        let end = match at.past_group() {
            Some(end) if end.at <= at.at + 6 && !amount.next().is(&[Comma, Arrow]) => end,
            None if amount.at > at.at => amount.next(),
            _ => return,
        };
        // Before another move, `(2)` is its number.
        if amount.is_number() && (end.ends_line() || end.is(&[Comma, Semicolon, Stop])) {
            self.colour_after();
            self.take_amount(amount, end);
        }
    }
}

impl Cursor<'_> {
    /// The one word that this bracket holds beside an amount.
    fn lone_word(self) -> Option<Self> {
        let end = self.past_group().filter(|end| end.at <= self.at + 6)?;
        let is_amount =
            |it: &Self| it.is_number() || it.is(&[Comma, DiscNoun, Discs]) || it.says(&["x", "×"]);
        let mut words = self.next().up_to(end.back(1)).filter(|it| !is_amount(it));
        words.next().filter(|_| words.next().is_none())
    }

    /// Whether this bracket holds a colour, as in `(red)` and `(2 red)`.
    pub(super) fn opens_a_colour(self) -> bool {
        let colour = self.ahead(1 + usize::from(self.next().is_number()));
        self.puzzle.facts().has_tubes && colour.names_only_a_disc()
    }
}
