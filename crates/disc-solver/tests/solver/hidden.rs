//! Levels with hidden cells, against trying everything, and played to their end.

use std::collections::{BTreeSet, HashSet};

use disc_plain::Dice;
use disc_solver::disc_core::{PuzzleReader, WrittenMove};
use disc_solver::{Goal, Outcome, Position, Puzzle, RuleSet, Rules, SolveError, Solver, Strategy};

type Tubes = Vec<Vec<String>>;

fn deal(dice: &mut Dice, colours: usize, height: usize, empty: usize) -> Tubes {
    let mut cells: Vec<String> = (0..colours * height)
        .map(|cell| format!("c{}", cell / height))
        .collect();
    for last in 1..cells.len() {
        cells.swap(last, dice.below(last + 1));
    }
    cells
        .chunks(height)
        .map(<[_]>::to_vec)
        .chain(vec![Vec::new(); empty])
        .collect()
}

fn level(rule_set: RuleSet, height: usize, tubes: &Tubes) -> Puzzle {
    Puzzle::new(
        Rules::board(&vec![height; tubes.len()]).unwrap(),
        rule_set,
        tubes,
        Goal::Grouped,
    )
    .unwrap()
}

/// Every level that has these cells' colours in another order.
fn exchanges(tubes: &Tubes, cells: &[(usize, usize)]) -> BTreeSet<Tubes> {
    let [(tube, height), rest @ ..] = cells else {
        return BTreeSet::from([tubes.clone()]);
    };
    let swap = |&(other, other_height): &(usize, usize)| {
        let mut next = tubes.clone();
        next[*tube][*height].clone_from(&tubes[other][other_height]);
        next[other][other_height].clone_from(&tubes[*tube][*height]);
        exchanges(&next, rest)
    };
    cells.iter().flat_map(swap).collect()
}

fn shows_a_hidden_cell(hidden: &Puzzle, position: &Position) -> bool {
    position.stacks().any(|tube| {
        tube.last()
            .is_some_and(|&top| hidden.names().disc(top) == "?")
    })
}

/// One way to each position in which a cell has just been revealed.
fn ways_to_a_reveal(hidden: &Puzzle) -> Vec<Vec<WrittenMove>> {
    let (mut open, mut ways, mut seen) = (
        vec![(hidden.start().clone(), Vec::new())],
        Vec::new(),
        HashSet::new(),
    );
    while let Some((position, moves)) = open.pop() {
        if !seen.insert(hidden.names().format_position(&position)) {
            continue;
        } else if shows_a_hidden_cell(hidden, &position) {
            ways.push(moves);
            continue;
        }
        for step in hidden.legal_moves(&position) {
            let mut next = position.clone();
            hidden.play(&mut next, step).unwrap();
            open.push((
                next,
                [
                    &moves[..],
                    &[WrittenMove::between(step.source(), step.destination())],
                ]
                .concat(),
            ));
        }
    }
    ways
}

#[test]
fn no_way_to_a_reveal_keeps_more_levels_solvable() {
    let (plain, mut outcomes) = (Solver::new().with_strategy(Strategy::Bfs), BTreeSet::new());
    for seed in 0..240 {
        let dice = &mut Dice::seeded(seed);
        let rule_set = dice.pick(&[RuleSet::Ball, RuleSet::Water, RuleSet::WaterWhole]);
        let tubes = deal(dice, 4, 3, 1);
        let cells = [(0, 0), (1, 0), (2, 0), (2, 1)];
        let mut seen = tubes.clone();
        cells
            .iter()
            .for_each(|&(tube, height)| seen[tube][height] = "?".into());
        let hidden = level(rule_set, 3, &seen);
        let levels: Vec<Puzzle> = exchanges(&tubes, &cells)
            .iter()
            .map(|tubes| level(rule_set, 3, tubes))
            .collect();
        let kept = |moves: &[WrittenMove]| {
            let stays_solvable = |level: &&Puzzle| {
                let mut position = level.start().clone();
                moves
                    .iter()
                    .all(|&step| level.play(&mut position, step).is_ok())
                    && plain
                        .solve_puzzle(&level.with_start(position).unwrap())
                        .unwrap()
                        .solved()
                        .is_some()
            };
            levels.iter().filter(stays_solvable).count()
        };
        assert!(matches!(
            plain.solve_puzzle(&hidden),
            Err(SolveError::Hidden)
        ));
        match Solver::new().next_reveal(&hidden).unwrap() {
            Outcome::Solved(reveal) => {
                let moves: Vec<_> = reveal
                    .moves()
                    .iter()
                    .map(|step| WrittenMove::between(step.source(), step.destination()))
                    .collect();
                let most = ways_to_a_reveal(&hidden)
                    .iter()
                    .map(|way| kept(way))
                    .max()
                    .unwrap_or(0);
                assert_eq!(
                    (reveal.tried(), reveal.solvable()),
                    (levels.len(), kept(&moves)),
                    "{}",
                    hidden.id()
                );
                assert!(reveal.solvable() >= most.max(1), "{}", hidden.id());
                outcomes.insert(if reveal.solvable() < kept(&[]) {
                    "some are lost"
                } else {
                    "all are kept"
                });
            }
            outcome => {
                assert!(
                    matches!(outcome, Outcome::Unreachable) && kept(&[]) == 0,
                    "{}",
                    hidden.id()
                );
                outcomes.insert("unreachable");
            }
        }
    }
    assert_eq!(outcomes.len(), 3);
}

/// A level in which only the top of each tube is seen at first.
struct Game {
    level: Puzzle,
    position: Position,
    /// By tube, the cells at its bottom that are still hidden.
    hidden: Vec<usize>,
}

impl Game {
    fn new(level: &Puzzle) -> Self {
        Self {
            level: level.clone(),
            position: level.start().clone(),
            hidden: level
                .start()
                .stacks()
                .map(|tube| tube.len().saturating_sub(1))
                .collect(),
        }
    }

    fn seen(&self) -> Tubes {
        let tube = |(discs, &hidden): (&[u16], &usize)| {
            let name = |(height, &disc)| {
                if height < hidden {
                    "?".into()
                } else {
                    self.level.names().disc(disc).into_owned()
                }
            };
            discs.iter().enumerate().map(name).collect()
        };
        self.position.stacks().zip(&self.hidden).map(tube).collect()
    }

    fn pour(&mut self, from: usize, to: usize) {
        self.level
            .play(&mut self.position, WrittenMove::between(from, to))
            .unwrap();
        self.hidden[from] =
            self.hidden[from].min(self.position.stack(from).len().saturating_sub(1));
    }

    fn is_won(&self) -> bool {
        self.level.is_goal(&self.position)
    }

    fn follow_the_solver(mut self) -> bool {
        let reader = PuzzleReader::new(self.level.rule_set()).with_height(4);
        while !self.is_won() {
            let seen = reader
                .read(&serde_json::to_string(&self.seen()).unwrap(), "grouped")
                .unwrap();
            let Some(reveal) = Solver::new()
                .next_reveal(&seen)
                .unwrap()
                .solved()
                .filter(|reveal| !reveal.moves().is_empty())
            else {
                return false;
            };
            for step in reveal.moves() {
                if !self.is_won() {
                    self.pour(step.source(), step.destination());
                }
            }
        }
        true
    }

    /// Pours onto the same colour where the whole run fits, and else into an empty tube. It never
    /// returns to a position, and prefers the pour that leaves the fewest cells behind.
    fn play_greedily(mut self) -> bool {
        let mut visited = HashSet::new();
        while !self.is_won() {
            let seen = self.seen();
            visited.insert(self.level.names().format_position(&self.position));
            let is_new = |&step: &disc_solver::Move| {
                let mut next = self.position.clone();
                self.level.play(&mut next, step).unwrap();
                !visited.contains(&self.level.names().format_position(&next))
            };
            let rank = |step: &disc_solver::Move| {
                let (from, to) = (&seen[step.source()], &seen[step.destination()]);
                let run = from
                    .iter()
                    .rev()
                    .take_while(|&colour| Some(colour) == from.last())
                    .count();
                let is_idle = run > 4 - to.len() || (to.is_empty() && run == from.len());
                (is_idle, to.is_empty(), from.len() - run)
            };
            let best = self
                .level
                .legal_moves(&self.position)
                .filter(is_new)
                .min_by_key(rank);
            match best.filter(|_| visited.len() < 200) {
                Some(step) => self.pour(step.source(), step.destination()),
                None => return false,
            }
        }
        true
    }
}

/// How many of so many solvable water levels the solver wins without a restart, and a greedy player.
fn wins(colours: usize, count: usize) -> (usize, usize) {
    let dealt = (0..).map(|seed| {
        level(
            RuleSet::Water,
            4,
            &deal(&mut Dice::seeded(seed), colours, 4, 2),
        )
    });
    let solvable = dealt.filter(|level| {
        Solver::new()
            .solve_puzzle(level)
            .unwrap()
            .solved()
            .is_some()
    });
    solvable
        .take(count)
        .fold((0, 0), |(solver, greedy), level| {
            (
                solver + usize::from(Game::new(&level).follow_the_solver()),
                greedy + usize::from(Game::new(&level).play_greedily()),
            )
        })
}

/// `--nocapture` prints the figures of docs/benchmarks.md, with `DISC_LEVELS=100`.
#[test]
fn hidden_levels_are_won_more_often_than_by_greedy_play() {
    let count = std::env::var("DISC_LEVELS").map_or(6, |count| count.parse().unwrap());
    let results = [7, 12].map(|colours| wins(colours, count));
    println!(
        "of {count} levels of 7 and of 12 colours, the solver and greedy play win {results:?}"
    );
    assert!(results[0].0 >= results[0].1 && results[1].0 > results[1].1);
}
