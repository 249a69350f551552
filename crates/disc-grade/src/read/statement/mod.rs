//! Finds the moves in one line, or in its part between fences and tags.

mod bracketed;
mod prose;

use disc_solver::SolveError;

use super::grammar::{Attempt, Expected, Form, Grammar, Spelled};
use super::lists::Gap;
use super::vocabulary::Kind;
use super::{Context, Line};
use crate::{Deviation, Place};

/// Whether moves stand as steps of the answer, or are only spoken of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Step,
    Mention,
}

pub(super) struct Statement<'s, 'a> {
    pub(super) grammar: Grammar<'s>,
    pub(super) line: &'s Line<'s>,
    pub(super) context: &'s mut Context<'a>,
    /// The number that the next move bears.
    pub(super) number: Option<u64>,
    pub(super) moves: usize,
    pub(super) has_mention: bool,
    /// The line's move and its first byte, if there is nothing else on it.
    pub(super) lone_move: Option<(Spelled, usize)>,
}

impl Statement<'_, '_> {
    pub(super) fn read(&mut self) -> Result<(), SolveError> {
        if self.context.lists.open().is_none()
            && self.context.position_depth == 0
            && self.table()?
        {
            return Ok(());
        }
        let (mut at, mut begins_sentence) = (0, true);
        while at < self.grammar.tokens.len() {
            let was = at;
            at = if self.context.position_depth > 0 {
                let step = |kind: Kind| usize::from(self.grammar.kind(at) == kind);
                self.context.position_depth =
                    self.context.position_depth + step(Kind::Open) - step(Kind::Close);
                at + 1
            } else if self.context.lists.open().is_some() {
                self.item(at)?
            } else if begins_sentence {
                self.sentence(at)?
            } else {
                self.prose(at)?
            };
            begins_sentence = at > was && self.grammar.kind(at - 1) == Kind::Stop;
        }
        if self.moves == 0 {
            self.without_moves();
        }
        Ok(())
    }

    fn place(&self, at: usize) -> Place {
        let tokens = self.grammar.tokens;
        self.line.place(
            tokens
                .get(at)
                .map_or(tokens[tokens.len() - 1].span.end, |token| token.span.start),
        )
    }

    fn note(&mut self, deviation: Deviation, at: usize) {
        if !self.context.deviations.has(deviation) {
            let place = self.place(at);
            self.context.deviations.note(deviation, || place);
        }
    }

    /// Returns whether the line belongs to a table with a header.
    fn table(&mut self) -> Result<bool, SolveError> {
        let grammar = self.grammar;
        if let Some(columns) = grammar.table_header() {
            self.context.columns = Some(columns);
            self.context.lists.widen_gap(Gap::Boundary);
        } else {
            match self
                .context
                .columns
                .and_then(|columns| grammar.table_row(columns))
            {
                Some((Attempt::Move(spelled, end), number)) => {
                    self.number = number;
                    self.accept(spelled, 0, end, Role::Step)?;
                }
                Some((Attempt::Broken(at, expected), _)) => self.refuse(at, expected),
                Some((Attempt::Nothing, _))
                    if matches!(grammar.kind(0), Kind::Pipe | Kind::Dash | Kind::Number) => {}
                _ => {
                    self.context.columns = None;
                    return Ok(false);
                }
            }
        }
        self.note(Deviation::Table, 0);
        Ok(true)
    }

    /// Reads the bullets, numbering and lead-in before a move, and returns the token after them.
    fn preamble(&mut self, mut at: usize) -> usize {
        let grammar = self.grammar;
        for (kinds, deviation) in [
            (&[Kind::Bullet, Kind::Dash][..], Deviation::Bullets),
            (&[Kind::Pipe], Deviation::Table),
        ] {
            if grammar.skip(at, kinds) > at {
                self.note(deviation, at);
                at = grammar.skip(at, kinds);
            }
        }
        if let Some((number, after)) = grammar.numbering(at) {
            self.note(Deviation::Numbering, at);
            (self.number, at) = (Some(number), after);
        }
        let after = grammar.skip(at, &[Kind::LeadIn, Kind::Comma, Kind::Colon]);
        if (at..after).any(|at| grammar.kind(at) == Kind::LeadIn) {
            self.note(Deviation::Prose, at);
        }
        after
    }

    fn attempt(&self, at: usize, allows_bare: bool) -> Attempt {
        match self.grammar.any_move(at) {
            Attempt::Nothing if allows_bare => self
                .grammar
                .bare_move(at)
                .map_or(Attempt::Nothing, |(spelled, end)| {
                    Attempt::Move(spelled, end)
                }),
            attempt => attempt,
        }
    }

    fn sentence(&mut self, start: usize) -> Result<usize, SolveError> {
        let grammar = self.grammar;
        if start == 0 && self.total() {
            return Ok(grammar.tokens.len());
        }
        // After a numbered move, the rest of its line explains it.
        let is_explanation = self.moves > 0
            && self
                .context
                .lists
                .current
                .as_ref()
                .is_some_and(|list| list.last_number.is_some());
        if is_explanation && grammar.numbering(start).is_none() {
            return Ok(start);
        }
        let at = self.preamble(start);
        if grammar.opens_position(at) || grammar.opens_list(at) {
            return Ok(at);
        }
        // Among moves in words, a row of bare numbers is a picture of the pegs.
        let lists = &self.context.lists;
        let among_phrases = lists.gap < Gap::Boundary
            && lists
                .current
                .as_ref()
                .is_some_and(|list| list.last_form == Some(Form::Phrase) && !list.is_bracketed);
        let is_picture = among_phrases
            && self.number.is_none()
            && (lists.gap > Gap::None || lists.after_blank || grammar.has_pipe_near(at));
        match self.attempt(at, !is_picture) {
            Attempt::Nothing if !self.is_garbled(at) => Ok(at),
            attempt => self.run(at, attempt, Role::Step),
        }
    }

    /// Whether a line that is no move starts like the moves before it.
    fn is_garbled(&self, at: usize) -> bool {
        let (grammar, lists) = (self.grammar, &self.context.lists);
        let among_atoms = lists.gap < Gap::Fence
            && lists.current.as_ref().is_some_and(|list| {
                !list.is_bracketed && matches!(list.last_form, Some(Form::Atoms(_)))
            });
        let first = grammar.skip(at, &[Kind::Open]);
        let words = (first..grammar.tokens.len()).take(8).filter(|&at| {
            !grammar.is_atom(at) && !matches!(grammar.kind(at), Kind::Comma | Kind::Close)
        });
        let is_label = matches!(grammar.kind(first + 1), Kind::Colon | Kind::Open);
        grammar.is_garbled_move(at)
            || (among_atoms && grammar.is_atom(first) && !is_label && words.count() <= 1)
    }

    /// Reads the moves that follow one another from here, and returns the token after them.
    fn run(
        &mut self,
        mut at: usize,
        mut attempt: Attempt,
        role: Role,
    ) -> Result<usize, SolveError> {
        let grammar = self.grammar;
        loop {
            let (spelled, end) = match attempt {
                Attempt::Move(spelled, end) => (spelled, end),
                Attempt::Broken(at, expected) => break self.refuse(at, expected),
                Attempt::Nothing => break self.refuse(at, Expected::Move),
            };
            self.accept(spelled, at, end, role)?;
            let after = grammar.skip(end, &[Kind::Comma, Kind::Stop, Kind::Pipe]);
            let is_in_table = (end..after).any(|at| grammar.kind(at) == Kind::Pipe)
                && grammar.kind(0) == Kind::Pipe;
            if after >= grammar.tokens.len() || is_in_table {
                return Ok(grammar.tokens.len());
            }
            let is_taken_back = grammar.kind(end) == Kind::Open
                && grammar.kind(end + 1) == Kind::Cue
                && (end + 2..end + 5).any(|at| matches!(grammar.any_move(at), Attempt::Move(..)));
            if is_taken_back && role == Role::Step {
                break self.refuse(end, Expected::Move);
            }
            let is_numbered = grammar.numbering(after).is_some();
            if grammar.kind(after - 1) == Kind::Stop && !is_numbered && role == Role::Step {
                return Ok(after);
            }
            at = if is_numbered {
                self.preamble(after)
            } else {
                grammar.skip(after, &[Kind::LeadIn, Kind::Comma])
            };
            attempt = self.attempt(at, matches!(spelled.form, Form::Atoms(_)));
            let is_remark = grammar.kind(at) == Kind::Open
                && grammar.kind(end) == Kind::Open
                && self.moves == 1
                && grammar.kind(end - 1) != Kind::Close;
            let resumes = |at: usize| {
                grammar.kind(at) == Kind::Comma
                    && matches!(grammar.any_move(at + 1), Attempt::Move(next, _) if next.form == spelled.form)
            };
            match attempt {
                _ if is_remark => return Ok(end),
                Attempt::Move(next, _) if next.form == spelled.form => {}
                Attempt::Move(next, _)
                    if matches!((next.form, spelled.form), (Form::Atoms(_), Form::Atoms(_))) =>
                {
                    attempt = Attempt::Nothing
                }
                Attempt::Broken(..) if role == Role::Step => {}
                // Something else between two moves is a move that went wrong.
                Attempt::Nothing
                    if role == Role::Step && after > end && (at..at + 5).any(resumes) => {}
                _ => return Ok(end),
            }
        }
        Ok(grammar.tokens.len())
    }

    fn accept(
        &mut self,
        spelled: Spelled,
        at: usize,
        end: usize,
        role: Role,
    ) -> Result<(), SolveError> {
        let (grammar, line) = (self.grammar, self.line);
        let span = grammar.tokens[at].span.start..grammar.tokens[end - 1].span.end;
        let place = || line.place(span.start);
        let is_numbered = self.number.is_some();
        self.has_mention |= role == Role::Mention;
        let Context { lists, oracle, .. } = &mut *self.context;
        let list = match role {
            Role::Mention => lists.list_for_mention(place),
            Role::Step if lists.open().is_some() => lists.open().expect("it is open"),
            Role::Step => lists.list_for(Some(spelled.form), self.number.take(), place),
        };
        if matches!((list.last_form, spelled.form), (Some(Form::Atoms(was)), Form::Atoms(is)) if was != is)
            && role == Role::Step
        {
            self.refuse(at, Expected::Move);
            return Ok(());
        }
        // A step's heading and its text may give the same move in two notations.
        let heading = std::mem::replace(&mut list.last_numbered, is_numbered.then_some(spelled));
        let is_echo = |heading: Spelled| {
            (heading.from, heading.to) == (spelled.from, spelled.to)
                && heading.disc.is_some() != spelled.disc.is_some()
        };
        if !is_numbered && heading.is_some_and(is_echo) {
            self.moves += 1;
            self.note(Deviation::Comments, at);
            return Ok(());
        }
        list.ends_in_a_comma = false;
        if self.moves > 0 && !list.is_bracketed {
            list.deviations.note(Deviation::Layout, place);
        }
        // The wording takes in the quotes and the full stop around the move.
        let start = grammar.text[..span.start]
            .trim_end_matches(['"', '\'', '“', '‘'])
            .len();
        let stop = grammar.text.len()
            - grammar.text[span.end..]
                .trim_start_matches(['"', '\'', '”', '’', '.'])
                .len();
        let stop = if !list.is_bracketed
            && grammar.tokens[end..]
                .iter()
                .take(8)
                .all(|token| matches!(token.kind, Kind::Stop | Kind::Comma))
        {
            stop.max(
                grammar.tokens[grammar.tokens.len().min(end + 8) - 1]
                    .span
                    .end,
            )
        } else {
            stop
        };
        list.compare(spelled, &grammar.text[start..stop], place);
        list.play(spelled, line.number_at(span.start), place, oracle)?;
        if role == Role::Step {
            let is_alone = at == grammar.skip(0, &[Kind::Bullet, Kind::Dash])
                && grammar.skip(end, &[Kind::Stop]) == grammar.tokens.len();
            self.lone_move = (is_alone && !list.is_bracketed).then_some((spelled, span.start));
            self.moves += 1;
        }
        Ok(())
    }

    fn refuse(&mut self, at: usize, expected: Expected) {
        if self
            .context
            .lists
            .open()
            .is_some_and(|list| list.fault.is_some())
        {
            return;
        }
        let stacks = self.grammar.problem.names().stacks();
        let reason = match expected {
            Expected::Stack => format!(
                "expected a stack: {}{}",
                stacks[..stacks.len().min(8)].join(", "),
                if stacks.len() > 8 { ", …" } else { "" }
            ),
            Expected::Destination => "expected \"to\" or an arrow, and then a stack".to_owned(),
            Expected::Move => "expected one move, in the same form as any others".to_owned(),
        };
        let (place, lists) = (self.place(at), &mut self.context.lists);
        let list = if lists.open().is_some() {
            lists.open().expect("it is open")
        } else {
            lists.list_for(None, self.number.take(), || place.clone())
        };
        list.refuse(place, &reason);
    }
}
