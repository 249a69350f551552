//! Three pegs, any position to any other.
//!
//! Discs larger than the largest misplaced one never move. That one never returns to a peg, so
//! it moves once or twice, and at each of its moves the smaller discs are a tower. The shortest
//! way between a position and a tower is unique, which leaves two candidates.

use disc_core::{Disc, Move, Position};

use super::task::{Task, Transfer, Way};
use crate::tower::third;

pub(super) fn candidates(start: &Position, goal: &Position) -> Vec<Vec<Task>> {
    let (start, goal) = (peg_of_each_disc(start), peg_of_each_disc(goal));
    let Some(smaller) = (0..start.len()).rfind(|&disc| start[disc] != goal[disc]) else {
        return vec![Vec::new()];
    };
    let (from, to) = (start[smaller], goal[smaller]);
    let spare = third(from, to);
    let (start, goal) = (&start[..smaller], &goal[..smaller]);
    let largest = |from: usize, to: usize| Task::Step(Move::new(smaller as Disc + 1, from, to));
    let once = [
        gather(start, spare),
        vec![largest(from, to)],
        scatter(goal, spare),
    ];
    let detour = vec![
        largest(from, spare),
        tower(smaller, to, from),
        largest(spare, to),
    ];
    let twice = [gather(start, to), detour, scatter(goal, from)];
    vec![once.concat(), twice.concat()]
}

/// The length of the shorter candidate, without making either. `None` past `u128`.
pub(super) fn distance(start: &Position, goal: &Position) -> Option<u128> {
    let (start, goal) = (peg_of_each_disc(start), peg_of_each_disc(goal));
    let Some(smaller) = (0..start.len()).rfind(|&disc| start[disc] != goal[disc]) else {
        return Some(0);
    };
    let (from, to) = (start[smaller], goal[smaller]);
    let weight = |disc: usize| 1u128.checked_shl(disc as u32);
    let to_tower = |pegs: &[usize], on: usize| {
        departures(&pegs[..smaller], on).try_fold(0, |sum: u128, step| {
            Some(sum | weight(usize::from(step.disc()) - 1)?)
        })
    };
    let length = |gather_on: usize, middle: Option<u128>, scatter_from: usize| {
        to_tower(&start, gather_on)?
            .checked_add(middle?)?
            .checked_add(to_tower(&goal, scatter_from)?)
    };
    let once = length(third(from, to), Some(1), third(from, to));
    let twice = length(to, weight(smaller).map(|moves| moves + 1), from);
    once.into_iter().chain(twice).min()
}

fn peg_of_each_disc(position: &Position) -> Vec<usize> {
    let mut pegs = vec![0; position.disc_count()];
    for (peg, discs) in position.stacks().enumerate() {
        discs
            .iter()
            .for_each(|&disc| pegs[usize::from(disc) - 1] = peg);
    }
    pegs
}

fn tower(discs: usize, from: usize, to: usize) -> Task {
    let way = Way::Classic {
        spare: third(from, to),
    };
    Task::Transfer(Transfer {
        above: 0,
        discs,
        from,
        to,
        way,
    })
}

/// The first move of each disc that must move for a tower to spread out to `pegs`, the largest
/// first. Before each, the smaller discs step aside together.
fn departures(pegs: &[usize], mut tower_on: usize) -> impl Iterator<Item = Move> {
    pegs.iter()
        .enumerate()
        .rev()
        .filter_map(move |(smaller, &peg)| {
            let step = (peg != tower_on).then(|| Move::new(smaller as Disc + 1, tower_on, peg))?;
            tower_on = third(tower_on, peg);
            Some(step)
        })
}

fn scatter(pegs: &[usize], tower_on: usize) -> Vec<Task> {
    let tasks = |step: Move| {
        let aside = third(step.source(), step.destination());
        [
            tower(usize::from(step.disc()) - 1, step.source(), aside),
            Task::Step(step),
        ]
    };
    departures(pegs, tower_on).flat_map(tasks).collect()
}

fn gather(pegs: &[usize], tower_on: usize) -> Vec<Task> {
    let undo = |task: Task| match task {
        Task::Step(step) => Task::Step(step.reversed()),
        Task::Transfer(transfer) => tower(transfer.discs, transfer.to, transfer.from),
    };
    scatter(pegs, tower_on)
        .into_iter()
        .rev()
        .map(undo)
        .collect()
}
