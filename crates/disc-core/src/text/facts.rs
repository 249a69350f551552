//! Goals of facts as text: `a on b, c on table, a clear`, JSON, and the end of an id.

use std::collections::HashMap;
use std::ops::Range;

use super::id::{push_name, unescape};
use super::{Cell, MAX_TEXT_BYTES, json, split, trim};
use crate::PositionErrorKind as Kind;
use crate::{Disc, Fact, PositionError, Puzzle};

/// What an id has in place of a goal position. No position begins with a point.
pub(super) const MARK: char = '.';

/// Words that a fact may have, and that say nothing.
const FILLERS: [&str; 6] = ["the", "is", "top", "of", "block", "disc"];

/// Whether a goal is written as facts. A position has separators between its stacks.
pub(super) fn apply(text: &str) -> bool {
    let (text, is_telling) = (text.trim(), |word: &str| {
        ["on", "clear", "ontable"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    });
    if text.len() > MAX_TEXT_BYTES {
        false
    } else if let Some(rest) = text.strip_prefix('{') {
        let key = rest
            .split(':')
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\'']);
        let has_pairs = rest.split_once(':').is_some_and(|(_, value)| {
            value
                .trim_start()
                .strip_prefix('[')
                .is_some_and(|list| list.trim_start().starts_with(['[', '(', ']']))
        });
        key == "clear" || (key == "on" && has_pairs)
    } else {
        !text.contains(['/', '|', '['])
            && text.contains([' ', '('])
            && text.split(|c: char| !c.is_alphanumeric()).any(is_telling)
    }
}

/// Finds a puzzle's discs by name.
struct Finder(HashMap<String, Disc>);

impl Finder {
    fn of(puzzle: &Puzzle) -> Self {
        Self(
            puzzle
                .kinds()
                .map(|disc| (puzzle.names().disc(disc).into_owned(), disc))
                .collect(),
        )
    }

    fn disc(&self, cell: &Cell<'_>) -> Result<Disc, PositionError> {
        let unknown = || {
            cell.error(
                Kind::DifferentDiscs,
                format!("{:?} is not in the start", cell.label),
            )
        };
        self.0.get(&*cell.label).copied().ok_or_else(unknown)
    }

    fn on(&self, upper: &Cell<'_>, lower: &Cell<'_>) -> Result<Fact, PositionError> {
        if lower.label.eq_ignore_ascii_case("table") && !self.0.contains_key(&*lower.label) {
            return self.disc(upper).map(Fact::OnTable);
        }
        Ok(Fact::On(self.disc(upper)?, self.disc(lower)?))
    }
}

pub(super) fn read(text: &str, puzzle: &Puzzle) -> Result<Vec<Fact>, PositionError> {
    let (finder, span, mut facts) = (Finder::of(puzzle), trim(text, 0..text.len()), Vec::new());
    if text[span.clone()].starts_with('{') {
        for (key, value) in json::read_members(text, span)? {
            match (&*key.label, value) {
                ("on", Ok(json::Shape::Stacks(pairs, _)))
                    if pairs.iter().all(|pair| pair.len() == 2) =>
                {
                    for pair in pairs {
                        facts.push(finder.on(&pair[0], &pair[1])?);
                    }
                }
                ("clear", Ok(json::Shape::Cells(discs))) => {
                    for disc in discs {
                        facts.push(Fact::Clear(finder.disc(&disc)?));
                    }
                }
                ("clear", Ok(json::Shape::Stacks(none, _))) if none.is_empty() => {}
                _ => return Err(key.error(
                    Kind::Syntax,
                    r#"facts in JSON are as in {"on": [["a","b"],["b","table"]], "clear": ["a"]}"#
                        .to_owned(),
                )),
            }
        }
        return Ok(facts);
    }
    for clause in split(text, span, &[',', ';', '\n', '\r']) {
        let words = split(text, clause, &[' ', '\t']).filter(|word| !word.is_empty());
        let words: Vec<Cell<'_>> = words
            .map(|word| without_stop(text, word, &finder))
            .collect();
        let is = |word: &Cell<'_>, known: &str| {
            word.label.eq_ignore_ascii_case(known) && !finder.0.contains_key(&*word.label)
        };
        for words in words
            .split(|word| is(word, "and"))
            .filter(|words| !words.is_empty())
        {
            let told: Vec<&Cell<'_>> = words
                .iter()
                .filter(|word| !FILLERS.iter().any(|filler| is(word, filler)))
                .collect();
            // A name may have spaces in it.
            let name = |words: &[&Cell<'_>]| {
                Cell::of(text, words[0].span.start..words[words.len() - 1].span.end)
            };
            let fault = || {
                name(&[&words[0], &words[words.len() - 1]]).error(
                    Kind::Syntax,
                    "a fact is as in \"a on b\", \"a on table\" or \"a clear\"".to_owned(),
                )
            };
            let parts: Vec<&[&Cell<'_>]> = told.split(|word| is(word, "on")).collect();
            match &parts[..] {
                _ if parts.iter().any(|part| part.is_empty()) => return Err(fault()),
                [[disc @ .., last]] if is(last, "clear") && !disc.is_empty() => {
                    facts.push(Fact::Clear(finder.disc(&name(disc))?))
                }
                [[first, disc @ ..]] if is(first, "clear") && !disc.is_empty() => {
                    facts.push(Fact::Clear(finder.disc(&name(disc))?))
                }
                [_] => return Err(fault()),
                // As in `a on b on c`.
                _ => {
                    for pair in parts.windows(2) {
                        facts.push(finder.on(&name(pair[0]), &name(pair[1]))?);
                    }
                }
            }
        }
    }
    Ok(facts)
}

fn without_stop<'a>(text: &'a str, word: Range<usize>, finder: &Finder) -> Cell<'a> {
    let has_stop = text[word.clone()].ends_with('.') && !finder.0.contains_key(&text[word.clone()]);
    Cell::of(text, word.start..word.end - usize::from(has_stop))
}

/// Each fact is a pair, the lower first: `b.a` for a on b, `0.a` for the table, and `a.0` for clear.
pub(super) fn push(id: &mut String, puzzle: &Puzzle, facts: &[Fact]) {
    id.extend(['_', MARK]);
    for (index, &fact) in facts.iter().enumerate() {
        let [upper, lower] = fact.sides().map(|disc| (disc != 0).then_some(disc));
        id.extend((index > 0).then_some('-'));
        for (disc, after) in [(lower, "."), (upper, "")] {
            match disc.map(|disc| puzzle.names().disc(disc)) {
                Some(name) if name == "0" => id.push_str(super::ZERO),
                name => push_name(id, name.as_deref().unwrap_or("0")),
            }
            id.push_str(after);
        }
    }
}

pub(super) fn read_id(
    id: &str,
    span: Range<usize>,
    puzzle: &Puzzle,
) -> Result<Vec<Fact>, PositionError> {
    let finder = Finder::of(puzzle);
    let fact = |span: Range<usize>| {
        let fault = || {
            PositionError::new(Kind::Syntax, "a fact is a pair such as b.a, 0.a or a.0")
                .at(span.clone())
        };
        let disc = |name: &str| {
            finder.disc(&Cell {
                label: unescape(if name == super::ZERO { "0" } else { name }).ok_or_else(fault)?,
                span: span.clone(),
            })
        };
        match id[span.clone()].split_once('.').ok_or_else(fault)? {
            ("0", upper) => disc(upper).map(Fact::OnTable),
            (lower, "0") => disc(lower).map(Fact::Clear),
            (lower, upper) => Ok(Fact::On(disc(upper)?, disc(lower)?)),
        }
    };
    split(id, span.start + 1..span.end, &['-'])
        .filter(|_| span.len() > 1)
        .map(fact)
        .collect()
}
