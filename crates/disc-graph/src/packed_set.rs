//! A numbered set of packed positions.

use std::hash::{BuildHasher, Hash};

use disc_budget::{Budget, Limit};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Rows of one width, numbered in the order in which they came, each with a note.
#[derive(Debug)]
pub struct PackedSet<T, N> {
    cells: Vec<T>,
    /// Each row's note.
    pub notes: Vec<N>,
    width: usize,
    /// Each row's number and hash, so that growing need not read the rows.
    numbers: HashTable<(u32, u32)>,
}

/// A table takes its slot from the low bits of a hash, and its tag from the high ones.
#[inline]
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T: Copy + Eq + Hash, N> PackedSet<T, N> {
    /// An empty set of rows with `width` cells.
    pub fn new(width: usize) -> Self {
        Self {
            cells: Vec::new(),
            notes: Vec::new(),
            width,
            numbers: HashTable::new(),
        }
    }

    /// The number of rows.
    #[expect(clippy::len_without_is_empty, reason = "no search asks that")]
    #[inline]
    pub fn len(&self) -> usize {
        self.notes.len()
    }

    /// Forgets the rows, and keeps the memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.notes.clear();
        self.numbers.clear();
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        (self.notes.capacity() * self.row_bytes() + self.numbers.allocation_size()) as u64
    }

    fn row_bytes(&self) -> usize {
        self.width * size_of::<T>() + size_of::<N>()
    }

    /// The row with this number.
    #[inline]
    pub fn get(&self, number: usize) -> &[T] {
        &self.cells[number * self.width..][..self.width]
    }

    /// The row's number, and whether it is new. Only a new row gets the note.
    ///
    /// # Errors
    ///
    /// If the budget does not grant the memory.
    #[inline]
    pub fn insert(
        &mut self,
        row: &[T],
        note: N,
        budget: &Budget<'_>,
    ) -> Result<(usize, bool), Limit> {
        let hash = FxBuildHasher.hash_one(row) as u32;
        let is_same =
            |&(number, known): &(u32, u32)| known == hash && self.get(number as usize) == row;
        if let Some(&(number, _)) = self.numbers.find(spread(hash), is_same) {
            return Ok((number as usize, false));
        }
        let number = self.len();
        if number == self.notes.capacity() || number == self.numbers.capacity() {
            self.grow(budget)?;
        }
        self.cells.extend_from_slice(row);
        self.notes.push(note);
        self.numbers
            .insert_unique(spread(hash), (number as u32, hash), |&(_, hash)| {
                spread(hash)
            });
        Ok((number, true))
    }

    #[cold]
    fn grow(&mut self, budget: &Budget<'_>) -> Result<(), Limit> {
        let (rows, more) = (self.len(), self.len() / 4 + 256);
        u32::try_from(rows + more).map_err(|_| Limit::Size)?;
        if rows == self.numbers.capacity() {
            budget.grant(self.bytes() + 2 * self.numbers.allocation_size() as u64)?;
            self.numbers
                .try_reserve(more, |&(_, hash)| spread(hash))
                .map_err(|_| Limit::Memory)?;
        }
        if rows == self.notes.capacity() {
            budget.grant(self.bytes() + (more * self.row_bytes()) as u64)?;
            self.cells
                .try_reserve_exact(more * self.width)
                .and(self.notes.try_reserve_exact(more))
                .map_err(|_| Limit::Memory)?;
        }
        Ok(())
    }
}
