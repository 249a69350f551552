//! Writes results as JSON Lines or CSV.

use std::io::{self, Write};

use serde_json::Value;

use crate::json::{self, Object, object};
use crate::output::Output;
use crate::terminal;

/// With columns, CSV.
pub struct Results<'a>(Option<&'a [&'a str]>);

pub enum Writer<'a> {
    Lines(&'a mut Output),
    Table(Box<csv::Writer<&'a mut Output>>),
}

impl<'a> Results<'a> {
    pub fn new(columns: Option<&'a [&'a str]>) -> Self {
        Self(columns)
    }

    fn columns(&self) -> Option<impl Iterator<Item = &'a str>> {
        Some(["id"].into_iter().chain(self.0?.iter().copied()))
    }

    /// A row's cells, or its one line.
    pub fn render(&self, id: Value, fields: Object) -> Vec<String> {
        let mut all = object! { "id": id };
        all.extend(fields);
        let Some(columns) = self.columns() else {
            return vec![json::text(&all) + "\n"];
        };
        let all = Value::Object(all);
        columns
            .map(|column| {
                defuse(&plain(
                    column.split('.').fold(&all, |value, key| &value[key]),
                ))
            })
            .collect()
    }

    pub fn writer<'o>(&self, out: &'o mut Output) -> io::Result<Writer<'o>> {
        let Some(columns) = self.columns() else {
            return Ok(Writer::Lines(out));
        };
        let mut writer = Writer::Table(Box::new(csv::Writer::from_writer(out)));
        writer.write(&columns.map(String::from).collect::<Vec<String>>())?;
        Ok(writer)
    }
}

impl Writer<'_> {
    pub fn write(&mut self, rendered: &[String]) -> io::Result<()> {
        match self {
            Self::Lines(out) => out.write_all(rendered[0].as_bytes()),
            // Unwrapped, so that a closed pipe is still known for one.
            Self::Table(table) => {
                table
                    .write_record(rendered)
                    .map_err(|error| match error.into_kind() {
                        csv::ErrorKind::Io(error) => error,
                        other => io::Error::other(format!("{other:?}")),
                    })
            }
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Lines(out) => out.flush(),
            Self::Table(table) => table.flush(),
        }
    }
}

/// A value as a cell's text. Moves are written as arrows.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => terminal::inert(text),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<String>>().join(" "),
        Value::Object(step) if step.contains_key("disc") => {
            format!("{}->{}", plain(&value["disc"]), plain(&value["to"]))
        }
        other => other.to_string(),
    }
}

/// Puts an apostrophe before what a spreadsheet would run as a formula. That includes one after a
/// semicolon, where some locales split cells.
fn defuse(text: &str) -> String {
    let is_formula = |text: &str| {
        text.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts = text.split(';').map(|part| {
        if is_formula(part) {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    });
    parts.collect::<Vec<String>>().join(";")
}
