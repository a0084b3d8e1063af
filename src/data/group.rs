//! The records of a file, each as a list of the nodes that are its values.

use std::ops::Range;

use super::name::NameId;
use super::titles::Title;
use super::tree::NodeId;

/// It is kept small, as a file can have millions.
#[derive(Clone, Debug)]
pub(super) struct Record {
    /// Its values, as a range of [`Groups::fields`].
    fields: Range<u32>,
    /// The node that is all of it, or [`Record::SCATTERED`].
    whole: u32,
    pub(super) title: Title,
    /// The name of the list or object that it is in.
    pub(super) set: NameId,
}

impl Record {
    const SCATTERED: u32 = u32::MAX;

    /// The row, object or value that is all of it. A record that is stored by columns has none.
    pub(super) fn whole(&self) -> Option<NodeId> {
        (self.whole != Record::SCATTERED).then_some(self.whole as usize)
    }
}

#[derive(Default)]
pub(super) struct Groups {
    pub(super) records: Vec<Record>,
    fields: Vec<u32>,
}

impl Groups {
    /// Adds a value to the record that is being made.
    #[inline]
    pub(super) fn push_field(&mut self, id: NodeId) {
        self.fields.push(id as u32);
    }

    /// Those of the record that is being made.
    pub(super) fn open_fields(&self) -> &[u32] {
        &self.fields[self.end_of_last() as usize..]
    }

    /// Makes a record of the open fields.
    #[inline]
    pub(super) fn end_record(&mut self, whole: Option<NodeId>, title: Title, set: NameId) {
        let fields = self.end_of_last()..self.fields.len() as u32;
        let whole = whole.map_or(Record::SCATTERED, |id| id as u32);
        self.records.push(Record { fields, whole, title, set });
    }

    /// Gives the open fields to the last record.
    pub(super) fn extend_last(&mut self) {
        if let Some(last) = self.records.last_mut() {
            last.fields.end = self.fields.len() as u32;
            last.whole = Record::SCATTERED;
        }
    }

    #[inline]
    pub(super) fn fields_of(&self, record: &Record) -> &[u32] {
        &self.fields[record.fields.start as usize..record.fields.end as usize]
    }

    #[inline]
    fn end_of_last(&self) -> u32 {
        self.records.last().map_or(0, |last| last.fields.end)
    }
}
