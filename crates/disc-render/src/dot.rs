//! A puzzle's graph in the DOT language of Graphviz.

use std::collections::HashMap;

use disc_core::{Disc, Names, Position, Rules};

use crate::RenderError;
use crate::error::{MAX_POSITIONS, check_size};

/// Every position of a board with `discs` discs, and the moves between them, for Graphviz.
///
/// ```
/// let dot = disc_render::dot_graph(&disc_render::Rules::london(), 3)?;
/// assert_eq!(dot.matches(" -- ").count(), 54);
/// # Ok::<(), disc_render::RenderError>(())
/// ```
///
/// # Errors
///
/// If the discs do not fit on the board, or there are more than 200 discs, 100 stacks or 5,000
/// positions.
pub fn dot_graph(rules: &Rules, discs: usize) -> Result<String, RenderError> {
    check_size(rules.stack_count(), discs)?;
    let mut setups = vec![vec![Vec::<Disc>::new(); rules.stack_count()]];
    for disc in (1..=discs as Disc).rev() {
        for setup in std::mem::take(&mut setups) {
            for stack in
                (0..setup.len()).filter(|&stack| rules.capacity(stack) != Some(setup[stack].len()))
            {
                let height = setup[stack].len();
                for level in if rules.has_size_rule() { height } else { 0 }..=height {
                    let mut grown = setup.clone();
                    grown[stack].insert(level, disc);
                    setups.push(grown);
                }
            }
            if setups.len() > MAX_POSITIONS {
                return Err(RenderError::TooManyPositions);
            }
        }
    }
    if setups.is_empty() {
        return Err(RenderError::NoRoom { discs });
    }
    let positions = setups
        .into_iter()
        .map(Position::new)
        .collect::<Result<_, _>>()?;
    write(rules, &Names::for_rules(rules), positions, "")
}

/// As [`dot_graph`], but only what `centre` can reach. The centre is drawn in bold.
///
/// # Errors
///
/// If `centre` does not fit the rules, has more than 200 discs or 100 stacks, or reaches more than
/// 5,000 positions.
pub fn dot_graph_around(
    rules: &Rules,
    names: &Names,
    centre: &Position,
) -> Result<String, RenderError> {
    centre.check(rules)?;
    check_size(rules.stack_count(), centre.disc_count())?;
    write(
        rules,
        names,
        vec![centre.clone()],
        "  0 [penwidth=2.5, fillcolor=\"#f0e442\"];\n",
    )
}

/// Adds to the positions all that they can reach.
fn write(
    rules: &Rules,
    names: &Names,
    mut positions: Vec<Position>,
    emphasis: &str,
) -> Result<String, RenderError> {
    let is_two_way = rules
        .linked_pairs()
        .all(|(from, to)| rules.is_linked(to, from));
    let (kind, edge) = if is_two_way {
        ("graph", "--")
    } else {
        ("digraph", "->")
    };
    let mut dot = format!(
        "{kind} puzzle {{\n  layout=neato; overlap=false; outputorder=edgesfirst;\n  \
         node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=10, height=0.25, width=0.5];\n  \
         edge [color=\"#78828e\"];\n"
    );
    let mut numbers: HashMap<Position, usize> = positions.iter().cloned().zip(0..).collect();
    let mut number = 0;
    while let Some(position) = positions.get(number).cloned() {
        dot += &format!("  {number} [label=\"{}\"];\n", label(names, &position));
        for step in position.legal_moves(rules) {
            let mut next = position.clone();
            next.play(rules, step).expect("the move is legal");
            let target = *numbers.entry(next).or_insert_with_key(|next| {
                positions.push(next.clone());
                positions.len() - 1
            });
            if number < target || !is_two_way {
                dot += &format!("  {number} {edge} {target};\n");
            }
        }
        if positions.len() > MAX_POSITIONS {
            return Err(RenderError::TooManyPositions);
        }
        number += 1;
    }
    Ok(dot + emphasis + "}\n")
}

fn label(names: &Names, position: &Position) -> String {
    let text = names.format_position(position);
    // Graphviz reads entities even in plain labels.
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
