//! Levels as people write them: `ABAB;BABA;;`, one tube a line, or loose JSON.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Cell, Stacks, json, split, trim};
use crate::position::check_size;
use crate::{PositionError, PositionErrorKind as Kind};

/// Ways to write an empty cell or an empty tube.
const NOTHING: [&str; 12] = [
    "", "empty", "(empty)", "null", "none", "nil", "-", "–", "—", "_", ".", "·",
];

/// Words that are one disc even where they stand alone in their tube.
const COLOURS: [&str; 14] = [
    "red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink", "brown", "gray", "grey",
    "black", "white", "lime",
];

/// A position before its empty cells are dropped.
pub(super) struct Level<'a> {
    pub(super) stacks: Stacks<'a>,
    pub(super) keys: Vec<Cell<'a>>,
    /// The capacity that the text states.
    pub(super) height: Option<usize>,
}

/// Whether a text has the separators or the brackets of a level.
pub(super) fn applies(text: &str) -> bool {
    json::applies(text)
        || text.contains(['/', '|', ';', '\n', '\r'])
        || (text.contains(',') && text.contains(char::is_alphabetic))
}

/// With `spells`, a tube that is one word has a disc for each of its characters.
pub(super) fn read(text: &str, spells: bool) -> Result<Level<'_>, PositionError> {
    let span = trim(text, 0..text.len());
    let body = &text[span.clone()];
    let has_lines = body.contains(['\n', '\r']);
    let is_list_a_line = has_lines
        && body.starts_with(['[', '('])
        && !body[1..].trim_start().starts_with(['[', '('])
        && body
            .lines()
            .next()
            .is_some_and(|line| line.contains([']', ')']));
    let (tubes, height) = if json::applies(body) && !is_list_a_line {
        match json::read_loosely(text, span)? {
            (json::Shape::Stacks(stacks, keys), height) => {
                return Ok(Level {
                    stacks,
                    keys,
                    height,
                });
            }
            (json::Shape::Cells(tubes), height) => (tubes, height),
        }
    } else if has_lines && !lines(text).any(|line| text[line].contains(['/', ';'])) {
        (tubes_of_lines(text)?, None)
    } else {
        let separators: &[char] = if body.contains(['/', '|', ';']) {
            &['/', '|', ';']
        } else {
            &[',']
        };
        let content = || lines(text).filter(|line| !line.is_empty());
        let span = content().next().map_or(0, |line| line.start)
            ..content().last().map_or(0, |line| line.end);
        (
            split(text, span, separators)
                .map(|tube| Cell::of(text, tube))
                .collect(),
            None,
        )
    };
    check_size(tubes.len(), 0)?;
    Ok(Level {
        stacks: divide(&tubes, spells)?,
        keys: Vec::new(),
        height,
    })
}

/// The trimmed lines, without comments and code fences.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ending: &[char] = if text.contains('\n') {
        &['\n']
    } else {
        &['\r']
    };
    let is_comment = |line: &str| {
        let is_colour = |rest: &str| rest.bytes().take_while(u8::is_ascii_hexdigit).count() == 6;
        line.starts_with("```") || line.strip_prefix('#').is_some_and(|rest| !is_colour(rest))
    };
    let end = text.strip_suffix(ending).unwrap_or(text).len();
    split(text, 0..end, ending).filter(move |line| !is_comment(&text[line.clone()]))
}

/// A blank line is an empty tube, unless the text marks its empty tubes in another way.
fn tubes_of_lines(text: &str) -> Result<Vec<Cell<'_>>, PositionError> {
    let lines: Vec<Range<usize>> = lines(text).skip_while(Range::is_empty).collect();
    let tube = |line: &Range<usize>| {
        // As in `Tube 3: red blue`, `3. red blue` and `[red, blue],`.
        let whole = &text[line.clone()];
        let numbered = whole.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_number = numbered
            .strip_prefix(". ")
            .or(numbered.strip_prefix(") "))
            .filter(|_| numbered.len() < whole.len());
        let rest = whole
            .split_once(':')
            .map(|(_, rest)| rest)
            .or(after_number)
            .unwrap_or(whole);
        let is_edge = |c: char| c.is_whitespace() || "[]()|,".contains(c);
        let start = line.end - rest.trim_start_matches(is_edge).len();
        Cell::of(text, start..start + rest.trim_matches(is_edge).len())
    };
    let written: Vec<Cell<'_>> = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(tube)
        .collect();
    let is_empty = |tube: &Cell<'_>| {
        tube.label
            .split([',', ' ', '|'])
            .all(|word| is_nothing(word) || word.chars().all(|c| "0._-".contains(c)))
    };
    if written.iter().any(is_empty) {
        return Ok(written);
    }
    let is_double_spaced = written.len() > 2
        && lines
            .windows(2)
            .all(|pair| pair.iter().any(Range::is_empty));
    if is_double_spaced {
        let message = "blank lines may be spacing or empty tubes; write - for each empty tube";
        return Err(PositionError::new(Kind::Syntax, message).at(lines[1].clone()));
    }
    Ok(lines.iter().map(tube).collect())
}

fn is_nothing(word: &str) -> bool {
    NOTHING.iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// Cuts tubes into discs: at commas if any tube has one, else at spaces, else into characters.
fn divide<'a>(tubes: &[Cell<'a>], spells: bool) -> Result<Stacks<'a>, PositionError> {
    let any = |test: fn(char) -> bool| tubes.iter().any(|tube| tube.label.contains(test));
    let are_numbers = !any(|c| !c.is_ascii_digit() && !c.is_whitespace() && c != ',');
    let (has_commas, has_spaces) = (any(|c| c == ',' || c == '|'), any(char::is_whitespace));
    let is_word = |tube: &Cell<'_>| {
        is_nothing(&tube.label)
            || tube.is_empty()
            || COLOURS
                .iter()
                .any(|colour| colour.eq_ignore_ascii_case(&tube.label))
    };
    let spells = spells && !tubes.iter().all(is_word);
    let discs = |tube: &Cell<'a>| {
        let words: Vec<&str> = match &*tube.label {
            text if is_nothing(text) => Vec::new(),
            text if has_commas => text.split([',', '|']).map(str::trim).collect(),
            text if has_spaces => text.split_whitespace().collect(),
            text if spells => text.graphemes(true).collect(),
            text => vec![text],
        };
        check_size(0, words.len())?;
        if has_commas && words.contains(&"") && !words.iter().all(|word| word.is_empty()) {
            return Err(tube.error(Kind::Syntax, "a comma needs a disc on each side".to_owned()));
        }
        let words = words
            .into_iter()
            .flat_map(|word| word.split(move |c: char| are_numbers && c == ' '))
            .filter(|word| !word.is_empty());
        Ok(words
            .map(|word| tube.part(word.trim_matches(['"', '\''])))
            .collect())
    };
    tubes.iter().map(discs).collect()
}

impl<'a> Cell<'a> {
    /// `word` is a slice of the label. A label in quotes keeps its whole place for each part.
    fn part(&self, word: &str) -> Self {
        let start = word.as_ptr().addr() - self.label.as_ptr().addr();
        match self.label {
            Cow::Borrowed(label) => Self {
                label: Cow::Borrowed(&label[start..start + word.len()]),
                span: self.span.start + start..self.span.start + start + word.len(),
            },
            Cow::Owned(_) => Self {
                label: Cow::Owned(word.to_owned()),
                span: self.span.clone(),
            },
        }
    }
}

impl Level<'_> {
    /// Writes every empty cell as 0. Programs also number colours from 0, which shows where a tube
    /// is empty without zeros, and the zeros are mixed in and as many as another colour.
    pub(super) fn mark_empty_cells(&mut self, has_colours: bool) {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        self.stacks
            .iter()
            .flatten()
            .for_each(|cell| *counts.entry(&cell.label).or_default() += 1);
        let is_mixed = |stack: &Vec<Cell<'_>>| {
            stack.iter().any(Cell::is_empty) && !stack.iter().all(Cell::is_empty)
        };
        let is_zero_a_colour = has_colours
            && counts.remove("0") == counts.into_values().max()
            && self.stacks.iter().any(Vec::is_empty)
            && self.stacks.iter().any(is_mixed);
        for cell in self.stacks.iter_mut().flatten() {
            if is_zero_a_colour && cell.is_empty() {
                cell.label = Cow::Borrowed(super::ZERO);
            } else if is_nothing(&cell.label) {
                cell.label = Cow::Borrowed("0");
            }
        }
    }
}
