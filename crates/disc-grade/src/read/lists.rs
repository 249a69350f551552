//! Where one list ends and the next begins, and which of them is the answer.

use std::mem::discriminant;

use disc_core::Problem;

use super::grammar::Form;
use super::list::{List, Standing};
use crate::{Deviation, Pick, Place};

/// What has come since the current list's last move.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Prose,
    /// The edge of a block of code.
    Fence,
    /// A tag, a total, or a word such as "final".
    Boundary,
}

pub(super) struct Lists<'a> {
    problem: &'a Problem,
    pick: Pick,
    pub(super) current: Option<List<'a>>,
    pub(super) mentioned: Option<List<'a>>,
    chosen: Option<List<'a>>,
    /// How many lists there have been, which also names the current one.
    pub(super) begun: u64,
    pub(super) gap: Gap,
    /// Whether the text is now talk about an answer already given.
    pub(super) in_aside: bool,
    /// Whether a blank line has come since the last move.
    pub(super) after_blank: bool,
    /// A count that was stated before its list.
    pub(super) early_count: Option<u64>,
}

impl<'a> Lists<'a> {
    pub(super) fn new(problem: &'a Problem, pick: Pick) -> Self {
        Self {
            problem,
            pick,
            current: None,
            mentioned: None,
            chosen: None,
            begun: 0,
            gap: Gap::None,
            in_aside: false,
            after_blank: false,
            early_count: None,
        }
    }

    pub(super) fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// The list whose bracket is still open.
    pub(super) fn open(&mut self) -> Option<&mut List<'a>> {
        self.current
            .as_mut()
            .filter(|list| list.standing == Standing::Unclosed)
    }

    pub(super) fn begin(&mut self, standing: Standing, place: Place) -> &mut List<'a> {
        self.end();
        (self.begun, self.gap) = (self.begun + 1, Gap::None);
        let list = self
            .current
            .insert(List::new(self.problem, standing, place));
        (list.stated_count, list.is_aside) = (self.early_count.take(), self.in_aside);
        list
    }

    /// The list that a move outside brackets belongs to. Its number decides, if it has one.
    pub(super) fn list_for(
        &mut self,
        form: Option<Form>,
        number: Option<u64>,
        place: impl FnOnce() -> Place,
    ) -> &mut List<'a> {
        let goes_on = self
            .current
            .as_ref()
            .filter(|list| !list.is_bracketed)
            .is_some_and(|list| match (number, list.last_number) {
                (Some(number), Some(last)) if number > last => true,
                (Some(2..), Some(_)) if self.gap == Gap::Boundary => false,
                (Some(..=1), _) => {
                    self.gap == Gap::None && number == Some(1) && list.last_number == number
                }
                _ => {
                    self.gap == Gap::None
                        || (self.gap == Gap::Prose
                            && (form.is_none()
                                || list.last_form.is_none_or(|last| {
                                    form.is_some_and(|form| {
                                        discriminant(&form) == discriminant(&last)
                                    })
                                })))
                }
            });
        if !goes_on {
            let last = self.current.as_ref().and_then(|list| list.last_number);
            let list = self.begin(Standing::Complete, place());
            if last.is_some() && number.is_some_and(|number| number > 1) {
                list.refuse(
                    list.place.clone(),
                    "this step replaces an earlier one; the list must be given again whole",
                );
            }
        }
        (self.gap, self.after_blank) = (Gap::None, false);
        let list = self.current.as_mut().expect("there is one, old or new");
        if number.is_some() {
            list.end_step();
        }
        (list.last_number, list.empty_step) = (number.or(list.last_number), None);
        list
    }

    pub(super) fn list_for_mention(&mut self, place: impl FnOnce() -> Place) -> &mut List<'a> {
        self.mentioned
            .get_or_insert_with(|| List::new(self.problem, Standing::Mentioned, place()))
    }

    /// Sets the current list aside, and keeps it if it has the best claim so far.
    pub(super) fn end(&mut self) {
        let Some(mut list) = self.current.take() else {
            return;
        };
        list.end_step();
        if list.standing == Standing::Unclosed {
            list.deviations
                .note(Deviation::UnclosedList, || list.place.clone());
        }
        let wins = |chosen: &List<'_>| {
            list.standing > chosen.standing
                || (list.standing == chosen.standing && self.pick == Pick::Last)
        };
        // Talk about an answer repeats it, or parts of it.
        let adds_nothing = |chosen: &List<'_>| {
            list.is_aside && (list.length <= chosen.length || list.fault.is_some())
        };
        if self
            .chosen
            .as_ref()
            .is_none_or(|chosen| wins(chosen) && !adds_nothing(chosen))
        {
            self.chosen = Some(list);
        }
    }

    /// Forgets every list so far.
    pub(super) fn discard(&mut self) {
        (self.current, self.mentioned, self.chosen, self.in_aside) = (None, None, None, false);
    }

    pub(super) fn finish(mut self) -> Option<List<'a>> {
        self.end();
        self.current = self.mentioned.take();
        self.end();
        let mut chosen = self.chosen?;
        if self.begun > 1 {
            chosen
                .deviations
                .note(Deviation::Drafts, || chosen.place.clone());
        }
        Some(chosen)
    }
}
