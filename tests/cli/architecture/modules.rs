//! Reads the modules of a crate, and resolves the paths that they contain.

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{is_name, tokens};

/// A module's path below `crate`, or a path as the source spells it.
pub type Path<'a> = Vec<&'a str>;

pub struct Import<'a> {
    pub path: Path<'a>,
    /// The name that it brings into scope, or `*`.
    name: &'a str,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Module<'a> {
    pub imports: Vec<Import<'a>>,
    /// Every name and path outside `use` declarations.
    pub mentions: BTreeSet<Path<'a>>,
    /// Its structs, enums, traits and aliases. Associated types don't count.
    pub types: BTreeSet<&'a str>,
    items: BTreeSet<&'a str>,
    is_test: bool,
}

/// What a path refers to: a module, or an item that the module defines.
#[derive(Clone)]
pub struct Definition<'a> {
    pub module: Path<'a>,
    pub item: Option<&'a str>,
}

#[derive(Default)]
pub struct Crate<'a> {
    pub modules: BTreeMap<Path<'a>, Module<'a>>,
}

/// The lookups under way, since `pub use run::run` and globs can lead back to themselves.
type Lookups<'a> = Vec<(Path<'a>, &'a str)>;

impl<'a> Crate<'a> {
    /// `files` are pairs of a path below `src` and its text.
    pub fn read(files: &[(&'a str, &'a str)]) -> Self {
        let mut read = Self::default();
        for (name, text) in files {
            let mut path: Path = name.trim_end_matches(".rs").split('/').collect();
            if path.last() == Some(&"mod") || path == ["lib"] || path == ["main"] {
                path.pop();
            }
            // Like main.rs, these stand above every layer.
            if path.first() == Some(&"bin") {
                path.clear();
            }
            for length in 0..path.len() {
                read.modules.entry(path[..length].to_vec()).or_default();
            }
            read.read_module(&path, &mut tokens(text).as_slice());
        }
        read
    }

    /// Consumes tokens up to the module's closing brace.
    fn read_module(&mut self, path: &Path<'a>, rest: &mut &[&'a str]) {
        let mut module = self.modules.remove(path).unwrap_or_default();
        let (mut depth, mut is_public, mut is_test, mut previous) = (0, false, false, "");
        while let [token, after @ ..] = *rest {
            *rest = after;
            if matches!((*token, depth), ("struct" | "enum" | "trait", _) | ("type", 0)) {
                module.types.extend(after.first().filter(|name| is_name(name)));
            }
            match (*token, after) {
                ("cfg", ["(", "test", ..] | ["(", "any" | "all", "(", "test", ..]) => is_test = true,
                ("pub", _) => is_public = true,
                ("use", [next, ..]) if *next != "<" => read_use_tree(Vec::new(), is_public, rest, &mut module.imports),
                ("mod", [name, next, ..]) => {
                    let child = [path.as_slice(), &[name]].concat();
                    self.modules.entry(child.clone()).or_default().is_test = is_test;
                    *rest = &after[2..];
                    if *next == "{" {
                        self.read_module(&child, rest);
                    }
                    (is_public, is_test) = (false, false);
                }
                ("struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", [name, ..]) if depth == 0 => {
                    module.items.insert(name);
                }
                ("}", _) if depth == 0 => break,
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                _ if is_name(token) && previous != "::" && (previous != "." || after.first() == Some(&"::")) => {
                    module.mentions.insert(read_path(token, after));
                }
                _ => {}
            }
            if matches!(*token, ";" | "{" | "}") {
                (is_public, is_test) = (false, false);
            }
            previous = token;
        }
        self.modules.insert(path.clone(), module);
    }

    pub fn is_test(&self, module: &[&'a str]) -> bool {
        (1..=module.len()).any(|length| self.modules.get(&module[..length]).is_some_and(|module| module.is_test))
    }

    /// Follows re-exports to the definitions. A module and a function may share a name, so there can be two.
    /// There are none for a local variable or for another crate.
    pub fn resolve(&self, from: &[&'a str], path: &[&'a str]) -> Vec<Definition<'a>> {
        self.follow(from, path, &mut Vec::new())
    }

    fn follow(&self, from: &[&'a str], path: &[&'a str], lookups: &mut Lookups<'a>) -> Vec<Definition<'a>> {
        let mut found = vec![Definition { module: from.to_vec(), item: None }];
        for (index, &name) in path.iter().enumerate() {
            // What follows an item is one of its variants or methods.
            let Some(scope) = found.iter().find(|definition| definition.item.is_none()) else { break };
            let module = scope.module.clone();
            found = match name {
                "crate" => vec![Definition { module: Vec::new(), item: None }],
                "super" => vec![Definition { module: module[..module.len().saturating_sub(1)].to_vec(), item: None }],
                "self" => vec![Definition { module: module.clone(), item: None }],
                _ => self.look_up(&module, name, lookups),
            };
            if found.is_empty() && index > 0 {
                // A macro defines it.
                found.push(Definition { module, item: Some(name) });
            }
        }
        found
    }

    fn look_up(&self, path: &[&'a str], name: &'a str, lookups: &mut Lookups<'a>) -> Vec<Definition<'a>> {
        let mut found = Vec::new();
        let Some(module) = self.modules.get(path) else { return found };
        let child = [path, &[name]].concat();
        if self.modules.contains_key(&child) {
            found.push(Definition { module: child, item: None });
        }
        if module.items.contains(name) {
            found.push(Definition { module: path.to_vec(), item: Some(name) });
        }
        if lookups.contains(&(path.to_vec(), name)) {
            return found;
        }
        lookups.push((path.to_vec(), name));
        for import in module.imports.iter().filter(|import| import.name == name) {
            found.extend(self.follow(path, &import.path, lookups));
        }
        if found.is_empty() {
            for glob in module.imports.iter().filter(|import| import.name == "*") {
                for source in self.follow(path, &glob.path, lookups) {
                    if source.item.is_none() {
                        found.extend(self.look_up(&source.module, name, lookups));
                    }
                }
            }
        }
        lookups.pop();
        found
    }
}

fn read_path<'a>(first: &'a str, mut rest: &[&'a str]) -> Path<'a> {
    let mut path = vec![first];
    while let ["::", name, after @ ..] = rest
        && is_name(name)
    {
        path.push(name);
        rest = after;
    }
    path
}

/// Consumes tokens up to the `,`, `}` or `;` that ends the tree.
fn read_use_tree<'a>(mut path: Path<'a>, is_public: bool, rest: &mut &[&'a str], imports: &mut Vec<Import<'a>>) {
    let mut name = None;
    while let [token, after @ ..] = *rest
        && !matches!(*token, "," | "}" | ";")
    {
        *rest = after;
        match *token {
            "{" => {
                while rest[0] != "}" {
                    read_use_tree(path.clone(), is_public, rest, imports);
                    *rest = rest.strip_prefix(&[","]).unwrap_or(rest);
                }
                *rest = &rest[1..];
                return;
            }
            "::" => {}
            "as" => (name, *rest) = (Some(after[0]), &after[1..]),
            "*" => name = Some("*"),
            "self" if !path.is_empty() => {}
            segment => path.push(segment),
        }
    }
    if let Some(name) = name.or(path.last().copied()) {
        imports.push(Import { path, name, is_public });
    }
}
