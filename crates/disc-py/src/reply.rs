//! The replies that Python keeps hold of, to ask them for more later.

use disc_api::reply::{self, Count};
use disc_api::{TextStyle, to_json};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Failure, Result};

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Solve(pub reply::Solve);

fn count(digits: &str) -> Result<Count> {
    digits
        .parse()
        .map_err(|_| Failure::input(format!("{digits} is not a number of moves")))
}

#[pymethods]
impl Solve {
    /// Without its moves and solutions, which may be too many to hold.
    fn json(&self) -> String {
        let mut head = self.0.clone();
        (head.moves, head.solutions) = (None, None);
        to_json(&head)
    }

    /// How many moves it lists, in digits.
    fn listed(&self) -> Option<String> {
        Some(self.0.moves.as_ref()?.length().to_string())
    }

    fn moves(&self, py: Python<'_>, skip: &str, take: &str) -> Result<String> {
        let (skip, take) = (count(skip)?, count(take)?);
        Ok(py.detach(|| to_json(&self.0.moves.as_ref().map(|moves| moves.part(&skip, &take)))))
    }

    fn solutions(&self, py: Python<'_>) -> String {
        py.detach(|| to_json(&self.0.solutions))
    }

    fn has_solutions(&self) -> bool {
        self.0.solutions.is_some()
    }

    fn position_after(&self, moves: &str) -> Result<String> {
        Ok(to_json(&self.0.position_after(&count(moves)?)?.position))
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn picture(&self) -> Result<Picture> {
        Ok(Picture(self.0.picture()?))
    }
}

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Check(pub reply::Check);

#[pymethods]
impl Check {
    /// What a trainer asks of every answer, without the time that JSON takes.
    fn outcome(&self) -> (&'static str, bool, f64) {
        (self.0.verdict.code(), self.0.accepted, self.0.reward)
    }

    fn json(&self) -> String {
        to_json(&self.0)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn picture(&self) -> Option<Picture> {
        self.0.picture()?.ok().map(Picture)
    }
}

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Picture(pub disc_api::Picture);

#[pymethods]
impl Picture {
    fn text(&self) -> String {
        self.0.to_text(&TextStyle::new())
    }

    fn styled(&self, options: &Bound<'_, PyDict>) -> Result<Self> {
        let picture = self
            .0
            .clone()
            .with_style(crate::options::spec(options)?.0.image_style());
        picture.map(Self).map_err(Failure::input)
    }

    fn svg(&self, animate: bool) -> String {
        if animate {
            self.0.to_animated_svg()
        } else {
            self.0.to_svg()
        }
    }
}

#[pyfunction]
pub fn png(py: Python<'_>, svg: &str) -> Result<Vec<u8>> {
    Ok(py.detach(|| disc_api::Engine::new().png(svg))?)
}
