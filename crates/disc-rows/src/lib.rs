//! One reader of rows, for every way that users save them. `disc-api` makes requests of the rows.

mod cell;
mod columns;
mod delimited;
mod error;
mod folder;
mod frames;
mod header;
mod lines;
mod objects;
mod raw;
mod row;
mod source;
mod workbook;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cell::{Cell, Field, Record};
pub use columns::Columns;
pub use error::Error;
use error::Result;
pub use folder::files_in;
pub use raw::Raw;
pub use row::{Row, unscientific, whole};

/// The rows of JSON Lines, JSON arrays, pandas' JSON, CSV, TSV, R's tables or a workbook, gzipped
/// or not. A row that cannot be read is still a row, and says so when it is used.
///
/// ```
/// use disc_rows::{Columns, Rows};
///
/// let rows = Rows::new("id,discs\na,3\nb,4\n".as_bytes(), &Columns::new())?;
/// assert_eq!(rows.map(|row| row.id().to_string()).collect::<Vec<_>>(), ["a", "b"]);
/// # Ok::<(), disc_rows::Error>(())
/// ```
pub struct Rows(Box<dyn Iterator<Item = Row> + Send>);

/// What the rows of one file share.
#[derive(Debug)]
struct Origin {
    columns: Columns,
    name: Option<String>,
    is_one_of_several: bool,
}

impl Rows {
    /// The rows of one source, read as they are asked for.
    ///
    /// # Errors
    ///
    /// If the source fails, or is in no known format.
    pub fn new(source: impl Read + Send + 'static, columns: &Columns) -> Result<Self> {
        let origin = Arc::new(Origin {
            columns: columns.clone(),
            name: None,
            is_one_of_several: false,
        });
        let records = source::records(Box::new(source), columns)?;
        Ok(Self::numbered(
            records.map(move |record| (record, Arc::clone(&origin))),
        ))
    }

    /// The rows of some files, one file after another. Each may have its own format.
    ///
    /// # Errors
    ///
    /// If the first file cannot be read. A later one that cannot gives a row that says so.
    pub fn open(
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
        columns: &Columns,
    ) -> Result<Self> {
        Self::open_with(paths, columns, |path| File::open(path))
    }

    /// As [`open`](Self::open), with your own way to open a file.
    ///
    /// # Errors
    ///
    /// If the first file cannot be read.
    pub fn open_with<R: Read + Send + 'static>(
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
        columns: &Columns,
        mut open: impl FnMut(&Path) -> io::Result<R> + Send + 'static,
    ) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
        let (columns, is_one_of_several) = (columns.clone(), paths.len() > 1);
        let mut files = paths.into_iter().map(move |path| {
            let name = path.display().to_string();
            let records = open(&path)
                .map_err(Into::into)
                .and_then(|file| source::records(Box::new(file), &columns));
            let records = records.map_err(|error| Error::cannot_read(&name, error));
            (
                records,
                Arc::new(Origin {
                    columns: columns.clone(),
                    name: Some(name),
                    is_one_of_several,
                }),
            )
        });
        let first = files.next();
        if let Some((Err(error), _)) = first {
            return Err(error);
        }
        Ok(Self::numbered(first.into_iter().chain(files).flat_map(
            |(records, origin)| {
                let records = records
                    .unwrap_or_else(|error| Box::new([Record::faulty(1, error)].into_iter()));
                records.map(move |record| (record, Arc::clone(&origin)))
            },
        )))
    }

    /// One row for each text, which is a JSON object.
    ///
    /// ```
    /// let texts = [r#"{"discs":3}"#.to_owned()];
    /// assert_eq!(disc_rows::Rows::of_json(texts, &disc_rows::Columns::new()).count(), 1);
    /// ```
    pub fn of_json(
        objects: impl IntoIterator<Item = String, IntoIter: Send + 'static>,
        columns: &Columns,
    ) -> Self {
        let origin = Arc::new(Origin {
            columns: columns.clone(),
            name: None,
            is_one_of_several: false,
        });
        Self::numbered(
            objects
                .into_iter()
                .map(move |text| (objects::of_text(text, &origin.columns), Arc::clone(&origin))),
        )
    }

    /// One row for each file, with its name for the `id` and its text in `field`, such as `bay`.
    fn of_files<E: fmt::Display>(
        field: &'static str,
        files: impl Iterator<Item = (String, std::result::Result<String, E>)> + Send + 'static,
    ) -> Self {
        Self::numbered(files.map(move |(name, text)| {
            let mut record = Record::new(
                0,
                vec![Field::new("id".to_owned(), Cell::Text(name.clone()))],
            );
            match text {
                Ok(text) => record
                    .fields
                    .push(Field::new(field.to_owned(), Cell::Text(text))),
                Err(error) => record.fault = Some(error.to_string()),
            }
            (
                record,
                Arc::new(Origin {
                    columns: Columns::new(),
                    name: Some(name),
                    is_one_of_several: true,
                }),
            )
        }))
    }

    fn numbered(records: impl Iterator<Item = (Record, Arc<Origin>)> + Send + 'static) -> Self {
        Self(Box::new(records.zip(1..).map(
            |((record, origin), number)| Row::new(record, number, origin),
        )))
    }
}

impl Iterator for Rows {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        self.0.next()
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").finish_non_exhaustive()
    }
}
