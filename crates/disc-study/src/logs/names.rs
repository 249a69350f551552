//! The names of participants whom the rows do not name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Logs;

/// JATOS keeps all of one person's files in a folder that is named so.
const JATOS_FOLDER: &str = "study_result_";

/// The folders of a file, and then its name without its endings.
pub(super) fn of_file(path: &Path) -> Vec<String> {
    let folders = path.parent().into_iter().flat_map(Path::iter);
    let mut parts: Vec<String> = folders
        .map(|part| part.to_string_lossy().into_owned())
        .collect();
    if let Some(person) = parts
        .iter()
        .rposition(|part| part.starts_with(JATOS_FOLDER))
    {
        parts.truncate(person + 1);
        return parts;
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    parts.push(
        name.rsplit_once('.')
            .map_or(name, |(stem, _)| stem)
            .to_owned(),
    );
    parts
}

/// By run: its file's name, with the folders that tell it from its namesakes, and with its sheet or
/// number if the file has other such runs. Also returns a note if any of that was needed.
pub(super) fn of_runs(logs: &Logs) -> (BTreeMap<u32, String>, Option<String>) {
    let mut runs: BTreeMap<usize, BTreeSet<u32>> = BTreeMap::new();
    for attempt in logs
        .attempts
        .all
        .iter()
        .filter(|attempt| attempt.participant.is_none())
    {
        runs.entry(logs.attempts.run(attempt).file)
            .or_default()
            .insert(attempt.run);
    }
    let mut namesakes: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
    for &file in runs.keys() {
        let parts = &logs.files[file].name[..];
        namesakes
            .entry(&parts[parts.len() - 1..])
            .or_default()
            .insert(parts);
    }
    let (mut names, mut note) = (BTreeMap::new(), None);
    for (&file, runs) in &runs {
        let parts = &logs.files[file].name[..];
        let others = &namesakes[&parts[parts.len() - 1..]];
        let is_shared = |&depth: &usize| {
            others
                .iter()
                .all(|other| other.len() > depth + 1 && other[depth] == parts[depth])
        };
        let own = &parts[(0..parts.len()).take_while(is_shared).count()..];
        for (&run, number) in runs.iter().zip(1..) {
            let mut name = own.to_vec();
            if runs.len() > 1 {
                let sheet_of = |run: u32| &logs.attempts.runs[run as usize].sheet;
                let is_alone = || {
                    runs.iter()
                        .all(|&other| other == run || sheet_of(other) != sheet_of(run))
                };
                name.push(
                    sheet_of(run)
                        .clone()
                        .filter(|_| is_alone())
                        .unwrap_or_else(|| format!("run {number}")),
                );
            }
            if name.len() > 1 {
                note.get_or_insert_with(|| format!("no column names the participant, so each folder, sheet or run counts as one, such as {:?}", name.join("/")));
            }
            names.insert(run, name.join("/"));
        }
    }
    (names, note)
}
