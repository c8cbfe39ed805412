//! Random choices that are the same in every run of the tests.

use std::ops::Range;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};

pub struct Dice(TestRunner);

impl Dice {
    pub fn seeded() -> Self {
        Self(TestRunner::deterministic())
    }

    pub fn within(&mut self, range: Range<usize>) -> usize {
        range.new_tree(&mut self.0).unwrap().current()
    }

    pub fn coin(&mut self) -> bool {
        self.within(0..2) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.within(0..options.len())].clone()
    }

    /// A capital, small letters and a digit. Neither end can then complete a guess that stands
    /// beside the secret and lacks only the other end.
    pub fn secret(&mut self, length: usize) -> String {
        let mut bytes = vec![self.pick(b"GHJLNPQSTUVWXYZ")];
        for _ in 2..length {
            bytes.push(self.pick(b"abcdefghijklmnopqrstuvwxyz"));
        }
        bytes.push(self.pick(b"0123456789"));
        String::from_utf8(bytes).unwrap()
    }
}
