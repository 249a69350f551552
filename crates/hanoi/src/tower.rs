//! The classic puzzle: one tower, three pegs.
//!
//! Move m takes the disc whose number is one more than m's trailing zeros, and each disc only
//! ever circles the pegs in one direction. Everything here follows from those two facts.

use std::ops::ControlFlow;

use disc_core::{Disc, Move, Position};

use crate::Error;

/// The one shortest way to move a tower between two of three pegs.
///
/// Any move, and the position after it, takes time at most linear in the discs.
///
/// ```
/// let tower = hanoi::Tower::new(3)?;
/// let position = tower.position_after(4).unwrap();
/// assert_eq!(position.to_string(), "0/2,1/3");
/// assert_eq!(tower.move_number(&position), Some(4));
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tower {
    discs: u8,
    from: u8,
    to: u8,
}

impl Tower {
    /// The most discs whose moves a `u128` can count.
    pub const MAX_DISCS: usize = 128;

    /// A tower that goes from peg 0 to peg 2.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_DISCS`](Self::MAX_DISCS) discs.
    pub fn new(discs: usize) -> Result<Self, Error> {
        Self::between(discs, 0, 2)
    }

    /// A tower that goes between any two of pegs 0, 1 and 2.
    ///
    /// # Errors
    ///
    /// If a peg is above 2, the pegs are the same, or there are more than
    /// [`MAX_DISCS`](Self::MAX_DISCS) discs.
    pub fn between(discs: usize, from: usize, to: usize) -> Result<Self, Error> {
        if from.max(to) > 2 {
            Err(Error::NoSuchPeg { peg: from.max(to) })
        } else if from == to {
            Err(Error::SamePeg)
        } else if discs > Self::MAX_DISCS {
            Err(Error::TooLong)
        } else {
            Ok(Self::unchecked(discs, from, to))
        }
    }

    pub(crate) const fn unchecked(discs: usize, from: usize, to: usize) -> Self {
        Self {
            discs: discs as u8,
            from: from as u8,
            to: to as u8,
        }
    }

    /// The number of moves, 2^discs − 1.
    #[inline]
    pub const fn length(self) -> u128 {
        u128::MAX.unbounded_shr(u128::BITS - self.discs as u32)
    }

    /// The recursive generator: calls `visit` with each move until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let first_of_disc_3 = hanoi::Tower::new(64)?.recurse(|step| match step.disc() {
    ///     3 => ControlFlow::Break(step),
    ///     _ => ControlFlow::Continue(()),
    /// });
    /// assert_eq!(first_of_disc_3, ControlFlow::Break(hanoi::Move::new(3, 0, 1)));
    /// # Ok::<(), hanoi::Error>(())
    /// ```
    pub fn recurse<B>(self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        transfer(
            self.discs.into(),
            self.from.into(),
            self.to.into(),
            &mut visit,
        )
    }

    /// Move `number`, counting from 1; `None` for 0 and past the end.
    #[inline]
    pub const fn move_at(self, number: u128) -> Option<Move> {
        if number == 0 || number > self.length() {
            return None;
        }
        let disc = number.trailing_zeros() + 1;
        let (from, to) = self.leg(disc, number.unbounded_shr(disc));
        Some(Move::new(disc as Disc, from, to))
    }

    /// The position after the first `moves` moves; `None` past the end.
    pub fn position_after(self, moves: u128) -> Option<Position> {
        if moves > self.length() {
            return None;
        }
        let mut pegs: [Vec<Disc>; 3] = Default::default();
        for disc in (1..=u32::from(self.discs)).rev() {
            let moved = moves.unbounded_shr(disc) + (moves >> (disc - 1) & 1);
            pegs[self.leg(disc, moved).0].push(disc as Disc);
        }
        Position::new(pegs).ok()
    }

    /// How many moves lead to `position`; `None` if it is not on the path.
    pub fn move_number(self, position: &Position) -> Option<u128> {
        if position.stack_count() != 3 || position.disc_count() != usize::from(self.discs) {
            return None;
        }
        let (mut from, mut to) = (usize::from(self.from), usize::from(self.to));
        let mut levels = [0; 3];
        let mut number = 0;
        for disc in (1..=Disc::from(self.discs)).rev() {
            let peg = [from, to]
                .into_iter()
                .find(|&peg| position.stack(peg).get(levels[peg]) == Some(&disc))?;
            levels[peg] += 1;
            let spare = third(from, to);
            if peg == from {
                to = spare;
            } else {
                number |= 1 << (disc - 1);
                from = spare;
            }
        }
        Some(number)
    }

    /// The pegs of a disc's next move, once it has moved `moved` times.
    #[inline]
    pub(crate) const fn leg(self, disc: u32, moved: u128) -> (usize, usize) {
        let (from, to) = (self.from as usize, self.to as usize);
        let with_the_largest = (self.discs as u32 ^ disc) & 1 == 0;
        let second = if with_the_largest {
            to
        } else {
            third(from, to)
        };
        // 2^64 is 1 modulo 3, which spares a 128-bit division.
        match ((moved >> 64) as u64 % 3 + moved as u64 % 3) % 3 {
            0 => (from, second),
            1 => (second, third(from, second)),
            _ => (third(from, second), from),
        }
    }
}

/// The peg, of 0, 1 and 2, that is neither of these.
pub(crate) const fn third(one: usize, other: usize) -> usize {
    3 - one - other
}

fn transfer<B>(
    discs: Disc,
    from: usize,
    to: usize,
    visit: &mut impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if discs == 0 {
        return ControlFlow::Continue(());
    }
    let spare = third(from, to);
    transfer(discs - 1, from, spare, visit)?;
    visit(Move::new(discs, from, to))?;
    transfer(discs - 1, spare, to, visit)
}
