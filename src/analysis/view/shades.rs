//! A shade for each box or region, so that those that touch differ.

use itertools::Itertools;

use crate::board::{MAX_SIDE, Place, RegionName};
use crate::syntax::Grid;

/// Six are enough for any map whose regions are each in one piece.
pub(super) const SHADES: usize = 12;

/// For each cell of a jigsaw that its map has, the shade of its region.
pub(super) fn region_shades(grid: &Grid) -> Option<Vec<Option<usize>>> {
    let regions = grid.regions()?;
    let names: Vec<RegionName> =
        regions.iter().flatten().copied().unique().take(MAX_SIDE).collect();
    let number = |region: &Option<RegionName>| names.iter().position(|&name| Some(name) == *region);
    let map = regions.iter().map(number).collect_vec();
    let shades = shade_regions(&neighbours(&map, grid.side()));
    Some(map.into_iter().map(|region| Some(shades[region?])).collect())
}

/// Boxes alternate as on a chessboard.
pub(super) fn box_shade(grid: &Grid, place: Place) -> usize {
    let boxes = grid.puzzle.rules().boxes.filter(|_| grid.puzzle.rules().regions.is_none());
    boxes.map_or(0, |boxes| (place.row() / boxes.rows + place.column() / boxes.columns) % 2)
}

/// For each region, a bit for each other that shares an edge with it.
fn neighbours(map: &[Option<usize>], side: usize) -> [u32; MAX_SIDE] {
    let mut neighbours = [0; MAX_SIDE];
    for place in Place::all(side) {
        let Some(own) = map[place.index(side)] else { continue };
        let others = place.neighbours(side).filter_map(|next| map[next.index(side)]);
        others.filter(|&other| other != own).for_each(|other| neighbours[own] |= 1 << other);
    }
    neighbours
}

/// On a flat map some region has at most five neighbours. Shaded last, it still finds a free shade,
/// and so on for the map without it.
fn shade_regions(neighbours: &[u32; MAX_SIDE]) -> [usize; MAX_SIDE] {
    let members = |set: u32| (0..MAX_SIDE).filter(move |region| set >> region & 1 != 0);
    let mut left = (1 << MAX_SIDE) - 1;
    let mut order = Vec::new();
    while let Some(region) = members(left).min_by_key(|&it| (neighbours[it] & left).count_ones()) {
        left &= !(1 << region);
        order.push((region, neighbours[region] & left));
    }
    let mut shades = [0; MAX_SIDE];
    for (region, shaded) in order.into_iter().rev() {
        let uses = |shade: &usize| members(shaded).filter(|&other| shades[other] == *shade).count();
        shades[region] = (0..SHADES).min_by_key(uses).unwrap_or(0);
    }
    shades
}
