//! Writes or checks what comes from the table of options.

mod manual;
mod python;
mod typescript;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use disc_options::{Front, GROUPS, Group, Opt};

use crate::generated::keep;

const NOTICE: &str = "Written by `cargo xtask options` from the table in `disc-options`.";

pub fn run(workspace: &Path, check: bool) -> Result<()> {
    let files = [
        ("docs/options.md", manual::page()),
        (
            "crates/disc-py/python/disc_puzzles/_option_table.py",
            python::module(),
        ),
        (
            "crates/disc-web/package/src/option-table.ts",
            typescript::module(),
        ),
    ];
    for (path, text) in files {
        keep(&workspace.join(path), &text, "options", check)?;
    }
    Ok(())
}

/// A group's own options in one front end.
fn own(group: &Group, front: Front) -> impl Iterator<Item = &'static Opt> + use<> {
    group
        .options
        .iter()
        .filter(move |option| option.fronts.contains(&front))
}

/// The groups that have options of their own in a front end.
fn present(groups: &[&'static Group], front: Front) -> Vec<&'static Group> {
    let has_any = |group: &&Group| own(group, front).next().is_some();
    groups.iter().copied().filter(has_any).collect()
}

/// The pairs of names that a call cannot have together, each with the group in which that holds.
fn conflicts(front: Front) -> BTreeSet<[&'static str; 3]> {
    let mut pairs = BTreeSet::new();
    for group in GROUPS {
        for option in group.all() {
            for other in option
                .conflicts
                .iter()
                .filter_map(|other| group.find(other))
            {
                let has_both = |group: &Group| {
                    group
                        .find(option.name)
                        .and(group.find(other.name))
                        .is_some()
                };
                let is_inherited = group.includes.iter().any(|base| has_both(base));
                if !is_inherited && [option, other].iter().all(|it| it.fronts.contains(&front)) {
                    pairs.extend(other.names().map(|name| [option.name, name, group.name]));
                }
            }
        }
    }
    pairs
}
