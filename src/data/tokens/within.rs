//! Keeps all values from a sink but those in some stretches of the text.

use std::ops::Range;

use super::{Container, Scalar, Sink};

/// The other values arrive without text, so that nothing is spent on reading them.
pub(in crate::data) struct Within<'a, S> {
    pub(in crate::data) sink: &'a mut S,
    pub(in crate::data) stretches: &'a [Range<usize>],
}

impl<S: Sink> Sink for Within<'_, S> {
    fn scalar(&mut self, scalar: Scalar<'_>) {
        let Range { start, end } = scalar.bytes;
        let is_within = self.stretches.iter().any(|it| it.start < end && start < it.end);
        self.sink.scalar(if is_within { scalar } else { Scalar { text: "", ..scalar } });
    }

    fn open(&mut self, container: Container, start: usize) {
        self.sink.open(container, start);
    }

    fn close(&mut self, end: usize) {
        self.sink.close(end);
    }

    fn key(&mut self, key: Scalar<'_>) {
        self.sink.key(key);
    }

    fn comment(&mut self, bytes: Range<usize>) {
        self.sink.comment(bytes);
    }

    fn anchor(&mut self, number: usize) {
        self.sink.anchor(number);
    }

    fn alias(&mut self, number: usize, written: Scalar<'_>) {
        self.sink.alias(number, written);
    }
}
