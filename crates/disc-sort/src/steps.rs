//! The steps that a search takes from a position. A step carries some of one colour from one tube
//! to another: a pour, or as many moves as it has balls.
//!
//! Many orders of moves are left out. Each can be rewritten, without a move more, as one that is
//! kept; docs/methods.md has the arguments.

use disc_core::RuleSet;

use crate::contents::{Colour, Content, Id, Level, NONE};

/// A position has a number for each tube, and then a mark of two numbers.
pub(crate) const MARK: usize = 2;

/// The last step does not limit the next. Any other mark is a colour and `EMPTIED`, or else what a
/// step left of its source's run and what it found in its target.
pub(crate) const UNMARKED: [Id; MARK] = [Id::MAX; MARK];
const EMPTIED: Id = Id::MAX;

/// Ends the list of a colour's tubes.
const END: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub(crate) amount: u16,
    pub(crate) source: u16,
    pub(crate) target: u16,
    /// Whether it empties a tube that the next step is to use.
    frees: bool,
}

impl Step {
    pub(crate) fn moves(self, level: &Level) -> u32 {
        if level.pours { 1 } else { self.amount.into() }
    }

    /// Changes a position, and leaves its tubes where they are.
    #[inline]
    pub(crate) fn take(self, level: &Level, row: &mut [Id]) {
        let (source, target) = (usize::from(self.source), usize::from(self.target));
        let (content, found) = (level.content(row[source]), row[target]);
        let is_whole = self.amount == content.run;
        row[source] = if is_whole {
            content.rest
        } else {
            row[source] - self.amount
        };
        row[target] = level.filled(found, content.top, self.amount);
        let mark = match (is_whole, self.frees) {
            (true, false) => UNMARKED,
            (true, true) => [content.top, EMPTIED],
            // Only balls are dealt to the tubes in order.
            (false, _) => [row[source], if level.pours { 0 } else { found }],
        };
        row[level.start.len()..].copy_from_slice(&mark);
    }

    /// Changes a position whose tubes are in order, and keeps them so.
    #[inline]
    pub(crate) fn take_in_order(self, level: &Level, row: &mut [Id]) {
        self.take(level, row);
        let tubes = &mut row[..level.start.len()];
        let is_in_place = |tube: usize| {
            (tubes[tube.saturating_sub(1)] <= tubes[tube])
                & (tubes[tube] <= tubes[(tube + 1).min(tubes.len() - 1)])
        };
        if !(is_in_place(self.source.into()) & is_in_place(self.target.into())) {
            tubes.sort_unstable();
        }
    }
}

/// What the last step allows of the next.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Anything,
    /// With what it left in its source, and what it found in its target.
    Part(Id, Id),
    Emptying(Colour),
}

/// The tubes with one colour on top.
#[derive(Clone, Copy)]
struct Hosts {
    /// The room in all of them.
    gaps: u32,
    last: u16,
    /// The fewest borders in any: 0 if the colour has a tube of its own.
    borders: u16,
}

impl Hosts {
    const NONE: Self = Self {
        gaps: 0,
        last: END,
        borders: u16::MAX,
    };
}

pub(crate) struct Stepper<'a> {
    level: &'a Level,
    /// By colour, and then the empty tubes.
    hosts: Vec<Hosts>,
    /// By tube: its content, and the tube before it with the same top.
    tubes: Vec<(Content, u16)>,
    /// The tubes whose top has somewhere to go.
    sources: Vec<u16>,
}

/// A position, as the choice of its steps needs it.
struct View<'a> {
    level: &'a Level,
    ids: &'a [Id],
    tubes: &'a [(Content, u16)],
    hosts: &'a [Hosts],
    after: After,
    /// Whether emptying a tube can wait until one is needed.
    empties_late: bool,
}

impl<'a> Stepper<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        let tubes = level.start.len();
        Self {
            level,
            hosts: vec![Hosts::NONE; level.colours + 1],
            tubes: vec![(*level.content(0), END); tubes],
            sources: vec![0; tubes + 1],
        }
    }

    /// Shows `visit` each step from a position, with its waste: its moves, less what it takes off
    /// the lower bound.
    #[inline]
    pub(crate) fn for_each(&mut self, row: &[Id], mut visit: impl FnMut(Step, u32)) {
        let (level, (ids, mark)) = (self.level, row.split_at(row.len() - MARK));
        let (hosts, tubes, sources) = (
            &mut self.hosts[..],
            &mut self.tubes[..],
            &mut self.sources[..],
        );
        hosts.fill(Hosts::NONE);
        let (mut borders, none, contents) = (0, hosts.len() - 1, &level.contents[..]);
        for (tube, (&id, entry)) in ids.iter().zip(&mut *tubes).enumerate() {
            let content = contents[usize::from(id)];
            let own = &mut hosts[usize::from(content.top).min(none)];
            *entry = (content, own.last);
            *own = Hosts {
                gaps: own.gaps + u32::from(content.gap),
                last: tube as u16,
                borders: own.borders.min(content.borders),
            };
            borders |= content.borders;
        }
        let (mut count, spare, splits) = (0, hosts[none].gaps, level.rule_set == RuleSet::Water);
        for (tube, (content, _)) in tubes.iter().enumerate() {
            let room =
                hosts[usize::from(content.top).min(none)].gaps - u32::from(content.gap) + spare;
            sources[count] = tube as u16;
            count += usize::from(
                (content.run > 0) & (room >= if splits { 1 } else { content.run.into() }),
            );
        }
        let after = match [mark[0], mark[1]] {
            UNMARKED => After::Anything,
            [colour, EMPTIED] => After::Emptying(colour),
            [left, found] => After::Part(left, found),
        };
        let view = View {
            level,
            ids,
            tubes,
            hosts,
            after,
            empties_late: level.are_tubes_alike && borders > 0,
        };
        for &source in &sources[..count] {
            if level.pours {
                view.pours(source, &mut visit)
            } else {
                view.ball_moves(source, &mut visit)
            }
        }
    }
}

impl View<'_> {
    #[inline]
    fn content(&self, tube: u16) -> &Content {
        &self.tubes[usize::from(tube)].0
    }

    #[inline]
    fn id(&self, tube: u16) -> Id {
        self.ids[usize::from(tube)]
    }

    #[inline]
    fn empties(&self) -> &Hosts {
        &self.hosts[self.level.colours]
    }

    /// A tube, and those before it with the same top.
    #[inline]
    fn chain(&self, tube: u16) -> impl Iterator<Item = u16> {
        let listed = |tube: u16| (tube != END).then_some(tube);
        std::iter::successors(listed(tube), move |&tube| {
            listed(self.tubes[usize::from(tube)].1)
        })
    }

    /// Visits the other tubes with the source's top, then with `may_open` the empty ones that differ.
    #[inline(always)]
    fn for_each_target(&self, source: u16, may_open: bool, mut visit: impl FnMut(u16)) {
        let mut target = self.hosts[usize::from(self.content(source).top)].last;
        let mut empty = if may_open { self.empties().last } else { END };
        while target != END {
            let (content, earlier) = self.tubes[usize::from(target)];
            if (target != source) & (content.gap > 0) {
                visit(target);
            }
            target = match earlier {
                _ if content.top == NONE && self.level.are_tubes_alike => END,
                END => std::mem::replace(&mut empty, END),
                earlier => earlier,
            };
        }
    }

    #[inline(always)]
    fn show(&self, source: u16, target: u16, amount: u16, visit: &mut impl FnMut(Step, u32)) {
        let from = self.content(source);
        let step = Step {
            amount,
            source,
            target,
            frees: (amount == from.run) & (from.borders == 0) & self.empties_late,
        };
        visit(step, self.waste(step));
    }

    #[inline(always)]
    fn ball_moves(&self, source: u16, visit: &mut impl FnMut(Step, u32)) {
        let from = self.content(source);
        let own = &self.hosts[usize::from(from.top)];
        let may_open = !self.level.are_tubes_alike || own.borders > 0;
        let (is_allowed, least_id, must_open) = match self.after {
            After::Part(left, found) => (self.id(source) == left, found, false),
            After::Emptying(_) => (may_open, 0, true),
            After::Anything => (
                from.borders > 0 || !self.empties_late || self.empties().last == END,
                0,
                false,
            ),
        };
        if !is_allowed {
            return;
        }
        let room = own.gaps + u32::from(may_open) * self.empties().gaps - u32::from(from.gap);
        self.for_each_target(source, may_open, |target| {
            let to = self.content(target);
            if self.id(target) >= least_id && (to.top == NONE || !must_open) {
                // The other tubes must take the rest of the run.
                let fewest = u32::from(from.run)
                    .saturating_sub(room - u32::from(to.gap))
                    .max(1) as u16;
                (fewest..from.run.min(to.gap) + 1)
                    .for_each(|amount| self.show(source, target, amount, visit));
            }
        });
    }

    #[inline(always)]
    fn pours(&self, source: u16, visit: &mut impl FnMut(Step, u32)) {
        self.for_each_target(source, true, |target| {
            let amount = self.content(source).run.min(self.content(target).gap);
            if self.may_pour(source, target, amount) {
                self.show(source, target, amount, visit);
            }
        });
    }

    #[inline(always)]
    fn may_pour(&self, source: u16, target: u16, amount: u16) -> bool {
        let (from, opens) = (self.content(source), self.content(target).top == NONE);
        let (is_whole, empties) = (amount == from.run, self.empties().last);
        let has_spare = || empties != END && self.tubes[usize::from(empties)].1 != END;
        let is_allowed = match self.after {
            _ if opens && self.id(target) == from.rest => false,
            _ if !is_whole && self.level.rule_set == RuleSet::WaterWhole => false,
            After::Anything => true,
            After::Part(left, _) => {
                self.level.content(left).top == from.top
                    && (!is_whole || from.gap == 0 || self.id(source) == left)
            }
            After::Emptying(colour) if colour == from.top && (!is_whole || from.borders == 0) => {
                true
            }
            After::Emptying(_) => (opens || !is_whole) && !has_spare(),
        };
        let is_early = || {
            is_whole
                && from.borders == 0
                && self.empties_late
                && empties != END
                && !self.may_overflow(from.top)
        };
        is_allowed && !is_early()
    }

    /// Whether some tube could be offered more of a colour than it has room for.
    fn may_overflow(&self, colour: Colour) -> bool {
        let hosts = || {
            self.chain(self.hosts[usize::from(colour)].last)
                .map(|tube| self.content(tube))
        };
        let loose: u16 = hosts().map(|host| host.run).sum();
        self.level.rule_set == RuleSet::Water
            && hosts().any(|host| host.gap > 0 && host.gap < loose - host.run)
    }

    #[inline(always)]
    fn waste(
        &self,
        Step {
            amount,
            source,
            target,
            ..
        }: Step,
    ) -> u32 {
        let (level, from) = (self.level, self.content(source));
        let saving =
            |content: &Content| u32::from(content.saving) * u32::from(content.bottom == from.top);
        let (is_whole, opens) = (amount == from.run, self.content(target).top == NONE);
        let left = if is_whole {
            from.rest
        } else {
            self.id(source) - amount
        };
        let filled = level.filled(self.id(target), from.top, amount);
        // A whole pour takes a run away, and a pour into an empty tube adds one.
        let spent = if level.pours {
            1 + u32::from(opens) - u32::from(is_whole)
        } else {
            amount.into()
        };
        let before = saving(from).max(saving(self.content(target)));
        let after = saving(level.content(left)).max(saving(level.content(filled)));
        if before == after {
            return spent;
        }
        // Only another home of the colour's own can make up for a change.
        let others = self
            .tubes
            .iter()
            .enumerate()
            .filter(|&(tube, _)| (tube != usize::from(source)) & (tube != usize::from(target)));
        let other = others
            .map(|(_, (content, _))| saving(content))
            .fold(0, u32::max);
        spent + before.max(other) - after.max(other)
    }
}
