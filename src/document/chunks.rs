//! A long list that is cheap to clone, to change in one place and to search.
//!
//! Items are kept in chunks with totals, so a look-up reads a few hundred of a million.

use std::ops::{AddAssign, Range};
use std::sync::Arc;

const CHUNK_ITEMS: usize = 1024;

pub(super) trait Item: Copy {
    type Totals: Copy + Default + AddAssign;
    /// What a chunk keeps about its items besides their totals.
    type Digest: Clone;

    fn totals(&self) -> Self::Totals;
    fn digest(items: &[Self]) -> Self::Digest;
}

#[derive(Clone)]
pub(super) struct Chunk<T: Item> {
    totals: T::Totals,
    pub(super) items: Arc<[T]>,
    pub(super) digest: T::Digest,
}

impl<T: Item> Chunk<T> {
    fn new(items: Arc<[T]>) -> Chunk<T> {
        let mut totals = T::Totals::default();
        items.iter().for_each(|item| totals += item.totals());
        Chunk { totals, digest: T::digest(&items), items }
    }

    /// The items are copied only if a clone shares them.
    fn change(&mut self, change: impl FnOnce(&mut [T])) {
        change(Arc::make_mut(&mut self.items));
        *self = Chunk::new(Arc::clone(&self.items));
    }
}

/// A clone shares its chunks with the original.
#[derive(Clone, Default)]
pub(super) struct Chunks<T: Item> {
    chunks: Vec<Chunk<T>>,
    totals: T::Totals,
}

impl<T: Item> Chunks<T> {
    pub(super) fn totals(&self) -> T::Totals {
        self.totals
    }

    /// Each chunk, with the totals of all before it.
    pub(super) fn chunks(&self) -> impl Iterator<Item = (T::Totals, &Chunk<T>)> {
        with_totals_before(T::Totals::default(), self.chunks.iter(), |chunk| chunk.totals)
    }

    /// The items that `wanted` holds for, each with the totals of all before it. `wanted` gets those
    /// totals and the item's own. It is first asked about each chunk as a whole, and must hold for a
    /// chunk if it holds for any item in it.
    pub(super) fn find(
        &self,
        wanted: impl Fn(&T::Totals, &T::Totals) -> bool + Clone,
    ) -> impl Iterator<Item = (T::Totals, T)> {
        let is_wanted = wanted.clone();
        let chunks = self.chunks().filter(move |(before, chunk)| is_wanted(before, &chunk.totals));
        chunks.flat_map(move |(before, chunk)| {
            let wanted = wanted.clone();
            with_totals_before(before, chunk.items.iter().copied(), T::totals)
                .filter(move |(before, item)| wanted(before, &item.totals()))
        })
    }

    /// Replaces a range of items.
    pub(super) fn splice(&mut self, replaced: Range<usize>, new: &[T]) {
        let ((first, from), (last, to)) = (self.place(replaced.start), self.place(replaced.end));
        match self.chunks.get_mut(first) {
            Some(chunk) if first == last && new.len() == replaced.len() => {
                chunk.change(|items| items[from..to].copy_from_slice(new));
            }
            _ => {
                let items_of = |at: usize| self.chunks.get(at).map_or(&[][..], |it| &it.items);
                let mut items = [&items_of(first)[..from], new, &items_of(last)[to..]].concat();
                // A small remainder takes in the next chunk, so that chunks do not dwindle.
                let mut end = last + 1;
                if items.len() < CHUNK_ITEMS / 4 {
                    items.extend_from_slice(items_of(end));
                    end += 1;
                }
                let size = items.len().div_ceil(items.len().div_ceil(CHUNK_ITEMS).max(1)).max(1);
                let chunks = items.chunks(size).map(|items| Chunk::new(items.into()));
                self.chunks.splice(first..end.min(self.chunks.len()), chunks);
            }
        }
        self.totals = T::Totals::default();
        self.chunks.iter().for_each(|chunk| self.totals += chunk.totals);
    }

    /// Lets `change` alter the items in place, in the chunks that `wanted` holds for.
    pub(super) fn update(
        &mut self,
        wanted: impl Fn(&T::Totals, &T::Totals) -> bool,
        mut change: impl FnMut(&T::Totals, &mut T),
    ) {
        self.totals = T::Totals::default();
        for chunk in &mut self.chunks {
            let mut before = self.totals;
            if wanted(&before, &chunk.totals) {
                chunk.change(|items| {
                    for item in items {
                        change(&before, item);
                        before += item.totals();
                    }
                });
            }
            self.totals += chunk.totals;
        }
    }

    /// The chunk that holds the item at `index`, and where. The end of the list is in the last chunk.
    fn place(&self, mut index: usize) -> (usize, usize) {
        let last = self.chunks.len().saturating_sub(1);
        for (position, chunk) in self.chunks[..last].iter().enumerate() {
            if index < chunk.items.len() {
                return (position, index);
            }
            index -= chunk.items.len();
        }
        (last, index)
    }
}

fn with_totals_before<T, S: Copy + AddAssign>(
    start: S,
    items: impl Iterator<Item = T>,
    totals: impl Fn(&T) -> S,
) -> impl Iterator<Item = (S, T)> {
    items.scan(start, move |sum, item| {
        let before = *sum;
        *sum += totals(&item);
        Some((before, item))
    })
}
