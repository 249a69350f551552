//! Whether something that may be a broken move is an item of a list.

use super::list::List;
use crate::Unreadable;
use crate::event::{Force, Gap, Item, Style};
use crate::window::Site;

/// Something that may be a broken move, held until its neighbours are known.
pub(super) struct Doubt {
    pub(super) style: Style,
    pub(super) force: Force,
    pub(super) fault: Unreadable,
    pub(super) before: Gap,
    pub(super) since: Gap,
    pub(super) is_fenced: bool,
}

impl Doubt {
    /// Whether it has the form of the move after it, or of the list that that move goes on with.
    pub(super) fn stands_before<P>(
        &self,
        item: Item<'_>,
        list: &List<'_, P>,
        site: Site<'_>,
    ) -> bool {
        let is_inside =
            list.length > 0 && self.style.is_like(list.style) && list.style.lead == item.style.lead;
        let reach = if self.style.form.is_some() {
            Gap::Blank
        } else {
            Gap::Prose
        };
        let is_like = self.style.is_like(item.style) && self.since <= reach;
        let is_its_lead = self.style.form.is_none() && self.fault.place.line() == site.start.line;
        !is_its_lead
            && (is_inside || is_like || (self.force == Force::Firm && self.since == Gap::None))
    }

    /// Whether it is the last item of a list.
    pub(super) fn stands_after<P>(&self, list: &List<'_, P>) -> bool {
        let follows = self.before
            <= if self.force == Force::Firm {
                Gap::Heading
            } else {
                Gap::Blank
            };
        let is_outside = list.region.fence.is_some() && !self.is_fenced;
        follows && !is_outside && self.since < Gap::End && self.style.is_like(list.style)
    }
}
