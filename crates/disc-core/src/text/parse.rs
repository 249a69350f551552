//! The ways to make a position, a problem or a puzzle from text or names.

use std::fmt::Display;

use super::Setup;
use super::stacks::is_a_date;
use crate::{
    Goal, Position, PositionError, PositionErrorKind, Problem, ProblemError, Puzzle, PuzzleReader,
    RuleSet, Rules, Side,
};

impl Position {
    /// Reads a digit string (`15040230`), stacks (`1,5/4/2,3` or `15/4/23`) or JSON
    /// (`[[1,5],[4],[2,3]]`), and checks it against the rules.
    ///
    /// # Errors
    ///
    /// If the text is no position, is too large, or does not fit the rules. Named discs are
    /// refused, since only a [`Problem`](crate::Problem) knows their numbers.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, PositionError> {
        let setup = Setup::read(text, Some(rules))?;
        setup.check_labels(&[])?;
        setup.to_position(rules, &[])
    }

    /// How many stacks a text shows. `None` for a digit string, which needs a board to say.
    ///
    /// ```
    /// assert_eq!(disc_core::Position::stacks_shown("2,1///"), Some(4));
    /// ```
    pub fn stacks_shown(text: &str) -> Option<usize> {
        Setup::read(text, None)
            .ok()
            .map(|setup| setup.stack_count())
    }
}

impl Problem {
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

impl Puzzle {
    /// A puzzle from the names or numbers of its discs, each stack from bottom to top. The rule set
    /// says whether the size rule holds, whatever the board says. Blocks have a table for any board,
    /// and are numbered in the order of their names.
    ///
    /// ```
    /// use disc_core::{Goal, Puzzle, RuleSet, Rules};
    ///
    /// let bay = Puzzle::new(Rules::board(&[3, 3, 3])?, RuleSet::Free, [vec![7, 30], vec![7], vec![]], Goal::Sorted)?;
    /// assert_eq!(bay.id(), "d2_free_3.3.3_7.30-7-0_sorted");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start or the goal does not fit the board and the rule set, a name is not printable, or
    /// these discs cannot be asked to meet the goal.
    pub fn new(
        board: Rules,
        rule_set: RuleSet,
        start: impl IntoIterator<Item: IntoIterator<Item: Display>>,
        goal: Goal,
    ) -> Result<Self, PositionError> {
        Setup::of_names(start)?
            .to_puzzle(board, rule_set, goal.clone())?
            .with_goal(goal)
    }

    /// Reads a start and a goal, on the rule set's usual board. A [`PuzzleReader`] has the details,
    /// and more options.
    ///
    /// # Errors
    ///
    /// As for [`PuzzleReader::read`].
    pub fn parse(rule_set: RuleSet, start: &str, goal: &str) -> Result<Self, ProblemError> {
        PuzzleReader::new(rule_set).read(start, goal)
    }
}
