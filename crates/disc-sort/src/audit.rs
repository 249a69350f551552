//! Checks each decision of the search for levels against exact distances.
//!
//! Its rules choose among orders of moves, so they do drop some shortest solutions. One must be left
//! from every position.

use disc_budget::Limits;
use disc_core::{Disc, Goal, Puzzle};
use disc_plain::{Board, Dice, Distances, Row, Rule, Space, assert_finding, hard_limits};
use rustc_hash::FxHashSet;

use crate::astar::{AStar, State};
use crate::bound;
use crate::contents::{Id, Level, NONE};
use crate::steps::{MARK, Step, Stepper, UNMARKED};

const RULES: [Rule; 3] = [Rule::Ball, Rule::Water, Rule::WholeWater];

const MOST_POSITIONS: usize = 20_000;

/// Audits a level that the dice choose, and some positions that it leads to.
pub fn any(dice: &mut Dice) {
    let tubes = 3 + dice.below(4);
    let mut rooms = dice.rooms(tubes, [12, 12, 9, 6][tubes - 3]);
    rooms.sort_unstable();
    let board = Board::new(dice.pick(&RULES), &rooms);
    let mut discs = Vec::new();
    for (&room, colour) in rooms[dice.pick(&[0, 1, 1, 2, 2])..].iter().zip(1..) {
        let count = room.saturating_sub(dice.pick(&[0, 0, 0, 1, 2])).max(1);
        discs.extend(vec![colour; count]);
    }
    discs.truncate(47 - tubes);
    // Often the first tubes start empty, as in the games.
    let mut dealt_to = board.clone();
    for tube in 0..dice.below(3) {
        if dealt_to.rooms[tube + 1..].iter().sum::<usize>() >= discs.len() {
            dealt_to.rooms[tube] = 0;
        }
    }
    let start = dice.deal_runs(&dealt_to, &discs);
    let Some(space) = Space::reached(&board, start, MOST_POSITIONS) else {
        return;
    };
    let audit = Audit::new(&space);
    for start in (0..space.rows.len()).step_by(1 + space.rows.len() / 32) {
        audit.check_steps(start);
    }
    audit.check_search(0, dice);
}

struct Audit<'a> {
    space: &'a Space,
    left: Distances,
}

/// A level as the search packs it.
struct Packed {
    puzzle: Puzzle,
    level: Level,
    /// The number that stands for each of its colours in the plain search.
    colours: Vec<u8>,
    start: Vec<Id>,
}

impl Packed {
    fn new(board: &Board, row: &Row) -> Self {
        let puzzle = board.puzzle(row, Goal::Grouped).expect("each colour fits");
        let level = Level::new(&puzzle).expect("the level is small");
        let number = |kind: Disc| puzzle.names().disc(kind).parse().expect("it is a number");
        let mut start = level.start.clone();
        start.sort_unstable();
        start.extend(UNMARKED);
        Self {
            colours: puzzle.kinds().map(number).collect(),
            puzzle,
            level,
            start,
        }
    }

    fn discs(&self, id: Id) -> Vec<u8> {
        let content = self.level.content(id);
        if content.top == NONE {
            return Vec::new();
        }
        let run = vec![self.colours[usize::from(content.top)]; content.run.into()];
        [self.discs(content.rest), run].concat()
    }

    /// Its capacity and its discs.
    fn tube(&self, id: Id) -> (usize, Vec<u8>) {
        let discs = self.discs(id);
        (discs.len() + usize::from(self.level.content(id).gap), discs)
    }

    fn bound(&self, row: Row) -> u32 {
        bound::of(&self.puzzle, &row.to_position_of(&self.puzzle)) as u32
    }
}

impl<'a> Audit<'a> {
    fn new(space: &'a Space) -> Self {
        Self {
            space,
            left: space.distances_to(Row::is_grouped),
        }
    }

    fn check_steps(&self, start: usize) {
        let packed = Packed::new(&self.space.board, &self.space.rows[start]);
        let (bound, puzzle) = (packed.bound(self.space.rows[start]), &packed.puzzle);
        assert_eq!(bound == 0, self.left[start] == Some(0), "{puzzle}");
        if let Some(minimum) = self.left[start] {
            assert!(bound <= minimum, "{puzzle}");
            let mut dead_ends = FxHashSet::default();
            assert!(
                self.keeps_a_shortest(&packed, &packed.start, start, &mut dead_ends),
                "{puzzle}: every shortest solution was dropped"
            );
        }
    }

    /// Whether the steps from `ids` still hold a shortest solution. `number` is the same position, with
    /// its tubes in any order.
    fn keeps_a_shortest(
        &self,
        packed: &Packed,
        ids: &[Id],
        number: usize,
        dead_ends: &mut FxHashSet<Vec<Id>>,
    ) -> bool {
        let left = self.left[number].expect("it is on a solution");
        if left == 0 || !dead_ends.insert(ids.to_vec()) {
            return left == 0;
        }
        let mut steps = Vec::new();
        Stepper::new(&packed.level).for_each(ids, |step, waste| steps.push((step, waste)));
        let mut best = Vec::new();
        for (step, waste) in steps {
            let mut after = ids.to_vec();
            step.take_in_order(&packed.level, &mut after);
            let next = self.check_step(packed, [ids, &after], number, step, waste);
            if self.left[next].map(|rest| rest + step.moves(&packed.level)) == Some(left) {
                best.push((after, next));
            }
        }
        best.iter()
            .any(|(after, next)| self.keeps_a_shortest(packed, after, *next, dead_ends))
    }

    /// A step must be legal, lead where the search says, and have the waste that the bound gives it.
    /// Returns the number of the position after it.
    fn check_step(
        &self,
        packed: &Packed,
        [before, after]: [&[Id]; 2],
        number: usize,
        step: Step,
        waste: u32,
    ) -> usize {
        let (board, here, puzzle) = (&self.space.board, self.space.rows[number], &packed.puzzle);
        let mut free: Vec<usize> = (0..board.rooms.len()).collect();
        let link = [step.source, step.target].map(|tube| {
            let tube = packed.tube(before[usize::from(tube)]);
            let is_same = |&stack: &usize| (board.rooms[stack], here.stack(stack).to_vec()) == tube;
            free.remove(free.iter().position(is_same).expect("it has the tube"))
        });
        let (mut row, moves) = (here, step.moves(&packed.level));
        for _ in 0..moves {
            let played = board.moves(&row).find(|&(from, to, _)| [from, to] == link);
            row = played
                .unwrap_or_else(|| panic!("{puzzle}: {link:?} in {row:?}"))
                .2;
        }
        let mut played: Vec<_> = board.rooms.iter().copied().zip(row.to_stacks()).collect();
        let tubes = &after[..after.len() - MARK];
        let mut claimed: Vec<_> = tubes.iter().map(|&id| packed.tube(id)).collect();
        played.sort_unstable();
        claimed.sort_unstable();
        assert!(played == claimed && tubes.is_sorted(), "{puzzle}: {row:?}");
        let bounds = [here, row].map(|row| packed.bound(row));
        assert_eq!(bounds[0] + waste, moves + bounds[1], "{puzzle}: {row:?}");
        self.space.number(&row)
    }

    /// Runs A* alone, where no beam can hide a fault, and then the whole method.
    fn check_search(&self, start: usize, dice: &mut Dice) {
        let packed = Packed::new(&self.space.board, &self.space.rows[start]);
        let (minimum, puzzle) = (self.left[start], &packed.puzzle);
        let finding = super::solve(puzzle, None, &hard_limits(dice).budget());
        assert_finding(puzzle, &finding.expect("it is a level"), minimum);

        let (bound, limits) = (packed.bound(self.space.rows[start]), Limits::new());
        if bound == 0 {
            return;
        }
        let (budget, waste) = (limits.budget(), minimum.map(|minimum| minimum - bound));
        let mut search = AStar::new(&packed.level, &packed.start, bound, &budget).expect("it fits");
        // The tightest limit that still allows a solution.
        let below = waste.map_or(u32::MAX, |waste| waste + 1);
        let found = loop {
            match search.advance(1, below, &budget).expect("it fits") {
                State::Searching => {}
                State::Found(_) => break Some(search.waste),
                State::Exhausted => break None,
            }
        };
        assert_eq!(found, waste, "{puzzle}");
        if let Some(minimum) = minimum {
            let finding = super::solve(puzzle, Some(u64::from(minimum) + 1), &budget);
            assert_finding(puzzle, &finding.expect("it is a level"), Some(minimum));
        }
    }
}

#[test]
fn every_position_of_small_levels() {
    let boards: [(&[usize], &[usize]); 10] = [
        (&[4, 4, 4], &[4, 4]),
        (&[4, 4, 4, 4], &[4, 4]),
        (&[6, 6, 6], &[6, 5]),
        (&[3, 3, 3, 3], &[3, 3, 2]),
        (&[2; 5], &[2, 2, 2, 1]),
        (&[3; 5], &[3, 3]),
        (&[4, 4, 4], &[4, 3, 2]),
        (&[1, 2, 4, 4], &[4, 4]),
        (&[2, 2, 3, 4], &[4, 3, 1]),
        (&[3, 3, 5], &[5, 3]),
    ];
    for ((rooms, counts), rule) in boards
        .into_iter()
        .flat_map(|board| RULES.map(|rule| (board, rule)))
    {
        let colours = counts.iter().zip(1..);
        let discs: Vec<u8> = colours
            .flat_map(|(&count, colour)| vec![colour; count])
            .collect();
        let space = Space::whole(&Board::new(rule, rooms), &discs);
        let audit = Audit::new(&space);
        for start in 0..space.rows.len() {
            audit.check_steps(start);
            if start % 23 == 0 {
                audit.check_search(start, &mut Dice::seeded(start as u64));
            }
        }
    }
}

#[test]
fn random_levels() {
    (0..1500).for_each(|seed| any(&mut Dice::seeded(seed)));
}

/// Few levels need these. A stricter rule would pass every other test.
#[test]
fn levels_whose_balls_must_be_shared_out_in_one_way() {
    let to_equal_tubes: [&[u8]; 4] = [&[2, 2, 3], &[2, 2, 3], &[1, 1], &[1, 3, 3]];
    let filling_none: [&[u8]; 5] = [&[3, 1], &[1, 1], &[2, 2, 2], &[3, 2], &[3, 3, 3, 2]];
    let levels: [(&[usize], Row, u32); 2] = [
        (&[4; 4], Row::new(to_equal_tubes), 9),
        (&[2, 2, 3, 5, 6], Row::new(filling_none), 16),
    ];
    for (rooms, start, minimum) in levels {
        let space = Space::reached(&Board::new(Rule::Ball, rooms), start, usize::MAX).unwrap();
        let audit = Audit::new(&space);
        assert_eq!(audit.left[0], Some(minimum));
        audit.check_steps(0);
    }
}
