//! Numbers everything that a tube can ever hold, so that a position is one number a tube.
//!
//! A disc lands only on its own colour. So a tube holds a lower part of what it began with and a run
//! on top of that, or else one colour alone.

use disc_core::{Disc, Puzzle, RuleSet};
use rustc_hash::FxHashMap;

use crate::bound;

/// The number of a content. Adding k to it puts k more on its top run.
pub(crate) type Id = u16;

/// A colour's number, from 0.
pub(crate) type Colour = u16;

/// The colour of an empty tube.
pub(crate) const NONE: Colour = Colour::MAX;

/// Larger numbers are left for marks.
const MOST_CONTENTS: usize = Id::MAX as usize - 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Content {
    pub(crate) top: Colour,
    pub(crate) bottom: Colour,
    /// The length of the top run, and the room above it.
    pub(crate) run: u16,
    pub(crate) gap: u16,
    /// The places where one colour lies on another.
    pub(crate) borders: u16,
    /// What is left without the top run.
    pub(crate) rest: Id,
    /// What it saves as its bottom colour's home.
    pub(crate) saving: u16,
    /// For an empty tube, the content with one disc of colour 0.
    first: Id,
}

pub(crate) struct Level {
    pub(crate) contents: Vec<Content>,
    /// Each tube at the start, from left to right.
    pub(crate) start: Vec<Id>,
    pub(crate) rule_set: RuleSet,
    pub(crate) pours: bool,
    pub(crate) are_tubes_alike: bool,
    pub(crate) colours: usize,
    /// For a tube of each capacity and each colour in turn, that colour alone with one disc.
    lone: Vec<Id>,
}

impl Level {
    /// `None` if there are too many contents to number.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let tubes = bound::colours(puzzle, puzzle.start());
        let kinds: Vec<Disc> = puzzle.kinds().collect();
        let rooms: Vec<usize> = (0..tubes.len())
            .map(|tube| {
                puzzle
                    .rules()
                    .capacity(tube)
                    .unwrap_or(puzzle.start().disc_count())
            })
            .collect();
        let mut builder = Builder {
            level: Self {
                contents: Vec::new(),
                start: Vec::new(),
                rule_set: puzzle.rule_set(),
                pours: puzzle.facts().pours,
                are_tubes_alike: rooms.iter().all(|&room| room == rooms[0]),
                colours: kinds.len(),
                lone: Vec::new(),
            },
            counts: bound::counts(&tubes),
            kinds,
            empty: FxHashMap::default(),
            above: FxHashMap::default(),
        };
        for (cells, &room) in tubes.iter().zip(&rooms) {
            let (mut id, mut height) = (builder.empty(room)?, 0);
            for run in cells.chunk_by(PartialEq::eq) {
                id = builder.one_above(id, &cells[..height], run[0], room)? + run.len() as Id - 1;
                height += run.len();
            }
            builder.level.start.push(id);
        }
        Some(builder.level)
    }

    #[inline]
    pub(crate) fn content(&self, id: Id) -> &Content {
        &self.contents[usize::from(id)]
    }

    /// A tube after `amount` units of a colour are poured into it.
    #[inline]
    pub(crate) fn filled(&self, id: Id, colour: Colour, amount: u16) -> Id {
        match self.content(id) {
            Content {
                top: NONE, first, ..
            } => self.lone[usize::from(*first) + usize::from(colour)] + amount - 1,
            _ => id + amount,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.contents[..]) + size_of_val(&self.lone[..])) as u64
    }
}

struct Builder {
    level: Level,
    kinds: Vec<Disc>,
    counts: Vec<usize>,
    empty: FxHashMap<usize, Id>,
    above: FxHashMap<(Id, Disc), Id>,
}

impl Builder {
    fn push(&mut self, content: Content) -> Option<Id> {
        self.level.contents.push(content);
        (self.level.contents.len() <= MOST_CONTENTS).then(|| self.level.contents.len() as Id - 1)
    }

    fn empty(&mut self, room: usize) -> Option<Id> {
        if let Some(&id) = self.empty.get(&room) {
            return Some(id);
        }
        let first = self.level.lone.len() as Id;
        let id = self.push(Content {
            top: NONE,
            bottom: NONE,
            run: 0,
            gap: room as u16,
            borders: 0,
            rest: 0,
            saving: 0,
            first,
        })?;
        self.empty.insert(room, id);
        for colour in 0..self.kinds.len() {
            let lone = self.one_above(id, &[], self.kinds[colour], room)?;
            self.level.lone.push(lone);
        }
        Some(id)
    }

    /// The content with one disc of a kind on `rest`, which has these cells.
    fn one_above(&mut self, rest: Id, cells: &[Disc], kind: Disc, room: usize) -> Option<Id> {
        if let Some(&id) = self.above.get(&(rest, kind)) {
            return Some(id);
        }
        let colour = |kind: Disc| self.kinds.partition_point(|&other| other < kind) as Colour;
        let (lowest, first) = (
            *cells.first().unwrap_or(&kind),
            self.level.contents.len() as Id,
        );
        let (top, bottom) = (colour(kind), colour(lowest));
        let borders = if cells.is_empty() {
            0
        } else {
            self.level.content(rest).borders + 1
        };
        let mut grown = cells.to_vec();
        for run in 1..=self.counts[usize::from(kind)].min(room - cells.len()) {
            grown.push(kind);
            let is_home = room >= self.counts[usize::from(lowest)];
            let saving = if is_home {
                bound::saving(self.level.pours, &grown)
            } else {
                0
            };
            self.push(Content {
                top,
                bottom,
                run: run as u16,
                gap: (room - grown.len()) as u16,
                borders,
                rest,
                saving,
                first: 0,
            })?;
        }
        self.above.insert((rest, kind), first);
        Some(first)
    }
}
