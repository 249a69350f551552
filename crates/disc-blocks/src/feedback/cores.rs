//! Proves the size of a smallest feedback set, by core-guided MaxSAT (OLL: Morgado, Dodaro and
//! Marques-Silva 2014).
//!
//! Each vertex wishes to stay. A core is a set of wishes that cannot all come true. It raises the
//! lower bound by one, and is replaced by the wish that no more than one of them fails. Cycles become
//! clauses as they turn up.

use disc_budget::{Budget, Limit};

use super::graph::{Graph, Set};
use super::sat::{Literal, Sat, Verdict};
use super::totalizer::Totalizer;
use crate::IS_AUDITED;

/// The conflicts allowed for one look for a core, and for each try to shrink it.
const SEARCH_CONFLICTS: u32 = if IS_AUDITED { 4 } else { 300 };
const SHRINK_CONFLICTS: u32 = if IS_AUDITED { 1 } else { 10 };

/// This many cycles of three are clauses from the start.
const MAX_TRIANGLES: usize = if IS_AUDITED { 8 } else { 1 << 17 };

pub(super) struct Cores<'a> {
    graph: &'a Graph,
    sat: Sat,
    wishes: Vec<Literal>,
    /// The cores that are not yet replaced.
    pending: Vec<Vec<Literal>>,
    totalizers: Vec<Totalizer>,
    /// By variable of a wish, its totalizer and how many failures it allows.
    sums: Vec<Option<(usize, usize)>>,
    pub(super) lower_bound: usize,
}

impl<'a> Cores<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let (mut sat, mut triangles) = (Sat::default(), 0);
        for vertex in 0..graph.len() {
            sat.add_variable();
            graph
                .rivals(vertex)
                .take_while(|&rival| rival < vertex)
                .for_each(|rival| sat.add_clause([!Literal::of(vertex), !Literal::of(rival)]));
        }
        for first in 0..graph.len() {
            // Each triangle once, unless two of its vertices are rivals.
            for second in graph.after[first]
                .iter()
                .filter(|&second| second > first && !graph.before[first].has(second))
            {
                let is_new = |&third: &usize| {
                    third > first
                        && !graph.after[first].has(third)
                        && !graph.after[third].has(second)
                };
                for third in graph.after[second]
                    .common(&graph.before[first])
                    .filter(is_new)
                    .take(MAX_TRIANGLES.saturating_sub(triangles))
                {
                    sat.add_clause([first, second, third].map(|vertex| !Literal::of(vertex)));
                    triangles += 1;
                }
            }
        }
        let mut cores = Self {
            graph,
            sat,
            wishes: Vec::new(),
            pending: Vec::new(),
            totalizers: Vec::new(),
            sums: Vec::new(),
            lower_bound: 0,
        };
        cores.wish_for_cliques();
        cores
    }

    /// Of vertices that are all rivals, only one can stay.
    fn wish_for_cliques(&mut self) {
        let graph = self.graph;
        let mut degrees: Vec<usize> = (0..graph.len())
            .map(|vertex| graph.rivals(vertex).count())
            .collect();
        let mut open = Set::new(graph.len());
        (0..graph.len()).for_each(|vertex| open.insert(vertex));
        while let Some(first) = open.iter().min_by_key(|&vertex| degrees[vertex]) {
            let (mut clique, mut candidates, mut next) = (Vec::new(), open.clone(), Some(first));
            while let Some(vertex) = next {
                clique.push(vertex);
                open.remove(vertex);
                graph.rivals(vertex).for_each(|rival| degrees[rival] -= 1);
                candidates.keep_only(&graph.before[vertex]);
                candidates.keep_only(&graph.after[vertex]);
                next = candidates.iter().min_by_key(|&vertex| degrees[vertex]);
            }
            self.lower_bound += clique.len() - 1;
            let wish = if clique.len() == 1 {
                Literal::of(first)
            } else {
                self.sat.add_variable()
            };
            if clique.len() > 1 {
                self.sat
                    .add_clause(clique.into_iter().map(Literal::of).chain([!wish]));
            }
            self.wishes.push(wish);
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.sat.work()
    }

    /// Does a little. Returns the vertices that stay, once that is proved best.
    pub(super) fn advance(
        &mut self,
        budget: &Budget<'_>,
        check: impl Fn() -> Result<(), Limit>,
    ) -> Result<Option<Set>, Limit> {
        budget.grant(self.sat.bytes())?;
        match self.sat.solve(&self.wishes, SEARCH_CONFLICTS) {
            Verdict::Unknown => {
                // Another order of the wishes may meet an easier core first.
                let third = self.wishes.len() / 3;
                self.wishes.rotate_left(third);
            }
            Verdict::Core(core) => {
                let core = self.shrink(core, check)?;
                self.wishes.retain(|wish| !core.contains(wish));
                self.pending.push(core);
                self.lower_bound += 1;
            }
            Verdict::Satisfiable => {
                let mut kept = Set::new(self.graph.len());
                (0..self.graph.len())
                    .filter(|&vertex| self.sat.holds(Literal::of(vertex)))
                    .for_each(|vertex| kept.insert(vertex));
                if !self.forbid_cycles(&kept) {
                    if self.pending.is_empty() {
                        return Ok(Some(kept));
                    }
                    self.relax();
                }
            }
        }
        Ok(None)
    }

    /// Returns whether there were any.
    fn forbid_cycles(&mut self, kept: &Set) -> bool {
        let mut cycles: Vec<Vec<usize>> = kept
            .iter()
            .filter_map(|vertex| self.graph.cycle_through(vertex, kept))
            .collect();
        cycles.iter_mut().for_each(|cycle| cycle.sort_unstable());
        cycles.sort_unstable();
        cycles.dedup();
        cycles.iter().for_each(|cycle| {
            self.sat
                .add_clause(cycle.iter().map(|&vertex| !Literal::of(vertex)))
        });
        !cycles.is_empty()
    }

    /// Drops each wish that the core is soon shown not to need.
    fn shrink(
        &mut self,
        mut open: Vec<Literal>,
        check: impl Fn() -> Result<(), Limit>,
    ) -> Result<Vec<Literal>, Limit> {
        let mut needed = Vec::new();
        open.reverse();
        while let Some(wish) = open.pop() {
            check()?;
            match self
                .sat
                .solve(&[&needed[..], &open].concat(), SHRINK_CONFLICTS)
            {
                Verdict::Core(core) => {
                    open.retain(|wish| core.contains(wish));
                    needed.retain(|wish| core.contains(wish));
                }
                _ => needed.push(wish),
            }
        }
        Ok(needed)
    }

    fn relax(&mut self) {
        for core in std::mem::take(&mut self.pending) {
            for wish in &core {
                if let Some((totalizer, allowed)) =
                    self.sums.get(wish.variable()).copied().flatten()
                {
                    self.wish_at_most(totalizer, allowed + 1);
                }
            }
            let failures: Vec<Literal> = core.iter().map(|&wish| !wish).collect();
            self.sat.add_clause(failures.iter().copied());
            self.totalizers.push(Totalizer::new(&failures));
            self.wish_at_most(self.totalizers.len() - 1, 1);
        }
    }

    fn wish_at_most(&mut self, totalizer: usize, allowed: usize) {
        if let Some(exceeds) = self.totalizers[totalizer].exceeds(allowed, &mut self.sat) {
            self.sums
                .resize(self.sums.len().max(exceeds.variable() + 1), None);
            self.sums[exceeds.variable()] = Some((totalizer, allowed));
            self.wishes.insert(0, !exceeds);
        }
    }
}
