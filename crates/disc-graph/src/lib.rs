//! What the methods of `disc-solver` share: sets of positions, and what a board allows. It is internal
//! to those crates.

mod distances;
mod folding;
mod packed_set;
mod position_set;
pub mod reach;

pub use distances::distances;
pub use folding::Folding;
pub use packed_set::PackedSet;
pub use position_set::PositionSet;
