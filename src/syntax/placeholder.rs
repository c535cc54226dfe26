//! Text such as `${NODE_POOL}`, which another tool fills in before a manifest is applied: how it is spelt, and how
//! `--var` fills it in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use compact_str::CompactString;
use regex::{Captures, Regex};

use super::yaml::{self, ParseError, Value, YamlNode};
use super::{SourceFile, Span};

/// The values of placeholders, by name.
pub type Variables = BTreeMap<String, String>;

/// Every spelling of a variable. A group captures its name, where it has one that `--var` can set.
const SPELLINGS: [&str; 8] = [
    r"\$\{(\w+)[^{}]*\}",            // ${A} and ${A:=default}
    r"\$\((\w+)(?::?[-=][^()]*)?\)", // $(A) and $(A:-default)
    r"\$([A-Z_][A-Z0-9_]*)",         // $A
    r"__([A-Z][A-Z0-9_]*?)__",       // __A__
    r"#\{([\w.]+)\}#?",              // #{A}#
    r"\$\{[^{}]+\}",                 // ${ an expression }
    r"\$\{\{.*?\}\}",                // ${{ an expression }}
    r"\$\([^()]+\)",                 // $(a command)
];

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| regex(&SPELLINGS.join("|")));
static TEMPLATE_TAG: LazyLock<Regex> = LazyLock::new(|| regex(r"\{\{.*?\}\}"));
static BLANK: LazyLock<Regex> = LazyLock::new(|| regex(r"<[\w][\w .-]*>"));
/// The spelling whose braces YAML does not allow inside `[…]` or `{…}`.
static BRACED: LazyLock<Regex> = LazyLock::new(|| regex(r"\$\{(\w+[^{}\n]*)\}"));

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a pattern in the source is valid")
}

/// The first placeholder in a key or a value: a variable, or else a `{{ tag }}`.
pub fn find(text: &str) -> Option<&str> {
    // Most text has none, and these tests are much cheaper than a regular expression.
    if !text.bytes().any(|byte| matches!(byte, b'$' | b'#' | b'_' | b'{')) {
        return None;
    }
    if (text.contains(['$', '#']) || text.contains("__"))
        && let Some(variable) = VARIABLE.find(text)
    {
        return Some(variable.as_str());
    }
    if text.contains("{{") { TEMPLATE_TAG.find(text).map(|tag| tag.as_str()) } else { None }
}

pub fn is_in(text: &str) -> bool {
    find(text).is_some()
}

/// Whether the text has something like `<your-pool>`. No tool fills that in, so it is not a placeholder.
pub fn has_blank(text: &str) -> bool {
    text.contains('<') && BLANK.is_match(text)
}

/// The name of the first variable in the text.
pub fn variable_name(text: &str) -> Option<&str> {
    captured_name(&VARIABLE.captures(text)?)
}

fn captured_name<'a>(found: &Captures<'a>) -> Option<&'a str> {
    found.iter().skip(1).flatten().next().map(|name| name.as_str())
}

/// Parses YAML in which a `${A}` may stand inside a flow collection. Its braces are gone by the time that kubectl reads
/// the text, so they are no syntax error.
pub fn parse_yaml(text: &str) -> Vec<Result<YamlNode, ParseError>> {
    let documents = yaml::parse(text);
    if documents.iter().all(Result::is_ok) || !BRACED.is_match(text) {
        return documents;
    }
    // `$(A)` has the same length, so no span moves.
    let mut documents = yaml::parse(&BRACED.replace_all(text, "$$($1)"));
    for document in documents.iter_mut().flatten() {
        document.visit_mut(&|node| restore_braces(node, text));
    }
    documents
}

fn restore_braces(node: &mut YamlNode, text: &str) {
    let restore = |value: &mut CompactString, span: Span| {
        let written = BRACED.find_iter(text.get(span.range()).unwrap_or_default());
        for braced in written.map(|found| found.as_str()).collect::<BTreeSet<_>>() {
            *value = value.replace(&*BRACED.replace(braced, "$$($1)"), braced).into();
        }
    };
    if let Value::Str(value) = &mut node.value {
        restore(value, node.span);
    }
    for entry in node.entries_mut() {
        restore(&mut entry.key, entry.key_span);
    }
}

/// Fills in the variables that have a value. The spans still cover the placeholders in `file`.
pub fn fill(tree: &mut YamlNode, file: &SourceFile, variables: &Variables) {
    tree.visit_mut(&|node| {
        for entry in node.entries_mut() {
            if let Some(key) = fill_text(&entry.key, variables) {
                entry.key = key.into();
            }
        }
        if let Value::Str(text) = &node.value
            && let Some(filled) = fill_text(text, variables)
        {
            let is_quoted = file.text().get(node.span.range()).unwrap_or_default().starts_with(['"', '\'', '|', '>']);
            node.value = if is_quoted { Value::Str(filled.into()) } else { unquoted_value(filled, node.span) };
            // The value is no longer what the file says, so `--fix` must not edit it.
            node.shared = true;
        }
    });
}

/// As after envsubst, an unquoted 3 is a number.
fn unquoted_value(text: String, span: Span) -> Value {
    match yaml::parse(&text).pop() {
        Some(Ok(mut parsed)) if !matches!(parsed.value, Value::Str(_)) => {
            parsed.move_spans(&|_| span);
            parsed.value
        }
        _ => Value::Str(text.into()),
    }
}

/// `None` if nothing changes.
fn fill_text(text: &str, variables: &Variables) -> Option<String> {
    find(text)?;
    let filled = VARIABLE.replace_all(text, |found: &Captures<'_>| {
        captured_name(found).and_then(|name| variables.get(name)).cloned().unwrap_or_else(|| found[0].to_owned())
    });
    if filled == text { None } else { Some(filled.into_owned()) }
}

#[cfg(test)]
mod tests {
    use super::{fill_text, find, parse_yaml};

    #[test]
    fn knows_the_usual_spellings() {
        for text in ["${POOL}", "${POOL:=gpu}", "$(POOL)", "$POOL", "__POOL__", "#{POOL}#"] {
            assert_eq!(find(&format!("a-{text}")), Some(text));
            assert_eq!(fill_text(text, &[("POOL".into(), "x".into())].into()).as_deref(), Some("x"));
        }
        let parsed = parse_yaml("a: [${B:-c}, $(D)]").remove(0).unwrap();
        assert_eq!(parsed.to_json(), serde_json::json!({"a": ["${B:-c}", "$(D)"]}));
    }

    #[test]
    fn an_expression_is_a_placeholder_that_no_variable_fills() {
        for text in ["$(git describe)", "$(git.tag)", "${ git }", "${{ git }}", "{{ git }}"] {
            assert_eq!(find(text), Some(text));
            assert_eq!(fill_text(text, &[("git".into(), "x".into())].into()), None);
        }
    }

    #[test]
    fn ordinary_text_is_none() {
        for text in ["costs $5", "a__b", "^[a-z]+$", "^a$|^B$", "${UNCLOSED", "<pool>"] {
            assert_eq!(find(text), None, "{text}");
        }
    }
}
