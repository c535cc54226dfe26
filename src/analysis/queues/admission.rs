//! Takes all queued workloads through their queues, and gives their pods what Kueue would: pkg/podset/podset.go.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::Batch;
use super::decision::{self, Decision, minimum};
use super::domains::Domains;
use super::flavors::{Assigner, Usage};
use super::held_quota;
use super::route::{Flavor, Route};
use crate::analysis::cause::QueueProblem;
use crate::analysis::job_pods::is_of_job;
use crate::analysis::simulation::Scenario;
use crate::analysis::{Issue, QueueQuestion, QueueUnknown, Unknown};
use crate::kube::kueue::{Cohorts, Settings, is_queued};
use crate::kube::{
    AdmissionUnit, NodeTerm, ObjectKey, ObjectStore, PodChange, QueueAssignment, Requirement, Sym, Workload,
};
use crate::syntax::order::Order;

#[derive(Clone, Copy, PartialEq)]
pub enum Flavors {
    /// Those that each workload gets in one order of events.
    InOrder,
    /// A pod may use the nodes of any flavor that it could get in some order.
    Any,
}

#[derive(Default)]
pub struct Admission {
    /// Those to be simulated, sorted by id.
    pub workloads: Vec<Workload>,
    pub held: Vec<Workload>,
    pub issues: Vec<Issue>,
    /// The workloads that get another flavor in another order.
    pub flexible: FxHashSet<ObjectKey>,
}

impl Admission {
    /// Without a scenario, topologies are not checked.
    pub fn new(workloads: &[Workload], store: &ObjectStore, scenario: Option<Scenario<'_>>, flavors: Flavors) -> Self {
        let (cohorts, settings, batches) = (Cohorts::read(store), Settings::read(store), Batch::all(workloads));
        let (domains, running) = (scenario.map(Domains::new), scenario.map_or(&[][..], |it| it.running.all));
        let knows_cohorts = store.is_complete("ClusterQueue") && store.is_complete("Cohort");
        let mut routes: FxHashMap<(Sym, Sym), Route<'_>> = FxHashMap::default();
        for request in batches.iter().map(|batch| batch.request) {
            let (namespace, name) = (request.batch.namespace, request.name);
            let route = || Route::new(store, &cohorts, namespace, name, request.location.clone());
            routes.entry((namespace, name)).or_insert_with(route);
        }
        let has_rivals = batches.len() > 1 || running.iter().any(|pod| is_of_job(pod) || is_queued(pod));

        let mut admission = Self { workloads: workloads.to_vec(), ..Self::default() };
        let (mut findings, mut held, mut admitted) = (Findings::default(), FxHashSet::default(), Vec::new());
        let mut busy: FxHashMap<Sym, Usage> = FxHashMap::default();
        for batch in &batches {
            let route = &routes[&(batch.request.batch.namespace, batch.request.name)];
            let mut decision = Decision { unknowns: route.unknowns.clone(), ..Decision::default() };
            decision.check_object(batch, store, running);
            let mut cluster_queue = None;
            match &route.queue {
                Err(problem) => findings.refuse(batch, &mut decision, problem, store),
                Ok(_) if decision.is_held => {}
                Ok(None) => decision.reduced = minimum(batch).and_then(|(_, least)| least),
                Ok(Some(queue)) => {
                    let (cohorts, settings, domains) = (&cohorts, &settings, domains.as_ref());
                    let assigner = Assigner { queue, cohorts, settings, domains, knows_cohorts, hopeful: false };
                    decision.assign(batch, assigner, busy.entry(queue.name).or_default());
                    let is_plain = decision.issues.is_empty() && !decision.unknowns.iter().any(may_lift_limits);
                    if is_plain && decision.reduced.is_none() && !batch.is_idle() {
                        admitted.push((batch, assigner));
                    }
                    cluster_queue = Some(queue.name);
                }
            }
            if decision.is_held {
                held.extend(batch.ids());
            } else {
                admission.start(batch, &decision, cluster_queue, flavors);
            }
            let mut choices = decision.assignment.iter().flat_map(|assignment| &assignment.choices);
            if has_rivals && choices.any(|choice| choice.possible.len() > 1) {
                admission.flexible.extend(batch.ids());
            }
            findings.add(batch, decision);
        }
        admission.issues = findings.into_issues();
        admission.issues.extend(held_quota::issues(&admitted, store));
        admission.held = admission.workloads.extract_if(.., |workload| held.contains(&workload.id)).collect();
        admission
    }

    fn start(&mut self, batch: &Batch<'_>, decision: &Decision<'_>, cluster_queue: Option<Sym>, flavors: Flavors) {
        for (position, pods) in batch.pod_sets.iter().enumerate() {
            for &index in &pods.indexes {
                let workload = &mut self.workloads[index];
                let asked = workload.replicas;
                workload.pod.gates.retain(|gate| !gate.starts_with("kueue.x-k8s.io/"));
                // The selectors that its running pods got are those of an earlier admission.
                workload.pod.possible_changes.retain(|possible| !matches!(possible.change, PodChange::NodeLabel(..)));
                workload.replicas = decision.reduced.unwrap_or(asked).min(asked);
                let (Some(cluster_queue), Some(assignment)) = (cluster_queue, &decision.assignment) else {
                    // A flavor's labels can only narrow the choice of nodes.
                    workload.pod.unknowns.tolerations = true;
                    continue;
                };
                if assignment.replicas < batch.replicas && batch.request.unit != AdmissionUnit::Whole {
                    workload.replicas = asked / batch.replicas * assignment.replicas;
                }
                let mut taken = Vec::new();
                for choice in assignment.choices.iter().filter(|choice| choice.pod_sets.contains(&position)) {
                    add_flavors(workload, if flavors == Flavors::Any { &choice.possible } else { &choice.taken });
                    taken.extend(choice.taken.iter().map(|flavor| (flavor.name, flavor.object.cloned())));
                }
                workload.pod.assignment = Some(Arc::new(QueueAssignment { cluster_queue, flavors: taken, asked }));
            }
        }
    }
}

/// Each pod gets the labels and tolerations of one of the flavors.
fn add_flavors(workload: &mut Workload, flavors: &[&Flavor<'_>]) {
    let pod = &mut workload.pod;
    for flavor in flavors {
        pod.tolerations.extend(&flavor.tolerations);
        pod.unknowns.tolerations |= flavor.object.is_none();
    }
    if let [flavor] = flavors {
        flavor.labels.iter().for_each(|(key, value)| pod.node_selector.set(key, value));
    } else if !flavors.is_empty() && flavors.iter().all(|flavor| !flavor.labels.is_empty()) {
        let own = pod.node_affinity.required.take().unwrap_or_else(|| vec![NodeTerm::default()]);
        let with_labels = |mut term: NodeTerm, flavor: &Flavor<'_>| {
            term.expressions.extend(flavor.labels.iter().map(|(key, value)| Requirement::equal(key, value)));
            term
        };
        let terms = flavors.iter().flat_map(|flavor| own.iter().map(move |term| with_labels(term.clone(), flavor)));
        pod.node_affinity.required = Some(terms.collect());
    }
}

/// Whether the queue might admit more than it seems to. Any other unknown can only stop a workload.
fn may_lift_limits(unknown: &QueueUnknown) -> bool {
    matches!(unknown.question, QueueQuestion::Field | QueueQuestion::Amount)
}

/// Gathers the issues, with one for all the workloads that share a cause.
#[derive(Default)]
struct Findings<'a> {
    own: Vec<Issue>,
    /// By the namespace and name of the LocalQueue, and by whether the workloads make pods and are surely managed.
    closed: BTreeMap<(Sym, Sym, bool, bool), Issue>,
    open: BTreeMap<(QueueQuestion, Sym, Sym), (QueueUnknown, Vec<&'a Workload>)>,
}

impl<'a> Findings<'a> {
    /// `problem` is that of the batch's route.
    fn refuse(&mut self, batch: &Batch<'_>, decision: &mut Decision<'_>, problem: &QueueProblem, store: &ObjectStore) {
        let (request, mut issue) = (batch.request, decision::issue(batch, problem.clone()));
        if !matches!(problem, QueueProblem::Missing { kind: "LocalQueue", .. }) {
            let key = (request.batch.namespace, request.name, batch.is_idle(), request.assumed_integration.is_some());
            self.closed.entry(key).and_modify(|known| known.subjects.append(&mut issue.subjects)).or_insert(issue);
            decision.is_held = true;
        } else if ["LocalQueue", "ClusterQueue", "ResourceFlavor"].iter().any(|kind| store.all(kind).next().is_some()) {
            decision.hold(issue);
        } else {
            let unknown = decision::unknown(QueueQuestion::Installed, request.name, request.location.clone());
            decision.issues.push(issue.assuming(unknown));
        }
    }

    fn add(&mut self, batch: &Batch<'a>, decision: Decision<'_>) {
        let doubt = decision.unknowns.iter().find(|unknown| may_lift_limits(unknown));
        let is_refused = decision.is_held && !decision.issues.is_empty();
        for issue in decision.issues {
            self.own.push(match doubt {
                Some(doubt) => issue.assuming(Unknown::Queue(doubt.clone())),
                None => issue,
            });
        }
        if is_refused || batch.is_idle() {
            return;
        }
        for unknown in decision.unknowns {
            let is_local = unknown.question == QueueQuestion::Unlisted("LocalQueue");
            let namespace = if is_local { batch.request.batch.namespace } else { Sym::default() };
            let (_, workloads) =
                self.open.entry((unknown.question, unknown.name, namespace)).or_insert((unknown, Vec::new()));
            workloads.extend(batch.parts.iter().map(|&(_, workload)| workload));
        }
    }

    fn into_issues(self) -> Vec<Issue> {
        let notes = self.open.into_values().map(|(unknown, mut workloads)| {
            workloads.order_by_key(|workload| workload.id);
            workloads.dedup_by_key(|workload| workload.id);
            Issue::undecided(workloads[0], workloads[1..].iter().map(|other| other.id), Unknown::Queue(unknown))
        });
        self.own.into_iter().chain(self.closed.into_values()).chain(notes).collect()
    }
}
