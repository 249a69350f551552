//! All the shortest solutions of a problem, kept as a graph so that they can be counted unlisted.

use disc_core::Move;

use crate::{Corridor, Method, Solution};
use disc_graph::Folding;

/// Every shortest solution of one problem.
///
/// ```
/// use disc_solver::{Problem, Rules, Solver};
///
/// let problem = Problem::parse(Rules::hanoi(4)?, "4,3,2,1///", "///4,3,2,1")?;
/// let all = Solver::new().all_shortest(&problem)?.solved().unwrap();
/// assert_eq!((all.length(), all.count()), (9, Some(22)));
/// assert!(all.iter().all(|solution| solution.length() == 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShortestSolutions {
    length: u128,
    form: Form,
    /// Where the graph is of normal forms.
    folding: Option<Box<Folding>>,
}

#[derive(Clone, Debug)]
enum Form {
    Few(Vec<Solution>),
    /// For each position on the way, the moves that stay on it. The start is first, the goals
    /// last, and every move leads to a later position.
    Graph(Vec<Vec<(Move, usize)>>, Method),
}

impl ShortestSolutions {
    pub(crate) fn of(mut solutions: Vec<Solution>) -> Self {
        let ends = |solution: &Solution| {
            solution
                .moves()
                .map(|step| (step.source(), step.destination()))
        };
        // Two solutions on three pegs can agree for very long; a short look is enough to order most.
        solutions.sort_by(|a, b| ends(a).take(1 << 16).cmp(ends(b).take(1 << 16)));
        Self {
            length: solutions[0].length(),
            form: Form::Few(solutions),
            folding: None,
        }
    }

    /// The corridor must have no room for extra moves.
    pub(crate) fn along(corridor: Corridor, method: Method, folding: Option<Folding>) -> Self {
        Self {
            length: corridor.waypoints()[0].remaining() as u128,
            form: Form::Graph(corridor.into_moves(), method),
            folding: folding.map(Box::new),
        }
    }

    /// The number of moves in each.
    pub fn length(&self) -> u128 {
        self.length
    }

    /// How many there are, or `None` if that is more than a `u128` holds.
    pub fn count(&self) -> Option<u128> {
        let graph = match &self.form {
            Form::Few(solutions) => return Some(solutions.len() as u128),
            Form::Graph(graph, _) => graph,
        };
        let mut ways = vec![1u128; graph.len()];
        for (node, moves) in graph
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, moves)| !moves.is_empty())
        {
            ways[node] = moves
                .iter()
                .try_fold(0u128, |sum, &(_, target)| sum.checked_add(ways[target]))?;
        }
        Some(ways[0])
    }

    /// The moves that begin them, in order of source and destination.
    pub fn first_moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = match &self.form {
            Form::Few(solutions) => solutions
                .iter()
                .filter_map(|solution| solution.moves().next())
                .collect(),
            Form::Graph(graph, _) => graph[0]
                .iter()
                .flat_map(|&(step, _)| self.unfold(vec![step]))
                .collect(),
        };
        moves.sort_by_key(|step| (step.source(), step.destination()));
        moves.dedup();
        moves
    }

    fn unfold(&self, moves: Vec<Move>) -> Vec<Move> {
        match &self.folding {
            Some(folding) => folding.unfold(moves),
            None => moves,
        }
    }

    /// The solutions, each made as it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Solution> + '_ {
        let solutions: Box<dyn Iterator<Item = Solution> + Send + Sync> = match &self.form {
            Form::Few(solutions) => Box::new(solutions.iter().cloned()),
            Form::Graph(graph, method) => {
                Box::new(walks(graph).map(|moves| Solution::listed(self.unfold(moves), *method)))
            }
        };
        solutions
    }
}

/// Counts through the choices like an odometer, the last move fastest.
fn walks(graph: &[Vec<(Move, usize)>]) -> impl Iterator<Item = Vec<Move>> + '_ {
    let mut choices: Option<Vec<&[(Move, usize)]>> = Some(Vec::new());
    std::iter::from_fn(move || {
        let path = choices.as_mut()?;
        loop {
            let node = path.last().map_or(0, |options| options[0].1);
            if graph[node].is_empty() {
                break;
            }
            path.push(&graph[node]);
        }
        let moves = path.iter().map(|options| options[0].0).collect();
        while path.pop_if(|options| options.len() == 1).is_some() {}
        match path.last_mut() {
            Some(options) => *options = &options[1..],
            None => choices = None,
        }
        Some(moves)
    })
}
