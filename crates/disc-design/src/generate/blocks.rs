//! Draws problems of blocks, with every arrangement as likely as any other.

use disc_core::{Disc, Fact, Goal, Position, PositionError, Puzzle};

use super::random::Random;

/// Another start and goal for the pattern's blocks. If its goal is facts, the new one says only which
/// blocks lie on which, as the goals of the planning competition and PlanBench do.
pub(super) fn draw(pattern: &Puzzle, random: &mut Random) -> Result<Puzzle, PositionError> {
    let (start, goal) = (arrangement(pattern, random)?, arrangement(pattern, random)?);
    let goal = match pattern.goal() {
        Goal::Facts(_) => Goal::Facts(
            Fact::all_of(&goal)
                .into_iter()
                .filter(|fact| matches!(fact, Fact::On(..)))
                .collect(),
        ),
        _ => Goal::Position(goal),
    };
    pattern.with_start(start)?.with_goal(goal)
}

/// The Lah number L(n, k) counts the arrangements with k towers, and each comes from as many orders
/// of the blocks with k − 1 cuts.
fn arrangement(pattern: &Puzzle, random: &mut Random) -> Result<Position, PositionError> {
    let count = pattern.start().disc_count();
    let (mut weight, mut total, mut totals) = (1.0, 0.0, Vec::new());
    for towers in 1..=count {
        total += weight;
        totals.push(total);
        weight *= (count - towers) as f64 / (towers * (towers + 1)) as f64;
    }
    let mut digit = || random.below(1 << 26) as f64;
    let point = total * (digit() + digit() / f64::from(1 << 26)) / f64::from(1 << 26);
    let cuts = totals
        .partition_point(|&total| total <= point)
        .min(count - 1);
    let (mut blocks, mut is_cut): (Vec<Disc>, Vec<bool>) = (
        (1..=count as Disc).collect(),
        (1..count).map(|gap| gap <= cuts).collect(),
    );
    random.shuffle(&mut blocks);
    random.shuffle(&mut is_cut);
    let mut is_cut = is_cut.into_iter();
    let mut towers = vec![Vec::new()];
    for block in blocks {
        towers
            .last_mut()
            .into_iter()
            .for_each(|tower| tower.push(block));
        towers.extend(is_cut.next().filter(|&is_cut| is_cut).map(|_| Vec::new()));
    }
    pattern.arrange(towers)
}
