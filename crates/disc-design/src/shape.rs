//! How a position's discs are spread.

use std::fmt;

use disc_core::{Position, Rules};

/// How a position's discs are spread over the stacks.
///
/// ```
/// use disc_design::{Position, Rules, Shape};
///
/// let rules = Rules::london();
/// assert_eq!(Shape::of(&rules, &Position::parse(&rules, "2,1/3/0")?), Shape::Partial);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// All on one stack.
    Tower,
    /// Neither a tower nor flat.
    Partial,
    /// As evenly as the board allows: no stack with room is two discs lower than another.
    Flat,
    /// A goal that is a condition, and so has no one shape.
    Any,
}

impl Shape {
    /// The shape of a position.
    pub fn of(rules: &Rules, position: &Position) -> Self {
        let heights = position.stacks().map(<[_]>::len);
        let tallest = heights.clone().max().unwrap_or(0);
        let has_room =
            |stack: usize, height: usize| rules.capacity(stack).is_none_or(|room| height < room);
        if tallest == position.disc_count() {
            Self::Tower
        } else if heights
            .enumerate()
            .any(|(stack, height)| height + 2 <= tallest && has_room(stack, height))
        {
            Self::Partial
        } else {
            Self::Flat
        }
    }

    /// A stable name for programs, such as `tower`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Tower => "tower",
            Self::Partial => "partial",
            Self::Flat => "flat",
            Self::Any => "any",
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
