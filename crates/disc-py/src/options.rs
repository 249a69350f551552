//! A call's keywords as a request.

use disc_api::{Columns, Rows, Spec};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::Result;
use crate::job::Limits;
use crate::json;

/// Hands each option to `set`, but for the limits and the `row` that holds a problem.
pub fn read<R>(
    options: &Bound<'_, PyDict>,
    mut request: R,
    set: impl Fn(R, &str, &str) -> Result<R>,
) -> Result<(R, Limits, Option<String>)> {
    let (mut limits, mut row) = (Limits::default(), None);
    for (name, value) in options {
        let Some(text) = json::text(&value)? else {
            continue;
        };
        match name.cast::<PyString>().map_err(PyErr::from)?.to_str()? {
            "row" => row = Some(text.into_owned()),
            name if limits.0.set(name, &text)? => {}
            "from_" => request = set(request, "from", &text)?,
            name => request = set(request, name, &text)?,
        }
    }
    Ok((request, limits, row))
}

pub fn spec(options: &Bound<'_, PyDict>) -> Result<(Spec, Limits)> {
    let (spec, limits, row) = read(options, Spec::new(), |spec, name, text| {
        Ok(spec.with(name, text)?)
    })?;
    let row = row.and_then(|row| Rows::of_json([row], &Columns::new()).next());
    Ok((
        match row {
            Some(row) => spec.for_row(&row)?,
            None => spec,
        },
        limits,
    ))
}
