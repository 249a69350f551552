//! What a method comes back with.

use crate::Limit;

/// The end of a search for a shortest plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding<T> {
    /// It is proved that no plan is shorter.
    Shortest(T),
    /// It is proved that there is no plan, or none below the length that was asked for.
    Nothing,
    /// A limit came first.
    Stopped {
        /// Which limit.
        limit: Limit,
        /// It is proved that no plan has fewer moves.
        lower_bound: u64,
        /// The shortest plan found.
        best: Option<T>,
    },
}

impl<T> Finding<T> {
    /// A finished search's plan, if it has one.
    pub fn proved(plan: Option<T>) -> Self {
        plan.map_or(Self::Nothing, Self::Shortest)
    }
}
