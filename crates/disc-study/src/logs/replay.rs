//! Judges one attempt's play, and checks it against what its log says.

use disc_core::Puzzle;
use disc_grade::Verdict;

use super::Logs;
use super::attempts::{Attempt, JOINT, Play};
use super::formats::Format;
use crate::error::{Context, Result, bail, ensure};
use disc_api::reply::{Count, Stacks, Trial};
use disc_api::{Engine, Spec, to_json};

impl Logs {
    /// Fills in how a trial went. It has its figures already.
    pub(super) fn replay(
        &self,
        engine: &Engine,
        attempt: &Attempt,
        puzzle: &Puzzle,
        trial: &mut Trial,
    ) -> Result<()> {
        let (attempts, run) = (&self.attempts, self.attempts.run(attempt));
        let mut spec = self.defaults.for_trial(puzzle.clone());
        let position = |text: &str| -> Result<String> {
            let options = if run.format.is_bottom_first() {
                &Spec::new()
            } else {
                &self.defaults
            };
            let stacks = options.position_of(puzzle, text);
            Ok(to_json(
                &stacks.context(format_args!("bad position {text}"))?,
            ))
        };
        let answer = match attempt.play {
            Play::Fault(_) => unreachable!("such an attempt has no puzzle"),
            Play::Count(steps) => {
                return settle_summary(trial, steps.into(), attempt.stated_solved == Some(true));
            }
            Play::Answer(text) => attempts.text(text).to_owned(),
            Play::Moves(steps) => {
                let steps = attempts.steps(steps);
                if spec.peg_base().is_none() && !steps.is_empty() {
                    let base = match run.format {
                        Format::JsPsych => 0,
                        _ => self.base(run.file, puzzle.rules().stack_count())?,
                    };
                    spec = spec.with("peg_base", base)?;
                }
                steps.into_iter().map(move_as_json).collect()
            }
            Play::Positions(steps) => {
                let mut lines = vec![to_json(&Stacks::new(
                    puzzle.start().clone(),
                    puzzle.names(),
                ))];
                for text in attempts.steps(steps) {
                    lines.push(position(text)?);
                }
                lines.dedup();
                if lines.len() > 1 {
                    lines.join("\n")
                } else {
                    String::new()
                }
            }
        };
        let checked = engine.check(&spec, answer.as_bytes())?;
        if let Some(unreadable) = checked.unreadable {
            bail!("its moves cannot be read: {}", unreadable.message);
        }
        if let Some(illegal) = checked
            .first_illegal
            .as_ref()
            .filter(|_| run.format.is_written_by_a_program())
        {
            bail!(
                "move {} cannot be made on this board ({}), so the board is wrong or the log is damaged",
                illegal.number,
                illegal.reason
            );
        }
        let is_solved = matches!(
            checked.verdict,
            Verdict::Optimal | Verdict::Longer | Verdict::Solved
        );
        ensure!(
            attempt
                .stated_solved
                .is_none_or(|stated| stated == is_solved),
            "the log's moves and its word on whether they solve the problem disagree"
        );
        if let Some(end) = attempt.stated_end {
            ensure!(
                position(attempts.text(end))? == to_json(&checked.position),
                "the log's moves do not lead to its final_state"
            );
        }
        settle(
            trial,
            checked.length.to_u128().unwrap_or(u128::MAX),
            is_solved,
        );
        trial.put_backs = Some(u64::from(attempt.put_backs) + checked.put_backs());
        trial.first_wasted = checked.first_wasted;
        trial.first_illegal = checked.first_illegal.map(|illegal| illegal.number);
        trial.limit = trial.limit.or(checked.limit);
        Ok(())
    }
}

fn move_as_json(step: &str) -> String {
    let (from, to) = step.split_once(JOINT).unwrap_or_default();
    let [from, to] = [from, to].map(|peg| {
        if peg.parse::<u64>().is_ok() {
            peg.to_owned()
        } else {
            to_json(&peg)
        }
    });
    format!("{{\"from\":{from},\"to\":{to}}}\n")
}

/// PEBL's summary counts a ball that is put back as a step, so more steps than the minimum may
/// still be the fewest moves.
fn settle_summary(trial: &mut Trial, steps: u128, is_solved: bool) -> Result<()> {
    let is_short = trial
        .figures
        .as_ref()
        .is_some_and(|figures| figures.minimum > steps.into());
    ensure!(
        !(is_solved && is_short),
        "the log has it solved in fewer moves than this board allows, so the board is wrong"
    );
    settle(trial, steps, is_solved);
    if trial.optimal == Some(true) {
        trial.put_backs = Some(0);
    } else if is_solved {
        trial.optimal = None;
        trial.notes.push(
            "a summary counts a ball that is put back as a step, so moves and excess may be too high, and whether the trial is optimal is not known; give PEBL's log of positions too".to_owned(),
        );
    }
    Ok(())
}

fn settle(trial: &mut Trial, moves: u128, is_solved: bool) {
    let minimum = trial
        .figures
        .as_ref()
        .and_then(|figures| figures.minimum.to_u128());
    let excess = minimum.filter(|_| is_solved).map(|minimum| moves - minimum);
    trial.moves = Some(moves.into());
    trial.solved = Some(is_solved);
    trial.excess = excess.map(Count::from);
    trial.optimal = if is_solved {
        excess.map(|excess| excess == 0)
    } else {
        Some(false)
    };
}
