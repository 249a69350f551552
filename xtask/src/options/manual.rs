//! The options as a page of the manual.

use disc_options::{Column, Front, GROUPS, Opt};

use super::{NOTICE, own};

const INTRODUCTION: &str = "\
Each option is spelled here as the command has it. `--top-first` is `top_first` in Rust, in Python and
as a column, and `topFirst` in JavaScript. An option marked *row* may be a column of a [batch](batches.md),
where it holds for that row. *Row, if valid* means that a value which the option cannot have is ignored, since files
often use that name for something else. `disc COMMAND --help` adds the options for files and for the terminal.
";

pub fn page() -> String {
    let mut text = format!("# Options\n\n<!-- {NOTICE} -->\n\n{INTRODUCTION}");
    for group in GROUPS {
        text += &format!("\n## {}\n\n", group.title);
        let included: Vec<String> = group
            .includes
            .iter()
            .map(|it| {
                format!(
                    "[{}](#{})",
                    it.title,
                    it.title.to_lowercase().replace(' ', "-")
                )
            })
            .collect();
        if !included.is_empty() {
            text += &format!(
                "The options under {} apply here too.\n\n",
                included.join(" and ")
            );
        }
        text += "| option | meaning | default | |\n|---|---|---|---|\n";
        text.extend(own(group, Front::Command).map(line));
    }
    text
}

fn line(option: &Opt) -> String {
    let spelled = format!("--{} {}", option.long(), option.placeholder);
    let alias = option.alias.map(|alias| format!(" or `--{alias}`"));
    let mut meaning = format!("{}.", option.long_help());
    if !option.choices().is_empty() {
        meaning += &format!(" Its values: `{}`.", option.choices().join("`, `"));
    }
    let row = match option.column {
        Column::No => "",
        Column::Strict => "row",
        Column::Lenient => "row, if valid",
    };
    format!(
        "| `{}`{} | {meaning} | {} | {row} |\n",
        spelled.trim_end(),
        alias.unwrap_or_default(),
        option.default.unwrap_or_default()
    )
}
