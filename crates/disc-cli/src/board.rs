//! The options that describe a board, and positions read on it.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use disc_core::{Links, Names, Position, PositionError, PositionErrorKind, Problem, Rules, Side};

use crate::roles::Roles;
use crate::terminal::Pointed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum RuleSet {
    /// Any disc may lie on any other
    Free,
    /// No larger disc may lie on a smaller one
    Hanoi,
}

impl RuleSet {
    fn of(rules: &Rules) -> Self {
        if rules.has_size_rule() {
            Self::Hanoi
        } else {
            Self::Free
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// Each stack's capacity, or `london` for 3,2,1 [default under free rules: 3,2,3]
    #[arg(long, value_name = "4,4,4", conflicts_with = "pegs")]
    pub board: Option<String>,
    /// So many stacks without a capacity [default under hanoi rules: as the position shows, else 3]
    #[arg(long, value_name = "K")]
    pub pegs: Option<usize>,
    /// Whether size matters [default: free]
    #[arg(long, ignore_case = true)]
    pub rules: Option<RuleSet>,
    /// Which moves exist: all, row, cycle, star, or one-way links such as A:B,B:C [default: all]
    #[arg(long)]
    pub links: Option<String>,
    /// The stacks' names [default: L,M,R for three stacks under free rules, else A,B,C,…]
    #[arg(long, value_name = "X,Y,Z")]
    pub names: Option<String>,
}

impl BoardOptions {
    /// These options for the Tower of Hanoi.
    fn for_hanoi(&self) -> Result<Self> {
        ensure!(
            self.rules != Some(RuleSet::Free),
            "the Tower of Hanoi has the size rule; for free rules, give a start and a goal"
        );
        Ok(Self {
            rules: Some(RuleSet::Hanoi),
            ..self.clone()
        })
    }

    /// These options, with what they leave open taken from `rules`.
    pub fn or_those_of(&self, rules: &Rules) -> Result<Self> {
        let mut options = self.clone();
        if self.board.is_none() && self.pegs.is_none() {
            options.board = rules.capacities().map(|capacities| list(&capacities));
            options.pegs = options.board.is_none().then_some(rules.stack_count());
        }
        if self.links.is_none()
            && options.without_links(None)?.0.stack_count() == rules.stack_count()
        {
            options.links = Some(describe_links(rules, &options.without_links(None)?.1));
        }
        Ok(options)
    }

    /// The options that give these rules. The stacks' names stay.
    pub fn replaced_by(&self, rules: &Rules) -> Result<Self> {
        Self {
            rules: Some(RuleSet::of(rules)),
            names: self.names.clone(),
            ..Self::default()
        }
        .or_those_of(rules)
    }

    /// `shown` is a position's text, from which the size rule takes its default number of pegs.
    pub fn resolve(&self, shown: Option<&str>) -> Result<(Rules, Names)> {
        let (rules, names) = self.without_links(shown)?;
        Ok((self.link(rules, &names)?, names))
    }

    fn without_links(&self, shown: Option<&str>) -> Result<(Rules, Names)> {
        let size_rule = self.rules == Some(RuleSet::Hanoi);
        let rules = match (&self.board, self.pegs) {
            (Some(board), _) => parse_board(board).context("bad board")?,
            (None, Some(pegs)) => Rules::pegs(pegs).context("bad pegs")?,
            (None, None) if size_rule => {
                Rules::pegs(shown.and_then(Position::stacks_shown).unwrap_or(3))?
            }
            (None, None) => Rules::default(),
        };
        let rules = rules.with_size_rule(size_rule);
        let names = match &self.names {
            Some(names) => parse_names(names, rules.stack_count()).context("bad names")?,
            None => Names::for_rules(&rules),
        };
        Ok((rules, names))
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

    /// START and GOAL, or a puzzle id alone.
    pub fn problem_or_id(&self, first: &str, goal: Option<&str>) -> Result<Problem> {
        match (is_puzzle_id(first), goal) {
            (false, Some(goal)) => self.problem(first, goal),
            (false, None) => bail!(
                "the goal is missing: give START and GOAL, such as 15040230 45000231, or one puzzle id"
            ),
            (true, Some(_)) => bail!("a puzzle id holds its goal, so no other may follow it"),
            (true, None) => {
                let problem = self.named_by_id(first)?;
                let rules = problem.rules();
                let options = Self {
                    rules: self.rules.or(Some(RuleSet::of(rules))),
                    ..self.clone()
                };
                let unset = self.board.is_none()
                    && self.pegs.is_none()
                    && self.rules.is_none()
                    && self.links.is_none();
                ensure!(
                    unset || options.or_those_of(rules)?.resolve(None)?.0 == *rules,
                    "the puzzle id holds its own board and rules, and the options say otherwise"
                );
                Ok(problem)
            }
        }
    }

    /// The problem of an id. Of these options, only the stacks' names apply.
    pub fn named_by_id(&self, id: &str) -> Result<Problem> {
        let problem = Problem::from_id(id).map_err(|error| Pointed {
            message: error.to_string(),
            text: id.to_owned(),
            span: Some(error.span()),
        })?;
        let Some(names) = &self.names else {
            return Ok(problem);
        };
        let names = parse_names(names, problem.rules().stack_count()).context("bad names")?;
        Ok(problem.with_stack_names(names.stacks())?)
    }

    pub fn problem(&self, start: &str, goal: &str) -> Result<Problem> {
        let (rules, names) = self.resolve(Some(start))?;
        let problem = Problem::parse(rules, start, goal).map_err(|error| {
            let text = if error.side() == Side::Start {
                start
            } else {
                goal
            };
            self.point(error.to_string(), error.fault(), text)
        })?;
        Ok(problem.with_stack_names(names.stacks())?)
    }

    /// A whole tower to be moved under the size rule, with its source and destination.
    pub fn tower_problem(&self, discs: usize, roles: &Roles) -> Result<(Problem, usize, usize)> {
        let (rules, names) = self.for_hanoi()?.without_links(None)?;
        let (names, from, to) = roles.assign(names, self.names.is_none())?;
        let rules = self.link(rules, &names)?;
        let tower = |peg: usize| Position::tower(rules.stack_count(), discs, peg);
        let (start, goal) = (tower(from)?, tower(to)?);
        Ok((
            Problem::new(rules, start, goal)?.with_stack_names(names.stacks())?,
            from,
            to,
        ))
    }

    /// One position, as a problem whose goal is its start.
    pub fn standstill(&self, text: &str) -> Result<Problem> {
        ensure!(
            !is_puzzle_id(text),
            "a puzzle id holds two positions, and only one is wanted here"
        );
        let (rules, names) = self.resolve(Some(text))?;
        let problem = Problem::parse(rules, text, text)
            .map_err(|error| self.point(error.fault().to_string(), error.fault(), text))?;
        Ok(problem.with_stack_names(names.stacks())?)
    }

    /// A position, or `tower` for so many discs on one stack, with the names of its discs.
    pub fn position(
        &self,
        rules: &Rules,
        text: &str,
        discs: Option<usize>,
        tower_on: usize,
    ) -> Result<(Position, Names)> {
        if text == "tower" {
            let tower = Position::tower(
                rules.stack_count(),
                discs.context("a tower needs --discs")?,
                tower_on,
            )?;
            tower.check(rules).context("the tower does not fit")?;
            return Ok((tower, Names::for_rules(rules)));
        }
        let problem = self.standstill(text)?;
        let found = problem.start().disc_count();
        ensure!(
            discs.is_none_or(|discs| discs == found),
            "the position has {found} discs, which is not what --discs says"
        );
        Ok((problem.start().clone(), problem.names().clone()))
    }

    fn point(&self, mut message: String, fault: &PositionError, text: &str) -> Pointed {
        use PositionErrorKind::{Overfull, StackCount, WrongLength};
        let default_board =
            self.board.is_none() && self.pegs.is_none() && self.rules != Some(RuleSet::Hanoi);
        if default_board && matches!(fault.kind(), Overfull | StackCount | WrongLength) {
            message.push_str(" (the board is 3,2,3 unless --board or --pegs says otherwise)");
        }
        Pointed {
            message,
            text: text.to_owned(),
            span: fault.span(),
        }
    }
}

/// Whether a text is meant as a puzzle id, of any version.
pub fn is_puzzle_id(text: &str) -> bool {
    let version = text
        .trim_start()
        .strip_prefix('d')
        .and_then(|rest| rest.split_once('_'));
    version
        .is_some_and(|(version, rest)| version.parse::<u32>().is_ok() && !rest.contains(['/', '|']))
}

pub fn parse_board(text: &str) -> Result<Rules> {
    if text.trim().eq_ignore_ascii_case("london") {
        return Ok(Rules::london());
    }
    let pieces = text
        .trim()
        .trim_start_matches('[')
        .trim_end_matches(']')
        .split(',');
    let Ok(capacities) = pieces
        .map(|piece| piece.trim().parse())
        .collect::<Result<Vec<usize>, _>>()
    else {
        bail!("{text:?} is neither capacities, such as 4,4,4, nor london");
    };
    Ok(Rules::board(&capacities)?)
}

fn parse_names(text: &str, stacks: usize) -> Result<Names> {
    let names = Names::new(text.split(',').map(str::trim))?;
    let count = names.stacks().len();
    ensure!(
        count == stacks,
        "the board has {stacks} stacks, so it needs {stacks} names, not {count}"
    );
    Ok(names)
}

fn list(capacities: &[usize]) -> String {
    capacities
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(",")
}

/// As `--board` takes it, or as a number of pegs.
pub fn describe_board(rules: &Rules) -> String {
    rules.capacities().map_or_else(
        || format!("{} pegs", rules.stack_count()),
        |capacities| list(&capacities),
    )
}

/// As `--links` takes them.
pub fn describe_links(rules: &Rules, names: &Names) -> String {
    match rules.links() {
        Links::All => "all".to_owned(),
        Links::Row => "row".to_owned(),
        Links::Cycle => "cycle".to_owned(),
        Links::Star => "star".to_owned(),
        _ => {
            let links = rules
                .linked_pairs()
                .map(|(from, to)| format!("{}:{}", names.stack(from), names.stack(to)));
            links.collect::<Vec<_>>().join(",")
        }
    }
}
