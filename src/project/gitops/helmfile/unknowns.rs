//! Puts placeholders in place of values that a check does not look up, and follows them through templates.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::LazyLock;

use regex::Regex;

use crate::analysis::SettingProblem;
use crate::project::gitops::go_template::{self, TemplatePiece};
use crate::project::gitops::traced::{Traced, TracedText};
use crate::syntax::Location;

/// The functions that run a command, read the environment, or open a connection.
pub const NOT_RUN: [&str; 7] =
    ["env", "envExec", "exec", "expandenv", "fetchSecretValue", "getHostByName", "requiredEnv"];
const PREFIX: &str = "${helmfile_";
const ENCRYPTED: &str = "encrypted";
const REFERENCE: &str = "ref";

static SECRET_REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"ref\+[^\s+:]*://").expect("a pattern in the source is valid"));

/// Something that a release depends on, and that is not known.
#[derive(Clone, Debug)]
pub struct UnknownInput {
    pub location: Location,
    pub problem: SettingProblem,
}

impl UnknownInput {
    pub fn absent(name: &str, location: &Location) -> Self {
        Self { location: location.clone(), problem: SettingProblem::Absent(name.into()) }
    }

    pub fn not_applied(key: &TracedText) -> Self {
        Self { location: key.location.clone(), problem: SettingProblem::NotApplied(key.text.as_str().into()) }
    }

    /// `source` is what a placeholder is named after.
    pub fn of_source(source: &str, location: &Location) -> Self {
        let problem = match source {
            ENCRYPTED => SettingProblem::Encrypted(location.file.source_name().into()),
            REFERENCE => SettingProblem::NotRun("ref+".into()),
            function => SettingProblem::NotRun(function.into()),
        };
        Self { location: location.clone(), problem }
    }

    /// For the first placeholder in a value.
    pub fn within(value: &Traced) -> Option<Self> {
        value.texts().into_iter().find_map(|(_, text)| Some(Self::of_source(source_in(&text.text)?, &text.location)))
    }
}

/// Keeps the first unknown, because one is enough to explain a verdict.
pub fn note(first: &mut Option<UnknownInput>, next: Option<UnknownInput>) {
    if first.is_none() {
        *first = next;
    }
}

pub fn placeholder(source: &str) -> String {
    format!("{PREFIX}{source}}}")
}

/// What the first placeholder in the text is named after.
pub fn source_in(text: &str) -> Option<&str> {
    Some(text.split_once(PREFIX)?.1.split_once('}')?.0)
}

pub fn has_reference(text: &str) -> bool {
    SECRET_REFERENCE.is_match(text)
}

pub fn hide_references(values: &mut Traced) {
    hide(values, REFERENCE, has_reference);
}

/// SOPS encrypts each value, and leaves the keys as they are.
pub fn hide_encrypted(values: &mut Traced) {
    values.remove("sops");
    hide(values, ENCRYPTED, |text| text.starts_with("ENC["));
}

fn hide(values: &mut Traced, source: &str, is_hidden: impl Fn(&str) -> bool) {
    let Ok(()) = values.change_texts(&mut |text| {
        if is_hidden(&text.text) {
            *text = TracedText::new(placeholder(source), &text.location);
        }
        Ok::<_, Infallible>(())
    });
}

/// An action that uses an unknown value.
pub struct UnknownUse {
    pub piece: usize,
    pub source: String,
    /// It is an `if`, a `with` or a `range`, so the rest of the output depends on it.
    pub is_condition: bool,
}

/// Where `.` or a variable hides which field is meant, any field of the same name counts.
pub fn uses(template: &str, pieces: &[TemplatePiece], data: &Traced) -> Vec<UnknownUse> {
    let texts = data.texts().into_iter();
    let mut sources: HashMap<&str, &str> =
        texts.filter_map(|(key, text)| Some((key, source_in(&text.text)?))).collect();
    sources.remove("");
    let mut uses = Vec::new();
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.is_action) {
        let action = &template[piece.range.clone()];
        let source = go_template::words(action).find_map(|word| {
            let path = word.trim_start_matches('$');
            match go_template::field(data, path) {
                _ if NOT_RUN.contains(&word) => Some(word),
                Some(value) if go_template::is_field(path) => source_in(value.text()),
                _ if word.starts_with('$') && !word.contains('.') => sources.get(word).copied(),
                _ if word.starts_with(char::is_alphabetic) => None,
                _ => sources.get(word.trim_matches(['"', '`']).rsplit('.').next()?).copied(),
            }
        });
        let (Some(source), Some(first)) = (source, go_template::words(action).next()) else { continue };
        if first.starts_with('$') && go_template::tokens(action).any(|token| token == "=") {
            sources.insert(first, source);
        } else {
            let is_condition = ["if", "else", "with", "range"].contains(&first);
            uses.push(UnknownUse { piece: index, source: source.to_owned(), is_condition });
        }
    }
    uses
}
