//! Where everything stands, in a terminal's columns and in levels above the base.

use disc_core::{Disc, Position, Problem};
use unicode_width::UnicodeWidthStr;

use crate::colour::Colour;

/// Up to this height, a rod shows all the room that it has, used or not.
const ROOMY_LEVELS: usize = 12;

const GAP: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) label: String,
    /// Odd, so that it centres on a rod.
    pub(crate) width: usize,
    pub(crate) colour: Colour,
}

#[derive(Clone, Debug)]
pub(crate) struct Rod {
    pub(crate) label: String,
    pub(crate) centre: usize,
    pub(crate) levels: usize,
    /// Whether its height is its capacity.
    pub(crate) is_bounded: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pieces: Vec<Piece>,
    pub(crate) rods: Vec<Rod>,
    pub(crate) has_sizes: bool,
    /// The width of the widest disc.
    pub(crate) cell: usize,
    pub(crate) width: usize,
    pub(crate) levels: usize,
}

impl Geometry {
    /// `tallest` is the highest stack that is to be drawn.
    pub(crate) fn new(problem: &Problem, tallest: usize) -> Self {
        let (rules, names, discs) = (
            problem.rules(),
            problem.names(),
            problem.start().disc_count(),
        );
        let labels: Vec<String> = (1..=discs as Disc)
            .map(|disc| names.disc(disc).into_owned())
            .collect();
        let label_width = labels.iter().map(|label| label.width()).max().unwrap_or(1);
        let width_of = |disc: Disc| {
            if rules.has_size_rule() {
                2 * usize::from(disc) + 1
            } else {
                (label_width + 4) | 1
            }
        };
        let cell = width_of(discs.max(1) as Disc);
        let pieces = labels.into_iter().zip(1..).map(|(label, disc)| Piece {
            label,
            width: width_of(disc),
            colour: Colour::of(names, disc),
        });

        let open_levels = if discs <= ROOMY_LEVELS {
            discs.max(1)
        } else {
            tallest
        };
        let rod = |stack: usize| {
            let (name, capacity) = (names.stack(stack), rules.capacity(stack));
            let bounded = capacity.filter(|&room| room <= discs.max(ROOMY_LEVELS));
            let label = match capacity.filter(|_| bounded.is_none()) {
                Some(room) => format!("{name} ({room})"),
                None => name.to_owned(),
            };
            Rod {
                label,
                centre: 0,
                levels: bounded.unwrap_or(open_levels),
                is_bounded: bounded.is_some(),
            }
        };
        let mut rods: Vec<Rod> = (0..rules.stack_count()).map(rod).collect();
        let slot = rods
            .iter()
            .map(|rod| rod.label.width() | 1)
            .fold(cell, usize::max);
        rods.iter_mut()
            .zip(0..)
            .for_each(|(rod, stack)| rod.centre = stack * (slot + GAP) + slot / 2);
        Self {
            pieces: pieces.collect(),
            has_sizes: rules.has_size_rule(),
            cell,
            width: rods.len() * (slot + GAP) - GAP,
            levels: rods
                .iter()
                .map(|rod| rod.levels + usize::from(!rod.is_bounded))
                .max()
                .unwrap_or(0),
            rods,
        }
    }

    pub(crate) fn piece(&self, disc: Disc) -> &Piece {
        &self.pieces[usize::from(disc) - 1]
    }
}

pub(crate) fn tallest(position: &Position) -> usize {
    position.stacks().map(<[Disc]>::len).max().unwrap_or(0)
}
