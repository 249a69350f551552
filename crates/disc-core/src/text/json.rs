//! Stacks as JSON: `[[1,5],[4],[2,3]]`. Read here so that an error can point into the text.

use std::borrow::Cow;
use std::ops::Range;

use super::{Cell, quoted, trim};
use crate::{PositionError, PositionErrorKind};

pub(super) fn read(text: &str, span: Range<usize>) -> Result<Vec<Vec<Cell<'_>>>, PositionError> {
    let mut reader = Reader { text, span };
    let stacks = reader.list(|reader| reader.list(Reader::cell))?;
    match reader.rest() {
        "" => Ok(stacks),
        _ => Err(reader.expected("nothing after the last ]")),
    }
}

struct Reader<'a> {
    text: &'a str,
    span: Range<usize>,
}

impl<'a> Reader<'a> {
    fn rest(&mut self) -> &'a str {
        self.span = trim(self.text, self.span.clone());
        &self.text[self.span.clone()]
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        self.span.start += usize::from(found);
        found
    }

    fn expected(&mut self, what: &str) -> PositionError {
        let width = self.rest().chars().next().map_or(0, char::len_utf8);
        PositionError::new(PositionErrorKind::Syntax, format!("the JSON needs {what}"))
            .at(self.span.start..self.span.start + width)
    }

    fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, PositionError>,
    ) -> Result<Vec<T>, PositionError> {
        if !self.eat('[') {
            return Err(self.expected("a [ to open a stack, as in [[1,5],[4],[2,3]]"));
        }
        let mut items = Vec::new();
        while !self.eat(']') {
            if !items.is_empty() && !self.eat(',') {
                return Err(self.expected("a comma or a ]"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn cell(&mut self) -> Result<Cell<'a>, PositionError> {
        let rest = self.rest();
        let (label, length) = match rest.bytes().take_while(u8::is_ascii_digit).count() {
            0 => match quoted::read(rest) {
                Some((name, length)) => (Cow::Owned(name), length),
                None => return Err(self.expected("a disc: a whole number, or a name in quotes")),
            },
            digits => (Cow::Borrowed(&rest[..digits]), digits),
        };
        let start = self.span.start;
        self.span.start += length;
        Ok(Cell {
            label,
            span: start..self.span.start,
        })
    }
}
