//! Python's values as JSON, or as an option's text. The `json` module would take as long for a row
//! as the engine does.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::error::{Failure, Result};

const MAX_DEPTH: usize = 32;

#[pyfunction]
pub fn encode(value: &Bound<'_, PyAny>) -> Result<String> {
    let mut json = Vec::with_capacity(256);
    write(&mut json, value, 0)?;
    String::from_utf8(json).map_err(Failure::input)
}

/// Text as it is, and anything else as JSON. `None` for a missing value.
pub fn text<'a>(value: &'a Bound<'_, PyAny>) -> Result<Option<Cow<'a, str>>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Some(text.to_string_lossy()));
    } else if value.is_none() {
        return Ok(None);
    }
    let json = encode(value)?;
    Ok(match json.as_bytes() {
        b"null" => None,
        [b'"', ..] => Some(
            serde_json::from_str::<String>(&json)
                .map_err(Failure::input)?
                .into(),
        ),
        _ => Some(json.into()),
    })
}

fn write(json: &mut Vec<u8>, value: &Bound<'_, PyAny>, depth: usize) -> Result<()> {
    fn put(json: &mut Vec<u8>, value: &(impl serde::Serialize + ?Sized)) -> Result<()> {
        serde_json::to_writer(json, value).map_err(Failure::input)
    }
    if depth > MAX_DEPTH {
        Err(Failure::input(format!(
            "a value nests more than {MAX_DEPTH} deep"
        )))
    } else if let Ok(text) = value.cast::<PyString>() {
        put(json, &text.to_string_lossy())
    } else if let Ok(flag) = value.cast::<PyBool>() {
        put(json, &flag.is_true())
    } else if value.is_instance_of::<PyInt>()
        && let Ok(number) = value.extract::<i64>()
    {
        put(json, &number)
    } else if let Ok(number) = value.cast::<PyFloat>() {
        // A table's whole numbers turn into floats where one of them is missing.
        match number.value() {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => put(json, &(whole as i64)),
            endless if endless.is_infinite() => put(json, &endless.to_string()),
            number => put(json, &number),
        }
    } else if value.is_none() {
        put(json, &())
    } else if let Ok(object) = value.cast::<PyDict>() {
        json.push(b'{');
        for (index, (key, item)) in object.copy()?.iter().enumerate() {
            json.extend((index > 0).then_some(b','));
            put(json, &key.str()?.to_string_lossy())?;
            json.push(b':');
            write(json, &item, depth + 1)?;
        }
        json.push(b'}');
        Ok(())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        json.push(b'[');
        for (index, item) in value.try_iter()?.enumerate() {
            json.extend((index > 0).then_some(b','));
            write(json, &item?, depth + 1)?;
        }
        json.push(b']');
        Ok(())
    } else {
        let plain = value
            .py()
            .import("disc_puzzles._values")?
            .call_method1("plain", (value,))?;
        if value.is_instance_of::<PyInt>() {
            json.extend(plain.str()?.to_string_lossy().bytes());
            return Ok(());
        }
        write(json, &plain, depth + 1)
    }
}
