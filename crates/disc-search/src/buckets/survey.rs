//! Sorts the steps out of some buckets into those that make a bucket and those that join two.

use super::edges::{Edge, shuffle};
use super::order::{Order, Shuffle};
use super::{Extent, Search};
use crate::patterns::Step;
use crate::pdb::UNKNOWN;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) growths: Vec<Edge>,
    /// By the end whose bucket is the smaller one, and so the one to shuffle.
    pub(super) joins: [Vec<Edge>; 2],
    pub(super) open: Vec<u32>,
    pub(super) most_loose: u8,
}

impl Survey {
    pub(super) fn bytes(&self) -> u64 {
        let edges = self.growths.capacity() + self.joins[0].capacity() + self.joins[1].capacity();
        (edges * size_of::<Edge>()) as u64
    }
}

impl<O: Order> Search<'_, O> {
    /// Surveys buckets at one depth, for an end that grows to `extent`. Those numbered below
    /// `first_joined` have been joined already.
    pub(super) fn survey(
        &self,
        side: usize,
        depth: u32,
        extent: Extent,
        numbers: &[u32],
        first_joined: u32,
    ) -> Survey {
        let (abstraction, end) = (&self.pdb.abstraction, &self.ends[side]);
        let (layer, depth) = (&end.layers[depth as usize], depth + 1);
        let opposite = self.ends[1 - side]
            .layers
            .get((self.length - depth) as usize);
        let (mut survey, distances, is_whole) = (
            Survey::default(),
            self.pdb.distances(side),
            self.pdb.is_whole(),
        );
        let mut found = [(Step::default(), false); 256];
        for &source in numbers {
            let view = abstraction.view(layer.buckets[source as usize].patterns);
            let mut is_open = false;
            // Most steps lead nowhere. They are dropped without a branch, which would be unpredictable.
            let mut count = 0u8;
            abstraction.steps(&view, side, |step| {
                let (made, left) = distances(step.entry);
                let length = depth + left;
                let level = (length + depth).wrapping_sub(made);
                let is_known = made.max(left) != UNKNOWN;
                let holds = |extent: Extent| {
                    is_known & (level <= extent.level) & (length.max(depth + 1) <= extent.length)
                };
                let (is_made, grows) = (holds(end.extent), holds(extent));
                let may_join = is_known & (length <= self.length) & (source >= first_joined);
                is_open |= !is_made & !grows & (is_known | !is_whole);
                found[usize::from(count)] = (step, grows);
                count += u8::from(!is_made & (grows | may_join));
            });
            for &(step, grows) in &found[..count.into()] {
                let (target, patterns) = (step.entry, step.patterns);
                if grows {
                    let shuffle = shuffle(&view, step);
                    let loose = view.loose() + u8::from(matches!(shuffle, Shuffle::Loosen { .. }));
                    survey.most_loose = survey.most_loose.max(loose);
                    survey.growths.push(Edge {
                        target,
                        source,
                        patterns,
                        shuffle,
                    });
                } else if let Some(opposite) = opposite
                    && let Some(target) = opposite.find(patterns)
                {
                    let shuffle = shuffle(&view, step);
                    if layer.size(source) <= opposite.size(target) {
                        survey.joins[side].push(Edge {
                            target,
                            source,
                            patterns,
                            shuffle,
                        });
                    } else {
                        survey.joins[1 - side].push(Edge {
                            target: source,
                            source: target,
                            patterns: view.patterns,
                            shuffle: shuffle.reversed(),
                        });
                    }
                }
            }
            survey.open.extend(is_open.then_some(source));
        }
        survey
    }
}
