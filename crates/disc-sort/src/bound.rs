//! A lower bound on the moves that a level needs, as a sum over its colours.
//!
//! Each colour has a cost, less the most that any one tube saves by being its home. A move changes
//! the bound of its own colour alone, and lowers it by at most one.

use disc_core::{Disc, Position, Puzzle};

/// What a tube saves if the colour at its bottom ends up in it.
///
/// Every ball moves once, except those at the bottom of their home. Those higher up in their home
/// must leave it and come back. Every run of water is poured once, except one at the bottom of its
/// home.
pub(crate) fn saving(pours: bool, cells: &[Disc]) -> u16 {
    let bottom = cells
        .iter()
        .take_while(|&colour| Some(colour) == cells.first())
        .count();
    let above = cells[bottom..]
        .iter()
        .filter(|&colour| Some(colour) == cells.first())
        .count();
    (if pours {
        bottom.min(1)
    } else {
        bottom.saturating_sub(above)
    }) as u16
}

/// The balls, or the runs of water.
pub(crate) fn cost(pours: bool, cells: &[Disc]) -> usize {
    if pours {
        cells.chunk_by(PartialEq::eq).count()
    } else {
        cells.len()
    }
}

/// Each tube's colours, from the bottom up.
pub(crate) fn colours(puzzle: &Puzzle, position: &Position) -> Vec<Vec<Disc>> {
    position
        .stacks()
        .map(|stack| stack.iter().map(|&disc| puzzle.kind(disc)).collect())
        .collect()
}

/// By colour, its number of discs.
pub(crate) fn counts(tubes: &[Vec<Disc>]) -> Vec<usize> {
    let mut counts = vec![0; tubes.iter().map(Vec::len).sum::<usize>() + 1];
    tubes
        .iter()
        .flatten()
        .for_each(|&colour| counts[usize::from(colour)] += 1);
    counts
}

pub(crate) fn of(puzzle: &Puzzle, position: &Position) -> u64 {
    let (tubes, pours) = (colours(puzzle, position), puzzle.facts().pours);
    let counts = counts(&tubes);
    let mut savings = vec![0; counts.len()];
    for (tube, cells) in tubes.iter().enumerate() {
        let colour = cells.first().map_or(0, |&colour| usize::from(colour));
        if puzzle
            .rules()
            .capacity(tube)
            .is_none_or(|room| room >= counts[colour])
        {
            savings[colour] = savings[colour].max(saving(pours, cells).into());
        }
    }
    tubes
        .iter()
        .map(|cells| cost(pours, cells) as u64)
        .sum::<u64>()
        - savings.iter().sum::<u64>()
}
