//! Judges answers to disc-and-stack puzzles by replaying them, so that any shortest solution
//! passes and every failure has a reason.
//!
//! ```
//! use disc_grade::{Grader, Problem, Rules, Verdict};
//!
//! let problem = Problem::parse(Rules::hanoi(3)?, "2,1//", "//2,1")?;
//! let report = Grader::new().grade(&problem, "Sure!\n1. A → B\n2. A → C\n3. B → C".as_bytes())?;
//! assert_eq!(report.verdict(), Verdict::Optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deviation;
mod grader;
mod oracle;
mod place;
mod quick;
mod read;
mod replay;
mod report;

pub use deviation::Deviation;
pub use disc_core::{self, IllegalMove, Move, Notation, Position, Problem, Puzzle, RuleSet, Rules};
pub use disc_solver::{self, Limit, Solver};
pub use grader::{Domain, GradeError, Grader, PegBase, Pick};
pub use place::{Place, Span};
pub use report::{Candidate, Illegal, Report, Unreadable, Verdict, Wasted};
