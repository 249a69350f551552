//! Finds small feedback sets by simulated annealing (Galinier, Lemamou and Bouzidi 2013).
//!
//! The vertices that stay are kept in an order in which every arc goes forward. A step puts another
//! just after the last that must come before it, or just before the first that must come after it, and
//! removes those that are then out of order.

use super::graph::{Graph, Set};

/// The chance of a step that costs one vertex, in 2^32nds, at the start of a round and at its end.
const HOT: u64 = 1 << 26;
const COLD: u64 = 1 << 19;

pub(super) struct Anneal<'a> {
    graph: &'a Graph,
    kept: Set,
    order: Vec<u32>,
    places: Vec<u32>,
    pub(super) best: Set,
    pub(super) best_count: usize,
    random: u64,
    /// The steps so far in this round, and in all of it. Each round is twice as long as the last.
    step: u64,
    round: u64,
    pub(super) work: u64,
}

impl<'a> Anneal<'a> {
    /// Starts from a greedy choice.
    pub(super) fn new(graph: &'a Graph) -> Self {
        let (none, round) = (Set::new(graph.len()), 64 * graph.len() as u64);
        let mut anneal = Self {
            graph,
            kept: none.clone(),
            order: Vec::new(),
            places: vec![0; graph.len()],
            best: none,
            best_count: 0,
            random: 1,
            step: 0,
            round,
            work: 0,
        };
        let mut vertices: Vec<usize> = (0..graph.len()).collect();
        vertices
            .sort_by_cached_key(|&vertex| graph.before[vertex].len() * graph.after[vertex].len());
        vertices
            .into_iter()
            .for_each(|vertex| anneal.offer(vertex, true, 0));
        anneal
    }

    pub(super) fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            // Marsaglia's xorshift.
            self.random ^= self.random << 13;
            self.random ^= self.random >> 7;
            self.random ^= self.random << 17;
            (self.step, self.round) = if self.step < self.round {
                (self.step + 1, self.round)
            } else {
                (0, 2 * self.round)
            };
            let chance = HOT / (1 + (HOT / COLD) * self.step / self.round * self.step / self.round);
            let vertex = (self.random >> 33) as usize % self.graph.len();
            if !self.kept.has(vertex) {
                self.offer(
                    vertex,
                    self.random >> 32 & 1 == 0,
                    1 + usize::from(u64::from(self.random as u32) < chance),
                );
            }
        }
    }

    /// Takes the vertex if at most `most` others must go for it.
    fn offer(&mut self, vertex: usize, is_early: bool, most: usize) {
        let (before, after, places) = (
            &self.graph.before[vertex],
            &self.graph.after[vertex],
            &self.places,
        );
        self.work += 4 + self.order.len() as u64 / 32;
        let (mut place, evicted): (u32, Vec<usize>) = if is_early {
            let place = before
                .common(&self.kept)
                .map(|other| places[other] + 1)
                .max()
                .unwrap_or(0);
            (
                place,
                after
                    .common(&self.kept)
                    .filter(|&other| places[other] < place)
                    .take(most + 1)
                    .collect(),
            )
        } else {
            let place = after
                .common(&self.kept)
                .map(|other| places[other])
                .min()
                .unwrap_or(self.order.len() as u32);
            (
                place,
                before
                    .common(&self.kept)
                    .filter(|&other| places[other] >= place)
                    .take(most + 1)
                    .collect(),
            )
        };
        if evicted.len() > most {
            return;
        }
        evicted.iter().for_each(|&other| self.kept.remove(other));
        self.kept.insert(vertex);
        place -= if is_early { evicted.len() as u32 } else { 0 };
        self.order.retain(|&other| self.kept.has(other as usize));
        self.order.insert(place as usize, vertex as u32);
        self.order
            .iter()
            .zip(0..)
            .for_each(|(&other, place)| self.places[other as usize] = place);
        if self.order.len() > self.best_count {
            (self.best, self.best_count) = (self.kept.clone(), self.order.len());
        }
    }
}
