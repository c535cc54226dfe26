//! `kschedlint check`.

use std::sync::Arc;

use super::fix::FixArgs;
use super::output::OutputArgs;
use super::progress;
use crate::diagnostics::Counts;
use crate::project::host::Host;
use crate::project::since::Revision;
use crate::project::{Project, Request, Session};
use crate::syntax::Error;

/// Predict which pods would stay Pending or be rejected
#[derive(clap::Args)]
pub struct CheckCommand {
    #[command(flatten)]
    request: Request,
    /// Report only the findings that are new since this Git branch, tag or commit
    #[arg(long, value_name = "REF", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    since: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    fixes: FixArgs,
}

impl CheckCommand {
    pub fn run(self, host: &Arc<dyn Host>) -> Result<u8, Error> {
        // Mistakes in the arguments are reported before any file is fixed.
        self.output.printed_format()?;
        let request = Request { draws: self.output.has_picture(), ..self.request.on(host.as_ref())? };
        let loads_again = self.since.is_some() || self.fixes.is_enabled();
        let session = if loads_again { Session::new(host) } else { Session::without_caches(host) };
        let revision = self.since.map(|name| Revision::find(&name, &session, &request)).transpose()?;
        if let Some(status) = self.fixes.run(&session, &request)? {
            return Ok(status);
        }
        progress::stage("reading the manifests and the inventory");
        let (mut project, failure) = Project::load_what_renders(&session, &request)?;
        progress::stage("placing pods");
        let report = match revision {
            Some(revision) => revision.check(&mut project, &session, &request)?,
            None => project.check_within_budgets(),
        };
        // Without a workload, only an error is a result. Warnings are shown, but do not make the run a pass.
        let failure = match project.nothing_to_check.take() {
            Some(error) if report.findings.iter().all(|finding| finding.subjects.is_empty()) => return Err(error),
            Some(error) if Counts::of(&report.findings).errors == 0 => Some(error),
            _ => failure,
        };
        progress::stage("writing the report");
        let status = self.output.write(host.as_ref(), &report);
        // The process ends here, and freeing a large cluster piece by piece would only delay that.
        std::mem::forget((project, report, session));
        failure.map_or(status, Err)
    }
}
