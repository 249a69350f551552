//! Asks the solver about one problem, within one allowance of time for all the questions.

use std::time::{Duration, Instant};

use disc_core::{Move, Position, Problem};
use disc_solver::{Limit, Outcome, SolveError, Solver};

/// What is known of the distance from a position to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distance {
    Exactly(u128),
    /// Unreachable, or further than can be counted.
    Endless,
    /// At least the first; the second is the length of some solution.
    Between(u128, Option<u128>),
}

impl Distance {
    pub(crate) fn exact(self) -> Option<u128> {
        match self {
            Self::Exactly(moves) => Some(moves),
            Self::Endless | Self::Between(..) => None,
        }
    }
}

pub(crate) struct Oracle<'a> {
    pub(crate) problem: &'a Problem,
    solver: &'a Solver,
    time_left: Duration,
    pub(crate) limit: Option<Limit>,
    /// The start's distance, and the latest other one.
    minimum: Option<Distance>,
    latest: Option<(Position, Distance)>,
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(problem: &'a Problem, solver: &'a Solver, time: Duration) -> Self {
        Self {
            problem,
            solver,
            time_left: time,
            limit: None,
            minimum: None,
            latest: None,
        }
    }

    pub(crate) fn minimum(&mut self) -> Result<Distance, SolveError> {
        self.distance(self.problem.start())
    }

    pub(crate) fn distance(&mut self, position: &Position) -> Result<Distance, SolveError> {
        let is_start = position == self.problem.start();
        let latest = self
            .latest
            .as_ref()
            .filter(|(known, _)| known == position)
            .map(|&(_, distance)| distance);
        if let Some(known) = self.minimum.filter(|_| is_start).or(latest) {
            return Ok(known);
        }
        if position == self.problem.goal() {
            return Ok(Distance::Exactly(0));
        }
        let distance = match self.ask(position, Solver::distance) {
            Ok(Outcome::Solved(moves)) => Distance::Exactly(moves),
            Ok(Outcome::Unreachable) | Err(SolveError::TooLong) => Distance::Endless,
            Ok(Outcome::GaveUp(bounds)) => Distance::Between(
                bounds.lower_bound(),
                bounds.best().map(|best| best.length()),
            ),
            Err(error) => return Err(error),
        };
        if is_start {
            self.minimum = Some(distance);
        } else {
            self.latest = Some((position.clone(), distance));
        }
        Ok(distance)
    }

    pub(crate) fn best_moves(&mut self, position: &Position) -> Result<Vec<Move>, SolveError> {
        Ok(self
            .ask(position, Solver::best_moves)?
            .solved()
            .unwrap_or_default())
    }

    fn ask<T>(
        &mut self,
        position: &Position,
        question: impl Fn(&Solver, &Problem) -> Result<Outcome<T>, SolveError>,
    ) -> Result<Outcome<T>, SolveError> {
        let problem = self
            .problem
            .with_start(position.clone())
            .expect("legal moves keep to the rules");
        let began = Instant::now();
        let answer = question(
            &self.solver.clone().with_time_limit(self.time_left),
            &problem,
        );
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        if let Ok(Outcome::GaveUp(bounds)) = &answer {
            self.limit.get_or_insert(bounds.limit());
        }
        answer
    }
}
