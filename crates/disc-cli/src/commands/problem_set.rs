//! Writes generated problems. A seed must always give the same bytes, so no field may be added.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use disc_core::{Links, Names, Rules};
use disc_design::Generated;
use serde_json::Value;

use crate::batch::{Results, Writer};
use crate::board::describe_links;
use crate::json::{self, Object, Stacks, object};
use crate::output::Output;

const COLUMNS: &[&str] = &[
    "board", "pegs", "rules", "links", "names", "start", "goal", "minimum",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Lines,
    Csv,
    JsPsych,
}

impl Format {
    pub fn check(self, rules: &Rules) -> Result<()> {
        let is_london_like =
            rules.stack_count() == 3 && !rules.has_size_rule() && *rules.links() == Links::All;
        ensure!(
            self != Self::JsPsych || is_london_like,
            "jsPsych's plugin plays only three stacks under free rules, with all links"
        );
        Ok(())
    }
}

pub enum SetWriter<'a> {
    /// With the text between the id and the start, which every line has.
    Lines(&'a mut Output, String, Vec<u8>),
    Csv(Writer<'a>, Object),
    /// With whether the array has an item yet.
    JsPsych(&'a mut Output, bool),
}

fn board_fields(rules: &Rules, names: &Names) -> Object {
    let mut fields = match rules.capacities() {
        Some(capacities) => object! { "board": capacities },
        None => object! { "pegs": rules.stack_count() },
    };
    fields.extend(object! { "rules": if rules.has_size_rule() { "hanoi" } else { "free" } });
    if *rules.links() != Links::All {
        fields.extend(object! { "links": describe_links(rules, names) });
    }
    if *names != Names::for_rules(rules) {
        fields.extend(object! { "names": names.stacks().join(",") });
    }
    fields
}

impl<'a> SetWriter<'a> {
    pub fn open(
        out: &'a mut Output,
        format: Format,
        rules: &Rules,
        names: &Names,
    ) -> io::Result<Self> {
        let mut board = board_fields(rules, names);
        Ok(match format {
            Format::Lines => {
                let text = json::text(&board);
                Self::Lines(
                    out,
                    format!("\",{},\"start\":", &text[1..text.len() - 1]),
                    Vec::new(),
                )
            }
            Format::Csv => {
                // Brackets keep a spreadsheet from taking these for numbers or dates.
                if let Some(capacities) = board.get_mut("board") {
                    *capacities = capacities.to_string().into();
                }
                Self::Csv(Results::new(Some(COLUMNS)).writer(out)?, board)
            }
            Format::JsPsych => Self::JsPsych(out, false),
        })
    }

    pub fn write(&mut self, generated: &Generated) -> io::Result<()> {
        let (problem, minimum) = (generated.problem(), json::count(generated.minimum()));
        let [start, goal] =
            [problem.start(), problem.goal()].map(|position| Stacks(problem.names(), position));
        match self {
            Self::Lines(out, board, line) => {
                line.clear();
                for text in ["{\"id\":\"", &problem.id(), board] {
                    line.extend_from_slice(text.as_bytes());
                }
                serde_json::to_writer(&mut *line, &start)?;
                line.extend_from_slice(b",\"goal\":");
                serde_json::to_writer(&mut *line, &goal)?;
                line.extend_from_slice(b",\"minimum\":");
                serde_json::to_writer(&mut *line, &minimum)?;
                line.extend_from_slice(b"}\n");
                out.write_all(line)
            }
            Self::Csv(table, board) => {
                let mut fields = board.clone();
                fields.extend(object! { "start": json::text(&start), "goal": json::text(&goal), "minimum": minimum });
                table.write(&Results::new(Some(COLUMNS)).render(Value::from(problem.id()), fields))
            }
            Self::JsPsych(out, has_items) => {
                let capacities = problem
                    .rules()
                    .capacities()
                    .unwrap_or_else(|| vec![problem.start().disc_count().max(1); 3]);
                let trial = object! { "id": problem.id(), "start_state": start, "goal_state": goal, "peg_capacities": capacities, "optimal_moves": minimum };
                let before = if std::mem::replace(has_items, true) {
                    ","
                } else {
                    "["
                };
                write!(out, "{before}\n{}", json::text(&trial))
            }
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Lines(out, ..) | Self::JsPsych(out, _) => out.flush(),
            Self::Csv(table, _) => table.flush(),
        }
    }

    pub fn close(mut self) -> io::Result<()> {
        if let Self::JsPsych(out, has_items) = &mut self {
            writeln!(out, "{}]", if *has_items { "\n" } else { "[" })?;
        }
        self.flush()
    }
}
