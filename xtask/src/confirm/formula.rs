//! The formula "some plan has at most so many moves", for a bay with a buffer.
//!
//! Each container has a number of real moves, at first one. If it needs more, it waits in the buffer
//! instead, in nobody's way, and is charged one move more than that number. Every real plan satisfies
//! the formula, so where nothing does, there is no such plan. Where no container waits, the formula's
//! plan is real.

use std::collections::HashSet;
use std::ops::Range;

use super::Bay;
use super::cnf::{Cnf, Literal, TRUE};

struct Container {
    priority: u32,
    stack: usize,
    /// The events of its real moves. Those that it does not need coincide with its first move, and
    /// the last is where it lands for good.
    moves: Range<usize>,
    is_moved: Literal,
    waits: Literal,
    /// By stack, whether it ends there after moving.
    homes: Vec<Literal>,
}

impl Container {
    fn first(&self) -> usize {
        self.moves.start
    }

    fn last(&self) -> usize {
        self.moves.end - 1
    }
}

/// A container's time on a stack between two of its moves, which are the events `start` and `start + 1`.
struct Stay {
    container: usize,
    start: usize,
    is_used: Literal,
    /// By stack, whether it is there.
    stacks: Vec<Literal>,
}

pub struct Formula<'a> {
    pub cnf: Cnf,
    bay: &'a Bay,
    /// Stack by stack, each from the bottom up.
    containers: Vec<Container>,
    stays: Vec<Stay>,
    /// The order of events. Event s is the moment when stack s is cut down to what never moves.
    before: Vec<Vec<Literal>>,
}

impl<'a> Formula<'a> {
    /// `real_moves` has a number from 1 for each container.
    pub fn new(bay: &'a Bay, most_moves: usize, real_moves: &[usize]) -> Self {
        let mut cnf = Cnf::new();
        let before = cnf.order(bay.stacks.len() + real_moves.iter().sum::<usize>());
        let mut formula = Self {
            cnf,
            bay,
            containers: Vec::new(),
            stays: Vec::new(),
            before,
        };
        formula.choose_moves(most_moves, real_moves);
        formula.lift_from_the_top();
        formula.land_in_order();
        for stay in 0..formula.stays.len() {
            formula.leave_last_in_first_out(stay);
            formula.limit_height(stay);
        }
        formula
    }

    /// Makes the variables that say what each container does, and limits their cost.
    fn choose_moves(&mut self, most_moves: usize, real_moves: &[usize]) {
        let (cnf, stacks) = (&mut self.cnf, &self.bay.stacks);
        let (mut event, mut bad, mut extra) = (stacks.len(), 0, Vec::new());
        for (stack, priorities) in stacks.iter().enumerate() {
            for (level, &priority) in priorities.iter().enumerate() {
                let container = self.containers.len();
                let is_good = priorities[..=level].is_sorted_by(|lower, upper| lower >= upper);
                let is_moved = if is_good { cnf.variable() } else { TRUE };
                extra.extend(is_good.then_some(is_moved));
                bad += usize::from(!is_good);
                let (waits, homes) = (cnf.variable(), cnf.variables(stacks.len()));
                cnf.one_if(is_moved, &homes);
                let moves = event..event + real_moves[container];
                event = moves.end;
                // Each further move is charged once, and needs those before it.
                let mut earlier = is_moved;
                for start in (moves.start..moves.end - 1).rev() {
                    let (is_charged, is_used) = (cnf.variable(), cnf.variable());
                    cnf.implies(&[is_charged], earlier);
                    cnf.implies(&[is_charged, -waits], is_used);
                    cnf.implies(&[is_used], is_charged);
                    cnf.forbid(&[is_used, waits]);
                    let stacks = cnf.variables(stacks.len());
                    cnf.one_if(is_used, &stacks);
                    self.stays.push(Stay {
                        container,
                        start,
                        is_used,
                        stacks,
                    });
                    extra.push(is_charged);
                    earlier = is_charged;
                }
                cnf.implies(&[waits], earlier);
                extra.push(waits);
                self.containers.push(Container {
                    priority,
                    stack,
                    moves,
                    is_moved,
                    waits,
                    homes,
                });
            }
        }
        match most_moves.checked_sub(bad) {
            Some(slack) => cnf.at_most(slack, &extra),
            None => cnf.any(&[]),
        }
    }

    /// A container leaves its first stack after those above it, and before the stack is cut down. One
    /// that waits leaves as soon as it can, so it needs no event for that.
    fn lift_from_the_top(&mut self) {
        let (cnf, before) = (&mut self.cnf, &self.before);
        for (index, upper) in self.containers.iter().enumerate() {
            cnf.implies(
                &[upper.is_moved, -upper.waits],
                before[upper.first()][upper.stack],
            );
            let beneath = self.containers[..index].iter();
            for lower in beneath.filter(|lower| lower.stack == upper.stack) {
                cnf.implies(&[lower.is_moved], upper.is_moved);
                cnf.implies(&[-upper.waits], before[upper.first()][lower.first()]);
            }
        }
    }

    /// A container lands for good once its stack is cut down, on nothing smaller, and within the height.
    fn land_in_order(&mut self) {
        let (cnf, before) = (&mut self.cnf, &self.before);
        for (stack, &room) in self.bay.rooms.iter().enumerate() {
            let mut load = Vec::new();
            for upper in &self.containers {
                let home = upper.homes[stack];
                cnf.implies(&[home], before[stack][upper.last()]);
                for smaller in self
                    .containers
                    .iter()
                    .filter(|other| other.priority < upper.priority)
                {
                    cnf.implies(
                        &[home, smaller.homes[stack]],
                        before[upper.last()][smaller.last()],
                    );
                    if smaller.stack == stack {
                        cnf.implies(&[home], smaller.is_moved);
                    }
                }
                load.push(home);
                if upper.stack == stack && upper.is_moved != TRUE {
                    load.push(-upper.is_moved);
                }
            }
            cnf.at_most(room, &load);
        }
    }

    /// During a stay nothing beneath it leaves, and what lands on it is gone before it ends.
    fn leave_last_in_first_out(&mut self, stay: usize) {
        let (cnf, before, stay) = (&mut self.cnf, &self.before, &self.stays[stay]);
        let (start, end) = (stay.start, stay.start + 1);
        cnf.any(&[before[start][end]]);
        for event in (0..before.len()).filter(|&event| event != start && event != end) {
            cnf.forbid(&[-stay.is_used, before[start][event], before[event][end]]);
        }
        let mut not_during = |event: usize, conditions: &[Literal]| {
            cnf.forbid(&[conditions, &[before[start][event], before[event][end]]].concat());
        };
        for other in &self.containers {
            not_during(
                other.first(),
                &[stay.stacks[other.stack], other.is_moved, -other.waits],
            );
            for (&here, &home) in stay.stacks.iter().zip(&other.homes) {
                not_during(other.last(), &[here, home]);
            }
        }
        for other in &self.stays {
            for (&here, &there) in stay.stacks.iter().zip(&other.stacks) {
                not_during(other.start, &[here, there, before[end][other.start + 1]]);
            }
        }
    }

    /// A stay begins on a stack that has room.
    fn limit_height(&mut self, stay: usize) {
        let (cnf, before, stay) = (&mut self.cnf, &self.before, &self.stays[stay]);
        let (start, mut beneath) = (stay.start, Vec::new());
        for (index, other) in self.containers.iter().enumerate() {
            if index == stay.container {
                continue;
            }
            let (is_beneath, here) = (cnf.variable(), stay.stacks[other.stack]);
            cnf.implies(&[here, -other.is_moved], is_beneath);
            cnf.implies(
                &[here, -other.waits, before[start][other.first()]],
                is_beneath,
            );
            for (stack, &here) in stay.stacks.iter().enumerate() {
                cnf.implies(
                    &[here, other.homes[stack], before[other.last()][start]],
                    is_beneath,
                );
                for own in self.stays.iter().filter(|own| own.container == index) {
                    let is_open = [before[own.start][start], before[start][own.start + 1]];
                    cnf.implies(
                        &[here, own.stacks[stack], is_open[0], is_open[1]],
                        is_beneath,
                    );
                }
            }
            beneath.push(is_beneath);
        }
        let more_than = cnf.count(&beneath, self.bay.rooms.iter().copied().max().unwrap_or(0));
        for (&here, &room) in stay.stacks.iter().zip(&self.bay.rooms) {
            cnf.forbid(&[here, more_than[room - 1]]);
        }
    }

    /// The containers that wait in a solution of the formula.
    pub fn waiting(&self, model: &HashSet<Literal>) -> Vec<usize> {
        let waits = |&index: &usize| model.contains(&self.containers[index].waits);
        (0..self.containers.len()).filter(waits).collect()
    }

    /// The moves of a solution in which none waits, each from one stack to another.
    pub fn plan(&self, model: &HashSet<Literal>) -> Vec<(usize, usize)> {
        let chosen = |options: &[Literal]| options.iter().position(|option| model.contains(option));
        let stays = self.stays.iter();
        let stays =
            stays.filter_map(|stay| Some((stay.start, stay.container, chosen(&stay.stacks)?)));
        let landings = self.containers.iter().enumerate();
        let landings =
            landings.filter_map(|(index, own)| Some((own.last(), index, chosen(&own.homes)?)));
        let mut moves: Vec<(usize, usize, usize)> = stays.chain(landings).collect();
        moves.sort_by_key(|&(event, ..)| {
            let earlier = self
                .before
                .iter()
                .filter(|other| model.contains(&other[event]));
            earlier.count()
        });
        let mut places: Vec<usize> = self.containers.iter().map(|own| own.stack).collect();
        let moves = moves.into_iter();
        moves
            .map(|(_, container, to)| (std::mem::replace(&mut places[container], to), to))
            .filter(|(from, to)| from != to)
            .collect()
    }
}
