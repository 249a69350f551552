//! The bars of a histogram in text.

use crate::TextStyle;

const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A bar for each count. The longest fills the style's width, up to 200, and only 0 has none.
///
/// ```
/// use disc_render::{TextStyle, bars};
///
/// assert_eq!(bars(&[0, 1, 50, 100], &TextStyle::new().with_width(4)), ["", "▏", "██", "████"]);
/// ```
pub fn bars(counts: &[u128], style: &TextStyle) -> Vec<String> {
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar = |&count: &u128| {
        let length = |parts: usize| {
            ((count as f64 / most as f64 * (style.width.min(200) * parts) as f64).round() as usize)
                .max(usize::from(count > 0))
        };
        if style.ascii {
            "#".repeat(length(1))
        } else {
            "█".repeat(length(8) / 8) + EIGHTHS[length(8) % 8]
        }
    };
    counts.iter().map(bar).collect()
}
