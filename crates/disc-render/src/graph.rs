//! A small puzzle's whole graph as SVG, with a path on it.

use std::collections::{BTreeSet, HashMap};

use disc_core::{Disc, Position, Puzzle};

use crate::geometry::{Extent, Geometry};
use crate::svg::{GREY, MARK, escape};
use crate::{ImageStyle, RenderError, layout};

pub(crate) const MAX_POSITIONS: usize = 400;

/// Up to this many positions, each is drawn in miniature rather than as a dot.
const MAX_MINIATURES: usize = 100;

const SIZE: f64 = 640.0;
const MARGIN: f64 = 46.0;

/// Every position that a puzzle's start can reach, laid out so that each move is a short line.
///
/// ```
/// use disc_render::{GraphPicture, Problem, Puzzle};
///
/// let puzzle = Puzzle::from(Problem::hanoi(3)?);
/// let graph = GraphPicture::new(&puzzle)?;
/// assert_eq!(graph.position_count(), 27);
/// assert!(graph.to_svg(&[puzzle.start().clone()]).starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphPicture {
    puzzle: Puzzle,
    positions: Vec<Position>,
    numbers: HashMap<Vec<Vec<Disc>>, usize>,
    moves: BTreeSet<(usize, usize)>,
    places: Vec<[f64; 2]>,
    radius: f64,
}

/// The same for positions that differ only in interchangeable discs.
fn key(puzzle: &Puzzle, position: &Position) -> Vec<Vec<Disc>> {
    position
        .stacks()
        .map(|stack| stack.iter().map(|&disc| puzzle.kind(disc)).collect())
        .collect()
}

impl GraphPicture {
    /// Finds the positions, and lays them out.
    ///
    /// # Errors
    ///
    /// If there are more than 200 discs, 100 stacks or 400 positions.
    pub fn new(puzzle: &Puzzle) -> Result<Self, RenderError> {
        crate::error::check_size(puzzle.rules().stack_count(), puzzle.start().disc_count())?;
        let mut positions = vec![puzzle.start().clone()];
        let (mut numbers, mut moves, mut number) = (
            HashMap::from([(key(puzzle, puzzle.start()), 0)]),
            BTreeSet::new(),
            0,
        );
        while let Some(position) = positions.get(number).cloned() {
            for step in puzzle.legal_moves(&position) {
                let mut next = position.clone();
                puzzle
                    .play(&mut next, step)
                    .map_err(|reason| RenderError::Illegal { number: 1, reason })?;
                let target = *numbers.entry(key(puzzle, &next)).or_insert(positions.len());
                positions.extend((target == positions.len()).then_some(next));
                moves.insert((number, target));
                if positions.len() > MAX_POSITIONS {
                    return Err(RenderError::GraphTooLarge);
                }
            }
            number += 1;
        }
        let places = layout::triangle(puzzle, &positions)
            .unwrap_or_else(|| layout::by_stress(positions.len(), &moves));
        let places = layout::fitted(places, MARGIN, SIZE - MARGIN);
        let radius = (0.4 * layout::usual_gap(&places)).clamp(3.0, 26.0);
        Ok(Self {
            puzzle: puzzle.clone(),
            positions,
            numbers,
            moves,
            places,
            radius,
        })
    }

    /// The number of positions.
    pub fn position_count(&self) -> usize {
        self.positions.len()
    }

    /// The graph, with a path through some positions. Its last one is marked.
    pub fn to_svg(&self, path: &[Position]) -> String {
        let path: Vec<usize> = path
            .iter()
            .filter_map(|position| self.numbers.get(&key(&self.puzzle, position)).copied())
            .collect();
        let height = self
            .places
            .iter()
            .map(|[_, y]| y + MARGIN)
            .fold(0.0, f64::max)
            .ceil();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{SIZE}\" height=\"{height}\" viewBox=\"0 0 {SIZE} {height}\" role=\"img\" \
             font-family=\"system-ui, sans-serif\" font-size=\"17\" font-weight=\"600\" text-anchor=\"middle\" fill=\"{GREY}\">\n<title>A graph of {} positions</title>\n",
            self.positions.len()
        );
        svg.extend(self.moves.iter().map(|&(from, to)| self.line(from, to)));
        let points: Vec<String> = path
            .iter()
            .map(|&number| {
                format!(
                    "{:.1},{:.1}",
                    self.places[number][0], self.places[number][1]
                )
            })
            .collect();
        svg += &format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{MARK}\" stroke-width=\"6\" stroke-linejoin=\"round\"/>\n",
            points.join(" ")
        );
        let extent = Extent {
            stacks: self.puzzle.rules().stack_count(),
            ..Extent::default()
        };
        let geometry = Geometry::new(&self.puzzle, extent, &ImageStyle::new());
        svg.extend((0..self.positions.len()).map(|number| self.node(number, &geometry, &path)));
        let has_one_goal = self
            .positions
            .iter()
            .filter(|position| self.puzzle.is_goal(position))
            .count()
            == 1;
        for (number, [x, y]) in self.places.iter().enumerate() {
            let is_named_goal = has_one_goal && self.puzzle.is_goal(&self.positions[number]);
            if number == 0 || is_named_goal {
                let y = if *y < height / 2.0 {
                    y - self.radius - 8.0
                } else {
                    y + self.radius + 18.0
                };
                svg += &format!(
                    "<text x=\"{x:.1}\" y=\"{y:.1}\">{}</text>\n",
                    if number == 0 { "start" } else { "goal" }
                );
            }
        }
        svg + "</svg>\n"
    }

    /// A move that cannot be taken back has an arrowhead.
    fn line(&self, from: usize, to: usize) -> String {
        let ([x, y], [end_x, end_y], is_two_way) = (
            self.places[from],
            self.places[to],
            self.moves.contains(&(to, from)),
        );
        if is_two_way && from > to {
            return String::new();
        }
        let (middle_x, middle_y, angle) = (
            x.midpoint(end_x),
            y.midpoint(end_y),
            (end_y - y).atan2(end_x - x).to_degrees(),
        );
        let head = (!is_two_way).then(|| format!("<path d=\"M5 0l-9 4v-8z\" transform=\"translate({middle_x:.1} {middle_y:.1}) rotate({angle:.0})\"/>"));
        format!(
            "<path d=\"M{x:.1} {y:.1}L{end_x:.1} {end_y:.1}\" stroke=\"{GREY}\" stroke-width=\"1.5\"/>{}\n",
            head.unwrap_or_default()
        )
    }

    /// A goal has a second ring, and the end of the path a thick one.
    fn node(&self, number: usize, geometry: &Geometry, path: &[usize]) -> String {
        let (position, [x, y], radius) =
            (&self.positions[number], self.places[number], self.radius);
        let (colour, width) = match path.last() {
            Some(&last) if last == number => (MARK, 6),
            _ if path.contains(&number) => (MARK, 2),
            _ => (GREY, 1),
        };
        let ring = self.puzzle.is_goal(position).then(|| {
            format!(
                "<circle r=\"{:.1}\" fill=\"none\" stroke=\"{GREY}\" stroke-width=\"2\"/>",
                radius + 5.0
            )
        });
        let miniature =
            (self.positions.len() <= MAX_MINIATURES).then(|| self.miniature(position, geometry));
        format!(
            "<g transform=\"translate({x:.1} {y:.1})\"><title>{}</title>{}<circle r=\"{radius:.1}\" fill=\"#fff\" stroke=\"{colour}\" stroke-width=\"{width}\"/>{}</g>\n",
            escape(&self.puzzle.names().format_position(position)),
            ring.unwrap_or_default(),
            miniature.unwrap_or_default()
        )
    }

    fn miniature(&self, position: &Position, geometry: &Geometry) -> String {
        let stacks: Vec<&[Disc]> = self.puzzle.names().visible_stacks(position).collect();
        let levels = self
            .positions
            .iter()
            .map(crate::geometry::tallest)
            .max()
            .unwrap_or(1)
            .max(2);
        let (across, base) = (1.6 * self.radius, 0.5 * self.radius);
        let (slot, level) = (
            across / stacks.len().max(3) as f64,
            1.05 * self.radius / levels as f64,
        );
        let mut svg = format!(
            "<path d=\"M{:.1} {base:.1}h{across:.1}\" stroke=\"{GREY}\"/>",
            -across / 2.0
        );
        for (column, discs) in stacks.iter().enumerate() {
            for (height, &disc) in discs.iter().enumerate() {
                let piece = geometry.piece(disc);
                let (width, middle) = (
                    0.92 * slot * piece.width as f64 / geometry.cell as f64,
                    (column as f64 + 0.5 - stacks.len() as f64 / 2.0) * slot,
                );
                svg += &format!(
                    "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{:.1}\" rx=\"1.5\" fill=\"{}\"/>",
                    middle - width / 2.0,
                    base - (height + 1) as f64 * level,
                    0.9 * level,
                    piece.colour
                );
            }
        }
        svg
    }
}
