//! Exact distances by breadth-first search, for auditing the solvers. Only tests and fuzz targets use
//! this crate.
//!
//! It has its own positions and its own rules of play. It prunes nothing, and merges no positions.
//!
//! ```
//! use disc_plain::{Board, Row, Rule, Space};
//!
//! let space = Space::whole(&Board::new(Rule::Size, &[3, 3, 3]), &[1, 2, 3]);
//! let left = space.distances_to(|row| row.stack(2).len() == 3);
//! assert_eq!(left[space.number(&Row::new([&[3, 2, 1][..], &[], &[]]))], Some(7));
//! ```

mod board;
mod case;
mod convert;
mod dice;
mod findings;
mod row;
mod space;

pub use board::{Board, Rule};
pub use case::Case;
pub use dice::Dice;
pub use findings::{assert_finding, assert_solves, hard_limits, stop_after};
pub use row::Row;
pub use space::{Distances, Space};
