//! Ball sort: a ball goes only into an empty tube, or onto its own colour.

use super::facts::{Facts, Look};
use super::rulebook::{Rulebook, landed_on, top_to_top};
use crate::{IllegalMove, Move, Notation, Position, Puzzle};

pub(super) const FACTS: Facts = Facts {
    disc: "ball",
    stack: "tube",
    look: Look::Balls,
    usual_goal: Some("grouped"),
    has_tubes: true,
    notations: Notation::ALL,
    prompt_notation: Notation::Numbers,
    players_notation: Some(Notation::Tubes),
    ..Facts::USUAL
};

pub(super) struct Balls;

impl Rulebook for Balls {
    fn sentences(&self, _: &Puzzle, disc: &str, stack: &str) -> Vec<String> {
        let landing = "A ball may go only into an empty tube, or onto a ball of its own colour.";
        vec![top_to_top(disc, stack), landing.to_owned()]
    }

    fn check_landing(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        step: Move,
    ) -> Result<(), IllegalMove> {
        match landed_on(position, step) {
            Some(under) if puzzle.kind(step.disc()) != puzzle.kind(under) => {
                Err(IllegalMove::OtherKind)
            }
            _ => Ok(()),
        }
    }
}
