//! The bay with a buffer: a lower bound that is nearly exact.
//!
//! Let a container that moves more than once wait beside the bay, where it is in nobody's way and
//! costs two moves. A plan is then only a choice of how far each stack is cut down, which stack each
//! lifted container ends on, and which containers wait. The moves need no order of their own. Such a
//! choice can be played exactly if the stacks have room and these demands form no cycle:
//!
//! - a container is lifted after those above it;
//! - it lands after its new stack is cut down, and after the larger ones that end there;
//! - it lands as it is lifted, unless it waits.
//!
//! The search takes the stacks in an order in which they could be cut down.

use disc_budget::{Budget, Progress};

use super::bay::{self, Bay, GROUND, MAX_STACKS, Rank, Stack};
use super::bits::Bits;
use super::supply::{Lanes, Thresholds};

/// A unit of effort is about one choice for one container.
const EFFORT_PER_CHECK: i64 = 1 << 15;
const SET_UP_EFFORT: i64 = 16;

/// A set of stacks.
type Stacks = u64;

/// Stands for the buffer, or for no stack.
const NOWHERE: u8 = MAX_STACKS as u8;

/// A plan with a buffer. Containers are numbered by rank, and equal ones as they come in the row.
#[derive(Clone)]
pub(super) struct Sketch {
    /// The stacks in the order in which they are cut down, and then the others.
    pub(super) order: Vec<u8>,
    /// By stack, how many containers stay.
    pub(super) kept: Vec<u8>,
    /// By container, the stack that it goes straight to.
    pub(super) targets: Vec<u8>,
    /// By container that is lifted, the stack that it ends on.
    pub(super) homes: Vec<u8>,
    /// How many containers wait.
    pub(super) waiting: u32,
}

impl Sketch {
    /// One that gives a search no hint.
    pub(super) fn blank(bay: &Bay) -> Self {
        let (count, nowhere) = (bay.rooms.len(), vec![NOWHERE; bay.containers]);
        Self {
            order: (0..count as u8).collect(),
            kept: vec![0; count],
            targets: nowhere.clone(),
            homes: nowhere,
            waiting: 0,
        }
    }

    /// Whether a container that is lifted goes to the buffer.
    pub(super) fn waits(&self, container: u8) -> bool {
        self.targets[usize::from(container)] == NOWHERE
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Impossible,
    Possible,
    /// The effort ran out.
    Unknown,
}

pub(super) struct Relaxed<'a, const WORDS: usize> {
    pub(super) bay: &'a Bay,
    /// By container: its rank, and those that are smaller and larger.
    ranks: [Rank; 256],
    smaller: [Bits<WORDS>; 256],
    larger: [Bits<WORDS>; 256],

    pub(super) stacks: [Stack; MAX_STACKS],
    pub(super) bad: u32,
    /// The row, with containers for ranks.
    cells: Vec<u8>,
    /// By container, itself and those above it.
    above: [Bits<WORDS>; 256],
    /// By stack, the lowest rank among its bad containers, and among all.
    lowest: [[Rank; 2]; MAX_STACKS],
    pub(super) thresholds: Thresholds,
    pub(super) shortfall: Lanes,
    /// By cell of a good container, the room gained by cutting its stack down to below it.
    gains: Vec<Lanes>,
    scratch: Vec<(i16, Rank)>,

    /// By stack that is ready: its floor, its room, what was lifted off it, and what ends on it.
    floors: [Rank; MAX_STACKS + 1],
    rooms: [u8; MAX_STACKS + 1],
    lifted: [Bits<WORDS>; MAX_STACKS + 1],
    landed: [Bits<WORDS>; MAX_STACKS + 1],
    /// By container: where it goes straight, or `NOWHERE`.
    targets: [u8; 256],
    waiting: Bits<WORDS>,
    /// The ready stacks by their floors, the lowest first.
    receivers: Vec<u8>,
    /// The stacks that are cut down so far, each by its place in `preferred`.
    sequence: Vec<u8>,
    unclean: Stacks,
    uncut: Stacks,
    /// For each length of the sequence and each number of cuts, the most room that those can gain.
    tables: Vec<Lanes>,
    width: usize,
    preferred: Vec<u8>,
    hints: Vec<u8>,
    /// The effort that is left before the limits are looked at, what is left after that, and what has
    /// been handed out.
    effort: i64,
    reserve: i64,
    spent: i64,
    pub(super) budget: Option<Budget<'a>>,
    pub(super) sketch: Sketch,
}

/// The stack that is being cut down.
#[derive(Clone, Copy)]
struct Turn {
    stack: u8,
    place: u8,
    /// It must send a container to one of these stacks, unless there are none.
    owed: Stacks,
    /// Where its table begins.
    table: usize,
}

impl<'a, const WORDS: usize> Relaxed<'a, WORDS> {
    pub(super) fn new(bay: &'a Bay) -> Box<Self> {
        let (count, none) = (bay.rooms.len(), Bits::NONE);
        let mut ranks = [GROUND; 256];
        (1..GROUND).for_each(|rank| {
            ranks[bay.lower[usize::from(rank)].into()..bay.lower[usize::from(rank) + 1].into()]
                .fill(rank)
        });
        let below = |rank: Rank| Bits::below(bay.lower[usize::from(rank)].into());
        Box::new(Self {
            bay,
            ranks,
            smaller: ranks.map(below),
            larger: ranks.map(|rank| !below(rank.saturating_add(1))),
            stacks: [Stack::default(); MAX_STACKS],
            bad: 0,
            cells: vec![0; bay.containers + count],
            above: [none; 256],
            lowest: [[0; 2]; MAX_STACKS],
            thresholds: Thresholds::default(),
            shortfall: Lanes::default(),
            gains: vec![Lanes::default(); bay.containers + count],
            scratch: Vec::new(),
            floors: [0; MAX_STACKS + 1],
            rooms: [0; MAX_STACKS + 1],
            lifted: [none; MAX_STACKS + 1],
            landed: [none; MAX_STACKS + 1],
            targets: [NOWHERE; 256],
            waiting: none,
            receivers: Vec::new(),
            sequence: Vec::new(),
            unclean: 0,
            uncut: 0,
            tables: Vec::new(),
            width: 0,
            preferred: (0..count as u8).collect(),
            hints: vec![NOWHERE; bay.containers],
            effort: 0,
            reserve: 0,
            spent: 0,
            budget: None,
            sketch: Sketch::blank(bay),
        })
    }

    fn count(&self) -> usize {
        self.bay.rooms.len()
    }

    /// Takes up a position.
    pub(super) fn load(&mut self, row: &[Rank]) {
        let stacks = &mut self.stacks[..self.bay.rooms.len()];
        self.bad = bay::survey(row, stacks);
        (self.thresholds, self.shortfall) =
            Thresholds::choose(self.bay, row, stacks, &mut self.scratch);
        let mut next = self.bay.lower;
        for ((stack, &room), lowest) in stacks.iter().zip(&self.bay.rooms).zip(&mut self.lowest) {
            let least = |first: u8| {
                row[usize::from(stack.start + u16::from(first))..stack.end()]
                    .iter()
                    .fold(GROUND, |least, &rank| least.min(rank))
            };
            *lowest = [least(stack.good), least(0)];
            let (start, mut above, mut gain) =
                (usize::from(stack.start), Bits::NONE, Lanes::default());
            for cell in (start..stack.end()).rev() {
                let container = next[usize::from(row[cell])];
                next[usize::from(row[cell])] += 1;
                above |= Bits::one(container);
                (self.cells[cell], self.above[usize::from(container)]) = (container, above);
                if cell - start < stack.good.into() {
                    let floor = if cell == start { GROUND } else { row[cell - 1] };
                    gain = gain.plus(self.thresholds.between(
                        row[cell],
                        floor,
                        room - (cell - start) as u8,
                    ));
                    self.gains[cell] = gain;
                }
            }
        }
    }

    /// The search tries what this sketch does first.
    pub(super) fn follow(&mut self, sketch: &Sketch) {
        self.preferred.clone_from(&sketch.order);
        self.hints.clone_from(&sketch.targets);
    }

    /// Whether a plan with a buffer has at most `slack` moves more than there are bad containers.
    /// If so, it is the new sketch. With `parked`, that stack's top container is in the buffer
    /// already, and its move from there counts as a bad container's.
    pub(super) fn solve(&mut self, slack: u32, parked: Option<u8>, effort: i64) -> Answer {
        self.spent -= self.effort;
        (self.effort, self.reserve) = (effort.min(EFFORT_PER_CHECK), effort - EFFORT_PER_CHECK);
        self.spent += self.effort + SET_UP_EFFORT;
        let (mut shortfall, saved) = (
            self.shortfall,
            parked.map(|stack| self.stacks[usize::from(stack)]),
        );
        self.waiting = Bits::NONE;
        self.targets[..self.bay.containers].fill(NOWHERE);
        let mut restored = Vec::new();
        if let Some((index, stack)) = parked.map(usize::from).zip(saved) {
            let (start, top) = (usize::from(stack.start), stack.end() - 1);
            self.waiting = Bits::one(self.cells[top]);
            self.stacks[index].height -= 1;
            if stack.bad() == 0 {
                let gain = self.gains[top];
                shortfall = shortfall.minus(gain);
                restored = self.gains[start..top].to_vec();
                self.gains[start..top]
                    .iter_mut()
                    .for_each(|later| *later = later.minus(gain));
                (self.stacks[index].good, self.stacks[index].floor) =
                    (stack.good - 1, self.floor_at(start, stack.good - 1));
            }
        }
        self.receivers.clear();
        self.sequence.clear();
        (self.unclean, self.uncut) = (0, 0);
        for index in 0..self.count() {
            let stack = self.stacks[index];
            (self.lifted[index], self.landed[index]) = (Bits::NONE, Bits::NONE);
            self.uncut |= Stacks::from(stack.height > 0) << index;
            self.unclean |= Stacks::from(stack.bad() > 0) << index;
            if stack.bad() == 0 {
                self.add_receiver(index as u8, stack.good);
            }
        }
        self.width = slack as usize + 1;
        self.tables.resize(
            self.tables.len().max(self.width * (self.count() + 1)),
            Lanes::default(),
        );
        let is_possible = self.next_stack(slack, shortfall);
        if let Some((index, stack)) = parked.map(usize::from).zip(saved) {
            self.stacks[index] = stack;
            self.gains[usize::from(stack.start)..][..restored.len()].copy_from_slice(&restored);
        }
        match is_possible {
            false => Answer::Impossible,
            true if self.effort < 0 => Answer::Unknown,
            true => Answer::Possible,
        }
    }

    /// After [`solve`](Self::solve), the most room that so many cuts can gain.
    pub(super) fn most_gain(&self, cuts: u32) -> Lanes {
        self.tables[cuts as usize]
    }

    fn floor_at(&self, start: usize, height: u8) -> Rank {
        if height == 0 {
            GROUND
        } else {
            self.ranks[usize::from(self.cells[start + usize::from(height) - 1])]
        }
    }

    /// Returns its place among the receivers.
    fn add_receiver(&mut self, stack: u8, height: u8) -> usize {
        let index = usize::from(stack);
        let floor = self.floor_at(self.stacks[index].start.into(), height);
        (self.floors[index], self.rooms[index]) = (floor, self.bay.rooms[index] - height);
        let place = self
            .receivers
            .iter()
            .filter(|&&other| self.floors[usize::from(other)] <= floor)
            .count();
        self.receivers.insert(place, stack);
        place
    }

    /// Fills in the most room that each number of cuts can gain, and returns where that begins.
    fn tabulate(&mut self, slack: u32, cuttable: Stacks) -> usize {
        let begin = self.sequence.len() * self.width;
        let table = &mut self.tables[begin..=begin + slack as usize];
        table.fill(Lanes::default());
        let mut rest = if slack > 0 { cuttable } else { 0 };
        while rest != 0 {
            let stack = self.stacks[rest.trailing_zeros() as usize];
            let gains = &self.gains[usize::from(stack.start)..][..usize::from(stack.good)];
            for cuts in (1..table.len()).rev() {
                let options = gains.iter().rev().zip(table[..cuts].iter().rev());
                table[cuts] = options.fold(table[cuts], |best, (&gain, &others)| {
                    best.max(gain.plus(others))
                });
            }
            rest &= rest - 1;
        }
        begin
    }

    fn next_stack(&mut self, slack: u32, shortfall: Lanes) -> bool {
        // A stack that was clean from the start can be cut only while nothing has landed on it.
        let is_used = |&&stack: &&u8| !self.landed[usize::from(stack)].is_empty();
        let cuttable = self
            .receivers
            .iter()
            .filter(is_used)
            .fold(self.uncut, |stacks, &stack| stacks & !(1 << stack));
        let table = self.tabulate(slack, cuttable);
        if shortfall.exceeds(self.tables[table + slack as usize]) {
            return false;
        }
        self.effort -= 4;
        if self.is_spent()
            || (self.unclean == 0
                && !shortfall.exceeds(Lanes::default())
                && self.empty_buffer(self.waiting, shortfall))
        {
            return true;
        }
        let candidates = if slack > 0 { cuttable } else { self.unclean };
        for place in 0..self.count() as u8 {
            let stack = self.preferred[usize::from(place)];
            if candidates >> stack & 1 == 0 {
                continue;
            }
            // A stack comes as early as it can, so that each plan is met once.
            let passed = self
                .sequence
                .iter()
                .rposition(|&earlier| earlier > place)
                .unwrap_or(self.sequence.len());
            let owed = self.sequence[passed..].iter().fold(0, |stacks, &since| {
                stacks | 1 << self.preferred[usize::from(since)]
            });
            let lowest = self.lowest[usize::from(stack)][usize::from(slack > 0)];
            let can_take = |&since: &u8| {
                let owed = usize::from(self.preferred[usize::from(since)]);
                self.floors[owed] >= lowest && self.rooms[owed] > 0
            };
            if owed != 0 && !self.sequence[passed..].iter().any(can_take) {
                continue;
            }
            let (index, turn) = (
                usize::from(stack),
                Turn {
                    stack,
                    place,
                    owed,
                    table,
                },
            );
            let was_ready = self
                .receivers
                .iter()
                .position(|&other| other == stack)
                .inspect(|&at| _ = self.receivers.remove(at));
            let (floor, room) = (self.floors[index], self.rooms[index]);
            if self.lift(
                turn,
                self.stacks[index].height,
                Bits::NONE,
                slack,
                shortfall,
            ) {
                return true;
            }
            (self.floors[index], self.rooms[index], self.lifted[index]) = (floor, room, Bits::NONE);
            was_ready.inspect(|&at| self.receivers.insert(at, stack));
        }
        false
    }

    /// Goes on with a stack that is down to `height`. `before` is all that must have happened by now.
    fn lift(
        &mut self,
        turn: Turn,
        height: u8,
        before: Bits<WORDS>,
        mut slack: u32,
        shortfall: Lanes,
    ) -> bool {
        let stack = self.stacks[usize::from(turn.stack)];
        if height <= stack.good {
            if height < stack.height
                && turn.owed == 0
                && self.finish(turn, height, slack, shortfall)
            {
                return true;
            } else if height == 0 || slack == 0 {
                return false;
            }
            slack -= 1;
        }
        self.effort -= 1;
        if self.is_spent() {
            return true;
        }
        // The table still counts this stack's cuts among those to come.
        let (container, cuts) = (
            self.cells[usize::from(stack.start) + usize::from(height) - 1],
            (stack.good + 1).saturating_sub(height),
        );
        let (index, table) = (
            usize::from(container),
            turn.table + usize::from(cuts) + slack as usize,
        );
        let (rank, own, hint) = (self.ranks[index], Bits::one(container), self.hints[index]);
        let mut options: Stacks = 0;
        for (place, &target) in self.receivers.iter().enumerate() {
            let target = usize::from(target);
            let is_open = (self.floors[target] >= rank)
                & (self.rooms[target] > 0)
                & !before.meets(self.landed[target] & self.smaller[index]);
            options |= Stacks::from(is_open) << place;
        }
        let mut first = self
            .receivers
            .iter()
            .position(|&target| target == hint)
            .map_or(0, |place| options & 1 << place);
        while options != 0 {
            let place = if first == 0 {
                options
            } else {
                std::mem::take(&mut first)
            }
            .trailing_zeros();
            options &= !(1 << place);
            let target = self.receivers[place as usize];
            let onto = usize::from(target);
            let shortfall = shortfall.plus(self.thresholds.between(rank, self.floors[onto], 1));
            if shortfall.exceeds(self.tables[table]) {
                continue;
            }
            let before = self.closure(
                before | own,
                self.lifted[onto] | (self.landed[onto] & self.larger[index]),
            );
            let (landed, owed) = (
                self.landed[onto],
                if turn.owed >> target & 1 == 1 {
                    0
                } else {
                    turn.owed
                },
            );
            (self.targets[index], self.landed[onto], self.rooms[onto]) =
                (target, landed | own, self.rooms[onto] - 1);
            if self.lift(Turn { owed, ..turn }, height - 1, before, slack, shortfall) {
                return true;
            }
            (self.targets[index], self.landed[onto], self.rooms[onto]) =
                (NOWHERE, landed, self.rooms[onto] + 1);
        }
        if slack == 0 || shortfall.exceeds(self.tables[table - 1]) {
            return false;
        }
        let waiting = self.waiting;
        self.waiting |= own;
        let is_possible = self.lift(turn, height - 1, before | own, slack - 1, shortfall);
        if !is_possible {
            self.waiting = waiting;
        }
        is_possible
    }

    /// Adds to a closed set some lifts, and all that must come before them.
    #[inline]
    fn closure(&self, mut before: Bits<WORDS>, more: Bits<WORDS>) -> Bits<WORDS> {
        let mut open = more & !before;
        while !open.is_empty() {
            before |= open;
            let mut earlier = Bits::NONE;
            open.for_each(|container| {
                let (index, target) = (
                    usize::from(container),
                    usize::from(self.targets[usize::from(container)]).min(MAX_STACKS),
                );
                earlier |= self.above[index]
                    | self.lifted[target]
                    | (self.landed[target] & self.larger[index]);
            });
            open = earlier & !before;
        }
        before
    }

    /// Leaves the stack at this height, ready to receive.
    fn finish(&mut self, turn: Turn, height: u8, slack: u32, shortfall: Lanes) -> bool {
        let (index, stack) = (
            usize::from(turn.stack),
            self.stacks[usize::from(turn.stack)],
        );
        let (cell, sets) = (
            usize::from(stack.start) + usize::from(height),
            (self.unclean, self.uncut),
        );
        self.lifted[index] = self.above[usize::from(self.cells[cell])];
        (self.unclean, self.uncut) = (sets.0 & !(1 << index), sets.1 & !(1 << index));
        let place = self.add_receiver(turn.stack, height);
        self.sequence.push(turn.place);
        if self.next_stack(
            slack,
            if height < stack.good {
                shortfall.minus(self.gains[cell])
            } else {
                shortfall
            },
        ) {
            return true;
        }
        self.sequence.pop();
        self.receivers.remove(place);
        (self.unclean, self.uncut) = sets;
        false
    }

    /// Finds stacks for the containers that wait, the largest first.
    fn empty_buffer(&mut self, mut rest: Bits<WORDS>, shortfall: Lanes) -> bool {
        let Some(container) = rest.pop() else {
            self.keep_sketch();
            return true;
        };
        let (index, own) = (usize::from(container), Bits::one(container));
        let (rank, before) = (self.ranks[index], self.closure(Bits::NONE, own));
        for place in 0..self.receivers.len() {
            let onto = usize::from(self.receivers[place]);
            let (landed, shortfall) = (
                self.landed[onto],
                shortfall.plus(self.thresholds.between(rank, self.floors[onto], 1)),
            );
            // A smaller one that waits is lifted before this, but need not land before it.
            let is_in_the_way = before.meets(landed & self.smaller[index] & !self.waiting);
            if self.floors[onto] < rank
                || self.rooms[onto] == 0
                || is_in_the_way
                || shortfall.exceeds(Lanes::default())
            {
                continue;
            }
            (self.landed[onto], self.rooms[onto]) = (landed | own, self.rooms[onto] - 1);
            self.effort -= 1;
            if self.is_spent() || self.empty_buffer(rest, shortfall) {
                return true;
            }
            (self.landed[onto], self.rooms[onto]) = (landed, self.rooms[onto] + 1);
        }
        false
    }

    fn keep_sketch(&mut self) {
        let sketch = &mut self.sketch;
        sketch.order.clear();
        sketch.order.extend(
            self.sequence
                .iter()
                .map(|&place| self.preferred[usize::from(place)]),
        );
        let cut = sketch
            .order
            .iter()
            .fold(0, |stacks: Stacks, &stack| stacks | 1 << stack);
        sketch.order.extend(
            self.preferred
                .iter()
                .filter(|&&stack| cut >> stack & 1 == 0),
        );
        for (index, kept) in sketch.kept.iter_mut().enumerate() {
            *kept = self.bay.rooms[index] - self.rooms[index] - self.landed[index].len() as u8;
            self.landed[index]
                .for_each(|container| sketch.homes[usize::from(container)] = index as u8);
        }
        sketch
            .targets
            .copy_from_slice(&self.targets[..self.bay.containers]);
        sketch.waiting = self.waiting.len();
    }

    /// The containers of a stack, from the bottom up.
    pub(super) fn containers(&self, stack: usize) -> &[u8] {
        &self.cells[self.stacks[stack].start.into()..self.stacks[stack].end()]
    }

    pub(super) fn larger(&self, container: u8) -> Bits<WORDS> {
        self.larger[usize::from(container)]
    }

    #[inline]
    fn is_spent(&mut self) -> bool {
        self.effort < 0 && !self.refill()
    }

    #[cold]
    fn refill(&mut self) -> bool {
        if self.reserve <= 0 || self.is_stopped() {
            self.reserve = 0;
            return false;
        }
        let more = self.reserve.min(EFFORT_PER_CHECK);
        (self.effort, self.reserve) = (self.effort + more, self.reserve - more);
        self.spent += more;
        self.effort >= 0 || self.refill()
    }

    /// Whether the time is up, or the job is cancelled.
    pub(super) fn is_stopped(&self) -> bool {
        self.budget
            .is_some_and(|budget| budget.check(Progress::counting(0)).is_err())
    }

    /// The effort of all its searches so far.
    pub(super) fn effort(&self) -> u64 {
        (self.spent - self.effort) as u64
    }
}
