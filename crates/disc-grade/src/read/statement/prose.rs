//! Prose: what it says of counts and drafts, and the moves and lists that may stand in it.

use disc_core::Notation;
use disc_solver::SolveError;

use super::{Role, Statement};
use crate::Deviation;
use crate::read::grammar::Attempt;
use crate::read::list::Standing;
use crate::read::lists::Gap;
use crate::read::vocabulary::Kind;

impl Statement<'_, '_> {
    /// Reads a line that only states a count, and returns whether it is one.
    pub(super) fn total(&mut self) -> bool {
        let (grammar, lists) = (self.grammar, &mut self.context.lists);
        let follows_a_move = lists.gap == Gap::None && lists.current.is_some();
        let list = lists
            .current
            .as_mut()
            .filter(|list| list.stated_count.is_none());
        let is_exact = self
            .line
            .text
            .trim_start_matches(|c: char| c.is_ascii_digit())
            == " moves needed";
        let Some(count) = grammar
            .number(0)
            .filter(|_| is_exact || grammar.tokens.len() == 1)
        else {
            return false;
        };
        let has_total = |notation: Notation| {
            matches!(
                notation,
                Notation::Arrow | Notation::Recipe | Notation::Sentence
            )
        };
        let is_proper = is_exact
            && list
                .as_ref()
                .map_or(count == 0, |list| list.notation().is_some_and(has_total));
        match list {
            Some(list) if is_exact || count == list.length => list.stated_count = Some(count),
            // Among moves, a lone number is half of one.
            _ if follows_a_move => return false,
            _ if count == 0 => {
                lists
                    .begin(Standing::Empty, self.line.place(0))
                    .stated_count = Some(0)
            }
            _ => lists.early_count = Some(count),
        }
        lists.widen_gap(Gap::Boundary);
        if !is_proper {
            self.note(Deviation::Prose, 0);
        }
        true
    }

    /// Reads one token of prose, or what it turns out to open.
    pub(super) fn prose(&mut self, at: usize) -> Result<usize, SolveError> {
        let grammar = self.grammar;
        let before = |back: usize| {
            at.checked_sub(back)
                .map_or(Kind::End, |at| grammar.kind(at))
        };
        let is_empty_list = |at: usize| {
            grammar.text.get(
                grammar
                    .tokens
                    .get(at)
                    .map_or(0..0, |open| open.span.start..open.span.end + 1),
            ) == Some("[]")
        };
        let is_tuple = grammar.kind(at) == Kind::Open
            && grammar.kind(at + 2) == Kind::Comma
            && (grammar.opens_list(at + 3) || is_empty_list(at + 3));
        if let Some(count) = grammar.number(at + 1).filter(|_| is_tuple) {
            let list = self.open_list(at);
            (list.is_tuple, list.stated_count) = (true, Some(count));
            return Ok(at + 4);
        }
        if grammar.opens_position(at) {
            self.context.position_depth = 1;
        } else if self.moves == 0
            && (grammar.opens_list(at)
                || (is_empty_list(at) && self.context.lists.current.is_none()))
        {
            self.open_list(at);
            return Ok(at + 1);
        } else if self.moves == 0
            && !matches!(
                before(1),
                Kind::Discs | Kind::From | Kind::Peg | Kind::Symbol | Kind::Dash
            )
        {
            let label = (1..=4).map(before).take_while(|&kind| kind != Kind::Stop);
            let announces_moves = label
                .clone()
                .any(|kind| matches!(kind, Kind::Verb | Kind::Step | Kind::Moves | Kind::Cue))
                && !label
                    .clone()
                    .any(|kind| matches!(kind, Kind::State | Kind::Discs));
            let is_labelled = before(1) == Kind::Colon && announces_moves;
            let list = self.context.lists.current.as_ref();
            let is_next_step = self.number.is_some()
                && self.number == list.and_then(|list| list.last_number?.checked_add(1));
            match self.attempt(at, is_labelled) {
                Attempt::Move(spelled, end) => {
                    let second = grammar.skip(end, &[Kind::Comma, Kind::LeadIn]);
                    let is_one_of_several = matches!(before(1), Kind::Colon | Kind::Is)
                        && matches!(grammar.any_move(second), Attempt::Move(..));
                    if is_one_of_several && !is_labelled {
                        self.context.lists.widen_gap(Gap::Boundary);
                    }
                    let is_step = is_labelled
                        || is_one_of_several
                        || (is_next_step && spelled.disc.is_some());
                    return self.run(
                        at,
                        Attempt::Move(spelled, end),
                        if is_step { Role::Step } else { Role::Mention },
                    );
                }
                Attempt::Nothing if !(is_labelled && self.is_garbled(at)) => {}
                broken if is_labelled => return self.run(at, broken, Role::Step),
                _ => {}
            }
        }
        self.pass_over(at);
        Ok(at + 1)
    }

    fn pass_over(&mut self, at: usize) {
        let (grammar, lists) = (self.grammar, &mut self.context.lists);
        if self.moves > 0 {
            return self.note(Deviation::Comments, at);
        }
        if let Some(count) = grammar.count_at(at) {
            match &mut lists.current {
                Some(list) => {
                    list.stated_count = list
                        .stated_count
                        .or(Some(count).filter(|_| lists.gap != Gap::Boundary || list.is_bracketed))
                }
                None if grammar.kind(at) != Kind::Number => lists.early_count = Some(count),
                None => {}
            }
        }
        let is_no =
            at == 0 && grammar.text[grammar.tokens[0].span.clone()].eq_ignore_ascii_case("no");
        let is_cue = grammar.kind(at) == Kind::Cue
            && !matches!(
                grammar.kind(at + 1),
                Kind::Verb | Kind::Step | Kind::State | Kind::Disc | Kind::Peg
            );
        lists.widen_gap(if is_no || is_cue {
            Gap::Boundary
        } else {
            Gap::Prose
        });
        self.note(Deviation::Prose, at);
    }
}
