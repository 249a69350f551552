//! Making and printing the moves of the classic tower.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::process::Command;

use anyhow::{Result, ensure};
use hanoi::{Move, Tower};

use super::timing::{race, report};
use crate::process::release_binary;

pub fn run() -> Result<()> {
    summing()?;
    if cfg!(target_os = "linux") {
        printing()
    } else {
        Ok(())
    }
}

fn recurse(
    discs: u16,
    from: usize,
    to: usize,
    spare: usize,
    visit: &mut impl FnMut(u16, usize, usize),
) {
    if discs > 0 {
        recurse(discs - 1, from, spare, to, visit);
        visit(discs, from, to);
        recurse(discs - 1, spare, to, from, visit);
    }
}

fn summing() -> Result<()> {
    const DISCS: u16 = 26;
    let weigh = |disc: u16, from: usize, to: usize| usize::from(disc) + 3 * from + to;
    let weigh_move = |step: Move| weigh(step.disc(), step.source(), step.destination());
    let tower = Tower::new(DISCS.into())?;
    let (mut recursed, mut summed, mut looped) = (0, 0, 0);
    let [recursion, sum, for_loop] = race(
        9,
        [
            &mut || {
                let mut total = 0;
                recurse(black_box(DISCS), 0, 2, 1, &mut |disc, from, to| {
                    total += weigh(disc, from, to)
                });
                recursed = total;
            },
            &mut || summed = black_box(tower).moves().map(weigh_move).sum(),
            &mut || {
                let mut total = 0;
                for step in black_box(tower).moves() {
                    total += weigh_move(step);
                }
                looped = total;
            },
        ],
    )
    .map(|seconds| seconds / tower.length() as f64);
    ensure!(summed == recursed && looped == recursed);
    report(
        "a move from the iterator, with `sum`, against recursion",
        sum,
        Some(recursion),
    );
    report(
        "a move from the iterator, with `for`, against recursion",
        for_loop,
        Some(recursion),
    );
    Ok(())
}

/// Runs a shell line on one core. `$0` is the command.
pub fn pinned(line: &str, binary: &std::path::Path) {
    let status = Command::new("taskset")
        .args(["-c", "0", "bash", "-o", "pipefail", "-c", line])
        .arg(binary)
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "`taskset -c 0 {line}` failed"
    );
}

fn printing() -> Result<()> {
    let binary = release_binary()?;
    let bytes: u64 = (1..=26)
        .map(|disc: u64| (1 << (26 - disc)) * format!("Disc {disc} from A to B\n").len() as u64)
        .sum();
    let drain = "dd of=/dev/null bs=128k status=none";
    let [ours, peer] = race(
        7,
        [
            &mut || pinned(&format!("\"$0\" hanoi 26 | {drain}"), &binary),
            &mut || {
                pinned(
                    &format!(
                        "dd if=/dev/zero bs=128k count={} status=none | {drain}",
                        bytes >> 17
                    ),
                    &binary,
                )
            },
        ],
    );
    report(
        "`disc hanoi 26` through a pipe, on one core, against `dd`",
        ours,
        Some(peer),
    );

    let [plain] = race(
        1,
        [&mut || writeln_loop().expect("/dev/null takes anything")],
    );
    for notation in ["arrow", "recipe", "sentence", "numbers", "pegs"] {
        let [ours] = race(
            5,
            [&mut || {
                pinned(
                    &format!("\"$0\" hanoi 26 --notation {notation} >/dev/null"),
                    &binary,
                )
            }],
        );
        report(
            &format!(
                "`disc hanoi 26` as `{notation}` to /dev/null, against `writeln!` of `recipe`"
            ),
            ours,
            Some(plain),
        );
    }
    Ok(())
}

fn writeln_loop() -> io::Result<()> {
    let mut out = BufWriter::with_capacity(128 << 10, File::create("/dev/null")?);
    let (names, mut outcome) = (["A", "B", "C"], Ok(()));
    recurse(26, 0, 2, 1, &mut |disc, from, to| {
        outcome = writeln!(out, "Disc {disc} from {} to {}", names[from], names[to])
    });
    outcome.and_then(|()| out.flush())
}
