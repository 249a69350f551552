//! The JSON objects in which pandas' `to_json` writes a whole table.

use std::collections::HashMap;

use crate::cell::{self, Cell, Field, Record};
use crate::columns::{Columns, normalise};

type Table = Vec<Vec<Field>>;

/// The rows of the table that the record is, if it is one.
pub(crate) fn rows(record: &Record, columns: &Columns) -> Option<Vec<Record>> {
    let fields =
        Some(&record.fields[..]).filter(|fields| record.fault.is_none() && !fields.is_empty())?;
    let rows = match fields.iter().all(|field| field.cell.is_object()) {
        true if suffice(fields, columns) => by_columns(fields, columns)?,
        true => by_index(fields, columns)?,
        false if fields.len() > 3 => return None,
        false => with_data(fields)?,
    };
    suffice(rows.first()?, columns).then(|| {
        rows.into_iter()
            .map(|fields| Record::new(record.line, fields))
            .collect()
    })
}

fn suffice(fields: &[Field], columns: &Columns) -> bool {
    columns.suffice(
        &fields
            .iter()
            .map(|field| normalise(&field.name).into_owned())
            .collect::<Vec<String>>(),
    )
}

/// `orient="columns"`, the default: `{"start":{"0":…,"1":…},"goal":{"0":…,"1":…}}`.
fn by_columns(fields: &[Field], columns: &Columns) -> Option<Table> {
    // One row may have this shape too, with stacks under their names.
    let is_stack = |field: &Field| {
        field
            .cell
            .items()
            .is_some_and(|discs| discs.iter().all(|disc| disc.items().is_none()))
    };
    let start = cell::find(fields, columns.column("start")).and_then(Cell::members);
    if start.is_some_and(|stacks| stacks.iter().all(is_stack)) {
        return None;
    }
    let (mut rows, mut places) = (Table::new(), HashMap::new());
    for column in fields {
        for Field {
            name: index, cell, ..
        } in column.cell.members()?
        {
            let place = *places.entry(index).or_insert_with_key(|index| {
                rows.push(label(index, columns));
                rows.len() - 1
            });
            rows[place].push(Field::new(column.name.clone(), cell));
        }
    }
    Some(rows)
}

/// `orient="index"`: `{"0":{"start":…,"goal":…},"1":…}`.
fn by_index(fields: &[Field], columns: &Columns) -> Option<Table> {
    fields
        .iter()
        .map(|row| Some([label(&row.name, columns), row.cell.members()?].concat()))
        .collect()
}

/// An index that is more than a row's number is its id, unless a column is.
fn label(index: &str, columns: &Columns) -> Vec<Field> {
    let id = || {
        Field::new(
            columns.column("id").to_owned(),
            Cell::Text(index.to_owned()),
        )
    };
    index.parse::<u64>().is_err().then(id).into_iter().collect()
}

/// `orient="split"` and `orient="table"`, whose rows are under `data`.
fn with_data(fields: &[Field]) -> Option<Table> {
    let data = cell::find(fields, "data")?;
    if cell::find(fields, "schema").is_some() {
        return data.items()?.iter().map(Cell::members).collect();
    }
    let names = cell::find(fields, "columns")?.items()?;
    let named = |row: &Cell| {
        Some(
            names
                .iter()
                .zip(row.items()?)
                .map(|(name, cell)| Field::new(name.text().into_owned(), cell))
                .collect(),
        )
    };
    data.items()?.iter().map(named).collect()
}
