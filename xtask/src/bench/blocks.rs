//! Blocks world, against another solver's command if one is given.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use disc_solver::{Outcome, Puzzle, RuleSet, Solver};
use serde_json::Value;

use super::timing::{race, report, timed};

/// `file` has problems as JSON Lines, in place of those of the tests.
pub fn run(peer: Option<&Path>, file: Option<&Path>) -> Result<()> {
    let text = file.map_or(
        Ok(include_str!("../../../tests/data/blocks.jsonl").to_owned()),
        std::fs::read_to_string,
    )?;
    let read = |line: &str| -> Result<(Value, Puzzle)> {
        let row: Value = serde_json::from_str(line)?;
        let puzzle = Puzzle::parse(
            RuleSet::Blocks,
            &row["start"].to_string(),
            &row["goal"].to_string(),
        )?;
        Ok((row, puzzle))
    };
    let problems: Vec<(Value, Puzzle)> = text.lines().map(read).collect::<Result<_>>()?;
    let solver = Solver::new()
        .with_threads(1)
        .with_time_limit(Duration::from_secs(60));
    let size = |puzzle: &Puzzle| puzzle.start().disc_count();
    for class in problems.chunk_by(|a, b| size(&a.1) == size(&b.1)) {
        let (blocks, mut ours, mut theirs) = (size(&class[0].1), Vec::new(), Vec::new());
        for (row, puzzle) in class {
            let (mut seconds, outcome) = timed(|| solver.solve_puzzle(puzzle));
            let minimum = match outcome? {
                Outcome::GaveUp(bounds) => {
                    let best = bounds.best().context("blocks always have a plan")?.length();
                    report(
                        &format!(
                            "{blocks} blocks, open at {} to {best} moves",
                            bounds.lower_bound()
                        ),
                        seconds,
                        None,
                    );
                    None
                }
                outcome => outcome.solved().map(|solution| solution.length()),
            };
            if seconds < 1.0 {
                [seconds] = race(3, [&mut || _ = black_box(solver.solve_puzzle(puzzle))]);
            }
            ours.push(seconds);
            let answer = peer.map(|peer| ask(peer, row)).transpose()?;
            theirs.extend(answer.map(|(_, seconds)| seconds));
            let others = [
                row["minimum"].as_u64(),
                answer.and_then(|(minimum, _)| minimum),
            ];
            let agrees = |other: u64| minimum.is_none_or(|minimum| minimum == other.into());
            ensure!(
                others.into_iter().flatten().all(agrees),
                "the minima of {} differ",
                row["id"]
            );
        }
        ours.sort_by(f64::total_cmp);
        theirs.sort_by(f64::total_cmp);
        let (count, median) = (class.len(), class.len() / 2);
        report(
            &format!("{blocks} blocks, the median of {count}"),
            ours[median],
            theirs.get(median).copied(),
        );
        report(
            &format!("{blocks} blocks, the slowest"),
            ours[count - 1],
            theirs.last().copied(),
        );
    }
    Ok(())
}

/// The peer takes a file with one row. It prints the minimum and its own seconds, or fails if it
/// gives up.
fn ask(peer: &Path, row: &Value) -> Result<(Option<u64>, f64)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, row.to_string())?;
    let (seconds, output) = timed(|| Command::new(peer).arg(file.path()).output());
    let output = output.with_context(|| format!("cannot run {}", peer.display()))?;
    if !output.status.success() {
        return Ok((None, seconds));
    }
    let text = String::from_utf8(output.stdout)?;
    let (minimum, seconds) = text
        .trim()
        .split_once(' ')
        .context("the peer gave no time")?;
    Ok((Some(minimum.parse()?), seconds.parse()?))
}
