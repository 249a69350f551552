//! Goals that state only a part of a position.

use crate::{Disc, Names, Position};

/// Something that holds in a position, or does not.
///
/// ```
/// use disc_core::{Fact, Goal, Puzzle, RuleSet};
///
/// let blocks = Puzzle::parse(RuleSet::Blocks, "a,c/b", "a on b, c on table")?;
/// assert_eq!(*blocks.goal(), Goal::Facts(vec![Fact::On(1, 2), Fact::OnTable(3)]));
/// assert_eq!(Fact::On(1, 2).format(blocks.names()), "a on b");
/// # Ok::<(), disc_core::ProblemError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fact {
    /// The first disc lies directly on the second.
    On(Disc, Disc),
    /// The disc is the lowest of its stack.
    OnTable(Disc),
    /// Nothing lies on the disc.
    Clear(Disc),
}

impl Fact {
    /// What each disc of a position lies on, which says all of a position on a table.
    pub fn all_of(position: &Position) -> Vec<Self> {
        let lowest = position
            .stacks()
            .filter_map(|stack| stack.first().copied().map(Self::OnTable));
        let pairs = position.stacks().flat_map(|stack| stack.windows(2));
        pairs
            .map(|pair| Self::On(pair[1], pair[0]))
            .chain(lowest)
            .collect()
    }

    /// As a goal writes it: `a on b`, `a on table` or `a clear`.
    pub fn format(self, names: &Names) -> String {
        match self {
            Self::On(upper, lower) => format!("{} on {}", names.disc(upper), names.disc(lower)),
            Self::OnTable(disc) => format!("{} on table", names.disc(disc)),
            Self::Clear(disc) => format!("{} clear", names.disc(disc)),
        }
    }

    /// The upper disc and the lower one. The first is 0 for nothing, and the second for the table.
    ///
    /// ```
    /// assert_eq!(disc_core::Fact::OnTable(3).sides(), [3, 0]);
    /// ```
    pub fn sides(self) -> [Disc; 2] {
        match self {
            Self::On(upper, lower) => [upper, lower],
            Self::OnTable(disc) => [disc, 0],
            Self::Clear(disc) => [0, disc],
        }
    }

    pub(crate) fn discs(self) -> [Disc; 2] {
        match self {
            Self::On(upper, lower) => [upper, lower],
            Self::OnTable(disc) | Self::Clear(disc) => [disc; 2],
        }
    }
}

pub(super) fn hold(facts: &[Fact], position: &Position) -> bool {
    // For each disc, the one under it or 0, and whether it is covered.
    let mut around = vec![(0, false); position.disc_count() + 1];
    for pair in position.stacks().flat_map(|stack| stack.windows(2)) {
        (
            around[usize::from(pair[1])].0,
            around[usize::from(pair[0])].1,
        ) = (pair[0], true);
    }
    facts.iter().all(|&fact| {
        around
            .get(usize::from(fact.discs()[0]))
            .is_some_and(|&(under, is_covered)| match fact {
                Fact::On(_, lower) => under == lower,
                Fact::OnTable(_) => under == 0,
                Fact::Clear(_) => !is_covered,
            })
    })
}
