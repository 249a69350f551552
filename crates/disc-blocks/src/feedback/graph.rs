//! A dense directed graph, with a set of neighbours each way.

/// A set of vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Set(Vec<u64>);

impl Set {
    pub(crate) fn new(vertices: usize) -> Self {
        Self(vec![0; vertices.div_ceil(64)])
    }

    #[inline]
    pub(crate) fn has(&self, vertex: usize) -> bool {
        self.0[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, vertex: usize) {
        self.0[vertex / 64] |= 1 << (vertex % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, vertex: usize) {
        self.0[vertex / 64] &= !(1 << (vertex % 64));
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(word, other)| *word |= other);
    }

    pub(crate) fn keep_only(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(word, other)| *word &= other);
    }

    pub(crate) fn remove_all(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(word, other)| *word &= !other);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        members(self.0.iter().copied())
    }

    /// The members of both.
    pub(crate) fn common<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        members(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(word, other)| word & other),
        )
    }

    /// The members of this and `other` that are not in `except`.
    pub(crate) fn common_without<'a>(
        &'a self,
        other: &'a Self,
        except: &'a Self,
    ) -> impl Iterator<Item = usize> {
        members(
            self.0
                .iter()
                .zip(&other.0)
                .zip(&except.0)
                .map(|((word, other), except)| word & other & !except),
        )
    }

    /// How many members are in both of the others.
    pub(crate) fn count_common(&self, first: &Self, second: &Self) -> usize {
        self.0
            .iter()
            .zip(&first.0)
            .zip(&second.0)
            .map(|((word, first), second)| (word & first & second).count_ones() as usize)
            .sum()
    }

    /// Whether each member, but for `except`, is in both of the others.
    pub(crate) fn is_within(&self, first: &Self, second: &Self, except: usize) -> bool {
        let outside = self
            .0
            .iter()
            .zip(&first.0)
            .zip(&second.0)
            .map(|((word, first), second)| word & !(first & second));
        members(outside).all(|vertex| vertex == except)
    }
}

#[inline]
fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros())?;
            word &= word - 1;
            Some(64 * index + bit as usize)
        })
    })
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// By vertex, those with an arc to it, and those that it has an arc to.
    pub(crate) before: Vec<Set>,
    pub(crate) after: Vec<Set>,
}

impl Graph {
    pub(crate) fn bytes(vertices: usize) -> u64 {
        2 * (vertices * (vertices / 8 + 48)) as u64
    }

    pub(crate) fn len(&self) -> usize {
        self.before.len()
    }

    /// The graph on some vertices, numbered anew in their order.
    pub(crate) fn among(&self, vertices: &[usize]) -> Self {
        let (mut numbers, mut chosen) = (vec![0; self.len()], Set::new(self.len()));
        for (number, &vertex) in vertices.iter().enumerate() {
            numbers[vertex] = number;
            chosen.insert(vertex);
        }
        let renumber = |sets: &[Set]| {
            let one = |&vertex: &usize| {
                let mut set = Set::new(vertices.len());
                sets[vertex]
                    .common(&chosen)
                    .for_each(|other| set.insert(numbers[other]));
                set
            };
            vertices.iter().map(one).collect()
        };
        Self {
            before: renumber(&self.before),
            after: renumber(&self.after),
        }
    }

    /// Those with arcs both to and from a vertex.
    pub(crate) fn rivals(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.before[vertex].common(&self.after[vertex])
    }

    /// A shortest cycle through a vertex, among some others.
    pub(crate) fn cycle_through(&self, vertex: usize, among: &Set) -> Option<Vec<usize>> {
        let (mut unseen, mut layers) = (among.clone(), vec![self.after[vertex].clone()]);
        let last = loop {
            let layer = layers.last_mut()?;
            layer.keep_only(&unseen);
            unseen.remove_all(layer);
            if let Some(last) = layer.common(&self.before[vertex]).next() {
                break last;
            }
            layer.iter().next()?;
            let mut next = Set::new(self.len());
            layer
                .iter()
                .for_each(|other| next.add_all(&self.after[other]));
            layers.push(next);
        };
        let mut cycle = vec![vertex, last];
        for layer in layers.iter().rev().skip(1) {
            cycle.push(layer.common(&self.before[cycle[cycle.len() - 1]]).next()?);
        }
        Some(cycle)
    }
}
