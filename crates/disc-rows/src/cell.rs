//! A row as its file has it. JSON stays text until it is needed, so a row takes about its own size.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Raw;
use crate::columns::normalise;

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Text(String),
    Json(String),
}

/// A cell under its column's name.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    /// The name in its normal form, where that is another.
    normal: Option<String>,
    pub(crate) cell: Cell,
}

#[derive(Debug, Default)]
pub(crate) struct Record {
    /// 0 for a row that is a whole file, or in none.
    pub(crate) line: u64,
    /// In a workbook that has rows on several.
    pub(crate) sheet: Option<String>,
    /// How many arrays or headers came before its own, where files were joined.
    pub(crate) section: u32,
    /// As many as can be made out.
    pub(crate) fields: Vec<Field>,
    /// Why the row cannot be used.
    pub(crate) fault: Option<String>,
    /// What was mended in reading it.
    pub(crate) note: Option<&'static str>,
}

pub(crate) type Records = Box<dyn Iterator<Item = Record> + Send>;

impl Record {
    pub(crate) fn new(line: u64, fields: Vec<Field>) -> Self {
        Self {
            line,
            fields,
            ..Self::default()
        }
    }

    pub(crate) fn faulty(line: u64, fault: impl fmt::Display) -> Self {
        Self {
            line,
            fault: Some(fault.to_string()),
            ..Self::default()
        }
    }
}

impl Field {
    pub(crate) fn new(name: String, cell: Cell) -> Self {
        let normal = match normalise(&name) {
            Cow::Owned(normal) => Some(normal),
            Cow::Borrowed(_) => None,
        };
        Self { name, normal, cell }
    }
}

/// The cell of exactly that name, or else of that name apart from its case and spacing.
pub(crate) fn find<'a>(fields: &'a [Field], name: &str) -> Option<&'a Cell> {
    let like = || {
        // Most lookups are for a field that the row lacks, under a name that is normal already.
        let is_normal = name.bytes().all(|byte| byte.is_ascii_lowercase());
        let normal = if is_normal {
            name.into()
        } else {
            normalise(name)
        };
        fields
            .iter()
            .find(|field| *field.normal.as_ref().unwrap_or(&field.name) == normal)
    };
    Some(
        &fields
            .iter()
            .rfind(|field| field.name == name)
            .or_else(like)?
            .cell,
    )
}

impl Cell {
    /// A string as it is, nothing for `null`, and anything else as compact JSON.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Json(json) if json == "null" => "".into(),
            Self::Json(json) if json.starts_with('"') => unquote(json),
            Self::Json(json) => compact(json).into(),
        }
    }

    pub(crate) fn is_string(&self) -> bool {
        !matches!(self, Self::Json(json) if !json.starts_with('"'))
    }

    pub(crate) fn raw(&self) -> Raw {
        match self {
            Self::Json(json) if !self.is_string() => Raw::of_json(&compact(json)),
            _ => Raw::of(&self.text()),
        }
    }

    pub(crate) fn items(&self) -> Option<Vec<Self>> {
        let Self::Json(json) = self else { return None };
        let items: Vec<&RawValue> =
            serde_json::from_str(Some(json).filter(|json| json.starts_with('['))?).ok()?;
        Some(
            items
                .into_iter()
                .map(|item| Self::Json(item.get().to_owned()))
                .collect(),
        )
    }

    pub(crate) fn is_object(&self) -> bool {
        matches!(self, Self::Json(json) if json.starts_with('{'))
    }

    pub(crate) fn members(&self) -> Option<Vec<Field>> {
        match self {
            Self::Json(json) if self.is_object() => Some(members(json).0),
            _ => None,
        }
    }
}

/// The members of a JSON object, as far as its first fault.
pub(crate) fn members(json: &str) -> (Vec<Field>, serde_json::Result<()>) {
    let (mut fields, mut parser) = (Vec::new(), serde_json::Deserializer::from_str(json));
    let outcome = Members(&mut fields)
        .deserialize(&mut parser)
        .and_then(|()| parser.end());
    (fields, outcome)
}

struct Members<'a>(&'a mut Vec<Field>);

impl<'de> DeserializeSeed<'de> for Members<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Members<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((Lossy(name), value)) = map.next_entry::<Lossy, &RawValue>()? {
            self.0
                .push(Field::new(name, Cell::Json(value.get().to_owned())));
        }
        Ok(())
    }
}

/// A string that may hold half of a surrogate pair, as a reply does that was cut inside an emoji.
struct Lossy(String);

impl<'de> Deserialize<'de> for Lossy {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_bytes(Self(String::new()))
    }
}

impl Visitor<'_> for Lossy {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        let lossy =
            |_| String::from_utf8_lossy(bytes).replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}");
        Ok(Self(
            str::from_utf8(bytes).map_or_else(lossy, str::to_owned),
        ))
    }
}

fn unquote(string: &str) -> Cow<'_, str> {
    match string
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(plain) if !plain.contains('\\') => plain.into(),
        _ => serde_json::from_str(string).map_or(string.into(), |Lossy(text)| text.into()),
    }
}

/// Cuts JSON into its strings, with their quotes, and what lies between them.
pub(crate) fn pieces(mut json: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut is_escaped = false;
        let closes = |byte: u8| {
            let was_escaped = is_escaped;
            is_escaped = byte == b'\\' && !was_escaped;
            byte == b'"' && !was_escaped
        };
        let end = match json.strip_prefix('"') {
            Some(rest) => rest.bytes().position(closes).map(|at| at + 2),
            None => json.find('"'),
        };
        let piece;
        (piece, json) = json.split_at(end.unwrap_or(json.len()));
        (!piece.is_empty()).then_some(piece)
    })
}

/// The same text however the JSON was spaced and escaped.
fn compact(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for piece in pieces(json) {
        match piece.starts_with('"') {
            true if piece.contains('\\') => text.push_str(Raw::of(&unquote(piece)).json()),
            true => text.push_str(piece),
            false => text.extend(piece.split_ascii_whitespace()),
        }
    }
    text
}
