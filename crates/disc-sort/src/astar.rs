//! A*, with a position made only when its turn comes.
//!
//! A position's waste is the moves that led to it plus its lower bound, less the start's bound. The
//! search goes depth first through the positions of one waste, and keeps only the steps to the others.
//! Waste never falls along a path, so a position is first met on a shortest way to it.

use disc_budget::{Budget, Limit};

use crate::contents::{Id, Level};
use crate::steps::{Step, Stepper};
use disc_graph::PackedSet;

#[derive(Clone, Copy)]
struct Note {
    parent: u32,
    waste: u32,
    bound: u32,
}

pub(crate) enum State {
    Searching,
    /// The positions of a shortest solution, from the start on.
    Found(Vec<Vec<Id>>),
    Exhausted,
}

pub(crate) struct AStar<'a> {
    level: &'a Level,
    stepper: Stepper<'a>,
    rows: PackedSet<Id, Note>,
    /// By waste, the steps that lead to it, each with the position that it is from.
    waiting: Vec<Vec<(u32, Step)>>,
    /// No solution wastes less.
    pub(crate) waste: u32,
    row: Vec<Id>,
}

impl<'a> AStar<'a> {
    pub(crate) fn new(
        level: &'a Level,
        start: &[Id],
        bound: u32,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let mut rows = PackedSet::new(start.len());
        rows.insert(
            start,
            Note {
                parent: 0,
                waste: 0,
                bound,
            },
            budget,
        )?;
        let mut search = Self {
            level,
            stepper: Stepper::new(level),
            rows,
            waiting: Vec::new(),
            waste: 0,
            row: start.to_vec(),
        };
        search.expand(0, u32::MAX);
        Ok(search)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.rows.bytes() + self.waiting_bytes()
    }

    /// With room for each list to double.
    fn waiting_bytes(&self) -> u64 {
        self.waiting
            .iter()
            .map(|steps| size_of::<(u32, Step)>() * steps.capacity().max(2 * steps.len()))
            .sum::<usize>() as u64
    }

    /// Takes up to `steps` steps. It looks only for solutions that waste less than `below`.
    pub(crate) fn advance(
        &mut self,
        steps: usize,
        below: u32,
        budget: &Budget<'_>,
    ) -> Result<State, Limit> {
        budget.grant(self.bytes())?;
        let budget = budget.less(self.waiting_bytes());
        for _ in 0..steps {
            let Some(steps) = self
                .waiting
                .get_mut(self.waste as usize)
                .filter(|_| self.waste < below)
            else {
                return Ok(State::Exhausted);
            };
            let Some((parent, step)) = steps.pop() else {
                (*steps, self.waste) = (Vec::new(), self.waste + 1);
                continue;
            };
            let before = self.rows.notes[parent as usize];
            let bound = before.bound + (self.waste - before.waste) - step.moves(self.level);
            self.row.copy_from_slice(self.rows.get(parent as usize));
            step.take_in_order(self.level, &mut self.row);
            match self.rows.insert(
                &self.row,
                Note {
                    parent,
                    waste: self.waste,
                    bound,
                },
                &budget,
            )? {
                (_, false) => {}
                (goal, true) if bound == 0 => return Ok(State::Found(self.path(goal))),
                (number, true) => self.expand(number as u32, below),
            }
        }
        Ok(State::Searching)
    }

    /// Lists the steps from the current row, which has this number.
    fn expand(&mut self, number: u32, below: u32) {
        self.stepper.for_each(&self.row, |step, waste| {
            let waste = (self.waste + waste) as usize;
            if waste < below as usize {
                if waste >= self.waiting.len() {
                    self.waiting.resize(waste + 1, Vec::new());
                }
                self.waiting[waste].push((number, step));
            }
        });
    }

    fn path(&self, goal: usize) -> Vec<Vec<Id>> {
        let parent =
            |&number: &usize| (number > 0).then(|| self.rows.notes[number].parent as usize);
        let mut path: Vec<Vec<Id>> = std::iter::successors(Some(goal), parent)
            .map(|number| self.rows.get(number).to_vec())
            .collect();
        path.reverse();
        path
    }
}
