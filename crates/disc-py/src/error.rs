//! The engine's errors as Python's exceptions.

use disc_api::{Limit, Status};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    Engine(disc_api::Error),
    Input(String),
    Python(PyErr),
}

impl Failure {
    pub fn input(message: impl ToString) -> Self {
        Self::Input(message.to_string())
    }
}

impl From<disc_api::Error> for Failure {
    fn from(error: disc_api::Error) -> Self {
        Self::Engine(error)
    }
}

impl From<disc_api::disc_rows::Error> for Failure {
    fn from(error: disc_api::disc_rows::Error) -> Self {
        Self::Engine(error.into())
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        let details = match failure {
            Failure::Python(error) => return error,
            Failure::Input(message) => (message, None, false, None),
            Failure::Engine(error) => (
                error.to_string(),
                error.excerpt(),
                error.status() == Status::GaveUp,
                error.limit().map(Limit::code),
            ),
        };
        Python::attach(|py| {
            let made = py
                .import("disc_puzzles._errors")
                .and_then(|errors| errors.call_method1("from_engine", details));
            made.map_or_else(|error| error, Self::from_value)
        })
    }
}
