//! Beam search, which finds good solutions early and proves nothing.
//!
//! No step adds a border between two colours, so the positions fall into layers by their borders.

use disc_budget::{Budget, Limit, Progress};

use crate::contents::{Content, Id, Level, NONE};
use crate::steps::{MARK, Stepper};
use disc_graph::PackedSet;

/// Stands for the parent of the start.
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Note {
    /// Its place in the history.
    parent: u32,
    waste: u32,
    bound: u32,
}

/// Lower is better. Beside the waste so far, it counts the tubes that are free or nearly so.
fn score(level: &Level, row: &[Id], note: Note) -> i64 {
    let freedom = |&id: &Id| match level.content(id) {
        Content { top: NONE, .. } => 12,
        Content { borders: 0, .. } => 4,
        Content { borders: 1, .. } => 1,
        _ => 0,
    };
    8 * i64::from(note.waste) - row[..row.len() - MARK].iter().map(freedom).sum::<i64>()
}

/// The positions of a solution that wastes less than `below`, if a beam of this width finds one.
pub(crate) fn search(
    level: &Level,
    start: &[Id],
    bound: u32,
    width: usize,
    below: u32,
    budget: &Budget<'_>,
) -> Result<Option<Vec<Vec<Id>>>, Limit> {
    let mut stepper = Stepper::new(level);
    let [mut layer, mut onward] = [(); 2].map(|()| PackedSet::<Id, Note>::new(start.len()));
    let (mut history, mut parents) = (Vec::<Id>::new(), Vec::<u32>::new());
    let (mut here, mut next, mut steps) = (start.to_vec(), start.to_vec(), Vec::new());
    layer.insert(
        start,
        Note {
            parent: NO_PARENT,
            waste: 0,
            bound,
        },
        budget,
    )?;
    while layer.len() > 0 {
        let mut ranked: Vec<(i64, usize)> = (0..layer.len())
            .map(|number| (score(level, layer.get(number), layer.notes[number]), number))
            .collect();
        if ranked.len() > width {
            ranked.select_nth_unstable(width);
            ranked.truncate(width);
        }
        // A step that removes no border leads to a position that joins the layer, up to a point.
        let (mut done, most) = (0, 4 * width + 4 * start.len());
        while done < ranked.len().min(most) {
            let (number, place) = (ranked[done].1, parents.len() as u32);
            let own = layer.notes[number];
            here.copy_from_slice(layer.get(number));
            history.extend_from_slice(&here);
            parents.push(own.parent);
            if own.bound == 0 {
                return Ok(Some(path(&history, &parents)));
            }
            let held = 2 * (size_of_val(&history[..]) + size_of_val(&parents[..]))
                + size_of::<(i64, usize)>() * ranked.capacity();
            let budgets =
                [onward.bytes(), layer.bytes()].map(|other| budget.less(held as u64 + other));
            if place % 256 == 255 {
                budgets[0].grant(layer.bytes())?;
                budget.check(Progress::counting(place.into()))?;
            }
            stepper.for_each(&here, |step, waste| steps.push((step, waste)));
            for (step, waste) in steps
                .drain(..)
                .filter(|&(_, waste)| own.waste + waste < below)
            {
                let note = Note {
                    parent: place,
                    waste: own.waste + waste,
                    bound: own.bound + waste - step.moves(level),
                };
                let source = level.content(here[usize::from(step.source)]);
                let stays = source.borders == 0 || step.amount < source.run;
                let rows = if stays { &mut layer } else { &mut onward };
                next.copy_from_slice(&here);
                step.take_in_order(level, &mut next);
                match rows.insert(&next, note, &budgets[usize::from(!stays)])? {
                    (child, true) if stays => ranked.push((0, child)),
                    (child, _) if note.waste < rows.notes[child].waste => rows.notes[child] = note,
                    _ => {}
                }
            }
            done += 1;
        }
        std::mem::swap(&mut layer, &mut onward);
        onward.clear();
    }
    Ok(None)
}

/// The way to the last position of the history.
fn path(history: &[Id], parents: &[u32]) -> Vec<Vec<Id>> {
    let width = history.len() / parents.len();
    let parent = |&place: &usize| (parents[place] != NO_PARENT).then(|| parents[place] as usize);
    let places = std::iter::successors(Some(parents.len() - 1), parent);
    let mut path: Vec<Vec<Id>> = places
        .map(|place| history[place * width..][..width].to_vec())
        .collect();
    path.reverse();
    path
}
