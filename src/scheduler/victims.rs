//! Upstream's SelectVictimsOnNode: all pods of lower priority leave a node, and as many as can stay come back.
//!
//! The state does not change. Only what the pod's own filters read is kept up to date.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::amounts::UNSTATED;
use super::counter::{CurrentCounts, Tally};
use super::ids::NodeId;
use super::state::Binding;
use super::storage::Held;
use super::view::View;

const MOST_SETS_OF_VICTIMS: usize = 256;
/// The work of taking one pod away or putting it back, and of testing the node.
const WORK_FOR_A_POD: usize = 2;

/// Some of a node's potential victims, with one bit for each.
type Chosen = u128;

#[derive(Clone, Copy)]
pub struct PotentialVictim {
    pub pod: Binding,
    pub priority: i32,
    pub breaks_budget: bool,
    is_away: bool,
}

/// Tries one node after the other for one pod.
pub struct VictimSearch<'v, 'a> {
    view: View<'v, 'a>,
    slot: u32,
    node: NodeId,
    /// The node's pods of lower priority, in the order in which they are spared.
    lower: Vec<PotentialVictim>,
    /// For each resource that the pod asks for: what the node would have left beside it.
    spare: Vec<i128>,
    /// For the filters' counters.
    counts: Tally,
    /// In the units of a `SearchBudget`.
    pub work: usize,
}

impl<'v, 'a> VictimSearch<'v, 'a> {
    pub fn new(view: View<'v, 'a>, slot: u32) -> Self {
        let counts = view.tallies.counts.iter().take(view.prefilter.filter_counters().len()).cloned().collect();
        Self { view, slot, node: NodeId::default(), lower: Vec::new(), spare: Vec::new(), counts, work: 0 }
    }

    /// Turns to another node. Returns whether the pod fits there once all pods of lower priority have left.
    pub fn clear(&mut self, node: NodeId) -> bool {
        for index in 0..self.lower.len() {
            self.set_away(index, false);
        }
        self.node = node;
        self.find_lower();
        let View { snapshot, state, prefilter, .. } = self.view;
        self.spare.clear();
        for &(column, amount) in &prefilter.resources.amounts {
            self.spare.push(match snapshot.columns.capacity[column][node] {
                UNSTATED => UNSTATED.into(),
                capacity => i128::from(capacity) - i128::from(state.usage.used[column][node]) - i128::from(amount),
            });
        }
        for index in 0..self.lower.len() {
            self.set_away(index, true);
        }
        !self.lower.is_empty() && self.passes()
    }

    fn find_lower(&mut self) {
        let (View { snapshot, state, pod_set, .. }, node) = (self.view, self.node);
        let own = snapshot.priority(pod_set);
        self.lower.clear();
        for pod in state.still_running(snapshot.groups.by_rank(node), node).chain(state.newcomers(node)) {
            let priority = snapshot.priority(pod.group);
            if priority < own {
                self.lower.push(PotentialVictim { pod, priority, breaks_budget: false, is_away: false });
            }
        }
        self.lower.sort_by_key(|victim| Reverse(victim.priority));
        if !snapshot.budgets().is_empty() {
            let broken = snapshot.budgets().broken_by(self.lower.iter().map(|victim| victim.pod.group));
            for (victim, breaks_budget) in self.lower.iter_mut().zip(broken) {
                victim.breaks_budget = breaks_budget;
            }
            self.lower.sort_by_key(|victim| !victim.breaks_budget);
        }
    }

    /// On a cleared node: the victims, if the running pods are the oldest.
    pub fn reprieve(&mut self) -> impl Iterator<Item = &PotentialVictim> + Clone {
        for index in 0..self.lower.len() {
            self.set_away(index, false);
            if !self.passes() {
                self.set_away(index, true);
            }
        }
        self.away()
    }

    /// On a cleared node: each set of victims, whichever of the pods of equal priority is the oldest. `None` if they
    /// are too many.
    pub fn reprieve_in_every_order(&mut self) -> Option<Vec<Vec<Binding>>> {
        if self.lower.len() > Chosen::BITS as usize {
            return None;
        }
        let mut found = Vec::new();
        self.reprieve_after(0, &mut FxHashSet::default(), &mut found)?;
        Some(found)
    }

    fn reprieve_after(
        &mut self,
        back: Chosen,
        seen: &mut FxHashSet<Chosen>,
        found: &mut Vec<Vec<Binding>>,
    ) -> Option<()> {
        let is_new = seen.insert(back);
        if seen.len() > MOST_SETS_OF_VICTIMS {
            return None;
        }
        if !is_new {
            return Some(());
        }
        let mut spared = None;
        for index in 0..self.lower.len() {
            let PotentialVictim { priority, breaks_budget, is_away, .. } = self.lower[index];
            if !is_away {
                continue;
            }
            if spared.is_some_and(|rank| rank != (breaks_budget, priority)) {
                break;
            }
            self.set_away(index, false);
            if self.passes() {
                spared = Some((breaks_budget, priority));
                self.reprieve_after(back | 1 << index, seen, found)?;
            }
            self.set_away(index, true);
        }
        if spared.is_none() {
            found.push(self.away().map(|victim| victim.pod).collect());
        }
        Some(())
    }

    fn away(&self) -> impl Iterator<Item = &PotentialVictim> + Clone {
        self.lower.iter().filter(|victim| victim.is_away)
    }

    fn set_away(&mut self, index: usize, is_away: bool) {
        let victim = &mut self.lower[index];
        if victim.is_away == is_away {
            return;
        }
        victim.is_away = is_away;
        self.work += WORK_FOR_A_POD;
        let (prefilter, group) = (self.view.prefilter, victim.pod.group);
        let requests = &self.view.snapshot.groups[group].requests;
        // Not `zip`, which costs a call that these short loops don't repay.
        for (index, &(column, _)) in prefilter.resources.amounts.iter().enumerate() {
            let amount = i128::from(requests.of(column));
            self.spare[index] += if is_away { amount } else { -amount };
        }
        for (index, counter) in prefilter.filter_counters().iter().enumerate() {
            counter.update(&mut self.counts[index], group, self.node, if is_away { -1 } else { 1 });
        }
    }

    /// Whether the pod passes every filter, once the volumes of the pods that are away are free too.
    fn passes(&self) -> bool {
        if self.spare.iter().any(|&spare| spare < 0) {
            return false;
        }
        let view = View { tallies: CurrentCounts { counts: &self.counts, ..self.view.tallies }, ..self.view };
        if !self.counts.is_empty() && !view.passes_topology_filters(self.node) {
            return false;
        }
        if view.prefilter.needs.is_empty() {
            return true;
        }
        let mut held = Held::clone(&view.state.held);
        for victim in self.away().filter(|victim| view.snapshot.holds_storage(victim.pod.group)) {
            view.snapshot.release(victim.pod, &mut held, false);
        }
        view.prefilter_with(self.slot, &held).is_none() && view.passes_storage_filters(self.slot, self.node, &held)
    }
}
