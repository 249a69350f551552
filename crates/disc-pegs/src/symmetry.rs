//! Pegs that can trade places. Of all the positions that differ only so, one stands for the rest:
//! that in which, from the largest disc down, those pegs come into use in ascending order.

use disc_core::{Position, Rules};

use disc_graph::reach;

#[derive(Default)]
pub(crate) struct Symmetry {
    /// Ascending.
    pegs: Vec<usize>,
}

impl Symmetry {
    /// The largest group of like pegs that are empty in `centre`.
    pub(crate) fn fixing(rules: &Rules, centre: &Position) -> Self {
        Self::among(rules, centre.disc_count(), |peg| {
            centre.stack(peg).is_empty()
        })
    }

    pub(crate) fn among(rules: &Rules, discs: usize, may_trade: impl Fn(usize) -> bool) -> Self {
        let mut groups = reach::like_stacks(rules, discs);
        groups
            .iter_mut()
            .for_each(|group| group.retain(|&peg| may_trade(peg)));
        Self {
            pegs: groups
                .into_iter()
                .max_by_key(Vec::len)
                .filter(|group| group.len() > 1)
                .unwrap_or_default(),
        }
    }

    /// How many of the pegs these discs use, if they are in the standard order.
    #[inline]
    pub(crate) fn used(&self, largest_first: impl Iterator<Item = usize>) -> Option<usize> {
        let mut used = 0;
        for peg in largest_first {
            match self.pegs[used..] {
                [] => break,
                [next, ..] if next == peg => used += 1,
                ref later if later.contains(&peg) => return None,
                _ => {}
            }
        }
        Some(used)
    }

    /// How many arrangements a standard one stands for.
    #[inline]
    pub(crate) fn copies(&self, used: usize) -> u64 {
        (0..used)
            .map(|taken| (self.pegs.len() - taken) as u64)
            .product()
    }

    /// The pegs that can still trade places once `used` of them are in use.
    #[inline]
    pub(crate) fn unused(&self, used: usize) -> &[usize] {
        &self.pegs[used..]
    }

    /// For each peg, the one that it becomes when these discs are put in the standard order.
    pub(crate) fn renaming(
        &self,
        pegs: usize,
        largest_first: impl Iterator<Item = usize>,
    ) -> Vec<usize> {
        let mut order = Vec::new();
        for peg in largest_first.chain(self.pegs.iter().copied()) {
            if self.pegs.contains(&peg) && !order.contains(&peg) {
                order.push(peg);
            }
        }
        let mut renaming: Vec<usize> = (0..pegs).collect();
        order
            .into_iter()
            .zip(&self.pegs)
            .for_each(|(old, &new)| renaming[old] = new);
        renaming
    }
}
