//! A plan for the bay with a buffer.

use super::bay::{Bay, MAX_STACKS};

/// Stands for the buffer, or for no stack.
pub(super) const NOWHERE: u8 = MAX_STACKS as u8;

/// A plan with a buffer. Containers are numbered by rank, and equal ones as they come in the row.
#[derive(Clone)]
pub(super) struct Sketch {
    /// The stacks in the order in which they are cut down, and then the others.
    pub(super) order: Vec<u8>,
    /// By stack, how many containers stay.
    pub(super) kept: Vec<u8>,
    /// By container, the stack that it goes straight to.
    pub(super) targets: Vec<u8>,
    /// By container that is lifted, the stack that it ends on.
    pub(super) homes: Vec<u8>,
    /// How many containers wait.
    pub(super) waiting: u32,
}

impl Sketch {
    /// One that gives a search no hint.
    pub(super) fn blank(bay: &Bay) -> Self {
        let (count, nowhere) = (bay.rooms.len(), vec![NOWHERE; bay.containers]);
        Self {
            order: (0..count as u8).collect(),
            kept: vec![0; count],
            targets: nowhere.clone(),
            homes: nowhere,
            waiting: 0,
        }
    }

    /// Whether a container that is lifted goes to the buffer.
    pub(super) fn waits(&self, container: u8) -> bool {
        self.targets[usize::from(container)] == NOWHERE
    }
}
