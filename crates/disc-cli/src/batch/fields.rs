//! The fields of a row, and the columns that they are read from.

const FIELDS: [&str; 13] = [
    "id", "start", "goal", "board", "pegs", "rules", "links", "names", "discs", "from", "to",
    "minimum", "answer",
];

/// What jsPsych's Tower of London plugin calls some of them.
const JSPSYCH_NAMES: [(&str, &str); 4] = [
    ("start", "start_state"),
    ("goal", "goal_state"),
    ("board", "peg_capacities"),
    ("minimum", "optimal_moves"),
];

pub fn jspsych_name(field: &str) -> Option<&'static str> {
    JSPSYCH_NAMES
        .iter()
        .find(|(own, _)| *own == field)
        .map(|&(_, name)| name)
}

/// A column's name, apart from its letter case and spacing.
pub fn normalise(name: &str) -> String {
    name.to_lowercase()
        .split(|c: char| c.is_whitespace() || matches!(c, '_' | '-' | '\u{feff}'))
        .filter(|word| !word.is_empty())
        .collect::<Vec<&str>>()
        .join("_")
}

/// The column that each field is read from.
pub struct FieldMap(Vec<(String, String)>);

impl FieldMap {
    pub fn new(entries: &[(String, String)]) -> Self {
        Self(entries.to_vec())
    }

    pub fn parse_entry(text: &str) -> Result<(String, String), String> {
        let entry = text
            .split_once('=')
            .map(|(field, column)| (normalise(field), column.trim().to_owned()));
        entry
            .filter(|(field, _)| FIELDS.contains(&&**field))
            .ok_or_else(|| {
                format!(
                    "expected NAME=COLUMN, where NAME is one of {}",
                    FIELDS.join(", ")
                )
            })
    }

    pub fn column<'a>(&'a self, field: &'a str) -> &'a str {
        self.0
            .iter()
            .rfind(|(mapped, _)| mapped == field)
            .map_or(field, |(_, column)| column)
    }

    pub fn columns(&self) -> impl Iterator<Item = &str> {
        FIELDS.into_iter().map(|field| self.column(field))
    }
}
