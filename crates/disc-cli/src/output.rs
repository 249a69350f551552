//! Standard output, buffered in blocks rather than lines.

use std::fs::File;
use std::io::{self, BufWriter, IoSlice, IsTerminal, Write};

const BUFFER_BYTES: usize = 64 << 10;

pub struct Output(BufWriter<Box<dyn Write + Send>>);

impl Output {
    pub fn new() -> Self {
        // A terminal goes through the standard library, which knows how Windows consoles take text.
        let sink: Box<dyn Write + Send> = match unbuffered_stdout() {
            Some(file) if !file.is_terminal() => Box::new(file),
            _ => Box::new(io::stdout()),
        };
        Self(BufWriter::with_capacity(BUFFER_BYTES, sink))
    }

    /// The destination itself, for a writer that brings large pieces of its own.
    pub fn unbuffered(&mut self) -> io::Result<Direct<'_>> {
        self.flush()?;
        Ok(Direct(self.0.get_mut()))
    }
}

fn unbuffered_stdout() -> Option<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdout())
        .try_clone_to_owned()
        .ok()
        .map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdout())
        .try_clone_to_owned()
        .ok()
        .map(File::from);
    #[cfg(not(any(unix, windows)))]
    return None;
}

fn explain(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(explain)
    }
}

pub struct Direct<'a>(&'a mut (dyn Write + Send));

impl Write for Direct<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(explain)
    }

    fn write_vectored(&mut self, pieces: &[IoSlice<'_>]) -> io::Result<usize> {
        self.0.write_vectored(pieces).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(explain)
    }
}
