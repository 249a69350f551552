//! Free rules: any disc may lie on any other.

use super::facts::Facts;
use super::rulebook::{Rulebook, top_to_top};
use crate::Puzzle;

pub(super) const FACTS: Facts = Facts {
    has_usual_board: true,
    has_problems: true,
    ..Facts::USUAL
};

pub(super) struct Free;

impl Rulebook for Free {
    fn sentences(&self, _: &Puzzle, disc: &str, stack: &str) -> Vec<String> {
        vec![
            top_to_top(disc, stack),
            format!("Any {disc} may lie on any other."),
        ]
    }
}
