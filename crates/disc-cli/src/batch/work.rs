//! Works on rows in parallel within one memory limit, and keeps count of how they went.

use std::collections::BTreeMap;
use std::io;
use std::sync::{PoisonError, RwLock};

use anyhow::Result;
use disc_solver::Solver;

use super::{Row, ordered};
use crate::limits::{self, ProgressLine};
use crate::status::Status;
use crate::terminal::{self, counted};

/// `work` also says whether more memory might give a better result. `deliver` gets the results in
/// order, and returns each one's exit status and the word under which it is counted.
pub fn in_order<'a, T: Send>(
    rows: impl Iterator<Item = Row<'a>> + Send,
    threads: usize,
    solver: &Solver,
    work: impl Fn(&Row<'_>, &Solver) -> (T, bool) + Sync,
    mut deliver: impl FnMut(T) -> io::Result<(Status, String)> + Send,
) -> Result<(Status, String)> {
    let sharing = solver.clone().with_memory_shares(threads);
    // Rows share the memory. One that needs more than its share waits to run alone.
    let memory = RwLock::new(());
    let work = |row: Row<'_>| {
        let shared = memory.read().unwrap_or_else(PoisonError::into_inner);
        let (mut result, short_of_memory) = work(&row, &sharing);
        drop(shared);
        if threads > 1 && short_of_memory {
            let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
            result = work(&row, solver).0;
        }
        (result, row.into_notes())
    };
    let (mut status, mut tally, progress) =
        (Status::Yes, Tally::default(), ProgressLine::beside_output());
    let outcome = limits::catching_interrupts(|| {
        ordered::map(
            rows.take_while(|_| !limits::is_interrupted()),
            threads,
            work,
            |(result, notes)| {
                notes.iter().for_each(terminal::note);
                let (row_status, word) = deliver(result)?;
                status = status.max(row_status);
                *tally.0.entry(word).or_default() += 1;
                progress.show(|| tally.describe());
                Ok(())
            },
        )
    });
    progress.clear();
    outcome?;
    Ok(if limits::is_interrupted() {
        (
            status.max(Status::GaveUp),
            format!("interrupted after {}", tally.describe()),
        )
    } else {
        (status, tally.describe())
    })
}

/// How many rows had each verdict or status.
#[derive(Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn describe(&self) -> String {
        let parts: Vec<String> = self
            .0
            .iter()
            .map(|(word, count)| format!("{count} {word}"))
            .collect();
        let rows = counted(self.0.values().sum::<u64>(), "row");
        if parts.is_empty() {
            rows
        } else {
            format!("{rows}: {}", parts.join(", "))
        }
    }
}
