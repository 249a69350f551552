//! Puzzle ids, as docs/notations.md defines them.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::ops::Range;

use super::{Cell, Setup, split, trim};
use crate::position::check_size;
use crate::{Links, Names, Position, PositionError, PositionErrorKind, Problem, Rules};

const NEWEST_VERSION: usize = 2;

/// Room for the longest names of the most discs.
const MAX_ID_BYTES: usize = 64 << 20;

/// Why a puzzle id was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdError {
    message: String,
    span: Range<usize>,
}

impl IdError {
    pub(super) fn new(message: impl ToString, span: &Range<usize>) -> Self {
        Self {
            message: message.to_string(),
            span: span.clone(),
        }
    }

    /// The bytes at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for IdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for IdError {}

impl Problem {
    /// Reads an [`id`](crate::Puzzle::id). The stacks get their usual names.
    ///
    /// # Errors
    ///
    /// If the text is no id, has a later format version, or describes no valid problem.
    pub fn from_id(id: &str) -> Result<Self, IdError> {
        let (version, whole, parts) = parts_of(id)?;
        if version == Some(2) && parts.len() > 1 {
            return Err(IdError::new(
                "an id of format version 2 is a puzzle's, not a problem's",
                &parts[0],
            ));
        }
        let (Some(1), [_, board, start, goal, links @ ..]) = (version, &parts[..]) else {
            return Err(IdError::new(
                "this is not a puzzle id, such as d1_f3.2.1_2.1-3-0_3-1-2",
                &whole,
            ));
        };
        let rules = add_links(id, read_board(id, board)?, links)?;
        Self::set_up(rules, read_position(id, start), read_position(id, goal))
            .map_err(|error| IdError::new(&error, &error.fault().span().unwrap_or(whole)))
    }
}

/// The version, the id without the space around it, and its parts.
type Parts = (Option<usize>, Range<usize>, Vec<Range<usize>>);

pub(super) fn parts_of(id: &str) -> Result<Parts, IdError> {
    if id.len() > MAX_ID_BYTES {
        return Err(IdError::new(
            format!("an id takes at most {MAX_ID_BYTES} bytes"),
            &(0..0),
        ));
    }
    let whole = trim(id, 0..id.len());
    let parts: Vec<Range<usize>> = split(id, whole.clone(), &['_']).take(7).collect();
    let version = id[parts[0].clone()].strip_prefix('d').and_then(number);
    if let Some(version) = version.filter(|&version| version > NEWEST_VERSION && parts.len() > 1) {
        let message =
            format!("the id has format version {version}, which is newer than this program reads");
        return Err(IdError::new(message, &parts[0]));
    }
    Ok((version, whole, parts))
}

pub(super) fn push_board(id: &mut String, rules: &Rules) {
    match rules.capacities() {
        Some(capacities) => join(id, '.', capacities, push_number),
        None => push_number(id, rules.stack_count()),
    }
}

pub(super) fn push_position(id: &mut String, names: &Names, position: &Position) {
    id.push('_');
    join(id, '-', names.visible_stacks(position), |id, stack| {
        if stack.is_empty() {
            id.push('0');
        }
        join(id, '.', stack, |id, &disc| {
            match names.discs().get(usize::from(disc) - 1) {
                Some(name) if name == "0" => id.push_str(super::ZERO),
                Some(name) => push_name(id, name),
                None => push_number(id, disc.into()),
            }
        });
    });
}

pub(super) fn push_links(id: &mut String, links: &Links) {
    match links {
        Links::All => {}
        Links::Row => id.push_str("_row"),
        Links::Cycle => id.push_str("_cycle"),
        Links::Star => id.push_str("_star"),
        Links::Custom(pairs) if pairs.is_empty() => id.push_str("_none"),
        Links::Custom(pairs) => {
            id.push('_');
            join(id, '.', pairs, |id, &(from, to)| {
                join(id, '-', [from + 1, to + 1], push_number)
            });
        }
    }
}

fn join<T>(
    id: &mut String,
    separator: char,
    items: impl IntoIterator<Item = T>,
    push: impl Fn(&mut String, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        id.extend((index > 0).then_some(separator));
        push(id, item);
    }
}

/// Several times quicker than `write!`, which counts when ids are made by the million.
fn push_number(id: &mut String, number: usize) {
    if number >= 10 {
        push_number(id, number / 10);
    }
    id.push(char::from(b'0' + (number % 10) as u8));
}

pub(super) fn push_name(id: &mut String, name: &str) {
    for byte in name.bytes() {
        if byte.is_ascii_alphanumeric() {
            id.push(byte.into());
        } else {
            write!(id, "%{byte:02X}").expect("a string takes any text");
        }
    }
}

fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn read_board(id: &str, span: &Range<usize>) -> Result<Rules, IdError> {
    let text = &id[span.clone()];
    let first = if text.starts_with(['f', 'h']) {
        span.start + 1
    } else {
        span.end
    };
    Ok(read_sizes(id, first..span.end, span, "f or h, then ")?
        .with_size_rule(text.starts_with('h')))
}

/// Capacities, or a number of pegs. A fault is laid to the whole `board`, which opens with `before`.
pub(super) fn read_sizes(
    id: &str,
    sizes: Range<usize>,
    board: &Range<usize>,
    before: &str,
) -> Result<Rules, IdError> {
    let fault = || {
        IdError::new(
            format!("the board must be {before}capacities such as 3.2.1 or a number of pegs"),
            board,
        )
    };
    let sizes = id[sizes].split('.');
    check_size(sizes.clone().count(), 0).map_err(|error| IdError::new(error, board))?;
    let rules = match sizes
        .map(number)
        .collect::<Option<Vec<usize>>>()
        .ok_or_else(fault)?[..]
    {
        [pegs] => Rules::pegs(pegs),
        ref capacities => Rules::board(capacities),
    };
    rules.map_err(|error| IdError::new(error, board))
}

/// `rest` is the parts after the goal.
pub(super) fn add_links(id: &str, rules: Rules, rest: &[Range<usize>]) -> Result<Rules, IdError> {
    match rest {
        [] => Ok(rules),
        [links] => rules
            .with_links(read_links(id, links)?)
            .map_err(|error| IdError::new(error, links)),
        [_, more, ..] => Err(IdError::new("the id goes on after its links", more)),
    }
}

fn read_links(id: &str, span: &Range<usize>) -> Result<Links, IdError> {
    let stack = |text: &str| number(text)?.checked_sub(1);
    let pair = |text: &str| {
        text.split_once('-')
            .and_then(|(from, to)| stack(from).zip(stack(to)))
    };
    match &id[span.clone()] {
        "row" => Some(Links::Row),
        "cycle" => Some(Links::Cycle),
        "star" => Some(Links::Star),
        "none" => Some(Links::Custom(Vec::new())),
        pairs => pairs
            .split('.')
            .map(pair)
            .collect::<Option<_>>()
            .map(Links::Custom),
    }
    .ok_or_else(|| {
        IdError::new(
            "the links must be row, cycle, star, or pairs such as 1-2.2-3",
            span,
        )
    })
}

pub(super) fn read_position<'a>(
    id: &'a str,
    span: &Range<usize>,
) -> Result<Setup<'a>, PositionError> {
    let text = &id[span.clone()];
    check_size(text.split('-').count(), text.matches('.').count())?;
    let cell = |span: Range<usize>| match unescape(&id[span.clone()]) {
        Some(label) => Ok(Cell { label, span }),
        None => {
            let message = "a disc is written in ASCII letters, digits and escapes such as %20";
            Err(PositionError::new(PositionErrorKind::Syntax, message).at(span))
        }
    };
    let stacks =
        split(id, span.clone(), &['-']).map(|stack| split(id, stack, &['.']).map(cell).collect());
    Setup::new(stacks.collect::<Result<_, _>>()?, span.end)
}

pub(super) fn unescape(text: &str) -> Option<Cow<'_, str>> {
    let (mut bytes, mut name) = (text.bytes(), Vec::new());
    while let Some(byte) = bytes.next() {
        let mut digit = || char::from(bytes.next()?).to_digit(16);
        name.push(match byte {
            b'%' => (digit()? << 4 | digit()?) as u8,
            _ if byte.is_ascii_alphanumeric() => byte,
            _ => return None,
        });
    }
    String::from_utf8(name)
        .ok()
        .filter(|name| !name.is_empty())
        .map(Cow::Owned)
}
