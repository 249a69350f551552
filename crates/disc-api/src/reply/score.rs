//! The replies of `score`.

use schemars::JsonSchema;
use serde::Serialize;

use super::row::entries;
use super::{Count, Figures, Raw};

/// How one participant did on one problem. Whatever is unknown is `null`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trial {
    /// From the log, or else its file's name.
    pub participant: String,
    /// From the log, or else counted from 1.
    pub trial: Raw,
    /// Where the log allows several tries at a problem: which one this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u64>,
    /// `true` for a practice trial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub practice: Option<bool>,
    /// The problem's id.
    pub puzzle: Option<String>,
    /// The moves that were made.
    pub moves: Option<Count>,
    /// How often a ball was put back on its own peg, which is no move.
    pub put_backs: Option<u64>,
    /// Whether the moves end at the goal.
    pub solved: Option<bool>,
    /// Whether they do so in the minimum.
    pub optimal: Option<bool>,
    /// For a solved trial, its moves less the minimum.
    pub excess: Option<Count>,
    /// The number of the first move that does not bring the goal nearer, from 1.
    pub first_wasted: Option<Count>,
    /// The number of the first move that breaks a rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_illegal: Option<Count>,
    /// From the trial's beginning to the first move that is logged.
    pub planning_ms: Option<f64>,
    /// From then to its end.
    pub execution_ms: Option<f64>,
    /// From its beginning to its end.
    pub total_ms: Option<f64>,
    /// The minimum, and what else makes the problem hard.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    /// The minimum that the log states, if that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<Count>,
    /// The limit that a search reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    /// `error`, for a trial that cannot be scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<&'static str>,
    /// Its place and the cause, for people to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// What was assumed or left out in reading the trial, if anything.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The columns that were kept, with their values.
    #[serde(flatten, serialize_with = "entries")]
    #[schemars(skip)]
    pub kept: Vec<(String, Raw)>,
}

impl Trial {
    /// The columns of its table. New ones go last.
    pub(crate) const COLUMNS: &str = "participant trial attempt practice puzzle minimum moves solved optimal excess first_wasted \
        first_illegal planning_ms execution_ms total_ms shortest_paths paths_plus_one paths_plus_two start_shape goal_shape \
        goal_moves.least goal_moves.greatest intermediate_moves.least intermediate_moves.greatest search_depth.least \
        search_depth.greatest subgoal_chunks.least subgoal_chunks.greatest counter_intuitive_moves.least \
        counter_intuitive_moves.greatest goal_hierarchy start_number goal_number stated limit status message put_backs notes \
        best_first_moves";

    /// The name of a kept column among the results, where it must not hide a field.
    pub fn kept_name(column: String) -> String {
        let mut own = Self::COLUMNS
            .split(' ')
            .chain(Participant::COLUMNS.split(' '));
        if own.any(|own| own == column || own.split('.').next() == Some(&column)) {
            format!("input_{column}")
        } else {
            column
        }
    }
}

/// One participant's totals. Of several tries at a problem, the last counts.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Participant {
    /// From the log, or else its file's name.
    pub participant: String,
    /// The trials that were scored.
    pub trials: usize,
    /// Those that were solved.
    pub solved: usize,
    /// Those that were solved in the minimum.
    pub optimal: usize,
    /// The moves above the minimum, in the solved trials.
    pub excess: Count,
    /// Each mean is over the trials that have that time.
    pub mean_planning_ms: Option<f64>,
    /// The mean time from the first move to the end.
    pub mean_execution_ms: Option<f64>,
    /// The mean time of a trial.
    pub mean_total_ms: Option<f64>,
    /// The moves of all the trials.
    pub moves: Count,
    /// The trials that could not be scored, and are in no other figure.
    pub errors: usize,
    /// The balls that were put back, in all the trials.
    pub put_backs: u64,
    /// The columns that were kept. One whose value differs between the trials is `null`.
    #[serde(flatten, serialize_with = "entries")]
    #[schemars(skip)]
    pub kept: Vec<(String, Raw)>,
}

impl Participant {
    pub(crate) const COLUMNS: &str = "participant trials solved optimal excess mean_planning_ms mean_execution_ms mean_total_ms moves errors put_backs";
}
