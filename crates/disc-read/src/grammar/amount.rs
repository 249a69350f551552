//! How much a move between tubes is said to carry.
//!
//! The rules decide how much a pour carries, so its amount is passed over. A move carries one ball,
//! so any other amount is a flaw.

use super::{Cursor, Expected, Parsed};
use crate::lex::Kind::*;

impl<'t> Parsed<'t> {
    pub(super) fn take_amount(&mut self, amount: Cursor<'t>, end: Cursor<'t>) {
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
        if rest.is_other_colour() {
            self.refuse(rest, Expected::Disc);
        }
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
            self.take_remark();
            self.take_amount(amount, end);
        }
    }
}
