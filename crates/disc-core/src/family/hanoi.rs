//! The Tower of Hanoi: no disc may lie on a smaller one.

use super::facts::Facts;
use super::rulebook::{Rulebook, landed_on, top_to_top};
use crate::{Disc, IllegalMove, Move, Position, Puzzle};

pub(super) const FACTS: Facts = Facts {
    stack: "peg",
    has_size_rule: true,
    has_sizes: true,
    has_problems: true,
    ..Facts::USUAL
};

pub(super) struct Hanoi;

impl Rulebook for Hanoi {
    fn sentences(&self, puzzle: &Puzzle, disc: &str, stack: &str) -> Vec<String> {
        let sizes = if puzzle.names().has_numbers() {
            "A disc's number is its size.".to_owned()
        } else {
            let mut kinds: Vec<Disc> = puzzle.kinds().collect();
            kinds.sort_by_key(|&kind| puzzle.size(kind));
            let quoted = |&kind: &Disc| format!("\"{}\"", puzzle.names().disc(kind));
            let names: Vec<String> = kinds.iter().map(quoted).collect();
            format!(
                "From the smallest to the largest, the discs are [{}].",
                names.join(", ")
            )
        };
        vec![
            top_to_top(disc, stack),
            format!("{sizes} A disc may never lie on a smaller one."),
        ]
    }

    fn check_landing(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        step: Move,
    ) -> Result<(), IllegalMove> {
        match landed_on(position, step) {
            Some(under) if puzzle.size(step.disc()) > puzzle.size(under) => {
                Err(IllegalMove::LargerOnSmaller)
            }
            _ => Ok(()),
        }
    }
}
