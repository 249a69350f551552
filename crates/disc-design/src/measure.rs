//! What can be counted in a solution.

/// Something that can be counted in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Moves that put a disc in its goal place: on its goal stack, at its goal height, with
    /// everything beneath it right.
    GoalMoves,
    /// All other moves.
    IntermediateMoves,
    /// The intermediate moves before the first goal move.
    SearchDepth,
    /// Runs of consecutive intermediate moves with the same source and destination (Ward and
    /// Allport 1997).
    SubgoalChunks,
    /// Moves that lift a disc out of its goal place.
    CounterIntuitiveMoves,
}

impl Measure {
    /// Every measure.
    pub const ALL: &[Self] = &[
        Self::GoalMoves,
        Self::IntermediateMoves,
        Self::SearchDepth,
        Self::SubgoalChunks,
        Self::CounterIntuitiveMoves,
    ];

    /// A stable name for programs, such as `search_depth`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::GoalMoves => "goal_moves",
            Self::IntermediateMoves => "intermediate_moves",
            Self::SearchDepth => "search_depth",
            Self::SubgoalChunks => "subgoal_chunks",
            Self::CounterIntuitiveMoves => "counter_intuitive_moves",
        }
    }
}

impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.code())
    }
}
