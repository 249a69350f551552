//! How values appear in JSON. These shapes are a contract, kept apart from the libraries' types.

use std::borrow::Borrow;
use std::io::{self, Write};

use disc_core::{Disc, Move, Names, Position};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

pub type Object = Map<String, Value>;

/// Builds an [`Object`] with the syntax of `serde_json::json!`.
macro_rules! object {
    ($($fields:tt)*) => {
        match serde_json::json!({ $($fields)* }) {
            serde_json::Value::Object(object) => object,
            _ => unreachable!("braces make an object"),
        }
    };
}
pub(crate) use object;

/// A number, or a string where JavaScript would round it.
pub fn count(count: impl Into<u128>) -> Value {
    match count.into() {
        exact @ ..=0x20_0000_0000_0000 => (exact as u64).into(),
        large => large.to_string().into(),
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum DiscLabel<'a> {
    Number(Disc),
    Name(&'a str),
}

fn disc(names: &Names, disc: Disc) -> DiscLabel<'_> {
    names
        .discs()
        .get(usize::from(disc) - 1)
        .map_or(DiscLabel::Number(disc), |name| DiscLabel::Name(name))
}

#[derive(Serialize)]
pub struct Step<'a> {
    disc: DiscLabel<'a>,
    from: &'a str,
    to: &'a str,
}

pub fn step(names: &Names, step: Move) -> Step<'_> {
    Step {
        disc: disc(names, step.disc()),
        from: names.stack(step.source()),
        to: names.stack(step.destination()),
    }
}

pub fn steps(names: &Names, moves: impl IntoIterator<Item: Borrow<Move>>) -> Vec<Step<'_>> {
    moves
        .into_iter()
        .map(|one| step(names, *one.borrow()))
        .collect()
}

/// A position as JSON stacks.
pub struct Stacks<'a>(pub &'a Names, pub &'a Position);

impl Serialize for Stacks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Stack<'a>(&'a Names, &'a [Disc]);
        impl Serialize for Stack<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.1.iter().map(|&number| disc(self.0, number)))
            }
        }
        serializer.collect_seq(self.1.stacks().map(|discs| Stack(self.0, discs)))
    }
}

pub fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these shapes have only string keys")
}

pub fn write_line(out: &mut impl Write, object: &Object) -> io::Result<()> {
    writeln!(out, "{}", text(object))
}

/// Writes an object whose last field is a list, up to that list's opening bracket.
pub fn open_list(out: &mut impl Write, fields: &Object, list: &str) -> io::Result<()> {
    let mut head = text(fields);
    head.pop();
    write!(out, "{head},\"{list}\":[")
}
