//! What has been worked out for each board, so that a key costs only the boards that it touched.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Section, Status};
use crate::cancel::IsCancelled;
use crate::document::{Located, Stamp, Stretch};

/// Twice what one answer can need. Past it, the memo starts afresh.
const MAX_BOARDS: usize = 20_000;

/// What was worked out for a stretch of a document, and the line that it started at then.
type Remembered<T> = (Arc<[T]>, usize);

/// Those of one open document.
#[derive(Default)]
pub(crate) struct Memos {
    pub(crate) sections: Memo<Section>,
    pub(crate) statuses: Memo<Status>,
}

pub(crate) struct Memo<T>(Mutex<Kept<T>>);

struct Kept<T> {
    stretches: HashMap<Stamp, Remembered<T>>,
    boards: usize,
}

impl<T> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo(Mutex::new(Kept { stretches: HashMap::new(), boards: 0 }))
    }
}

impl<T> Memo<T> {
    /// What `work` gives for the stretch, and how many lines down it has moved since. `None` once
    /// `is_cancelled`.
    pub(super) fn recall(
        &self,
        stretch: &Stretch<'_>,
        is_cancelled: IsCancelled<'_>,
        work: impl FnOnce(&Located) -> Vec<T>,
    ) -> Option<(Arc<[T]>, isize)> {
        if let Some((items, line)) = self.0.lock().stretches.get(&stretch.stamp) {
            return Some((Arc::clone(items), stretch.first_line() as isize - *line as isize));
        }
        let located = stretch.read()?;
        let items: Arc<[T]> = work(&located).into();
        if is_cancelled() {
            return None;
        }
        let mut kept = self.0.lock();
        if kept.boards > MAX_BOARDS {
            kept.stretches.clear();
            kept.boards = 0;
        }
        kept.boards += located.boards().len();
        kept.stretches.insert(stretch.stamp, (Arc::clone(&items), stretch.first_line()));
        Some((items, 0))
    }
}
