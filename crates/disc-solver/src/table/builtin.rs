//! The committed tables of the 3,2,3 board. `cargo xtask tables` writes them.

use std::sync::{Arc, LazyLock};

use super::Table;

const FILES: [&[u8]; 3] = [
    include_bytes!("../../tables/323-3.dtab"),
    include_bytes!("../../tables/323-4.dtab"),
    include_bytes!("../../tables/323-5.dtab"),
];

/// A damaged file is left out, and the solver builds that table like any other small one.
pub(super) static TABLES: LazyLock<Vec<Arc<Table>>> = LazyLock::new(|| {
    FILES
        .into_iter()
        .filter_map(|bytes| Table::embedded(bytes).ok())
        .map(Arc::new)
        .collect()
});

#[cfg(test)]
mod tests {
    #[test]
    fn every_embedded_table_loads() {
        let discs: Vec<usize> = super::TABLES
            .iter()
            .map(|table| table.disc_count())
            .collect();
        assert_eq!(discs, [3, 4, 5]);
    }
}
