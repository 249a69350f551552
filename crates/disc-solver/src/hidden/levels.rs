//! The levels that a hidden one may be.

use disc_core::{Disc, Goal, Puzzle};

/// With more ways to fill the hidden cells than this, a sample stands for them.
const MOST_LISTED: usize = 256;
const SAMPLE: usize = 64;

/// The possible levels, and whether they are all of them.
pub(super) fn possible(hidden: &Puzzle) -> (Vec<Puzzle>, bool) {
    let mut colours = hidden.hidden_colours().unwrap_or_default();
    let mut fillings = vec![colours.clone()];
    while fillings.len() <= MOST_LISTED && next_permutation(&mut colours) {
        fillings.push(colours.clone());
    }
    let are_all = fillings.len() <= MOST_LISTED;
    if !are_all {
        let mut state = 0;
        fillings.truncate(SAMPLE);
        fillings
            .iter_mut()
            .for_each(|filling| shuffle(filling, &mut state));
    }
    let levels = fillings.iter().map(|filling| filled(hidden, filling));
    (levels.collect(), are_all)
}

fn filled(hidden: &Puzzle, filling: &[Disc]) -> Puzzle {
    let (unknown, mut filling) = (hidden.hidden_kind(), filling.iter().copied());
    let mut colour = |&disc: &Disc| match hidden.kind(disc) {
        kind if Some(kind) == unknown => filling.next().unwrap_or(kind),
        kind => kind,
    };
    let tubes = hidden
        .start()
        .stacks()
        .map(|tube| tube.iter().map(&mut colour).collect::<Vec<Disc>>());
    Puzzle::new(
        hidden.rules().clone(),
        hidden.rule_set(),
        tubes,
        Goal::Grouped,
    )
    .expect("each colour fills a tube")
}

/// The next order in the dictionary, unless this is the last.
fn next_permutation(items: &mut [Disc]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let greater = items
        .iter()
        .rposition(|&item| item > items[pivot])
        .unwrap_or(pivot);
    items.swap(pivot, greater);
    items[pivot + 1..].reverse();
    true
}

/// With a fixed generator (Knuth's MMIX), so that a level always gets the same advice.
fn shuffle(items: &mut [Disc], state: &mut u64) {
    for last in (1..items.len()).rev() {
        *state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        items.swap(last, (((*state >> 32) * (last as u64 + 1)) >> 32) as usize);
    }
}
