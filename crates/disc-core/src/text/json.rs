//! Stacks as JSON or Python writes them: `[[1,5],[4],[2,3]]`, `((2, 1), (), ())` or
//! `{"A": [2, 1], "B": []}`. Read here so that an error can point into the text.

use std::borrow::Cow;
use std::ops::Range;

use super::header::{Header, letters, names_a_height, names_stacks};
use super::{Cell, Stacks, quoted, trim};
use crate::{PositionError, PositionErrorKind};

pub(super) enum Shape<'a> {
    /// With their keys, if they have any.
    Stacks(Stacks<'a>, Vec<Cell<'a>>),
    /// One list of the board's cells.
    Cells(Vec<Cell<'a>>),
}

/// A disc's name may begin with a bracket too, but then there are bars between the stacks.
pub(super) fn applies(text: &str) -> bool {
    let opens_data = |rest: &str| rest.trim_start().starts_with(['(', '[', '"', '\'']);
    text.starts_with('[')
        || (text.starts_with(['(', '{']) && (opens_data(&text[1..]) || !text.contains(['/', '|'])))
}

pub(super) fn read(text: &str, span: Range<usize>) -> Result<Shape<'_>, PositionError> {
    let mut reader = Reader {
        text,
        span,
        is_loose: false,
        capacities: Vec::new(),
    };
    let shape = if reader.rest().starts_with('{') {
        let (keys, stacks) = reader.list("{", Reader::entry)?.into_iter().unzip();
        Shape::Stacks(stacks, keys)
    } else if reader.rest()[1..]
        .trim_start()
        .starts_with(['[', '(', ']', ')'])
    {
        Shape::Stacks(reader.list("[(", Reader::stack)?, Vec::new())
    } else {
        Shape::Cells(reader.stack()?)
    };
    reader.finish(shape)
}

/// Also takes names without quotes, a word in place of an empty stack, an object for each stack, and
/// an object that holds the stacks beside other fields. The cells of a flat list are whole tubes.
pub(super) fn read_loosely<'a>(
    text: &'a str,
    span: Range<usize>,
    header: &mut Header<'a>,
) -> Result<Shape<'a>, PositionError> {
    let mut reader = Reader {
        text,
        span: span.clone(),
        is_loose: true,
        capacities: Vec::new(),
    };
    if !reader.rest().starts_with('{') {
        let shape = reader.tubes()?;
        header.capacities.append(&mut reader.capacities);
        return reader.finish(shape);
    }
    let members = reader.list("{", Reader::member)?;
    header.capacities.append(&mut reader.capacities);
    for (key, value) in &members {
        if let Err(value) = value {
            header.field(key, value)?;
        }
    }
    let holds_stacks = |(key, value): &Member<'_>| match value {
        Ok(Shape::Stacks(stacks, _)) => !stacks.is_empty(),
        Ok(Shape::Cells(_)) => names_stacks(&key.label),
        Err(_) => false,
    };
    let mut holders = members.into_iter().filter(holds_stacks);
    match (holders.next(), holders.next()) {
        (_, Some((key, _))) => Err(key.error(
            PositionErrorKind::Syntax,
            "the JSON holds more than one list of stacks".to_owned(),
        )),
        (Some((_, Ok(shape))), _) => reader.finish(shape),
        _ => read(text, span),
    }
}

/// The members of an object, read loosely.
pub(super) fn read_members(
    text: &str,
    span: Range<usize>,
) -> Result<Vec<Member<'_>>, PositionError> {
    let mut reader = Reader {
        text,
        span,
        is_loose: true,
        capacities: Vec::new(),
    };
    let members = reader.list("{", Reader::member)?;
    reader.finish(members)
}

/// A key, with a list or else a plain value.
pub(super) type Member<'a> = (Cell<'a>, Result<Shape<'a>, Cell<'a>>);

struct Reader<'a> {
    text: &'a str,
    span: Range<usize>,
    is_loose: bool,
    /// Those that tubes in the form of objects have stated.
    capacities: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn rest(&mut self) -> &'a str {
        self.span = trim(self.text, self.span.clone());
        &self.text[self.span.clone()]
    }

    fn finish<T>(&mut self, value: T) -> Result<T, PositionError> {
        match self.rest() {
            "" => Ok(value),
            _ => Err(self.expected("nothing after its last bracket")),
        }
    }

    fn tubes(&mut self) -> Result<Shape<'a>, PositionError> {
        let item = |reader: &mut Self| {
            if reader.rest().starts_with(['[', '(']) {
                Ok((reader.stack()?, true))
            } else if reader.rest().starts_with('{') {
                Ok((reader.tube_object()?, true))
            } else {
                Ok((vec![reader.cell()?], false))
            }
        };
        let (stacks, are_lists): (Stacks<'a>, Vec<bool>) =
            self.list("[(", item)?.into_iter().unzip();
        Ok(if are_lists.contains(&true) || stacks.is_empty() {
            Shape::Stacks(stacks, Vec::new())
        } else {
            Shape::Cells(stacks.concat())
        })
    }

    /// As in `{"id": 0, "balls": ["g", "p"], "capacity": 4}`.
    fn tube_object(&mut self) -> Result<Vec<Cell<'a>>, PositionError> {
        let opening = self.expected("a list of discs in each tube");
        let members = self.list("{", |reader| {
            let key = reader.key()?;
            if reader.rest().starts_with(['[', '(']) {
                Ok((key, Ok(reader.stack()?)))
            } else {
                Ok((key, Err(reader.cell()?)))
            }
        })?;
        let mut discs = None;
        for (key, value) in members {
            let name = letters(&key.label);
            let is_label = ["id", "index", "name", "label", "number"]
                .iter()
                .any(|word| name.ends_with(word));
            match value {
                Ok(list) if discs.is_none() => discs = Some(list),
                Err(value)
                    if names_a_height(&name)
                        && let Ok(capacity) = value.label.parse() =>
                {
                    self.capacities.push(capacity)
                }
                Err(value) if is_label || value.label.eq_ignore_ascii_case("false") => {}
                // It may change the rules, as `"locked": true` does.
                _ => {
                    let message = format!("it is not known what {:?} means for a tube", key.label);
                    return Err(key.error(PositionErrorKind::Syntax, message));
                }
            }
        }
        discs.ok_or(opening)
    }

    fn member(&mut self) -> Result<Member<'a>, PositionError> {
        let key = self.key()?;
        Ok((
            key,
            if self.rest().starts_with(['[', '(']) {
                Ok(self.tubes()?)
            } else {
                Err(self.cell()?)
            },
        ))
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
        openers: &str,
        item: impl Fn(&mut Self) -> Result<T, PositionError>,
    ) -> Result<Vec<T>, PositionError> {
        let close = match openers.chars().find(|&open| self.eat(open)) {
            Some('[') => ']',
            Some('(') => ')',
            Some(_) => '}',
            None => return Err(self.expected("a [ to open a stack, as in [[1,5],[4],[2,3]]")),
        };
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(',') && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("a comma or a {close}")));
            }
        }
        Ok(items)
    }

    fn stack(&mut self) -> Result<Vec<Cell<'a>>, PositionError> {
        self.list("[(", Self::cell)
    }

    fn entry(&mut self) -> Result<(Cell<'a>, Vec<Cell<'a>>), PositionError> {
        Ok((self.key()?, self.stack()?))
    }

    fn key(&mut self) -> Result<Cell<'a>, PositionError> {
        let key = self.cell()?;
        if !self.eat(':') {
            return Err(self.expected("a colon after a stack's name"));
        }
        Ok(key)
    }

    fn cell(&mut self) -> Result<Cell<'a>, PositionError> {
        let rest = self.rest();
        let bare = || {
            rest[..rest
                .find([',', ':', '[', ']', '(', ')', '{', '}', '"', '\'', '\n'])
                .unwrap_or(rest.len())]
                .trim_end()
        };
        let (label, length) = match rest.bytes().take_while(u8::is_ascii_digit).count() {
            _ if self.is_loose
                && !bare().is_empty()
                && !bare().ends_with(".0")
                && !bare().contains(' ') =>
            {
                (Cow::Borrowed(bare()), bare().len())
            }
            0 => match quoted::read(rest) {
                Some((name, length)) => (Cow::Owned(name), length),
                None => return Err(self.expected("a disc: a whole number, or a name in quotes")),
            },
            // A table of numbers writes 2 as 2.0.
            digits => {
                let zeros = rest[digits..].strip_prefix(".0").map_or(0, |more| {
                    2 + more.bytes().take_while(|&digit| digit == b'0').count()
                });
                (Cow::Borrowed(&rest[..digits]), digits + zeros)
            }
        };
        let start = self.span.start;
        self.span.start += length;
        Ok(Cell {
            label,
            span: start..self.span.start,
        })
    }
}
