//! The houses and the peers that a plan gives, worked out once.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use arrayvec::ArrayVec;

use super::geometry::{MAX_SIDE, Place, PlaceSet};
use super::region::RegionName;
use super::rules::{HouseName, Plan};
use super::sets::bit_set;

/// A house: as many cells as the board has digits, which hold each digit once.
#[derive(Clone, Debug)]
pub(crate) struct HouseCells {
    pub(crate) name: HouseName,
    pub(crate) places: ArrayVec<Place, MAX_SIDE>,
}

/// A house's place among [`Rules::houses`].
#[derive(Clone, Copy)]
pub(crate) struct HouseId(usize);

impl HouseId {
    const fn index(self) -> usize {
        self.0
    }

    const fn from_index(index: usize) -> HouseId {
        HouseId(index)
    }
}

// A 25x25 under all the rules has the most houses.
bit_set!(HouseSet, HouseId, u128, 118);

/// A [`Plan`] with its tables. A clone shares them.
#[derive(Clone)]
pub(crate) struct Rules(Arc<Tables>);

struct Tables {
    plan: Plan,
    houses: Vec<HouseCells>,
    pairs: Vec<[Place; 2]>,
    /// For each cell. Checking for duplicates does without.
    neighbourhoods: OnceLock<Vec<Neighbourhood>>,
}

#[derive(Clone, Default)]
struct Neighbourhood {
    houses: HouseSet,
    peers: Vec<Place>,
    peer_set: PlaceSet,
}

static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::work_out(Plan::usual(9)));

impl Rules {
    pub(crate) fn classic() -> Rules {
        CLASSIC.clone()
    }

    /// There are few plans without regions, so the tables of each are worked out once.
    pub(crate) fn new(plan: Plan) -> Rules {
        static KNOWN: LazyLock<Mutex<HashMap<Plan, Rules>>> = LazyLock::new(Mutex::default);
        if plan == CLASSIC.0.plan {
            return Rules::classic();
        }
        if let Some(regions) = plan.regions.clone() {
            return Rules::new(Plan { regions: None, ..plan }).with_regions(regions);
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(plan).or_insert_with_key(|plan| Rules::work_out(plan.clone())).clone()
    }

    /// The same rules with regions in the place of the boxes.
    fn with_regions(&self, regions: Arc<[RegionName]>) -> Rules {
        let mut houses = Vec::with_capacity(self.side + self.houses().len());
        for (place, &region) in Place::all(self.side).zip(&*regions) {
            add_to_house(&mut houses, HouseName::Region(region), place);
        }
        let others = self.houses().iter().filter(|house| !matches!(house.name, HouseName::Box(_)));
        houses.extend(others.cloned());
        let plan = Plan { regions: Some(regions), ..self.0.plan.clone() };
        Rules(Arc::new(Tables {
            plan,
            houses,
            pairs: self.pairs().to_vec(),
            neighbourhoods: OnceLock::new(),
        }))
    }

    fn work_out(plan: Plan) -> Rules {
        let mut houses = Vec::new();
        for place in Place::all(plan.side) {
            for name in plan.houses_of(place) {
                add_to_house(&mut houses, name, place);
            }
        }
        houses.sort_by_key(|house| match house.name {
            HouseName::Box(_) => 0,
            HouseName::Row(_) => 1,
            HouseName::Column(_) => 2,
            _ => 3,
        });
        let mut pairs = Vec::new();
        for variant in plan.variants.iter() {
            for one in Place::all(plan.side) {
                let later = Place::all(plan.side).skip(one.index(plan.side)).take(3 * plan.side);
                pairs.extend(later.filter(|&other| variant.joins(one, other)).map(|to| [one, to]));
            }
        }
        Rules(Arc::new(Tables { plan, houses, pairs, neighbourhoods: OnceLock::new() }))
    }

    /// Whether they are those of a 9x9 board and no others.
    pub(crate) fn is_classic(&self) -> bool {
        Arc::ptr_eq(&self.0, &CLASSIC.0)
    }

    /// Boxes or regions come first, because they are the easiest for a person to scan.
    pub(crate) fn houses(&self) -> &[HouseCells] {
        &self.0.houses
    }

    /// The cells that must differ because they are a chess move apart.
    pub(crate) fn pairs(&self) -> &[[Place; 2]] {
        &self.0.pairs
    }

    /// Each cell that must differ from `place`, once: by its row, its column, its box, and the rest.
    pub(crate) fn peers(&self, place: Place) -> &[Place] {
        &self.neighbourhood(place).peers
    }

    pub(crate) fn peer_set(&self, place: Place) -> &PlaceSet {
        &self.neighbourhood(place).peer_set
    }

    pub(crate) fn houses_at(&self, place: Place) -> HouseSet {
        self.neighbourhood(place).houses
    }

    pub(crate) fn house(&self, id: HouseId) -> &HouseCells {
        &self.houses()[id.index()]
    }

    pub(crate) fn all_houses(&self) -> HouseSet {
        HouseSet((1 << self.houses().len()) - 1)
    }

    fn neighbourhood(&self, place: Place) -> &Neighbourhood {
        &self.0.neighbourhoods.get_or_init(|| self.neighbourhoods())[place.index(self.side)]
    }

    fn neighbourhoods(&self) -> Vec<Neighbourhood> {
        let mut all = vec![Neighbourhood::default(); self.side * self.side];
        let is_line =
            |id: &HouseId| matches!(self.house(*id).name, HouseName::Row(_) | HouseName::Column(_));
        let ids = self.all_houses().iter();
        for id in ids.clone().filter(is_line).chain(ids.filter(|id| !is_line(id))) {
            let places = &self.house(id).places;
            for &place in places {
                let own = &mut all[place.index(self.side)];
                own.houses |= id.into();
                places.iter().filter(|&&peer| peer != place).for_each(|&peer| own.add(peer));
            }
        }
        for &[one, other] in self.pairs() {
            all[one.index(self.side)].add(other);
            all[other.index(self.side)].add(one);
        }
        all
    }
}

impl Neighbourhood {
    fn add(&mut self, peer: Place) {
        if !self.peer_set.contains(peer) {
            self.peer_set.insert(peer);
            self.peers.push(peer);
        }
    }
}

/// The house is made if it is new. It is most often among the last.
fn add_to_house(houses: &mut Vec<HouseCells>, name: HouseName, place: Place) {
    match houses.iter_mut().rfind(|house| house.name == name) {
        Some(house) => house.places.push(place),
        None => houses.push(HouseCells { name, places: [place].into_iter().collect() }),
    }
}

impl Deref for Rules {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.0.plan
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.0.plan == other.0.plan
    }
}

impl Eq for Rules {}

/// It leaves out what the regions are called, which makes no other puzzle.
impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.side, self.boxes, self.variants).hash(state);
        let regions = self.houses().iter().take_while(|it| matches!(it.name, HouseName::Region(_)));
        regions.for_each(|region| region.places.hash(state));
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.plan.fmt(f)
    }
}
