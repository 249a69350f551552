//! Under free rules, a problem stays the same when its discs are renamed.

use disc_core::{Disc, Position, Problem};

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

/// The same for two problems exactly when they are equal, under free rules up to renaming.
pub(crate) fn key(problem: &Problem) -> String {
    if problem.rules().has_size_rule() {
        return problem.id();
    }
    let labels: Vec<Disc> = (1..=problem.start().disc_count() as Disc).collect();
    let (start, goal) = relabel((problem.start().clone(), problem.goal().clone()), &labels);
    Problem::new(problem.rules().clone(), start, goal)
        .expect("renaming keeps to free rules")
        .id()
}
