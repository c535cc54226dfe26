//! Bounds on input, well above real use. docs/limits.md lists them.

/// Bytes in one manifest file. The API server takes 3 MiB for one object.
pub const MANIFEST_BYTES: u64 = 32 << 20;
/// Bytes in one inventory file.
pub const INVENTORY_BYTES: u64 = 3 << 30;
/// Bytes in one Terraform plan or state. One of 10,000 resources takes about 50 MiB.
pub const TERRAFORM_BYTES: u64 = 256 << 20;
/// Bytes in kschedlint.lock. An entry takes about 200.
pub const LOCK_BYTES: u64 = 4 << 20;
/// Bytes of renderings that are kept between runs. That of a large chart takes about 100 KiB.
pub const CACHE_BYTES: u64 = 256 << 20;
/// Bytes in one message from an editor, which holds the whole text of a file.
pub const MESSAGE_BYTES: u64 = 128 << 20;
/// Remote sources in one run of `fetch`.
pub const REMOTES: usize = 5_000;
/// Levels of remote sources that name further ones.
pub const REMOTE_DEPTH: usize = 20;
/// Bytes that a chart's archive unpacks to. Helm has the same limit.
pub const CHART_BYTES: u64 = 100 << 20;
/// Bytes in the files of one commit of a remote Git repository.
pub const CHECKOUT_BYTES: u64 = 2 << 30;
/// Seconds for one run of helm, git or kustomize in `fetch`.
pub const FETCH_SECONDS: u64 = 600;
/// Seconds for one run of helm or kustomize, unless the configuration says otherwise.
pub const RENDER_SECONDS: u64 = 60;
/// Levels of nested lists and mappings.
pub const NESTING: usize = 200;
/// Values in the trees of one file, unless `BYTES_PER_VALUE` allows more.
pub const VALUES: usize = 2_000_000;
/// A large file may hold one value for every this many bytes. Minified JSON takes about 20 bytes for each value.
pub const BYTES_PER_VALUE: usize = 12;
/// Values that the aliases of one document may expand to.
pub const ALIAS_VALUES: usize = 500_000;
/// Values that aliases may expand to for each one that is written. kubectl stops at about half of this.
pub const ALIAS_RATIO: usize = 200;
/// Bytes of text that the aliases of one file may expand to.
pub const ALIAS_BYTES: usize = 32 << 20;
/// HelmReleases, Applications and the like that one target may follow.
pub const DEPLOYERS: usize = 20_000;
/// Levels of deployers that deploy further deployers.
pub const DEPLOYMENT_DEPTH: usize = 32;
/// Applications from one ApplicationSet.
pub const GENERATED_APPLICATIONS: usize = 5_000;
/// Bytes of parameters and filled templates from one ApplicationSet.
pub const GENERATED_BYTES: usize = 256 << 20;
/// State files that one helmfile may load for one environment, counting each time that one is included.
pub const HELMFILE_STATES: usize = 1_000;
/// Times that one helmfile's templates may be evaluated in turn, because they need another's result or another file.
pub const HELMFILE_ROUNDS: usize = 50;
/// Nodes in one inventory. Kubernetes supports 5,000.
pub const NODES: usize = 100_000;
/// Bytes in one CEL expression. The API server takes 100,000 characters.
pub const EXPRESSION_BYTES: usize = 100_000;
/// Levels of nesting in a CEL expression, with the variables that it reads.
pub const EXPRESSION_NESTING: usize = 128;
/// Values that one mutation of a MutatingAdmissionPolicy may write. A large pod has about 2,000.
pub const MUTATION_VALUES: usize = 10_000;
/// Steps that one policy may take on one object, or one device selector on one device.
pub const EXPRESSION_COST: usize = 500_000;
/// Steps that all the rules of a CustomResourceDefinition may take on one object.
pub const RULES_COST: usize = 10_000_000;
