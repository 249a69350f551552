//! Short labels, for tubes that have no room for their colours' names.

use unicode_width::UnicodeWidthStr;

const MOST_COLUMNS: usize = 3;

/// A different label of at most three columns for each name. A name that fits is its own.
pub(crate) fn shorten(names: &[String]) -> Vec<String> {
    let fits = |name: &String| name.width() <= MOST_COLUMNS;
    let mut taken: Vec<String> = names.iter().filter(|name| fits(name)).cloned().collect();
    let mut shorten = |name: &String| {
        let letters: Vec<char> = name.chars().filter(|c| c.is_alphanumeric()).collect();
        // "lightblue" and "lightgreen" differ only after their shade.
        let shade = ["light", "dark"]
            .into_iter()
            .find(|shade| name.to_ascii_lowercase().starts_with(shade))
            .map_or(1, str::len);
        let (first, second) = (letters.first(), letters.get(shade));
        let spelled = letters.iter().skip(shade + 1).map(|third| {
            first
                .into_iter()
                .chain(second)
                .chain([third])
                .collect::<String>()
        });
        let label = spelled
            .chain((1..).map(|number: usize| number.to_string()))
            .find(|label| fits(label) && !taken.contains(label));
        taken
            .push_mut(label.expect("a picture has fewer kinds than there are numbers"))
            .clone()
    };
    names
        .iter()
        .map(|name| {
            if fits(name) {
                name.clone()
            } else {
                shorten(name)
            }
        })
        .collect()
}

#[test]
fn labels_are_short_and_differ() {
    let names = [
        "green",
        "grey",
        "gre",
        "lightblue",
        "lightgreen",
        "深蓝色",
        "a",
    ]
    .map(String::from);
    assert_eq!(
        shorten(&names),
        ["grn", "gry", "gre", "lbl", "lgr", "1", "a"]
    );
}
