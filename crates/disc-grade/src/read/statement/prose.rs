//! Prose: what it says of counts and drafts, and the moves and lists that may stand in it.

use disc_core::{Notation, Position};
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
        if Position::parse(grammar.problem.rules(), self.line.text).is_ok() {
            return false;
        }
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
        if is_empty_list(at) && before(1) == Kind::Colon && before(2) == Kind::Cue {
            let place = self.place(at);
            self.context
                .lists
                .begin(Standing::Complete, place)
                .is_bracketed = true;
        } else if let Some(attempt) = self.instruction(at) {
            return self.run(at, attempt, Role::Step);
        } else if grammar.opens_position(at) {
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
                        || (is_next_step
                            && spelled.disc.is_some()
                            && !label.clone().any(|kind| kind == Kind::Modal));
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

    /// An order after an opening clause, as in "To finish, move disc 1 …", that goes on from the
    /// unnumbered moves of its paragraph.
    fn instruction(&self, at: usize) -> Option<Attempt> {
        let (grammar, lists) = (self.grammar, &self.context.lists);
        let list = lists
            .current
            .as_ref()
            .filter(|list| list.last_number.is_none() && !list.is_bracketed);
        let follows_a_clause =
            matches!(grammar.kind(at.checked_sub(1)?), Kind::Comma | Kind::LeadIn);
        let goes_on = list.is_some() && lists.gap <= Gap::Prose && !lists.after_blank;
        (goes_on && follows_a_clause && grammar.is_word(at, "move"))
            .then(|| grammar.any_move(at))
            .filter(|attempt| matches!(attempt, Attempt::Move(..)))
    }

    /// Draws what follows from a line that had no step's move in it.
    pub(super) fn without_moves(&mut self) {
        let (grammar, lists) = (self.grammar, &mut self.context.lists);
        let Some(list) = lists
            .current
            .as_mut()
            .filter(|list| list.standing != Standing::Unclosed)
        else {
            return;
        };
        let is_next_step = self.number.is_some()
            && self.number == list.last_number.and_then(|last| last.checked_add(1));
        if is_next_step && lists.gap < Gap::Boundary {
            list.end_step();
            // "4. All the discs are on C" is a remark, and needs no move.
            let is_remark = grammar.has_any(&[Kind::Is, Kind::State, Kind::Aside]);
            (list.last_number, list.empty_step) = (
                self.number,
                (!is_remark).then(|| self.line.place(grammar.tokens[0].span.start)),
            );
        } else if grammar.is_heading()
            && grammar.has_any(&[Kind::Aside])
            && !grammar.has_any(&[Kind::Close, Kind::State])
        {
            (lists.gap, lists.in_aside) = (Gap::Boundary, true);
        } else if grammar.is_heading()
            && grammar.has_any(&[Kind::Moves])
            && !grammar.has_any(&[Kind::LeadIn, Kind::Number, Kind::Close])
        {
            (lists.gap, lists.in_aside) = (Gap::Boundary, false);
        }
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
        lists.in_aside &= self.has_mention || !(is_no || is_cue);
        lists.widen_gap(if is_no || is_cue {
            Gap::Boundary
        } else {
            Gap::Prose
        });
        self.note(Deviation::Prose, at);
    }
}
