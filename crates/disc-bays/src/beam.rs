//! Beam search in which a position is as good as the greedy plan from it. It proves nothing.

use std::hash::BuildHasher;

use disc_budget::{Budget, Limit};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::bay::Shift;
use crate::greedy::Yard;

/// This many of the tightest good moves are tried in each position.
const FILLS: usize = 4;

#[derive(Clone, Copy)]
enum Choice {
    Fill(usize, usize),
    Relocate(usize),
    Cut(usize),
}

impl Choice {
    fn make<'a>(self, yard: &Yard<'a>) -> Yard<'a> {
        let mut yard = yard.clone();
        match self {
            Self::Fill(from, to) => yard.shift(from, to),
            Self::Relocate(stack) => _ = yard.relocate(stack),
            Self::Cut(stack) => yard.cut(stack),
        }
        yard
    }
}

/// Beams of ever greater width, a layer at a time.
pub(crate) struct Beam<'a> {
    start: Yard<'a>,
    layer: Vec<Yard<'a>>,
    width: usize,
    /// In the units of the exact search.
    pub(crate) effort: u64,
}

impl<'a> Beam<'a> {
    pub(crate) fn new(start: Yard<'a>) -> Self {
        Self {
            layer: vec![start.clone()],
            start,
            width: 1,
            effort: 0,
        }
    }

    /// At most what its layers take.
    pub(crate) fn bytes(&self) -> u64 {
        let cells: usize = (0..self.start.count())
            .map(|stack| self.start.stack(stack).len() + 64)
            .sum();
        (self.width * (2 * size_of::<Yard<'_>>() + 32 * cells)) as u64
    }

    /// Goes on to the next layer. Returns the shortest plan that it met, if that has fewer moves than
    /// `below`.
    pub(crate) fn advance(
        &mut self,
        below: u32,
        budget: &Budget<'_>,
    ) -> Result<Option<Vec<Shift>>, Limit> {
        let mut choices = Vec::new();
        for (parent, yard) in self.layer.iter().enumerate() {
            let mut fills: Vec<_> = yard.fills().collect();
            fills.sort_unstable();
            let stacks = (0..yard.count()).filter(|&stack| !yard.stack(stack).is_empty());
            let own = fills
                .iter()
                .take(FILLS)
                .map(|&(_, from, to)| Choice::Fill(from, to))
                .chain(stacks.flat_map(|stack| [Choice::Relocate(stack), Choice::Cut(stack)]));
            choices.extend(own.map(|choice| (parent, choice)));
        }
        // A greedy plan that is far too long tells no more than that.
        let hopeless = below
            .min(8 * self.start.least_length() + 64)
            .saturating_add(below.min(1 << 12) / 3 + 2);
        let rated = budget.map_if(
            choices.len() > 32,
            choices.chunks(16).collect(),
            |choices| {
                budget.check(disc_budget::Progress::counting(0))?;
                let rate = |&(parent, choice): &(usize, Choice)| {
                    let mut yard = choice.make(&self.layer[parent]);
                    let (least, made) = (yard.least_length(), yard.moves.len());
                    let key = (0..yard.count()).fold(0u64, |key, stack| {
                        key.wrapping_add(FxBuildHasher.hash_one(yard.stack(stack)))
                    });
                    let is_new = least < below && made > self.layer[parent].moves.len();
                    let length = if is_new && yard.finish(hopeless) {
                        yard.moves.len() as u32
                    } else {
                        hopeless
                    };
                    let effort =
                        (yard.moves.len() - made + 8) as u64 * (yard.count() as u64 + 4) / 8;
                    (
                        is_new.then_some((length, least, key)),
                        effort,
                        (length < below.min(hopeless)).then_some(yard.moves),
                    )
                };
                Ok(choices.iter().map(rate).collect::<Vec<_>>())
            },
        );
        let (mut ranked, mut best) = (Vec::new(), None::<Vec<Shift>>);
        for (number, (rating, effort, plan)) in rated
            .into_iter()
            .collect::<Result<Vec<_>, Limit>>()?
            .into_iter()
            .flatten()
            .enumerate()
        {
            ranked.extend(rating.map(|rating| (rating, number)));
            self.effort += effort;
            best = best.into_iter().chain(plan).min_by_key(Vec::len);
        }
        ranked.sort_unstable();
        let mut seen = FxHashSet::default();
        let kept = ranked
            .into_iter()
            .filter(|&((_, _, key), _)| seen.insert(key))
            .take(self.width);
        let layer: Vec<Yard<'a>> = kept
            .map(|(_, number)| choices[number].1.make(&self.layer[choices[number].0]))
            .collect();
        self.layer = layer
            .into_iter()
            .filter(|yard| yard.least_length() < hopeless)
            .collect();
        if self.layer.is_empty() {
            self.layer.push(self.start.clone());
            self.effort += 64;
            // With no memory for a wider one, it repeats itself and leaves the time to the proof.
            if budget.grant(8 * self.bytes()).is_ok() {
                self.width *= 2
            } else {
                self.effort *= 2
            }
        }
        Ok(best)
    }
}
