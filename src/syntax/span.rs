//! Positions in a text, as byte offsets and as lines and columns.

use std::ops::Range;

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// File size limits keep offsets within 32 bits.
    pub fn new(start: usize, end: usize) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { start: narrow(start), end: narrow(end) }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The smallest span that holds both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// A line and a column, from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
    /// The characters before it on its line that take two units of UTF-16.
    pub surrogate_pairs: usize,
}

impl Position {
    pub(super) const START: Self = Self { line: 1, column: 1, surrogate_pairs: 0 };

    /// The position after `bytes`, which start here.
    pub(super) fn after(self, bytes: &[u8]) -> Self {
        let (start, rest) = match memchr::memrchr(b'\n', bytes) {
            None => (self, bytes),
            Some(last) => {
                let line = self.line + memchr::memchr_iter(b'\n', bytes).count();
                (Self { line, ..Self::START }, &bytes[last + 1..])
            }
        };
        Self {
            line: start.line,
            column: start.column + rest.iter().filter(|&&byte| !continues_character(byte)).count(),
            surrogate_pairs: start.surrogate_pairs + rest.iter().filter(|&&byte| byte >= 0xf0).count(),
        }
    }
}

/// Whether a byte of UTF-8 is not the first of its character.
pub(super) fn continues_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
