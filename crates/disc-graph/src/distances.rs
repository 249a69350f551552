//! Breadth-first search on a graph that is given.

/// In a graph of numbered nodes, the fewest edges to each from the nearest of `sources`.
pub fn distances<I: Iterator<Item = usize>>(
    nodes: usize,
    sources: &[usize],
    next: impl Fn(usize) -> I,
) -> Vec<Option<u32>> {
    let (mut distances, mut queue, mut done) = (vec![None; nodes], sources.to_vec(), 0);
    sources
        .iter()
        .for_each(|&source| distances[source] = Some(0));
    while done < queue.len() && queue.len() < nodes {
        let further = distances[queue[done]].map(|distance| distance + 1);
        for node in next(queue[done]) {
            if distances[node].is_none() {
                distances[node] = further;
                queue.push(node);
            }
        }
        done += 1;
    }
    distances
}
