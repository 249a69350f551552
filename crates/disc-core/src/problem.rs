//! Rules, a start and a goal, checked against each other once.

use std::fmt;

use crate::text::Setup;
use crate::{Names, NamesError, Position, PositionError, PositionErrorKind, Rules};

/// A start and a goal that have the same discs and fit the rules.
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
pub struct Problem {
    rules: Rules,
    start: Position,
    goal: Position,
    names: Names,
}

impl Problem {
    /// A problem with numbered discs and the usual stack names.
    pub fn new(rules: Rules, start: Position, goal: Position) -> Result<Self, ProblemError> {
        start.check(&rules).map_err(Side::Start.blame())?;
        goal.check(&rules).map_err(Side::Goal.blame())?;
        check_same_count(&start, &goal).map_err(Side::Goal.blame())?;
        let names = Names::for_rules(&rules);
        Ok(Self {
            rules,
            start,
            goal,
            names,
        })
    }

    /// Reads a start and a goal, each in any form that [`Position::parse`] reads, or with named
    /// discs (`red,green/blue/0`). Those are numbered as they come in the start.
    pub fn parse(rules: Rules, start: &str, goal: &str) -> Result<Self, ProblemError> {
        let (first, second) = (
            Setup::read(start, Some(&rules)),
            Setup::read(goal, Some(&rules)),
        );
        Self::set_up(rules, first, second)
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

        let second = second.map_err(Side::Goal.blame())?;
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
        problem.names.discs = discs.into();
        Ok(problem)
    }

    /// Names the stacks, from left to right, on the terms of [`Names::new`].
    pub fn with_stack_names(
        mut self,
        names: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, NamesError> {
        let (names, stacks) = (crate::names::checked(names)?, self.rules.stack_count());
        if names.len() != stacks {
            return Err(NamesError::StackCount {
                names: names.len(),
                stacks,
            });
        }
        self.names.stacks = names;
        Ok(self)
    }

    /// Names the discs, disc 1 first, on the terms of [`Names::new`].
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
        self.names.discs = names;
        Ok(self)
    }

    /// The same rules, discs and names between two other positions.
    pub fn with_positions(&self, start: Position, goal: Position) -> Result<Self, ProblemError> {
        let check = |position: &Position| {
            position
                .check(&self.rules)
                .and_then(|()| check_same_count(position, &self.goal))
        };
        check(&start).map_err(Side::Start.blame())?;
        check(&goal).map_err(Side::Goal.blame())?;
        Ok(Self {
            rules: self.rules.clone(),
            start,
            goal,
            names: self.names.clone(),
        })
    }

    /// The same rules, goal and names from another start, such as a game's current position.
    pub fn with_start(&self, start: Position) -> Result<Self, PositionError> {
        start.check(&self.rules)?;
        check_same_count(&start, &self.goal)?;
        Ok(Self {
            rules: self.rules.clone(),
            start,
            goal: self.goal.clone(),
            names: self.names.clone(),
        })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position to start from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position to reach.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Whether a position solves the problem.
    pub fn is_goal(&self, position: &Position) -> bool {
        *position == self.goal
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
    pub fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        let setup = Setup::read(text, Some(&self.rules))?;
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

    /// What the stacks and discs are called.
    pub fn names(&self) -> &Names {
        &self.names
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
    fn blame(self) -> impl Fn(PositionError) -> ProblemError {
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
