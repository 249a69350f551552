//! Building tables, and opening one.

use std::hint::black_box;

use anyhow::{Result, ensure};
use disc_solver::{Rules, Solver, Table};

use super::free_peer::Board;
use super::problems;
use super::timing::{race, report, timed};

pub fn run(with_peer: bool) -> Result<()> {
    let [one, two] = [1, 2].map(|threads| Solver::new().with_threads(threads));
    for (capacity, discs, rounds) in [(4, 8, 101), (5, 10, 9)] {
        let rules = Rules::board(&[capacity; 3])?;
        let title = format!("table of {discs} discs on {capacity},{capacity},{capacity}");
        let table = two.build_table(&rules, discs)?;
        let build = |solver: &Solver| _ = black_box(solver.build_table(&rules, discs));
        // Two builds that share nothing show what this machine's second core can give at most.
        let mut apart = || {
            std::thread::scope(|scope| {
                scope.spawn(|| build(&one));
                build(&one);
            })
        };
        let [alone, together, both] = race(
            rounds,
            [&mut || build(&one), &mut || build(&two), &mut apart],
        );

        let board = Board::<3>::new(&rules);
        let root = board.pack(problems::random(&rules, discs as u16, 1)?[0].start());
        let peer = with_peer.then(|| timed(|| board.reach(root)));
        ensure!(peer.is_none_or(|(_, reached)| reached as u64 == table.position_count()));
        let per_position = peer.map(|(seconds, reached)| seconds / reached as f64);
        report(
            &format!("{title}: a position, one thread"),
            alone / table.as_bytes().len() as f64,
            per_position,
        );
        report(
            &format!("{title}: two threads against one"),
            together,
            Some(alone),
        );

        report(
            &format!("{title}: two separate builds at once against in turn"),
            both,
            Some(2.0 * alone),
        );

        let folder = tempfile::tempdir()?;
        let path = folder.path().join("bench.dtab");
        table.save(&path)?;
        let [open] = race(rounds, [&mut || _ = black_box(Table::open(&path))]);
        report(
            &format!("{title}: opening against building on two threads"),
            open,
            Some(together),
        );
    }
    Ok(())
}
