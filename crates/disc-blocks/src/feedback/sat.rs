//! The SAT solver `batsat`, with a limit on conflicts and a count of its memory.

use std::ops::Not;

use batsat::intmap::AsIndex;
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, Var, lbool};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(Lit);

impl Literal {
    pub(super) fn of(variable: usize) -> Self {
        Self(Lit::new(Var::from_index(variable), true))
    }

    pub(super) fn variable(self) -> usize {
        self.0.var().as_index()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

pub(super) enum Verdict {
    Satisfiable,
    /// Assumptions that cannot all hold.
    Core(Vec<Literal>),
    /// The conflicts that were allowed are used up.
    Unknown,
}

/// What the solver reports as it goes.
#[derive(Default)]
struct Counts {
    conflicts_left: u32,
    /// About the bytes of the clauses that it holds.
    bytes: u64,
}

/// With its header, its watches, and room for the arena to grow and be copied.
fn bytes_of(clause: &[Lit]) -> u64 {
    80 + 16 * clause.len() as u64
}

impl Callbacks for Counts {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.bytes += bytes_of(clause);
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

#[derive(Default)]
pub(super) struct Sat(Solver<Counts>);

impl Sat {
    pub(super) fn add_variable(&mut self) -> Literal {
        Literal(Lit::new(self.0.new_var_default(), true))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.cb().bytes + 200 * u64::from(self.0.num_vars())
    }

    /// The literals propagated so far.
    pub(super) fn work(&self) -> u64 {
        self.0.num_propagations()
    }

    /// After a satisfiable call, whether a literal holds.
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.0.value_lit(literal.0) == lbool::TRUE
    }

    /// The clauses must stay satisfiable without assumptions.
    pub(super) fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut clause: Vec<Lit> = literals.into_iter().map(|literal| literal.0).collect();
        self.0.cb_mut().bytes += bytes_of(&clause);
        self.0.add_clause_reuse(&mut clause);
    }

    pub(super) fn solve(&mut self, assumptions: &[Literal], conflicts: u32) -> Verdict {
        self.0.cb_mut().conflicts_left = conflicts.saturating_add(1);
        let assumptions: Vec<Lit> = assumptions.iter().map(|literal| literal.0).collect();
        let answer = self.0.solve_limited(&assumptions);
        if answer == lbool::TRUE {
            Verdict::Satisfiable
        } else if answer == lbool::FALSE {
            // The core comes as a clause of negated assumptions. It was reported as learned, but is not held.
            let clause = self.0.unsat_core().to_vec();
            self.0.cb_mut().on_delete_clause(&clause);
            Verdict::Core(clause.into_iter().map(|it| Literal(!it)).collect())
        } else {
            Verdict::Unknown
        }
    }
}
