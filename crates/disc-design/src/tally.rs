//! Counts over all the solutions in a corridor, without listing them.

use std::ops::RangeInclusive;

use disc_core::{Disc, Move, Position, Puzzle};
use disc_solver::Corridor;
use rustc_hash::FxHashMap;

use crate::Measure;

/// By the moves more than the minimum, up to `extra`, the solutions that repeat no position.
///
/// Without a loop a solution is still one, so within two moves of the minimum the only possible
/// loop is a move undone at once.
pub(crate) fn paths(corridor: &Corridor, extra: usize) -> [Option<u128>; 3] {
    let waypoints = corridor.waypoints();
    let minimum = waypoints[0].remaining();
    let add = |sum: &mut Option<u128>, more: Option<u128>| {
        *sum = sum.zip(more).and_then(|(a, b)| a.checked_add(b))
    };
    let mut paths = std::array::from_fn(|more| (more <= extra).then_some(0));
    // By the last two waypoints, the ways to get there in `made` moves.
    let mut layer: FxHashMap<(usize, usize), Option<u128>> =
        FxHashMap::from_iter([((0, 0), Some(1))]);
    for made in 0..=minimum + extra {
        for ((before, here), ways) in std::mem::take(&mut layer) {
            if waypoints[here].remaining() == 0 {
                add(&mut paths[made - minimum], ways);
                continue;
            }
            for &(_, next) in waypoints[here].moves() {
                if next != before && made + waypoints[next].remaining() < minimum + extra {
                    add(layer.entry((here, next)).or_insert(Some(0)), ways);
                }
            }
        }
    }
    paths
}

const MEASURES: usize = Measure::ALL.len();

/// The least and the greatest of each measure, over some ways to a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spans([(u64, u64); MEASURES]);

/// All that the next move's measures depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Arrival {
    waypoint: usize,
    /// The source and destination of the last move, if it was intermediate.
    chunk: Option<(usize, usize)>,
    has_goal_move: bool,
}

impl Spans {
    /// The corridor must have no room for extra moves.
    pub(crate) fn along(corridor: &Corridor, puzzle: &Puzzle, goal: &Position) -> Self {
        let waypoints = corridor.waypoints();
        let is_placed = |waypoint: usize, stack: usize| {
            let (here, there) = (
                waypoints[waypoint].position().stack(stack),
                goal.stack(stack),
            );
            let are_alike = |(&a, &b): (&Disc, &Disc)| puzzle.kind(a) == puzzle.kind(b);
            here.len() <= there.len() && here.iter().zip(there).all(are_alike)
        };
        let advance = |from: Arrival, (step, next): (Move, usize), mut spans: Self| {
            let chunk = (!is_placed(next, step.destination()))
                .then_some((step.source(), step.destination()));
            spans.add(Measure::GoalMoves, chunk.is_none());
            spans.add(Measure::IntermediateMoves, chunk.is_some());
            spans.add(Measure::SearchDepth, chunk.is_some() && !from.has_goal_move);
            spans.add(
                Measure::SubgoalChunks,
                chunk.is_some() && chunk != from.chunk,
            );
            spans.add(
                Measure::CounterIntuitiveMoves,
                is_placed(from.waypoint, step.source()),
            );
            (
                Arrival {
                    waypoint: next,
                    chunk,
                    has_goal_move: from.has_goal_move || chunk.is_none(),
                },
                spans,
            )
        };
        let mut layer: FxHashMap<Arrival, Self> = FxHashMap::from_iter([Default::default()]);
        for _ in 0..waypoints[0].remaining() {
            for (from, spans) in std::mem::take(&mut layer) {
                for (arrival, spans) in waypoints[from.waypoint]
                    .moves()
                    .iter()
                    .map(|&onward| advance(from, onward, spans))
                {
                    layer.entry(arrival).or_insert(spans).widen(spans);
                }
            }
        }
        layer
            .into_values()
            .next()
            .expect("the last move is a goal move, so all solutions arrive alike")
    }

    pub(crate) fn of(&self, measure: Measure) -> RangeInclusive<u128> {
        let (least, greatest) = self.0[measure as usize];
        least.into()..=greatest.into()
    }

    fn add(&mut self, measure: Measure, counts: bool) {
        let (least, greatest) = &mut self.0[measure as usize];
        *least += u64::from(counts);
        *greatest += u64::from(counts);
    }

    fn widen(&mut self, other: Self) {
        for (span, other) in self.0.iter_mut().zip(other.0) {
            *span = (span.0.min(other.0), span.1.max(other.1));
        }
    }
}
