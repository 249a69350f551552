//! What the literature on the Tower of London has named.

use disc_core::{Disc, Links, Position, Problem, Puzzle, RuleSet, Rules};

use crate::Shape;

const COLOURS: [&str; 3] = ["red", "green", "blue"];

/// Berg and Byrd's six orders of the colours, where 1 is red, 2 green and 3 blue.
const ORDERS: [[Disc; 3]; 6] = [
    [1, 2, 3],
    [1, 3, 2],
    [3, 1, 2],
    [3, 2, 1],
    [2, 3, 1],
    [2, 1, 3],
];

/// Their six arrangements: for the tall, the middle and the short peg, places in an order.
const ARRANGEMENTS: [[&[usize]; 3]; 6] = [
    [&[0, 1, 2], &[], &[]],
    [&[0, 1], &[], &[2]],
    [&[0, 1], &[2], &[]],
    [&[0], &[2, 1], &[]],
    [&[0], &[2], &[1]],
    [&[], &[2, 0], &[1]],
];

const SHALLICE_START: &str = "green,red/blue/0";
const SHALLICE_GOALS: [&str; 12] = [
    "0/blue,green/red",
    "green/red/blue",
    "green,blue/red/0",
    "green/red,blue/0",
    "red,green/blue/0",
    "blue/red,green/0",
    "red,blue/0/green",
    "0/red,blue/green",
    "red,green,blue/0/0",
    "red,blue,green/0/0",
    "blue,green/red/0",
    "blue/red/green",
];

/// The twelve problems of Shallice (1982), in their order.
///
/// ```
/// assert_eq!(disc_design::shallice()[0].id(), "d1_f3.2.1_green.red-blue-0_0-blue.green-red");
/// ```
pub fn shallice() -> Vec<Problem> {
    let problems = SHALLICE_GOALS
        .iter()
        .filter_map(|goal| Problem::parse(Rules::london(), SHALLICE_START, goal).ok());
    problems.collect()
}

/// The pegs from the tallest down, if these are three balls on the London board or its mirror image.
fn pegs(rules: &Rules, discs: usize) -> Option<[usize; 3]> {
    if discs != 3 || rules.has_size_rule() || *rules.links() != Links::All {
        return None;
    }
    match rules.capacities()?[..] {
        [3, 2, 1] => Some([0, 1, 2]),
        [1, 2, 3] => Some([2, 1, 0]),
        _ => None,
    }
}

pub(crate) fn is_board(rules: &Rules, discs: usize) -> bool {
    pegs(rules, discs).is_some()
}

fn is_plain(puzzle: &Puzzle) -> bool {
    puzzle.rule_set() == RuleSet::Free && puzzle.is_problem()
}

/// The goal code of Berg, Byrd, McNamara and Case (2010).
pub(crate) fn goal_hierarchy(puzzle: &Puzzle) -> Option<u8> {
    let goal = puzzle.goal().position().filter(|_| is_plain(puzzle))?;
    pegs(puzzle.rules(), goal.disc_count())?;
    Some(match Shape::of(puzzle.rules(), goal) {
        Shape::Flat => 1,
        Shape::Tower => 3,
        _ => 2,
    })
}

/// The position of a London board that has this number in Berg and Byrd (2002). Ball 1 is red, 2 green
/// and 3 blue.
///
/// ```
/// let position = disc_design::london_state(&disc_core::Rules::london(), 53).unwrap();
/// assert_eq!(position.to_string(), "2,3/1/0");
/// ```
pub fn london_state(rules: &Rules, number: u8) -> Option<Position> {
    let order = ORDERS.get(usize::from(number / 10).checked_sub(1)?)?;
    let arrangement = ARRANGEMENTS.get(usize::from(number % 10).checked_sub(1)?)?;
    let mut stacks = vec![Vec::new(); 3];
    for (peg, places) in pegs(rules, 3)?.into_iter().zip(arrangement) {
        stacks[peg].extend(places.iter().map(|&place| order[place]));
    }
    Position::new(stacks).ok()
}

/// The number of Berg and Byrd (2002): the order of the colours, and then the arrangement.
pub(crate) fn state_number(puzzle: &Puzzle, position: &Position) -> Option<u8> {
    let (pegs, names) = (
        pegs(puzzle.rules(), position.disc_count()).filter(|_| is_plain(puzzle))?,
        puzzle.names(),
    );
    let colour = |&disc: &Disc| match names.number(disc) {
        Some(number) => Disc::try_from(number).ok(),
        None => COLOURS
            .iter()
            .zip(1..)
            .find(|(colour, _)| colour.eq_ignore_ascii_case(&names.disc(disc)))
            .map(|(_, number)| number),
    };
    let fits = |order: [Disc; 3], arrangement: [&[usize]; 3]| {
        pegs.iter().zip(arrangement).all(|(&peg, places)| {
            position
                .stack(peg)
                .iter()
                .map(colour)
                .eq(places.iter().map(|&place| Some(order[place])))
        })
    };
    ORDERS.into_iter().zip(1..).find_map(|(order, tens)| {
        let (_, units) = ARRANGEMENTS
            .into_iter()
            .zip(1..)
            .find(|&(arrangement, _)| fits(order, arrangement))?;
        Some(10 * tens + units)
    })
}
