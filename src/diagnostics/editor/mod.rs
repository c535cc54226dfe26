//! What an editor shows about the cluster while a manifest is typed.

mod cluster_facts;
mod completion;
mod matching;
mod node_question;

pub use cluster_facts::ClusterFacts;
pub use completion::{Completion, CompletionList, complete};
pub use matching::matching_nodes;
pub use node_question::NodeQuestion;
