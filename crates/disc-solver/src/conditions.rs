//! What can be said without search of a puzzle that is no problem.

use disc_budget::Budget;
use disc_core::{Disc, Goal, Links, Position, Problem, Puzzle, RuleSet, WrittenMove};

use crate::{Method, Outcome, Solution, SolveError, Solver};
use disc_graph::reach::room;

/// The outcome, where counting or a formula gives it.
pub(crate) fn settle(
    solver: &Solver,
    puzzle: &Puzzle,
    budget: &Budget<'_>,
) -> Result<Option<Outcome>, SolveError> {
    let (rules, start) = (puzzle.rules(), puzzle.start());
    let discs = start.disc_count();
    let homes = || (0..rules.stack_count()).filter(|&stack| room(rules, stack, discs) == discs);
    let has_plain_sizes = puzzle.names().discs().is_empty();
    Ok(Some(match (puzzle.goal(), puzzle.rule_set()) {
        _ if puzzle.is_goal(start) => {
            Outcome::Solved(Solution::listed(Vec::new(), Method::Formula))
        }
        #[cfg(feature = "blocks")]
        (Goal::Facts(_), _) if disc_blocks::contradiction(puzzle).is_some() => Outcome::Unreachable,
        (Goal::Grouped, _) if !has_room_to_group(puzzle) => Outcome::Unreachable,
        (Goal::AnyTower, _) if homes().next().is_none() => Outcome::Unreachable,
        (Goal::AnyTower, RuleSet::Free) if *rules.links() == Links::All => {
            let home = homes()
                .rev()
                .max_by_key(|&stack| start.stack(stack).len())
                .unwrap_or_default();
            let sources = (0..rules.stack_count())
                .filter(|&stack| stack != home)
                .flat_map(|stack| start.stack(stack).iter().map(move |_| stack));
            let mut position = start.clone();
            let moves = sources.map(|source| {
                puzzle
                    .play(&mut position, WrittenMove::between(source, home))
                    .expect("the home has room")
            });
            Outcome::Solved(Solution::listed(moves.collect(), Method::Formula))
        }
        (Goal::AnyTower, RuleSet::Hanoi) if has_plain_sizes => {
            // Where the pegs are alike, moving the largest disc cannot help.
            let are_alike = *rules.links() == Links::All && homes().count() == rules.stack_count();
            let largest = start.find(discs as Disc).map(|(stack, _)| stack);
            nearest_tower(
                solver,
                puzzle,
                homes().filter(|&home| !are_alike || Some(home) == largest),
                budget,
            )?
        }
        _ => return Ok(None),
    }))
}

/// Whether each kind can have a stack that holds it.
fn has_room_to_group(puzzle: &Puzzle) -> bool {
    let (rules, discs) = (puzzle.rules(), puzzle.start().disc_count());
    let mut counts = vec![0; discs + 1];
    (1..=discs as Disc).for_each(|disc| counts[usize::from(puzzle.kind(disc))] += 1);
    let mut rooms: Vec<usize> = (0..rules.stack_count())
        .map(|stack| room(rules, stack, discs))
        .collect();
    counts.sort_unstable();
    rooms.sort_unstable();
    counts
        .into_iter()
        .rev()
        .all(|count| count <= rooms.pop().unwrap_or(0))
}

fn nearest_tower(
    solver: &Solver,
    puzzle: &Puzzle,
    homes: impl Iterator<Item = usize>,
    budget: &Budget<'_>,
) -> Result<Outcome, SolveError> {
    let (rules, start) = (puzzle.rules(), puzzle.start());
    let (mut best, mut open, mut is_too_long) = (None::<Solution>, None::<(u128, _)>, false);
    for home in homes {
        let tower = Position::tower(rules.stack_count(), start.disc_count(), home)
            .expect("the board has the stack");
        let problem = Problem::new(rules.clone(), start.clone(), tower).expect("the tower fits");
        let found = match solver.solve_within(&problem, budget) {
            Ok(Outcome::Solved(solution)) => Some(solution),
            Ok(Outcome::Unreachable) => None,
            Ok(Outcome::GaveUp(bounds)) => {
                open = open
                    .filter(|&(least, _)| least <= bounds.lower_bound())
                    .or(Some((bounds.lower_bound(), bounds.limit())));
                bounds.best().cloned()
            }
            Err(SolveError::TooLong) => {
                is_too_long = true;
                None
            }
            Err(error) => return Err(error),
        };
        best = best.into_iter().chain(found).min_by_key(Solution::length);
    }
    Ok(match (open, best) {
        (Some((least, limit)), best) if best.as_ref().is_none_or(|best| least < best.length()) => {
            Outcome::gave_up(limit, least, best)
        }
        (_, Some(best)) => Outcome::Solved(best),
        _ if is_too_long => return Err(SolveError::TooLong),
        _ => Outcome::Unreachable,
    })
}

/// The discs that must move for an exact goal, unless a move may carry several.
pub(crate) fn misplaced(puzzle: &Puzzle, position: &Position) -> u64 {
    let Some(goal) = puzzle.goal().position().filter(|_| !puzzle.facts().pours) else {
        return 0;
    };
    let misplaced = |(here, there): (&[Disc], &[Disc])| {
        here.len()
            - here
                .iter()
                .zip(there)
                .take_while(|&(&a, &b)| puzzle.kind(a) == puzzle.kind(b))
                .count()
    };
    position
        .stacks()
        .zip(goal.stacks())
        .map(misplaced)
        .sum::<usize>() as u64
}
