//! The same program, under the name that kubectl runs for `kubectl schedlint`.

// Cargo warns if two targets name one file.
include!("../main.rs");
