//! Stacks between slashes: `1,5/4/2,3`, compact `15/4/23`, or named `red,green/blue/0`.

use std::ops::Range;

use super::{Cell, split};
use crate::position::check_size;
use crate::{PositionError, PositionErrorKind};

pub(super) const SEPARATORS: [char; 2] = ['/', '|'];

pub(super) fn read(text: &str, span: Range<usize>) -> Result<Vec<Vec<Cell<'_>>>, PositionError> {
    let body = &text[span.clone()];
    check_size(body.matches(SEPARATORS).count() + 1, 0)?;
    let only_numbers = body
        .chars()
        .all(|c| c.is_ascii_digit() || ",/| ".contains(c));
    let mut stacks = Vec::new();
    for stack in split(text, span, &SEPARATORS) {
        let mut cells = Vec::new();
        for cell in split(text, stack.clone(), &[',']).filter(|_| !stack.is_empty()) {
            if cell.is_empty() {
                let message = "a comma needs a disc on each side";
                return Err(PositionError::new(PositionErrorKind::Syntax, message).at(cell));
            }
            // A name may hold spaces; between numbers they serve as commas.
            let spaces: &[char] = if only_numbers { &[' '] } else { &[] };
            let words = split(text, cell, spaces).filter(|word| !word.is_empty());
            cells.extend(words.map(|word| Cell::of(text, word)));
        }
        stacks.push(cells);
    }
    if only_numbers && is_compact(&stacks) {
        for stack in &mut stacks {
            let digits = stack.iter().flat_map(|cell| cell.span.clone());
            *stack = digits.map(|at| Cell::of(text, at..at + 1)).collect();
        }
    }
    Ok(stacks)
}

/// A disc with two digits implies ten discs, so with fewer numbers than that each digit is a
/// disc. Commas say otherwise: `1,15/4/23` has wrong discs, not five.
fn is_compact(stacks: &[Vec<Cell<'_>>]) -> bool {
    let numbers = stacks
        .iter()
        .flatten()
        .filter(|cell| !cell.is_empty())
        .count();
    numbers < 10
        && stacks
            .iter()
            .all(|stack| stack.len() < 2 || stack.iter().all(|cell| cell.span.len() == 1))
}
