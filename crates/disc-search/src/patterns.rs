//! An abstraction made for one problem, which knows about capacities.
//!
//! The pattern of a stack keeps its bottom discs for as long as they are the start's or the
//! goal's, and only counts the loose discs above. A loose disc may turn out to be any disc that
//! is not kept elsewhere. Every move is also a step between patterns, so distances between
//! patterns are consistent bounds.

use std::hint::select_unpredictable;

use disc_core::{Disc, Position, Problem};

use crate::graph::{BACKWARD, FORWARD};
use disc_graph::reach::room;

const MAX_STACKS: usize = 8;
const MAX_DISCS: usize = 31;
const MAX_HALF_CODES: usize = 1 << 22;

/// Two depths, and an allowance for the sweeps' queues.
const BYTES_PER_ENTRY: u64 = 6;

/// The pattern of each stack, a byte each.
pub(crate) type Patterns = u64;

/// What to add to the patterns and to their code, modulo 2^64, when one stack changes.
#[derive(Clone, Copy, Default)]
struct Change {
    patterns: Patterns,
    code: u64,
}

#[derive(Clone, Copy, Default)]
struct Landing {
    /// 0 for a loose disc.
    disc: u8,
    pattern: u8,
    change: Change,
}

/// One pattern of one stack.
#[derive(Clone, Copy, Default)]
pub(crate) struct StackPattern {
    pub(crate) height: u8,
    is_full: bool,
    /// The top disc if it is kept, else 0.
    pub(crate) top: u8,
    loose: u8,
    pub(crate) popped: u8,
    kept: u32,
    /// The discs that would be kept in the top's place. Ruling them out lets every step be undone.
    top_is_not: u32,
    /// Its share of the two halves' codes, one in each half of the word.
    code: u64,
    lift: Change,
    /// For a loose disc, and then for those that would be kept. An unused place repeats the first.
    landings: [Landing; 3],
}

impl StackPattern {
    /// The discs that would be kept if they landed, or 0.
    #[inline]
    pub(crate) fn awaited(&self) -> [u8; 2] {
        [self.landings[1].disc, self.landings[2].disc]
    }

    #[inline]
    fn landing(&self, disc: u8) -> &Landing {
        let [first, second] = self.awaited();
        &self.landings[select_unpredictable(disc == first, 1, 2 * usize::from(disc == second))]
    }
}

pub(crate) struct Abstraction {
    pub(crate) stacks: Vec<Vec<StackPattern>>,
    /// For each end of a search, a bit for each link: eight times its source, plus its destination.
    links: [u64; 2],
    /// By the code of the left stacks, and of the right ones. A pattern's entry is their sum.
    halves: [Vec<u32>; 2],
    entries: usize,
    pub(crate) ends: [Patterns; 2],
}

impl Abstraction {
    /// `None` where the abstraction does not apply, or would take more than `memory`.
    pub(crate) fn plan(problem: &Problem, memory: u64) -> Option<Self> {
        let (rules, discs) = (problem.rules(), problem.start().disc_count());
        if rules.has_size_rule() || rules.stack_count() > MAX_STACKS || discs > MAX_DISCS {
            return None;
        }
        let mut stacks = Vec::new();
        // The discs on the left stacks and on the right ones, by their code.
        let mut heights = [vec![0u8], vec![0u8]];
        for stack in 0..rules.stack_count() {
            let mut patterns = stack_patterns(
                [problem.start().stack(stack), problem.goal().stack(stack)],
                room(rules, stack, discs),
            )?;
            let half = usize::from(stack >= rules.stack_count() / 2);
            let stride = heights[half].len();
            if stride * patterns.len() > MAX_HALF_CODES.min((memory / 16) as usize) {
                return None;
            }
            let code = |number: u8| (u64::from(number) * stride as u64) << (32 * half);
            for (pattern, number) in patterns.iter_mut().zip(0..=u8::MAX) {
                let change = |new: u8| Change {
                    patterns: u64::from(new).wrapping_sub(number.into()) << (8 * stack),
                    code: code(new).wrapping_sub(code(number)),
                };
                (pattern.code, pattern.lift) = (code(number), change(pattern.popped));
                for landing in &mut pattern.landings {
                    landing.change = change(landing.pattern);
                }
            }
            heights[half] = patterns
                .iter()
                .flat_map(|pattern| heights[half].iter().map(|height| height + pattern.height))
                .collect();
            stacks.push(patterns);
        }
        let mut with_height = [0u64; 256];
        let right = heights[1]
            .iter()
            .map(|&height| post_add(&mut with_height[usize::from(height)], 1))
            .collect();
        let partners = |height: u8| {
            discs
                .checked_sub(height.into())
                .map_or(0, |rest| with_height[rest])
        };
        let mut entries = 0;
        let left = heights[0]
            .iter()
            .map(|&height| post_add(&mut entries, partners(height)))
            .collect();
        if entries > u64::from(u32::MAX).min(memory / BYTES_PER_ENTRY) {
            return None;
        }
        let links = rules
            .linked_pairs()
            .fold([0; 2], |[forward, backward], (from, to)| {
                [
                    forward | 1 << (8 * from + to),
                    backward | 1 << (8 * to + from),
                ]
            });
        let mut abstraction = Self {
            stacks,
            links,
            halves: [left, right],
            entries: entries as usize,
            ends: [0; 2],
        };
        abstraction.ends =
            [problem.start(), problem.goal()].map(|position| abstraction.of(position));
        Some(abstraction)
    }

    pub(crate) fn entries(&self) -> u64 {
        self.entries as u64
    }

    pub(crate) fn of(&self, position: &Position) -> Patterns {
        let stacks = self.stacks.iter().zip(position.stacks());
        stacks.rev().fold(0, |all, (patterns, discs)| {
            all << 8
                | u64::from(discs.iter().fold(0, |pattern, &disc| {
                    patterns[usize::from(pattern)].landing(disc as u8).pattern
                }))
        })
    }

    #[inline(always)]
    pub(crate) fn view(&self, patterns: Patterns) -> View<'_> {
        let mut view = View {
            stacks: [&self.stacks[0][0]; MAX_STACKS],
            patterns,
            loose: 0,
            code: 0,
            kept: 1,
            possible: 0,
            loose_tops: 0,
            awaiting: [0; 2],
        };
        let (mut sources, mut targets) = (0, 0);
        for (stack, all) in self.stacks.iter().enumerate().take(MAX_STACKS) {
            let pattern = &all[usize::from((patterns >> (8 * stack)) as u8)];
            view.stacks[stack] = pattern;
            view.loose |= u64::from(pattern.loose) << (8 * stack);
            view.code += pattern.code;
            view.kept |= pattern.kept;
            sources |= u64::from(pattern.height > 0) << (8 * stack);
            targets |= u64::from(!pattern.is_full) << stack;
            view.loose_tops |= u64::from((pattern.height > 0) & (pattern.top == 0)) << (8 * stack);
        }
        for stack in 0..self.stacks.len().min(MAX_STACKS) {
            for (targets, disc) in view.awaiting.iter_mut().zip(view.stacks[stack].awaited()) {
                *targets |= u64::from(!view.kept >> disc & 1) << stack;
            }
        }
        view.possible = sources * targets;
        view.loose = view.loose.wrapping_mul(u64::MAX / 255);
        view
    }

    #[inline]
    fn entry(&self, code: u64) -> u32 {
        self.halves[0][code as u32 as usize] + self.halves[1][(code >> 32) as usize]
    }

    pub(crate) fn entry_of(&self, patterns: Patterns) -> u32 {
        self.entry(self.view(patterns).code)
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * (self.halves[0].len() + self.halves[1].len()) as u64
    }

    pub(crate) fn is_reversible(&self) -> bool {
        self.links[FORWARD] == self.links[BACKWARD]
    }

    /// No pattern has more steps.
    pub(crate) fn most_steps(&self) -> usize {
        3 * self.links[FORWARD].count_ones() as usize
    }

    /// Visits the steps from a pattern, or for the backward end those to it.
    #[inline(always)]
    pub(crate) fn steps(&self, view: &View<'_>, end: usize, mut visit: impl FnMut(Step)) {
        let step = |from: usize, to: usize, landing: &Landing| {
            let lift = &view.stacks[from].lift;
            Step {
                patterns: view
                    .patterns
                    .wrapping_add(lift.patterns)
                    .wrapping_add(landing.change.patterns),
                entry: self.entry(
                    view.code
                        .wrapping_add(lift.code)
                        .wrapping_add(landing.change.code),
                ),
                from: from as u8,
                to: to as u8,
                landed: landing.disc,
            }
        };
        let links = self.links[end];
        for (from, to) in pairs(view.possible & links) {
            visit(step(
                from,
                to,
                view.stacks[to].landing(view.stacks[from].top),
            ));
        }
        // A loose disc may also be one that is awaited. Both kinds of those share a loop.
        let [mut first, mut second] = view
            .awaiting
            .map(|targets| (view.loose_tops * targets) & links);
        while first | second != 0 {
            let is_second = first == 0;
            let link = select_unpredictable(is_second, second, first).trailing_zeros() as usize;
            second &= second.wrapping_sub(is_second.into());
            first &= first.wrapping_sub(1);
            let (from, to) = (link / 8 % MAX_STACKS, link % 8);
            let landing = &view.stacks[to].landings[1 + usize::from(is_second)];
            if view.stacks[from].top_is_not >> landing.disc & 1 == 0 {
                visit(step(from, to, landing));
            }
        }
    }
}

/// The source and destination of each link.
#[inline]
fn pairs(mut links: u64) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let link = (links != 0).then(|| links.trailing_zeros() as usize)?;
        links &= links - 1;
        Some((link / 8 % MAX_STACKS, link % 8))
    })
}

/// A move between patterns, and where it leads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    pub(crate) patterns: Patterns,
    pub(crate) entry: u32,
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// The disc if it is kept where it lands, else 0.
    pub(crate) landed: u8,
}

/// The patterns of all the stacks, unpacked.
pub(crate) struct View<'a> {
    pub(crate) stacks: [&'a StackPattern; MAX_STACKS],
    pub(crate) patterns: Patterns,
    /// A byte for each stack: the loose discs on it and on those before.
    loose: u64,
    code: u64,
    /// Disc 0 stands for no disc, and counts as kept.
    pub(crate) kept: u32,
    /// As links are written: from each stack with a disc to each with room.
    possible: u64,
    /// The stacks with a loose top, as sources.
    loose_tops: u64,
    /// The stacks whose first awaited disc is loose, and whose second is, as destinations.
    awaiting: [u64; 2],
}

impl View<'_> {
    #[inline]
    pub(crate) fn loose_through(&self, stack: usize) -> u8 {
        (self.loose >> (8 * stack)) as u8
    }

    #[inline]
    pub(crate) fn loose(&self) -> u8 {
        self.loose_through(MAX_STACKS - 1)
    }
}

/// Adds to a total, and returns what it was. A total that overflows is refused by the caller.
fn post_add(total: &mut u64, more: u64) -> u32 {
    std::mem::replace(total, *total + more) as u32
}

/// Every pattern of a stack, given its discs at both ends; `None` if a byte cannot number them.
fn stack_patterns(ends: [&[Disc]; 2], room: usize) -> Option<Vec<StackPattern>> {
    let mut patterns = vec![StackPattern::default()];
    // For each pattern, the ends that it still follows.
    let mut following = vec![[true; 2]];
    let mut number = 0;
    while let Some(&parent) = patterns.get(number) {
        let height = usize::from(parent.height);
        let next = [0, 1].map(|end| {
            ends[end]
                .get(height)
                .filter(|_| following[number][end])
                .map_or(0, |&disc| disc as u8)
        });
        let mut grow = |top: u8| {
            following.push(next.map(|disc| disc != 0 && disc == top));
            let kept = parent.kept | 1 << top;
            patterns.push(StackPattern {
                height: parent.height + 1,
                top,
                loose: parent.loose + u8::from(top == 0),
                popped: number as u8,
                kept,
                top_is_not: 1 << next[0] | 1 << next[1],
                ..Default::default()
            });
            u8::try_from(patterns.len() - 1).ok()
        };
        patterns[number] = if height == room {
            StackPattern {
                is_full: true,
                ..parent
            }
        } else {
            let mut landing = |disc: u8| {
                Some(Landing {
                    disc,
                    pattern: grow(disc)?,
                    change: Change::default(),
                })
            };
            let mut landings = [landing(0)?; 3];
            for end in (0..2).filter(|&end| next[end] != 0 && next[..end] != [next[end]]) {
                landings[1 + end] = landing(next[end])?;
            }
            StackPattern { landings, ..parent }
        };
        number += 1;
    }
    Some(patterns)
}
