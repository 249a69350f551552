//! The reply of `audit` for one row.

use std::fmt;

use disc_core::Puzzle;
use disc_design::{AuditStatus, Audited};
use disc_solver::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Count, Raw};
use crate::Status;

/// How a problem's stated minimum stands to the true one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Audit {
    /// `ok`, `wrong_minimum`, `unreachable`, `duplicate` or `gave_up`.
    pub status: &'static str,
    /// The minimum that the row states.
    pub stated: Option<Count>,
    /// The true minimum.
    pub minimum: Option<Count>,
    /// At a limit: it is proved that no solution is shorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<Count>,
    /// At a limit: the length of the best solution found, or `null`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper_bound: Option<Option<Count>>,
    /// The limit that was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    /// The id of the first row with the same problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<Raw>,
    /// What was mended or assumed in reading the puzzle, if anything.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) puzzle: Puzzle,
    #[serde(skip)]
    remark: Option<String>,
}

impl Audit {
    pub(crate) fn new(puzzle: Puzzle, stated: Option<u128>, finding: &Audited) -> Self {
        let claim =
            || stated.map_or_else(String::new, |stated| format!("stated as {stated}, but "));
        let (minimum, bounds, remark) = match finding.minimum() {
            Outcome::Solved(minimum) => {
                let remark = (finding.status() != AuditStatus::Ok)
                    .then(|| format!("{}the minimum is {minimum}", claim()));
                (Some(Count::from(*minimum)), None, remark)
            }
            Outcome::Unreachable => (
                None,
                None,
                Some(format!(
                    "{}no moves lead from the start to the goal",
                    claim()
                )),
            ),
            Outcome::GaveUp(bounds) => (
                None,
                Some(bounds),
                Some(format!("{}the search {bounds}", claim())),
            ),
        };
        Self {
            status: finding.status().code(),
            stated: stated.map(Count::from),
            minimum,
            lower_bound: bounds.map(|bounds| bounds.lower_bound().into()),
            upper_bound: bounds.map(|bounds| bounds.best().map(|best| best.length().into())),
            limit: bounds.map(|bounds| bounds.limit().code()),
            duplicate_of: None,
            puzzle,
            notes: Vec::new(),
            remark,
        }
    }

    /// A fault of the problem itself says more than that it is repeated.
    pub(crate) fn repeats(&mut self, first: Raw) {
        self.status = if self.exit_status() == Status::No {
            self.status
        } else {
            "duplicate"
        };
        self.duplicate_of = Some(first);
    }

    /// How the audit of this row ended.
    pub fn exit_status(&self) -> Status {
        match self.status {
            "ok" => Status::Yes,
            "gave_up" => Status::GaveUp,
            _ => Status::No,
        }
    }
}

/// Says what is wrong, if anything is.
impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let renamed = if self.puzzle.rules().has_size_rule() {
            ""
        } else {
            ", up to the discs' names"
        };
        let repeat = self
            .duplicate_of
            .as_ref()
            .map(|first| format!("the same problem as {}{renamed}", super::row::label(first)));
        f.write_str(
            &self
                .remark
                .iter()
                .cloned()
                .chain(repeat)
                .collect::<Vec<_>>()
                .join("; "),
        )
    }
}
