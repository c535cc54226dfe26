//! What a prediction rests on.

use std::sync::Arc;

use crate::cluster::Provisioner;
use crate::kube::violation::UnstatedFact;
use crate::kube::{ObjectKey, ObjectStore, OperatorUnknown, PossibleChange, Sym};
use crate::scheduler::scale_up::{Estimate, NodeUnknown};
use crate::scheduler::storage::StorageUnknown;
use crate::syntax::Location;

#[derive(Clone, Debug)]
pub enum Certainty {
    /// It follows from stated facts, in every order of events.
    Proven,
    /// Some order of events leads to it, and another may not.
    InSomeOrder,
    /// It holds only if these turn out badly. There is at least one.
    Assumes(Vec<Unknown>),
}

/// Something that the inputs don't state. `judge` has one row for each.
#[derive(Clone, Debug)]
pub enum Unknown {
    /// Text such as `${POOL}`, which is filled in before the manifest is applied.
    Placeholder(Location),
    /// Something that decides whether the API server accepts a workload.
    ApiServer(UnstatedFact),
    /// What a setting of the HelmRelease, Application or the like named `by` does to the workload.
    DeploySetting {
        by: ObjectKey,
        location: Location,
        problem: SettingProblem,
    },
    /// What a source creates that was not read. `namespace` is `None` if it may deploy to any.
    UnreadSource {
        source: Sym,
        location: Location,
        namespace: Option<Sym>,
    },
    /// Whether the inventory is of this cluster, to which the deploy tool sends the objects.
    Destination(Sym),
    /// The values that a chart gets when it is installed.
    ChartValues,
    /// Whether a chart is installed under this name, which is a guess.
    ReleaseName(Sym),
    /// Whether admission makes this change to the pod. The issue arises if it does not.
    MissingChange(Box<PossibleChange>),
    /// Whether a webhook changes new pods as it did a running one. The issue arises if it does.
    RepeatedChange(Box<PossibleChange>),
    /// What an operator makes of a custom resource.
    Operator(OperatorUnknown),
    /// Whether an operator gives its pods this label.
    OperatorLabel(Sym),
    Gang(GangUnknown),
    Budget(BudgetUnknown),
    /// Whether the earlier revision of the object was ever applied.
    EarlierRevision,
    /// Something about the object that an update replaces. The cause's `doubt` says what.
    OldState,
    /// Pods that run, or will run, and that the inputs don't place.
    UnlistedPods,
    NamespaceLabels(Sym),
    /// The allocatable resources of the node that is named here.
    NodeResources(Location),
    /// A label or an amount of a pool's nodes.
    NodeFact(NodeUnknown),
    /// Where in their range a pool's nodes are, or what the cloud chooses for them.
    Estimate(Estimate),
    /// Whether a node that is cordoned or not ready comes back.
    NodeRecovery,
    /// Which nodes these pools would add. One choice was simulated.
    ScaleUp(Vec<Location>),
    /// Whether this provisioner adds a node that suits the pod.
    Provisioner(Provisioner),
    /// The requests and limits that GKE Autopilot gives a container. The location shows that it is Autopilot.
    AutopilotResources(Location),
    /// What Fargate, to which this selector sends the pod, makes of its volumes and its choice of nodes.
    FargateSupport(Location),
    /// Where the pods that the inventory does not list would really run.
    SimulatedPlacement,
    /// Whether a Job's first pods end, and so make room for its others.
    JobWaves,
    /// When the Jobs end that hold the room. With one of their pods, if they run already.
    JobEnd(Option<Location>),
    /// Whether pods that are not ready become so.
    UnreadyPods,
    /// Whether something removes this scheduling gate.
    SchedulingGate(Sym),
    /// A scheduler that has no profile in the inventory. `similar` has one.
    Scheduler {
        similar: Option<Sym>,
    },
    /// The plugins and extenders of a profile that are not Kubernetes' own.
    SchedulerPlugins(Vec<(Sym, Location)>),
    /// The store holds the objects that the unknown names.
    Storage(StorageUnknown, Arc<ObjectStore>),
    /// Something that decides whether Kueue admits a workload.
    Queue(QueueUnknown),
    /// Which flavor Kueue gives a workload. That depends on what other workloads use at the time.
    FlavorChoice,
    /// There are more pods than are simulated.
    TooManyPods,
    /// The pods need more new nodes than the number given, which is as many as are simulated.
    TooManyNodes(u32),
}

/// Why the effect of a deploy tool's setting is not known.
#[derive(Clone, Copy, Debug)]
pub enum SettingProblem {
    /// kschedlint does not apply the field of this name.
    NotApplied(Sym),
    /// It reads this, such as "ConfigMap sizes", which is not in the repository.
    Absent(Sym),
    /// It reads this, which is encrypted.
    Encrypted(Sym),
    /// It needs a command, an environment variable or a secret store, such as "exec", and a check uses none.
    NotRun(Sym),
}

#[derive(Clone, Debug)]
pub struct QueueUnknown {
    pub question: QueueQuestion,
    /// Of the object, field or resource that the question is about.
    pub name: Sym,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum QueueQuestion {
    /// An object of this kind that is not listed.
    Unlisted(&'static str),
    NamespaceLabels,
    /// A field that is not modelled.
    Field,
    /// A quota that is no quantity.
    Amount,
    AdmissionCheck,
    CohortCycle,
    /// Whether the cohort has members that are not listed.
    CohortMembers,
    /// Whether Kueue is set to ignore a resource that the queue does not cover.
    ExcludedResources,
    /// Whether Kueue manages the kind.
    Integration,
    /// Whether a cluster that has no queues has Kueue.
    Installed,
    DeviceClaims,
    /// Whether something else creates the missing pods of a group.
    GroupMembers,
    /// Whether a topology gets more nodes.
    Nodes,
    /// There are more combinations of flavors than are tried.
    TooManyChoices,
}

/// What decides whether a gang starts.
#[derive(Clone, Debug)]
pub enum GangUnknown {
    /// A Queue or a PodGroup, with where it is named.
    Unlisted(&'static str, Sym, Location),
    /// A field of one that is not modelled.
    Field(Sym, Location),
    /// Whether the scheduler runs the Coscheduling plugin.
    Coscheduling,
    /// Whether pods that the manifests don't show belong to the gang.
    OtherMembers,
    /// When the running pods end that use up the queue. One is here.
    QueueUsage(Location),
    /// Whether Volcano has the action of this name.
    Preempt,
    Reclaim,
    /// A resource that one of Volcano's plugins hands out.
    SharedDevice(Sym),
}

impl Certainty {
    pub fn unknowns(&self) -> &[Unknown] {
        match self {
            Self::Assumes(unknowns) => unknowns,
            Self::Proven | Self::InSomeOrder => &[],
        }
    }
}

/// Why it is not certain whether a change keeps within a budget.
#[derive(Clone, Debug)]
pub enum BudgetUnknown {
    /// The number of new nodes is a range.
    NodeCount,
    /// These pools have no price, or one that leaves out a licence.
    Price(Vec<Sym>),
    /// The nodes may be spot nodes, or of a cheaper type than expected.
    CheaperNodes,
    /// Some new nodes serve only pods that end.
    BriefNodes,
    /// The manifests alone keep within the budget, and the new inventory may only describe what is there already.
    InventoryEdit,
    /// These targets share an inventory, but nothing says that all of them are deployed.
    Together(Vec<String>),
    /// Some pods may go to other pools.
    Placement,
    NodeSize,
    /// The nodes that can still be added are taken to run the same daemons as the others.
    Daemons,
    /// Something can add nodes whose limits are not stated.
    MoreNodes,
    /// Pods of the earlier revision are in no figure, so less may be new than it seems.
    EarlierPods,
    /// Pods of the change are in no figure.
    UncountedPods,
}
