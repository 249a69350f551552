//! Many rows at once, and problem sets.

use std::io::Cursor;
use std::ops::ControlFlow;

use disc_api::{Columns, Rows, SetSpec, Spec, Task, to_json};
use disc_study::{Logs, Stimuli};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::drawn::Drawn;
use crate::error::{Failure, Result, parse};
use crate::options;

/// What goes with some rows.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Input {
    /// Each as JSON. Without them, the rows are in a file's bytes.
    objects: Option<Vec<String>>,
    fields: Vec<(String, String)>,
    kept: Vec<String>,
    /// A worksheet's title, or a prompt's style.
    text: Option<String>,
    practice: bool,
    split: bool,
}

impl Input {
    fn rows(&mut self, file: Vec<u8>, is_log: bool) -> Result<Rows> {
        let columns = Columns::of(self.fields.clone(), &self.kept)?;
        let columns = if is_log { columns.for_logs() } else { columns };
        Ok(match self.objects.take() {
            Some(objects) => Rows::of_json(objects, &columns),
            None => Rows::new(Cursor::new(file), &columns)?,
        })
    }
}

/// Returns a list of the results, the notes, and any error that ended the work early.
#[wasm_bindgen]
pub fn ask_rows(
    request: &str,
    options: &str,
    input: &str,
    file: Vec<u8>,
    table: Option<Vec<u8>>,
) -> Result<String> {
    let (mut input, mut results, mut notes) = (parse::<Input>(input)?, Vec::new(), Vec::new());
    let rows = input.rows(file, matches!(request, "trials" | "participants"))?;
    let mut ended = None;
    if request == "generate" {
        let (set, engine, _) =
            options::read(options, SetSpec::from(Spec::new()), |set, name, text| {
                set.with(name, text)
            })?;
        let set = input
            .text
            .as_deref()
            .map(disc_api::PromptStyle::named_or_template)
            .transpose()?
            .into_iter()
            .fold(set, SetSpec::with_prompt);
        let mut problems =
            engine.generate_excluding(&set, rows, |note| notes.push(note.to_owned()))?;
        ended = problems
            .try_for_each(|problem| problem.map(|problem| results.push(to_json(&problem))))
            .err()
            .map(Failure::from);
    } else {
        (results, notes) = work(request, options, &input, rows, table)?;
    }
    Ok(format!(
        "[[{}],{},{}]",
        results.join(","),
        to_json(&notes),
        to_json(&ended)
    ))
}

fn work(
    request: &str,
    options: &str,
    input: &Input,
    rows: Rows,
    table: Option<Vec<u8>>,
) -> Result<(Vec<String>, Vec<String>)> {
    let (spec, engine) = options::spec(options)?;
    let task = match request {
        "solve" => Task::Solve,
        "check" => Task::Check,
        "describe" => Task::Describe,
        "audit" => Task::Audit,
        "trials" | "participants" => {
            let mut logs = Logs::new(spec)
                .with_practice(input.practice)
                .within(&engine);
            logs.read("", rows)?;
            let scores = logs.score(&engine)?;
            let results = if request == "trials" {
                scores.trials.iter().map(to_json).collect()
            } else {
                scores.participants().iter().map(to_json).collect()
            };
            return Ok((
                results,
                scores
                    .tally
                    .notes
                    .into_iter()
                    .chain(scores.trials.into_iter().filter_map(|trial| trial.message))
                    .collect(),
            ));
        }
        "show" => {
            let stimuli = Stimuli::new(rows, &spec)?;
            stimuli.check_file_names()?;
            let files = stimuli
                .iter()
                .flat_map(|stimulus| stimulus.files(input.split));
            return Ok((
                files
                    .map(|(_, name, picture)| to_json(&(name, Drawn::new(&picture, false))))
                    .collect(),
                Vec::new(),
            ));
        }
        "worksheet" => {
            let (stimuli, mut page) = (Stimuli::new(rows, &spec)?, Vec::new());
            let worksheet =
                stimuli.worksheet(&engine, input.text.as_deref().unwrap_or_default())?;
            worksheet.write(&mut page).map_err(Failure::input)?;
            return Ok((vec![to_json(&String::from_utf8_lossy(&page))], Vec::new()));
        }
        other => return Err(Failure::input(format!("there is no request {other:?}"))),
    };
    let (mut results, mut notes) = (Vec::new(), Vec::new());
    options::equip(engine, table)?.batch(task, &spec, rows, |mut row| {
        results.push(to_json(&row));
        notes.append(&mut row.notes);
        ControlFlow::Continue(())
    })?;
    Ok((results, notes))
}
