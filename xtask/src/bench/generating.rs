//! `disc generate`, from its start to its last line.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use disc_solver::Rules;

use super::free_peer::Board;
use super::moves::pinned;
use super::problems;
use super::timing::{race, report};
use crate::process::release_binary;

const COMMAND: &str = "\"$0\" generate --board 4,4,4 --discs 8 --moves 18 --count 1000000 --seed 1";

pub fn run() -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let (binary, rules) = (release_binary()?, Rules::board(&[4; 3])?);
    pinned(
        &format!("test $({COMMAND} | sort -u | wc -l) = 1000000"),
        &binary,
    );
    let board = Board::<3>::new(&rules);
    let pairs = problems::random(&rules, 8, 5000)?;
    let pairs: Vec<(u64, u64)> = pairs
        .iter()
        .map(|pair| (board.pack(pair.start()), board.pack(pair.goal())))
        .collect();
    let mut found: HashSet<(u64, u64)> = HashSet::new();
    let [ours, peer] = race(
        5,
        [
            &mut || pinned(&format!("{COMMAND} >/dev/null"), &binary),
            &mut || {
                found.extend(
                    pairs
                        .iter()
                        .filter(|&&(start, goal)| board.bidirectional(start, goal) == Some(18)),
                )
            },
        ],
    );
    ensure!(!found.is_empty());
    let work = "an 18-move problem for 8 discs on 4,4,4, of a million, on one core";
    report(work, ours / 1e6, Some(peer / found.len() as f64));
    report(
        "the same, against one pair that the peer solves, of any length",
        ours / 1e6,
        Some(peer / pairs.len() as f64),
    );
    Ok(())
}
