//! Right answers under headings, and bad moves set apart from their list.

use disc_core::Move;

use crate::replies::{assert_none, shortest};
use crate::*;

const FORMS: [&str; 5] = [
    "Move disk {D} from {F} to {T}",
    "Move disc {D} from peg {F} to peg {T}.",
    "Disk {D}: {F} → {T}",
    "{F} → {T}",
    "Move **disk {D}** from **{F}** to **{T}**",
];

/// `N` counts through the whole list, and `K` within each section.
const ITEMS: [&str; 7] = [
    "{M}",
    "- {M}",
    "{N}. {M}",
    "{K}. {M}",
    "   - {M}",
    "   {K}. {M}",
    "Step {N}: {M}",
];

/// As Markdown, and as text copied from a rendered page.
const HEADINGS: [&str; 11] = [
    "### {H}",
    "### Step {S}: {H}",
    "## {S}. {H}\n",
    "**{H}**",
    "**Phase {S}: {H}**",
    "**{S}. {H}**\n",
    "{H}:",
    "{H}:\n",
    "Phase {S}: {H}",
    "Phase {S}: {H}\n",
    "Part {S} – {H}",
];

/// For the smaller discs, and for the largest.
const SUMMARIES: [[&str; 2]; 5] = [
    [
        "Move the top {D} disks from {F} to {T}",
        "Move the largest disk from {F} to {T}",
    ],
    [
        "Move disks 1-{D} from {F} to {T}",
        "Move disk {D} from {F} to {T}",
    ],
    ["Move top {D} from {F} to {T}", "Move {D} from {F} to {T}"],
    [
        "Move the smaller tower to {T}",
        "Move the largest disk to {T}",
    ],
    ["{D} disks, {F} → {T}", "Disk {D}, {F} → {T}"],
];

pub(crate) fn written(form: &str, step: Move) -> String {
    let letter = |peg: usize| ["A", "B", "C"][peg];
    form.replace("{D}", &step.disc().to_string())
        .replace("{F}", letter(step.source()))
        .replace("{T}", letter(step.destination()))
}

fn item(layout: &str, text: &str, number: usize, in_section: usize) -> String {
    layout
        .replace("{N}", &number.to_string())
        .replace("{K}", &in_section.to_string())
        .replace("{M}", text)
}

fn outline(discs: usize, form: &str, layout: &str, heading: &str, summaries: [&str; 2]) -> String {
    let (moves, smaller) = (shortest(discs), discs as u16 - 1);
    let half = moves.len() / 2;
    let sections = [
        (0..half, written(summaries[0], Move::new(smaller, 0, 1))),
        (half..half + 1, written(summaries[1], moves[half])),
        (
            half + 1..moves.len(),
            written(summaries[0], Move::new(smaller, 1, 2)),
        ),
    ];
    let mut text = "Sure! It takes three stages.\n".to_owned();
    for ((range, summary), section) in sections.into_iter().zip(1..) {
        text += &format!(
            "\n{}\n",
            heading
                .replace("{S}", &format!("{section}"))
                .replace("{H}", &summary)
        );
        for index in range.clone() {
            text += &(item(
                layout,
                &written(form, moves[index]),
                index + 1,
                index + 1 - range.start,
            ) + "\n");
        }
    }
    text + "\nThat is all."
}

#[test]
fn a_right_answer_is_accepted_under_any_outline() {
    let mut failures = Vec::new();
    for discs in [3, 4] {
        for (form, layout) in FORMS
            .iter()
            .flat_map(|form| ITEMS.map(|layout| (form, layout)))
        {
            for heading in HEADINGS {
                let texts =
                    SUMMARIES.map(|summaries| outline(discs, form, layout, heading, summaries));
                failures.extend(
                    texts
                        .into_iter()
                        .filter(|text| !grade(&tower(discs), text).is_accepted()),
                );
            }
        }
    }
    assert_none(failures.into_iter());
}

#[test]
fn a_bad_move_is_never_accepted_however_it_is_set_apart() {
    let (moves, mut failures) = (shortest(3), Vec::new());
    let pegs = (0..3)
        .flat_map(|from| (0..3).map(move |to| (from, to)))
        .filter(|(from, to)| from != to);
    let all: Vec<Move> = pegs
        .flat_map(|(from, to)| [1, 2, 3].map(|disc| Move::new(disc, from, to)))
        .collect();
    for (form, layout) in FORMS
        .iter()
        .flat_map(|form| ITEMS.map(|layout| (form, layout)))
    {
        let lines: Vec<String> = moves
            .iter()
            .zip(1..)
            .map(|(&step, number)| item(layout, &written(form, step), number, number))
            .collect();
        for (at, bad) in
            (0..=moves.len()).flat_map(|at| all.iter().map(move |&bad| (at, written(form, bad))))
        {
            // An exact echo of a neighbour is no further move.
            if moves[at.saturating_sub(1)..]
                .iter()
                .take(1 + at.min(1))
                .any(|&step| written(form, step) == bad)
            {
                continue;
            }
            let last_line = (at == moves.len()).then_some("\nThat is all.\n\n{M}");
            for setting in ["{M}", "\n{M}\n", "- {M}", "      - {M}", "\n**{M}**\n"]
                .into_iter()
                .chain(last_line)
            {
                let mut lines = lines.clone();
                lines.insert(at, setting.replace("{M}", &bad));
                let text = lines.join("\n");
                failures.extend(grade(&tower(3), &text).is_accepted().then_some(text));
            }
        }
    }
    assert_none(failures.into_iter());
}
