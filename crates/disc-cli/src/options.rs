//! The options that several commands share, and how they go into a request.

use std::fmt::Display;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use disc_api::{Error, Notation, SetSpec, Spec};

use crate::{files, terminal};

/// A request that takes options by name.
pub trait Request: Sized {
    fn set(self, option: &str, value: impl Display) -> Result<Self, Error>;

    /// Sets an option if it was given.
    fn given(self, option: &str, value: &Option<impl Display>) -> Result<Self, Error> {
        value
            .iter()
            .try_fold(self, |request, value| request.set(option, value))
    }

    /// The same, for one of clap's choices.
    fn chosen(self, option: &str, choice: Option<impl ValueEnum>) -> Result<Self, Error> {
        let value = choice.and_then(|choice| choice.to_possible_value());
        self.given(option, &value.as_ref().map(|value| value.get_name()))
    }
}

impl Request for Spec {
    fn set(self, option: &str, value: impl Display) -> Result<Self, Error> {
        self.with(option, value)
    }
}

impl Request for SetSpec {
    fn set(self, option: &str, value: impl Display) -> Result<Self, Error> {
        self.with(option, value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum RuleSet {
    /// Any disc may lie on any other
    Free,
    /// No larger disc may lie on a smaller one
    Hanoi,
    /// A ball goes only onto an empty tube or its own colour
    Ball,
    /// The same, but a move pours as much of the top run as fits
    Water,
    /// The same, but only if the whole run fits
    WaterWhole,
    /// A block goes onto a clear block, or onto an unlimited table
    Blocks,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// Each stack's capacity, or `london` for 3,2,1 [default under free rules: 3,2,3]
    #[arg(long, value_name = "4,4,4", conflicts_with = "pegs")]
    board: Option<String>,
    /// So many stacks without a capacity [default under hanoi rules: as the position shows, else 3]
    #[arg(long, value_name = "K", visible_alias = "stacks")]
    pegs: Option<usize>,
    /// As many stacks as the position shows, each holding H [default for tubes: the tallest]
    #[arg(long, value_name = "H", conflicts_with = "board")]
    height: Option<usize>,
    /// The same, with H the tallest stack and K more
    #[arg(long, value_name = "K", conflicts_with_all = ["board", "height"])]
    headroom: Option<usize>,
    /// What may lie on what [default: free]
    #[arg(long, ignore_case = true)]
    rules: Option<RuleSet>,
    /// Which moves exist: all, row, cycle, star, or one-way links such as A:B,B:C [default: all]
    #[arg(long)]
    links: Option<String>,
    /// The stacks' names [default: L,M,R for three stacks under free rules, else A,B,C,…]
    #[arg(long, value_name = "X,Y,Z")]
    names: Option<String>,
    /// Positions are written from the top down
    #[arg(long)]
    top_first: bool,
    /// Take a typed level although some colour does not fill a tube
    #[arg(long)]
    uneven: bool,
}

impl BoardOptions {
    pub fn has_names(&self) -> bool {
        self.names.is_some()
    }

    pub fn spec(&self) -> Result<Spec, Error> {
        let spec = Spec::new()
            .given("board", &self.board)?
            .given("pegs", &self.pegs)?
            .given("height", &self.height)?
            .given("headroom", &self.headroom)?
            .with("top_first", self.top_first)?
            .with("uneven", self.uneven)?;
        spec.chosen("rules", self.rules)?
            .given("links", &self.links)?
            .given("names", &self.names)
    }

    /// With a start and a goal, as far as they are given.
    pub fn between(&self, start: &Option<String>, goal: &Option<String>) -> anyhow::Result<Spec> {
        with_puzzle(self.spec()?, start.as_deref(), goal.as_deref())
    }
}

/// Adds a start and a goal, each of which may be a file, and tells what is assumed in reading them.
pub fn with_puzzle(spec: Spec, start: Option<&str>, goal: Option<&str>) -> anyhow::Result<Spec> {
    let [start, goal] = [start, goal].map(|argument| argument.map(files::position).transpose());
    let (start, goal) = (start?, goal?);
    let spec = spec.given("start", &start)?.given("goal", &goal)?;
    spec.notes().iter().for_each(terminal::note);
    Ok(spec)
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Levels and bays")]
pub struct PatternOptions {
    /// The colours of a ball or water level, each of which fills one tube [default height: 4]
    #[arg(long, value_name = "N", visible_alias = "colors")]
    colours: Option<usize>,
    /// The empty tubes of a level [default: 2]
    #[arg(long, value_name = "N")]
    empty: Option<usize>,
    /// The different priorities of a bay, with --goal sorted [default: one for each container]
    #[arg(long, value_name = "N")]
    priorities: Option<usize>,
}

impl PatternOptions {
    pub fn add_to(&self, set: SetSpec) -> Result<SetSpec, Error> {
        set.given("colours", &self.colours)?
            .given("empty", &self.empty)?
            .given("priorities", &self.priorities)
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Roles {
    /// The peg that the tower starts on; on three pegs, any name [default: the first, if free]
    #[arg(long, value_name = "PEG")]
    from: Option<String>,
    /// The peg that the tower goes to [default: the last]
    #[arg(long, value_name = "PEG")]
    to: Option<String>,
    /// The third of three pegs
    #[arg(long, value_name = "PEG")]
    spare: Option<String>,
}

impl Roles {
    pub fn add_to(&self, spec: Spec) -> Result<Spec, Error> {
        spec.given("from", &self.from)?
            .given("to", &self.to)?
            .given("spare", &self.spare)
    }
}

pub fn notation_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(
        Notation::ALL
            .iter()
            .map(|notation| notation.code())
            .chain(["pddl"]),
    )
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ListingOptions {
    /// How to write the moves [default: arrow; recipe for hanoi, and where discs share names; on a terminal, pour or tubes for a level]
    #[arg(long, value_parser = notation_parser())]
    pub notation: Option<String>,
    /// Leave out the closing "15 moves needed"
    #[arg(long)]
    pub no_total: bool,
    /// Print only the number of moves
    #[arg(long)]
    pub count: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl ListingOptions {
    pub fn add_to(&self, spec: Spec) -> Result<Spec, Error> {
        spec.given("notation", &self.notation)?
            .with("count", self.count)
    }
}
