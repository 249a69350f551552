//! A puzzle between two positions of distinct discs.

use std::fmt;
use std::ops::Deref;

use crate::puzzle::Discs;
use crate::text::{Setup, is_a_date};
use crate::{
    Family, Goal, Names, NamesError, Position, PositionError, PositionErrorKind, Puzzle, RuleSet,
    Rules,
};

/// A [`Puzzle`] that is known to have distinct discs, a position for its goal, and free or Hanoi rules.
/// Tables, formulas and the searches between two positions need that. It goes wherever a puzzle does.
///
/// ```
/// use disc_core::{Problem, Rules};
///
/// let problem = Problem::parse(Rules::london(), "red,green/blue/0", "blue/red/green")?;
/// assert_eq!(problem.goal().to_string(), "3/1/2");
/// assert_eq!(problem.names().disc(3), "blue");
/// # Ok::<(), disc_core::ProblemError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem(pub(crate) Puzzle);

impl Deref for Problem {
    type Target = Puzzle;

    #[inline]
    fn deref(&self) -> &Puzzle {
        &self.0
    }
}

impl Problem {
    /// A problem with numbered discs and the usual stack names.
    ///
    /// # Errors
    ///
    /// If either position does not fit the rules, or they have different numbers of discs.
    pub fn new(rules: Rules, start: Position, goal: Position) -> Result<Self, ProblemError> {
        start.check(&rules).map_err(Side::Start.blame())?;
        goal.check(&rules).map_err(Side::Goal.blame())?;
        check_same_count(&start, &goal).map_err(Side::Goal.blame())?;
        let rule_set = if rules.has_size_rule() {
            RuleSet::Hanoi
        } else {
            RuleSet::Free
        };
        Ok(Self(Puzzle {
            names: Names::for_rules(&rules),
            rules,
            rule_set,
            family: Family::of(rule_set, None),
            discs: Discs::default(),
            start,
            goal: Goal::Position(goal),
        }))
    }

    /// Reads a start and a goal, each in any form that [`Position::parse`] reads, or with named
    /// discs (`red,green/blue/0`). Those are numbered as they come in the start. The keys of
    /// `{"A": [2, 1], "B": []}` name the stacks.
    ///
    /// # Errors
    ///
    /// If either text is no position that fits the rules, or the two differ in their discs or their
    /// stacks' names. The size rule refuses named discs.
    pub fn parse(rules: Rules, start: &str, goal: &str) -> Result<Self, ProblemError> {
        Self::read(rules, start, goal, false)
    }

    pub(crate) fn read(
        rules: Rules,
        start: &str,
        goal: &str,
        top_first: bool,
    ) -> Result<Self, ProblemError> {
        let read = |text| Setup::read_from(text, Some(&rules), top_first);
        let mut error = match Self::set_up(rules.clone(), read(start), read(goal)) {
            Ok(problem) => return Ok(problem),
            Err(error) => error,
        };
        // `AB/CD/` has two discs, unless only single letters fit the goal too.
        let is_compact = |text: &str| {
            text.chars()
                .all(|c| c.is_alphabetic() || "0/| ".contains(c))
        };
        if is_compact(start) && is_compact(goal) {
            let [first, second] =
                [start, goal].map(|text| Setup::spelled_out(text, &rules, top_first));
            return Self::set_up(rules, first, second).map_err(|_| error);
        }
        if let Some((side, date)) = [(Side::Start, start), (Side::Goal, goal)]
            .into_iter()
            .find(|(_, text)| is_a_date(text))
        {
            let message = "a spreadsheet seems to have made a date of the position; save the column as text, or write stacks in brackets";
            error = side.blame()(
                PositionError::new(PositionErrorKind::Syntax, message).at(0..date.len()),
            );
        }
        Err(error)
    }

    /// A tower of so many discs that goes from one stack to another. Stacks count from 0.
    ///
    /// ```
    /// use disc_core::{Problem, Rules};
    ///
    /// assert_eq!(Problem::tower(Rules::hanoi(4)?, 2, 0, 1)?.goal().to_string(), "0/2,1/0/0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board lacks either stack, or the tower does not fit on it.
    pub fn tower(rules: Rules, discs: usize, from: usize, to: usize) -> Result<Self, ProblemError> {
        let start =
            Position::tower(rules.stack_count(), discs, from).map_err(Side::Start.blame())?;
        let goal = Position::tower(rules.stack_count(), discs, to).map_err(Side::Goal.blame())?;
        Self::new(rules, start, goal)
    }

    /// The classic Tower of Hanoi: so many discs from peg A to peg C.
    ///
    /// ```
    /// assert_eq!(disc_core::Problem::hanoi(2)?.to_string(), "d1_h3_2.1-0-0_0-0-2.1");
    /// # Ok::<(), disc_core::ProblemError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_DISCS`](crate::MAX_DISCS) discs.
    pub fn hanoi(discs: usize) -> Result<Self, ProblemError> {
        Self::tower(
            Rules::hanoi(3).expect("three pegs are a board"),
            discs,
            0,
            2,
        )
    }

    /// Reports a fault of the start before any of the goal.
    pub(crate) fn set_up(
        rules: Rules,
        first: Result<Setup<'_>, PositionError>,
        second: Result<Setup<'_>, PositionError>,
    ) -> Result<Self, ProblemError> {
        let first = first.map_err(Side::Start.blame())?;
        let discs = first.disc_names(&rules).map_err(Side::Start.blame())?;
        let start = first
            .to_position(&rules, &discs)
            .map_err(Side::Start.blame())?;

        let mut second = second.map_err(Side::Goal.blame())?;
        second
            .order_as(&first.stack_names())
            .map_err(Side::Goal.blame())?;
        second
            .check_within(&first, "the start")
            .map_err(Side::Goal.blame())?;
        second.check_no_repeats().map_err(Side::Goal.blame())?;
        first
            .check_within(&second, "the goal")
            .map_err(Side::Start.blame())?;
        let goal = second
            .to_position(&rules, &discs)
            .map_err(Side::Goal.blame())?;

        let mut problem = Self::new(rules, start, goal)?;
        problem.0.names.discs = discs.into();
        if let Some(names) = [first, second]
            .iter()
            .map(Setup::stack_names)
            .find(|names| !names.is_empty())
        {
            problem.0.names.stacks = names.into();
        }
        Ok(problem)
    }

    /// Names the stacks, from left to right.
    ///
    /// # Errors
    ///
    /// If [`Names::new`] would refuse the names, or there is not exactly one for each stack.
    pub fn with_stack_names(
        mut self,
        names: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, NamesError> {
        self.0.names.rename_stacks(names).map(|()| self)
    }

    /// Names the discs, disc 1 first.
    ///
    /// # Errors
    ///
    /// If the size rule holds, [`Names::new`] would refuse the names, or there is not exactly one
    /// for each disc. Also if a name is `0`, or all are numbers.
    pub fn with_disc_names(
        mut self,
        names: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, NamesError> {
        let (names, discs) = (crate::names::checked(names)?, self.start.disc_count());
        let is_number = |name: &String| name.bytes().all(|byte| byte.is_ascii_digit());
        if self.rules.has_size_rule() {
            return Err(NamesError::SizeRule);
        } else if names.len() != discs {
            return Err(NamesError::DiscCount {
                names: names.len(),
                discs,
            });
        } else if names.iter().any(|name| name == "0") || (discs > 0 && names.iter().all(is_number))
        {
            return Err(NamesError::Numbers);
        }
        self.0.names.discs = names;
        Ok(self)
    }

    /// The same rules, discs and names between two other positions.
    ///
    /// # Errors
    ///
    /// If either position does not fit the rules, or has another number of discs than the problem.
    pub fn with_positions(&self, start: Position, goal: Position) -> Result<Self, ProblemError> {
        let check = |position: &Position| {
            position
                .check(&self.rules)
                .and_then(|()| check_same_count(position, &self.start))
        };
        check(&start).map_err(Side::Start.blame())?;
        check(&goal).map_err(Side::Goal.blame())?;
        Ok(Self(Puzzle {
            rules: self.rules.clone(),
            rule_set: self.rule_set,
            family: self.family,
            discs: Discs::default(),
            start,
            goal: Goal::Position(goal),
            names: self.names.clone(),
        }))
    }

    /// The same rules, goal and names from another start, such as a game's current position.
    ///
    /// # Errors
    ///
    /// If the position does not fit the rules, or has another number of discs than the problem.
    pub fn with_start(&self, start: Position) -> Result<Self, PositionError> {
        self.0.with_start(start).map(Self)
    }

    /// The position to reach.
    #[inline]
    pub fn goal(&self) -> &Position {
        self.0
            .goal
            .position()
            .expect("a problem's goal is a position")
    }

    /// Reads another position of this problem, whose discs have the problem's names.
    ///
    /// ```
    /// use disc_core::{Problem, Rules};
    ///
    /// let problem = Problem::parse(Rules::london(), "red/blue/0", "blue/red/0")?;
    /// assert!(problem.is_goal(&problem.parse_position("blue/red/0")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no position that fits the rules, or its discs are not the problem's.
    pub fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        let mut setup = Setup::read(text, Some(&self.rules))?;
        // Other names than the problem's leave the stacks in their own order.
        let _ = setup.order_as(self.names.stacks());
        setup.check_labels(&self.names.discs)?;
        let position = setup.to_position(&self.rules, &self.names.discs)?;
        let (own, found) = (self.start.disc_count(), position.disc_count());
        if own != found {
            let message = format!("the problem has {own} discs, but the position has {found}");
            return Err(PositionError::new(
                PositionErrorKind::DifferentDiscs,
                message,
            ));
        }
        Ok(position)
    }
}

fn check_same_count(start: &Position, goal: &Position) -> Result<(), PositionError> {
    let (before, after) = (start.disc_count(), goal.disc_count());
    if before == after {
        return Ok(());
    }
    let message = format!("the start has {before} discs, but the goal has {after}");
    Err(PositionError::new(
        PositionErrorKind::DifferentDiscs,
        message,
    ))
}

/// One of a problem's two positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The position to start from.
    Start,
    /// The position to reach.
    Goal,
}

impl Side {
    pub(crate) fn blame(self) -> impl Fn(PositionError) -> ProblemError {
        move |fault| ProblemError { side: self, fault }
    }
}

/// Why a start and a goal were refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemError {
    side: Side,
    fault: PositionError,
}

impl ProblemError {
    /// The position in which the fault shows.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The fault, with its place in that position's text.
    pub fn fault(&self) -> &PositionError {
        &self.fault
    }
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = match self.side {
            Side::Start => "start",
            Side::Goal => "goal",
        };
        write!(f, "in the {side}, {}", self.fault)
    }
}

impl std::error::Error for ProblemError {}
