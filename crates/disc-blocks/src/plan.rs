//! From the blocks that may move twice to the moves.

use disc_core::{Disc, Move};

use crate::deadlocks::Movers;

/// Makes every last move that can be made, and only then puts one of `twice` on the table. They must
/// break every deadlock.
pub(crate) fn make(movers: &Movers<'_>, twice: &[usize]) -> Vec<Move> {
    let (constraints, mut is_pending) = (movers.constraints, movers.must_move.clone());
    let (mut under, mut is_clear) = (vec![0; is_pending.len()], vec![true; is_pending.len()]);
    for pair in movers.position.stacks().flat_map(|tower| tower.windows(2)) {
        (under[usize::from(pair[1])], is_clear[usize::from(pair[0])]) =
            (usize::from(pair[0]), false);
    }
    let mut may_wait = vec![false; is_pending.len()];
    twice.iter().for_each(|&block| may_wait[block] = true);
    // The blocks that a move may have freed, and the clear ones that could go to the table.
    let (mut freed, mut blocked): (Vec<usize>, Vec<usize>) =
        ((1..is_pending.len()).rev().collect(), Vec::new());
    let mut moves = Vec::with_capacity(movers.count + twice.len());
    loop {
        let (block, to) = if let Some(block) = freed.pop() {
            if !is_pending[block] || !is_clear[block] {
                continue;
            } else if constraints
                .target(block)
                .is_some_and(|target| is_pending[target] || !is_clear[target])
            {
                blocked.extend(may_wait[block].then_some(block));
                continue;
            }
            is_pending[block] = false;
            (block, constraints.target(block).unwrap_or(0))
        } else if let Some(block) = blocked.pop() {
            if !is_pending[block] || under[block] == 0 {
                continue;
            }
            (block, 0)
        } else {
            assert!(!is_pending.contains(&true), "a deadlock was left");
            return moves;
        };
        let from = std::mem::replace(&mut under[block], to);
        (is_clear[from], is_clear[to]) = (true, false);
        moves.push(Move::new(block as Disc, from, to));
        freed.extend(
            [
                Some(from),
                constraints.rider(from),
                constraints.rider(block),
            ]
            .into_iter()
            .flatten(),
        );
    }
}
