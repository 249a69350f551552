//! A bound from discs that block each other. It needs no set-up, and ignores capacities.
//!
//! A misplaced disc moves at least once. If it moves only once, it must do so before every disc
//! that belongs on its present stack, that lies beneath it, or that belongs above one of those or
//! above itself. Where those demands form cycles, some discs move twice: at least as many as it
//! takes to break every cycle. One move changes only its own disc's demands, so the bound falls by
//! at most one a move.

use disc_core::{Position, Rules};

use crate::reach;

/// A bit for each disc.
type Discs = u128;

pub(super) const MAX_DISCS: usize = Discs::BITS as usize - 1;

/// Breaking cycles exactly takes exponential time. Past this, only a disc's demands on itself count.
const MAX_DISCS_FOR_CYCLES: usize = 31;

type Demands = [u32; MAX_DISCS_FOR_CYCLES + 1];

/// Bounds the moves between any position and one target.
pub(super) struct Blocking {
    /// By disc: its stack in the target, the disc beneath it there or 0, and the discs above.
    homes: Vec<(usize, u8, Discs)>,
    /// By stack: the discs that the target has there.
    residents: Vec<Discs>,
    /// By present stack and target stack.
    hops: Vec<Vec<Option<u16>>>,
}

impl Blocking {
    /// For the moves to the target, or with `from_target` those from it.
    pub(super) fn new(rules: &Rules, target: &Position, from_target: bool) -> Self {
        let mut homes = vec![(0, 0, 0); target.disc_count() + 1];
        let mut residents = vec![0; target.stack_count()];
        for (stack, discs) in target.stacks().enumerate() {
            for (level, &disc) in discs.iter().enumerate().rev() {
                let beneath = discs[..level].last().map_or(0, |&disc| disc as u8);
                homes[usize::from(disc)] = (stack, beneath, residents[stack]);
                residents[stack] |= 1 << disc;
            }
        }
        let mut hops = reach::hops(rules);
        if from_target {
            hops = (0..hops.len())
                .map(|to| hops.iter().map(|from| from[to]).collect())
                .collect();
        }
        Self {
            homes,
            residents,
            hops,
        }
    }

    /// The bound for stacks that each end in a 0; `None` if some disc cannot get home.
    pub(super) fn bound(&self, row: &[u8]) -> Option<u32> {
        let mut demands: Demands = [0; _];
        let (mut moves, mut single) = (0, 0);
        for (stack, discs) in row
            .split(|&disc| disc == 0)
            .take(self.residents.len())
            .enumerate()
        {
            let (mut beneath, mut settled) = (0, true);
            let mut later = self.residents[stack];
            for &disc in discs {
                let (home, belongs_on, above) = self.homes[usize::from(disc)];
                settled &= home == stack && belongs_on == std::mem::replace(&mut beneath, disc);
                if settled {
                    continue;
                }
                later |= above;
                let least = self.hops[stack][home]?.max(1 + (later >> disc & 1) as u16);
                moves += u32::from(least);
                if least == 1 && self.homes.len() <= demands.len() {
                    demands[usize::from(disc)] = later as u32;
                    single |= 1 << disc;
                }
                later |= 1 << disc;
            }
        }
        Some(moves + fewest_to_break_cycles(&demands, single, u32::MAX))
    }
}

fn members(mut discs: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let disc = (discs != 0).then(|| discs.trailing_zeros() as usize)?;
        discs &= discs - 1;
        Some(disc)
    })
}

/// The size of a least feedback vertex set among `discs`, or `enough` if that is less.
fn fewest_to_break_cycles(demands: &Demands, mut discs: u32, enough: u32) -> u32 {
    // A disc that demands nothing, or that none demands, is on no cycle.
    loop {
        let (mut demanding, mut demanded) = (0, 0);
        for disc in members(discs) {
            demanding |= u32::from(demands[disc] & discs != 0) << disc;
            demanded |= demands[disc];
        }
        if demanding & demanded == discs {
            break;
        }
        discs = demanding & demanded;
    }
    let degree = |disc: usize| (demands[disc] & discs).count_ones();
    let Some(pivot) = members(discs).min_by_key(|&disc| degree(disc)) else {
        return 0;
    };
    if enough <= 1 {
        return enough;
    }
    // Either the pivot moves once, and hands its demands on, or it moves twice.
    let others = discs & !(1 << pivot);
    let (mut joined, mut trapped) = (*demands, 0u32);
    for disc in members(others).filter(|&disc| demands[disc] >> pivot & 1 == 1) {
        joined[disc] |= demands[pivot];
        trapped |= joined[disc] & 1 << disc;
    }
    let forced = trapped.count_ones().min(enough);
    let kept = forced + fewest_to_break_cycles(&joined, others & !trapped, enough - forced);
    if degree(pivot) == 1 || kept <= 1 {
        kept
    } else {
        1 + fewest_to_break_cycles(demands, others, kept - 1)
    }
}
