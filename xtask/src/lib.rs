//! Holds no code: it has the manual's Rust examples run as doctests.
//!
//! `DISC_MANUAL` is the workspace, unless `cargo xtask test` has set it to an earlier release.

#[cfg(doctest)]
#[doc = include_str!(concat!(env!("DISC_MANUAL"), "/docs/libraries.md"))]
struct Manual;

/// The names that a release's manual shows outside its examples.
///
/// ```
/// use disc_api::{Engine, Rows, Spec, Task, disc_core, disc_design, disc_grade, disc_render, disc_solver, hanoi};
/// use disc_solver::{Puzzle, RuleSet, Rules, Solver};
///
/// let (solver, level) = (Solver::new(), Puzzle::parse(RuleSet::Ball, "AB;BA;", "grouped")?);
/// disc_grade::Grader::new().grade_puzzle(&level, "1 3".as_bytes())?;
/// disc_design::describe_puzzle(&solver, &level)?;
/// disc_render::Picture::of_puzzle(&level)?;
///
/// let problem: disc_core::Problem = "d1_f3.2.3_1-0-0_0-0-1".parse()?;
/// let _ = solver.build_table(&Rules::default(), 1)?.distance(problem.start(), problem.goal());
/// fn round_trips<T: std::fmt::Display + std::str::FromStr>() {}
/// let _ = [round_trips::<disc_core::Move>, round_trips::<disc_core::Position>, round_trips::<Rules>];
///
/// let rows = Rows::new("discs\n1\n".as_bytes(), &disc_api::Columns::new())?;
/// Engine::new().batch(Task::Solve, &Spec::new(), rows, |_| std::ops::ControlFlow::Continue(()))?;
/// hanoi::recipe(1)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(doctest)]
struct NamesInTheManual;
