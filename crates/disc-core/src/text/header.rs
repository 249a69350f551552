//! What a level says about itself: `Capacity: 4`, `"empty": 2`, `Tube 1 (top to bottom):`.

use super::{Cell, Stacks};
use crate::position::check_size;
use crate::{PositionError, PositionErrorKind as Kind};

/// A value, and where it was stated.
type Stated<'a, T> = Option<(T, Cell<'a>)>;

#[derive(Default)]
pub(super) struct Header<'a> {
    height: Stated<'a, usize>,
    stacks: Stated<'a, usize>,
    empty: Stated<'a, usize>,
    top_first: Stated<'a, bool>,
    /// What each tube holds, where the tubes say so themselves.
    pub(super) capacities: Vec<usize>,
    /// The blank lines that were read as empty stacks.
    pub(super) blank_lines: usize,
}

/// In lower case, with nothing between them.
pub(super) fn letters(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a key names all the stacks, as in `tubes` and `number of bottles`.
pub(super) fn names_stacks(key: &str) -> bool {
    ["tubes", "bottles", "stacks", "flasks", "vials", "tubecount"]
        .iter()
        .any(|word| letters(key).ends_with(word))
}

/// Whether a key says how much a stack holds.
pub(super) fn names_a_height(key: &str) -> bool {
    let name = letters(key);
    [
        "capacity",
        "height",
        "tiers",
        "tubesize",
        "bottlesize",
        "pertube",
    ]
    .iter()
    .any(|word| name.contains(word))
}

fn state<'a, T: PartialEq>(
    known: &mut Stated<'a, T>,
    value: T,
    place: &Cell<'a>,
) -> Result<(), PositionError> {
    match known {
        Some((earlier, _)) if *earlier != value => Err(place.error(
            Kind::Syntax,
            "this contradicts what was stated before".to_owned(),
        )),
        _ => {
            *known = Some((value, place.clone()));
            Ok(())
        }
    }
}

impl<'a> Header<'a> {
    /// Takes a key with its value, and returns whether the two describe the level.
    pub(super) fn field(
        &mut self,
        key: &Cell<'a>,
        value: &Cell<'a>,
    ) -> Result<bool, PositionError> {
        let name = letters(&key.label);
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if let Ok(is_so) = letters(&value.label).parse::<bool>()
            && has(&["top", "bottom"])
        {
            return self.direction(key, is_so).map(|()| true);
        } else if has(&["order", "direction", "orientation"]) {
            return self.direction(value, true).map(|()| true);
        }
        // In `Tube 3 (empty): 0`, the number is a cell.
        let is_numbered = key.label.contains(|c: char| c.is_ascii_digit());
        let Some(number) = value.label.parse().ok().filter(|_| !is_numbered) else {
            return Ok(false);
        };
        if names_a_height(&name) {
            state(&mut self.height, number, value)?;
        } else if has(&["empty", "empties", "spare", "extra"])
            && !has(&["value", "cell", "colo", "mark"])
        {
            state(&mut self.empty, number, value)?;
        } else if names_stacks(&name) && !has(&["full", "filled"]) {
            state(&mut self.stacks, number, value)?;
        } else {
            return Ok(has(&["colors", "colours", "containers", "moves", "seed"]));
        }
        Ok(true)
    }

    /// Takes words that may say which end of a stack comes first, or with `!is_so` which does not.
    pub(super) fn direction(&mut self, words: &Cell<'a>, is_so: bool) -> Result<(), PositionError> {
        let text = letters(&words.label);
        let has = |forms: [&str; 4]| forms.iter().any(|form| text.contains(form));
        let top_first = has(["toptobottom", "topbottom", "topfirst", "topdown"]);
        if top_first != has(["bottomtotop", "bottomtop", "bottomfirst", "bottomup"]) {
            state(&mut self.top_first, top_first == is_so, words)
        } else if words
            .label
            .split(|c: char| !c.is_alphabetic())
            .any(|word| matches!(&*letters(word), "top" | "bottom"))
        {
            let message = "it is not clear which end comes first; write \"top to bottom\" or \"bottom to top\"";
            Err(words.error(Kind::Syntax, message.to_owned()))
        } else {
            Ok(())
        }
    }

    pub(super) fn height(&self) -> Option<usize> {
        self.height.as_ref().map(|(height, _)| *height)
    }

    pub(super) fn counts_empty_stacks(&self) -> bool {
        self.empty.is_some()
    }

    /// Whether stacks are written from the top, given whether the reader was told so.
    pub(super) fn is_top_first(&self, was_told: bool) -> Result<bool, PositionError> {
        match &self.top_first {
            Some((false, words)) if was_told => Err(words.error(
                Kind::Syntax,
                "this says that the bottom comes first, and the options say the top".to_owned(),
            )),
            stated => Ok(stated
                .as_ref()
                .map_or(was_told, |(top_first, _)| *top_first)),
        }
    }

    /// Adds the empty stacks that were only counted, and checks the counts.
    pub(super) fn complete(&self, stacks: &mut Stacks<'a>) -> Result<(), PositionError> {
        let check = |stated: &Stated<'a, usize>, found: usize, what: &str| match stated {
            Some((count, place)) if *count != found => Err(place.error(
                Kind::StackCount,
                format!("{count} {what} are stated, but {found} are listed"),
            )),
            _ => Ok(()),
        };
        let listed = stacks.len();
        match (
            &self.empty,
            stacks
                .iter()
                .filter(|stack| stack.iter().all(Cell::is_empty))
                .count(),
        ) {
            (Some((count, _)), 0) => {
                check_size(listed.saturating_add(*count), 0)?;
                stacks.resize(listed + count, Vec::new());
            }
            (stated, found) => check(stated, found, "empty stacks")?,
        }
        // The count may be with the empty ones or without.
        check(&self.stacks, stacks.len(), "stacks")
            .or_else(|_| check(&self.stacks, listed, "stacks"))
    }
}
