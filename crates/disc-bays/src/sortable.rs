//! Whether a bay of three or more stacks can be sorted at all.
//!
//! With f empty cells in the bay, all but the top f cells of each stack are frozen: the other stacks
//! can never take what lies above them. The other containers can be brought into any arrangement.

use disc_core::{Disc, Position, Puzzle};

/// The rank of a stack that takes no more.
const FULL: u32 = u32::MAX;

/// A sorted position that keeps the frozen containers, if there is one.
pub(crate) fn sorted_position(puzzle: &Puzzle) -> Option<Position> {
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
    // By stack: the largest size that it takes, and a number that is least for the stack where the
    // fewest are displaced. Plain numbers keep the look over a thousand stacks quick.
    let offer = |stack: usize, discs: &[Disc], is_intact: bool| {
        let displaced = if is_intact {
            good[stack].saturating_sub(discs.len())
        } else {
            0
        };
        let largest = discs
            .last()
            .and_then(|&top| puzzle.size(top))
            .unwrap_or(u32::MAX);
        let rank = if discs.len() < rooms[stack] {
            (displaced << 16 | stack) as u32
        } else {
            FULL
        };
        (largest, rank)
    };
    let (mut largest, mut ranks): (Vec<u32>, Vec<u32>) = (0..rooms.len())
        .map(|stack| offer(stack, &stacks[stack], true))
        .unzip();
    for (disc, own, level) in loose {
        let size = puzzle.size(disc)?;
        let stays = is_intact[own] && stacks[own].len() == level && largest[own] >= size;
        let home = if stays {
            own
        } else {
            let offers = largest.iter().zip(&ranks);
            let best = offers.fold(FULL, |best, (&largest, &rank)| {
                best.min(if largest >= size { rank } else { FULL })
            });
            if best == FULL {
                return None;
            }
            usize::from(best as u16)
        };
        is_intact[home] &= stays;
        stacks[home].push(disc);
        (largest[home], ranks[home]) = offer(home, &stacks[home], is_intact[home]);
    }
    Position::new(stacks).ok()
}
