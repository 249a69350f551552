//! Difference and intersection of unsorted lists, with small tables and no unpredictable branch.

use std::hint::select_unpredictable;

use super::order::Order;

/// Its powers give a hash function for each round.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The most bytes that sieving needs for each byte of its lists, themselves included.
pub(super) const OVERHEAD: u64 = 8;

/// Working space, to be used for many lists.
pub(super) struct Sieve<O> {
    pub(super) list: Vec<O>,
    spare: Vec<O>,
    table: Vec<O>,
    bits: Vec<u64>,
}

impl<O: Order> Sieve<O> {
    pub(super) fn new() -> Self {
        Self {
            list: Vec::new(),
            spare: Vec::new(),
            table: Vec::new(),
            bits: Vec::new(),
        }
    }

    /// Appends each order of the list once, but none that is among its first `known`.
    ///
    /// The first order to reach a slot takes it. Others that differ from it wait for the next round.
    pub(super) fn add_new(&mut self, mut known: usize, out: &mut Vec<O>) {
        let (mut waiting, mut odd, empty) = (self.list.len(), GOLDEN, O::from(0));
        let mut count = out.len();
        out.resize(count + waiting - known + 1, empty);
        while waiting > known {
            let slots = (2 * waiting).next_power_of_two().max(64);
            self.table.clear();
            self.table.resize(slots, empty);
            let (list, table) = (&mut self.list[..waiting], &mut self.table[..slots]);
            let shift = 64 - slots.ilog2();
            let end = std::mem::take(&mut waiting);
            let mut place = |index: usize, waiting: &mut usize| {
                let order = list[index];
                let slot = &mut table[(order.hash(odd) >> shift) as usize];
                let is_free = *slot == empty;
                *slot = select_unpredictable(is_free, order, *slot);
                list[*waiting] = order;
                *waiting += usize::from(*slot != order);
                (order, is_free)
            };
            let first = known;
            (0..first).for_each(|index| _ = place(index, &mut waiting));
            known = waiting;
            for index in first..end {
                let (order, is_new) = place(index, &mut waiting);
                out[count] = order;
                count += usize::from(is_new);
            }
            odd = odd.wrapping_mul(GOLDEN);
        }
        out.truncate(count);
    }

    /// Leaves in the list only what `others` has too, in order and each once.
    ///
    /// Each list in turn is filtered by a bit set of the other's hashes, for as long as that pays.
    pub(super) fn intersect(&mut self, others: &[O]) {
        let Self {
            list, spare, bits, ..
        } = self;
        let mut odd = GOLDEN;
        spare.clear();
        spare.extend(others.iter().copied().filter(filter(list, odd, bits)));
        while !spare.is_empty() {
            odd = odd.wrapping_mul(GOLDEN);
            let before = list.len();
            list.retain(filter(spare, odd, bits));
            if 2 * list.len() > before {
                break;
            }
            std::mem::swap(list, spare);
        }
        if spare.is_empty() {
            return list.clear();
        }
        list.sort_unstable();
        list.dedup();
        spare.sort_unstable();
        list.retain(|order| spare.binary_search(order).is_ok());
    }
}

/// Passes every order of a list, and few others.
#[inline]
fn filter<'a, O: Order>(
    list: &[O],
    odd: u64,
    bits: &'a mut Vec<u64>,
) -> impl Fn(&O) -> bool + use<'a, O> {
    let words = list.len().next_power_of_two().max(16);
    let shift = 64 - words.ilog2();
    let place = move |order: &O| {
        let hash = order.hash(odd);
        ((hash >> shift) as usize, (hash >> (shift - 6)) % 64)
    };
    bits.clear();
    bits.resize(words, 0);
    for (word, bit) in list.iter().map(place) {
        bits[word] |= 1 << bit;
    }
    move |order| {
        let (word, bit) = place(order);
        bits[word] >> bit & 1 == 1
    }
}

#[test]
fn sieving_equals_the_operations_of_sets() {
    use std::collections::BTreeSet;

    let (mut sieve, mut state) = (Sieve::<u64>::new(), 1u64);
    for length in (0..200).chain([5_000, 40_000]) {
        let mut draw = |count: u64| -> Vec<u64> {
            let next = |_| {
                state = state.wrapping_mul(GOLDEN).wrapping_add(1);
                1 + (state >> 33) % (1 + length * (1 + length % 7))
            };
            (0..count).map(next).collect()
        };
        let (known, others) = (draw(length / 3), draw(length));
        let [old, new] = [&known, &others].map(|list| BTreeSet::from_iter(list.iter().copied()));
        let mut out = Vec::new();
        sieve.list = [&known[..], &others].concat();
        sieve.add_new(known.len(), &mut out);
        out.sort_unstable();
        assert_eq!(out, Vec::from_iter(&new - &old));
        sieve.list = known;
        sieve.intersect(&others);
        assert_eq!(sieve.list, Vec::from_iter(&new & &old));
    }
}
