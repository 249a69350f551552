//! What a log leaves unsaid: a trial's board, and the number of its first peg.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use disc_core::Puzzle;

use super::Logs;
use crate::error::{Result, bail, ensure};
use disc_api::is_puzzle_id;
use disc_api::reply::Raw;
use disc_api::{Columns, Row, Rows, Spec};

const NO_BOARD: &str = "the log does not say how many balls each peg holds; give the problem set beside it, or the board, such as --board london or --pegs 3";

/// A form's name, if there is one, and a problem in that form.
type InForm = (Option<String>, Arc<Puzzle>);

/// The problem set beside the logs.
#[derive(Debug, Default)]
pub(super) struct Listed {
    pub(super) rows: usize,
    /// About the bytes that it holds.
    pub(super) bytes: usize,
    /// By its own id, its item and its picture's name: each problem.
    by_label: HashMap<String, Vec<InForm>>,
    /// By puzzle id, the columns to keep.
    pub(super) kept: HashMap<String, Vec<(String, Raw)>>,
    /// Those of the columns asked for that it has.
    pub(super) columns: HashSet<String>,
    /// One puzzle of each board.
    boards: Vec<Puzzle>,
}

impl Listed {
    pub(super) fn add(&mut self, row: &Row, puzzle: Puzzle) {
        if !self
            .boards
            .iter()
            .any(|other| (other.rules(), other.rule_set()) == (puzzle.rules(), puzzle.rule_set()))
        {
            self.boards.push(puzzle.clone());
        }
        self.rows += 1;
        self.bytes += 1024 + 64 * puzzle.start().disc_count();
        let puzzle = Arc::new(puzzle);
        self.columns.extend(
            row.columns_asked_for()
                .into_iter()
                .filter(|column| row.has_column(column)),
        );
        self.kept
            .entry(puzzle.id())
            .or_insert_with(|| row.kept(&mut Vec::new()));
        let (form, item) = (row.text("form"), row.text("item"));
        let picture = form
            .as_ref()
            .zip(item.as_ref())
            .map(|(form, item)| format!("{form}-{item}"));
        for label in [Some(row.id().to_string()), item, picture]
            .into_iter()
            .flatten()
        {
            self.by_label
                .entry(plain(&label))
                .or_default()
                .push((form.clone(), puzzle.clone()));
        }
    }

    /// The problem that a log calls so, in its form if it names one.
    fn labelled(&self, label: &str, form: Option<String>) -> Result<Option<&Puzzle>> {
        let is_in_form = |own: &Option<String>| {
            own.as_ref()
                .zip(form.as_ref())
                .is_none_or(|(own, form)| own.eq_ignore_ascii_case(form))
        };
        let mut found = self
            .by_label
            .get(&plain(label))
            .into_iter()
            .flatten()
            .filter(|(own, _)| is_in_form(own))
            .map(|(_, puzzle)| &**puzzle);
        let first = found.next();
        ensure!(
            found.all(|other| Some(other) == first),
            "the problem set has several problems called {label:?}; give the log a column form, or the puzzles' ids"
        );
        Ok(first)
    }
}

impl Logs {
    /// The request for a problem, from its fields as a JSON object. The board comes from those, or
    /// else from the problem set, or else from the defaults.
    pub(super) fn problem(&self, fields: &str) -> Result<Spec> {
        let row = &Rows::of_json([fields.to_owned()], &Columns::new())
            .next()
            .expect("one text is one row");
        let (start, goal) = (row.text("start"), row.text("goal"));
        let has_board = ["board", "pegs", "height"]
            .iter()
            .any(|field| row.text(field).is_some());
        // A published problem's name does not vouch for the board of positions beside it.
        let is_usable =
            |id: &String| is_puzzle_id(id) && (start.is_none() || (!has_board && id.contains('_')));
        if let Some(id) = ["puzzle", "id"]
            .into_iter()
            .filter_map(|field| row.text(field))
            .find(is_usable)
        {
            return self.like(row, &Spec::new().with("start", id)?.puzzle_to_show()?);
        } else if has_board {
            return self.defaults.for_row(row);
        }
        let label = ["id", "puzzle", "item"]
            .into_iter()
            .find_map(|field| row.text(field));
        if let Some(label) = label.filter(|_| goal.is_none()) {
            match self.listed.labelled(&label, row.text("form"))? {
                Some(puzzle) => return self.like(row, puzzle),
                None if start.is_some() || row.has("discs") || self.defaults.has_discs() => {}
                None if self.listed.rows == 0 => {
                    bail!("it names its problem {label:?}; give the problem set beside the log")
                }
                None => bail!(
                    "the problem set has no problem {label:?}{}",
                    row.text("form")
                        .map(|form| format!(" in form {form:?}"))
                        .unwrap_or_default()
                ),
            }
        }
        let on_each = self
            .listed
            .boards
            .iter()
            .filter_map(|puzzle| self.on_board_of(row, puzzle).ok());
        let is_listed = |spec: &Spec| {
            spec.puzzle()
                .is_ok_and(|puzzle| self.listed.kept.contains_key(&puzzle.id()))
        };
        match &on_each.filter(is_listed).collect::<Vec<Spec>>()[..] {
            [only] => Ok(only.clone()),
            [] if self.has_default_board(row) => self.defaults.for_row(row),
            [] if self.listed.rows == 0 => bail!("{NO_BOARD}"),
            [] => bail!("its problem is not in the problem set, and {NO_BOARD}"),
            _ => bail!(
                "the problem set has this start and goal on several boards, and the log does not say which"
            ),
        }
    }

    /// A row's start and goal, on a puzzle's board.
    fn on_board_of(&self, row: &Row, puzzle: &Puzzle) -> Result<Spec> {
        let mut spec = self.defaults.on_board_of(puzzle)?;
        for field in ["start", "goal"] {
            if let Some(text) = row.text(field) {
                spec = spec.with(field, text)?;
            }
        }
        Ok(spec)
    }

    /// The same; but without a start and a goal, that puzzle itself.
    fn like(&self, row: &Row, puzzle: &Puzzle) -> Result<Spec> {
        if row.text("start").is_some() && row.text("goal").is_some() {
            self.on_board_of(row, puzzle)
        } else {
            self.defaults.for_puzzle(puzzle.clone())
        }
    }

    fn has_default_board(&self, row: &Row) -> bool {
        let rule_set = row
            .text("rules")
            .and_then(|code| Some(Spec::new().with("rules", code).ok()?.rule_set()))
            .unwrap_or(self.defaults.rule_set());
        self.defaults.has_stacks() || !rule_set.facts().has_usual_board
    }

    /// Whether a file's pegs count from 0 or from 1, if any of its moves shows that.
    pub(super) fn base(&self, file: usize, stacks: usize) -> Result<u8> {
        let numbers = &self.files[file].peg_numbers;
        match (numbers.contains(&0), numbers.contains(&stacks)) {
            (true, false) => Ok(0),
            (false, true) => Ok(1),
            _ if numbers.is_empty() => Ok(1),
            _ => bail!(
                "the log does not show whether its pegs count from 0 or from 1; say so with --peg-base"
            ),
        }
    }
}

/// Without the zeros that a file's name puts before its numbers.
fn plain(label: &str) -> String {
    let parts = label.split('-').map(|part| {
        part.parse::<u64>()
            .map_or_else(|_| part.to_owned(), |number| number.to_string())
    });
    parts.collect::<Vec<String>>().join("-")
}
