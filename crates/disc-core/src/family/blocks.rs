//! Blocks world: a block goes onto a clear block, or onto a table that has room for all.
//!
//! A move's source and destination are places: 0 is the table, and b is on block b. In a position,
//! stack b is the tower that stands on block b, and stack 0 is empty. Only this file decodes that for
//! games and pages.

use super::facts::{Facts, Look};
use super::rulebook::{Effect, Rulebook};
use crate::{Disc, IllegalMove, Move, Notation, Position, Puzzle, WrittenMove};

pub(super) const FACTS: Facts = Facts {
    disc: "block",
    stack: "tower",
    look: Look::Blocks,
    has_table: true,
    notations: &[
        Notation::Arrow,
        Notation::Recipe,
        Notation::Sentence,
        Notation::Tuple,
    ],
    prompt_notation: Notation::Arrow,
    ..Facts::USUAL
};

/// The table, both as a place and as the stack that a player chooses.
const TABLE: usize = 0;

pub(super) struct Blocks;

impl Rulebook for Blocks {
    fn sentences(&self, _: &Puzzle, _: &str, _: &str) -> Vec<String> {
        let sentences = [
            "A block is clear if no block lies on it.",
            "A move takes one clear block, and puts it on another clear block or on the table.",
            "The table has room for any number of towers.",
        ];
        sentences.map(String::from).into()
    }

    fn resolve(
        &self,
        _: &Puzzle,
        position: &Position,
        written: WrittenMove,
    ) -> Result<Move, IllegalMove> {
        resolve(position, written)
    }

    fn legal_moves<'a>(
        &self,
        _: &'a Puzzle,
        position: &'a Position,
    ) -> Box<dyn Iterator<Item = Move> + 'a> {
        Box::new(legal_moves(position).into_iter())
    }

    fn apply(&self, _: &Puzzle, position: &mut Position, step: Move) -> Effect {
        carry(position, step);
        Effect::default()
    }

    fn undo(&self, position: &mut Position, step: Move, _: Effect) {
        carry(position, step.reversed());
    }

    fn replay(&self, puzzle: &Puzzle, moves: &mut dyn Iterator<Item = Move>) -> Option<Position> {
        replay(puzzle.start(), moves)
    }

    fn playable_stacks(&self, position: &Position) -> Vec<usize> {
        let towers = (0..position.stack_count()).filter(|&stack| !position.stack(stack).is_empty());
        towers.chain([TABLE]).collect()
    }

    fn move_between(&self, position: &Position, from: usize, to: usize) -> Option<WrittenMove> {
        let block = *position.stack(from).last()?;
        let place = position.stack(to).last().map_or(TABLE, |&top| top.into());
        let stays = from == to || (place == TABLE && position.stack(from).len() == 1);
        (!stays).then_some(WrittenMove::disc_to(block, place))
    }

    fn stacks_of(&self, position: &Position, step: Move) -> (usize, usize) {
        let tower = |block: Disc| position.find(block).map_or(TABLE, |(stack, _)| stack);
        (tower(step.disc()), tower(step.destination() as Disc))
    }
}

/// No block goes back to where it was.
fn legal_moves(position: &Position) -> Vec<Move> {
    let mut tops: Vec<(Disc, usize)> = position
        .stacks()
        .filter_map(|tower| Some((*tower.last()?, under_top(tower))))
        .collect();
    tops.sort_unstable();
    let mut moves = Vec::new();
    for &(block, from) in &tops {
        let places = tops
            .iter()
            .filter(|top| top.0 != block)
            .map(|top| usize::from(top.0));
        moves.extend(
            (from != 0)
                .then_some(0)
                .into_iter()
                .chain(places)
                .map(|to| Move::new(block, from, to)),
        );
    }
    moves
}

fn under_top(tower: &[Disc]) -> usize {
    tower.iter().rev().nth(1).map_or(0, |&under| under.into())
}

/// The tower whose top is this block.
fn topped_by(position: &Position, block: usize) -> Option<usize> {
    position
        .stacks()
        .position(|tower| tower.last().is_some_and(|&top| usize::from(top) == block))
}

/// A block may be put back where it was, as a hand can do.
fn resolve(
    position: &Position,
    WrittenMove { disc, from, to }: WrittenMove,
) -> Result<Move, IllegalMove> {
    let places = position.stack_count();
    let block = disc.ok_or(IllegalMove::NoSuchDisc)?;
    if to.max(from.unwrap_or(0)) >= places {
        return Err(IllegalMove::NoSuchStack);
    }
    let (stack, level) = position.find(block).ok_or(IllegalMove::NoSuchDisc)?;
    let tower = position.stack(stack);
    let under = under_top(&tower[..=level]);
    match from {
        Some(0) if under != 0 => Err(IllegalMove::NotOnTable),
        Some(from) if from != under => Err(IllegalMove::NotOn),
        _ if level + 1 < tower.len() => Err(IllegalMove::NotOnTop),
        _ if to == usize::from(block) => Err(IllegalMove::SameStack),
        _ if to != 0 && to != under && topped_by(position, to).is_none() => {
            Err(IllegalMove::NotClear)
        }
        _ => Ok(Move::new(block, under, to)),
    }
}

/// Plays a legal move.
fn carry(position: &mut Position, step: Move) {
    let block = usize::from(step.disc());
    let to = match step.destination() {
        0 => Some(block),
        under => topped_by(position, under),
    };
    if let Some((from, to)) = topped_by(position, block).zip(to) {
        position.shift(from, to, 1);
    }
}

/// The position after whole moves, if they are legal. Unlike `carry`, it never looks for a block.
fn replay(start: &Position, moves: impl IntoIterator<Item = Move>) -> Option<Position> {
    let mut towers: Vec<Vec<Disc>> = start.clone().into();
    // By block, the tower that it is the top of.
    let mut topped = vec![None; towers.len()];
    for (stack, tower) in towers.iter().enumerate() {
        if let Some(&top) = tower.last() {
            topped[usize::from(top)] = Some(stack);
        }
    }
    for step in moves {
        let block = usize::from(step.disc());
        let from = topped.get_mut(block)?.take()?;
        let under = under_top(&towers[from]);
        if under != step.source() {
            return None;
        }
        towers[from].pop();
        topped[under] = (under != 0).then_some(from);
        let to = match step.destination() {
            0 => block,
            onto => topped.get_mut(onto)?.take()?,
        };
        towers[to].push(step.disc());
        topped[block] = Some(to);
    }
    Position::of_towers(towers).ok()
}
