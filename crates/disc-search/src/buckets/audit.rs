//! Checks the pattern database, the pruning of buckets and their search against exact distances.

use disc_budget::{Budget, Limits};
use disc_plain::{Dice, Row, hard_limits};

use super::layout::Layout;
use super::prune::Pruner;
use super::{Order, Pruning, Search};
use crate::graph::FORWARD;
use crate::patterns::Abstraction;
use crate::pdb::{Pdb, UNKNOWN};
use disc_graph::PositionSet;
use disc_plain::Case;

const PRUNINGS: [Pruning; 3] = [Pruning::Never, Pruning::EveryOtherLayer, Pruning::Always];

/// Solutions of up to `extra` moves more than the minimum are followed too.
pub(crate) fn check(case: &Case<'_>, extra: u32, dice: &mut Dice) {
    let limits = Limits::new().with_threads(1);
    let budget = &limits.budget();
    check_database(case, budget);
    for pruning in PRUNINGS {
        if dice.below(2) == 0 {
            check_search::<u64>(case, pruning, extra, budget);
        } else {
            check_search::<u128>(case, pruning, extra, budget);
        }
    }
    check_under_limits(case, &hard_limits(dice).budget());
}

fn database(case: &Case<'_>) -> Pdb {
    let abstraction = Abstraction::plan(&case.problem, u64::MAX).expect("the problem is small");
    Pdb::new(abstraction, &Limits::new().budget()).expect("it fits")
}

/// The whole database must be a consistent bound. One that is extended a length at a time must agree
/// with it on every pattern that a solution of that length could have.
fn check_database(case: &Case<'_>, budget: &Budget<'_>) {
    let (mut whole, mut part) = (database(case), database(case));
    whole.extend(u32::MAX - 1, budget).expect("it fits");
    let mut bounds = Vec::new();
    for (number, row) in case.space.rows.iter().enumerate() {
        let patterns = whole.abstraction.of(&row.to_position());
        let own: [u32; 2] = whole.distances(FORWARD)(whole.abstraction.entry_of(patterns)).into();
        let own = own.map(|bound| if bound == UNKNOWN { u32::MAX } else { bound });
        for (bound, distances) in own.into_iter().zip(&case.distances) {
            assert!(bound <= distances[number].unwrap_or(u32::MAX), "{case}");
        }
        bounds.push(own);
    }
    case.assert_consistent(&bounds);
    for length in 1..20 {
        part.extend(length, budget).expect("it fits");
        for entry in 0..whole.abstraction.entries() as u32 {
            let [exact, known] = [&whole, &part].map(|pdb| pdb.distances(FORWARD)(entry));
            let may_lack = exact.0 + exact.1 > length && known.0.max(known.1) == UNKNOWN;
            assert!(known == exact || may_lack, "{case}");
        }
    }
}

fn check_search<O: Order>(case: &Case<'_>, pruning: Pruning, extra: u32, budget: &Budget<'_>) {
    let mut pdb = database(case);
    let mut search = Search::<O>::new(&case.problem, &mut pdb, 0);
    search.pruning = pruning;
    search.run(u32::MAX, budget).expect("there is no limit");
    check_solution(case, &search);
    let Some(minimum) = case.minimum else { return };

    // With the whole database, and just short of the minimum, an end may be pruned to nothing.
    pdb.extend(u32::MAX - 1, budget).expect("it fits");
    let mut search = Search::<O>::new(&case.problem, &mut pdb, minimum - 1);
    search.pruning = pruning;
    search.run(u32::MAX, budget).expect("there is no limit");
    check_solution(case, &search);

    // A length at a time, as the search for one solution goes, but to the last meeting.
    let mut pdb = database(case);
    let mut search = Search::<O>::new(&case.problem, &mut pdb, 0);
    (search.pruning, search.wants_all) = (pruning, true);
    search.run(minimum + 1, budget).expect("there is no limit");
    check_waypoints(case, &search, minimum, budget);

    let mut search = Search::<O>::new(&case.problem, &mut pdb, minimum);
    search.pruning = pruning;
    let longest = minimum + extra;
    search.run_to(longest, budget).expect("there is no limit");
    check_waypoints(case, &search, longest, budget);
    if pruning == Pruning::Never {
        check_pruner(case, &search);
    }
}

fn check_solution<O: Order>(case: &Case<'_>, search: &Search<'_, O>) {
    let way = search.solution().unwrap_or_default();
    let left = |position| case.distances[1][case.space.number(&Row::of(position))];
    let expected = case.minimum.into_iter().flat_map(|moves| (0..=moves).rev());
    assert!(way.iter().map(left).eq(expected.map(Some)), "{case}");
}

fn check_waypoints<O: Order>(
    case: &Case<'_>,
    search: &Search<'_, O>,
    longest: u32,
    budget: &Budget<'_>,
) {
    let mut found = PositionSet::new(case.problem.start(), 0);
    assert_eq!(search.waypoints(longest, &mut found, budget), Ok(()));
    case.assert_waypoints(&found, longest);
}

/// In each bucket that the search made, no position may be dropped as further than it is.
fn check_pruner<O: Order>(case: &Case<'_>, search: &Search<'_, O>) {
    for (side, end) in search.ends.iter().enumerate() {
        let mut pruner = Pruner::new([case.problem.goal(), case.problem.start()][side]);
        for layer in &end.layers {
            for (bucket, number) in layer.buckets.iter().zip(0..) {
                let layout = Layout::new(&search.pdb.abstraction, bucket.patterns);
                let left = |&order: &O| {
                    let row = Row::of(&layout.position(order));
                    case.distances[1 - side][case.space.number(&row)]
                };
                let mut orders = layer.orders(number).to_vec();
                let Some(moves) = orders.iter().filter_map(left).min() else {
                    continue;
                };
                let near = |orders: &[O]| {
                    orders
                        .iter()
                        .filter(|&order| left(order) == Some(moves))
                        .count()
                };
                let before = near(&orders);
                let kept = pruner.retain(&layout, &mut orders, moves, || Ok(()));
                let kept = kept.expect("there is no limit");
                assert_eq!(near(&orders[..kept]), before, "{case}");
            }
        }
    }
}

/// Short of memory, the search starts anew with more pruning, or stops with a true bound. Returns
/// whether it finished after such a new start.
fn check_under_limits(case: &Case<'_>, budget: &Budget<'_>) -> bool {
    let mut pdb = database(case);
    let mut search = Search::<u64>::new(&case.problem, &mut pdb, 0);
    if search.run(u32::MAX, budget).is_ok() || search.solution().is_some() {
        check_solution(case, &search);
    }
    assert!(search.length <= case.minimum.unwrap_or(u32::MAX), "{case}");
    search.pruning == Pruning::Always && search.solution().is_some()
}

#[test]
fn every_memory_limit() {
    use disc_plain::{Board, Rule, Space};

    let (board, discs) = (Board::new(Rule::Free, &[4, 4, 4]), [1, 2, 3, 4, 5, 6, 7]);
    let (space, mut restarts) = (Space::whole(&board, &discs), 0);
    for seed in 0..20 {
        let mut dice = Dice::seeded(seed);
        let case = Case::new(&space, dice.deal(&board, &discs), dice.deal(&board, &discs));
        for bytes in std::iter::successors(Some(8000), |bytes| Some(bytes * 21 / 20)).take(80) {
            let limits = Limits::new().with_threads(1).with_memory_limit(bytes);
            restarts += u32::from(check_under_limits(&case, &limits.budget()));
        }
    }
    assert!(restarts > 0);
}
