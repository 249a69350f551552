//! Crossed designs: equally many problems in each cell, in each of several parallel forms.

use std::collections::HashMap;
use std::sync::Arc;

use disc_core::Problem;
use disc_solver::Table;

use super::job::{Job, answer};
use super::random::Seed;
use super::{GenerateError, Generated, Generator, MAX_DISTANCES, ONLY_LONDON, forms};
use crate::description::describe_up_to;
use crate::figure::{Figure, normalise};
use crate::{Filter, FilterError, london};

const MAX_LEVELS: usize = 1000;
const MAX_CELLS: usize = 10_000;
const MAX_PROBLEMS: u64 = 100_000;
const TOO_LARGE: &str = "a design has at most 10,000 cells and 100,000 problems";

/// Matches are looked for among at most this many times the problems that a cell needs.
const MAX_SURPLUS: u64 = 1 << 10;

/// The stream that shuffles the items.
const ORDER_STREAM: u64 = u64::MAX - 1;

/// A problem set for an experiment. Its cells are the generator's minima crossed with the levels of
/// each factor, and each form has the generator's count of problems in every cell.
///
/// No problem comes twice. A seed gives the same design in later versions.
///
/// ```
/// use disc_design::{Design, Generator, Rules};
///
/// let generator = Generator::new(Rules::london(), 3, 4..=6).with_count(2).with_seed(1);
/// let design = Design::new(generator).with_factor("goal_shape=tower,flat")?.with_forms(2);
/// assert_eq!(design.with_matched("shortest_paths")?.generate()?.len(), 3 * 2 * 2 * 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Design {
    generator: Generator,
    /// In place of the generator's.
    minima: Option<Vec<u128>>,
    factors: Vec<(String, Vec<(String, Filter)>)>,
    forms: u64,
    matched: Vec<Figure>,
    is_apart: bool,
    is_shuffled: bool,
}

/// A problem of a [`Design`], with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    generated: Generated,
    form: usize,
    number: usize,
    levels: Vec<(String, String)>,
}

impl Item {
    /// The problem and its minimum.
    pub fn generated(&self) -> &Generated {
        &self.generated
    }

    /// Its form, from 1.
    pub fn form(&self) -> usize {
        self.form
    }

    /// Its place in the form, from 1. Items with the same number match each other.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Each factor but the minimum, with the item's level.
    pub fn levels(&self) -> &[(String, String)] {
        &self.levels
    }
}

#[derive(Clone)]
struct Cell {
    minimum: u128,
    levels: Vec<(String, String)>,
    filters: Vec<Filter>,
}

impl Cell {
    fn name(&self) -> String {
        let levels = self
            .levels
            .iter()
            .map(|(factor, level)| format!(", {factor}={level}"));
        format!("minimum={}{}", self.minimum, levels.collect::<String>())
    }
}

/// The problems drawn for a cell, in groups that agree on the matched figures.
#[derive(Default)]
struct Pool {
    groups: Vec<Vec<Problem>>,
    /// The group of each item that they can fill, in the order in which those became full.
    items: Vec<usize>,
    drawn: u64,
    /// Whether no other problem qualifies.
    is_whole: bool,
}

impl Design {
    /// One form, with a cell for each of the generator's minima.
    pub fn new(generator: Generator) -> Self {
        Self {
            generator,
            minima: None,
            factors: Vec::new(),
            forms: 1,
            matched: Vec::new(),
            is_apart: false,
            is_shuffled: false,
        }
    }

    /// Crosses the cells with a factor, such as `search_depth=0-2` or `goal_shape=tower,flat`. Its name
    /// is that of a [`Filter`]. The levels of `minimum` take the place of the generator's minima.
    ///
    /// # Errors
    ///
    /// If there is no such figure or level, or either comes twice.
    pub fn with_factor(mut self, factor: &str) -> Result<Self, FilterError> {
        let fail = |message: String| Err(FilterError(message));
        let Some((name, listed)) = factor.split_once('=') else {
            return fail(
                "a factor is a name, = and its levels, as in goal_shape=tower,flat".to_owned(),
            );
        };
        let name = normalise(name);
        let figure = Figure::named(&name)?;
        if self.factors.iter().any(|(known, _)| *known == name)
            || (figure == Figure::Minimum && self.minima.is_some())
        {
            return fail(format!("{name} is crossed twice"));
        }
        let mut levels: Vec<(String, Filter)> = Vec::new();
        for level in listed.split(',').flat_map(spelled_out).take(MAX_LEVELS + 1) {
            let filter = format!("{name}={level}").parse()?;
            if levels.iter().any(|(_, known)| *known == filter) {
                return fail(format!("{name} has the level {level} twice"));
            }
            levels.push((level, filter));
        }
        if levels.len() > MAX_LEVELS {
            return fail(format!("a factor has at most {MAX_LEVELS} levels"));
        } else if figure == Figure::Minimum {
            self.minima = Some(
                levels
                    .iter()
                    .filter_map(|(level, _)| level.parse().ok())
                    .collect(),
            );
        } else {
            self.factors.push((name, levels));
        }
        Ok(self)
    }

    /// Sets the number of parallel forms. Their items agree, place for place, on the cell.
    #[must_use]
    pub fn with_forms(mut self, forms: u64) -> Self {
        self.forms = forms;
        self
    }

    /// Makes the forms' items agree on another figure too, such as `shortest_paths`.
    ///
    /// # Errors
    ///
    /// If there is no such figure.
    pub fn with_matched(mut self, figure: &str) -> Result<Self, FilterError> {
        self.matched.push(Figure::named(&normalise(figure))?);
        Ok(self)
    }

    /// Sets whether a problem's start and goal must both differ from those of the one before it.
    #[must_use]
    pub fn with_apart(mut self, is_apart: bool) -> Self {
        self.is_apart = is_apart;
        self
    }

    /// Sets whether the items come in random order, the same in each form, rather than cell by cell.
    #[must_use]
    pub fn with_shuffled(mut self, is_shuffled: bool) -> Self {
        self.is_shuffled = is_shuffled;
        self
    }

    /// The items, form after form.
    ///
    /// # Errors
    ///
    /// As for [`Generator::generate`]. If cells cannot be filled, the error names all of them.
    pub fn generate(&self) -> Result<Vec<Item>, GenerateError> {
        let (job, cells) = (Job::new(&self.generator)?, self.cells()?);
        let count = self.check(&job, cells.len())?;
        let (table, wanted) = (self.generator.table()?, count * self.forms);
        let (mut groups, mut items, mut unfilled, mut is_proved) =
            (Vec::new(), Vec::new(), Vec::new(), false);
        for cell in &cells {
            let pool = self.fill(&job, cell, count, table.as_ref())?;
            if (pool.items.len() as u64) < count {
                unfilled.push(self.shortfall(cell, &pool, wanted));
                is_proved |= pool.is_whole;
            }
            items.extend(
                pool.items
                    .iter()
                    .take(count as usize)
                    .map(|group| (cell, groups.len() + group)),
            );
            groups.extend(pool.groups);
        }
        if !unfilled.is_empty() {
            return Err(GenerateError::Unfilled {
                cells: unfilled,
                of: cells.len(),
                wanted,
                is_proved,
            });
        }
        if self.is_shuffled {
            Seed(job.seed, 0).stream(ORDER_STREAM).shuffle(&mut items);
        }
        let order: Vec<usize> = items.iter().map(|&(_, group)| group).collect();
        let forms = forms::deal(&job, &groups, &order, self.forms as usize, self.is_apart)?
            .map_err(|item| GenerateError::NotApart {
                item: item + 1,
                cell: items[item].0.name(),
            })?;
        let form = |(problems, form): (Vec<&Problem>, usize)| {
            let item =
                |((problem, (cell, _)), number): ((&Problem, &(&Cell, usize)), usize)| Item {
                    generated: Generated {
                        problem: problem.clone(),
                        minimum: cell.minimum,
                    },
                    form,
                    number,
                    levels: cell.levels.clone(),
                };
            problems
                .into_iter()
                .zip(&items)
                .zip(1..)
                .map(item)
                .collect::<Vec<Item>>()
        };
        Ok(forms.into_iter().zip(1..).flat_map(form).collect())
    }

    /// Returns the count of each cell in each form.
    fn check(&self, job: &Job, cells: usize) -> Result<u64, GenerateError> {
        let refuse = |reason| Err(GenerateError::Unsupported(reason));
        let Some(count) = job.count.filter(|_| job.shard == (0, 1)) else {
            return refuse(
                "a design has a count for each cell, and cannot list all problems or be cut into shards",
            );
        };
        if self.forms == 0 {
            return refuse("a design has at least one form");
        } else if count
            .saturating_mul(self.forms)
            .max(self.forms)
            .saturating_mul(cells as u64)
            > MAX_PROBLEMS
        {
            return refuse(TOO_LARGE);
        } else if self.forms == 1 && !self.matched.is_empty() {
            return refuse("matching needs two forms or more");
        } else if self.is_apart && job.fixed.is_some() {
            return refuse(
                "problems with a fixed start or goal all share that position, so they cannot be kept apart",
            );
        } else if self.matched.contains(&Figure::GoalHierarchy)
            && !london::is_board(job.rules(), job.discs())
        {
            return refuse(ONLY_LONDON);
        }
        Ok(count)
    }

    fn cells(&self) -> Result<Vec<Cell>, GenerateError> {
        let moves = self.generator.moves.clone();
        if moves.is_empty() || moves.end() - moves.start() >= MAX_DISTANCES {
            return Err(GenerateError::Range);
        }
        let minima = self.minima.clone().unwrap_or_else(|| moves.collect());
        let mut cells: Vec<Cell> = minima
            .into_iter()
            .map(|minimum| Cell {
                minimum,
                levels: Vec::new(),
                filters: Vec::new(),
            })
            .collect();
        for (factor, levels) in &self.factors {
            if cells.len() * levels.len() > MAX_CELLS {
                return Err(GenerateError::Unsupported(TOO_LARGE));
            }
            for cell in std::mem::take(&mut cells) {
                for (level, filter) in levels {
                    let finer = cells.push_mut(cell.clone());
                    finer.levels.push((factor.clone(), level.clone()));
                    finer.filters.push(filter.clone());
                }
            }
        }
        Ok(cells)
    }

    /// Draws more and more problems, until `count` items have their matches.
    fn fill(
        &self,
        job: &Job,
        cell: &Cell,
        count: u64,
        table: Option<&Arc<Table>>,
    ) -> Result<Pool, GenerateError> {
        let wanted = count * self.forms;
        // Keeping problems apart needs some to choose from.
        let mut size = if self.is_apart {
            4 * wanted + 32
        } else {
            wanted
        };
        loop {
            let pool = self.pool(job, cell, size, table)?;
            if pool.items.len() as u64 >= count
                || pool.drawn < size
                || size >= (wanted * MAX_SURPLUS).min(2 * MAX_PROBLEMS)
            {
                return Ok(pool);
            }
            size *= 2;
        }
    }

    /// Up to `size` problems of a cell.
    fn pool(
        &self,
        job: &Job,
        cell: &Cell,
        mut size: u64,
        table: Option<&Arc<Table>>,
    ) -> Result<Pool, GenerateError> {
        let mut generator = self.generator.clone();
        generator.moves = cell.minimum..=cell.minimum;
        generator.filters.extend(cell.filters.iter().cloned());
        let (mut pool, mut groups) = (Pool::default(), HashMap::new());
        let problems = loop {
            generator.count = Some(size);
            match generator.generate_with(|| Ok(table.cloned())) {
                Err(GenerateError::TooFew { available, .. }) => {
                    (size, pool.is_whole) = (available, true)
                }
                problems => break problems?,
            }
            if size == 0 {
                return Ok(pool);
            }
        };
        let solver = table.into_iter().fold(job.solver.clone(), |solver, table| {
            solver.with_table(Arc::clone(table))
        });
        for generated in problems {
            let problem = match generated {
                Err(GenerateError::NotFound { .. }) => break,
                generated => generated?.problem,
            };
            job.check_limits(pool.drawn, 0)?;
            let group = *groups
                .entry(self.matched_figures(&solver, &problem)?)
                .or_insert(pool.groups.len());
            pool.groups.resize_with(groups.len(), Vec::new);
            pool.groups[group].push(problem);
            pool.items.extend(
                (pool.groups[group].len() as u64)
                    .is_multiple_of(self.forms)
                    .then_some(group),
            );
            pool.drawn += 1;
        }
        Ok(pool)
    }

    fn matched_figures(
        &self,
        solver: &disc_solver::Solver,
        problem: &Problem,
    ) -> Result<Vec<(u128, u128)>, GenerateError> {
        let Some(extra) = self.matched.iter().map(|figure| figure.extra_moves()).max() else {
            return Ok(Vec::new());
        };
        let description = answer(describe_up_to(solver, &problem.clone().into(), extra)?)?;
        match description.limit() {
            Some(limit) => Err(GenerateError::Stopped(limit)),
            None => Ok(self
                .matched
                .iter()
                .map(|figure| figure.of(&description))
                .collect()),
        }
    }

    fn shortfall(&self, cell: &Cell, pool: &Pool, wanted: u64) -> String {
        let has = if pool.is_whole {
            "has"
        } else {
            "gave, in random draws,"
        };
        let matched = (pool.drawn >= wanted).then(|| {
            format!(
                ", of which {} can be matched",
                pool.items.len() as u64 * self.forms
            )
        });
        format!(
            "{} {has} {}{}",
            cell.name(),
            pool.drawn,
            matched.unwrap_or_default()
        )
    }
}

/// A level, or each of a range such as `0-2`, written as a description has it.
fn spelled_out(level: &str) -> Vec<String> {
    let (least, most) = level.split_once(['-', '–']).unwrap_or((level, level));
    match (least.trim().parse::<u128>(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => (least..=most)
            .take(MAX_LEVELS + 1)
            .map(|number| number.to_string())
            .collect(),
        _ => vec![level.trim().to_lowercase()],
    }
}
