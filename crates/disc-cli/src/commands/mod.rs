//! One module for each command, and what `solve` and `hanoi` share.

pub mod check;
pub mod hanoi;
mod outcome;
pub mod solve;
pub mod space;
pub mod table;
