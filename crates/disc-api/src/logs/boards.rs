//! What a log leaves unsaid: a trial's board, and the number of its first peg.

use disc_core::{Puzzle, RuleSet};
use disc_grade::PegBase;

use super::{Ends, Logs, Play};
use crate::error::{Result, bail};
use crate::spec::{Board, is_puzzle_id};
use crate::{Row, Spec};

const NO_BOARD: &str = "the log does not say how many balls each peg holds; give the problem set beside it, or the board, such as --board london or --pegs 3";

impl Logs {
    /// The board comes from the row, or else the problem set, or else the defaults.
    pub(super) fn puzzle(&self, row: &Row, ends: &Ends) -> Result<Puzzle> {
        let (start, goal) = (
            ends.start.clone().or_else(|| row.text("start")),
            ends.goal.clone().or_else(|| row.text("goal")),
        );
        let own_id = ["puzzle", "id"]
            .into_iter()
            .filter_map(|field| row.text(field))
            .find(|id| is_puzzle_id(id));
        let on = |board: Board| {
            Spec {
                start: start.clone(),
                goal: goal.clone(),
                board,
                ..Spec::new()
            }
            .puzzle()
        };
        let of = |puzzle: &Puzzle| {
            Board {
                names: self.defaults.board.names.clone(),
                top_first: self.defaults.board.top_first,
                ..Board::default()
            }
            .or_that_of_puzzle(puzzle)
        };
        let given = |puzzle: Puzzle| {
            if start.is_some() && goal.is_some() {
                on(of(&puzzle)?)
            } else {
                self.defaults.board.named(puzzle)
            }
        };
        // In jsPsych's log, `height` may well be the window's.
        let is_jspsych = row.text("start_state").is_some();
        let fields: &[&str] = if is_jspsych {
            &["peg_capacities"]
        } else {
            &["board", "pegs", "height"]
        };
        let has_board = fields.iter().any(|field| row.text(field).is_some());
        if let Some(board) = ends.board {
            return on(Board {
                capacities: Some(board.to_owned()),
                ..Board::default()
            });
        } else if let Some(id) = own_id.filter(|_| !has_board || start.is_none()) {
            return given(Board::puzzle_of_id(&id)?);
        }
        let own = || {
            let mut spec = self.defaults.clone();
            match row.text("peg_capacities").filter(|_| is_jspsych) {
                Some(board) => spec.set("board", board.trim_matches(['[', ']']))?,
                None if is_jspsych => {}
                None => row.set_board(&mut spec, &mut Vec::new())?,
            }
            if ends.start.is_some() {
                on(spec.board)
            } else {
                row.puzzle(&self.defaults)
            }
        };
        if has_board {
            return own();
        }
        let id = row.text("id").or_else(|| row.text("puzzle"));
        if let Some((puzzle, _)) = self
            .problems
            .iter()
            .find(|(_, own)| id.as_ref().is_some_and(|id| own.to_string() == *id))
            .filter(|_| goal.is_none())
        {
            return given(puzzle.clone());
        }
        let mut boards: Vec<&Puzzle> = Vec::new();
        for (puzzle, _) in &self.problems {
            if !boards.iter().any(|other| {
                (other.rules(), other.rule_set()) == (puzzle.rules(), puzzle.rule_set())
            }) {
                boards.push(puzzle);
            }
        }
        let fitting: Vec<Puzzle> = boards
            .iter()
            .filter_map(|&puzzle| on(of(puzzle).ok()?).ok())
            .collect();
        let is_listed = |puzzle: &&Puzzle| {
            self.problems.iter().any(|(other, _)| {
                other.start().disc_count() == puzzle.start().disc_count()
                    && other.id() == puzzle.id()
            })
        };
        let has_default = self.defaults.board.has_stacks()
            || row
                .text("rules")
                .and_then(|code| RuleSet::from_code(&code))
                .or(self.defaults.board.rule_set)
                .is_some_and(|set| set != RuleSet::Free);
        match &fitting.iter().filter(is_listed).collect::<Vec<&Puzzle>>()[..] {
            [only] => Ok((*only).clone()),
            [] if has_default => own(),
            [] if self.problems.is_empty() => bail!("{NO_BOARD}"),
            [] => bail!("its problem is not in the problem set, and {NO_BOARD}"),
            _ => bail!(
                "the problem set has this start and goal on several boards, and the log does not say which"
            ),
        }
    }

    /// Whether a file's pegs count from 0 or from 1, if any of its moves shows that.
    pub(super) fn base(&self, file: usize, stacks: usize) -> Result<PegBase> {
        let mut numbers = Vec::new();
        for attempt in self.attempts.iter().filter(|attempt| attempt.file == file) {
            if let Ok(Play::Moves(moves, _)) = &attempt.play {
                numbers.extend(
                    moves
                        .iter()
                        .flatten()
                        .filter_map(|peg| peg.parse::<usize>().ok()),
                );
            }
        }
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
