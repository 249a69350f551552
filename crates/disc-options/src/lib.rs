//! Every option of a request, declared once.
//!
//! The command and the reader of rows go through these groups as they run. `cargo xtask options`
//! writes the types for Python and TypeScript from them, and the manual's page of options.
//!
//! ```
//! let headroom = disc_options::SOLVE.find("headroom").unwrap();
//! assert_eq!(headroom.conflicts, ["board", "height"]);
//! ```

mod option;
mod table;

pub use option::{Column, Front, Group, Kind, Opt};
pub use table::*;
