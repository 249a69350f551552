//! One list of moves in an answer, replayed as it is read.

use disc_core::{Move, Notation, Problem, WrittenMove};
use disc_solver::SolveError;

use super::grammar::{Form, Peg, Spelled};
use crate::deviation::Deviations;
use crate::oracle::Oracle;
use crate::replay::Replay;
use crate::{Deviation, PegBase, Place, Unreadable};

/// How good a claim a list has to be the answer. It never depends on how the moves fare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Empty,
    /// Moves in the middle of sentences.
    Mentioned,
    Unclosed,
    Complete,
}

pub(crate) struct List<'a> {
    problem: &'a Problem,
    pub(super) standing: Standing,
    pub(crate) place: Place,
    /// With pegs counted from 0, and from 1. Which is meant may show only at the last move.
    replays: [Replay<'a>; 2],
    /// Whether the number of the last peg from 1, or a 0, rules out that base.
    ruled_out: [bool; 2],
    has_numbered_pegs: bool,
    pub(super) first: Option<Spelled>,
    pub(super) last_form: Option<Form>,
    pub(super) is_bracketed: bool,
    pub(super) is_tuple: bool,
    /// Whether it stands under a heading such as "Verification".
    pub(super) is_aside: bool,
    pub(super) ends_in_a_comma: bool,
    /// The last move, if it had a number of its own.
    pub(super) last_numbered: Option<Spelled>,
    /// A numbered step that has had no move yet.
    pub(super) empty_step: Option<Place>,
    pub(super) last_number: Option<u64>,
    pub(super) length: u64,
    pub(crate) stated_count: Option<u64>,
    pub(crate) deviations: Deviations,
    pub(crate) fault: Option<Unreadable>,
}

impl<'a> List<'a> {
    pub(super) fn new(problem: &'a Problem, standing: Standing, place: Place) -> Self {
        Self {
            problem,
            standing,
            place,
            replays: [Replay::new(problem), Replay::new(problem)],
            ruled_out: [false; 2],
            has_numbered_pegs: false,
            first: None,
            last_form: None,
            is_bracketed: false,
            is_tuple: false,
            is_aside: false,
            ends_in_a_comma: false,
            last_numbered: None,
            empty_step: None,
            last_number: None,
            length: 0,
            stated_count: None,
            deviations: Deviations::default(),
            fault: None,
        }
    }

    pub(crate) fn notation(&self) -> Option<Notation> {
        match self.first {
            _ if self.is_tuple => Some(Notation::Tuple),
            first => first.map(|first| first.notation),
        }
    }

    pub(super) fn play(
        &mut self,
        spelled: Spelled,
        line: u64,
        place: impl Fn() -> Place,
        oracle: &mut Oracle<'_>,
    ) -> Result<(), SolveError> {
        for peg in [spelled.from, Some(spelled.to)] {
            if let Some(Peg::Numbered(number)) = peg {
                if !std::mem::replace(&mut self.has_numbered_pegs, true) {
                    self.replays[1] = self.replays[0].clone();
                }
                self.ruled_out[0] |= usize::from(number) == self.problem.rules().stack_count();
                self.ruled_out[1] |= number == 0;
            }
        }
        self.replay(&written(spelled), line, place, oracle)
    }

    /// Plays a move, under each base, whose numbers have been noted already.
    #[inline]
    pub(super) fn replay(
        &mut self,
        moves: &[WrittenMove; 2],
        line: u64,
        place: impl Fn() -> Place,
        oracle: &mut Oracle<'_>,
    ) -> Result<(), SolveError> {
        self.length += 1;
        if self.fault.is_some() {
            return Ok(());
        }
        self.replays[0].play(moves[0], line, &place, oracle)?;
        if self.has_numbered_pegs {
            self.replays[1].play(moves[1], line, &place, oracle)?;
        }
        Ok(())
    }

    pub(super) fn refuse(&mut self, place: Place, reason: &str) {
        self.fault.get_or_insert_with(|| Unreadable {
            place,
            reason: reason.to_owned(),
        });
    }

    /// Once a step is over, it must have had a move.
    pub(super) fn end_step(&mut self) {
        if let Some(place) = self.empty_step.take() {
            self.refuse(place, "this step has no move that can be read");
        }
    }

    /// Notes how `text` departs from the way that its notation writes the move.
    pub(super) fn compare(&mut self, spelled: Spelled, text: &str, place: impl Fn() -> Place) {
        let first = *self.first.get_or_insert(spelled);
        self.last_form = Some(spelled.form);
        if spelled.notation != first.notation {
            self.deviations.note(Deviation::MixedNotation, &place);
        }
        let notation = if self.is_tuple {
            Notation::Tuple
        } else {
            spelled.notation
        };
        if notation.is_list() != self.is_bracketed {
            self.deviations.note(Deviation::Layout, &place);
        }
        let step = written(spelled)[usual_base(notation)];
        let step = Move::new(
            step.disc().unwrap_or(0),
            step.source().unwrap_or(0),
            step.destination(),
        );
        // A 0 where pegs count from 1 cannot be written, and is noted as another base.
        if self.deviations.has(Deviation::Wording)
            || step.source().max(step.destination()) == usize::from(u16::MAX)
        {
            return;
        }
        let proper = notation.format_move(self.problem.names(), step);
        let squeeze = |text: &str| text.split_whitespace().collect::<String>();
        let deviation = match () {
            () if text == proper => return,
            () if squeeze(text) == squeeze(&proper) && notation.is_list() => return,
            () if squeeze(text) == squeeze(&proper) => Deviation::Spacing,
            () if squeeze(text).to_lowercase() == squeeze(&proper).to_lowercase() => {
                Deviation::LetterCase
            }
            () => Deviation::Wording,
        };
        self.deviations.note(deviation, place);
    }

    /// The replay under the base that is asked for, or else that the numbers allow.
    pub(crate) fn take_replay(&mut self, asked: Option<PegBase>) -> Replay<'a> {
        let usual = self.notation().map_or(1, usual_base);
        let base = match asked {
            _ if !self.has_numbered_pegs => 0,
            Some(PegBase::Zero) => 0,
            Some(PegBase::One) => 1,
            None if self.ruled_out[usual] && !self.ruled_out[1 - usual] => {
                self.deviations
                    .note(Deviation::PegBase, || self.place.clone());
                1 - usual
            }
            None => usual,
        };
        std::mem::replace(&mut self.replays[base], Replay::new(self.problem))
    }
}

fn usual_base(notation: Notation) -> usize {
    usize::from(notation != Notation::Triples)
}

/// With pegs counted from 0, and from 1.
pub(super) fn written(spelled: Spelled) -> [WrittenMove; 2] {
    [0, 1].map(|base| written_from(spelled, base))
}

fn written_from(spelled: Spelled, base: usize) -> WrittenMove {
    let stack = |peg: Peg| match peg {
        Peg::Named(stack) => usize::from(stack),
        Peg::Numbered(number) => usize::from(number).wrapping_sub(base),
    };
    match (spelled.disc, spelled.from.map(stack), stack(spelled.to)) {
        (Some(disc), Some(from), to) => Move::new(disc, from, to).into(),
        (None, Some(from), to) => WrittenMove::between(from, to),
        (disc, None, to) => WrittenMove::disc_to(disc.unwrap_or(0), to),
    }
}
