//! Under free rules, a problem stays the same when its discs are renamed.

use disc_core::{Disc, Position, Problem, Rules};

/// Both positions, renamed so that the start's discs read as `labels`.
pub(crate) fn relabel(
    (start, goal): (Position, Position),
    labels: &[Disc],
) -> (Position, Position) {
    let mut renamed = vec![0; labels.len() + 1];
    for (&disc, &label) in start.stacks().flatten().zip(labels) {
        renamed[usize::from(disc)] = label;
    }
    let [start, goal] = [start, goal].map(|position| {
        let mut stacks: Vec<Vec<Disc>> = position.into();
        stacks
            .iter_mut()
            .flatten()
            .for_each(|disc| *disc = renamed[usize::from(*disc)]);
        Position::new(stacks).expect("the labels are an order of the discs")
    });
    (start, goal)
}

/// The same for two boards on which so many discs have the same moves.
pub(crate) fn essential_rules(rules: &Rules, discs: usize) -> Rules {
    let room = |stack: usize| rules.capacity(stack).unwrap_or(discs).min(discs).max(1);
    let board = Rules::board(&(0..rules.stack_count()).map(room).collect::<Vec<usize>>());
    let linked = board.and_then(|board| board.with_links(rules.links().clone()));
    linked
        .expect("the stacks are the same")
        .with_size_rule(rules.has_size_rule())
}

/// The same for two problems exactly when they are equal, under free rules up to renaming.
pub(crate) fn key(problem: &Problem) -> String {
    let (rules, discs) = (problem.rules(), problem.start().disc_count());
    let mut ends = (problem.start().clone(), problem.goal().clone());
    if !rules.has_size_rule() {
        ends = relabel(ends, &(1..=discs as Disc).collect::<Vec<Disc>>());
    }
    Problem::new(essential_rules(rules, discs), ends.0, ends.1)
        .expect("the positions still fit")
        .id()
}
