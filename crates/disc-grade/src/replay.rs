//! Replays one list of moves, in constant memory.
//!
//! A move shortens the distance by at most one, so once a move is wasted the answer stays behind.
//! It is therefore enough to ask for the distance now and then, and to bisect the stretch in which
//! the answer fell behind.

use disc_core::{Move, Position, Problem, WrittenMove};
use disc_solver::SolveError;

use crate::oracle::{Distance, Oracle};
use crate::{Illegal, Place, Report, Verdict, Wasted};

const MOVES_PER_STRETCH: usize = 1 << 14;

#[derive(Clone)]
pub(crate) struct Replay<'a> {
    problem: &'a Problem,
    position: Position,
    length: u64,
    illegal: Option<Illegal>,
    wasted: Option<Wasted>,
    /// Where the current stretch began, and after how many moves, none of them wasted. `None` once
    /// there is nothing more to learn.
    checkpoint: Option<(Position, u64)>,
    /// Each move with its line.
    stretch: Vec<(Move, u64)>,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let start = problem.start();
        let checkpoint = Some((start.clone(), 0));
        Self {
            problem,
            position: start.clone(),
            length: 0,
            illegal: None,
            wasted: None,
            checkpoint,
            stretch: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn play(
        &mut self,
        written: WrittenMove,
        line: u64,
        place: impl FnOnce() -> Place,
        oracle: &mut Oracle<'_>,
    ) -> Result<(), SolveError> {
        self.length += 1;
        if self.illegal.is_some() {
            return Ok(());
        }
        match self.position.play(self.problem.rules(), written) {
            Ok(step) => self.stretch.push((step, line)),
            Err(reason) => {
                self.illegal = Some(Illegal {
                    number: self.length,
                    place: place(),
                    reason,
                })
            }
        }
        if self.stretch.len() == MOVES_PER_STRETCH {
            self.review_stretch(oracle)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn review_stretch(&mut self, oracle: &mut Oracle<'_>) -> Result<(), SolveError> {
        if let Some((from, made)) = self.checkpoint.take()
            && let Some(minimum) = oracle.minimum()?.exact()
        {
            let mut on_course = |position: &Position, moves: usize| {
                let Some(allowed) = minimum.checked_sub(u128::from(made) + moves as u128) else {
                    return Ok(Some(false));
                };
                oracle.distance(position).map(|distance| match distance {
                    Distance::Exactly(left) => Some(left == allowed),
                    Distance::Between(least, _) if least > allowed => Some(false),
                    Distance::Between(..) => None,
                    Distance::Endless => Some(false),
                })
            };
            match on_course(&self.position, self.stretch.len())? {
                Some(true) => {
                    self.checkpoint =
                        Some((self.position.clone(), made + self.stretch.len() as u64))
                }
                Some(false) => self.wasted = self.bisect(from, made, on_course)?,
                None => {}
            }
        }
        self.stretch.clear();
        Ok(())
    }

    /// The first wasted move of a stretch that has one.
    fn bisect(
        &self,
        mut before: Position,
        made: u64,
        mut on_course: impl FnMut(&Position, usize) -> Result<Option<bool>, SolveError>,
    ) -> Result<Option<Wasted>, SolveError> {
        let (mut good, mut bad) = (0, self.stretch.len());
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            let mut position = before.clone();
            for &(step, _) in &self.stretch[good..middle] {
                position
                    .play(self.problem.rules(), step)
                    .expect("it was legal the first time");
            }
            match on_course(&position, middle)? {
                Some(true) => (good, before) = (middle, position),
                Some(false) => bad = middle,
                None => return Ok(None),
            }
        }
        let (played, line) = self.stretch[good];
        Ok(Some(Wasted {
            number: made + bad as u64,
            line,
            position: before,
            played,
            best: Vec::new(),
        }))
    }

    pub(crate) fn finish(mut self, oracle: &mut Oracle<'_>) -> Result<Report, SolveError> {
        let minimum = oracle.minimum()?;
        let remaining = oracle.distance(&self.position)?.exact();
        self.review_stretch(oracle)?;
        let first_wasted = match self.wasted {
            Some(wasted) => Some(Wasted {
                best: oracle.best_moves(&wasted.position)?,
                ..wasted
            }),
            None => None,
        };
        let length = u128::from(self.length);
        let verdict = match minimum {
            _ if self.illegal.is_some() => Verdict::Illegal,
            _ if !self.problem.is_goal(&self.position) => Verdict::Unfinished,
            Distance::Exactly(least) | Distance::Between(least, _) if least == length => {
                Verdict::Optimal
            }
            Distance::Exactly(shorter) | Distance::Between(_, Some(shorter))
                if shorter < length =>
            {
                Verdict::Longer
            }
            _ => Verdict::Solved,
        };
        Ok(Report {
            verdict,
            length: self.length,
            minimum: if verdict == Verdict::Optimal {
                Some(length)
            } else {
                minimum.exact()
            },
            remaining,
            position: self.position,
            first_illegal: self.illegal,
            first_wasted,
            unreadable: None,
            notation: None,
            stated_count: None,
            deviations: Vec::new(),
            limit: oracle.limit,
        })
    }
}
