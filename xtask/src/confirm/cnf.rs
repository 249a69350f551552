//! A formula in conjunctive normal form, and CaDiCaL's verdict on it.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

/// As DIMACS writes it: a variable from 1, or its negative.
pub type Literal = i32;

pub const TRUE: Literal = 1;
const FALSE: Literal = -TRUE;

pub enum Verdict {
    /// With the literals that hold.
    Satisfiable(HashSet<Literal>),
    Unsatisfiable,
    OutOfTime,
}

pub struct Cnf {
    variables: Literal,
    clauses: usize,
    text: String,
}

impl Cnf {
    pub fn new() -> Self {
        Self {
            variables: TRUE,
            clauses: 1,
            text: format!("{TRUE} 0\n"),
        }
    }

    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn variables(&mut self, count: usize) -> Vec<Literal> {
        (0..count).map(|_| self.variable()).collect()
    }

    /// At least one of the literals holds.
    pub fn any(&mut self, literals: &[Literal]) {
        if literals.contains(&TRUE) {
            return;
        }
        for literal in literals.iter().filter(|&&literal| literal != FALSE) {
            _ = write!(self.text, "{literal} ");
        }
        self.text.push_str("0\n");
        self.clauses += 1;
    }

    /// If all the conditions hold, so does the consequence.
    pub fn implies(&mut self, conditions: &[Literal], consequence: Literal) {
        let negated = conditions.iter().map(|condition| -condition);
        self.any(&negated.chain([consequence]).collect::<Vec<_>>());
    }

    /// Not all of the literals hold.
    pub fn forbid(&mut self, literals: &[Literal]) {
        self.implies(literals, FALSE);
    }

    /// If `condition` holds, just one of the options does. If not, none does.
    pub fn one_if(&mut self, condition: Literal, options: &[Literal]) {
        self.any(&[options, &[-condition]].concat());
        for (index, &option) in options.iter().enumerate() {
            self.implies(&[option], condition);
            for &other in &options[..index] {
                self.forbid(&[option, other]);
            }
        }
    }

    /// For each k up to `most`, a literal that holds if more than k of the literals do (a totalizer).
    pub fn count(&mut self, literals: &[Literal], most: usize) -> Vec<Literal> {
        let mut sums = if literals.len() < 2 {
            literals.to_vec()
        } else {
            let (left, right) = literals.split_at(literals.len() / 2);
            let [left, right] =
                [left, right].map(|half| [vec![TRUE], self.count(half, most)].concat());
            let sums = self.variables(literals.len().min(most + 1));
            for (i, &from_left) in left.iter().enumerate() {
                for (j, &from_right) in right.iter().enumerate() {
                    if (1..=sums.len()).contains(&(i + j)) {
                        self.implies(&[from_left, from_right], sums[i + j - 1]);
                    }
                }
            }
            sums
        };
        sums.resize(most + 1, FALSE);
        sums
    }

    pub fn at_most(&mut self, most: usize, literals: &[Literal]) {
        let more = self.count(literals, most)[most];
        self.forbid(&[more]);
    }

    /// A total order on some events. The literal at `[a][b]` says that a comes before b.
    pub fn order(&mut self, events: usize) -> Vec<Vec<Literal>> {
        let mut before = vec![vec![FALSE; events]; events];
        for a in 0..events {
            for b in 0..a {
                before[a][b] = self.variable();
                before[b][a] = -before[a][b];
                for c in 0..b {
                    self.forbid(&[before[a][b], before[b][c], before[c][a]]);
                    self.forbid(&[before[b][a], before[c][b], before[a][c]]);
                }
            }
        }
        before
    }

    pub fn solve(&self, cadical: &Path, seconds: u64) -> Result<Verdict> {
        let file = tempfile::NamedTempFile::new()?;
        let header = format!("p cnf {} {}\n", self.variables, self.clauses);
        std::fs::write(&file, header + &self.text)?;
        let output = Command::new(cadical)
            .args(["-q", "-t", &seconds.to_string()])
            .arg(file.path())
            .output()
            .with_context(|| format!("cannot run {}, the SAT solver", cadical.display()))?;
        Ok(match output.status.code() {
            Some(0) => Verdict::OutOfTime,
            Some(20) => Verdict::Unsatisfiable,
            Some(10) => {
                let text = String::from_utf8(output.stdout)?;
                let values = text.lines().filter_map(|line| line.strip_prefix("v "));
                let literals = values.flat_map(str::split_whitespace).map(str::parse);
                Verdict::Satisfiable(literals.collect::<Result<_, _>>()?)
            }
            _ => bail!("{}", String::from_utf8_lossy(&output.stderr)),
        })
    }
}
