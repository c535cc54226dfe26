//! Turns the objects of a loaded target into workloads.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::cause::InputProblem;
use crate::analysis::{Cause, Issue, Target};
use crate::kube::operators::{self, OperatorEntry, References};
use crate::kube::{AppliedObject, Controller, Object, ObjectKey, Sym, Workload};
use crate::project::session::{ReadObject, Session};
use crate::project::targets::apply_method::{self, Hook, hook};
use crate::project::targets::delivered;
use crate::project::targets::source::{LoadedSource, LoadedTarget};
use crate::syntax::Location;
use crate::syntax::parallel::Parallel;

/// Kinds that are usually declared once, outside the charts and overlays that need them.
const SHARED_KINDS: [&str; 11] = [
    "ClusterQueue",
    "Cohort",
    "DeviceClass",
    "LocalQueue",
    "Namespace",
    "PriorityClass",
    "ResourceFlavor",
    "RuntimeClass",
    "StorageClass",
    "Topology",
    "WorkloadPriorityClass",
];

/// Objects of the plain files that charts, overlays and other alternatives may rely on.
pub fn shared_objects(plain_files: &[LoadedSource]) -> Vec<Arc<Object>> {
    let mut declared: BTreeMap<ObjectKey, Vec<&Arc<Object>>> = BTreeMap::new();
    let objects = plain_files.iter().flat_map(|source| &source.manifest.objects);
    for object in objects.filter(|object| SHARED_KINDS.iter().any(|kind| object.is(kind))) {
        declared.entry(shared_key(object)).or_default().push(object);
    }
    let agree = |all: &Vec<&Arc<Object>>| all.windows(2).all(|pair| pair[0].tree.to_json() == pair[1].tree.to_json());
    declared.into_values().filter(agree).map(|all| Arc::clone(all[0])).collect()
}

fn shared_key(object: &Object) -> ObjectKey {
    object.id(Sym::default()).scoped()
}

/// What sets some of a cluster's workloads apart from the others.
#[derive(Default)]
pub struct TargetParts {
    /// The part that each is in, where that has a name of its own.
    pub names: FxHashMap<ObjectKey, Sym>,
    /// Where the namespace of each is written, if its deployer chooses it.
    pub namespaces: FxHashMap<ObjectKey, Location>,
    /// Those that are only simulated.
    pub unreported: FxHashSet<ObjectKey>,
}

pub struct AssembledTarget {
    pub target: Target,
    pub without_pods: Vec<Arc<Object>>,
    /// Custom resources that seem to make pods, in a way that is not known.
    pub unchecked: Vec<Arc<Object>>,
    pub parts: TargetParts,
}

/// `policies` are added to the target's objects, and `shared` where neither they nor the inventory have them.
pub fn assemble(
    session: &Session,
    loaded: &LoadedTarget,
    operators: &[OperatorEntry],
    policies: &[Arc<Object>],
    shared: &[Arc<Object>],
) -> AssembledTarget {
    let namespace = Sym::from(loaded.settings.namespace());
    let reported = loaded.sources.iter().filter(|source| source.is_reported);
    let mut target = Target {
        name: loaded.name.clone(),
        namespace,
        inventory: loaded.inventory.as_ref().map(|it| Arc::clone(&it.inventory)),
        workloads: Vec::new(),
        objects: Vec::new(),
        applied: Vec::new(),
        applied_unknowns: FxHashMap::default(),
        previous_applied: Vec::new(),
        offered_definitions: Arc::default(),
        unread_source: None,
        previous: Vec::new(),
        unknowns: loaded.unknowns.clone(),
        earlier_work: session.earlier_work.clone(),
        issues: reported.flat_map(|source| source.manifest.problems.clone()).map(Issue::from).collect(),
    };
    let (mut objects, mut refused) = (Vec::new(), Vec::new());
    for source in &loaded.sources {
        objects.extend(source.objects().map(|object| (object, None, source)));
        refused.extend(source.manifest.refused.iter().map(|(object, why)| (object, Some(why), source)));
    }
    objects.extend(refused);
    let mut references = References::new(loaded.inventory.as_ref().map(|it| &it.inventory.store));
    for (object, _, source) in objects.iter().filter(|(object, ..)| References::takes(object)) {
        references.add(&filled_in(object, source, loaded), source.namespace(&loaded.settings));
    }
    let read = |(written, _, source): &(&Arc<Object>, _, &LoadedSource)| {
        let (object, namespace) = (filled_in(written, source, loaded), source.namespace(&loaded.settings));
        let read = || read(&object, source, namespace, operators, &references);
        // For any other object, the result also depends on its deployer, the configuration or other objects.
        let is_plain = source.delivery.is_none() && source.rendering.is_none() && !operators::may_be_operated(&object);
        if is_plain { session.read_object(&object, namespace, read) } else { read() }
    };
    let read = objects.iter().par_map(read);

    let (mut workloads, mut without_pods, mut unchecked) = (Workloads::default(), Vec::new(), Vec::new());
    let mut parts = TargetParts::default();
    let mut own = FxHashSet::default();
    for ((written, refusal, source), read) in objects.into_iter().zip(read) {
        let ReadObject { object, id, workloads: mut made, hides_pods, is_controller, has_name, method } = read;
        if made.is_empty() && source.is_reported {
            let list = if hides_pods { &mut unchecked } else { &mut without_pods };
            list.push(Arc::clone(written));
        }
        if made.iter().all(|(workload, _)| workload.made_by_operator) && !is_controller {
            let placed = match source.namespace(&loaded.settings) {
                same if same == namespace => Arc::clone(&object),
                other => delivered::in_namespace(Arc::clone(&object), other),
            };
            if let Some(method) = method.filter(|_| source.is_reported) {
                target.issues.extend(delivered::without_namespace(id, &object, source));
                target.applied_unknowns.extend(delivered::unknown_of_object(&object, source).map(|it| (id, it)));
                target.applied.push(AppliedObject { id, object: Arc::clone(&placed), method });
                if source.part != loaded.name {
                    parts.names.insert(id, source.part);
                }
            }
            own.insert(id);
            target.objects.push(placed);
        }
        if !has_name {
            workloads.number_generated_name(&mut made);
        }
        for (workload, placeholders) in made {
            if source.part != loaded.name {
                parts.names.insert(workload.id, source.part);
            }
            parts.namespaces.extend(delivered::namespace_location(&workload, source).map(|place| (workload.id, place)));
            if !source.is_reported {
                parts.unreported.insert(workload.id);
            }
            let issue = match refusal {
                Some(problem) => Some(Issue::proven([workload.id], Cause::Input(Box::new(problem.clone())))),
                None => delivered::issue(&workload, placeholders, source),
            };
            target.issues.extend(workloads.add(workload, issue));
        }
    }
    for (workload, issue) in workloads.all {
        target.workloads.push(workload);
        target.issues.extend(issue);
    }
    let store = target.inventory.as_ref().map(|inventory| &inventory.store);
    let is_listed =
        |object: &Object| store.is_some_and(|store| store.get(&object.kind, "", &object.name()).found().is_some());
    // Of two Namespaces of one name, the declared one comes last, and so counts.
    let added = delivered::namespaces(loaded).into_iter().chain(shared.iter().filter(|it| !is_listed(it)).cloned());
    target.objects.extend(added.filter(|object| !own.contains(&shared_key(object))));
    target.objects.extend_from_slice(policies);
    AssembledTarget { target, without_pods, unchecked, parts }
}

fn filled_in(written: &Arc<Object>, source: &LoadedSource, loaded: &LoadedTarget) -> Arc<Object> {
    delivered::object(written, source).with_variables(&loaded.settings.variables)
}

fn read(
    object: &Arc<Object>,
    source: &LoadedSource,
    namespace: Sym,
    operators: &[OperatorEntry],
    references: &References<'_>,
) -> ReadObject {
    let (hook, is_controller) = (hook(object), Controller::of(object).is_some());
    let is_test = matches!(hook, Some(Hook::Test));
    let workloads = match Workload::read(object, namespace) {
        _ if is_test => Vec::new(),
        Some(workload) => vec![workload],
        None => operators::workloads(object, operators, references, namespace),
    };
    let mark = |mut workload: Workload| {
        workload.transient |= hook.is_some();
        if !workload.made_by_operator {
            workload.method = apply_method::of(object, source);
        }
        let placeholders = workload.mark_placeholders();
        (workload, placeholders)
    };
    let is_applied = !is_controller && apply_method::is_applied(object);
    ReadObject {
        object: Arc::clone(object),
        id: object.id(namespace).scoped(),
        hides_pods: workloads.is_empty() && !is_test && operators::holds_pods(object),
        workloads: workloads.into_iter().map(mark).collect(),
        is_controller,
        has_name: object.at("metadata.name").is_set(),
        method: is_applied.then(|| apply_method::of(object, source)),
    }
}

/// No two have the same id.
#[derive(Default)]
struct Workloads {
    all: Vec<(Workload, Option<Issue>)>,
    positions: FxHashMap<ObjectKey, usize>,
    generated: FxHashMap<ObjectKey, usize>,
}

impl Workloads {
    /// The API server gives each object with a `generateName` a name of its own.
    fn number_generated_name(&mut self, made: &mut [(Workload, Vec<Location>)]) {
        let Some(owner) = made.first().map(|(workload, _)| workload.owner()) else { return };
        let number = *self.generated.entry(owner).and_modify(|number| *number += 1).or_insert(1);
        if number == 1 {
            return;
        }
        let renumber = |id: &mut ObjectKey| {
            let part = id.name.as_str().strip_prefix(owner.name.as_str()).unwrap_or_default();
            id.name = format!("{}#{number}{part}", owner.name).into();
        };
        for (workload, _) in made {
            renumber(&mut workload.id);
            if let Some(operated) = workload.operated.as_mut().map(Arc::make_mut) {
                renumber(&mut operated.owner);
                renumber(&mut operated.part);
            }
        }
    }

    /// Returns an issue if it replaces an earlier one.
    fn add(&mut self, workload: Workload, issue: Option<Issue>) -> Option<Issue> {
        let (id, later) = (workload.id, workload.object.name_location());
        match self.positions.entry(id) {
            Entry::Vacant(vacant) => {
                vacant.insert(self.all.len());
                self.all.push((workload, issue));
                None
            }
            Entry::Occupied(occupied) => {
                let (replaced, _) = std::mem::replace(&mut self.all[*occupied.get()], (workload, issue));
                let earlier = replaced.object.name_location();
                // Two deployers may apply the same file.
                if earlier == later {
                    return None;
                }
                Some(Issue::proven([id], Cause::Input(Box::new(InputProblem::Duplicate { earlier, later }))))
            }
        }
    }
}
