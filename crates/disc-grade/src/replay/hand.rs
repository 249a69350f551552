//! Joins a planner's actions into moves, and checks them as a plan validator does.

use disc_core::{Disc, Fact, Goal, IllegalMove, Move, RuleSet, WrittenMove};
use disc_solver::SolveError;

use super::Replay;
use crate::Place;
use crate::oracle::Oracle;
use crate::read::{Peg, Spelled};

/// So many of a list's first items can be taken back.
const REMEMBERED_ITEMS: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct State {
    /// It stays in the position until it is set down.
    held: Option<Disc>,
    /// A whole move counts as two.
    actions: u64,
}

#[derive(Clone, Default)]
pub(super) struct Hand {
    now: State,
    /// Before each item of a list of blocks: the moves so far, and the hand.
    past: Vec<(u64, State)>,
    items: u64,
    /// Whether the goal asks for that.
    must_end_empty: bool,
}

impl Hand {
    pub(super) fn new(must_end_empty: bool) -> Self {
        Self {
            must_end_empty,
            ..Self::default()
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.now.held.is_some()
    }

    pub(super) fn actions(&self) -> u64 {
        self.now.actions
    }
}

impl Replay<'_> {
    /// Plays an item of a list, with pegs counted from `base`.
    #[inline]
    pub(crate) fn act(
        &mut self,
        spelled: Spelled,
        base: usize,
        line: u64,
        place: impl FnOnce() -> Place,
        oracle: &mut Oracle<'_>,
    ) -> Result<(), SolveError> {
        let written = if self.puzzle.rule_set() == RuleSet::Blocks {
            self.join(spelled)
        } else if spelled.is_action() {
            Some(self.locate(spelled, base))
        } else {
            Some(Ok(spelled.written(base)))
        };
        written.map_or(Ok(()), |written| self.play(written, line, place, oracle))
    }

    /// A move that names the discs which it leaves and lands on.
    fn locate(&self, mut spelled: Spelled, base: usize) -> Result<WrittenMove, IllegalMove> {
        let find = |disc: Disc| self.position.find(disc).ok_or(IllegalMove::NoSuchDisc);
        if let Some((Peg::On(under), disc)) = spelled.from.zip(spelled.disc) {
            let (stack, level) = find(under)?;
            (find(disc)? == (stack, level + 1))
                .then_some(())
                .ok_or(IllegalMove::NotOn)?;
            spelled.from = Some(Peg::Named(stack as u16));
        }
        if let Peg::On(under) = spelled.to {
            let (stack, level) = find(under)?;
            (self.position.stack(stack).len() == level + 1)
                .then_some(())
                .ok_or(IllegalMove::NotClear)?;
            spelled.to = Peg::Named(stack as u16);
        }
        Ok(spelled.written(base))
    }

    /// The move that an item completes or spoils, if it does either.
    fn join(&mut self, spelled: Spelled) -> Option<Result<WrittenMove, IllegalMove>> {
        let hand = &mut self.hand;
        if hand.past.len() < REMEMBERED_ITEMS {
            hand.past.push((self.length, hand.now));
        }
        let held = hand.now.held.take();
        let block = spelled.disc.or(held).unwrap_or(0);
        // "Put it on b" sets down a block that is held.
        let sets_down =
            spelled.from == Some(Peg::Hand) || (spelled.from.is_none() && held == Some(block));
        let lifts = spelled.to == Peg::Hand;
        (hand.items, hand.now.actions) = (
            hand.items + 1,
            hand.now.actions + if lifts || sets_down { 1 } else { 2 },
        );
        hand.now.held = lifts.then_some(block);
        if self.illegal.is_some() {
            // Moves are only counted from here on, each where it begins.
            return (!sets_down || held.is_none()).then_some(Err(IllegalMove::NotHolding));
        }
        Some(match (spelled.from, spelled.to) {
            _ if sets_down && held != Some(block) => Err(IllegalMove::NotHolding),
            _ if !sets_down && held.is_some() => Err(IllegalMove::HandFull),
            (Some(Peg::WrongVerb), _) | (_, Peg::WrongVerb) => Err(IllegalMove::WrongVerb),
            (from, Peg::Hand) => {
                let lift = match from {
                    Some(Peg::Named(from)) => Move::new(block, from.into(), 0).into(),
                    _ => WrittenMove::disc_to(block, 0),
                };
                match self.puzzle.resolve(&self.position, lift) {
                    Ok(step) if from == Some(Peg::AnyBlock) && step.source() == 0 => {
                        Err(IllegalMove::WrongVerb)
                    }
                    Ok(_) => return None,
                    Err(reason) => Err(reason),
                }
            }
            _ => Ok(Spelled {
                disc: spelled.disc.or(held),
                from: spelled.from.filter(|_| !sets_down),
                ..spelled
            }
            .written(0)),
        })
    }

    /// Takes back the items after the first `items`, and returns whether they were still known.
    pub(crate) fn rewind_items(&mut self, items: u64) -> bool {
        if self.puzzle.rule_set() != RuleSet::Blocks {
            return self.rewind(items);
        }
        let Some(&(length, state)) = self.hand.past.get(items as usize) else {
            return items >= self.hand.items;
        };
        self.hand.past.truncate(items as usize);
        (self.hand.now, self.hand.items) = (state, items);
        self.rewind(length)
    }

    /// A plan may end with a block in the hand, if the goal holds and does not care where that is.
    pub(crate) fn empty_hand(&mut self, line: u64) {
        let (Some(block), Goal::Facts(facts), None) =
            (self.hand.now.held, self.puzzle.goal(), &self.illegal)
        else {
            return;
        };
        let mut position = self.position.clone();
        if !self.hand.must_end_empty
            && let Ok(step) = self
                .puzzle
                .play(&mut position, WrittenMove::disc_to(block, 0))
            && self.puzzle.is_goal(&position)
            && !facts
                .iter()
                .any(|&fact| fact == Fact::OnTable(block) || fact == Fact::Clear(block))
        {
            self.lines.push((self.stretch.len(), line));
            self.stretch.push(step);
            (self.position, self.length, self.hand.now.held) = (position, self.length + 1, None);
        }
    }
}
