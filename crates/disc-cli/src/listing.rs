//! Streams a list of moves, in a notation or as JSON.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use disc_core::{Move, MoveWriter, Names, Notation};

use crate::json::{self, Object};

pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.code()))
        .try_map(|name| name.parse::<Notation>())
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ListingOptions {
    /// How to write the moves [default: arrow for solve, recipe for hanoi]
    #[arg(long, value_parser = notation_parser())]
    pub notation: Option<Notation>,
    /// Leave out the closing "15 moves needed"
    #[arg(long)]
    pub no_total: bool,
    /// Print only the number of moves
    #[arg(long)]
    pub count: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl ListingOptions {
    /// The line under a picture of a shortest solution.
    pub fn close_picture(&self, out: &mut impl Write, total: u128) -> io::Result<()> {
        if self.no_total {
            Ok(())
        } else {
            writeln!(out, "\n{total} moves needed")
        }
    }

    /// `proved` says whether the text may call its number of moves "needed".
    pub fn listing<'a>(&self, default: Notation, names: &'a Names, proved: bool) -> Listing<'a> {
        let writer = MoveWriter::new(self.notation.unwrap_or(default), names);
        match self {
            Self { json: true, .. } => Listing::Json(names),
            Self {
                no_total: false, ..
            } if proved => Listing::Text(writer),
            _ => Listing::Text(writer.without_total()),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Listing<'a> {
    Text(MoveWriter<'a>),
    Json(&'a Names),
}

impl Listing<'_> {
    /// Writes what stands before `count` moves; in JSON, that is `fields`.
    pub fn open(&self, out: &mut impl Write, fields: &Object, count: u128) -> io::Result<()> {
        match self {
            Self::Text(writer) => write_with(out, |text| writer.open(text, count)),
            Self::Json(_) => json::open_list(out, fields, "moves"),
        }
    }

    pub fn append(&self, text: &mut String, step: Move, is_first: bool) {
        match self {
            Self::Text(writer) if is_first => writer.first(text, step),
            Self::Text(writer) => writer.next(text, step),
            Self::Json(names) => {
                text.push_str(if is_first { "" } else { "," });
                text.push_str(&json::text(&json::step(names, step)));
            }
        }
    }

    /// Writes the moves alone, and returns how many there were.
    pub fn stream(
        &self,
        out: &mut impl Write,
        moves: impl Iterator<Item = Move>,
    ) -> io::Result<u128> {
        let mut sink = self.sink(out);
        moves.into_iter().try_for_each(|step| sink.put(step))?;
        Ok(sink.count)
    }

    pub fn sink<'a, W: Write>(&'a self, out: &'a mut W) -> Sink<'a, W> {
        Sink {
            listing: self,
            out,
            text: String::new(),
            count: 0,
        }
    }

    pub fn close(&self, out: &mut impl Write, total: u128) -> io::Result<()> {
        match self {
            Self::Text(writer) => write_with(out, |text| writer.close(text, total)),
            Self::Json(_) => writeln!(out, "]}}"),
        }
    }
}

/// Takes moves one at a time.
pub struct Sink<'a, W> {
    listing: &'a Listing<'a>,
    out: &'a mut W,
    text: String,
    pub count: u128,
}

impl<W: Write> Sink<'_, W> {
    pub fn put(&mut self, step: Move) -> io::Result<()> {
        self.text.clear();
        self.listing.append(&mut self.text, step, self.count == 0);
        self.count += 1;
        self.out.write_all(self.text.as_bytes())
    }
}

fn write_with(out: &mut impl Write, compose: impl FnOnce(&mut String)) -> io::Result<()> {
    let mut text = String::new();
    compose(&mut text);
    out.write_all(text.as_bytes())
}
