//! The digit string, `15040230`: one digit for each cell of the board.

use std::ops::Range;

use super::Cell;
use crate::PositionErrorKind as Kind;
use crate::{PositionError, Rules};

const HOW_TO_WRITE_STACKS: &str = "put / between stacks, as in 3,2,1/0/0";

pub(super) fn read<'a>(
    text: &'a str,
    span: Range<usize>,
    rules: Option<&Rules>,
) -> Result<Vec<Vec<Cell<'a>>>, PositionError> {
    let syntax = |message: String| PositionError::new(Kind::Syntax, message);
    if span.is_empty() {
        return Err(syntax("the position is blank".to_owned()).at(span));
    }
    if let Some((at, stray)) = text[span.clone()]
        .char_indices()
        .find(|(_, c)| !c.is_ascii_digit())
    {
        let at = span.start + at;
        let message =
            format!("{stray:?} is not a digit; write one digit a cell, or {HOW_TO_WRITE_STACKS}");
        return Err(syntax(message).at(at..at + stray.len_utf8()));
    }
    let Some(capacities) = rules.and_then(Rules::capacities) else {
        let message =
            format!("a digit string needs a board with capacities; {HOW_TO_WRITE_STACKS}");
        return Err(syntax(message).at(span));
    };
    let cells: usize = capacities.iter().sum();
    if span.len() != cells {
        let message = format!(
            "the board has {cells} cells, so it needs {cells} digits, not {}",
            span.len()
        );
        let surplus = span.end.min(span.start + cells)..span.end;
        return Err(PositionError::new(Kind::WrongLength, message).at(surplus));
    }
    let mut digits = span.map(|at| Cell::of(text, at..at + 1));
    Ok(capacities
        .iter()
        .map(|&capacity| digits.by_ref().take(capacity).collect())
        .collect())
}
