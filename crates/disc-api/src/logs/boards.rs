//! What a log leaves unsaid: a trial's board, and the number of its first peg.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use disc_core::{Puzzle, RuleSet};
use disc_grade::PegBase;

use super::Logs;
use crate::error::{Result, bail, ensure};
use crate::reply::Raw;
use crate::spec::{Board, is_puzzle_id};
use crate::{Columns, Row, Rows, Spec};

const NO_BOARD: &str = "the log does not say how many balls each peg holds; give the problem set beside it, or the board, such as --board london or --pegs 3";

/// The problem set beside the logs.
#[derive(Debug, Default)]
pub(super) struct Listed {
    pub(super) rows: usize,
    /// About the bytes that it holds.
    pub(super) bytes: usize,
    /// By its own id, its item and its picture's name: each problem, with its form.
    by_label: HashMap<String, Vec<(Option<String>, Arc<Puzzle>)>>,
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
        let written = Spec {
            start: row.text("start"),
            goal: row.text("goal"),
            ..Spec::new()
        };
        let has_board = ["board", "pegs", "height"]
            .iter()
            .any(|field| row.text(field).is_some());
        // A published problem's name does not vouch for the board of positions beside it.
        let is_usable = |id: &String| {
            is_puzzle_id(id) && (written.start.is_none() || (!has_board && id.contains('_')))
        };
        if let Some(id) = ["puzzle", "id"]
            .into_iter()
            .filter_map(|field| row.text(field))
            .find(is_usable)
        {
            return self.like(&written, &Board::puzzle_of_id(&id)?);
        } else if has_board {
            return row.to_spec(&self.defaults);
        }
        let label = ["id", "puzzle", "item"]
            .into_iter()
            .find_map(|field| row.text(field));
        if let Some(label) = label.filter(|_| written.goal.is_none()) {
            match self.listed.labelled(&label, row.text("form"))? {
                Some(puzzle) => return self.like(&written, puzzle),
                None if written.start.is_some()
                    || row.has("discs")
                    || self.defaults.discs.is_some() => {}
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
            .filter_map(|puzzle| Some(on(&written, self.board_of(puzzle).ok()?)));
        let is_listed = |spec: &Spec| {
            spec.puzzle()
                .is_ok_and(|puzzle| self.listed.kept.contains_key(&puzzle.id()))
        };
        match &on_each.filter(is_listed).collect::<Vec<Spec>>()[..] {
            [only] => Ok(only.clone()),
            [] if self.has_default_board(row) => row.to_spec(&self.defaults),
            [] if self.listed.rows == 0 => bail!("{NO_BOARD}"),
            [] => bail!("its problem is not in the problem set, and {NO_BOARD}"),
            _ => bail!(
                "the problem set has this start and goal on several boards, and the log does not say which"
            ),
        }
    }

    fn board_of(&self, puzzle: &Puzzle) -> Result<Board> {
        Board {
            names: self.defaults.board.names.clone(),
            top_first: self.defaults.board.top_first,
            uneven: true,
            ..Board::default()
        }
        .with_defaults_from_puzzle(puzzle)
    }

    /// The written start and goal on a puzzle's board, or without them that puzzle.
    fn like(&self, written: &Spec, puzzle: &Puzzle) -> Result<Spec> {
        if written.start.is_some() && written.goal.is_some() {
            Ok(on(written, self.board_of(puzzle)?))
        } else {
            self.defaults.board.named(puzzle.clone()).map(Spec::from)
        }
    }

    fn has_default_board(&self, row: &Row) -> bool {
        let rule_set = row
            .text("rules")
            .and_then(|code| RuleSet::from_code(&code))
            .or(self.defaults.board.rule_set);
        self.defaults.board.has_stacks() || rule_set.is_some_and(|set| !set.facts().has_usual_board)
    }

    /// Whether a file's pegs count from 0 or from 1, if any of its moves shows that.
    pub(super) fn base(&self, file: usize, stacks: usize) -> Result<PegBase> {
        let numbers = &self.files[file].peg_numbers;
        match (numbers.contains(&0), numbers.contains(&stacks)) {
            (true, false) => Ok(PegBase::Zero),
            (false, true) => Ok(PegBase::One),
            _ if numbers.is_empty() => Ok(PegBase::One),
            _ => bail!(
                "the log does not show whether its pegs count from 0 or from 1; say so with --peg-base"
            ),
        }
    }
}

fn on(written: &Spec, board: Board) -> Spec {
    Spec {
        board,
        ..written.clone()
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
