//! Ball and water sort, against a plain breadth-first search over sorted tubes.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use disc_solver::disc_core::PuzzleReader;
use disc_solver::{Goal, Outcome, Puzzle, RuleSet, Rules, Solver};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::timing::{race, report, timed};

/// A level is compared only if the peer takes so many seconds.
const SLOW: f64 = 0.25;
const LEVELS_PER_SIZE: u64 = 5;

pub fn run(with_peer: bool) -> Result<()> {
    let solver = Solver::new()
        .with_threads(1)
        .with_time_limit(Duration::from_secs(10));
    for line in include_str!("../../../tests/data/tubes.jsonl")
        .lines()
        .filter(|_| with_peer)
    {
        let row: Value = serde_json::from_str(line)?;
        let rule_set =
            RuleSet::from_code(row["rules"].as_str().unwrap_or_default()).unwrap_or_default();
        let level = PuzzleReader::new(rule_set)
            .with_height(row["height"].as_u64().unwrap_or(0) as usize)
            .read(&row["start"].to_string(), "grouped")?;
        let (peer, minimum) = timed(|| breadth_first(&level));
        ensure!(
            solver
                .solve_puzzle(&level)?
                .solved()
                .map(|solution| solution.length())
                == minimum
        );
        if peer > SLOW {
            let [ours] = race(9, [&mut || _ = black_box(solver.solve_puzzle(&level))]);
            report(row["id"].as_str().unwrap_or_default(), ours, Some(peer));
        }
    }
    for (rule_set, empty, sizes) in [
        (RuleSet::Ball, 2, [14, 20, 100]),
        (RuleSet::Water, 2, [14, 20, 100]),
        (RuleSet::Ball, 3, [18, 20, 22]),
        (RuleSet::Water, 3, [20, 26, 30]),
    ] {
        for colours in sizes {
            let (mut solved, mut unsolvable, mut slowest) = (0, 0, 0f64);
            for seed in 0..LEVELS_PER_SIZE {
                let level = shuffled(rule_set, colours, empty, seed)?;
                let (seconds, outcome) = timed(|| solver.solve_puzzle(&level));
                match outcome? {
                    Outcome::Solved(_) => solved += 1,
                    Outcome::Unreachable => unsolvable += 1,
                    Outcome::GaveUp(_) => {}
                }
                slowest = slowest.max(seconds);
            }
            let title = format!(
                "{rule_set}, {colours} colours, {empty} empty: of {LEVELS_PER_SIZE}, {solved} minima and {unsolvable} without a solution; the slowest"
            );
            report(&title, slowest, None);
        }
    }
    Ok(())
}

fn shuffled(rule_set: RuleSet, colours: usize, empty: usize, seed: u64) -> Result<Puzzle> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut discs: Vec<usize> = (0..4 * colours).map(|disc| disc / 4 + 1).collect();
    (1..discs.len()).for_each(|last| discs.swap(last, random.next_u32() as usize % (last + 1)));
    let tubes = discs.chunks(4).chain(std::iter::repeat_n(&[][..], empty));
    Ok(Puzzle::new(
        Rules::board(&vec![4; colours + empty])?,
        rule_set,
        tubes,
        Goal::Grouped,
    )?)
}

/// Up to 16 tubes, each with four bits a disc and its top in the lowest.
type Tubes = [u32; 16];

fn breadth_first(level: &Puzzle) -> Option<u128> {
    let (count, room, kinds) = (
        level.rules().stack_count(),
        level.rules().capacity(0)? as u32,
        level.kinds().collect::<Vec<_>>(),
    );
    let colour = |&disc: &u16| kinds.partition_point(|&kind| kind <= level.kind(disc)) as u32;
    let mut start: Tubes = [0; 16];
    level
        .start()
        .stacks()
        .zip(&mut start)
        .for_each(|(discs, tube)| {
            *tube = discs
                .iter()
                .map(colour)
                .fold(0, |tube, colour| tube << 4 | colour)
        });
    start[..count].sort_unstable();
    let height = |tube: u32| (32 - tube.leading_zeros()).div_ceil(4);
    let run =
        |tube: u32| ((tube ^ ((tube & 15) * 0x1111_1111)).trailing_zeros() / 4).min(height(tube));
    let is_goal = |tubes: &Tubes| {
        tubes.iter().filter(|&&tube| tube != 0).count() == kinds.len()
            && tubes.iter().all(|&tube| run(tube) == height(tube))
    };
    let (mut seen, mut layer) = (FxHashSet::from_iter([start]), vec![start]);
    for depth in 0.. {
        if layer.is_empty() || layer.iter().any(is_goal) {
            return (!layer.is_empty()).then_some(depth);
        }
        for tubes in std::mem::take(&mut layer) {
            for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
                let (source, target) = (tubes[from], tubes[to]);
                if from == to
                    || source == 0
                    || height(target) == room
                    || (target != 0 && target & 15 != source & 15)
                {
                    continue;
                }
                let mut next = tubes;
                for _ in 0..if level.facts().pours {
                    run(source).min(room - height(target))
                } else {
                    1
                } {
                    (next[from], next[to]) = (next[from] >> 4, next[to] << 4 | source & 15);
                }
                next[..count].sort_unstable();
                if seen.insert(next) {
                    layer.push(next);
                }
            }
        }
    }
    None
}
