//! What a goal asks of each block.

use disc_core::{Disc, Fact, Goal, Puzzle};

/// By block. `Some(0)` is the table, or nothing on top, and `None` is anything.
pub(crate) struct GoalConstraints {
    pub(crate) under: Vec<Option<Disc>>,
    pub(crate) over: Vec<Option<Disc>>,
}

impl GoalConstraints {
    /// An error says how the goal contradicts itself.
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self, String> {
        let facts = match puzzle.goal() {
            Goal::Position(position) => Fact::all_of(position),
            Goal::Facts(facts) => facts.clone(),
            _ => Vec::new(),
        };
        let (names, count) = (puzzle.names(), puzzle.start().disc_count());
        // By block, the fact that says what is under it, and the one that says what is on it.
        let mut told: Vec<[Option<Fact>; 2]> = vec![[None; 2]; count + 1];
        let mut constraints = Self {
            under: vec![None; count + 1],
            over: vec![None; count + 1],
        };
        for fact in facts {
            let [upper, lower] = fact.sides();
            for (side, block) in [upper, lower]
                .into_iter()
                .enumerate()
                .filter(|&(_, block)| block != 0)
            {
                if let Some(other) = told[usize::from(block)][side].replace(fact) {
                    return Err(format!(
                        "the goal has both {} and {}",
                        other.format(names),
                        fact.format(names)
                    ));
                }
            }
            (
                constraints.under[usize::from(upper)],
                constraints.over[usize::from(lower)],
            ) = (Some(lower), Some(upper));
        }
        (constraints.under[0], constraints.over[0]) = (None, None);
        let mut is_grounded = vec![false; count + 1];
        constraints
            .towers()
            .flatten()
            .for_each(|block| is_grounded[block] = true);
        match (1..=count).find(|&block| !is_grounded[block]) {
            Some(block) => Err(format!(
                "the goal has {} above itself",
                names.disc(block as Disc)
            )),
            None => Ok(constraints),
        }
    }

    /// The block that this one is to lie on.
    pub(crate) fn target(&self, block: usize) -> Option<usize> {
        self.under[block]
            .map(usize::from)
            .filter(|&under| under != 0)
    }

    /// The block that is to lie on this one.
    pub(crate) fn rider(&self, block: usize) -> Option<usize> {
        self.over[block].map(usize::from).filter(|&over| over != 0)
    }

    /// The goal's towers, each from the bottom up, as far as it has them.
    pub(crate) fn towers(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let lowest = (1..self.under.len()).filter(|&block| self.target(block).is_none());
        lowest.map(|block| std::iter::successors(Some(block), |&block| self.rider(block)))
    }
}
