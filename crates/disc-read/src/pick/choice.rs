//! Which of the lists in a reply is its answer.

use crate::Player;
use disc_core::Puzzle;

use super::list::{List, Rank};
use crate::event::Lead;
use crate::grammar::{Expected, Form};
use crate::{Deviation, Pick, Unreadable};

pub(crate) struct Choice<'a, P> {
    puzzle: &'a Puzzle,
    pick: Pick,
    pub(crate) chosen: Option<List<'a, P>>,
    /// The other lists, if they are wanted.
    pub(crate) others: Option<Vec<List<'a, P>>>,
    /// How many lists there have been, thinking included.
    pub(crate) lists: u64,
    /// The first broken move outside any list, which says why a reply may have no list.
    pub(crate) cause: Option<Unreadable>,
}

impl<'a, P: Player> Choice<'a, P> {
    pub(crate) fn new(puzzle: &'a Puzzle, pick: Pick, keeps_others: bool) -> Self {
        Self {
            puzzle,
            pick,
            chosen: None,
            others: keeps_others.then(Vec::new),
            lists: 0,
            cause: None,
        }
    }

    pub(crate) fn explain(&self, expected: Expected) -> String {
        let stacks = self.puzzle.names().stacks();
        let more = if stacks.len() > 8 { ", …" } else { "" };
        match expected {
            Expected::Stack => format!(
                "expected a stack: {}{more}",
                stacks[..stacks.len().min(8)].join(", ")
            ),
            Expected::Disc => "expected one disc, by its number or its name".to_owned(),
            Expected::Move => "expected one move, in the same form as any others".to_owned(),
        }
    }

    pub(crate) fn offer(&mut self, list: Option<List<'a, P>>) {
        let Some(mut list) = list else { return };
        list.finish();
        if list.length == 0 && list.rank == Rank::Implied {
            return;
        }
        // Code has empty lists, and a description of the format has lists of words.
        let is_plain = list.region.fence.is_none() && list.fault.is_none();
        let is_broken = list.style.lead != Lead::Bracket && list.fault.is_some();
        let is_meant = list.is_labelled && (is_plain || is_broken);
        if list.length == 0 && !is_meant && !list.is_truncated {
            (list.rank, list.region.marker) = (Rank::Empty, None);
        }
        self.lists += u64::from(list.rank >= Rank::Prose);
        let counts =
            !list.region.is_thinking && (self.pick != Pick::Marked || list.region.marker.is_some());
        let wins = counts
            && self
                .chosen
                .as_ref()
                .is_none_or(|chosen| self.replaces(&list, chosen));
        let loser = if wins {
            self.chosen.replace(list)
        } else {
            Some(list)
        };
        self.keep(loser);
    }

    /// A marked answer in which no list was found.
    pub(crate) fn offer_blank(&mut self, blank: List<'a, P>) {
        let is_later = |chosen: &List<'_, P>| match self.pick {
            Pick::First => chosen.region.marker.is_none(),
            _ => chosen.region.marker < blank.region.marker,
        };
        if !blank.region.is_thinking && self.chosen.as_ref().is_none_or(is_later) {
            let loser = self.chosen.replace(blank);
            self.keep(loser);
        }
    }

    fn keep(&mut self, list: Option<List<'a, P>>) {
        if let Some((others, list)) = self.others.as_mut().zip(list) {
            others.extend((list.length > 0).then_some(list));
        }
    }

    /// All that came before was thinking.
    pub(crate) fn discard(&mut self) {
        let chosen = self.chosen.take();
        self.keep(chosen);
        self.others
            .iter_mut()
            .flatten()
            .for_each(|list| list.region.is_thinking = true);
        self.cause = None;
    }

    fn replaces(&self, later: &List<'_, P>, earlier: &List<'_, P>) -> bool {
        let is_marked = |list: &List<'_, P>| list.region.marker.is_some();
        if self.pick == Pick::First {
            let claim = |list: &List<'_, P>| {
                (
                    is_marked(list),
                    list.rank,
                    !list.deviations.has(Deviation::UnclosedList),
                )
            };
            return claim(later) > claim(earlier);
        }
        // A copy of the answer that is cut off takes nothing from it, unless a title makes it a
        // draft.
        let is_titled = later.is_labelled && !is_marked(later);
        let is_equal = is_marked(later) == is_marked(earlier) && later.rank == earlier.rank;
        let is_copy = later.length > 0
            && earlier.written.starts_with(&later.written)
            && later.length < earlier.length;
        if later.is_truncated && is_equal && is_copy && !is_titled {
            return false;
        } else if later.region.marker != earlier.region.marker {
            return later.region.marker > earlier.region.marker;
        } else if later.is_labelled && later.rank >= Rank::Prose {
            return true;
        }
        let is_bare = matches!(later.style.form, Some(Form::Bare(_) | Form::Dash));
        let is_picture = is_bare && later.style.form != earlier.style.form && later.length == 1;
        match later.rank.cmp(&earlier.rank) {
            std::cmp::Ordering::Equal if later.rank == Rank::Implied => {
                later.length >= earlier.length
            }
            std::cmp::Ordering::Equal => !explains(later, earlier) && !retells(later, earlier),
            order => order.is_gt() && !(is_picture && earlier.rank == Rank::Prose),
        }
    }
}

/// An explanation quotes a few moves in its own way. A new draft is whole, or written as the last.
fn explains<P>(later: &List<'_, P>, earlier: &List<'_, P>) -> bool {
    let items = later.length + later.broken;
    let is_other = later.style != earlier.style && later.style.lead != Lead::Bracket;
    let is_example = later.style.lead == Lead::Bracket && items == 1 && later.is_wordy;
    (later.is_outline || is_other || is_example)
        && items < earlier.length
        && items <= earlier.length.div_ceil(2)
}

/// A walk through the answer's steps in other words, not all of which can be read as moves.
fn retells<P>(later: &List<'_, P>, earlier: &List<'_, P>) -> bool {
    let mut moves = earlier.written.iter();
    later.is_outline
        && !later.is_truncated
        && (later.notation != earlier.notation || earlier.last.is_some_and(|last| last.is_action()))
        && later.length < earlier.length
        && later.step.is_some_and(|step| step.number <= earlier.length)
        && later.written.iter().all(|told| {
            (told.from.is_none() || told.is_action()) && moves.any(|it| it.agrees_with(*told))
        })
}
