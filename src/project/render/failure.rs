//! Why a chart, an overlay or a file could not be checked.

use std::path::PathBuf;

use crate::analysis::cause::InputProblem;
use crate::diagnostics::{Description, Finding, Rule};
use crate::syntax::{Error, Location};

#[derive(Clone, Debug)]
pub struct SourceFailure {
    /// Such as "chart charts/web".
    pub what: String,
    pub why: String,
    pub location: Location,
    pub help: Option<String>,
    /// Errors in its files that need no rendering to be seen.
    pub problems: Vec<InputProblem>,
    /// A hash of all that it is made of, where that is more than its own file or folder.
    pub fingerprint: Option<u64>,
    /// For a chart or an overlay: the files and folders that it is made of.
    pub made_of: Vec<PathBuf>,
}

impl SourceFailure {
    pub fn new(what: String, why: &str, location: Location, help: Option<&str>) -> Self {
        Self {
            what,
            why: why.to_owned(),
            location,
            help: help.map(str::to_owned),
            problems: Vec::new(),
            fingerprint: None,
            made_of: Vec::new(),
        }
    }

    pub fn finding(&self) -> Finding {
        let description = Description::new(Rule::NotChecked, &self.why, self.location.clone(), "not checked");
        Description { help: self.help.clone(), ..description.lead("", format!("{} was not checked", self.what)) }.into()
    }

    pub fn to_error(&self) -> Error {
        Error { help: self.help.clone(), ..Error::new(format!("cannot check {}: {}", self.what, self.why)) }
    }
}
