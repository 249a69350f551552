//! The peers on four pegs, with positions packed at two bits a disc.

use disc_solver::Position;
use pathfinding::prelude::bfs_bidirectional;

pub fn pack(position: &Position) -> u32 {
    let on = |(peg, discs): (usize, &[u16])| {
        discs
            .iter()
            .map(|disc| (peg as u32) << (2 * (disc - 1)))
            .sum::<u32>()
    };
    position.stacks().enumerate().map(on).sum()
}

/// Between each two pegs there is at most one move: that of the smaller top disc.
fn successors(state: u32, discs: u32) -> impl Iterator<Item = u32> {
    let ones = 0x5555_5555 >> (32 - 2 * discs);
    let on = [0, 1, 2, 3].map(|peg| {
        let differs = state ^ (peg * ones);
        !(differs | differs >> 1) & ones
    });
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
        .into_iter()
        .filter_map(move |(a, b): (usize, usize)| {
            let either = on[a] | on[b];
            (either != 0).then(|| state ^ ((either & either.wrapping_neg()) * (a ^ b) as u32))
        })
}

pub fn bidirectional(start: u32, goal: u32, discs: u32) -> Option<usize> {
    let successors = |&state: &u32| successors(state, discs);
    bfs_bidirectional(&start, &goal, successors, successors).map(|path| path.len() - 1)
}

/// Plain breadth-first search from a tower, with two bits a position: unseen, one of two layers,
/// or done. Each layer is found by scanning, which skips a word at a time where it can.
pub fn layers(discs: u32) -> Vec<u64> {
    const LOW_BITS: u64 = 0x5555_5555_5555_5555;
    let mut marks = vec![0u64; (1usize << (2 * discs)).div_ceil(32)];
    let (mut current, mut layers) = (1, Vec::new());
    marks[0] = current;
    loop {
        let mut count = 0;
        for index in 0..marks.len() {
            let differs = marks[index] ^ (current * LOW_BITS);
            let mut found = !(differs | differs >> 1) & LOW_BITS;
            marks[index] |= found * 3;
            while found != 0 {
                for next in successors(index as u32 * 32 + found.trailing_zeros() / 2, discs) {
                    let (word, shift) = (&mut marks[next as usize / 32], next % 32 * 2);
                    *word |= (u64::from(*word >> shift & 3 == 0) * (3 - current)) << shift;
                }
                found &= found - 1;
                count += 1;
            }
        }
        if count == 0 {
            return layers;
        }
        layers.push(count);
        current = 3 - current;
    }
}
