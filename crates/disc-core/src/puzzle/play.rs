//! Moves under any rule set.

use super::{Puzzle, table};
use crate::{Disc, IllegalMove, Move, Position, RuleSet, WrittenMove};

impl Puzzle {
    /// The legal moves, in order of source, or on a table of block, and then destination.
    pub fn legal_moves<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Move> + 'a {
        let has_table = self.rule_set == RuleSet::Blocks;
        let pairs = self.rules.linked_pairs().take_while(move |_| !has_table);
        pairs
            .filter_map(|(from, to)| self.resolve(position, WrittenMove::between(from, to)).ok())
            .chain(if has_table {
                table::legal_moves(position)
            } else {
                Vec::new()
            })
    }

    /// The whole move that a written one stands for, if it is legal. A disc stands for any of its
    /// kind, and a pour has its top disc.
    ///
    /// # Errors
    ///
    /// If the move is illegal in this position, or does not say which of several discs it means.
    #[inline]
    pub fn resolve(
        &self,
        position: &Position,
        written: impl Into<WrittenMove>,
    ) -> Result<Move, IllegalMove> {
        if self.has_plain_moves() {
            position.resolve(&self.rules, written)
        } else if self.rule_set == RuleSet::Blocks {
            table::resolve(position, written.into())
        } else {
            self.resolve_by_kind(position, written.into())
        }
    }

    /// Plays a move and returns it whole.
    ///
    /// ```
    /// use disc_core::{Puzzle, RuleSet, WrittenMove};
    ///
    /// let level = Puzzle::parse(RuleSet::Water, "a,b,b/b,a,a/", "grouped")?;
    /// let mut position = level.start().clone();
    /// level.play(&mut position, WrittenMove::between(0, 2))?;
    /// assert_eq!(level.names().format_position(&position), "a/b,a,a/b,b");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`resolve`](Self::resolve). An illegal move changes nothing.
    #[inline]
    pub fn play(
        &self,
        position: &mut Position,
        written: impl Into<WrittenMove>,
    ) -> Result<Move, IllegalMove> {
        let step = self.resolve(position, written)?;
        if self.rule_set == RuleSet::Blocks {
            table::carry(position, step);
            return Ok(step);
        }
        position.shift(
            step.source(),
            step.destination(),
            self.carried(position, step),
        );
        Ok(step)
    }

    /// Whether whole moves, as [`play`](Self::play) returns them, lead from the start to the goal.
    #[doc(hidden)]
    pub fn is_solved_by(&self, moves: impl IntoIterator<Item = Move>) -> bool {
        if self.rule_set == RuleSet::Blocks {
            return table::replay(&self.start, moves).is_some_and(|end| self.is_goal(&end));
        }
        let mut position = self.start.clone();
        let is_legal = |step| self.play(&mut position, step) == Ok(step);
        moves.into_iter().all(is_legal) && self.is_goal(&position)
    }

    /// How many discs a legal move carries from this position: 1, unless it pours.
    #[inline]
    pub fn carried(&self, position: &Position, step: Move) -> usize {
        if !self.rule_set.pours() {
            return 1;
        }
        self.run(position.stack(step.source()))
            .min(self.gap(position, step.destination()))
    }

    /// Undoes the move that led to a position, and that [`carried`](Self::carried) so many discs.
    pub fn undo(&self, position: &mut Position, step: Move, carried: usize) {
        match self.rule_set {
            RuleSet::Blocks => table::carry(position, step.reversed()),
            _ => position.shift(step.destination(), step.source(), carried),
        }
    }

    /// How many discs at the top of a stack are of one kind.
    pub(super) fn run(&self, stack: &[Disc]) -> usize {
        let top = stack.last().map(|&top| self.kind(top));
        stack
            .iter()
            .rev()
            .take_while(|&&disc| Some(self.kind(disc)) == top)
            .count()
    }

    fn gap(&self, position: &Position, stack: usize) -> usize {
        let room = self.rules.capacity(stack).unwrap_or(usize::MAX);
        room.saturating_sub(position.stack(stack).len())
    }

    fn resolve_by_kind(
        &self,
        position: &Position,
        WrittenMove { disc, from, to }: WrittenMove,
    ) -> Result<Move, IllegalMove> {
        if to.max(from.unwrap_or(0)) >= position.stack_count() {
            return Err(IllegalMove::NoSuchStack);
        }
        let kind = disc.map(|disc| self.kind(disc));
        let from = from.map_or_else(|| self.stack_topped_by(position, kind, to), Ok)?;
        let source = position.stack(from);
        let &top = source.last().ok_or(IllegalMove::EmptySource)?;
        if let Some(kind) = kind.filter(|&kind| kind != self.kind(top)) {
            return Err(match position.find(kind) {
                None => IllegalMove::NoSuchDisc,
                _ if source.iter().any(|&disc| self.kind(disc) == kind) => IllegalMove::NotOnTop,
                _ => IllegalMove::WrongSource,
            });
        }
        let (under, gap) = (
            position.stack(to).last().copied().unwrap_or(top),
            self.gap(position, to),
        );
        match self.rule_set {
            _ if from == to => Err(IllegalMove::SameStack),
            _ if !self.rules.is_linked(from, to) => Err(IllegalMove::NotLinked),
            _ if gap == 0 => Err(IllegalMove::StackFull),
            RuleSet::Hanoi if self.size(top) > self.size(under) => {
                Err(IllegalMove::LargerOnSmaller)
            }
            set if set.has_tubes() && self.kind(top) != self.kind(under) => {
                Err(IllegalMove::OtherKind)
            }
            RuleSet::WaterWhole if self.run(source) > gap => Err(IllegalMove::RunDoesNotFit),
            _ => Ok(Move::new(top, from, to)),
        }
    }

    /// The one stack from which a disc of this kind can be meant to go to stack `to`.
    fn stack_topped_by(
        &self,
        position: &Position,
        kind: Option<Disc>,
        to: usize,
    ) -> Result<usize, IllegalMove> {
        let is_topped = |&stack: &usize| {
            position
                .stack(stack)
                .last()
                .is_some_and(|&top| Some(self.kind(top)) == kind)
        };
        let mut others = (0..position.stack_count())
            .filter(|&stack| stack != to)
            .filter(is_topped);
        match (others.next(), others.next()) {
            (Some(_), Some(_)) => Err(IllegalMove::AmbiguousDisc),
            (Some(only), None) => Ok(only),
            _ if is_topped(&to) => Ok(to),
            _ if kind.and_then(|kind| position.find(kind)).is_some() => Err(IllegalMove::NotOnTop),
            _ => Err(IllegalMove::NoSuchDisc),
        }
    }
}
