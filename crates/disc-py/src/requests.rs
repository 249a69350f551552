//! Requests about one puzzle or one board.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use disc_api::{Engine, PromptStyle, disc_solver, hanoi, reply, to_json};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::error::{Failure, Result};
use crate::reply::{Check, Picture, Solve};
use crate::{json, options};

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Table(Arc<disc_api::Table>);

pub fn equip(engine: Engine, table: Option<&Table>) -> Engine {
    table.into_iter().fold(engine, |engine, table| {
        engine.with_table(Arc::clone(&table.0))
    })
}

#[pymethods]
impl Table {
    #[new]
    fn open(py: Python<'_>, path: PathBuf) -> Result<Self> {
        let table = py.detach(|| disc_api::Table::open(&path));
        table
            .map(|table| Self(table.into()))
            .map_err(|error| Failure::input(format!("cannot use {}: {error}", path.display())))
    }

    fn info(&self) -> (String, String) {
        both(&reply::Table::from(&*self.0))
    }

    fn verify(&self, options: &Bound<'_, PyDict>) -> Result<(String, String)> {
        let limits = options::spec(options)?.1;
        Ok(both(&limits.run(options.py(), |engine| {
            engine.verify_table(&self.0)
        })??))
    }
}

/// A reply's JSON and its text.
fn both(reply: &(impl serde::Serialize + ToString)) -> (String, String) {
    (to_json(reply), reply.to_string())
}

#[pyfunction]
pub fn build_table(path: PathBuf, options: &Bound<'_, PyDict>) -> Result<Table> {
    let (py, (spec, limits)) = (options.py(), options::spec(options)?);
    let table = limits.run(py, |engine| engine.build_table(&spec))??;
    py.detach(|| table.save(&path))
        .map_err(|error| Failure::input(format!("cannot write {}: {error}", path.display())))?;
    Ok(Table(table.into()))
}

/// Also returns the reply's notes.
#[pyfunction]
pub fn solve(
    options: &Bound<'_, PyDict>,
    is_tower: bool,
    table: Option<&Table>,
) -> Result<(Solve, Vec<String>)> {
    let (spec, limits) = options::spec(options)?;
    let reply = limits.run(options.py(), |engine| {
        if is_tower {
            engine.hanoi(&spec)
        } else {
            equip(engine, table).solve(&spec)
        }
    })??;
    let notes = reply.notes.clone();
    Ok((Solve(reply), notes))
}

#[pyfunction]
pub fn check(answer: &Bound<'_, PyAny>, options: &Bound<'_, PyDict>) -> Result<Check> {
    let ((spec, limits), text) = (
        options::spec(options)?,
        if answer.is_instance_of::<PyBytes>() {
            None
        } else {
            json::text(answer)?
        },
    );
    let bytes = answer
        .cast::<PyBytes>()
        .map_or(text.as_deref().unwrap_or_default().as_bytes(), |bytes| {
            bytes.as_bytes()
        });
    Ok(Check(limits.run(options.py(), |engine| {
        engine.check(&spec, bytes)
    })??))
}

#[pyfunction]
pub fn show(options: &Bound<'_, PyDict>) -> Result<Picture> {
    Ok(Picture(Engine::new().show(&options::spec(options)?.0)?))
}

/// A request whose reply is two texts: for most, its JSON and the command's text.
#[pyfunction]
#[pyo3(signature = (request, options, style = "plain"))]
pub fn ask(request: &str, options: &Bound<'_, PyDict>, style: &str) -> Result<(String, String)> {
    let ((spec, limits), style) = (
        options::spec(options)?,
        PromptStyle::named_or_template(style)?,
    );
    limits.run(options.py(), |engine| {
        Ok(match request {
            "describe" => both(&engine.describe(&spec)?),
            "space" => both(&engine.space(&spec)?),
            "layers" => both(&engine.layers(&spec)?),
            "graph" => (String::new(), engine.graph(&spec)?),
            "pddl" => spec.to_pddl()?,
            "prompt" => (String::new(), style.prompt(&spec.puzzle()?)),
            "solution" => (String::new(), engine.prompt(&spec, &style)?.solution),
            other => return Err(Failure::input(format!("there is no request {other:?}"))),
        })
    })?
}

#[pyfunction]
pub fn schema(name: Option<&str>) -> Result<String> {
    reply::schema(name)
        .ok_or_else(|| Failure::input(format!("the replies are {}", reply::NAMES.join(", "))))
}

/// A file's bytes, read as the command reads them.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> PyResult<String> {
    disc_io::read_text(bytes)
        .map_err(|error| Failure::input(format!("cannot read the file: {error}")).into())
}

/// Replaces a file as the command does, so that a failed write loses nothing.
#[pyfunction]
pub fn write_file(path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    Ok(disc_io::write_file(&path, bytes)?)
}

/// What is assumed in reading the puzzle.
#[pyfunction]
pub fn notes(options: &Bound<'_, PyDict>) -> Result<Vec<String>> {
    Ok(options::spec(options)?.0.notes())
}

#[pyfunction]
pub fn move_discs(start: &str, goal: &str) -> Result<(usize, Vec<String>)> {
    disc_solver::move_discs(start, goal).map_err(Failure::input)
}

/// The source, the destination and the spare are 0, 1 and 2. Each move is a byte: 3 × from + to.
#[pyfunction]
pub fn hanoi_pairs(py: Python<'_>, discs: usize) -> Result<Vec<u8>> {
    let moves = py
        .detach(|| hanoi::moves(discs, 0u8, 1, 2))
        .map_err(Failure::input)?;
    Ok(moves.into_iter().map(|(from, to)| 3 * from + to).collect())
}

#[pyfunction]
pub fn hanoi_recipe(py: Python<'_>, discs: usize) -> Result<String> {
    py.detach(|| hanoi::recipe(discs)).map_err(Failure::input)
}

#[pyfunction]
pub fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| disc_cli::run(arguments))
}
