//! Whether a bay of three or more stacks can be sorted at all.
//!
//! With f empty cells in the bay, all but the top f cells of each stack are frozen: the other stacks
//! can never take what lies above them. The other containers can be brought into any arrangement.

use disc_core::{Disc, Position, Puzzle};

/// A sorted position that keeps the frozen containers, if there is one.
pub(super) fn sorted_position(puzzle: &Puzzle) -> Option<Position> {
    let (start, containers) = (puzzle.start(), puzzle.start().disc_count());
    let rooms: Vec<usize> = (0..start.stack_count())
        .map(|stack| {
            puzzle
                .rules()
                .capacity(stack)
                .unwrap_or(containers)
                .min(containers)
        })
        .collect();
    let free = rooms.iter().sum::<usize>() - containers;
    let frozen: Vec<usize> = rooms.iter().map(|room| room.saturating_sub(free)).collect();
    let good: Vec<usize> = start
        .stacks()
        .map(|stack| puzzle.sorted_height(stack))
        .collect();
    frozen
        .iter()
        .zip(&good)
        .all(|(frozen, good)| frozen <= good)
        .then_some(())?;

    // The largest go first, so any stack that takes one will take all the rest. Keeping what lies
    // well already makes for a shorter plan.
    let mut stacks: Vec<Vec<Disc>> = start
        .stacks()
        .zip(&frozen)
        .map(|(stack, &frozen)| stack[..frozen].to_vec())
        .collect();
    let mut loose: Vec<(Disc, usize, usize)> = Vec::new();
    for (index, stack) in start.stacks().enumerate() {
        loose.extend(
            stack
                .iter()
                .enumerate()
                .skip(frozen[index])
                .map(|(level, &disc)| (disc, index, level)),
        );
    }
    loose.sort_by_key(|&(disc, index, level)| {
        (
            std::cmp::Reverse(puzzle.size(disc)),
            level >= good[index],
            level,
        )
    });
    let mut is_intact = vec![true; rooms.len()];
    for (disc, own, level) in loose {
        let takes = |&stack: &usize| {
            stacks[stack].len() < rooms[stack]
                && stacks[stack]
                    .last()
                    .is_none_or(|&top| puzzle.size(top) >= puzzle.size(disc))
        };
        let stays = |stack: usize| stack == own && is_intact[own] && stacks[own].len() == level;
        let displaced = |stack: usize| {
            if is_intact[stack] {
                good[stack].saturating_sub(stacks[stack].len())
            } else {
                0
            }
        };
        let home = (0..rooms.len())
            .filter(takes)
            .min_by_key(|&stack| (!stays(stack), displaced(stack)))?;
        is_intact[home] &= stays(home);
        stacks[home].push(disc);
    }
    Position::new(stacks).ok()
}
