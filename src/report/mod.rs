//! Turns a report into text, with one file for each output format.

pub mod capacity;
mod details;
pub mod editor;
pub mod explain;
mod fingerprint;
mod github;
mod gitlab;
mod html;
mod human;
mod json;
mod junit;
mod markdown;
mod paths;
mod runners;
mod sarif;
mod short;
mod snippet;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use human::{render_error, render_summary};
pub use paths::RepositoryPaths;
pub use runners::without_commands;
pub use sarif::left_out as left_out_of_sarif;
pub use text::{leading_name, printable};

use crate::analysis::Severity;
use crate::diagnostics::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Source lines, labels and help (the default)
    Human,
    /// One line for each finding: file:line:column
    Short,
    /// Every verdict and finding, for scripts
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// Markdown, for a CI job summary or a pull request comment
    Markdown,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitLab's Code Quality report
    Gitlab,
    /// JUnit XML, with a test for each workload
    Junit,
    /// One web page, with a picture of the nodes
    Html,
}

impl Format {
    /// `failing` is the lowest severity that counts as a failure.
    pub fn render(self, report: &Report, paths: &mut RepositoryPaths, colour: bool, failing: Severity) -> String {
        match self {
            Self::Human => without_commands(&human::render(report, colour)),
            Self::Short => without_commands(&short::render(report)),
            Self::Json => json::pretty(&json::document(report)),
            Self::Github => github::render(report, paths),
            Self::Markdown => markdown::render(report, paths),
            Self::Sarif => sarif::render(report, paths),
            Self::Gitlab => gitlab::render(report, paths),
            Self::Junit => junit::render(report, failing),
            Self::Html => html::render(report, paths),
        }
    }

    /// Whether the format includes the summary, which says what was not checked.
    pub fn has_summary(self) -> bool {
        !matches!(self, Self::Short | Self::Gitlab)
    }
}
