//! Towers whose moves are too many for a `u128`.

use disc_core::{Disc, Position, Rules};
use num_bigint::BigUint;

use super::linked::LinkedCounts;
use super::task::{self, Task, Transfer, Way};
use super::{PlanMoves, frame_stewart, tower_bound, tower_tasks};
use crate::Error;
use crate::tower::third;

/// As [`Plan::tower`](crate::Plan::tower), for any number of discs. Needs the `big` feature.
///
/// ```
/// use hanoi::{BigPlan, BigUint, Rules};
///
/// let plan = BigPlan::tower(&Rules::hanoi(3)?, 1000, 0, 2)?;
/// assert_eq!(plan.length() + 1u8, BigUint::from(2u8).pow(1000));
/// let middle = plan.moves_after(&(plan.length() / 2u8)).next().unwrap();
/// assert_eq!(middle.disc(), 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BigPlan {
    start: Position,
    tasks: Vec<Task>,
    length: BigUint,
    is_optimal: bool,
    linked: LinkedLengths,
}

impl BigPlan {
    /// Moves a tower between two pegs, which count from 0.
    ///
    /// # Errors
    ///
    /// If the pegs are not two of the board's, or no formula applies, or there is no solution.
    pub fn tower(rules: &Rules, discs: usize, from: usize, to: usize) -> Result<Self, Error> {
        let (start, tasks) = tower_tasks(rules, discs, from, to)?;
        let mut linked = LinkedLengths::default();
        let length: BigUint = tasks.iter().map(|task| length(task, &mut linked)).sum();
        let is_optimal = tower_bound(rules, discs).is_none_or(|bound| length == bound.into());
        Ok(Self {
            start,
            tasks,
            length,
            is_optimal,
            linked,
        })
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// Whether it is proved that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// The moves after the first `skipped`; at most 2^128 − 1 of them.
    pub fn moves_after(&self, skipped: &BigUint) -> PlanMoves {
        let skipped = skipped.min(&self.length);
        let mut agenda = self.agenda_after(skipped.clone(), |_| {});
        agenda.reverse();
        PlanMoves::new(
            &agenda,
            (&self.length - skipped).try_into().unwrap_or(u128::MAX),
        )
    }

    /// The position after the first `moves` moves; `None` past the end.
    pub fn position_after(&self, moves: &BigUint) -> Option<Position> {
        if *moves > self.length {
            return None;
        }
        let mut pegs: Vec<Vec<Disc>> = self.start.clone().into();
        self.agenda_after(moves.clone(), |task| task.apply(&mut pegs));
        Position::new(pegs).ok()
    }

    /// Takes off the largest whole tasks that fit, until the rest is a `u128`.
    fn agenda_after(&self, mut moves: BigUint, mut done: impl FnMut(&Task)) -> Vec<Task> {
        let (mut agenda, mut linked) = (task::agenda(&self.tasks), self.linked.clone());
        while moves.bits() > u128::BITS.into()
            && let Some(task) = agenda.pop()
        {
            match (length(&task, &mut linked), task) {
                (length, Task::Transfer(transfer)) if length > moves => {
                    transfer.unfold(&mut agenda)
                }
                (length, whole) => {
                    moves -= length;
                    done(&whole);
                }
            }
        }
        task::discharge(&mut agenda, moves.try_into().unwrap_or(0), done);
        agenda
    }
}

fn length(task: &Task, linked: &mut LinkedLengths) -> BigUint {
    match (task.checked_length(), task) {
        (
            None,
            &Task::Transfer(Transfer {
                discs,
                from,
                to,
                ref way,
                ..
            }),
        ) => match way {
            Way::Classic { .. } => (BigUint::from(1u8) << discs) - 1u8,
            Way::FrameStewart { spares } => frame_stewart::big_count(discs, spares.len() + 2),
            Way::Linked(counts) => linked.of(counts, discs)[from][to].clone(),
        },
        (length, _) => length.unwrap_or(1).into(),
    }
}

/// By source and destination.
type Lengths = [[BigUint; 3]; 3];

/// The lengths of towers on three linked pegs. Those of every height would take gigabytes, so
/// only the first of each block is kept, and the block that was last needed.
#[derive(Clone, Debug, Default)]
struct LinkedLengths {
    firsts: Vec<Lengths>,
    block: (usize, Vec<Lengths>),
}

impl LinkedLengths {
    const BLOCK: usize = 128;

    fn of(&mut self, counts: &LinkedCounts, discs: usize) -> &Lengths {
        let (number, place) = (discs / Self::BLOCK, discs % Self::BLOCK);
        while self.firsts.len() <= number {
            let first = self.firsts.last().map(|last| {
                let heights =
                    (self.firsts.len() - 1) * Self::BLOCK + 1..=self.firsts.len() * Self::BLOCK;
                heights.fold(last.clone(), |smaller, discs| {
                    grown(counts, &smaller, discs)
                })
            });
            self.firsts.push(first.unwrap_or_default());
        }
        if self.block.0 != number || self.block.1.is_empty() {
            self.block = (number, vec![self.firsts[number].clone()]);
        }
        let block = &mut self.block.1;
        while block.len() <= place {
            block.push(grown(
                counts,
                &block[block.len() - 1],
                number * Self::BLOCK + block.len(),
            ));
        }
        &block[place]
    }
}

/// The lengths for `discs` discs, from those for one fewer.
fn grown(counts: &LinkedCounts, smaller: &Lengths, discs: usize) -> Lengths {
    [0, 1, 2].map(|from| {
        [0, 1, 2].map(|to| match () {
            () if from == to => BigUint::ZERO,
            () if counts.goes_directly(discs, from, to) => {
                &smaller[from][third(from, to)] + &smaller[third(from, to)][to] + 1u8
            }
            () => &smaller[from][to] + &smaller[to][from] + &smaller[from][to] + 2u8,
        })
    })
}
