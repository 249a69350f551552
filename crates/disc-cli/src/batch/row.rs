//! One row of a batch, and the problem that it describes.

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use disc_core::Problem;
use serde_json::Value;

use crate::board::{BoardOptions, RuleSet};
use crate::json::Object;

pub struct Row {
    /// Its place among the rows, and the line on which it starts, both from 1.
    pub number: u64,
    pub line: u64,
    /// Its fields, or why they cannot be read.
    pub fields: Result<Object, String>,
}

impl Row {
    /// The row's own id, or else its number.
    pub fn id(&self) -> Value {
        self.get("id").cloned().unwrap_or(self.number.into())
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.fields
            .as_ref()
            .ok()?
            .get(name)
            .filter(|value| !value.is_null())
    }

    /// A string as it is, and anything else as JSON.
    fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(|value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        })
    }

    /// A list's items, or a string, as the option of that name takes them.
    fn list(&self, name: &str) -> Option<String> {
        let Some(Value::Array(items)) = self.get(name) else {
            return self.text(name);
        };
        let item = |item: &Value| {
            item.as_str()
                .map_or_else(|| item.to_string(), str::to_owned)
        };
        Some(items.iter().map(item).collect::<Vec<_>>().join(","))
    }

    fn required(&self, name: &str) -> Result<String> {
        self.text(name)
            .with_context(|| format!("the row has no {name:?}"))
    }

    fn board(&self, defaults: &BoardOptions) -> Result<BoardOptions> {
        let mut board = defaults.clone();
        let pegs = self.text("pegs").map(|pegs| {
            pegs.trim()
                .parse()
                .map_err(|_| anyhow!("bad pegs: {pegs:?} is not a whole number"))
        });
        if pegs.is_some() || self.get("board").is_some() {
            (board.board, board.pegs) = (self.list("board"), pegs.transpose()?);
        }
        if let Some(rules) = self.text("rules") {
            let known = RuleSet::from_str(rules.trim(), true);
            board.rules =
                Some(known.map_err(|_| anyhow!("bad rules: {rules:?} is neither free nor hanoi"))?);
        }
        board.links = self.list("links").or(board.links);
        board.names = self.list("names").or(board.names);
        Ok(board)
    }

    pub fn problem(&self, defaults: &BoardOptions) -> Result<Problem> {
        self.fields.as_ref().map_err(|why| anyhow!("{why}"))?;
        self.board(defaults)?
            .problem(&self.required("start")?, &self.required("goal")?)
    }
}
