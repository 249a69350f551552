//! Short ways to make the errors of `disc-api`.

use std::fmt;

use disc_api::Error;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Says what was being done when an error came.
pub(crate) trait Context<T> {
    fn context(self, context: impl fmt::Display) -> Result<T>;
}

impl<T> Context<T> for Result<T> {
    fn context(self, context: impl fmt::Display) -> Self {
        self.map_err(|error| error.context(context))
    }
}

macro_rules! bail {
    ($($message:tt)*) => {
        return Err(disc_api::Error::new(format!($($message)*)))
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
