//! Levels in which some cells are hidden until they come to the top.

use std::iter::repeat_n;

use super::{Goal, Puzzle};
use crate::Disc;

/// How a hidden cell is written.
pub(crate) const HIDDEN: &str = "?";

impl Puzzle {
    /// Whether this is a level with `?` for cells whose colours are not known.
    ///
    /// ```
    /// use disc_core::{Puzzle, RuleSet};
    ///
    /// assert!(Puzzle::parse(RuleSet::Ball, "?AB;?BA;", "grouped")?.is_hidden());
    /// // This one can only be an A.
    /// assert!(!Puzzle::parse(RuleSet::Ball, "?AB;BBA;", "grouped")?.is_hidden());
    /// # Ok::<(), disc_core::ProblemError>(())
    /// ```
    pub fn is_hidden(&self) -> bool {
        // If the cells all hold one colour that is seen nowhere, `?` is only that colour's name.
        let is_one_new_colour = |colours: &[Disc]| {
            let first_new = self.start.disc_count() as Disc + 1;
            colours.iter().all(|&colour| colour == first_new)
        };
        self.hidden_colours()
            .is_some_and(|colours| !is_one_new_colour(&colours))
    }

    /// The kind of a level's `?`, if it has any.
    #[doc(hidden)]
    pub fn hidden_kind(&self) -> Option<Disc> {
        if !self.facts().has_tubes || self.goal != Goal::Grouped {
            return None;
        }
        self.names.find_disc(HIDDEN).map(|disc| self.kind(disc))
    }

    /// What the hidden cells hold between them if each colour fills a tube, in ascending order.
    /// Colours that are seen nowhere are numbered after the discs. `None` if no cell is hidden, or
    /// the counts do not come out.
    #[doc(hidden)]
    pub fn hidden_colours(&self) -> Option<Vec<Disc>> {
        let hidden = self.hidden_kind()?;
        let (room, cells) = (self.largest_room()?, self.discs.count(hidden));
        let mut colours = Vec::new();
        for kind in self.kinds().filter(|&kind| kind != hidden) {
            colours.extend(repeat_n(kind, room.checked_sub(self.discs.count(kind))?));
            if colours.len() > cells {
                return None;
            }
        }
        let mut unseen = self.start.disc_count() as Disc;
        while colours.len() + room <= cells {
            unseen = unseen.checked_add(1)?;
            colours.extend(repeat_n(unseen, room));
        }
        (colours.len() == cells).then_some(colours)
    }
}
