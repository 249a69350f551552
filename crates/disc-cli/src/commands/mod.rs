//! One module for each command, and what several share.

pub mod audit;
pub mod check;
pub mod describe;
pub mod generate;
pub mod hanoi;
mod outcome;
pub mod play;
mod problem_set;
pub mod show;
pub mod solve;
pub mod space;
pub mod table;
mod verdict;
