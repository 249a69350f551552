//! Shortens a constructed solution, by annealing the order in which discs are put in their places.
//!
//! Once that order is known, so is the best stack for a disc that is in the way: the one that is next
//! disturbed soonest after the disc is due, as in relocating containers.

use disc_budget::Budget;
use disc_core::{Move, Problem};

use crate::IS_AUDITED;
use crate::construct::Site;
use disc_budget::{Limit, Progress};

const FIRST_TRIALS: u32 = if IS_AUDITED { 8 } else { 512 };
const MOST_TRIALS: u32 = if IS_AUDITED { 32 } else { 1 << 19 };

/// In 1,024, the chance that each further move is tolerated. A round cools from the one to the other.
const CHANCES: [usize; 2] = [250, 16];

/// A disc is placed at most this many turns earlier or later in one trial.
const REACH: usize = 24;

/// SplitMix64, so that the same problem always gets the same solution.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((word >> 32) * bound as u64) >> 32) as usize
    }
}

/// Gives `keep` ever shorter solutions, in rounds of doubling length, which go on the longer the wider the gap is.
pub(crate) fn shorten(
    problem: &Problem,
    lower_bound: u32,
    mut keep: impl FnMut(&[Move]),
    budget: &Budget<'_>,
) -> Result<(), Limit> {
    let (mut site, mut random) = (Site::new(problem), Random(0));
    let mut best = site.usual_order();
    let (mut shortest, mut trials, mut done) = (site.moves.len(), FIRST_TRIALS, 0);
    while trials
        <= (shortest as u32)
            .saturating_sub(lower_bound)
            .saturating_pow(3)
            .min(MOST_TRIALS)
    {
        let (mut order, mut length) = (best.clone(), usize::MAX / 2);

        for trial in 0..trials {
            if trial % 32 == 0 {
                budget.check(
                    Progress::searching(done + u64::from(trial), lower_bound.into())
                        .with_upper_bound(Some(shortest as u64)),
                )?;
            }
            let from = random.below(order.len());
            let to = (from + random.below(2 * REACH + 1))
                .saturating_sub(REACH)
                .min(order.len() - 1);
            let chance = CHANCES[0] - (CHANCES[0] - CHANCES[1]) * trial as usize / trials as usize;
            let tolerated = std::iter::repeat_with(|| random.below(1024))
                .take_while(|&draw| draw < chance)
                .count();
            shift(&mut order, from, to);
            if !site.follow(&order, length + tolerated) {
                shift(&mut order, to, from);
                continue;
            }
            length = site.moves.len();
            if length < shortest {
                shortest = length;
                best.clone_from(&order);
                keep(&site.moves);
            }
        }
        (done, trials) = (done + u64::from(trials), 2 * trials);
    }
    Ok(())
}

fn shift(order: &mut [usize], from: usize, to: usize) {
    if from < to {
        order[from..=to].rotate_left(1)
    } else {
        order[to..=from].rotate_right(1)
    }
}
