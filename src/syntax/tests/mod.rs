mod examples;
mod properties;
pub(crate) mod styles;

use super::*;

fn grids(text: &str) -> Vec<Grid> {
    let lines = TextLines::new(text);
    Scanner::new(&lines, Boundary::default(), Options::default())
        .flat_map(|block| block.grids().to_vec())
        .collect()
}
