//! Solutions as short lists of tasks, which unfold into moves on demand.

#[cfg(feature = "big")]
mod big;
mod frame_stewart;
mod linked;
mod moves;
mod task;
mod text;
mod three_pegs;

use disc_core::{Disc, Links, Move, Position, Problem, Rules};

use crate::Error;
#[cfg(feature = "big")]
pub use big::BigPlan;
use linked::LinkedCounts;
pub use moves::PlanMoves;
use task::{Task, Transfer, Way};

/// A solution under the size rule that is known without search, and unfolds lazily.
///
/// | pegs | links | from and to | optimal |
/// |---|---|---|---|
/// | 3 | all | any positions | yes |
/// | 3 | any | towers | yes |
/// | 4 | all | towers | yes (Bousch 2014) |
/// | k > 4 | all | towers | proved up to k(k − 1)/2 discs |
///
/// ```
/// use hanoi::{Links, Plan, Rules};
///
/// let plan = Plan::tower(&Rules::hanoi(4)?, 10, 0, 3)?;
/// assert_eq!((plan.length(), plan.is_optimal()), (49, true));
///
/// let in_a_row = Rules::hanoi(3)?.with_links(Links::Row)?;
/// assert_eq!(Plan::tower(&in_a_row, 3, 0, 2)?.moves().count(), 26);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    start: Position,
    tasks: Vec<Task>,
    length: u128,
    lower_bound: u128,
}

impl Plan {
    /// Moves a tower between two pegs, which count from 0.
    ///
    /// # Errors
    ///
    /// If the pegs are not two of the board's, no formula applies, or there is no solution. Also if
    /// there are more than [`disc_core::MAX_DISCS`] discs or 2^128 − 1 moves.
    pub fn tower(rules: &Rules, discs: usize, from: usize, to: usize) -> Result<Self, Error> {
        let (start, tasks) = tower_tasks(rules, discs, from, to)?;
        let mut plan = Self::shortest(start, tasks)?;
        plan.lower_bound = tower_bound(rules, discs).unwrap_or(plan.length);
        Ok(plan)
    }

    /// Solves any problem in the table above.
    ///
    /// ```
    /// use disc_core::{Problem, Rules};
    ///
    /// // Here the largest disc moves twice.
    /// let problem = Problem::parse(Rules::hanoi(3)?, "3/2,1/0", "2,1/3/0")?;
    /// assert_eq!(hanoi::Plan::solve(&problem)?.length(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoFormula`] for any other problem. Also if there is no solution, or it has more
    /// than 2^128 − 1 moves.
    pub fn solve(problem: &Problem) -> Result<Self, Error> {
        if problem.rules().has_size_rule() && problem.is_goal(problem.start()) {
            return Self::shortest(problem.start().clone(), Vec::new());
        }
        match Self::all_shortest(problem) {
            Err(Error::NoFormula) => {}
            plans => return Ok(plans?.swap_remove(0)),
        }
        let discs = problem.start().disc_count();
        let tower = |position: &Position| position.stacks().position(|peg| peg.len() == discs);
        match (tower(problem.start()), tower(problem.goal())) {
            (Some(from), Some(to)) if from != to => Self::tower(problem.rules(), discs, from, to),
            _ => Err(Error::NoFormula),
        }
    }

    /// Every shortest solution on three pegs with all links: there are one or two.
    ///
    /// # Errors
    ///
    /// [`Error::NoFormula`] unless there are three pegs with all links, the size rule, and room for
    /// every disc on each. [`Error::TooLong`] past 2^128 − 1 moves.
    pub fn all_shortest(problem: &Problem) -> Result<Vec<Self>, Error> {
        let (rules, start) = (problem.rules(), problem.start());
        check_only_size_matters(rules, start.disc_count())?;
        if rules.stack_count() != 3 || *rules.links() != Links::All {
            return Err(Error::NoFormula);
        }
        let mut plans: Vec<Self> = three_pegs::candidates(start, problem.goal())
            .into_iter()
            .filter_map(|tasks| Self::shortest(start.clone(), tasks).ok())
            .collect();
        let least = plans.iter().map(Self::length).min().ok_or(Error::TooLong)?;
        plans.retain(|plan| plan.length == least);
        Ok(plans)
    }

    /// The length of [`all_shortest`](Self::all_shortest) for two positions on three pegs.
    ///
    /// # Panics
    ///
    /// The positions are not checked, so it may panic if they have different numbers of discs, or
    /// more than three pegs.
    #[doc(hidden)]
    pub fn three_peg_distance(start: &Position, goal: &Position) -> Option<u128> {
        three_pegs::distance(start, goal)
    }

    fn shortest(start: Position, tasks: Vec<Task>) -> Result<Self, Error> {
        let length = tasks
            .iter()
            .try_fold(0, |sum: u128, task| sum.checked_add(task.checked_length()?));
        let length = length.ok_or(Error::TooLong)?;
        Ok(Self {
            start,
            tasks,
            length,
            lower_bound: length,
        })
    }

    /// The number of moves.
    pub fn length(&self) -> u128 {
        self.length
    }

    /// It is proved that no solution has fewer moves than this.
    pub fn lower_bound(&self) -> u128 {
        self.lower_bound
    }

    /// Whether it is proved that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.length
    }

    /// The moves, made as they are asked for.
    pub fn moves(&self) -> PlanMoves {
        PlanMoves::new(&self.tasks, self.length)
    }

    /// Move `number`, counting from 1; `None` for 0 and past the end.
    pub fn move_at(&self, number: u128) -> Option<Move> {
        let mut moves = self.moves();
        moves.skip_moves(number.checked_sub(1)?);
        moves.next()
    }

    /// The position after the first `moves` moves; `None` past the end.
    pub fn position_after(&self, moves: u128) -> Option<Position> {
        if moves > self.length {
            return None;
        }
        let mut pegs: Vec<Vec<Disc>> = self.start.clone().into();
        task::discharge(&mut task::agenda(&self.tasks), moves, |task| {
            task.apply(&mut pegs)
        });
        Position::new(pegs).ok()
    }
}

/// The start, and what moves its tower.
fn tower_tasks(
    rules: &Rules,
    discs: usize,
    from: usize,
    to: usize,
) -> Result<(Position, Vec<Task>), Error> {
    let pegs = rules.stack_count();
    if from.max(to) >= pegs {
        return Err(Error::NoSuchPeg { peg: from.max(to) });
    }
    if from == to {
        return Err(Error::SamePeg);
    }
    let start = Position::tower(pegs, discs, from)?;
    check_only_size_matters(rules, discs)?;
    let way = match (pegs, rules.links()) {
        _ if discs == 0 => return Ok((start, Vec::new())),
        (2, _) if discs == 1 && rules.is_linked(from, to) => {
            return Ok((start, vec![Task::Step(Move::new(1, from, to))]));
        }
        (2, _) => return Err(Error::Unreachable),
        (_, Links::All) => Way::over((0..pegs).filter(|&peg| peg != from && peg != to), discs),
        (3, _) => Way::Linked(LinkedCounts::new(rules, discs, from, to)?),
        _ => return Err(Error::NoFormula),
    };
    Ok((
        start,
        vec![Task::Transfer(Transfer {
            above: 0,
            discs,
            from,
            to,
            way,
        })],
    ))
}

/// What is proved of a tower's minimum, where its plan is not known to be shortest.
fn tower_bound(rules: &Rules, discs: usize) -> Option<u128> {
    (rules.stack_count() > 4 && discs > 0)
        .then(|| frame_stewart::lower_bound(discs, rules.stack_count()))
}

fn check_only_size_matters(rules: &Rules, discs: usize) -> Result<(), Error> {
    let roomy = |peg: usize| rules.capacity(peg).is_none_or(|capacity| capacity >= discs);
    if rules.has_size_rule() && (0..rules.stack_count()).all(roomy) {
        Ok(())
    } else {
        Err(Error::NoFormula)
    }
}
