//! A small clause-learning solver that takes assumptions, in the manner of MiniSat (Eén and
//! Sörensson 2003).

use std::ops::Not;

use super::activity::Activity;
use crate::IS_AUDITED;

/// The learned clauses that are kept before any is forgotten.
const FIRST_LEARNED: usize = if IS_AUDITED { 2 } else { 2000 };

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub(super) fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) enum Verdict {
    Satisfiable,
    /// Assumptions that cannot all hold.
    Core(Vec<Literal>),
    /// The conflicts that were allowed are used up.
    Unknown,
}

/// A clause in the arena is its length, when it was last of use (0 for a given one), and its
/// literals.
const HEADER: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Decision,
    /// The other literal of a clause of two.
    Pair(Literal),
    Clause(u32),
}

#[derive(Default)]
pub(super) struct Sat {
    arena: Vec<Literal>,
    /// By literal: what must hold if it is false, and the longer clauses that watch it, each with a
    /// literal that may satisfy it.
    pairs: Vec<Vec<Literal>>,
    watches: Vec<Vec<(Literal, u32)>>,
    /// By literal: 1 if true, −1 if false.
    values: Vec<i8>,
    levels: Vec<u32>,
    reasons: Vec<Reason>,
    phases: Vec<Literal>,
    seen: Vec<bool>,
    activity: Activity,
    trail: Vec<Literal>,
    propagated: usize,
    /// Where each level begins in the trail.
    starts: Vec<usize>,
    /// The assumptions of the lowest levels, which a next call may keep.
    assumed: Vec<Literal>,
    learned: usize,
    most_learned: usize,
    pub(super) conflicts: u32,
    /// Literals propagated, as a measure of work.
    pub(super) work: u64,
}

impl Sat {
    pub(super) fn add_variable(&mut self) -> Literal {
        let literal = Literal::of(self.levels.len());
        self.pairs.extend([Vec::new(), Vec::new()]);
        self.watches.extend([Vec::new(), Vec::new()]);
        self.values.extend([0, 0]);
        self.levels.push(0);
        self.reasons.push(Reason::Decision);
        self.phases.push(!literal);
        self.seen.push(false);
        self.activity.add_variable();
        literal
    }

    pub(super) fn bytes(&self) -> u64 {
        (24 * self.arena.len() + 200 * self.levels.len()) as u64
    }

    /// After a satisfiable call, whether a literal holds.
    #[inline]
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    fn fails(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    /// The clauses must stay satisfiable without assumptions.
    pub(super) fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.backtrack(0);
        let literals: Vec<Literal> = literals
            .into_iter()
            .filter(|&literal| !self.fails(literal))
            .collect();
        if !literals.iter().any(|&literal| self.holds(literal)) {
            let reason = self.attach(&literals, 0);
            if let [only] = literals[..] {
                self.assign(only, reason);
            }
        }
    }

    /// Returns the clause as the reason for its first literal.
    fn attach(&mut self, literals: &[Literal], used: u32) -> Reason {
        match *literals {
            [] | [_] => Reason::Decision,
            [first, second] => {
                self.pairs[first.index()].push(second);
                self.pairs[second.index()].push(first);
                Reason::Pair(second)
            }
            [first, second, ..] => {
                let clause = self.arena.len() as u32;
                self.arena
                    .extend([Literal(literals.len() as u32), Literal(used)]);
                self.arena.extend(literals);
                self.watches[first.index()].push((second, clause));
                self.watches[second.index()].push((first, clause));
                self.learned += usize::from(used > 0);
                Reason::Clause(clause)
            }
        }
    }

    #[inline]
    fn assign(&mut self, literal: Literal, reason: Reason) {
        (
            self.values[literal.index()],
            self.values[(!literal).index()],
        ) = (1, -1);
        (
            self.levels[literal.variable()],
            self.reasons[literal.variable()],
        ) = (self.starts.len() as u32, reason);
        self.trail.push(literal);
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.starts.get(level) else {
            return;
        };
        for literal in self.trail.drain(start..) {
            (
                self.values[literal.index()],
                self.values[(!literal).index()],
            ) = (0, 0);
            self.phases[literal.variable()] = literal;
            self.activity.offer(literal.variable());
        }
        self.starts.truncate(level);
        self.assumed.truncate(level);
        self.propagated = start;
    }

    /// Returns a literal that is false, and the reason why it should be true.
    fn propagate(&mut self) -> Option<(Literal, Reason)> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            let falsified = !literal;
            (self.propagated, self.work) = (self.propagated + 1, self.work + 1);
            for at in 0..self.pairs[falsified.index()].len() {
                let other = self.pairs[falsified.index()][at];
                match self.values[other.index()] {
                    0 => self.assign(other, Reason::Pair(falsified)),
                    ..0 => return Some((other, Reason::Pair(falsified))),
                    _ => {}
                }
            }
            let (mut watches, mut conflict) =
                (std::mem::take(&mut self.watches[falsified.index()]), None);
            watches.retain_mut(|(blocker, clause)| {
                if self.holds(*blocker) || conflict.is_some() {
                    return true;
                }
                let length = self.arena[*clause as usize].index();
                let (literals, values) = (
                    &mut self.arena[*clause as usize + HEADER..][..length],
                    &self.values,
                );
                let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
                (literals[0], literals[1], *blocker) = (other, falsified, other);
                if values[other.index()] > 0 {
                    return true;
                } else if let Some(at) = literals[2..]
                    .iter()
                    .position(|literal| values[literal.index()] >= 0)
                {
                    literals.swap(1, 2 + at);
                    self.watches[literals[1].index()].push((other, *clause));
                    return false;
                } else if self.fails(other) {
                    conflict = Some((other, Reason::Clause(*clause)));
                } else {
                    self.assign(other, Reason::Clause(*clause));
                }
                true
            });
            self.watches[falsified.index()] = watches;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// The false literals of a reason.
    fn causes<'a>(arena: &'a [Literal], reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Decision => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            &Reason::Clause(clause) => {
                &arena[clause as usize + HEADER..][1..arena[clause as usize].index()]
            }
        }
    }

    /// Learns the clause of the first unique implication point, and jumps back to use it.
    fn learn(&mut self, (literal, mut reason): (Literal, Reason)) {
        let (level, mut clause, mut open, mut at) =
            (self.starts.len() as u32, vec![literal], 0, self.trail.len());
        let mut first = Some(literal);
        loop {
            for cause in first
                .take()
                .into_iter()
                .chain(Self::causes(&self.arena, &reason).iter().copied())
            {
                let variable = cause.variable();
                if self.levels[variable] > 0 && !std::mem::replace(&mut self.seen[variable], true) {
                    self.activity.bump(variable);
                    if self.levels[variable] == level {
                        open += 1
                    } else {
                        clause.push(cause)
                    }
                }
            }
            if let Reason::Clause(used) = reason
                && self.arena[used as usize + 1].0 > 0
            {
                self.arena[used as usize + 1] = Literal(self.conflicts);
            }
            at = self.trail[..at]
                .iter()
                .rposition(|literal| self.seen[literal.variable()])
                .expect("the level has a decision");
            let variable = self.trail[at].variable();
            (self.seen[variable], reason, open) = (false, self.reasons[variable], open - 1);
            if open == 0 {
                break;
            }
        }
        let is_implied = |literal: &Literal| {
            let reason = &self.reasons[literal.variable()];
            *reason != Reason::Decision
                && Self::causes(&self.arena, reason)
                    .iter()
                    .all(|cause| self.seen[cause.variable()] || self.levels[cause.variable()] == 0)
        };
        let mut learned: Vec<Literal> = [!self.trail[at]]
            .into_iter()
            .chain(
                clause[1..]
                    .iter()
                    .copied()
                    .filter(|literal| !is_implied(literal)),
            )
            .collect();
        clause[1..]
            .iter()
            .for_each(|literal| self.seen[literal.variable()] = false);
        let latest = (1..learned.len()).max_by_key(|&at| self.levels[learned[at].variable()]);
        latest
            .into_iter()
            .for_each(|latest| learned.swap(1, latest));
        self.backtrack(
            learned
                .get(1)
                .map_or(0, |literal| self.levels[literal.variable()] as usize),
        );
        let reason = self.attach(&learned, self.conflicts);
        self.assign(learned[0], reason);
        self.activity.decay();
    }

    /// The assumptions that make this one false, and itself.
    fn core(&mut self, failed: Literal) -> Vec<Literal> {
        let mut core = vec![failed];
        self.seen[failed.variable()] = self.levels[failed.variable()] > 0;
        for &literal in self.trail[self.starts.first().copied().unwrap_or(self.trail.len())..]
            .iter()
            .rev()
        {
            let reason = &self.reasons[literal.variable()];
            if std::mem::take(&mut self.seen[literal.variable()]) {
                core.extend((*reason == Reason::Decision).then_some(literal));
                Self::causes(&self.arena, reason).iter().for_each(|cause| {
                    self.seen[cause.variable()] = self.levels[cause.variable()] > 0
                });
            }
        }
        core
    }

    /// Forgets the half of the learned clauses that has gone longest without use.
    fn forget(&mut self) {
        self.backtrack(0);
        let (arena, mut clauses, mut at) = (std::mem::take(&mut self.arena), Vec::new(), 0);
        while at < arena.len() {
            clauses.push((arena[at + 1].0, &arena[at + HEADER..][..arena[at].index()]));
            at += HEADER + arena[at].index();
        }
        let mut uses: Vec<u32> = clauses
            .iter()
            .map(|clause| clause.0)
            .filter(|&used| used > 0)
            .collect();
        let middle = uses.len() / 2;
        let oldest = *uses.select_nth_unstable(middle).1;
        self.watches.iter_mut().for_each(Vec::clear);
        self.trail
            .iter()
            .for_each(|literal| self.reasons[literal.variable()] = Reason::Decision);
        (self.learned, self.most_learned, self.propagated) = (0, self.most_learned + 100, 0);
        for (used, literals) in clauses {
            if used == 0 || used >= oldest || literals.len() <= 4 {
                self.attach(literals, if literals.len() <= 4 { 0 } else { used });
            }
        }
    }

    pub(super) fn solve(&mut self, assumptions: &[Literal], conflicts: u32) -> Verdict {
        if self.learned > self.most_learned + FIRST_LEARNED {
            self.forget();
        }
        self.backtrack(
            self.assumed
                .iter()
                .zip(assumptions)
                .take_while(|(was, is)| was == is)
                .count(),
        );
        let last = self.conflicts.saturating_add(conflicts);
        loop {
            if let Some(conflict) = self.propagate() {
                self.conflicts = self.conflicts.saturating_add(1);
                self.learn(conflict);
                continue;
            } else if self.conflicts > last {
                return Verdict::Unknown;
            }
            let literal = match assumptions.get(self.starts.len()) {
                Some(&literal) if self.fails(literal) => return Verdict::Core(self.core(literal)),
                Some(&literal) => *self.assumed.push_mut(literal),
                None => match self
                    .activity
                    .best(|variable| self.values[2 * variable] == 0)
                {
                    Some(variable) => self.phases[variable],
                    None => return Verdict::Satisfiable,
                },
            };
            self.starts.push(self.trail.len());
            if !self.holds(literal) {
                self.assign(literal, Reason::Decision);
            }
        }
    }
}
