//! The rows that batches and generated sets are made of.

use std::fmt;

use disc_core::Puzzle;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Audit, Check, Describe, Raw, Solve};
use crate::{Status, printable};

/// The result of one row of a batch.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Row {
    /// The row's own id, or else its number.
    pub id: Raw,
    /// What was found.
    #[serde(flatten)]
    pub reply: Reply,
    /// The columns that were kept, with their values.
    #[serde(flatten, serialize_with = "entries")]
    #[schemars(skip)]
    pub kept: Vec<(String, Raw)>,
    /// The reply's notes and any on the kept columns, each after the row's place.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// Its line, after its file if there are several.
    #[serde(skip)]
    pub(crate) place: String,
}

pub(super) fn entries<S: Serializer>(
    kept: &[(String, Raw)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kept.iter().map(|(name, value)| (name, value)))
}

/// What a batch found for one row.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reply {
    /// Of `solve`.
    Solve(Box<Solve>),
    /// Of `check`.
    Check(Box<Check>),
    /// Of `describe`.
    Describe(Box<Describe>),
    /// Of `audit`.
    Audit(Box<Audit>),
    /// The row cannot be used.
    Failure(Failure),
}

/// Why a row cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Failure {
    /// `error`; in an audit, `invalid` for a row that can be read but is no problem.
    pub status: &'static str,
    /// The row's line and the cause, for people to read.
    pub message: String,
}

impl Reply {
    /// How the row ended.
    pub fn exit_status(&self) -> Status {
        match self {
            Self::Solve(reply) => reply.exit_status(),
            Self::Check(reply) => reply.exit_status(),
            Self::Describe(reply) => reply.exit_status(),
            Self::Audit(reply) => reply.exit_status(),
            Self::Failure(Failure {
                status: "invalid", ..
            }) => Status::No,
            Self::Failure(_) => Status::BadInput,
        }
    }

    /// Its status, or its verdict.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Solve(reply) => reply.status,
            Self::Check(reply) => reply.verdict.code(),
            Self::Describe(reply) => reply.status,
            Self::Audit(reply) => reply.status,
            Self::Failure(failure) => failure.status,
        }
    }

    pub(crate) fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Solve(reply) => Some(&reply.puzzle),
            Self::Check(reply) => Some(&reply.puzzle),
            Self::Describe(reply) => Some(&reply.given),
            Self::Audit(reply) => Some(&reply.puzzle),
            Self::Failure(_) => None,
        }
    }

    pub(crate) fn notes(&self) -> &[String] {
        match self {
            Self::Solve(reply) => &reply.notes,
            Self::Check(reply) => &reply.notes,
            Self::Describe(reply) => &reply.notes,
            Self::Audit(reply) => &reply.notes,
            Self::Failure(_) => &[],
        }
    }

    pub(crate) fn limit(&self) -> Option<&'static str> {
        match self {
            Self::Solve(reply) => reply.limit,
            Self::Check(reply) => reply.limit,
            Self::Describe(reply) => reply.limit,
            Self::Audit(reply) => reply.limit,
            Self::Failure(_) => None,
        }
    }
}

impl Row {
    /// About the bytes that it holds.
    pub(crate) fn weight(&self) -> usize {
        let moves = match &self.reply {
            Reply::Solve(reply) => reply.whole.as_ref(),
            Reply::Check(reply) => reply.moves.as_ref(),
            _ => None,
        };
        let texts: usize = self
            .kept
            .iter()
            .map(|(_, value)| value)
            .chain([&self.id])
            .map(|value| value.json().len())
            .sum();
        2048 + texts
            + self
                .reply
                .puzzle()
                .map_or(0, |puzzle| 16 * puzzle.start().disc_count())
            + moves.map_or(0, |moves| 2 * moves.weight())
    }
}

pub(super) fn label(id: &Raw) -> String {
    if id.json().starts_with('"') {
        id.to_string()
    } else {
        format!("row {id}")
    }
}

/// Writes one line: the row, its place, its status or verdict, and any fault.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match &self.reply {
            Reply::Audit(audit) => audit.to_string(),
            Reply::Failure(failure) => {
                failure
                    .message
                    .replacen(&format!("{}: ", self.place), "", 1)
            }
            _ => String::new(),
        };
        let line = format!(
            "{} ({}): {}: {fault}",
            label(&self.id),
            self.place,
            self.reply.word()
        );
        f.write_str(&printable(line.trim_end_matches(": ")))
    }
}
