//! Tells Terraform's files from others, without parsing them: a parse error would show their text.

use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::{Error, SourceFile};

const SHOW_PLAN: &str = "run `terraform plan -out=tfplan` and `terraform show -json tfplan > plan.json`, and pass plan.json; `tofu` works too";
const SHOW_STATE: &str = "run `terraform show -json > state.json`, and pass state.json; `tofu` works too";

/// The keys at the top of the output of `show -json`, which a formatter may have put in any order.
const TOP_KEYS: &str = "format_version|terraform_version|applyable|checks|configuration|errored|output_changes|\
    planned_values|prior_state|relevant_attributes|resource_changes|resource_drift|timestamp|values|variables";

/// An ordinary inventory has an `apiVersion` within this many bytes of its start.
const OWN_START: usize = 200;

/// Other forms, each with what it is and the way to the right one.
const OTHER_FORMS: [(&str, &str, &str); 5] = [
    (
        r"\APK\x03\x04",
        "a saved plan, in Terraform's own format",
        "run `terraform show -json FILE > plan.json`, and pass plan.json",
    ),
    (r#"\A\s*\{\s*"version"\s*:\s*[0-9]+\s*,\s*"terraform_version""#, "a raw Terraform state", SHOW_STATE),
    (r#"\A\s*\{"@level":"#, "the log of a Terraform run", SHOW_PLAN),
    (
        r"(?m)^(\x1b\[[0-9]+m)*(Terraform|OpenTofu) (will perform|used the selected providers)",
        "a plan as text",
        SHOW_PLAN,
    ),
    (r#"(?m)^(resource|module|variable|provider) +"[\w-]+"( +"[\w-]+")? *\{"#, "Terraform source", SHOW_PLAN),
];

const SOURCE_ENDINGS: [&str; 5] = [".tf", ".tf.json", ".tofu", ".tofu.json", ".tfvars"];

/// Whether the file is the output of `show -json`. Any other file of Terraform's is an error.
pub fn is_terraform(file: &SourceFile) -> Result<bool, Error> {
    // Text may come before it: the wrapper of GitHub's setup-terraform prints the command first.
    static SHOWN: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(&format!(r#"\A[^{{]*\{{\s*("complete"\s*:\s*\w+\s*,\s*)?"({TOP_KEYS})"\s*:"#)).ok()
    });
    let opening = file.opening();
    // Most inventories say what they are at once, and need not wait for the patterns.
    let has_version = opening.contains("\"format_version\"");
    let says_api_version = opening.get(..OWN_START).unwrap_or(&opening).contains("apiVersion");
    if says_api_version && !has_version {
        return Ok(false);
    }
    if has_version && !says_api_version || SHOWN.as_ref().is_some_and(|shown| shown.is_match(&opening)) {
        return Ok(true);
    }
    let refuse = |what: &str, help: &str| {
        Error::new(format!("{} is {what}, which cannot serve as an inventory", file.name())).help(help)
    };
    if SOURCE_ENDINGS.iter().any(|ending| file.name().ends_with(ending)) {
        return Err(refuse("Terraform source", SHOW_PLAN));
    }
    match OTHER_FORMS.iter().find(|(pattern, ..)| Regex::new(pattern).is_ok_and(|form| form.is_match(&opening))) {
        Some((_, what, help)) => Err(refuse(what, help)),
        None => Ok(false),
    }
}
