//! A picture as JavaScript gets it.

use disc_api::{Picture, TextStyle};
use serde::Serialize;

#[derive(Serialize)]
pub struct Drawn {
    text: String,
    svg: String,
}

impl Drawn {
    pub fn new(picture: &Picture, is_animated: bool) -> Self {
        Self {
            text: picture.to_text(&TextStyle::new()),
            svg: if is_animated {
                picture.to_animated_svg()
            } else {
                picture.to_svg()
            },
        }
    }
}
