//! The keywords that OpenAPI shares with JSON Schema. The `boon` crate checks them.

use std::collections::BTreeSet;
use std::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, LazyLock};

use boon::{Compiler, ErrorKind, Format, InstanceToken, SchemaIndex, Schemas, ValidationError};
use serde_json::{Map, Value as Json, json};

use super::fault::{CustomFault, CustomPath, CustomProblem, CustomStep};
use super::structure::Structure;
use crate::kube::cel::{CelValue, Data};
use crate::kube::shared_results::SharedResults;
use crate::kube::strfmt::{has_format, translate_pattern};
use crate::syntax::yaml::Field;

/// These mean the same in both. `$ref` is never copied, so the library has nothing to load.
const COPIED: [&str; 7] = ["enum", "maxItems", "maxLength", "maxProperties", "minItems", "minLength", "minProperties"];

/// The library takes a plain function for each format, under a name that is not one of its own.
macro_rules! formats {
    ($($name:literal)*) => {
        [$(Format { name: concat!("go:", $name), func: |value| check_format($name, value) }),*]
    };
}

const FORMATS: [Format; 18] = formats!("bsonobjectid" "byte" "cidr" "date" "datetime" "duration" "email" "hexcolor"
    "hostname" "ipv4" "ipv6" "mac" "uri" "uuid" "uuid3" "uuid4" "uuid5" "password");

fn check_format(name: &str, value: &Json) -> Result<(), Box<dyn Error>> {
    if value.as_str().and_then(|text| has_format(name, text)) == Some(false) { Err(name.into()) } else { Ok(()) }
}

type CompiledSchema = Option<Arc<(Schemas, SchemaIndex)>>;

/// By the hash of the schema, since many targets have the same definitions.
static COMPILED: LazyLock<SharedResults<u64, CompiledSchema>> = LazyLock::new(SharedResults::default);

/// Only the parts that the object has are compiled, one field of `spec` at a time: most of a large schema is unused.
pub fn check<'a>(object: &CelValue, schema: Structure<'a>) -> Vec<CustomFault<'a>> {
    let mut found = Vec::new();
    check_part(object, schema, CustomPath::default(), &mut found);
    found
}

/// Down to this level, each property is compiled by itself.
const SEPARATE_LEVELS: usize = 2;

fn check_part<'a>(value: &CelValue, schema: Structure<'a>, path: CustomPath, found: &mut Vec<CustomFault<'a>>) {
    let is_split = path.0.len() < SEPARATE_LEVELS;
    let translated = translate(schema.0, !is_split);
    let mut hasher = DefaultHasher::new();
    hasher.write(translated.to_string().as_bytes());
    match COMPILED.get(&hasher.finish(), || compile(translated)) {
        Some(compiled) => {
            let instance = value.to_json();
            if let Err(error) = compiled.0.validate(&instance, compiled.1) {
                collect(&error, value, schema, &path, found);
            }
        }
        None => {
            let problem = CustomProblem::Undecided(schema.0, "kschedlint cannot read this schema".to_owned());
            found.push(CustomFault { path: path.clone(), schema, problem });
        }
    }
    for (key, below) in if is_split { value.entries() } else { &[] } {
        if let Some(key) = key.as_str()
            && let Some(property) = schema.property(key)
        {
            check_part(below, property, path.key(key), found);
        }
    }
}

fn compile(schema: Json) -> CompiledSchema {
    const URL: &str = "urn:kschedlint:schema";
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.enable_format_assertions();
    FORMATS.into_iter().for_each(|format| compiler.register_format(format));
    compiler.add_resource(URL, schema).ok()?;
    let index = compiler.compile(URL, &mut schemas).ok()?;
    Some(Arc::new((schemas, index)))
}

/// From OpenAPI 3.0, as Kubernetes reads it, to JSON Schema 2020-12.
fn translate(schema: Field<'_>, with_properties: bool) -> Json {
    let whole = |schema| translate(schema, true);
    let mut translated = Map::new();
    for (keyword, value) in schema.entries().filter(|(_, value)| value.is_set()) {
        let exclusive = |key: &'static str| if schema.get(key).is_true() { key } else { keyword };
        let (keyword, value) = match keyword {
            "enum" | "allOf" | "anyOf" | "oneOf" if value.items().len() == 0 => continue,
            "type" if !value.text().is_empty() => (keyword, value.node().to_json()),
            "x-kubernetes-int-or-string" if value.is_true() => ("type", json!(["integer", "string"])),
            "minimum" => (exclusive("exclusiveMinimum"), value.node().to_json()),
            "maximum" => (exclusive("exclusiveMaximum"), value.node().to_json()),
            // Go allows for rounding in a fraction.
            "multipleOf" if value.int().is_some() => (keyword, value.node().to_json()),
            "required" => (keyword, json!(value.items().map(Field::text).collect::<BTreeSet<_>>())),
            "pattern" => (keyword, translate_pattern(value.text()).map_or(Json::Null, Json::from)),
            "format" => (keyword, json!(format!("go:{}", value.text().replace('-', "")))),
            "properties" if with_properties => (keyword, value.entries().map(|(key, it)| (key, whole(it))).collect()),
            // It never stands beside `properties`, unless it is true.
            "additionalProperties" if value.bool().is_none() => (keyword, whole(value)),
            "items" | "not" => (keyword, whole(value)),
            "allOf" | "anyOf" | "oneOf" => (keyword, value.items().map(whole).collect()),
            _ if COPIED.contains(&keyword) => (keyword, value.node().to_json()),
            _ => continue,
        };
        translated.insert(keyword.to_owned(), value);
    }
    if schema.get("nullable").is_true() {
        json!({"if": {"type": "null"}, "else": translated})
    } else {
        translated.into()
    }
}

/// `value` and `schema` are those of the part, which is at `base`.
fn collect<'a>(
    error: &ValidationError<'_, '_>,
    value: &CelValue,
    schema: Structure<'a>,
    base: &CustomPath,
    found: &mut Vec<CustomFault<'a>>,
) {
    let step = |token: &InstanceToken<'_>| match token {
        InstanceToken::Prop(key) => CustomStep::Key(key.to_string()),
        InstanceToken::Item(index) => CustomStep::Index(*index),
    };
    let within = CustomPath(error.instance_location.tokens.iter().map(step).collect());
    let Some(own) = within.value(value).filter(|own| !matches!(own.data, Data::Unknown(_))) else { return };
    let keyword = |keyword| vec![CustomProblem::Keyword(keyword)];
    let problems = match &error.kind {
        // kube-openapi lets a list pass for a string that has a format.
        ErrorKind::Type { .. } if matches!(own.data, Data::List(_)) && is_formatted(within.schema(schema)) => return,
        ErrorKind::Type { .. } => vec![CustomProblem::WrongType],
        ErrorKind::Required { want } => want.iter().map(|key| CustomProblem::Missing((*key).to_owned())).collect(),
        ErrorKind::Pattern { .. } => keyword("pattern"),
        ErrorKind::Format { .. } => keyword("format"),
        ErrorKind::MinLength { .. } => keyword("minLength"),
        ErrorKind::MaxLength { .. } => keyword("maxLength"),
        ErrorKind::MinItems { .. } => keyword("minItems"),
        ErrorKind::MaxItems { .. } => keyword("maxItems"),
        ErrorKind::MinProperties { .. } => keyword("minProperties"),
        ErrorKind::MaxProperties { .. } => keyword("maxProperties"),
        ErrorKind::Minimum { .. } | ErrorKind::ExclusiveMinimum { .. } => keyword("minimum"),
        ErrorKind::Maximum { .. } | ErrorKind::ExclusiveMaximum { .. } => keyword("maximum"),
        ErrorKind::MultipleOf { .. } => keyword("multipleOf"),
        ErrorKind::Enum { .. } | ErrorKind::Not | ErrorKind::AnyOf | ErrorKind::OneOf(_) if own.holds_unknown() => {
            return;
        }
        ErrorKind::Enum { .. } => keyword("enum"),
        ErrorKind::Not => keyword("not"),
        ErrorKind::OneOf(Some(_)) => keyword("oneOf"),
        ErrorKind::AnyOf | ErrorKind::OneOf(None) => vec![CustomProblem::NoAlternative(needed_fields(error))],
        _ => return error.causes.iter().for_each(|cause| collect(cause, value, schema, base, found)),
    };
    let (path, schema) = (CustomPath([&base.0[..], &within.0].concat()), within.schema(schema));
    found.extend(problems.into_iter().map(|problem| CustomFault { path: path.clone(), schema, problem }));
}

fn is_formatted(schema: Structure<'_>) -> bool {
    schema.type_name() == "string" && schema.0.get("format").is_set()
}

/// Empty unless each alternative only lacks a field.
fn needed_fields(error: &ValidationError<'_, '_>) -> Vec<String> {
    let lacking = |cause: &ValidationError<'_, '_>| match &cause.kind {
        ErrorKind::Required { want } if want.len() == 1 => Some(want[0].to_owned()),
        _ => None,
    };
    error.causes.iter().map(lacking).collect::<Option<_>>().unwrap_or_default()
}
