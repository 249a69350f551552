//! How an answer is to be read.

/// Which list counts, where an answer holds several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// The first complete one of the highest rank.
    First,
    /// The last one of the highest rank: marked, then fenced, then in prose.
    #[default]
    Last,
    /// The last marked one. Without one, the answer is unreadable.
    Marked,
}

/// The number of the first peg, where an answer numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PegBase {
    /// Pegs count from 0.
    Zero,
    /// Pegs count from 1.
    One,
}

/// How an answer is to be read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which list counts.
    pub pick: Pick,
    /// Whether the lists that do not count are kept too.
    pub keeps_candidates: bool,
    /// Whether the player needs the span of each item, so that no line may be skimmed.
    pub tells_spans: bool,
    /// Whether the prompt has opened the thinking.
    pub begins_in_thinking: bool,
    /// For a problem in PDDL, whether its verbs are those of PlanBench's mystery domain.
    pub is_disguised: Option<bool>,
    /// Each is the name of a disc or a stack, with another name for it.
    pub aliases: Vec<(String, String)>,
    /// If it is set, no other text is a move.
    pub format: Option<crate::MoveFormat>,
}
