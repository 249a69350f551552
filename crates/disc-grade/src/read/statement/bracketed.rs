//! Lists in brackets, where every item must be a move.

use disc_solver::SolveError;

use super::{Role, Statement};
use crate::Deviation;
use crate::read::grammar::{Attempt, Expected, Grammar};
use crate::read::list::{List, Standing};
use crate::read::vocabulary::Kind;

impl<'a> Statement<'_, 'a> {
    pub(super) fn open_list(&mut self, at: usize) -> &mut List<'a> {
        let place = self.place(at);
        self.context.junk_depth = 0;
        let list = self.context.lists.begin(Standing::Unclosed, place);
        list.is_bracketed = true;
        list
    }

    /// Reads one item of the list whose bracket is open.
    pub(super) fn item(&mut self, at: usize) -> Result<usize, SolveError> {
        let grammar = self.grammar;
        let (kind, is_top) = (grammar.kind(at), self.context.junk_depth == 0);
        let list = self.context.lists.open().expect("a list is open");
        match kind {
            Kind::Comma | Kind::Stop => {
                list.ends_in_a_comma = true;
                return Ok(at + 1);
            }
            Kind::Close if is_top => {
                if list.ends_in_a_comma {
                    list.deviations.note(Deviation::Wording, || {
                        self.line.place(grammar.tokens[at].span.start)
                    });
                }
                list.standing = if list.length == 0 && list.fault.is_none() {
                    Standing::Empty
                } else {
                    Standing::Complete
                };
                self.moves = 0;
                self.number = None;
                return Ok(at
                    + 1
                    + usize::from(list.is_tuple && grammar.kind(at + 1) == Kind::Close));
            }
            _ => {}
        }
        let form = list.last_form;
        let bare = || {
            Grammar {
                tokens: &grammar.tokens[..(at..at + 4)
                    .find(|&at| grammar.kind(at) == Kind::Close)
                    .unwrap_or(grammar.tokens.len())],
                ..grammar
            }
            .bare_move(at)
        };
        let attempt = match grammar.any_move(at) {
            Attempt::Nothing if is_top => bare().map_or(Attempt::Nothing, |(spelled, end)| {
                Attempt::Move(spelled, end)
            }),
            attempt => attempt,
        };
        let is_prose = at == 0
            && grammar.tokens[0].named.stack.is_none()
            && matches!(
                kind,
                Kind::Word | Kind::Cue | Kind::LeadIn | Kind::Article | Kind::Moves
            );
        match attempt {
            Attempt::Move(spelled, end) if form.is_none_or(|form| form == spelled.form) => {
                self.accept(spelled, at, end, Role::Step)?;
                return Ok(end);
            }
            // The list was given up without its bracket.
            Attempt::Nothing
                if (is_prose && grammar.kind(grammar.tokens.len() - 1) != Kind::Comma)
                    || (grammar.opens_list(at) && form.is_some()) =>
            {
                self.context.lists.end();
                self.moves = 0;
                return Ok(at);
            }
            Attempt::Broken(at, expected) => self.refuse(at, expected),
            _ => self.refuse(at, Expected::Move),
        }
        self.context.junk_depth = self.context.junk_depth + usize::from(kind == Kind::Open)
            - usize::from(kind == Kind::Close);
        Ok(at + 1)
    }
}
