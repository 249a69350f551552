//! A value that is passed on as it was read.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;
use serde_json::value::RawValue;

/// Any JSON value, as a row had it.
#[derive(Clone, Debug, Serialize)]
pub struct Raw(Box<RawValue>);

impl Raw {
    /// Any value whose maps have texts for keys.
    pub fn of(value: &impl Serialize) -> Self {
        Self(serde_json::value::to_raw_value(value).expect("the value is JSON"))
    }

    /// What is not JSON after all is kept as text.
    pub fn of_json(json: &str) -> Self {
        RawValue::from_string(json.to_owned()).map_or_else(|_| Self::of(&json), Self)
    }

    /// The value as JSON.
    pub fn json(&self) -> &str {
        self.0.get()
    }
}

/// Writes a string as it is, nothing for `null`, and anything else as JSON.
impl fmt::Display for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match serde_json::from_str::<Option<String>>(self.json()) {
            Ok(text) => f.write_str(&text.unwrap_or_default()),
            Err(_) => f.write_str(self.json()),
        }
    }
}

impl JsonSchema for Raw {
    fn schema_name() -> Cow<'static, str> {
        "Raw".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}

/// JSON's `null`.
impl Default for Raw {
    fn default() -> Self {
        Self::of(&())
    }
}
