//! A container bay that is to be sorted. It has the free rules of play.

use super::facts::{Facts, Look};
use crate::Notation;

pub(super) const FACTS: Facts = Facts {
    disc: "container",
    look: Look::Bay,
    has_usual_board: true,
    has_sizes: true,
    reports_gap: true,
    has_numbered_discs: true,
    prompt_notation: Notation::Numbers,
    ..Facts::USUAL
};
