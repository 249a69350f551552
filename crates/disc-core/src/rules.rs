//! The board and what may be done on it.

use crate::{Links, MAX_DISCS, MAX_STACKS, RulesError};

/// A puzzle's stacks, their capacities, the size rule and the links.
///
/// The default is the 3,2,3 board, where any disc may lie on any other.
///
/// ```
/// use disc_core::{Links, Rules};
///
/// let london = Rules::board(&[3, 2, 1])?;
/// assert_eq!(london.capacity(2), Some(1));
///
/// let cyclic = Rules::hanoi(3)?.with_links(Links::Cycle)?;
/// assert!(cyclic.is_linked(2, 0) && !cyclic.is_linked(0, 2));
/// # Ok::<(), disc_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    capacities: Vec<Option<u16>>,
    size_rule: bool,
    links: Links,
}

impl Default for Rules {
    fn default() -> Self {
        Self::free(vec![Some(3), Some(2), Some(3)])
    }
}

impl Rules {
    pub(crate) fn free(capacities: Vec<Option<u16>>) -> Self {
        Self {
            capacities,
            size_rule: false,
            links: Links::All,
        }
    }

    /// Stacks with these capacities, no size rule, and all links.
    ///
    /// # Errors
    ///
    /// If there are fewer than two stacks or more than [`MAX_STACKS`], or a capacity is 0 or above
    /// [`MAX_DISCS`].
    pub fn board(capacities: &[usize]) -> Result<Self, RulesError> {
        check_stack_count(capacities.len())?;
        let checked = capacities
            .iter()
            .enumerate()
            .map(|(stack, &capacity)| match capacity {
                1..=MAX_DISCS => Ok(Some(capacity as u16)),
                _ => Err(RulesError::Capacity { stack, capacity }),
            });
        checked.collect::<Result<_, _>>().map(Self::free)
    }

    /// Stacks without a capacity, no size rule, and all links: a blocks puzzle.
    ///
    /// # Errors
    ///
    /// If there are fewer than two stacks or more than [`MAX_STACKS`].
    pub fn pegs(stacks: usize) -> Result<Self, RulesError> {
        check_stack_count(stacks)?;
        Ok(Self::free(vec![None; stacks]))
    }

    /// The Tower of Hanoi: stacks without a capacity, the size rule, and all links.
    ///
    /// # Errors
    ///
    /// If there are fewer than two stacks or more than [`MAX_STACKS`].
    pub fn hanoi(stacks: usize) -> Result<Self, RulesError> {
        Ok(Self::pegs(stacks)?.with_size_rule(true))
    }

    /// The Tower of London's board, 3,2,1.
    pub fn london() -> Self {
        Self::free(vec![Some(3), Some(2), Some(1)])
    }

    /// Sets whether a larger disc is forbidden on a smaller one.
    #[must_use]
    pub fn with_size_rule(mut self, size_rule: bool) -> Self {
        self.size_rule = size_rule;
        self
    }

    /// Sets which moves exist. Links that equal a named kind become the first such kind, so that
    /// rules which allow the same moves are equal.
    ///
    /// # Errors
    ///
    /// If a link leads from a stack to itself, or names a stack that the board lacks.
    pub fn with_links(mut self, mut links: Links) -> Result<Self, RulesError> {
        let stacks = self.stack_count();
        if let Links::Custom(pairs) = &mut links {
            let bad = |&&(from, to): &&(usize, usize)| from == to || from.max(to) >= stacks;
            if let Some(&(from, to)) = pairs.iter().find(bad) {
                return Err(RulesError::Link { from, to });
            }
            pairs.sort_unstable();
            pairs.dedup();
        }
        self.links = links;
        let pairs = || (0..stacks * stacks).map(|pair| (pair / stacks, pair % stacks));
        let is_same = |kind: &Links| {
            pairs().all(|(from, to)| {
                from == to || kind.join(from, to, stacks) == self.is_linked(from, to)
            })
        };
        if let Some(kind) = [Links::All, Links::Row, Links::Cycle, Links::Star]
            .into_iter()
            .find(is_same)
        {
            self.links = kind;
        }
        Ok(self)
    }

    /// The number of stacks.
    #[inline]
    pub fn stack_count(&self) -> usize {
        self.capacities.len()
    }

    /// How many discs a stack holds: `None` if it has no limit, and 0 if there is no such stack.
    #[inline]
    pub fn capacity(&self, stack: usize) -> Option<usize> {
        self.capacities
            .get(stack)
            .map_or(Some(0), |capacity| capacity.map(usize::from))
    }

    /// Every stack's capacity, if they all have one.
    pub fn capacities(&self) -> Option<Vec<usize>> {
        self.capacities
            .iter()
            .map(|capacity| capacity.map(usize::from))
            .collect()
    }

    /// Whether a larger disc is forbidden on a smaller one.
    #[inline]
    pub fn has_size_rule(&self) -> bool {
        self.size_rule
    }

    /// Which moves exist.
    pub fn links(&self) -> &Links {
        &self.links
    }

    /// Whether a disc may go straight from one stack to another.
    #[inline]
    pub fn is_linked(&self, from: usize, to: usize) -> bool {
        let stacks = self.stack_count();
        from != to && from.max(to) < stacks && self.links.join(from, to, stacks)
    }

    /// Every linked `(from, to)` pair, in ascending order.
    pub fn linked_pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let stacks = self.stack_count();
        (0..stacks)
            .flat_map(move |from| (0..stacks).map(move |to| (from, to)))
            .filter(|&(from, to)| self.is_linked(from, to))
    }
}

fn check_stack_count(stacks: usize) -> Result<(), RulesError> {
    match stacks {
        2..=MAX_STACKS => Ok(()),
        _ => Err(RulesError::StackCount { stacks }),
    }
}
