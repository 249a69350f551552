//! A place among the tokens, from which the grammar reads on. Copying one is how it looks ahead.

use disc_core::{Disc, Puzzle};

use crate::lex::{Kind, Token};
use crate::window::{Site, Window};

/// How far a run of filler words may reach, which keeps reading linear.
const MAX_SKIPPED: usize = 6;

/// No move or position nests deeper, and giving up here keeps reading linear too.
const MAX_DEPTH: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'t> {
    pub(crate) tokens: &'t [Token],
    pub(crate) at: usize,
    pub(crate) window: &'t Window,
    pub(crate) puzzle: &'t Puzzle,
}

impl<'t> Cursor<'t> {
    pub(crate) fn peek(&self, ahead: usize) -> &'t Token {
        self.tokens.get(self.at + ahead).unwrap_or(&Token::END)
    }

    pub(crate) fn token(&self) -> &'t Token {
        self.peek(0)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.token().kind
    }

    pub(crate) fn previous(&self) -> &'t Token {
        self.tokens
            .get(self.at.wrapping_sub(1))
            .unwrap_or(&Token::END)
    }

    #[must_use]
    pub(crate) fn ahead(self, tokens: usize) -> Self {
        Self {
            at: self.at + tokens,
            ..self
        }
    }

    /// Whether the token is of one of these kinds, and names nothing.
    pub(crate) fn is(&self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.kind()) && !self.token().is_value()
    }

    pub(crate) fn eat(&mut self, kinds: &[Kind]) -> bool {
        let found = self.is(kinds);
        self.at += usize::from(found);
        found
    }

    /// Passes a few tokens of these kinds.
    pub(crate) fn skip(&mut self, kinds: &[Kind]) {
        let limit = self.at + MAX_SKIPPED;
        while self.at < limit && self.eat(kinds) {}
    }

    #[must_use]
    pub(crate) fn past(mut self, kinds: &[Kind]) -> Self {
        self.skip(kinds);
        self
    }

    /// The tokens from here to the end of the line, or to one that `ends`; at most `most` of them.
    pub(crate) fn until(&self, most: usize, ends: impl Fn(&Token) -> bool) -> &'t [Token] {
        let rest = self.tokens.get(self.at..).unwrap_or_default();
        let inside = |token: &&Token| !token.ends_line() && !ends(token);
        &rest[..rest.iter().take(most).take_while(inside).count()]
    }

    /// Just past the bracket that closes the one here.
    pub(crate) fn past_group(self) -> Option<Self> {
        let mut depth = 0;
        for (token, length) in self.tokens.get(self.at..)?.iter().zip(1..) {
            match token.kind {
                Kind::Open if depth < MAX_DEPTH => depth += 1,
                Kind::Close if depth == 1 => return Some(self.ahead(length)),
                _ if depth == 0 => break,
                Kind::Close => depth -= 1,
                Kind::Open | Kind::Mark(_) => break,
                _ => {}
            }
        }
        None
    }

    /// The disc that the token names or numbers.
    pub(crate) fn disc(&self) -> Option<Disc> {
        let token = self.token();
        let names = self.puzzle.names();
        let number = token.number.filter(|_| names.has_numbers());
        token
            .named
            .disc
            .or(number.map(|number| names.disc_numbered(number.into())))
    }

    /// The text from here to another cursor.
    pub(crate) fn site(&self, end: Self) -> Site<'t> {
        let last = self.tokens.last().map_or(Token::END.start, Token::end);
        let start = self.tokens.get(self.at).map_or(last, |token| token.start);
        let end = self.tokens[..end.at.min(self.tokens.len())]
            .last()
            .filter(|_| end.at > self.at);
        Site {
            window: self.window,
            start,
            end: end.map_or(start, Token::end),
        }
    }

    pub(crate) fn text(&self, token: &Token) -> &'t [u8] {
        match token.kind {
            // It has no place, and the window may have left the start behind.
            Kind::End => &[],
            _ => self.window.between(token.start.byte, token.end().byte),
        }
    }
}

/// Caps a number at a value that no disc or stack has, so that it stays illegal.
pub(crate) fn narrow(number: u64) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX)
}
