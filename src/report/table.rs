//! The tables of a summary, before a format lays them out.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::analysis::{Outcome, Verdict};
use crate::diagnostics::Report;
use crate::syntax::order::Order;

/// With more targets than rows, the worst come first, and the last row sums up the rest.
const MOST_TARGETS: usize = 15;

pub struct SummaryTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// How many workloads have each verdict.
#[derive(Clone, Copy, Default)]
pub struct VerdictCounts([usize; Verdict::ALL.len()]);

impl VerdictCounts {
    pub fn of(verdicts: impl Iterator<Item = Verdict>) -> Self {
        let mut tally = Self::default();
        for verdict in verdicts {
            tally.0[verdict as usize] += 1;
        }
        tally
    }

    /// A manifest that several targets include counts once, with its worst verdict.
    pub fn of_distinct(report: &Report) -> Self {
        let mut worst = FxHashMap::default();
        for Outcome { id, location, verdict, .. } in &report.workloads {
            let known = worst.entry((id, location.file.name(), location.span)).or_insert(*verdict);
            *known = *verdict.max(known);
        }
        Self::of(worst.into_values())
    }

    pub fn by_target(report: &Report) -> Vec<(&str, Self)> {
        let mut tallies = FxHashMap::<&str, Self>::default();
        for workload in &report.workloads {
            tallies.entry(&workload.target).or_default().0[workload.verdict as usize] += 1;
        }
        report.targets.iter().map(|name| (name.as_str(), tallies.remove(name.as_str()).unwrap_or_default())).collect()
    }

    pub fn get(self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }

    pub fn total(self) -> usize {
        self.0.iter().sum()
    }
}

/// For `what-if`, the workloads before and after. Otherwise the targets, unless there is only the default one.
pub fn of(report: &Report) -> Option<SummaryTable> {
    match report.change {
        Some(_) if !report.workloads.is_empty() => Some(before_and_after(report)),
        None if report.targets.iter().any(|name| name != "default") => Some(targets(report)),
        _ => None,
    }
}

fn targets(report: &Report) -> SummaryTable {
    let header = ["target", "workloads"].into_iter().chain(Verdict::ALL.map(Verdict::as_str));
    let row = |(name, tally): (&str, VerdictCounts)| {
        let counts = Verdict::ALL.map(|verdict| match tally.get(verdict) {
            0 => "-".to_owned(),
            count => count.to_string(),
        });
        [name.to_owned(), tally.total().to_string()].into_iter().chain(counts).collect()
    };
    let mut tallies = VerdictCounts::by_target(report);
    let mut rest = None;
    if tallies.len() > MOST_TARGETS {
        tallies.order_by_key(|(_, tally)| Reverse(Verdict::ALL.into_iter().filter(|&it| tally.get(it) > 0).max()));
        let others = tallies.split_off(MOST_TARGETS - 1);
        let sum = VerdictCounts(std::array::from_fn(|at| others.iter().map(|(_, tally)| tally.0[at]).sum()));
        rest = Some(row((&format!("{} more", others.len()), sum)));
    }
    SummaryTable {
        header: header.map(str::to_owned).collect(),
        rows: tallies.into_iter().map(row).chain(rest).collect(),
    }
}

fn before_and_after(report: &Report) -> SummaryTable {
    let skipped = usize::from(report.workloads.iter().all(|workload| workload.target == "default"));
    let row = |workload: &Outcome| {
        let before = match workload.before {
            Some((verdict, placed)) => format!("{}, {placed} placed", verdict.as_str()),
            None => "-".to_owned(),
        };
        let after = format!("{}, {} of {} placed", workload.verdict.as_str(), workload.placed(), workload.desired);
        [workload.target.clone(), workload.id.to_string(), before, after].into_iter().skip(skipped).collect()
    };
    SummaryTable {
        header: ["target", "workload", "before", "after"].into_iter().skip(skipped).map(str::to_owned).collect(),
        rows: report.workloads.iter().map(row).collect(),
    }
}
