//! The kubelet's own admission: kubernetes/kubernetes, pkg/kubelet/lifecycle/predicate.go.
//!
//! The scheduler does not know these checks. It binds the pod to a node that fits, and the pod fails there.

use super::cause::{Cause, KubeletProblem, KubeletRefusal};
use super::{Issue, When};
use crate::cluster::platform::{NVIDIA_GPU, one_gpu_label};
use crate::cluster::{Inventory, OS, is_temporary};
use crate::kube::{Controller, Node, Pod, Quantity, Resources, Version, Workload};
use crate::scheduler::TaintToleration;
use crate::syntax::yaml::Field;

/// From here on, no feature gate brings the gitRepo driver back.
const WITHOUT_GIT_REPO: Version = Version(36);
/// From here on, nodes declare RestartAllContainersOnContainerExits, and the scheduler looks for it.
const DECLARES_FEATURES: Version = Version(36);

/// Given a field of the pod, finds what a node has against it.
type Check = fn(Field<'_>, &Node) -> Option<KubeletProblem>;

pub fn refusal(workload: &Workload, inventory: &Inventory) -> Option<Issue> {
    let checks = checks(workload, inventory.version);
    if checks.is_empty() || workload.pod.unknowns.placement {
        return None;
    }
    // Karpenter chooses a node's system for the pod, so its nodes count only once they exist.
    let growing = inventory.pools.iter().filter(|pool| pool.grows() && !pool.autoscaler().chooses_labels);
    let new_nodes =
        growing.flat_map(|pool| pool.instance_types.iter().map(|it| pool.node(pool.name, it, pool.zone(0))));
    let new_nodes: Vec<Node> = new_nodes.collect();
    let (nodes, requests) = (|| inventory.nodes.iter().chain(&new_nodes), workload.pod.requests());
    let candidates = || nodes().filter(|node| could_get(&workload.pod, &requests, node));
    let problem_on = |node: &Node| checks.iter().find_map(|&(field, check)| Some((field, check(field, node)?)));

    let mut refusing = nodes().filter_map(|node| Some((node, problem_on(node)?)));
    let (node, (field, problem)) = refusing.find(|(node, _)| could_get(&workload.pod, &requests, node))?;
    let is_everywhere = candidates().all(|node| problem_on(node).is_some());
    let refusal = KubeletRefusal { problem, location: field.location(), node: node.clone(), is_everywhere };
    let issue = Issue::proven([workload.id], Cause::KubeletRefusal(Box::new(refusal)));
    match problem {
        _ if workload.controller == Controller::DaemonSet => Some(issue),
        _ if is_everywhere && workload.replicas == 0 => Some(issue.when(When::ScaledUpFromZero)),
        _ if is_everywhere => Some(issue),
        _ if workload.replicas == 0 => None,
        // The scheduler makes this check too, and picks another node.
        KubeletProblem::RestartAllContainers(_) => None,
        _ => Some(issue.in_some_order()),
    }
}

fn checks(workload: &Workload, version: Option<Version>) -> Vec<(Field<'_>, Check)> {
    let (template, mut checks) = (workload.controller.template(workload.pod_object()), Vec::<(_, Check)>::new());
    let spec = template.get("spec");
    for system in [spec.at("os.name"), template.at("metadata.labels").get(OS)] {
        if system.name().is_some() && !workload.is_placeholder(&system.location()) {
            checks.push((system, other_system));
        }
    }
    for (container, _) in Pod::container_fields(spec) {
        let gpus = container.get("resources").get("limits").get(NVIDIA_GPU);
        if gpus.is_set() && Quantity::read(gpus) > Some(Quantity::from_units(1)) {
            checks.push((gpus, |_, node| Some(KubeletProblem::SharedGpu { label: one_gpu_label(node)? })));
        }
        for action in container.get("restartPolicyRules").items().map(|rule| rule.get("action")) {
            if action.text() == "RestartAllContainers" && version >= Some(DECLARES_FEATURES) {
                checks.push((action, restart_all));
            }
        }
    }
    let repositories = spec.get("volumes").items().filter_map(|volume| volume.get("gitRepo").if_set());
    checks.extend(repositories.map(|source| (source.get("repository"), git_repo as Check)));
    checks
}

/// Whether the scheduler could ever bind the pod to the node.
fn could_get(pod: &Pod, requests: &Resources, node: &Node) -> bool {
    let has_room = || requests.iter().all(|(name, amount)| node.capacity(&name).is_none_or(|has| has >= amount));
    pod.selects(node) && TaintToleration::untolerated(node, pod).all(|taint| is_temporary(&taint)) && has_room()
}

fn other_system(system: Field<'_>, node: &Node) -> Option<KubeletProblem> {
    let (wanted, has) = (system.sym(), node.labels.get(OS)?);
    if wanted == has || node.source.leaves_open(OS.into()) {
        None
    } else {
        Some(KubeletProblem::OtherSystem { wanted, has })
    }
}

fn git_repo(_: Field<'_>, node: &Node) -> Option<KubeletProblem> {
    kubelet_version(node).filter(|&version| version >= WITHOUT_GIT_REPO).map(KubeletProblem::GitRepoVolume)
}

fn restart_all(_: Field<'_>, node: &Node) -> Option<KubeletProblem> {
    kubelet_version(node).filter(|&version| version < DECLARES_FEATURES).map(KubeletProblem::RestartAllContainers)
}

fn kubelet_version(node: &Node) -> Option<Version> {
    node.source.system.iter().find_map(|(fact, _)| Version::parse(fact))
}
