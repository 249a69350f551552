//! Judges answers to disc-and-stack puzzles by replaying them, so that any shortest solution
//! passes and every failure has a reason.
//!
//! ```
//! use disc_core::{Problem, Rules};
//! use disc_grade::{Grader, Verdict};
//!
//! let problem = Problem::parse(Rules::hanoi(3)?, "2,1//", "//2,1")?;
//! let report = Grader::new().grade(&problem, "1->B\n2->C\n1->C".as_bytes())?;
//! assert_eq!(report.verdict(), Verdict::Optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod grader;
mod oracle;
mod replay;
mod report;

pub use grader::{GradeError, Grader};
pub use report::{Illegal, Place, Report, Unreadable, Verdict, Wasted};
