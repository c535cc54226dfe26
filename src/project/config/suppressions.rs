//! Comments, annotations and entries of the configuration that silence a finding.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::diagnostics::{Description, Finding, Rule};
use crate::kube::{Object, ObjectKey};
use crate::project::config::ConfiguredSuppression;
use crate::project::manifests::sniff::pattern;
use crate::syntax::words::one_of;
use crate::syntax::yaml::{self, Field};
use crate::syntax::{Edit, Location, SourceFile, Span, placeholder, suggest};

const ANNOTATION: &str = "kschedlint/ignore";

/// `RULE, RULE -- REASON`, in a comment or an annotation.
struct Directive {
    rules: Vec<Rule>,
    /// The text that a comment covers.
    scope: Span,
    location: Location,
    used: bool,
}

#[derive(Default)]
pub struct Suppressions<'a> {
    /// By the name of their file.
    comments: HashMap<String, Vec<Directive>>,
    annotations: Vec<Directive>,
    /// By target and object.
    annotated: HashMap<(usize, ObjectKey), Vec<usize>>,
    configured: Vec<(&'a ConfiguredSuppression, bool)>,
    invalid: Vec<Finding>,
}

impl<'a> Suppressions<'a> {
    pub fn new(configured: &'a [ConfiguredSuppression]) -> Self {
        Self { configured: configured.iter().map(|entry| (entry, false)).collect(), ..Self::default() }
    }

    pub fn add_comments(&mut self, file: &Arc<SourceFile>) {
        static COMMENT: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?m)(?:^|[ \t])(#+ *kschedlint:[ \t]*([^\r\n]*?))[ \t]*\r?$"));
        if !file.text().contains("kschedlint:") || self.comments.contains_key(file.name()) {
            return;
        }
        let mut directives = Vec::new();
        for found in COMMENT.captures_iter(file.text()) {
            let Some(whole) = found.get(1) else { continue };
            let location = Location::new(file, Span::new(whole.start(), whole.end()));
            let scope = scope(file.text(), whole.start());
            let rules = match found[2].strip_prefix("ignore").filter(|rest| !rest.starts_with(char::is_alphanumeric)) {
                Some(rest) => parse(rest, &location),
                None => Err(invalid(&location, "expected `ignore`", None)),
            };
            match rules {
                Ok(rules) => directives.push(Directive { rules, scope, location, used: false }),
                Err(finding) => self.invalid.push(*finding),
            }
        }
        self.comments.insert(file.name().to_owned(), directives);
    }

    pub fn is_on(object: &Object) -> bool {
        object.at("metadata.annotations").get(ANNOTATION).is_set()
    }

    /// The annotation of `object` covers the findings about `id`.
    pub fn add_annotation(&mut self, target: usize, id: ObjectKey, object: &Object) {
        let field = object.at("metadata.annotations").get(ANNOTATION);
        for line in field.text().lines().filter(|line| !line.trim().is_empty()) {
            let location = field.location();
            match parse(line, &location) {
                Ok(rules) => {
                    self.annotated.entry((target, id)).or_default().push(self.annotations.len());
                    self.annotations.push(Directive { rules, scope: Span::default(), location, used: false });
                }
                Err(finding) => self.invalid.push(*finding),
            }
        }
    }

    /// `places` are where the finding is, as rendered and as written. `path` is its file, chart or overlay.
    /// `target` has the names of the target and of the finding's part of it.
    pub fn silence(
        &mut self,
        finding: &Finding,
        target: Option<(usize, [&str; 2])>,
        places: &[&Location],
        path: Option<&Path>,
    ) -> bool {
        let mut silenced = false;
        let mut offer = |directive: &mut Directive| {
            let applies = directive.rules.contains(&finding.rule);
            directive.used |= applies;
            silenced |= applies;
        };
        for place in places {
            let start = Span { start: place.span.start, end: place.span.start + 1 };
            let comments = self.comments.get_mut(place.file.name()).into_iter().flatten();
            comments.filter(|comment| comment.scope.contains(start)).for_each(&mut offer);
        }
        let members = finding.subjects.iter().copied();
        for key in members.filter_map(|id| Some((target?.0, id))) {
            self.annotated.get(&key).into_iter().flatten().for_each(|&index| offer(&mut self.annotations[index]));
        }
        for (entry, used) in self.configured.iter_mut().filter(|(entry, _)| entry.rules.contains(&finding.rule)) {
            let is_named =
                |id: ObjectKey| entry.workloads.is_match(id.short()) || entry.workloads.is_match(id.to_string());
            let mut paths = finding.location.file.path().into_iter().chain(path);
            if (entry.workloads.is_empty() || finding.workload().is_some_and(is_named))
                && (entry.paths.is_empty() || paths.any(|path| entry.paths.matches(path)))
                && (entry.targets.is_empty()
                    || target.is_some_and(|(_, names)| names.iter().any(|name| entry.targets.is_match(name))))
            {
                (*used, silenced) = (true, true);
            }
        }
        silenced
    }

    pub fn take_invalid(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.invalid)
    }

    /// A comment in a template is also in the rendered text. It counts as used if any of its copies is.
    pub fn unused(&self) -> Vec<Finding> {
        let all = || self.comments.values().flatten().chain(&self.annotations);
        let text = |directive: &Directive| directive.location.file.text()[directive.location.span.range()].to_owned();
        let mut in_use: HashMap<String, Vec<&Location>> = HashMap::new();
        all()
            .filter(|directive| directive.used)
            .for_each(|used| in_use.entry(text(used)).or_default().push(&used.location));
        let is_copy =
            |one: &Location, other: &Location| one == other || one.file.path().is_none() || other.file.path().is_none();
        let idle = all().filter(|directive| {
            !in_use.get(&text(directive)).is_some_and(|used| used.iter().any(|used| is_copy(used, &directive.location)))
        });
        let configured = self.configured.iter().filter(|(_, used)| !used);
        let idle = idle
            .map(|directive| (&directive.rules, &directive.location))
            .chain(configured.map(|(entry, _)| (&entry.rules, &entry.location)));
        let finding = |(rules, location): (&Vec<Rule>, &Location)| {
            let message =
                format!("there is no {} finding here to suppress", one_of(rules.iter().map(|rule| rule.id())));
            Description::new(Rule::UnusedSuppression, message, location.clone(), "this suppresses nothing")
                .help("remove it")
                .into()
        };
        idle.map(finding).collect()
    }
}

/// A comment that silences the finding, on a line of its own. `None` where a comment cannot, or would change the data.
pub fn comment_for(finding: &Finding) -> Option<Edit> {
    /// The lines of one scalar are tried in turn, up to its key.
    const MOST_LINES: usize = 50;
    let (file, start) = (&finding.location.file, finding.location.span.start as usize);
    let is_about_comments = matches!(finding.rule, Rule::InvalidSuppression | Rule::UnusedSuppression);
    let is_unread = matches!(finding.rule, Rule::InvalidSyntax | Rule::NotChecked);
    if is_about_comments || is_unread || file.path()?.extension()? == "json" {
        return None;
    }
    let text = file.text();
    let data = |text: String| {
        let file = SourceFile::new("", None, text);
        let documents = placeholder::parse_yaml(file.text()).into_iter().flatten();
        documents.map(|document| yaml::expanded(Field::root(&file, &document)).to_json()).collect::<Vec<_>>()
    };
    let (before, line_end) = (data(text.to_owned()), if text.contains("\r\n") { "\r\n" } else { "\n" });
    let line_starts = text.get(..start)?.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    line_starts.take(MOST_LINES).find_map(|line| {
        let content = text[line..].trim_start_matches(' ');
        let indent = &text[line..text.len() - content.len()];
        let comment = format!("{indent}# kschedlint: ignore {} -- TODO: give the reason{line_end}", finding.rule.id());
        let edited = [&text[..line], &comment, &text[line..]].concat();
        let moved = Span::new(start + comment.len(), start + comment.len() + 1);
        // `{{-` would join its output to the comment.
        let is_sound = !content.starts_with("{{-") && scope(&edited, line + indent.len()).contains(moved);
        (is_sound && data(edited) == before).then(|| Edit { span: Span::new(line, line), replacement: comment })
    })
}

fn parse(text: &str, location: &Location) -> Result<Vec<Rule>, Box<Finding>> {
    let (ids, reason) = text.split_once(" --").unwrap_or((text, ""));
    let rule = |id: &str| {
        Rule::parse(id).ok_or_else(|| {
            let meant = suggest::nearest(id, Rule::ALL.iter().map(|rule| rule.id()));
            invalid(location, &format!("there is no rule `{id}`"), meant.map(|id| format!("did you mean `{id}`?")))
        })
    };
    let rules = ids.split([',', ' ', '\t']).filter(|id| !id.is_empty()).map(rule).collect::<Result<Vec<_>, _>>()?;
    if rules.is_empty() {
        return Err(invalid(location, "it names no rule", None));
    }
    if reason.trim().is_empty() { Err(invalid(location, "it gives no reason", None)) } else { Ok(rules) }
}

fn invalid(location: &Location, why: &str, help: Option<String>) -> Box<Finding> {
    let is_comment = location.file.text()[location.span.range()].starts_with('#');
    let form = if is_comment { "write `# kschedlint: ignore RULE -- REASON`" } else { "write `RULE -- REASON`" };
    let description = Description::new(Rule::InvalidSuppression, why, location.clone(), why)
        .lead("", "this suppression has no effect");
    Box::new(description.help(help.unwrap_or_else(|| form.to_owned())).into())
}

/// The text that a comment covers: its own line, or the next line if the comment stands alone, and
/// everything nested under that line. A comment above a document's first line covers the whole document.
fn scope(text: &str, comment: usize) -> Span {
    let start = text[..comment].rfind('\n').map_or(0, |at| at + 1);
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let is_separator = |line: &str| line.starts_with("---");
    let lines = text[start..].split_inclusive('\n').scan(start, |offset, line| {
        *offset += line.len();
        Some((*offset, line))
    });
    let mut lines = lines.filter(|(_, line)| is_content(line)).skip_while(|(_, line)| is_separator(line));
    let Some((end, first)) = lines.next() else { return Span::default() };
    let stands_alone = end - first.len() > start;
    let opens_document = stands_alone
        && text[..end - first.len()]
            .lines()
            .rfind(is_content)
            .is_none_or(|line| is_separator(line) || line.starts_with("{{"));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_item = |line: &str| line.trim_start().starts_with("- ");
    // A list may have the same indentation as its key, and a template's `{{ }}` may have any.
    let is_nested = |line: &str| {
        indent(line) > indent(first)
            || line.trim_start().starts_with("{{")
            || (indent(line) == indent(first) && is_item(line) && !is_item(first))
    };
    let covered = lines.take_while(|(_, line)| !is_separator(line) && (opens_document || is_nested(line)));
    Span::new(start, covered.last().map_or(end, |(end, _)| end))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covered(text: &str) -> &str {
        &text[scope(text, text.find('#').unwrap()).range()]
    }

    #[test]
    fn a_comment_covers_a_line_and_what_is_nested_under_it() {
        assert_eq!(covered("a:\n  b: 1 # x\n  c: 2\n"), "  b: 1 # x\n");
        assert_eq!(covered("a: 1\n# x\nb:\n- c\n\n- d\ne: 1\n"), "# x\nb:\n- c\n\n- d\n");
        assert_eq!(covered("a:\n# x\n- b: 1\n  c: 1\n- d\n"), "# x\n- b: 1\n  c: 1\n");
        assert_eq!(covered("z: 1\n---\n# x\na: 1\nb: 1\n---\nc: 1"), "# x\na: 1\nb: 1\n");
        assert_eq!(covered("a: 1\n# x"), "");
    }
}
