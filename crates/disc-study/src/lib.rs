//! For experiments: [`Stimuli`] draws a problem set for participants, and [`Logs`] scores what they did.

mod error;
mod logs;
mod stimuli;

pub use logs::{Logs, Scores, Tally, Totals};
pub use stimuli::{Stimuli, Stimulus, Worksheet};
