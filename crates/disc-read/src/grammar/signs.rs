//! What the layout around moves can say: a step's number, an opening, or a stated count.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) number: u64,
    pub(crate) kind: Numbering,
}

impl Step {
    pub(crate) fn is_row(self) -> bool {
        self.kind == Numbering::Row
    }

    pub(crate) fn leads_to(self, next: Self) -> bool {
        let is_same_kind = (self.kind == Numbering::Worded) == (next.kind == Numbering::Worded);
        is_same_kind && self.number.checked_add(1) == Some(next.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// `1.`
    Plain,
    /// `Step 1`
    Worded,
    /// `1:`, which may be a disc instead.
    Colon,
    /// A table's row, which a later row of its number corrects.
    Row,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    List,
    /// The tuple notation, with its count.
    Tuple(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stated {
    /// `7 moves needed`, and nothing else.
    Total,
    /// `7`, and nothing else.
    Alone,
    /// `Moves: 7`
    Field,
    /// "… takes 7 moves."
    InProse,
}
