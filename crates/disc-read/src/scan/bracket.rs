//! Lists in brackets, where every item must be a move.

use super::{Scanned, Scanner};
use crate::Deviation;
use crate::Player;
use crate::event::{Event, Force, Gap};
use crate::grammar::cursor::Cursor;
use crate::grammar::signs::Opening;
use crate::lex::Kind;

impl<P: Player> Scanner<'_, P> {
    /// A sentence on a line of its own is prose even in brackets. Moves set out otherwise than the
    /// list's show that it was given up.
    pub(super) fn begin_line_in_list<'t>(&mut self, at: Cursor<'t>) -> Scanned<'t> {
        let words = at.until(64, |_| false);
        let first = at.past(&[Kind::Open]).token();
        let is_word = first.first.is_ascii_alphabetic()
            && (!at.is(&[Kind::Open]) || at.token().first == b'(' && !first.is_value());
        let is_item = first.is_quoted() || !is_word;
        let found = at
            .any_move()
            .or_else(|| at.bare())
            .filter(|it| it.values >= 2);
        let is_other =
            found.is_some_and(|it| self.last_form.is_some_and(|form| form != it.form)) && !is_item;
        if is_other
            || at.is(&[Kind::Bullet])
            || (at.numbering().is_some()
                && found.is_none()
                && self.last_form.is_some()
                && !at.is(&[Kind::Open]))
        {
            self.bracket = None;
            self.emit(Event::Gap(Gap::End), at, at)?;
            return self.begin_line(at);
        }
        let is_sentence =
            words.last().is_some_and(|last| last.kind != Kind::Comma) && !at.is_garbled();
        self.line.has_prose = !is_item && found.is_none() && is_sentence && !self.is_cut(at);
        Ok(at)
    }

    /// Reads one item of the list whose bracket is open. Every item must be a move.
    pub(super) fn item<'t>(&mut self, at: Cursor<'t>) -> Scanned<'t> {
        let next = at.ahead(1);
        if at.is(&[Kind::Comma, Kind::Semicolon, Kind::Stop]) {
            self.picker
                .current
                .iter_mut()
                .for_each(|list| list.has_comma = at.is(&[Kind::Comma]));
            return Ok(next);
        } else if at.is(&[Kind::Close]) {
            if at.previous().kind == Kind::Comma {
                self.tolerate(Deviation::Wording, at);
            }
            let is_tuple = self.bracket.take() != Some(Opening::List);
            (self.line.has_item, self.line.last) = (true, None);
            return self.emit(
                Event::Close,
                at,
                next.ahead(usize::from(is_tuple && next.is(&[Kind::Close]))),
            );
        }
        if self.last_form.is_none()
            && let Some((position, end)) = at.position()
        {
            return self.emit(Event::Position(position), at, end);
        }
        let found = at.any_move().or_else(|| at.bare());
        let group = || at.past_group();
        match found {
            Some(it)
                if it.flaw.is_none()
                    && !(self.is_last && it.end.kind() == Kind::End && self.is_cut(at)) =>
            {
                self.report(it, at, Force::Firm)
            }

            _ if self.is_last && self.is_open_to_the_end(at) => {
                self.emit(Event::Cut, at, at.ahead(at.tokens.len() - at.at))
            }
            Some(it) => self.report(it, at, Force::Firm),
            None if self.last_form.is_some()
                && next.is(&[Kind::Open])
                && at.opening().is_some() =>
            {
                self.open(at)
            }
            None => self.refuse(at, group().unwrap_or(next), None, Force::Firm),
        }
    }

    /// Whether the text ends inside the item that starts here.
    fn is_open_to_the_end(&self, at: Cursor<'_>) -> bool {
        let rest = &at.tokens[at.at..];
        match at.kind() {
            Kind::Open => {
                rest.len() < 256
                    && at.past_group().is_none()
                    && !rest.iter().any(|token| matches!(token.kind, Kind::Mark(_)))
                    && (at.token().first == b'{'
                        || !rest[1..].iter().any(|token| token.kind == Kind::Open))
            }
            _ => {
                rest.len() < 16
                    && !rest.iter().any(|token| {
                        matches!(
                            token.kind,
                            Kind::Comma | Kind::Close | Kind::Break | Kind::Mark(_)
                        )
                    })
            }
        }
    }

    pub(super) fn open<'t>(&mut self, at: Cursor<'t>) -> Scanned<'t> {
        let (opening, inside) = at.opening().unwrap_or((Opening::List, at.ahead(1)));
        (self.bracket, self.last_form) = (Some(opening), None);
        (self.line.has_prose, self.line.has_item) = (false, true);
        self.emit(Event::Open(opening), at, inside)
    }
}
