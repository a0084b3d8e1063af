//! The search behind subsets and fish: N sets that have only N members between them.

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

/// Each choice of `N` of the `sets` that has just `N` members, in the order of the sets. Empty sets are
/// never chosen. Where no other set is left, the choice would tell nothing, and is left out.
pub(super) fn tight_choices<const N: usize>(sets: &[u32]) -> Vec<Tight> {
    let (mut filled, mut small) = (0, 0);
    for (index, &members) in sets.iter().enumerate() {
        filled |= u32::from(members != 0) << index;
        small |= u32::from(has_at_most(members, N)) << index;
    }
    let mut found = Vec::new();
    if !has_at_most(filled, N) {
        extend::<N>(Tight::default(), N, sets, small & filled, &mut found);
    }
    found
}

/// Adds `missing` more of the `later` sets to a choice, in each way that keeps it within `N` members.
fn extend<const N: usize>(
    chosen: Tight,
    missing: usize,
    sets: &[u32],
    mut later: u32,
    found: &mut Vec<Tight>,
) {
    while !has_at_most(later, missing - 1) {
        let next = later.trailing_zeros();
        later &= later - 1;
        let more =
            Tight { sets: chosen.sets | 1 << next, members: chosen.members | sets[next as usize] };
        if !has_at_most(more.members, N) {
            continue;
        }
        if missing > 1 {
            extend::<N>(more, missing - 1, sets, later, found);
        } else if !has_at_most(more.members, N - 1) {
            found.push(more);
        }
    }
}

/// For a small `count` this is quicker than counting, which not every processor has an instruction for.
fn has_at_most(bits: u32, count: usize) -> bool {
    (0..count).fold(bits, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

/// For each of `M` members, the sets that it is in. That turns the digits of cells into the cells of digits.
pub(super) fn transposed<const M: usize>(sets: &[u32]) -> [u32; M] {
    let mut holders = [0; M];
    for (index, &members) in sets.iter().enumerate() {
        for (member, holder) in holders.iter_mut().enumerate() {
            *holder |= if members & 1 << member != 0 { 1 << index } else { 0 };
        }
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
        let searches = [tight_choices::<2>, tight_choices::<3>, tight_choices::<4>];
        for size in [2, 3, 4].repeat(200) {
            let sets = (0..9).map(|_| rng.u32(..64) & rng.u32(..64)).collect_vec();
            let filled = sets.iter().positions(|&set| set != 0).collect_vec();
            let members = |choice: &Vec<usize>| choice.iter().fold(0, |all, &at| all | sets[at]);
            let choices = filled.iter().copied().combinations(size);
            let tight = choices.filter(|it| members(it).count_ones() as usize == size);
            let found = searches[size - 2](&sets).into_iter();
            assert_eq!(
                found.map(|it| it.sets().collect_vec()).collect_vec(),
                tight.filter(|_| filled.len() > size).collect_vec()
            );
        }
    }
}
