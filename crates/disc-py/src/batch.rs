//! Many rows at once, and problem sets.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use disc_api::{Columns, Rows, SetSpec, Spec, Task, reply, to_json};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Failure, Result};
use crate::job::stop_if;
use crate::requests::{self, Table, equip};
use crate::{json, options};

/// Python's own rows, and the paths of files of rows.
#[derive(FromPyObject)]
pub struct Source<'py>(Vec<Bound<'py, PyAny>>, Vec<PathBuf>);

impl Source<'_> {
    fn rows(self, columns: &Columns) -> Result<impl Iterator<Item = disc_api::Row> + Send + use<>> {
        let objects: Vec<String> = self.0.iter().map(json::encode).collect::<Result<_>>()?;
        Ok(Rows::of_json(objects, columns).chain(Rows::open(self.1, columns)?))
    }
}

/// Returns each result's JSON, the places of those that are failures, and notes on the rows.
#[pyfunction]
pub fn batch(
    task: &str,
    source: Source<'_>,
    fields: BTreeMap<String, String>,
    kept: Vec<String>,
    table: Option<&Table>,
    options: &Bound<'_, PyDict>,
) -> Result<(Vec<String>, Vec<usize>, Vec<String>)> {
    let task = match task {
        "solve" => Task::Solve,
        "check" => Task::Check,
        "describe" => Task::Describe,
        "audit" => Task::Audit,
        other => return Err(Failure::input(format!("there is no task {other:?}"))),
    };
    let columns = fields
        .iter()
        .try_fold(Columns::new(), |columns, (field, column)| {
            columns.with_field(field, column)
        })?;
    let columns = kept
        .iter()
        .fold(columns, |columns, column| columns.with_kept(column));
    let ((spec, limits), rows) = (options::spec(options)?, source.rows(&columns)?);
    limits.run_long(options.py(), |engine, is_cancelled| {
        let (mut results, mut failures, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        equip(engine, table).batch(task, &spec, rows, |mut row| {
            failures.extend(matches!(row.reply, reply::Reply::Failure(_)).then_some(results.len()));
            results.push(to_json(&row));
            notes.append(&mut row.notes);
            stop_if(is_cancelled.load(Ordering::Relaxed))
        })?;
        Ok((results, failures, notes))
    })?
}

/// Returns each problem's JSON, the notes, and the error that ended the set early.
#[pyfunction]
pub fn generate(
    options: &Bound<'_, PyDict>,
    conditions: Vec<String>,
    style: Option<&str>,
    excluded: Source<'_>,
) -> Result<(Vec<String>, Vec<String>, Option<PyErr>)> {
    let (set, limits, _) =
        options::read(options, SetSpec::from(Spec::new()), |set, name, text| {
            Ok(set.with(name, text)?)
        })?;
    let set = conditions
        .iter()
        .try_fold(set, |set, condition| set.with("where", condition))?;
    let set = style
        .map(requests::style)
        .transpose()?
        .into_iter()
        .fold(set, SetSpec::with_prompt);
    let (excluded, pool) = (
        excluded.rows(&Columns::new())?,
        rayon::ThreadPoolBuilder::new()
            .num_threads(limits.thread_count())
            .build()
            .map_err(Failure::input)?,
    );
    let (mut problems, mut notes) = (Vec::new(), Vec::new());
    let ended = limits.run_long(options.py(), |engine, _| {
        pool.install(|| {
            let mut made =
                engine.generate_excluding(&set, excluded, |note| notes.push(note.to_owned()))?;
            made.try_for_each(|problem| problem.map(|problem| problems.push(to_json(&problem))))
        })
    })?;
    Ok((
        problems,
        notes,
        ended.err().map(|error| Failure::from(error).into()),
    ))
}
