//! Settles the vertices that need no search (Levy and Low 1988; Lin and Jou 2000).

use disc_budget::{Budget, Limit, Progress};

use super::graph::{Graph, Set};

/// What is left of a graph.
pub(super) struct Kernel {
    pub(super) graph: Graph,
    /// By vertex of the kernel, its number in the whole.
    pub(super) vertices: Vec<usize>,
    /// With any smallest feedback set of the kernel, these make one of the whole.
    pub(super) taken: Vec<usize>,
}

/// At a limit it stops early, and the kernel is only larger.
pub(super) fn reduce(mut graph: Graph, budget: &Budget<'_>) -> Kernel {
    let (mut open, mut taken): (Vec<usize>, _) = ((0..graph.len()).collect(), Vec::new());
    let mut is_stopped: Result<(), Limit> = Ok(());
    loop {
        let before = open.len();
        open.retain(|&vertex| {
            if vertex % 256 == 255 {
                is_stopped = is_stopped.and_then(|()| budget.check(Progress::searching(0, 0)));
            }
            let fate = settle(&mut graph, vertex, is_stopped.is_ok());
            if fate == Fate::Taken {
                taken.push(vertex);
            }
            fate == Fate::Open
        });
        if open.len() == before {
            return Kernel {
                graph: graph.among(&open),
                vertices: open,
                taken,
            };
        }
    }
}

#[derive(PartialEq)]
pub(super) enum Fate {
    /// Some smallest feedback set has the vertex.
    Taken,
    /// Some smallest feedback set lacks it.
    Stays,
    Open,
}

/// Takes a vertex out of the graph if a rule settles it. Without `has_time`, only a loop does.
pub(super) fn settle(graph: &mut Graph, vertex: usize, has_time: bool) -> Fate {
    if graph.after[vertex].has(vertex) || (has_time && dominates(graph, vertex)) {
        isolate(graph, vertex);
        Fate::Taken
    } else if has_time
        && (are_rivals(graph, &graph.before[vertex]) || are_rivals(graph, &graph.after[vertex]))
    {
        bypass(graph, vertex);
        Fate::Stays
    } else {
        Fate::Open
    }
}

/// Whether every two of a set form a cycle. At most one of them stays, so a vertex that has only
/// these on one side is never needed: that one breaks its cycles as well.
fn are_rivals(graph: &Graph, set: &Set) -> bool {
    set.iter()
        .all(|member| set.is_within(&graph.before[member], &graph.after[member], member))
}

/// Whether a vertex forms a cycle with another that could always stay in its place.
fn dominates(graph: &Graph, vertex: usize) -> bool {
    let (before, after) = (&graph.before[vertex], &graph.after[vertex]);
    graph.rivals(vertex).any(|rival| {
        let (its_before, its_after) = (&graph.before[rival], &graph.after[rival]);
        !its_after.has(rival)
            && (its_before.is_within(before, after, vertex)
                || its_after.is_within(before, after, vertex)
                || (its_before.is_within(before, before, vertex)
                    && its_after.is_within(after, after, vertex)))
    })
}

/// Returns the neighbours that it had.
fn isolate(graph: &mut Graph, vertex: usize) -> (Set, Set) {
    let none = Set::new(graph.len());
    let before = std::mem::replace(&mut graph.before[vertex], none.clone());
    let after = std::mem::replace(&mut graph.after[vertex], none);
    before
        .iter()
        .for_each(|other| graph.after[other].remove(vertex));
    after
        .iter()
        .for_each(|other| graph.before[other].remove(vertex));
    (before, after)
}

/// The vertex stays, so its paths become arcs.
fn bypass(graph: &mut Graph, vertex: usize) {
    let (before, after) = isolate(graph, vertex);
    before
        .iter()
        .for_each(|other| graph.after[other].add_all(&after));
    after
        .iter()
        .for_each(|other| graph.before[other].add_all(&before));
}
