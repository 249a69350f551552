//! Exit statuses.

use std::process::ExitCode;

/// In order of precedence: a batch ends with the greatest of its rows'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    No,
    GaveUp,
    BadInput,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Yes => 0,
            Status::No => 1,
            Status::BadInput => 2,
            Status::GaveUp => 3,
        })
    }
}
