//! Objects that make pods.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{
    AdmittedPod, ApiResource, ApplyMethod, ClaimSpec, Effect, GangMember, Labels, Object, ObjectKey, Operated, Pod,
    PullSecrets, Selector, Toleration, Volume, VolumeSource, placeholders,
};
use crate::kube::Sym;
use crate::kube::defaults::{PARALLELISM, REPLICAS};
use crate::syntax::yaml::Field;
use crate::syntax::{Location, Span};

/// The labels in which a Job's pods get its name and its uid, in the old spelling and in the new one.
pub const JOB_LABELS: [(&str, &str); 2] =
    [("job-name", "controller-uid"), ("batch.kubernetes.io/job-name", "batch.kubernetes.io/controller-uid")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "the variants are Kubernetes' own kinds")]
pub enum Controller {
    Pod,
    Deployment,
    ReplicaSet,
    ReplicationController,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
}

impl Controller {
    pub const ALL: [Self; 8] = [
        Self::CronJob,
        Self::DaemonSet,
        Self::Deployment,
        Self::Job,
        Self::Pod,
        Self::ReplicaSet,
        Self::ReplicationController,
        Self::StatefulSet,
    ];

    /// A kind of the same name in another project's API group is none of these.
    pub fn of(object: &Object) -> Option<Self> {
        Self::ALL.into_iter().find(|controller| object.is(controller.kind()))
    }

    pub fn named(kind: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|controller| controller.kind() == kind)
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Pod => "Pod",
            Self::Deployment => "Deployment",
            Self::ReplicaSet => "ReplicaSet",
            Self::ReplicationController => "ReplicationController",
            Self::StatefulSet => "StatefulSet",
            Self::DaemonSet => "DaemonSet",
            Self::Job => "Job",
            Self::CronJob => "CronJob",
        }
    }

    pub fn resource(self) -> &'static ApiResource {
        ApiResource::named(self.kind()).expect("the table has a row for every controller")
    }

    /// The `spec` that holds the template and the count; for a CronJob, that of its Jobs.
    pub fn spec(self, object: &Object) -> Field<'_> {
        object.at(if self == Self::CronJob { "spec.jobTemplate.spec" } else { "spec" })
    }

    /// What holds the pod's `metadata` and `spec`.
    pub fn template(self, object: &Object) -> Field<'_> {
        if self == Self::Pod { object.root() } else { self.spec(object).get("template") }
    }

    /// Whether its pods run to completion, and then free their resources.
    pub fn finishes(self) -> bool {
        matches!(self, Self::Job | Self::CronJob)
    }
}

#[derive(Clone, Debug)]
pub struct Workload {
    pub id: ObjectKey,
    pub controller: Controller,
    pub object: Arc<Object>,
    /// Pods wanted at one time. A DaemonSet's number depends on the nodes, and is 0 here.
    pub replicas: u32,
    /// An autoscaler's minimum is above the stated count, so lowering that count would not help.
    pub raised_to_minimum: bool,
    pub pod: AdmittedPod,
    /// Its pods run briefly, as a CronJob's or a hook's do. They must fit, but don't count against other workloads.
    pub transient: bool,
    /// `object` was put together from a custom resource, and is not what the API server sees.
    pub made_by_operator: bool,
    pub operated: Option<Arc<Operated>>,
    pub gang: Option<GangMember>,
    pub method: ApplyMethod,
    /// Keys and values of `object` such as `${NODE_POOL}`, which are filled in before it is applied.
    pub placeholders: Vec<Span>,
    /// Keys of `object` that the API server drops, since their feature gates are off.
    pub dropped: Vec<Span>,
    pub mutated: Mutated,
}

/// The other versions of a workload's `object`, where MutatingAdmissionPolicies have changed it or its pods.
#[derive(Clone, Debug, Default)]
pub struct Mutated {
    /// The manifest before they changed it.
    pub written: Option<Arc<Object>>,
    /// The manifest with their changes to its pods written into its template.
    pub pod_object: Option<Arc<Object>>,
}

impl Workload {
    pub fn read(object: &Arc<Object>, default_namespace: Sym) -> Option<Self> {
        let controller = Controller::of(object)?;
        let id = object.id(default_namespace);
        let template = controller.template(object);
        let mut labels = Labels::read(template.at("metadata.labels"));
        add_controller_labels(&mut labels, controller, id, template);
        let mut pod = Pod::read(template.get("spec"), id.namespace, labels);
        match controller {
            Controller::DaemonSet => add_daemon_tolerations(&mut pod),
            Controller::StatefulSet => add_claim_templates(&mut pod, object.at("spec.volumeClaimTemplates")),
            _ => {}
        }
        Some(Self {
            id,
            controller,
            object: Arc::clone(object),
            replicas: replicas(controller, object),
            pod: pod.into(),
            transient: controller == Controller::CronJob,
            made_by_operator: false,
            raised_to_minimum: false,
            operated: None,
            gang: None,
            method: ApplyMethod::default(),
            placeholders: Vec::new(),
            dropped: Vec::new(),
            mutated: Mutated::default(),
        })
    }

    /// `sorted` is in the order of the ids.
    pub fn find(sorted: &[Self], id: ObjectKey) -> Option<&Self> {
        sorted.binary_search_by_key(&id, |workload| workload.id).ok().map(|index| &sorted[index])
    }

    /// Takes a changed copy of its object.
    pub fn read_again(&mut self, object: Arc<Object>) {
        let Some(read) = Self::read(&object, self.id.namespace) else { return };
        // The count may have come from an autoscaler.
        if read.replicas != replicas(self.controller, &self.object) {
            self.replicas = read.replicas;
        }
        *self.pod = Pod { unknowns: self.pod.unknowns, ..Pod::clone(&read.pod) };
        self.object = object;
    }

    /// The object whose template shows the pod with what mutating policies do to it.
    pub fn pod_object(&self) -> &Arc<Object> {
        self.mutated.pod_object.as_ref().unwrap_or(&self.object)
    }

    /// Whether admission has left in it a place in another object, such as a LimitRange.
    pub fn cites_other_objects(&self) -> bool {
        let pod = &self.pod;
        !(pod.additions.is_empty() && pod.policy_changes.is_empty() && pod.possible_changes.is_empty())
            || matches!(pod.pull_secrets, PullSecrets::Of(_))
            || pod.queue.is_some()
            || self.mutated.written.is_some()
            || self.mutated.pod_object.is_some()
    }

    /// Its own key, or that of the custom resource that it is a part of.
    pub fn owner(&self) -> ObjectKey {
        self.operated.as_ref().map_or(self.id, |operated| operated.owner)
    }

    /// The name of which those of its claims are made.
    pub fn set_name(&self) -> Sym {
        self.operated.as_ref().map_or(self.id.name, |operated| operated.set_name)
    }

    /// The count of a Job that a queue has resumed. No queue resumes a CronJob.
    pub fn replicas_when_resumed(&self) -> u32 {
        let is_stopped = self.controller == Controller::CronJob && self.object.at("spec.suspend").is_true();
        if is_stopped { 0 } else { stated_replicas(self.controller, &self.object) }
    }

    pub fn spec(&self) -> Field<'_> {
        self.controller.spec(&self.object)
    }

    pub fn template(&self) -> Field<'_> {
        self.controller.template(&self.object)
    }

    /// Records the placeholders of the manifest, and returns those that decide where or how many pods run. A workload
    /// that has any of those is not simulated.
    pub fn mark_placeholders(&mut self) -> Vec<Location> {
        let mut decisive = Vec::new();
        for used in placeholders::find_all(&self.object) {
            self.placeholders.push(used.span);
            if used.decides_placement {
                self.pod.unknowns.placement = true;
                decisive.push(Location::new(&self.object.file, used.span));
            }
        }
        decisive
    }

    pub fn is_placeholder(&self, location: &Location) -> bool {
        location.file.id() == self.object.file.id() && self.placeholders.iter().any(|span| span.contains(location.span))
    }

    pub fn pod_spec(&self) -> Field<'_> {
        self.controller.template(self.pod_object()).get("spec")
    }

    /// The field that sets the number of pods. It may be absent.
    pub fn count_field(&self) -> Field<'_> {
        self.spec().get(if self.controller.finishes() { "parallelism" } else { "replicas" })
    }

    /// The field that sets the number of pods, if lowering it to `placed` would leave no pod Pending.
    pub fn excess_count(&self, placed: u32, desired: u32) -> Option<Field<'_>> {
        if !self.raised_to_minimum && (1..desired).contains(&placed) { self.count_field().if_set() } else { None }
    }

    pub fn count_or_name(&self) -> Location {
        self.count_field().if_set().unwrap_or(self.object.name_field()).location()
    }

    /// Where the pod's spec has this key, or else the workload's name.
    pub fn pod_field_or_name(&self, key: &str) -> Location {
        self.pod_spec().get(key).if_set().unwrap_or(self.object.name_field()).location()
    }

    /// The flavor from which Kueue added the key to the pod's node selector, and the label there.
    pub fn flavor_label(&self, key: Sym) -> Option<(Sym, Field<'_>)> {
        if self.pod_spec().get("nodeSelector").get(&key).exists() {
            return None;
        }
        self.pod.assignment.as_ref()?.find(|spec| spec.get("nodeLabels").get(&key).if_set())
    }

    /// The flavor from which Kueue added the toleration, and its place there.
    pub fn flavor_toleration(&self, toleration: &Toleration) -> Option<(Sym, Field<'_>)> {
        let is_same = |written: &Field<'_>| Toleration::read(*written) == *toleration;
        self.pod.assignment.as_ref()?.find(|spec| spec.get("tolerations").items().find(is_same))
    }

    /// The selector of a controller that keeps replicas running.
    pub fn selector(&self) -> Option<Selector> {
        match self.controller {
            Controller::Pod | Controller::Job | Controller::CronJob => None,
            Controller::ReplicationController => {
                let stated = self.spec().get("selector").if_set();
                Some(Selector::read_map(stated.unwrap_or(self.template().at("metadata.labels"))))
            }
            _ => Selector::read(self.spec().get("selector")),
        }
    }
}

fn replicas(controller: Controller, object: &Object) -> u32 {
    let is_suspended = controller.spec(object).get("suspend").is_true() || object.at("spec.suspend").is_true();
    if controller.finishes() && is_suspended { 0 } else { stated_replicas(controller, object) }
}

fn stated_replicas(controller: Controller, object: &Object) -> u32 {
    let spec = controller.spec(object);
    let stated = |key, default| spec.get(key).int().unwrap_or(default);
    let count = match controller {
        Controller::Pod => 1,
        Controller::DaemonSet => 0,
        Controller::Job | Controller::CronJob => {
            stated("parallelism", PARALLELISM).min(stated("completions", i64::MAX))
        }
        _ => stated("replicas", REPLICAS),
    };
    count.clamp(0, i32::MAX.into()) as u32
}

/// Affinity terms can select these labels, and `matchLabelKeys` often names them.
fn add_controller_labels(labels: &mut Labels, controller: Controller, id: ObjectKey, template: Field<'_>) {
    // Stands in for the controller's own hash: equal for equal templates, and for no others.
    let revision = || {
        let mut hasher = rustc_hash::FxHasher::default();
        template.node().hash_content(&mut hasher);
        id.to_string().hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    };
    match controller {
        Controller::Deployment => labels.set("pod-template-hash", revision()),
        Controller::StatefulSet | Controller::DaemonSet => labels.set("controller-revision-hash", revision()),
        Controller::Job | Controller::CronJob => {
            let name = if controller == Controller::Job { id.name } else { revision().into() };
            for (name_key, uid_key) in JOB_LABELS {
                labels.set(name_key, labels.get(name_key).unwrap_or(name));
                labels.set(uid_key, revision());
            }
        }
        Controller::Pod | Controller::ReplicaSet | Controller::ReplicationController => {}
    }
}

fn add_daemon_tolerations(pod: &mut Pod) {
    let mut add =
        |name, effect| pod.tolerations.push(Toleration::exists(&format!("node.kubernetes.io/{name}"), effect));
    for name in ["not-ready", "unreachable"] {
        add(name, Effect::NoExecute);
    }
    for name in ["disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"] {
        add(name, Effect::NoSchedule);
    }
    if pod.host_network {
        add("network-unavailable", Effect::NoSchedule);
    }
}

fn add_claim_templates(pod: &mut Pod, templates: Field<'_>) {
    for template in templates.items() {
        let name = template.at("metadata.name").sym();
        pod.volumes.retain(|volume| volume.name != name);
        pod.volumes.push(Volume { name, source: VolumeSource::Template(Box::new(ClaimSpec::read(template))) });
    }
}
