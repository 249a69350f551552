//! One module for each command, and what several share.

pub mod audit;
pub mod check;
pub mod describe;
pub mod generate;
pub mod hanoi;
mod outcome;
mod problem_set;
pub mod solve;
pub mod space;
pub mod table;
