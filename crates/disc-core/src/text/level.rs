//! Levels as people write them: `ABAB;BABA;;`, one tube a line, or loose JSON.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use super::header::Header;
use super::{Cell, Stacks, json, lines, trim};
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
    pub(super) header: Header<'a>,
    pub(super) is_json: bool,
}

/// Whether a text has the separators or the brackets of a level.
pub(super) fn applies(text: &str) -> bool {
    json::applies(text)
        || text.contains(['/', '|', ';', '\n', '\r'])
        || (text.contains(',') && text.contains(char::is_alphabetic))
}

/// With `spells`, a tube that is one word has a disc for each of its characters. With `has_table`,
/// commas never part two stacks, and one list is one tower.
pub(super) fn read(text: &str, spells: bool, has_table: bool) -> Result<Level<'_>, PositionError> {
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
    let mut header = Header::default();
    let is_json = json::applies(body) && !is_list_a_line;
    let shape = if is_json {
        json::read_loosely(text, span, &mut header)?
    } else {
        json::Shape::Cells(lines::tubes(text, &mut header, has_table)?)
    };
    let (stacks, keys) = match shape {
        json::Shape::Stacks(stacks, keys) => (stacks, keys),
        json::Shape::Cells(tower) if has_table && body.starts_with('[') && !is_list_a_line => {
            (vec![tower], Vec::new())
        }
        json::Shape::Cells(tubes) => {
            check_size(tubes.len(), 0)?;
            (divide(&tubes, spells)?, Vec::new())
        }
    };
    let is_boxed = !has_lines && body.starts_with('|') && body.ends_with('|');
    if spells && !has_table && is_boxed && stacks.len() > 3 {
        let message = "the outer bars may be a frame or empty tubes; write / between the tubes";
        return Err(PositionError::new(Kind::Syntax, message).at(trim(text, 0..text.len())));
    }
    Ok(Level {
        stacks,
        keys,
        header,
        is_json,
    })
}

pub(super) fn is_nothing(word: &str) -> bool {
    NOTHING.iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// Whether a word is the English name of a common colour.
#[doc(hidden)]
pub fn is_colour_word(word: &str) -> bool {
    COLOURS
        .iter()
        .any(|colour| colour.eq_ignore_ascii_case(word))
}

/// Cuts tubes into discs: at commas if any tube has one, else at spaces, else into characters.
fn divide<'a>(tubes: &[Cell<'a>], spells: bool) -> Result<Stacks<'a>, PositionError> {
    let any = |test: fn(char) -> bool| tubes.iter().any(|tube| tube.label.contains(test));
    let are_numbers = !any(|c| !c.is_ascii_digit() && !c.is_whitespace() && c != ',');
    let (has_commas, has_spaces) = (any(|c| c == ',' || c == '|'), any(char::is_whitespace));
    let is_word =
        |tube: &Cell<'_>| is_nothing(&tube.label) || tube.is_empty() || is_colour_word(&tube.label);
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
    /// Spells each colour as it was first spelled. Short names, such as `b` and `B`, may differ.
    pub(super) fn ignore_case(&mut self) {
        let mut spellings = HashMap::new();
        for cell in self
            .stacks
            .iter_mut()
            .flatten()
            .filter(|cell| cell.label.chars().count() > 2)
        {
            cell.label = spellings
                .entry(cell.label.to_lowercase())
                .or_insert_with(|| cell.label.clone())
                .clone();
        }
    }

    /// Writes every empty cell as 0. Programs also number colours from 0. That shows where they pad
    /// with -1, or where a tube is empty without zeros, and the zeros are mixed in and as many as
    /// another colour.
    pub(super) fn mark_empty_cells(&mut self, has_colours: bool) {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        self.stacks
            .iter()
            .flatten()
            .for_each(|cell| *counts.entry(&cell.label).or_default() += 1);
        let is_mixed = |stack: &Vec<Cell<'_>>| {
            stack.iter().any(Cell::is_empty) && !stack.iter().all(Cell::is_empty)
        };
        let is_padded = has_colours && counts.contains_key("-1");
        let is_zero_a_colour = is_padded
            || (has_colours
                && counts.remove("0") == counts.into_values().max()
                && self.stacks.iter().any(Vec::is_empty)
                && self.stacks.iter().any(is_mixed));
        for cell in self.stacks.iter_mut().flatten() {
            if is_zero_a_colour && cell.is_empty() {
                cell.label = Cow::Borrowed(super::ZERO);
            } else if is_nothing(&cell.label) || (is_padded && cell.label == "-1") {
                cell.label = Cow::Borrowed("0");
            }
        }
    }
}
