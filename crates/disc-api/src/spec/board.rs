//! The options that describe a board, and positions read on it.

use disc_core::{
    Goal, Links, Names, Position, PositionError, PositionErrorKind, Problem, Puzzle, PuzzleReader,
    RuleSet, Rules, Side,
};

use super::Tower;
use super::bay::BayFile;
use crate::Error;
use crate::error::{Context, Result, bail, ensure};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) capacities: Option<String>,
    pub(crate) pegs: Option<usize>,
    pub(crate) height: Option<usize>,
    pub(crate) rule_set: Option<RuleSet>,
    pub(crate) top_first: bool,
    /// The tiers above a bay's tallest stack.
    pub(crate) headroom: Option<usize>,
    pub(crate) links: Option<String>,
    pub(crate) names: Option<Vec<String>>,
}

impl Board {
    pub(crate) fn has_stacks(&self) -> bool {
        self.capacities.is_some() || self.pegs.is_some() || self.height.is_some()
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        self.rule_set.unwrap_or_default()
    }

    /// These options, with what they leave open taken from a puzzle.
    pub(crate) fn or_that_of_puzzle(&self, puzzle: &Puzzle) -> Result<Self> {
        if puzzle.rule_set() == RuleSet::Blocks {
            return Ok(Self {
                rule_set: self.rule_set.or(Some(RuleSet::Blocks)),
                ..self.clone()
            });
        }
        Self {
            rule_set: self.rule_set.or(Some(puzzle.rule_set())),
            ..self.clone()
        }
        .or_that_of(puzzle.rules())
    }

    /// These options, with what they leave open taken from `rules`.
    pub(crate) fn or_that_of(&self, rules: &Rules) -> Result<Self> {
        let mut board = Self {
            rule_set: self.rule_set.or(Some(if rules.has_size_rule() {
                RuleSet::Hanoi
            } else {
                RuleSet::Free
            })),
            ..self.clone()
        };
        if !self.has_stacks() {
            board.capacities = rules.capacities().map(|_| describe_board(rules));
            board.pegs = board.capacities.is_none().then_some(rules.stack_count());
        }
        let (own, names) = board.without_links(Some(rules.stack_count()))?;
        if self.links.is_none() && own.stack_count() == rules.stack_count() {
            board.links = Some(rules.links().format(&names));
        }
        Ok(board)
    }

    /// `shown` is a position's text, which may say how many stacks there are.
    pub(crate) fn resolve(&self, shown: Option<&str>) -> Result<(Rules, Names)> {
        let (rules, names) = self.without_links(
            shown
                .filter(|_| self.capacities.is_none())
                .and_then(Position::stacks_shown),
        )?;
        Ok((self.link(rules, &names)?, names))
    }

    /// The board, unless a position must say how many stacks it has.
    fn stated(&self) -> Result<Option<Rules>> {
        Ok(Some(match (&self.capacities, self.pegs, self.height) {
            (Some(board), _, height) => {
                let rules = parse_board(board)?;
                let fits = |height: usize| {
                    (0..rules.stack_count()).all(|stack| rules.capacity(stack) == Some(height))
                };
                ensure!(
                    height.is_none_or(fits),
                    "the board is {}, and the height says otherwise",
                    describe_board(&rules)
                );
                rules
            }
            (None, Some(pegs), Some(height)) => {
                level_board(Rules::pegs(pegs).context("bad pegs")?.stack_count(), height)?
            }
            (None, Some(pegs), None) => Rules::pegs(pegs).context("bad pegs")?,
            (None, None, _) => return Ok(None),
        }))
    }

    fn without_links(&self, shown: Option<usize>) -> Result<(Rules, Names)> {
        let rules = match (self.stated()?, self.height, shown) {
            (Some(rules), ..) => rules,
            (None, Some(height), Some(stacks)) => level_board(stacks, height)?,
            (None, Some(_), None) => {
                bail!("a height needs a position or --stacks, to say how many stacks there are")
            }
            (None, None, _) if self.rule_set() == RuleSet::Free => Rules::default(),
            (None, None, stacks) => Rules::pegs(stacks.unwrap_or(3))?,
        };
        self.with_names(rules.with_size_rule(self.rule_set() == RuleSet::Hanoi))
    }

    fn with_names(&self, rules: Rules) -> Result<(Rules, Names)> {
        let Some(names) = &self.names else {
            let names = Names::for_rules(&rules);
            return Ok((rules, names));
        };
        let (stacks, count) = (rules.stack_count(), names.len());
        ensure!(
            count == stacks,
            "bad names: the board has {stacks} stacks, so it needs {stacks} names, not {count}"
        );
        Ok((rules, Names::new(names).context("bad names")?))
    }

    fn link(&self, rules: Rules, names: &Names) -> Result<Rules> {
        let Some(text) = &self.links else {
            return Ok(rules);
        };
        // Letters name the stacks of any board, so that A:B means the same on L,M,R.
        let letters = Names::for_rules(&rules.clone().with_size_rule(true));
        let links = Links::parse(text, names).or_else(|error| match self.names {
            None => Links::parse(text, &letters).map_err(|_| error),
            Some(_) => Err(error),
        });
        links
            .and_then(|links| rules.with_links(links))
            .context("bad links")
    }

    /// Gives a puzzle's stacks the names of these options, if they have any.
    pub(crate) fn named(&self, puzzle: Puzzle) -> Result<Puzzle> {
        match &self.names {
            Some(names) => puzzle.with_stack_names(names).context("bad names"),
            None => Ok(puzzle),
        }
    }

    /// Gives a puzzle the links and the names of these options.
    pub(crate) fn fitted(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        if self.links.is_some() {
            let (rules, names) = self.with_names(puzzle.rules().clone())?;
            puzzle = puzzle.with_links(self.link(rules, &names)?.links().clone())?;
        }
        self.named(puzzle)
    }

    pub(crate) fn check_table(&self) -> Result<()> {
        let has_board = self.has_stacks()
            || self.headroom.is_some()
            || self.links.is_some()
            || self.names.is_some();
        ensure!(
            self.rule_set() != RuleSet::Blocks || !has_board,
            "blocks lie on an unlimited table, which has no board, pegs, height, links or names"
        );
        Ok(())
    }

    /// The goal of a puzzle that is given none.
    pub(crate) fn usual_goal(&self) -> Option<&'static str> {
        self.rule_set().has_tubes().then_some("grouped")
    }

    /// A start and a goal, or a puzzle id alone.
    pub(crate) fn puzzle_or_id(&self, first: &str, goal: Option<&str>) -> Result<Puzzle> {
        let is_bay_file = || {
            first.trim().contains(['\n', '\r'])
                && !first.contains(':')
                && BayFile::read(first).is_ok()
        };
        ensure!(
            !(goal
                .or(self.usual_goal())
                .is_none_or(|goal| Goal::from_code(goal) == Some(Goal::Sorted))
                && is_bay_file()),
            "the start looks like a bay file, whose first numbers are counts; give it with --bay"
        );
        match (is_puzzle_id(first), goal) {
            (false, goal) => match goal.or(self.usual_goal()) {
                Some(goal) => self.puzzle(first, goal, |error| error.to_string()),
                None => bail!(
                    "the goal is missing: give START and GOAL, such as {}, or one puzzle id",
                    if self.rule_set() == RuleSet::Blocks {
                        "a,c/b 'a on b, b on c'"
                    } else {
                        "15040230 45000231"
                    }
                ),
            },
            (true, Some(_)) => bail!("a puzzle id holds its goal, so no other may follow it"),
            (true, None) => {
                let puzzle = self.named(Self::puzzle_of_id(first)?)?;
                let is_unset =
                    !self.has_stacks() && self.rule_set.is_none() && self.links.is_none();
                let agrees = || -> Result<bool> {
                    let board = self.or_that_of_puzzle(&puzzle)?;
                    if puzzle.rule_set() == RuleSet::Blocks {
                        return board
                            .check_table()
                            .map(|()| board.rule_set() == RuleSet::Blocks);
                    }
                    let (rules, names) = board.without_links(Some(puzzle.rules().stack_count()))?;
                    Ok(board.rule_set() == puzzle.rule_set()
                        && board.link(rules, &names)? == *puzzle.rules())
                };
                ensure!(
                    is_unset || agrees()?,
                    "the puzzle id holds its own board and rules, and the options say otherwise"
                );
                Ok(puzzle)
            }
        }
    }

    /// The bay of a pre-marshalling file. The options' height comes before the file's.
    pub(crate) fn bay(&self, text: &str) -> Result<Puzzle> {
        ensure!(
            self.rule_set() == RuleSet::Free,
            "a bay has free rules, not {}",
            self.rule_set()
        );
        let BayFile {
            mut stacks,
            top_first,
            height,
        } = BayFile::read(text)?;
        stacks
            .iter_mut()
            .filter(|_| self.top_first || top_first)
            .for_each(|stack| stack.reverse());
        let with_headroom = self.headroom.map(|tiers| {
            stacks
                .iter()
                .map(Vec::len)
                .max()
                .unwrap_or(0)
                .saturating_add(tiers)
        });
        let rules = match (self.stated()?, self.height.or(with_headroom).or(height)) {
            (Some(rules), _) => rules,
            (None, Some(height)) => level_board(stacks.len(), height)?,
            (None, None) => bail!(
                "the bay file gives no height limit: add --height H, or --headroom K for K tiers above the tallest stack (2 is usual)"
            ),
        };
        let bay = Puzzle::new(rules, RuleSet::Free, stacks, Goal::Sorted);
        self.fitted(bay.map_err(|error| Error::new(format!("in the bay, {error}")))?)
    }

    pub(crate) fn puzzle_of_id(id: &str) -> Result<Puzzle> {
        Puzzle::from_id(id).map_err(|error| Error::new(&error).at(id, Some(error.span())))
    }

    fn puzzle(
        &self,
        start: &str,
        goal: &str,
        say: impl Fn(&disc_core::ProblemError) -> String,
    ) -> Result<Puzzle> {
        self.check_table()?;
        let reader = PuzzleReader::new(self.rule_set()).with_top_first(self.top_first);
        let reader = match (self.stated()?, self.height) {
            (Some(rules), _) => reader.with_board(rules),
            (None, Some(height)) => reader.with_height(height),
            (None, None) => match self.headroom {
                Some(tiers) => {
                    let roomy = reader
                        .clone()
                        .with_height(disc_core::MAX_DISCS)
                        .read(start, goal)
                        .ok();
                    let tallest =
                        roomy.and_then(|puzzle| puzzle.start().stacks().map(<[_]>::len).max());
                    reader.with_height(tallest.map_or(disc_core::MAX_DISCS, |tallest| {
                        tallest.saturating_add(tiers)
                    }))
                }
                None => reader,
            },
        };
        let puzzle = reader.read(start, goal).map_err(|error| {
            if self.rule_set() != RuleSet::Blocks
                && goal.len() > 3
                && goal != "tower"
                && Goal::from_code(goal).is_none()
                && goal.chars().all(|c| c.is_ascii_lowercase() || c == '-')
            {
                return Error::new(format!(
                    "the goal {goal:?} is not a position, nor sorted, grouped or any-tower"
                ));
            }
            let text = if error.side() == Side::Start {
                start
            } else {
                goal
            };
            self.point(say(&error), error.fault(), text)
        })?;
        let (keys, has_keys) = (puzzle.names().stacks(), start.trim_start().starts_with('{'));
        let is_reordered =
            |names: &Vec<String>| names != keys && names.iter().all(|name| keys.contains(name));
        ensure!(
            !(has_keys && self.names.as_ref().is_some_and(is_reordered)),
            "the position's keys put the stacks in the order {}, and the names in another",
            keys.join(", ")
        );
        self.fitted(puzzle)
    }

    /// A whole tower to be moved under the size rule, with its source and destination.
    pub(crate) fn tower_problem(
        &self,
        discs: usize,
        tower: &Tower,
    ) -> Result<(Puzzle, usize, usize)> {
        ensure!(
            self.rule_set.is_none_or(|set| set == RuleSet::Hanoi),
            "the Tower of Hanoi has the size rule; for other rules, give a start and a goal"
        );
        let (rules, names) = Self {
            rule_set: Some(RuleSet::Hanoi),
            ..self.clone()
        }
        .without_links(Some(3))?;
        let (renamed, from, to) = tower.assign(&names, self.names.is_none())?;
        let names = renamed.as_ref().unwrap_or(&names);
        // Apart, so that too many discs are not blamed on one side.
        let start = Position::tower(rules.stack_count(), discs, from)?;
        let goal = Position::tower(rules.stack_count(), discs, to)?;
        let problem = Puzzle::from(Problem::new(self.link(rules, names)?, start, goal)?);
        let is_usual = renamed.is_none() && self.names.is_none();
        Ok((
            if is_usual {
                problem
            } else {
                problem.with_stack_names(names.stacks())?
            },
            from,
            to,
        ))
    }

    /// A position, or `tower` for so many discs on the first stack or the last, with its names.
    pub(crate) fn position(
        &self,
        text: &str,
        discs: Option<usize>,
        is_last: bool,
    ) -> Result<(Position, Names)> {
        ensure!(
            !is_puzzle_id(text),
            "a puzzle id holds two positions, and only one is wanted here"
        );
        if text == "tower" {
            let (rules, Some(discs)) = (self.resolve(None)?.0, discs) else {
                bail!("a tower needs --discs")
            };
            let tower = Position::tower(
                rules.stack_count(),
                discs,
                if is_last { rules.stack_count() - 1 } else { 0 },
            )?;
            tower.check(&rules).context("the tower does not fit")?;
            return Ok((tower, Names::for_rules(&rules)));
        }
        let problem = self.standstill(text)?;
        ensure!(
            problem.is_problem(),
            "this needs distinct discs, under free or hanoi rules"
        );
        let found = problem.start().disc_count();
        ensure!(
            discs.is_none_or(|discs| discs == found),
            "the position has {found} discs, which is not what --discs says"
        );
        Ok((problem.start().clone(), problem.names().clone()))
    }

    /// One position, as a problem whose goal is its start.
    pub(crate) fn standstill(&self, text: &str) -> Result<Puzzle> {
        self.puzzle(text, text, |error| error.fault().to_string())
    }

    fn point(&self, mut message: String, fault: &PositionError, text: &str) -> Error {
        use PositionErrorKind::{Gap, Miscounted, Overfull, StackCount, WrongLength};
        let is_default = !self.has_stacks() && self.rule_set() == RuleSet::Free;
        if is_default
            && matches!(
                fault.kind(),
                Miscounted | Overfull | StackCount | WrongLength
            )
        {
            message.push_str(
                " (the board is 3,2,3 unless --board, --pegs or --height says otherwise)",
            );
        } else if fault.kind() == Gap && self.rule_set().has_tubes() && !self.top_first {
            message.push_str(
                " (tubes are written from the bottom up, unless --top-first says otherwise)",
            );
        }
        Error::new(message).at(text, fault.span())
    }
}

fn level_board(stacks: usize, height: usize) -> Result<Rules> {
    Rules::board(&vec![height; stacks]).context("bad height")
}

/// Whether a text is meant as a puzzle id, of any version.
pub(crate) fn is_puzzle_id(text: &str) -> bool {
    let version = text
        .trim_start()
        .strip_prefix('d')
        .and_then(|rest| rest.split_once('_'));
    version
        .is_some_and(|(version, rest)| version.parse::<u32>().is_ok() && !rest.contains(['/', '|']))
}

pub(crate) fn parse_board(text: &str) -> Result<Rules> {
    // The size rule and the links have options of their own.
    let is_plain =
        text.trim().eq_ignore_ascii_case("london") || !text.contains(char::is_alphabetic);
    ensure!(
        is_plain,
        "bad board: {text:?} is neither capacities, such as 4,4,4, nor london"
    );
    text.parse::<Rules>().context("bad board")
}

/// As `--board` takes it, or as a number of pegs.
pub(crate) fn describe_board(rules: &Rules) -> String {
    let capacities = rules
        .capacities()
        .map(|capacities| capacities.iter().map(usize::to_string).collect::<Vec<_>>());
    capacities.map_or_else(
        || format!("{} pegs", rules.stack_count()),
        |capacities| capacities.join(","),
    )
}
