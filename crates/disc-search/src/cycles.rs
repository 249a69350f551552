//! A lower bound on the discs that move twice, where they are too many to break all cycles exactly.
//!
//! Groups that share no disc each need their own cycles broken. So the discs are cut into ever fewer
//! groups, for as long as Russian doll search finds each one's largest set without a cycle.

use crate::IS_AUDITED;

/// The search gives up after this many steps in all.
const MAX_STEPS: u32 = 400_000;

const FIRST_GROUP: usize = if IS_AUDITED { 3 } else { 24 };
const MAX_GROUP: usize = 64;

type Demands = [u64; MAX_GROUP];

/// `demands` has, for each disc, a bit for each that it must move before. `discs` may move only once.
pub(crate) fn least_to_break(demands: &[u128], discs: &[usize]) -> u32 {
    let (mut best, mut steps) = (0, 0);
    for groups in (discs.len().div_ceil(MAX_GROUP).max(1)..=discs.len().div_ceil(FIRST_GROUP)).rev()
    {
        let broken = |group: &Vec<usize>| {
            Some(group.len() as u32 - largest_without_cycles(demands, group, &mut steps)?)
        };
        match partition(demands, discs, groups).iter().map(broken).sum() {
            Some(broken) => best = best.max(broken),
            None => break,
        }
    }
    best
}

/// Even groups, with discs exchanged until no more pairs that block each other can be brought together.
fn partition(demands: &[u128], discs: &[usize], groups: usize) -> Vec<Vec<usize>> {
    let bond = |a: usize, b: usize| {
        [0, 1, 6][(demands[a] >> b & 1) as usize + (demands[b] >> a & 1) as usize]
    };
    let mut homes: Vec<usize> = (0..discs.len())
        .map(|index| index * groups / discs.len())
        .collect();
    // By disc and group, its bonds with the others there.
    let pull = |disc: usize, homes: &[usize]| {
        let mut pulls = vec![0i32; groups];
        discs
            .iter()
            .zip(homes)
            .filter(|&(&other, _)| other != disc)
            .for_each(|(&other, &home)| pulls[home] += bond(disc, other));
        pulls
    };
    loop {
        let pulls: Vec<Vec<i32>> = discs.iter().map(|&disc| pull(disc, &homes)).collect();
        let gain = |&(a, b): &(usize, usize)| {
            pulls[a][homes[b]] - pulls[a][homes[a]] + pulls[b][homes[a]]
                - pulls[b][homes[b]]
                - 2 * bond(discs[a], discs[b])
        };
        match (0..discs.len())
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .max_by_key(gain)
            .filter(|pair| gain(pair) > 0)
        {
            Some((a, b)) => homes.swap(a, b),
            None => break,
        }
    }
    (0..groups)
        .map(|group| {
            discs
                .iter()
                .zip(&homes)
                .filter(|&(_, &home)| home == group)
                .map(|(&disc, _)| disc)
                .collect()
        })
        .collect()
}

fn largest_without_cycles(demands: &[u128], group: &[usize], steps: &mut u32) -> Option<u32> {
    let own = |disc: usize| {
        group
            .iter()
            .enumerate()
            .map(|(bit, &other)| u64::from(other != disc && demands[disc] >> other & 1 == 1) << bit)
            .sum()
    };
    let demands: Demands =
        std::array::from_fn(|index| group.get(index).map_or(0, |&disc| own(disc)));
    // For each number of the group's first discs, the size of their largest set.
    let mut largest = vec![0];
    for last in 0..group.len() {
        let grows = extends(
            &demands,
            last,
            (1 << last) - 1,
            largest[last],
            &largest,
            steps,
        )?;
        largest.push(largest[last] + u32::from(grows));
    }
    largest.pop()
}

/// Whether `more` of the `others` can join a disc without a cycle. The disc hands its demands on.
fn extends(
    demands: &Demands,
    disc: usize,
    mut others: u64,
    more: u32,
    largest: &[u32],
    steps: &mut u32,
) -> Option<bool> {
    if more == 0 {
        return Some(true);
    }
    *steps = Some(*steps + 1).filter(|&steps| steps < MAX_STEPS)?;
    let mut joined = *demands;
    for (other, joined) in joined[..disc].iter_mut().enumerate() {
        *joined |= demands[disc] & (*joined >> disc & 1).wrapping_neg();
        others &= !(*joined & 1 << other);
    }
    while others.count_ones() >= more && largest[others.ilog2() as usize + 1] >= more {
        let next = others.ilog2() as usize;
        others ^= 1 << next;
        if extends(&joined, next, others, more - 1, largest, steps)? {
            return Some(true);
        }
    }
    Some(false)
}

#[test]
fn a_small_group_is_exact_and_a_partition_has_each_disc_once() {
    let mut state = 1u64;
    for (count, round) in (1..=12).flat_map(|count| (0..20).map(move |round| (count, round))) {
        let mut draw = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            state >> 40
        };
        let demands: Vec<u128> = (0..count)
            .map(|disc| {
                u128::from(draw() & if round % 2 == 0 { draw() } else { u64::MAX }) & !(1 << disc)
            })
            .collect();
        let has_no_cycle = |&kept: &u128| {
            (0..count).fold(kept, |left, _| {
                (0..count)
                    .filter(|&disc| left >> disc & 1 == 1 && demands[disc] & left != 0)
                    .map(|disc| 1 << disc)
                    .sum()
            }) == 0
        };
        let fewest = count as u32
            - (0..1u128 << count)
                .filter(has_no_cycle)
                .map(u128::count_ones)
                .max()
                .unwrap();
        let discs: Vec<usize> = (0..count).collect();
        assert_eq!(least_to_break(&demands, &discs), fewest);
        let mut halves = partition(&demands, &discs, 2).concat();
        halves.sort_unstable();
        assert_eq!(halves, discs);
    }
}
