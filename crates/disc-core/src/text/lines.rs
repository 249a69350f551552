//! The lines of a level, without their titles, labels and comments.

use std::ops::Range;

use super::header::{Header, letters, names_stacks};
use super::level::is_nothing;
use super::{Cell, split, trim};
use crate::{PositionError, PositionErrorKind as Kind};

const TITLES: [&str; 5] = ["level", "puzzle", "stage", "start", "initial"];

/// The tubes of a text that is not JSON.
pub(super) fn tubes<'a>(
    text: &'a str,
    header: &mut Header<'a>,
    has_table: bool,
) -> Result<Vec<Cell<'a>>, PositionError> {
    let lines = content(text, header)?;
    let written: Vec<&Range<usize>> = lines.iter().filter(|line| !line.is_empty()).collect();
    let has_several = |line: &&Range<usize>| {
        let line = &text[(*line).clone()];
        line.strip_suffix(';').unwrap_or(line).contains(['/', ';'])
    };
    let is_one_line =
        written.len() == 1 && (lines.len() == 1 || text[written[0].clone()].contains(['|', ';']));
    if !is_one_line && !written.iter().any(has_several) {
        // A table has no empty stacks for blank lines to stand for.
        let lines: Vec<Range<usize>> = lines
            .into_iter()
            .filter(|line| !has_table || !line.is_empty())
            .collect();
        return one_a_line(text, &lines, header);
    }
    let has_marks = written
        .iter()
        .any(|&line| text[line.clone()].contains(['/', '|', ';']));
    let separators: &[char] = if has_marks || has_table {
        &['/', '|', ';']
    } else {
        &[',']
    };
    let mut tubes = Vec::new();
    for (index, &line) in written.iter().enumerate() {
        // The end of a line parts two tubes, with or without a separator.
        let is_parted = index + 1 < written.len() && text[line.clone()].ends_with(separators);
        let line = line.start..line.end - usize::from(is_parted);
        tubes.extend(split(text, line, separators).map(|tube| Cell::of(text, tube)));
    }
    Ok(tubes)
}

/// The trimmed lines that hold tubes, from the first that is not blank.
fn content<'a>(text: &'a str, header: &mut Header<'a>) -> Result<Vec<Range<usize>>, PositionError> {
    let ending: &[char] = if text.contains('\n') {
        &['\n']
    } else {
        &['\r']
    };
    let end = text.strip_suffix(ending).unwrap_or(text).len();
    let mut lines: Vec<Range<usize>> = Vec::new();
    for line in split(text, 0..end, ending) {
        let whole = &text[line.clone()];
        let comment = comment_in(whole);
        let mut line = trim(
            text,
            line.start..comment.map_or(line.end, |at| line.start + at),
        );
        let colon = text[line.clone()].find(':').map(|at| line.start + at);
        let label = Cell::of(text, trim(text, line.start..colon.unwrap_or(line.end)));
        let rest = trim(text, colon.map_or(line.end, |at| at + 1)..line.end);
        if comment == Some(0) || whole.starts_with("```") {
            continue;
        } else if header.field(&label, &Cell::of(text, rest.clone()))? {
            // Blank lines before a field only set it apart.
            while lines.pop_if(|line| Range::is_empty(line)).is_some() {}
            continue;
        }
        let first_word = label.label.split_whitespace().next().unwrap_or_default();
        if lines.is_empty() && (TITLES.contains(&&*letters(first_word)) || names_stacks(first_word))
        {
            header.direction(&label, true)?;
            line = if text[rest.clone()].contains(['/', '|', ';']) {
                rest
            } else {
                0..0
            };
        }
        if !(lines.is_empty() && line.is_empty()) {
            lines.push(line);
        }
    }
    // A first line that ends with a colon is a title too, unless the next has a label like it.
    let first_word = |line: &Range<usize>| {
        letters(
            text[line.clone()]
                .split([' ', ':'])
                .next()
                .unwrap_or_default(),
        )
    };
    if let Some(next) = lines
        .iter()
        .skip(1)
        .position(|line| !line.is_empty())
        .map(|at| at + 1)
        && text[lines[0].clone()].ends_with(':')
        && (!text[lines[next].clone()].contains(':')
            || (text[lines[0].clone()].contains(' ')
                && first_word(&lines[0]) != first_word(&lines[next])))
    {
        header.direction(&Cell::of(text, lines[0].clone()), true)?;
        lines.drain(..next);
    }
    Ok(lines)
}

/// Where a comment begins. `#ff0000` and `#f00 #00f` are colours, and in `Tube #2` the sign is part
/// of a label.
fn comment_in(line: &str) -> Option<usize> {
    let is_colour = |word: &&str| {
        word.strip_prefix('#').is_some_and(|digits| {
            matches!(digits.len(), 3 | 4 | 6 | 8)
                && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    let words = line
        .split([' ', '\t', ',', '/', ';', '|'])
        .filter(|word| !word.is_empty());
    let opens_with_colours = words.take(2).filter(is_colour).count() == 2;
    line.match_indices('#').map(|(at, _)| at).find(|&at| {
        let digits = line[at + 1..]
            .bytes()
            .take_while(u8::is_ascii_hexdigit)
            .count();
        let is_number = digits > 0 && !line[at + 1 + digits..].starts_with(char::is_alphabetic);
        if at == 0 {
            digits != 6 && !opens_with_colours
        } else {
            !is_number && line[..at].ends_with(char::is_whitespace)
        }
    })
}

/// A blank line is an empty tube, unless the text marks its empty tubes in another way.
fn one_a_line<'a>(
    text: &'a str,
    lines: &[Range<usize>],
    header: &mut Header<'a>,
) -> Result<Vec<Cell<'a>>, PositionError> {
    // In `- - A B`, the dashes are empty cells.
    let is_bullet = |line: &str| {
        line.starts_with(['-', '*', '•'])
            && !line.starts_with("- - ")
            && line.chars().nth(1).is_none_or(char::is_whitespace)
    };
    let has_bullets = lines
        .iter()
        .all(|line| line.is_empty() || is_bullet(&text[line.clone()]));
    let mut tubes = Vec::new();
    for line in lines {
        // As in `Tube 3: red blue`, `3. red blue` and `[red, blue],`.
        let whole = &text[line.clone()];
        let numbered = whole.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_number = numbered
            .strip_prefix(". ")
            .or(numbered.strip_prefix(") "))
            .filter(|_| numbered.len() < whole.len());
        let after_bullet = whole.strip_prefix(|_| has_bullets);
        let rest = whole
            .split_once(':')
            .map(|(_, rest)| rest)
            .or(after_number)
            .or(after_bullet)
            .unwrap_or(whole);
        header.direction(&Cell::of(text, line.start..line.end - rest.len()), true)?;
        let is_edge = |c: char| c.is_whitespace() || "[]()|,;".contains(c);
        let start = line.end - rest.trim_start_matches(is_edge).len();
        tubes.push((
            Cell::of(text, start..start + rest.trim_matches(is_edge).len()),
            !line.is_empty(),
        ));
    }
    let is_empty = |tube: &Cell<'_>| {
        tube.label.split([',', ' ', '|']).all(|word| {
            is_nothing(word) || word == "-1" || word.chars().all(|c| "0._-".contains(c))
        })
    };
    if header.counts_empty_stacks()
        || tubes
            .iter()
            .any(|(tube, is_written)| *is_written && is_empty(tube))
    {
        tubes.retain(|(_, is_written)| *is_written);
    } else if tubes.iter().filter(|(_, is_written)| *is_written).count() > 2
        && lines
            .windows(2)
            .all(|pair| pair.iter().any(Range::is_empty))
    {
        let message = "blank lines may be spacing or empty tubes; write - for each empty tube";
        return Err(PositionError::new(Kind::Syntax, message).at(lines[1].clone()));
    }
    header.blank_lines = tubes.iter().filter(|(_, is_written)| !is_written).count();
    Ok(tubes.into_iter().map(|(tube, _)| tube).collect())
}
