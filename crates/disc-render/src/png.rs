//! Images as PNG.

use std::sync::LazyLock;

use resvg::{tiny_skia, usvg};

use crate::RenderError;
use crate::style::MAX_PIXELS;

/// A built-in font makes the same image on every machine. The system's serve for what it lacks.
static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        fonts.load_system_fonts();
        // Last, as loading those sets the system's own choice.
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts
    })
});

/// A picture's [SVG](crate::Picture::to_svg) as the bytes of a PNG file. Needs the feature `png`.
///
/// ```
/// let svg = disc_render::Picture::of_problem(&disc_render::Problem::hanoi(3)?)?.to_svg();
/// assert!(disc_render::svg_to_png(&svg)?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the text is not SVG, or the image would have more than 8,192 × 8,192 pixels.
pub fn svg_to_png(svg: &str) -> Result<Vec<u8>, RenderError> {
    svg_to_png_within(svg, |_| Ok(()))
}

/// As [`svg_to_png`], once `grant` has allowed the bytes of memory that it takes.
#[doc(hidden)]
pub fn svg_to_png_within<E: From<RenderError>>(
    svg: &str,
    grant: impl FnOnce(u64) -> Result<(), E>,
) -> Result<Vec<u8>, E> {
    let fail =
        |error: &dyn std::fmt::Display| RenderError::Style(format!("cannot make a PNG: {error}"));
    let resolvers = usvg::Resolvers {
        font: &*FONTS,
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| fail(&error))?;
    let (width, height) = tree.size().to_int_size().dimensions();
    let too_many = || {
        fail(&format_args!(
            "{width} x {height} pixels are too many; choose a smaller size, or SVG"
        ))
    };
    let area = u64::from(width) * u64::from(height);
    if area > u64::from(MAX_PIXELS).pow(2) {
        return Err(too_many().into());
    }
    // Four bytes a pixel, the encoder's copy of them, and the file.
    grant(9 * area)?;
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or_else(too_many)?;
    resvg::render(
        &tree,
        tiny_skia::Transform::identity(),
        &mut pixels.as_mut(),
    );
    Ok(pixels.encode_png().map_err(|error| fail(&error))?)
}
