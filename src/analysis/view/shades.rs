//! A shade for each box or region, so that those that touch differ.

use crate::board::{MAX_SIDE, Place, Plan};

/// Enough for any map whose regions are each in one piece.
pub(crate) const SHADES: usize = 6;

pub(super) struct Shades<'p> {
    plan: &'p Plan,
    of_region: [usize; MAX_SIDE],
}

impl Shades<'_> {
    pub(super) fn new(plan: &Plan) -> Shades<'_> {
        let of_region = plan.regions.as_ref().map(|map| shade_regions(&neighbours(map, plan.side)));
        Shades { plan, of_region: of_region.unwrap_or_default() }
    }

    pub(super) fn at(&self, place: Place) -> usize {
        match (&self.plan.regions, self.plan.boxes) {
            (Some(map), _) => {
                self.of_region[usize::from(map[place.index(self.plan.side)]) % MAX_SIDE]
            }
            (None, Some(boxes)) => (place.row() / boxes.rows + place.column() / boxes.columns) % 2,
            (None, None) => 0,
        }
    }
}

/// For each region, a bit for each other that shares an edge with it.
fn neighbours(map: &[u8], side: usize) -> [u32; MAX_SIDE] {
    let mut neighbours = [0; MAX_SIDE];
    let across = (1..map.len()).filter(|cell| cell % side > 0).map(|cell| [cell - 1, cell]);
    for cells in across.chain((side..map.len()).map(|cell| [cell - side, cell])) {
        let [one, other] = cells.map(|cell| usize::from(map[cell]) % MAX_SIDE);
        if one != other {
            neighbours[one] |= 1 << other;
            neighbours[other] |= 1 << one;
        }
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
