//! Errors as JavaScript throws them.

use std::fmt::Display;

use disc_api::{Status, to_json};
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

/// It is thrown as JSON, of which the package makes an `Error`.
#[derive(Debug, serde::Serialize)]
pub struct Failure {
    message: String,
    excerpt: Option<String>,
    has_given_up: bool,
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            excerpt: None,
            has_given_up: false,
        }
    }
}

impl From<disc_api::Error> for Failure {
    fn from(error: disc_api::Error) -> Self {
        Self {
            message: error.to_string(),
            excerpt: error.excerpt(),
            has_given_up: error.status() == Status::GaveUp,
        }
    }
}

impl From<disc_api::disc_render::RenderError> for Failure {
    fn from(error: disc_api::disc_render::RenderError) -> Self {
        Self::input(error)
    }
}

impl From<disc_api::disc_rows::Error> for Failure {
    fn from(error: disc_api::disc_rows::Error) -> Self {
        Self::input(error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        to_json(&failure).into()
    }
}

pub fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(Failure::input)
}
