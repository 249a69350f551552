//! Checks the reduction of blocks world to a graph against exact distances, in every position.

use disc_core::{Fact, Goal};
use disc_plain::{Board, Dice, Row, Space, assert_finding, hard_limits};

use crate::constraints::GoalConstraints;
use crate::deadlocks::Movers;
use crate::feedback;

/// Audits a goal or a graph that the dice choose. Few blocks make only graphs that need no search.
pub fn any(dice: &mut Dice) {
    if dice.below(4) > 0 {
        return feedback::audit::check(&feedback::audit::any_graph(dice), dice);
    }
    let blocks: Vec<u8> = (1..=2 + dice.below(4) as u8).collect();
    let space = Space::whole(&Board::table(blocks.len()), &blocks);
    check(&space, &any_goal(&space, &blocks, dice), dice);
}

/// Pairs of an upper and a lower block, with 0 for the air or the table. Now and then they contradict
/// each other.
fn any_goal(space: &Space, blocks: &[u8], dice: &mut Dice) -> Vec<[u8; 2]> {
    let mut towers = space.board.clone();
    towers.rooms[1 + dice.below(blocks.len())..].fill(0);
    let (end, omitted) = (dice.deal(&towers, blocks), dice.below(3));
    let sides = || blocks.iter().copied().chain([0]);
    let pairs = sides().flat_map(|upper| sides().map(move |lower| [upper, lower]));
    let mut goal = Vec::new();
    for [upper, lower] in pairs.filter(|[upper, lower]| upper != lower) {
        let is_stated = if end.has_on(upper, lower) {
            dice.below(4) >= omitted
        } else {
            dice.below(128) == 127
        };
        if is_stated {
            goal.push([upper, lower]);
        }
    }
    goal
}

fn check(space: &Space, goal: &[[u8; 2]], dice: &mut Dice) {
    let fact = |pair: &[u8; 2]| match pair.map(u16::from) {
        [0, lower] => Fact::Clear(lower),
        [upper, 0] => Fact::OnTable(upper),
        [upper, lower] => Fact::On(upper, lower),
    };
    let facts = Goal::Facts(goal.iter().map(fact).collect());
    let is_goal = |row: &Row| goal.iter().all(|&[upper, lower]| row.has_on(upper, lower));
    let limits = hard_limits(dice);
    for (row, minimum) in space.rows.iter().zip(space.distances_to(is_goal)) {
        let puzzle = space.board.puzzle(row, facts.clone());
        let puzzle = puzzle.expect("the facts are about its blocks");
        let finding = crate::solve(&puzzle, &limits.budget()).expect("they are blocks");
        assert_finding(&puzzle, &finding, minimum);
        let Some(minimum) = minimum.map(|minimum| minimum as usize) else {
            continue;
        };
        let constraints = GoalConstraints::of(&puzzle).expect("the goal can be met");
        let movers = Movers::of(puzzle.start(), &constraints);
        assert!(movers.lower_bound() <= minimum, "{puzzle}");
        let twice = feedback::audit::fewest(&movers.graph());
        assert_eq!(movers.count + twice, minimum, "{puzzle}");
    }
}

#[test]
fn every_position_of_six_blocks() {
    let blocks = [1, 2, 3, 4, 5, 6];
    let space = Space::whole(&Board::table(blocks.len()), &blocks);
    for seed in 0..30 {
        let mut dice = Dice::seeded(seed);
        check(&space, &any_goal(&space, &blocks, &mut dice), &mut dice);
    }
}

#[test]
fn random_goals_and_graphs() {
    (0..400).for_each(|seed| any(&mut Dice::seeded(seed)));
}
