//! How the `disc` crates read text and write files, each in one place. It is for them alone.

mod decode;
mod text_only;
mod write;

#[doc(hidden)]
pub use decode::Decoder;
#[doc(hidden)]
pub use text_only::{read_text, text_only};
#[doc(hidden)]
pub use write::{write_file, write_file_with};
