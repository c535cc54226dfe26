//! The selector or the toleration at an offset, in a manifest, a values file or a patch.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};

use crate::kube::{NodeTerm, REQUIRED, Requirement, Selector, Toleration};
use crate::syntax::yaml::{self, Field, ITEM};
use crate::syntax::{SourceFile, Span, placeholder};

#[derive(PartialEq)]
pub enum NodeQuestion {
    /// A node must meet one of the terms.
    Selector(Vec<NodeTerm>),
    Tolerations(Vec<Toleration>),
    /// It has a value that is filled in later.
    Unfilled,
}

impl NodeQuestion {
    /// The innermost one and, for a selector, the whole that it is a part of. The span is that of the innermost.
    pub fn at(file: &Arc<SourceFile>, offset: usize) -> Option<(Vec<Self>, Span)> {
        let here = Span::new(offset, offset);
        let documents = placeholder::parse_yaml(&without_actions(file.text()));
        let document = documents.into_iter().flatten().find(|document| document.span.contains(here))?;
        // An answer would quote the Secret's value.
        if Field::root(file, &document).get("kind").text() == "Secret" {
            return None;
        }
        let tree = yaml::expanded(Field::root(file, &document));
        let (mut field, mut path, mut found) = (Field::root(file, &tree), Vec::new(), Vec::new());
        let holds = |(_, inner): &(&str, Field<'_>)| {
            inner.key_span().contains(here) || inner.entry_location().span.contains(here)
        };
        while let Some((step, inner)) = field.entries().chain(field.items().map(|item| (ITEM, item))).find(holds) {
            path.push(step);
            field = inner;
            found.extend(Self::read(&path, field).map(|question| (question, field.entry_location().span)));
        }
        let (innermost, span) = found.pop()?;
        let is_whole =
            |it: &Self| matches!((it, &innermost), (Self::Selector(_), Self::Selector(_))) && *it != innermost;
        let whole = found.into_iter().map(|(question, _)| question).find(is_whole);
        Some(([innermost].into_iter().chain(whole).collect(), span))
    }

    fn read(path: &[&str], field: Field<'_>) -> Option<Self> {
        let all_of = |expressions| Self::Selector(vec![NodeTerm { expressions, fields: Vec::new() }]);
        let question = match path {
            [.., "nodeSelector"] if field.entries().all(|(_, value)| value.str().is_some()) => {
                field.entries().next()?;
                all_of(Selector::read_map(field).requirements)
            }
            [.., "nodeSelector", key] => all_of(vec![Requirement::equal((*key).into(), field.str()?.into())]),
            [.., "nodeAffinity"] if !field.get(REQUIRED).is_set() || field.entries().len() > 1 => return None,
            [.., "nodeAffinity"] => Self::Selector(NodeTerm::read_all(field.get(REQUIRED))?),
            [.., "nodeAffinity", REQUIRED] => Self::Selector(NodeTerm::read_all(field)?),
            [.., "nodeSelectorTerms", ITEM] | [.., "preference"] => {
                Self::Selector(vec![Some(NodeTerm::read(field)).filter(|term| !term.is_empty())?])
            }
            [.., "nodeSelectorTerms", ITEM, "matchExpressions", ITEM]
            | [.., "preference", "matchExpressions", ITEM] => all_of(vec![Requirement::read(field)]),
            [.., "tolerations"] => {
                field.items().next()?;
                Self::Tolerations(field.items().map(valid_toleration).collect::<Option<_>>()?)
            }
            [.., "tolerations", ITEM] => Self::Tolerations(vec![valid_toleration(field)?]),
            _ => return None,
        };
        let text = field.node().to_json().to_string() + path.last()?;
        let is_template = field.file().text().get(field.entry_location().span.range())?.contains("{{");
        Some(if is_template || placeholder::is_in(&text) { Self::Unfilled } else { question })
    }
}

/// Blanks a template's `{{ }}` where it has a line to itself, and makes it a word elsewhere. No offset moves.
fn without_actions(text: &str) -> Cow<'_, str> {
    static ACTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^((?:[ \t]*\{\{[^{}]*\}\})+[ \t]*\r?$)|\{\{[^{}\n]*\}\}").expect("the pattern is valid")
    });
    ACTION
        .replace_all(text, |found: &Captures<'_>| if found.get(1).is_some() { " " } else { "x" }.repeat(found[0].len()))
}

/// `Toleration::read` takes what is valid. A half-typed one would seem to tolerate more than it will.
fn valid_toleration(field: Field<'_>) -> Option<Toleration> {
    let toleration = Toleration::read(field);
    let is_valid = matches!(field.get("operator").text(), "" | "Equal" | "Exists")
        && (toleration.effect.is_some() || field.get("effect").text().is_empty())
        && (toleration.value.is_none() || !toleration.key.is_empty());
    is_valid.then_some(toleration)
}
