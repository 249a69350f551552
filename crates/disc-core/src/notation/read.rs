//! Text to a move, in exactly the forms that are written. Only spacing is free.

use std::borrow::Cow;
use std::fmt;

use super::{End, Notation, Piece};
use crate::text::quoted;
use crate::{Disc, Move, Names, WrittenMove};

/// Why a text is not in a notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    offset: usize,
    expected: Expected,
}

/// It is put into words only when shown, since a reader may try several notations on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Expected {
    Thing(&'static str),
    Word(&'static str, Notation, Names),
    Stack(Names),
}

impl NotationError {
    /// The byte at which the text departs from the notation.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.expected {
            Expected::Thing(thing) => write!(f, "expected {thing}"),
            Expected::Word(word, notation, names) => {
                let example = notation.format_move(names, Move::new(1, 0, 1));
                write!(f, "expected `{word}`, in moves such as {example}")
            }
            Expected::Stack(names) => write!(f, "expected a stack: {}", names.list_stacks()),
        }
    }
}

impl std::error::Error for NotationError {}

impl Notation {
    /// Reads one move, as [`format_move`](Self::format_move) writes it.
    ///
    /// # Errors
    ///
    /// If the text is not exactly one move in this notation, or uses a name that `names` lacks.
    pub fn parse_move(self, names: &Names, text: &str) -> Result<WrittenMove, NotationError> {
        let mut reader = Reader {
            notation: self,
            names,
            text,
            at: 0,
        };
        let written = reader.step()?;
        reader.finish()?;
        Ok(written)
    }
}

struct Reader<'a> {
    notation: Notation,
    names: &'a Names,
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn step(&mut self) -> Result<WrittenMove, NotationError> {
        let mut written = WrittenMove {
            disc: None,
            from: None,
            to: 0,
        };
        for &piece in self.notation.template() {
            let (end, stack) = match piece {
                Piece::Text(words) => {
                    self.words(words)?;
                    continue;
                }
                Piece::Disc | Piece::DiscValue => {
                    written.disc = Some(self.disc(matches!(piece, Piece::DiscValue))?);
                    continue;
                }
                Piece::Name(end) => (end, self.stack_name()?),
                Piece::Number(end, base) => {
                    // A number off the board is read, so that replay can call it illegal.
                    let number = usize::try_from(self.number("a stack's number")?).ok();
                    (
                        end,
                        number
                            .and_then(|number| number.checked_sub(base))
                            .unwrap_or(usize::MAX),
                    )
                }
            };
            match end {
                End::From => written.from = Some(stack),
                End::To => written.to = stack,
            }
        }
        Ok(written)
    }

    fn disc(&mut self, in_quotes: bool) -> Result<Disc, NotationError> {
        if self.names.has_numbers() {
            return Ok(self.names.disc_numbered(self.number("a disc's number")?));
        }
        let quote = if in_quotes { "\"" } else { "" };
        self.words(quote)?;
        let index = self
            .name(self.names.discs())
            .ok_or_else(|| self.expected("a disc's name"))?;
        self.words(quote)?;
        Ok(index as Disc + 1)
    }

    fn stack_name(&mut self) -> Result<usize, NotationError> {
        let found = self.name(self.names.stacks());
        found.ok_or_else(|| self.fault(Expected::Stack(self.names.clone())))
    }

    /// Takes the longest of `names` that stands here.
    fn name(&mut self, names: &[String]) -> Option<usize> {
        let rest = self.rest();
        let lengths = names.iter().enumerate().filter_map(|(index, name)| {
            let written = match name.trim() {
                name if self.notation.is_list() => Cow::Owned(quoted::escape(name)),
                name => Cow::Borrowed(name),
            };
            rest.starts_with(&*written)
                .then_some((written.len(), index))
        });
        let (length, index) = lengths.max()?;
        self.at += length;
        Some(index)
    }

    fn number(&mut self, what: &'static str) -> Result<u128, NotationError> {
        let rest = self.rest();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..digits].parse().map_err(|_| self.expected(what))?;
        self.at += digits;
        Ok(number)
    }

    fn words(&mut self, words: &'static str) -> Result<(), NotationError> {
        if self.text[self.at..].starts_with(words) {
            self.at += words.len();
            return Ok(());
        }
        for word in words
            .split(' ')
            .flat_map(|word| word.split_inclusive(['(', '"']))
        {
            if !self.rest().starts_with(word) {
                return Err(self.fault(Expected::Word(word, self.notation, self.names.clone())));
            }
            self.at += word.len();
        }
        Ok(())
    }

    /// Skips spaces, and in a list line breaks too.
    fn rest(&mut self) -> &'a str {
        if self
            .text
            .as_bytes()
            .get(self.at)
            .is_some_and(u8::is_ascii_graphic)
        {
            return &self.text[self.at..];
        }
        let list = self.notation.is_list();
        let rest = self.text[self.at..]
            .trim_start_matches(|c: char| c.is_whitespace() && (list || !matches!(c, '\r' | '\n')));
        self.at = self.text.len() - rest.len();
        rest
    }

    fn finish(&mut self) -> Result<(), NotationError> {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        if self.at < self.text.len() {
            return Err(self.expected("nothing more"));
        }
        Ok(())
    }

    fn expected(&self, what: &'static str) -> NotationError {
        self.fault(Expected::Thing(what))
    }

    fn fault(&self, expected: Expected) -> NotationError {
        NotationError {
            offset: self.at,
            expected,
        }
    }
}
