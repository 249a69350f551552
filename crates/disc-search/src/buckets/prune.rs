//! The blocking bound for a whole bucket at once. Each demand of one disc on another is a row of
//! lanes, and one search breaks the cycles of all the positions together.

use std::cmp::Reverse;

use disc_core::Position;

use super::lanes::{LANES, Lanes};
use super::layout::Layout;
use super::order::Order;
use disc_budget::Limit;

/// The bits in each lane's count of the discs that may still move twice.
const SPARE_BITS: usize = 4;
const MAX_DISCS: usize = 32;

/// Drops the positions of a bucket that are too far from a target.
pub(super) struct Pruner<'a> {
    target: &'a Position,
    /// For each depth of the search, a square of demands and a row of the discs that may move once.
    squares: Vec<Lanes>,
}

impl<'a> Pruner<'a> {
    pub(super) fn new(target: &'a Position) -> Self {
        Self {
            target,
            squares: Vec::new(),
        }
    }

    /// Moves to the front the orders that may need at most `moves`, and returns their number.
    pub(super) fn retain<O: Order>(
        &mut self,
        layout: &Layout,
        orders: &mut [O],
        moves: u32,
        check: impl Fn() -> Result<(), Limit>,
    ) -> Result<usize, Limit> {
        let misplaced = Misplaced::new(self.target, layout);
        let count = misplaced.count;
        let Some(spare) = (moves as usize).checked_sub(count) else {
            return Ok(0);
        };
        if spare >= count.min(1 << SPARE_BITS) {
            return Ok(orders.len());
        }
        let room = (1..=count).map(|size| size * size + size).sum();
        self.squares
            .resize(self.squares.len().max(room), Lanes::NONE);
        let mut kept = 0;
        for first in (0..orders.len()).step_by(LANES) {
            if first / LANES % 16 == 15 {
                check()?;
            }
            let end = orders.len().min(first + LANES);
            misplaced.demands(
                layout,
                &orders[first..end],
                &mut self.squares[..count * count],
            );
            let lanes = Lanes::first(end - first);
            let tally = Tally {
                live: lanes,
                spare: std::array::from_fn(|bit| Lanes::all_if(spare >> bit & 1 == 1)),
            };
            let mut fitting = Lanes::NONE;
            break_cycles(
                &mut self.squares,
                count,
                &[!Lanes::NONE; MAX_DISCS],
                tally,
                &mut fitting,
            );
            for index in first..end {
                orders[kept] = orders[index];
                kept += usize::from(fitting.has(index - first));
            }
        }
        Ok(kept)
    }
}

/// The discs that must move, numbered from 0.
struct Misplaced {
    numbers: [Option<u8>; MAX_DISCS],
    count: usize,
    /// Those in each stack of the target, from the bottom up.
    columns: Vec<Vec<usize>>,
}

impl Misplaced {
    fn new(target: &Position, layout: &Layout) -> Self {
        let mut discs = Vec::new();
        for (stack, (wanted, cells)) in target.stacks().zip(layout.stacks()).enumerate() {
            let settled = wanted
                .iter()
                .zip(cells)
                .take_while(|&(&disc, &cell)| disc == cell.into())
                .count();
            discs.extend(
                wanted[settled..]
                    .iter()
                    .enumerate()
                    .map(|(height, &disc)| (height, stack, disc)),
            );
        }
        // The search takes the last first. This order made it branch least.
        let mut sorted = discs.clone();
        sorted.sort_by_key(|&(height, _, disc)| {
            (!layout.loose().contains(&(disc as u8)), Reverse(height))
        });
        let mut numbers = [None; MAX_DISCS];
        for (&(_, _, disc), number) in sorted.iter().zip(0..) {
            numbers[usize::from(disc)] = Some(number);
        }
        let mut columns = vec![Vec::new(); target.stack_count()];
        for (_, stack, disc) in discs {
            columns[stack].extend(numbers[usize::from(disc)].map(usize::from));
        }
        Self {
            numbers,
            count: sorted.len(),
            columns,
        }
    }

    /// Writes a row for each disc, of those that it must move before if it moves only once.
    fn demands<O: Order>(&self, layout: &Layout, orders: &[O], square: &mut [Lanes]) {
        let count = self.count;
        let bits: Vec<[Lanes; 64]> = (0..layout.loose().len() as u32 * O::BITS)
            .step_by(64)
            .map(|first| Lanes::transposed(orders, first))
            .collect();
        let mut bits = bits.as_flattened().chunks(O::BITS as usize);
        square.fill(Lanes::NONE);
        for (stack, cells) in layout.stacks().enumerate() {
            let mut later = [Lanes::NONE; MAX_DISCS];
            self.columns[stack]
                .iter()
                .for_each(|&disc| later[disc] = !Lanes::NONE);
            for &cell in cells {
                // For each disc, the lanes in which it is the one in this cell.
                let mut here = [Lanes::NONE; MAX_DISCS];
                if cell == 0 {
                    let bits = bits.next().expect("each loose disc has a cell");
                    for (rank, &disc) in layout.loose().iter().enumerate() {
                        let agrees = |lanes, (place, &bit)| {
                            lanes & (bit ^ Lanes::all_if(rank >> place & 1usize == 0))
                        };
                        let number =
                            self.numbers[usize::from(disc)].expect("a loose disc is misplaced");
                        here[usize::from(number)] =
                            bits.iter().enumerate().fold(!Lanes::NONE, agrees);
                    }
                } else if let Some(number) = self.numbers[usize::from(cell)] {
                    here[usize::from(number)] = !Lanes::NONE;
                } else {
                    continue;
                }
                for column in &self.columns {
                    column.iter().fold(Lanes::NONE, |beneath, &disc| {
                        later[disc] = later[disc] | beneath;
                        beneath | here[disc]
                    });
                }
                for (row, &here) in square.chunks_exact_mut(count).zip(&here) {
                    if here.any() {
                        row.iter_mut()
                            .zip(&later)
                            .for_each(|(demand, &later)| *demand = *demand | here & later);
                    }
                }
                later[..count]
                    .iter_mut()
                    .zip(&here)
                    .for_each(|(later, &here)| *later = *later | here);
            }
        }
    }
}

/// The lanes that a branch of the search is still about, and how many more discs may move twice in each.
#[derive(Clone, Copy)]
struct Tally {
    live: Lanes,
    spare: [Lanes; SPARE_BITS],
}

impl Tally {
    #[inline]
    fn charge(&mut self, mut lanes: Lanes) {
        for bit in &mut self.spare {
            (*bit, lanes) = (*bit ^ lanes, lanes & !*bit);
        }
        self.live = self.live & !lanes;
    }
}

/// Adds to `fitting` the lanes in which the spare discs can break every cycle. The demands are the
/// first square of `squares`, and `single` has the lanes in which each disc may move only once.
fn break_cycles(
    squares: &mut [Lanes],
    size: usize,
    single: &[Lanes],
    mut tally: Tally,
    fitting: &mut Lanes,
) {
    let (square, deeper) = squares.split_at_mut(size * size);
    let (still, deeper) = deeper.split_at_mut(size);
    for disc in 0..size {
        let trapped = single[disc] & square[disc * size + disc];
        tally.charge(trapped);
        still[disc] = single[disc] & !trapped;
    }
    // Either the last disc moves once, and hands its demands on, or it moves twice.
    for pivot in (1..size).rev() {
        if !tally.live.any() {
            return;
        }
        let own = &square[pivot * size..][..pivot];
        let (mut demanding, mut demanded) = ([Lanes::NONE; 2], [Lanes::NONE; 2]);
        for (disc, joined) in deeper.chunks_exact_mut(pivot).take(pivot).enumerate() {
            let row = &square[disc * size..][..=pivot];
            let through = row[pivot] & still[pivot];
            for ((joined, &direct), &own) in joined.iter_mut().zip(row).zip(own) {
                *joined = direct | through & own;
            }
            for ([one, two], demand) in [(&mut demanding, own[disc]), (&mut demanded, through)] {
                *two = *two | *one & demand & still[disc];
                *one = *one | demand & still[disc];
            }
        }
        break_cycles(deeper, pivot, still, tally, fitting);
        // With only one way in or out, a neighbour would break the same cycles.
        tally.live = tally.live & !*fitting & demanding[1] & demanded[1];
        tally.charge(tally.live);
    }
    *fitting = *fitting | tally.live;
}
