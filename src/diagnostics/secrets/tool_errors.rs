//! The values that Helm and Kustomize quote when they fail. Nothing was rendered, so any of them may be a Secret's.

use std::sync::LazyLock;

use regex::Regex;

use super::words;

/// Each pattern's group captures the value.
const QUOTING: [&str; 6] = [
    r"anchor '([^']*)'",
    r"cannot (?:unmarshal|decode) !!\w+ `([^`]*)`",
    r"invalid map key: (.*)",
    r"literal sources:? \[(.*)\]",
    r"invalid literal source (.*), expected key=value",
    r"unsupported map key of type: .*?key: (.*)",
];

static PATTERNS: LazyLock<[Regex; 6]> =
    LazyLock::new(|| QUOTING.map(|pattern| Regex::new(pattern).expect("the pattern is valid")));

pub fn hide_in_tool_error(line: &str) -> String {
    let quoted = PATTERNS.iter().flat_map(|pattern| pattern.captures_iter(line)).filter_map(|found| found.get(1));
    words::replaced(line, quoted.map(|value| value.range()).collect())
}
