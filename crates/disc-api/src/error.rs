//! How a request ends, and why one has no reply.

use std::ops::Range;
use std::{fmt, io};

use disc_grade::GradeError;
use disc_solver::{Limit, SolveError};

use crate::text;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// How a request ended. A batch ends with the greatest of its rows'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Status {
    /// Solved, or accepted.
    Yes,
    /// A definite no: unreachable, not accepted, faulty, or too few.
    No,
    /// A limit came first.
    GaveUp,
    /// The request, or a file, cannot be used.
    BadInput,
}

/// Why a request has no reply.
///
/// ```
/// let error = disc_api::Spec::between("10540230", "45000231").puzzle().unwrap_err();
/// assert_eq!(error.to_string(), "in the start, disc 5 lies above an empty cell");
/// assert_eq!(error.excerpt().unwrap(), "  10540230\n    ^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    status: Status,
    limit: Option<Limit>,
    place: Option<(String, Range<usize>)>,
    /// Whether the solver or its table is at fault, and not the request.
    pub(crate) is_internal: bool,
}

impl Error {
    /// Bad input, with its cause.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::with_status(Status::BadInput, message)
    }

    pub(crate) fn bad_value(option: &str, value: &str, expected: &str) -> Self {
        Self::new(format!("bad {option}: {value:?} is not {expected}"))
    }

    pub(crate) fn with_status(status: Status, message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            status,
            limit: None,
            place: None,
            is_internal: false,
        }
    }

    /// The same, after what was being done.
    #[must_use]
    pub fn context(self, context: impl fmt::Display) -> Self {
        let message = format!("{context}: {self}");
        self.reworded(message)
    }

    pub(crate) fn reworded(self, message: String) -> Self {
        Self { message, ..self }
    }

    pub(crate) fn at(self, text: &str, span: Option<Range<usize>>) -> Self {
        let line = span
            .as_ref()
            .filter(|_| text.trim().contains('\n'))
            .map(|span| text[..span.start].matches('\n').count() + 1);
        let message = line.map_or_else(
            || self.message.clone(),
            |line| format!("{} (line {line})", self.message),
        );
        Self {
            place: span.map(|span| (text.to_owned(), span)),
            message,
            ..self
        }
    }

    /// [`Status::BadInput`], unless a job gave up or proved that it cannot be done.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The limit at which the job gave up.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Two lines that show the text at fault, with carets under the place.
    pub fn excerpt(&self) -> Option<String> {
        let (text, span) = self.place.as_ref()?;
        Some(text::caret(
            &text[..span.start],
            &text[span.clone()],
            &text[span.end..],
        ))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self {
            limit: Some(limit),
            ..Self::with_status(Status::GaveUp, format!("gave up, as {limit}"))
        }
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        Self {
            is_internal: !matches!(error, SolveError::TooLong | SolveError::Hidden),
            ..Self::new(error)
        }
    }
}

impl From<GradeError> for Error {
    fn from(error: GradeError) -> Self {
        match error {
            GradeError::Solve(error) => error.into(),
            other => Self::new(other),
        }
    }
}

macro_rules! bad_input_from {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}

bad_input_from!(
    io::Error,
    disc_core::NamesError,
    disc_core::PositionError,
    disc_core::ProblemError,
    disc_core::RulesError,
    disc_render::RenderError,
    disc_rows::Error,
    hanoi::Error
);

/// Says what was being done when an error came.
pub(crate) trait Context<T> {
    fn context(self, context: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for std::result::Result<T, E> {
    fn context(self, context: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().context(context))
    }
}

macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            $crate::error::bail!($($message)*);
        }
    };
}

pub(crate) use {bail, ensure};
