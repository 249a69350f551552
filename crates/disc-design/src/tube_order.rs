//! An order of a level's tubes that depends neither on the colours' names nor on the order given.

use disc_core::{Disc, Puzzle};

/// This many orders that read alike are followed at once. Only a level with more symmetries has more.
const MOST_TIES: usize = 1024;

/// A tube with its colours numbered as they were first met. Tubes that share a colour with an
/// earlier one come first, which keeps the ties few.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    is_apart: bool,
    capacity: Option<usize>,
    numbers: Vec<usize>,
}

/// The first tubes of an order, and their colours as they were met.
#[derive(Clone, Default)]
struct Prefix {
    tubes: Vec<usize>,
    colours: Vec<Disc>,
}

/// Groups of tubes that share no colour are put in order one by one, and then sorted.
pub(crate) fn canonical(level: &Puzzle) -> Vec<usize> {
    let kinds = |tube: &[Disc]| tube.iter().map(|&disc| level.kind(disc)).collect();
    let tubes: Vec<Vec<Disc>> = level.start().stacks().map(kinds).collect();
    let mut left: Vec<usize> = (0..tubes.len()).collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let (mut group, mut done) = (vec![first], 0);
        while let Some(&tube) = group.get(done) {
            let shares_a_colour =
                |other: &mut usize| tubes[*other].iter().any(|kind| tubes[tube].contains(kind));
            group.extend(left.extract_if(.., shares_a_colour));
            done += 1;
        }
        groups.push(least_order(level, &tubes, &group));
    }
    groups.sort_unstable();
    groups.into_iter().flat_map(|(_, order)| order).collect()
}

/// The order of a group whose rows are least, with those rows.
fn least_order(level: &Puzzle, tubes: &[Vec<Disc>], group: &[usize]) -> (Vec<Row>, Vec<usize>) {
    let extended = |prefix: &Prefix, tube: usize| {
        let mut next = prefix.clone();
        next.tubes.push(tube);
        let mut row = Row {
            is_apart: !tubes[tube].iter().any(|kind| prefix.colours.contains(kind)),
            capacity: level.rules().capacity(tube),
            numbers: Vec::new(),
        };
        for kind in &tubes[tube] {
            let known = next.colours.iter().position(|colour| colour == kind);
            row.numbers.push(known.unwrap_or(next.colours.len()));
            if known.is_none() {
                next.colours.push(*kind);
            }
        }
        (row, next)
    };
    let (mut rows, mut prefixes) = (Vec::new(), vec![Prefix::default()]);
    for _ in group {
        let mut longer = Vec::new();
        for prefix in &prefixes {
            let unused = group.iter().filter(|tube| !prefix.tubes.contains(tube));
            longer.extend(unused.map(|&tube| extended(prefix, tube)));
        }
        let least = longer
            .iter()
            .map(|(row, _)| row)
            .min()
            .expect("a tube is left")
            .clone();
        let ties = longer.into_iter().filter(|(row, _)| *row == least);
        prefixes = ties.map(|(_, prefix)| prefix).take(MOST_TIES).collect();
        rows.push(least);
    }
    (rows, prefixes.swap_remove(0).tubes)
}
