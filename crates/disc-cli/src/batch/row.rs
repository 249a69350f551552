//! One row of a batch, and the problem that it describes.

use std::cell::RefCell;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use disc_core::{Position, Problem, Rules};
use serde_json::Value;

use super::fields::{FieldMap, jspsych_name, normalise};
use super::source::Record;
use crate::board::{BoardOptions, RuleSet, is_puzzle_id};
use crate::json::Object;
use crate::roles::Roles;

/// A spreadsheet keeps so many digits of a number.
const EXACT_DIGITS: usize = 15;

pub struct Row<'a> {
    record: Record,
    /// Its place among the rows, from 1.
    number: u64,
    map: &'a FieldMap,
    notes: RefCell<Vec<String>>,
}

fn member<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    let is_odd = |name: &str| !name.bytes().all(|byte| byte.is_ascii_lowercase());
    let like = || {
        object
            .iter()
            .find(|(name, _)| (is_odd(name) || is_odd(key)) && normalise(name) == normalise(key))
    };
    object.get(key).or_else(|| Some(like()?.1))
}

/// A string as it is, and anything else as JSON.
fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// Without the `.0` that a table of numbers may add. `1.000` stays, as it may be a thousand.
fn whole(text: &str) -> &str {
    let digits = |(whole, rest): &(&str, &str)| {
        whole.bytes().all(|byte| byte.is_ascii_digit())
            && rest.bytes().all(|byte| byte == b'0')
            && (rest.len() != 3 || whole.len() > 3)
    };
    text.split_once('.')
        .filter(digits)
        .map_or(text, |(whole, _)| whole)
}

/// The digits of a whole number such as `1.20E+01`, if it shows them all.
fn unscientific(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['E', 'e'])?;
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (shifted, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    rest.bytes()
        .all(|byte| byte == b'0')
        .then(|| format!("{units}{shifted}"))
}

impl<'a> Row<'a> {
    pub fn new(record: Record, number: u64, map: &'a FieldMap) -> Self {
        Self {
            record,
            number,
            map,
            notes: RefCell::default(),
        }
    }

    pub fn line(&self) -> u64 {
        self.record.line
    }

    /// An error's message, with the row's place.
    pub fn blame(&self, error: &anyhow::Error) -> String {
        format!("line {}: {error:#}", self.line())
    }

    /// Whether the file's own syntax is intact here.
    pub fn is_readable(&self) -> bool {
        self.record.fault.is_none()
    }

    /// What was mended in reading the row.
    pub fn into_notes(self) -> Vec<String> {
        let mut notes = self.notes.into_inner();
        notes.sort();
        notes.dedup();
        notes
    }

    /// The row's own id, or else its number.
    pub fn id(&self) -> Value {
        match self.given("id") {
            Some(Value::String(id)) => id.trim().into(),
            id => id.cloned().unwrap_or(self.number.into()),
        }
    }

    /// The field's column, which may be a path such as `choices[0].text`.
    fn get(&self, field: &str) -> Option<&Value> {
        let (fields, column) = (&self.record.fields, self.map.column(field));
        let as_in_jspsych = || member(fields, jspsych_name(column)?);
        member(fields, column).or_else(as_in_jspsych).or_else(|| {
            let (first, rest) = column.split_once(['.', '['])?;
            rest.split(['.', '[', ']'])
                .filter(|key| !key.is_empty())
                .try_fold(member(fields, first)?, |value, key| match value {
                    Value::Array(items) => items.get(key.parse::<usize>().ok()?),
                    other => member(other.as_object()?, key),
                })
        })
    }

    /// The field, unless it is null or blank.
    fn given(&self, field: &str) -> Option<&Value> {
        self.get(field).filter(|value| {
            !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty())
        })
    }

    fn text(&self, field: &str) -> Option<String> {
        self.given(field)
            .map(|value| whole(text_of(value).trim()).to_owned())
    }

    pub fn count<T: FromStr>(&self, field: &str) -> Result<Option<T>> {
        self.text(field)
            .map(|text| {
                unscientific(&text)
                    .as_deref()
                    .unwrap_or(&text)
                    .parse()
                    .map_err(|_| {
                        anyhow!("bad {field}: {text:?} is not a whole number in plain digits")
                    })
            })
            .transpose()
    }

    /// A list's items, or a string, as the option of that name takes them.
    fn list(&self, field: &str) -> Option<String> {
        let Some(Value::Array(items)) = self.given(field) else {
            return self.text(field);
        };
        Some(
            items
                .iter()
                .map(|item| whole(&text_of(item)).to_owned())
                .collect::<Vec<String>>()
                .join(","),
        )
    }

    fn missing(&self, field: &str) -> String {
        format!("the row has no {:?}", self.map.column(field))
    }

    pub fn answer(&self) -> Result<String> {
        let answer = self.get("answer").with_context(|| {
            format!(
                "{} (--field answer=COLUMN names another)",
                self.missing("answer")
            )
        })?;
        Ok(if answer.is_null() {
            String::new()
        } else {
            text_of(answer)
        })
    }

    fn board(&self, defaults: &BoardOptions) -> Result<BoardOptions> {
        let (board, pegs) = (self.list("board"), self.count::<usize>("pegs")?);
        // A row that has kept its puzzle id, but not its board, is still on that board.
        let id = self
            .text("id")
            .filter(|id| board.is_none() && pegs.is_none() && is_puzzle_id(id));
        let mut options = match id.and_then(|id| Problem::from_id(&id).ok()) {
            Some(problem) => defaults.replaced_by(problem.rules())?,
            None => defaults.clone(),
        };
        if let Some((board, pegs)) = board.as_ref().zip(pegs) {
            let stacks = crate::board::parse_board(board)
                .context("bad board")?
                .stack_count();
            ensure!(
                stacks == pegs,
                "the board has {stacks} stacks, but pegs is {pegs}"
            );
        }
        if board.is_some() || pegs.is_some() {
            (options.board, options.pegs) = (board, pegs);
        } else if options.board.is_none()
            && options.pegs.is_none()
            && member(&self.record.fields, "start_state").is_some()
        {
            // The default of jsPsych's plugin.
            options.board = Some("3,3,3".to_owned());
        }
        if let Some(rules) = self.text("rules") {
            options.rules = Some(
                RuleSet::from_str(&rules, true)
                    .map_err(|_| anyhow!("bad rules: {rules:?} is neither free nor hanoi"))?,
            );
        }
        options.links = self.list("links").or(options.links);
        options.names = self.list("names").or(options.names);
        Ok(options)
    }

    /// `discs` is the tower for a row that gives neither positions nor its own.
    pub fn problem(&self, defaults: &BoardOptions, discs: Option<usize>) -> Result<Problem> {
        if let Some(fault) = &self.record.fault {
            bail!("{fault}");
        }
        let board = self.board(defaults)?;
        let (start, goal) = (self.text("start"), self.text("goal"));
        let id = start.clone().or_else(|| self.text("id"));
        if let Some(id) = id.filter(|id| goal.is_none() && is_puzzle_id(id)) {
            return board.named_by_id(&id);
        }
        if start.is_none()
            && goal.is_none()
            && let Some(discs) = self.count("discs")?.or(discs)
        {
            return Ok(board.tower_problem(discs, &self.roles())?.0);
        }
        let start = self.with_zeros(
            "start",
            start.with_context(|| self.missing("start"))?,
            &board,
        )?;
        let goal = self.with_zeros("goal", goal.with_context(|| self.missing("goal"))?, &board)?;
        board.problem(&start, &goal)
    }

    /// Pegs that are numbers count from 1, unless one of them is 0.
    fn roles(&self) -> Roles {
        let pegs = [self.text("from"), self.text("to")];
        let from_zero = pegs.iter().flatten().any(|peg| peg == "0");
        let [from, to] = pegs.map(|peg| {
            peg.map(|peg| {
                peg.parse().map_or(peg, |number: u16| {
                    (u32::from(number) + u32::from(from_zero)).to_string()
                })
            })
        });
        Roles {
            from,
            to,
            spare: None,
            numbers_only_pick: true,
        }
    }

    /// Gives a digit string back the leading zeros that a spreadsheet drops from a number.
    fn with_zeros(&self, field: &str, text: String, board: &BoardOptions) -> Result<String> {
        if text.contains(['E', 'e']) && text.parse::<f64>().is_ok() {
            bail!(
                "the {field} {text:?} has been rounded, as a spreadsheet does to a long number; save the column as text"
            );
        }
        if !text.bytes().all(|byte| byte.is_ascii_digit()) || text.starts_with('0') {
            return Ok(text);
        }
        let rules: Rules = board.resolve(None)?.0;
        let Some(cells) = rules
            .capacities()
            .map(|capacities| capacities.iter().sum())
            .filter(|&cells: &usize| text.len() < cells && cells <= 1000)
        else {
            return Ok(text);
        };
        let padded = format!("{text:0>cells$}");
        ensure!(
            text.len() <= EXACT_DIGITS && Position::parse(&rules, &padded).is_ok(),
            "the {field} {text} has {} digits, and the board has {cells} cells; it may have lost leading zeros, \
             but putting them back gives no certain position",
            text.len()
        );
        self.notes.borrow_mut().push(format!(
            "line {}: the {field} {text} lost its leading zeros, and was read as {padded}",
            self.line()
        ));
        Ok(padded)
    }
}
