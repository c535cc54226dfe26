//! Parses YAML and JSON into a tree with spans, the way kubectl reads them.

mod block;
mod budget;
mod builder;
mod culprit;
mod cursor;
mod documents;
mod embedded;
mod field;
mod json;
mod parse_error;
mod scalar;
mod scan;
mod stream;
mod tree;
pub mod write;

pub use cursor::{Cursor, ITEM};
pub use documents::parse;
pub use embedded::{embedded, expanded};
pub use field::Field;
pub use parse_error::ParseError;
pub use scalar::needs_quotes;
pub use stream::{ListShape, PIECE_BYTES, fold};
pub use tree::{Entry, Value, YamlNode};

#[cfg(any(test, feature = "fuzzing"))]
pub mod agreement;
#[cfg(test)]
pub mod generated;
#[cfg(test)]
mod tests;
