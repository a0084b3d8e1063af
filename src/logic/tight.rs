//! The search behind subsets and fish: N sets that have only N members between them.

use arrayvec::ArrayVec;

use crate::board::MAX_SIDE;

/// Some of the sets and all their members, each as a bit for an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tight {
    sets: u32,
    members: u32,
}

impl Tight {
    pub(super) fn sets(self) -> impl Iterator<Item = usize> + Clone {
        indices(self.sets)
    }

    pub(super) fn members(self) -> impl Iterator<Item = usize> + Clone {
        indices(self.members)
    }
}

/// Each choice of `size` of the `sets` that has just so many members, in the order of the sets. Empty sets are
/// never chosen. Where no other set is left, the choice would tell nothing, and is left out.
pub(super) fn tight_choices(sets: impl IntoIterator<Item = u32>, size: usize) -> Vec<Tight> {
    let mut small = ArrayVec::<Tight, MAX_SIDE>::new();
    let mut count = 0;
    for (index, members) in sets.into_iter().enumerate() {
        count += usize::from(members != 0);
        if members != 0 && members.count_ones() as usize <= size {
            small.push(Tight { sets: 1 << index, members });
        }
    }
    let mut found = Vec::new();
    if count > size {
        extend(Tight::default(), size, &small, size, &mut found);
    }
    found
}

/// Adds `missing` more of the `later` sets to a choice, in each way that keeps it within `size` members.
fn extend(chosen: Tight, missing: usize, later: &[Tight], size: usize, found: &mut Vec<Tight>) {
    for index in 0..(later.len() + 1).saturating_sub(missing) {
        let next = later[index];
        let more = Tight { sets: chosen.sets | next.sets, members: chosen.members | next.members };
        let members = more.members.count_ones() as usize;
        if missing == 1 && members == size {
            found.push(more);
        } else if missing > 1 && members <= size {
            extend(more, missing - 1, &later[index + 1..], size, found);
        }
    }
}

/// For each member, the sets that it is in. That turns the digits of cells into the cells of digits.
pub(super) fn transposed(sets: impl IntoIterator<Item = u32>) -> [u32; MAX_SIDE] {
    let mut holders = [0; MAX_SIDE];
    for (index, members) in sets.into_iter().enumerate() {
        indices(members).for_each(|member| holders[member] |= 1 << index);
    }
    holders
}

pub(super) fn indices(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn it_finds_what_trying_every_choice_does() {
        let rng = &mut fastrand::Rng::with_seed(3);
        for size in [2, 3, 4].repeat(200) {
            let sets = (0..9).map(|_| rng.u32(..64) & rng.u32(..64)).collect_vec();
            let filled = sets.iter().positions(|&set| set != 0).collect_vec();
            let members = |choice: &Vec<usize>| choice.iter().fold(0, |all, &at| all | sets[at]);
            let choices = filled.iter().copied().combinations(size);
            let tight = choices.filter(|it| members(it).count_ones() as usize == size);
            let found = tight_choices(sets.clone(), size).into_iter();
            assert_eq!(
                found.map(|it| it.sets().collect_vec()).collect_vec(),
                tight.filter(|_| filled.len() > size).collect_vec()
            );
        }
    }
}
