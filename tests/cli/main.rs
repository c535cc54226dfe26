//! Tests that run a command line, most of them in this process. They share one binary, since each takes time to link.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)]

mod admission;
mod architecture;
#[cfg(unix)]
mod cache;
mod capacity;
mod custom_resources;
mod explain;
#[cfg(unix)]
mod fetch;
mod first_run;
mod fix;
mod formats;
mod gangs;
mod growth;
mod helmfile;
mod inventory;
mod jobs;
mod lookalikes;
mod lsp;
mod machines;
mod new_nodes;
mod object_model;
mod operator_details;
mod operators;
mod other_kinds;
mod picture;
mod plugin;
mod properties;
mod provisioners;
mod queues;
mod recorded;
mod released;
mod robustness;
mod rollouts;
mod rule_pages;
mod safe_output;
mod scheduling;
mod since;
mod snapshot;
mod sources;
mod storage;
mod support;
mod terraform;
mod tutorial;
mod updates;
mod validation;
mod what_if;
mod workloads;
