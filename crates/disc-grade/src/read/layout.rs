//! What surrounds moves: numbering, lists, tables, stated counts and pictures of a position.

use disc_core::Disc;

use super::grammar::{Attempt, Expected, Form, Grammar, Spelled};
use super::vocabulary::Kind;

/// Which cell of a table's row holds each part of a move.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    separator: Kind,
    step: Option<usize>,
    disc: Option<usize>,
    from: Option<usize>,
    to: usize,
}

impl Grammar<'_> {
    /// The number in `1.`, `(1)`, `Step 1:` or a table's first cell, and the token after it.
    pub(super) fn numbering(&self, start: usize) -> Option<(u64, usize)> {
        let at = self.skip(start, &[Kind::Step, Kind::Verb, Kind::Open, Kind::Hash]);
        let number = self
            .number(at)
            .filter(|_| self.kind(start + 1) != Kind::Open)?;
        let is_announced = (start..at).any(|at| matches!(self.kind(at), Kind::Step | Kind::Hash));
        let is_move_next = || {
            matches!(self.any_move(at + 2), Attempt::Move(..))
                || self
                    .atoms(at + 2)
                    .is_some_and(|(spelled, _)| spelled.form == Form::Atoms(3))
        };
        let is_pair = || {
            self.number(at + 2).is_some()
                && self.tokens[at + 1].span.end == self.tokens[at + 2].span.start
        };
        match self.kind(at + 1) {
            Kind::Dash if is_pair() => None,
            Kind::Stop | Kind::Colon | Kind::Close => Some((
                number,
                self.skip(at + 1, &[Kind::Stop, Kind::Colon, Kind::Close]),
            )),
            Kind::Dash | Kind::Pipe | Kind::Comma
                if is_announced || (self.kind(at + 1) != Kind::Comma && is_move_next()) =>
            {
                Some((number, at + 2))
            }
            Kind::Verb | Kind::Disc if at == start && self.kind(at + 2) != Kind::From => {
                Some((number, at + 1))
            }
            _ => is_announced.then_some((number, at + 1)),
        }
    }

    /// A move of bare atoms that fills its line, or its place between commas.
    pub(super) fn bare_move(&self, at: usize) -> Option<(Spelled, usize)> {
        let stop = (at..at + 4)
            .find(|&at| matches!(self.kind(at), Kind::Comma | Kind::End))
            .filter(|&stop| stop > at + 1);
        let within = Grammar {
            tokens: &self.tokens[..stop.unwrap_or(self.tokens.len()).min(self.tokens.len())],
            ..*self
        };
        let (spelled, end) = within.atoms(at)?;
        let goes_on = self.tokens.get(end).is_some_and(|next| next.pair.is_some());
        let ends = matches!(self.kind(end), Kind::End | Kind::Comma | Kind::Stop)
            || (self.kind(end) == Kind::Open && !self.is_atom(end + 1));
        (ends || goes_on).then_some((spelled, end))
    }

    /// Whether a bracket opens a list of moves.
    pub(super) fn opens_list(&self, at: usize) -> bool {
        self.kind(at) == Kind::Open
            && matches!(self.any_move(at), Attempt::Nothing)
            && (!matches!(self.any_move(at + 1), Attempt::Nothing)
                || self
                    .tokens
                    .get(at + 1)
                    .is_some_and(|first| first.pair.is_some())
                || self.is_listed_bare(at + 1)
                || self.begins_a_group(at + 1))
    }

    /// So that a list is not passed over because its first move is garbled.
    fn begins_a_group(&self, at: usize) -> bool {
        self.kind(at) == Kind::Open
            && self.is_atom(at + 1)
            && self.kind(at + 2) == Kind::Comma
            && self.is_atom(at + 3)
    }

    fn is_listed_bare(&self, at: usize) -> bool {
        self.is_atom(at + 1)
            && self
                .bare_move(at)
                .is_some_and(|(_, end)| self.kind(end) == Kind::Comma)
    }

    /// Whether a bracket opens a position: by its label, or as it holds exactly the discs.
    pub(super) fn opens_position(&self, at: usize) -> bool {
        if self.kind(at) != Kind::Open {
            return false;
        }
        let label_end = (at.saturating_sub(2)..at)
            .rev()
            .take_while(|&at| matches!(self.kind(at), Kind::Colon | Kind::Is | Kind::Arrow))
            .last()
            .unwrap_or(at);
        if let Some(label) = label_end.checked_sub(1) {
            let before = label
                .checked_sub(1)
                .map_or(Kind::End, |before| self.kind(before));
            let names_a_stack = self.tokens[label].named.stack.is_some()
                || (before == Kind::Peg && self.is_atom(label));
            if matches!(self.kind(label), Kind::State | Kind::Discs)
                || names_a_stack
                || (before == Kind::State && self.is_atom(label))
            {
                return true;
            }
        }
        // No move is an empty group, or a lone disc.
        if self.kind(at + 1) == Kind::Open
            && self.kind(at + 2 + usize::from(self.number(at + 2).is_some())) == Kind::Close
        {
            return true;
        }
        let (rules, discs) = (self.problem.rules(), self.problem.start().disc_count());
        let mut depth = 0;
        let close = (at..at + 2 * discs.min(1000) + 12 * rules.stack_count())
            .take_while(|_| self.kind(at + 1) == Kind::Open)
            .find(|&at| {
                depth += i32::from(self.kind(at) == Kind::Open)
                    - i32::from(self.kind(at) == Kind::Close);
                depth == 0
            });
        close.is_some_and(|close| {
            let mut cells: Vec<Option<Disc>> = (at..close)
                .filter(|&at| self.is_atom(at))
                .map(|at| self.disc(at))
                .collect();
            cells.sort_unstable();
            let stacks = (at + 1..close)
                .filter(|&at| self.kind(at) == Kind::Open)
                .count();
            stacks == rules.stack_count() && cells.into_iter().eq((1..=discs as Disc).map(Some))
        })
    }

    /// The count in "7 moves", "Total moves: 7" or `"length": 7`.
    pub(super) fn count_at(&self, at: usize) -> Option<u64> {
        match self.kind(at) {
            Kind::Number
                if self.kind(at + 1) == Kind::Moves
                    && (at.saturating_sub(3)..at).all(|at| self.kind(at) != Kind::Disc) =>
            {
                self.number(at)
            }
            Kind::Moves | Kind::Count => {
                let link = at + 1 + usize::from(self.kind(at + 1) == Kind::Word);
                let is_alone = matches!(
                    self.kind(link + 2),
                    Kind::End | Kind::Stop | Kind::Close | Kind::Moves
                ) || (self.kind(link + 2) == Kind::Comma && !self.is_atom(link + 3));
                self.number(link + 1)
                    .filter(|_| is_alone && matches!(self.kind(link), Kind::Colon | Kind::Is))
            }
            _ => None,
        }
    }

    fn cells(&self, separator: Kind) -> impl Iterator<Item = Self> {
        self.tokens
            .split(move |token| token.kind == separator)
            .map(|tokens| Self { tokens, ..*self })
    }

    pub(super) fn table_header(&self) -> Option<Columns> {
        let separator = [Kind::Pipe, Kind::Comma]
            .into_iter()
            .find(|&kind| self.tokens.iter().any(|token| token.kind == kind))?;
        let column = |kinds: &[Kind]| {
            let is_title = |cell: Self| {
                cell.tokens.len() <= 3
                    && cell.tokens.iter().any(|token| kinds.contains(&token.kind))
            };
            self.cells(separator).position(is_title)
        };
        let (from, to) = (column(&[Kind::From]), column(&[Kind::To])?);
        let disc = column(&[Kind::Disc]);
        let step = column(&[Kind::Step, Kind::Verb]).filter(|&step| Some(step) != disc);
        let is_titles = self
            .tokens
            .iter()
            .all(|token| !token.is_atom() && !matches!(token.kind, Kind::Open | Kind::Colon));
        (from.or(disc).is_some_and(|other| other != to) && is_titles).then_some(Columns {
            separator,
            step,
            disc,
            from,
            to,
        })
    }

    /// A row under a header, with its number; `None` if the line is no row.
    pub(super) fn table_row(&self, columns: Columns) -> Option<(Attempt, Option<u64>)> {
        let cell = |column: usize| self.cells(columns.separator).nth(column);
        let stack = |column: usize| {
            cell(column).and_then(|cell| cell.stack(0).filter(|&(_, end)| end == cell.tokens.len()))
        };
        let disc = columns
            .disc
            .and_then(cell)
            .and_then(|cell| cell.disc(cell.skip(0, &[Kind::Disc])));
        cell(1)?;
        let attempt = match (columns.from.and_then(stack), stack(columns.to)) {
            (from, Some((to, _)))
                if disc.is_some() == columns.disc.is_some()
                    && from.is_some() == columns.from.is_some() =>
            {
                Attempt::Move(
                    Spelled::new(disc, from.map(|(from, _)| from), to, Form::Keyed),
                    self.tokens.len(),
                )
            }
            (None, None) if disc.is_none() => Attempt::Nothing,
            _ => Attempt::Broken(0, Expected::Move),
        };
        Some((
            attempt,
            columns.step.and_then(cell).and_then(|cell| cell.number(0)),
        ))
    }

    /// Looks only so far that a long line of many sentences is still read in linear time.
    pub(super) fn has_pipe_near(&self, at: usize) -> bool {
        const REACH: usize = 32;
        (at.saturating_sub(REACH)..at + REACH).any(|near| self.kind(near) == Kind::Pipe)
    }

    pub(super) fn has_any(&self, kinds: &[Kind]) -> bool {
        self.tokens.iter().any(|token| kinds.contains(&token.kind))
    }

    /// Whether the line is a heading, or introduces what follows.
    pub(super) fn is_heading(&self) -> bool {
        self.tokens.len() <= 4 || self.kind(self.tokens.len() - 1) == Kind::Colon
    }

    /// Whether a short sentence that is no move has enough of one to be a slip of the pen.
    pub(super) fn is_garbled_move(&self, at: usize) -> bool {
        const MAX_TOKENS: usize = 12;
        let stop = (at..at + MAX_TOKENS).find(|&at| self.kind(at) == Kind::Stop);
        let rest = at..stop.map_or(self.tokens.len(), |stop| stop + 1);
        let count = |kinds: &[Kind]| {
            rest.clone()
                .filter(|&at| kinds.contains(&self.kind(at)) && !self.is_atom(at))
                .count()
        };
        let begins = self.kind(at) == Kind::Verb
            || (self.kind(at + 1) == Kind::Arrow && rest.len() <= 4)
            || (self.kind(at) == Kind::Disc && self.is_atom(at + 1));
        let names_a_stack = |at: usize| {
            matches!(self.kind(at), Kind::From | Kind::To | Kind::Arrow)
                && self.stack(at + 1).is_some()
        };
        begins
            && rest.len() <= MAX_TOKENS
            && count(&[Kind::Word, Kind::Symbol]) <= 2
            && count(&[
                Kind::Discs,
                Kind::Is,
                Kind::Modal,
                Kind::LeadIn,
                Kind::Moves,
                Kind::State,
            ]) == 0
            && self.kind(self.tokens.len() - 1) != Kind::Colon
            && (rest.clone().any(names_a_stack) || (rest.len() == 2 && self.kind(at) == Kind::Disc))
    }
}
