//! Values, each with the place in the manifest that it came from.

use std::sync::Arc;

use super::{Fault, Opaque, Origin, Presence};
use crate::kube::{Quantity, Sym};
use crate::syntax::yaml::{self, Field};

pub type Evaluated<T = CelValue> = Result<T, Fault>;

#[derive(Clone, Debug)]
pub struct CelValue {
    pub data: Data,
    pub origin: Option<Origin>,
    /// How deeply an expression has nested it. This is limited, because dropping a value recurses.
    pub(super) depth: u16,
    /// It is a list of a custom resource whose order does not count: a set or a map list.
    pub(super) is_unordered: bool,
}

#[derive(Clone, Debug)]
pub enum Data {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Str(Arc<str>),
    Bytes(Arc<[u8]>),
    List(Arc<Vec<CelValue>>),
    Map(Arc<Map>),
    Optional(Option<Arc<CelValue>>),
    /// In nanoseconds.
    Duration(i64),
    Opaque(Arc<Opaque>),
    /// With the power of ten that Go holds it in, which `isInteger` depends on.
    Quantity(Arc<Quantity>, Option<i8>),
    /// It has no build metadata, which does not count in comparisons.
    Semver(Arc<semver::Version>),
    Type(&'static str),
    /// A value that the inputs don't state, with a description such as "the user who applies the object".
    Unknown(&'static str),
}

#[derive(Clone, Debug)]
pub struct Map {
    pub entries: Vec<(CelValue, CelValue)>,
    pub missing: Missing,
}

/// What a key that a map does not list stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    Nothing,
    /// The map may have more keys.
    Unknown(&'static str),
    EmptyMap,
}

impl From<Data> for CelValue {
    #[inline]
    fn from(data: Data) -> Self {
        let below = match &data {
            Data::List(items) => items.iter().map(|item| item.depth).max(),
            Data::Map(map) => map.entries.iter().map(|(_, value)| value.depth).max(),
            Data::Optional(Some(value)) => Some(value.depth),
            _ => None,
        };
        Self { data, origin: None, depth: below.map_or(0, |depth| depth.saturating_add(1)), is_unordered: false }
    }
}

macro_rules! conversions {
    ($($source:ty => |$name:ident| $data:expr,)*) => {$(
        impl From<$source> for CelValue {
            fn from($name: $source) -> Self {
                $data.into()
            }
        }
    )*};
}

conversions! {
    bool => |value| Data::Bool(value),
    i64 => |number| Data::Int(number),
    f64 => |number| Data::Double(number),
    &str => |text| Data::Str(text.into()),
    String => |text| Data::Str(text.into()),
    Sym => |text| Data::Str(text.as_str().into()),
    Opaque => |value| Data::Opaque(Arc::new(value)),
    Vec<CelValue> => |items| Data::List(Arc::new(items)),
    Option<CelValue> => |value| Data::Optional(value.map(Arc::new)),
}

impl CelValue {
    pub const NULL: Self = Self { data: Data::Null, origin: None, depth: 0, is_unordered: false };

    pub fn unknown(what: &'static str) -> Self {
        Data::Unknown(what).into()
    }

    pub fn placeholder() -> Self {
        Self::unknown("a placeholder")
    }

    pub fn object<'k>(fields: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        Self::map(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    pub fn map(entries: Vec<(Self, Self)>) -> Self {
        Data::Map(Arc::new(Map { entries, missing: Missing::Nothing })).into()
    }

    /// With `traced`, each value gets its field as its origin. For a list or a map, that is the key.
    pub fn read(field: Field<'_>, traced: bool) -> Self {
        let at = |span| if traced { Some(Origin { span, presence: Presence::Written }) } else { None };
        let (value, span) = match field.value() {
            yaml::Value::Null => (Self::NULL, field.span()),
            yaml::Value::Bool(value) => ((*value).into(), field.span()),
            yaml::Value::Int(number) => ((*number).into(), field.span()),
            yaml::Value::Float(number) => ((*number).into(), field.span()),
            yaml::Value::Str(text) => (text.as_str().into(), field.span()),
            yaml::Value::List(_) => {
                (field.items().map(|item| Self::read(item, traced)).collect::<Vec<_>>().into(), field.key_span())
            }
            yaml::Value::Map(_) => {
                let entry = |(key, value): (&str, Field<'_>)| {
                    (Self::from(key).at(at(value.key_span())), Self::read(value, traced))
                };
                (Self::map(field.entries().map(entry).collect()), field.key_span())
            }
        };
        value.at(at(span))
    }

    pub fn at(self, origin: Option<Origin>) -> Self {
        Self { origin, ..self }
    }

    pub(super) fn or_at(self, origin: Option<Origin>) -> Self {
        Self { origin: self.origin.or(origin), ..self }
    }

    pub fn with_missing(mut self, missing: Missing) -> Self {
        if let Data::Map(map) = &mut self.data {
            Arc::make_mut(map).missing = missing;
        }
        self
    }

    pub fn unordered(self) -> Self {
        Self { is_unordered: true, ..self }
    }

    pub(super) fn opaque(&self) -> Option<&Opaque> {
        match &self.data {
            Data::Opaque(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The field of an object. Null if it is absent.
    pub fn get(&self, key: &str) -> &Self {
        static NULL: CelValue = CelValue::NULL;
        self.entries().iter().find(|(known, _)| known.as_str() == Some(key)).map_or(&NULL, |(_, value)| value)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self.data, Data::Bool(true))
    }

    pub fn entries(&self) -> &[(Self, Self)] {
        match &self.data {
            Data::Map(map) => &map.entries,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Self] {
        match &self.data {
            Data::List(items) => items,
            _ => &[],
        }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Self>> {
        match &mut self.data {
            Data::List(items) => Some(Arc::make_mut(items)),
            _ => None,
        }
    }

    pub fn entries_mut(&mut self) -> Option<&mut Vec<(Self, Self)>> {
        match &mut self.data {
            Data::Map(map) => Some(&mut Arc::make_mut(map).entries),
            _ => None,
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match &self.data {
            Data::Null => "null_type",
            Data::Duration(_) => "google.protobuf.Duration",
            Data::Opaque(value) => value.type_name(),
            Data::Bool(_) => "bool",
            Data::Int(_) => "int",
            Data::Uint(_) => "uint",
            Data::Double(_) => "double",
            Data::Str(_) => "string",
            Data::Bytes(_) => "bytes",
            Data::List(_) => "list",
            Data::Map(_) => "map",
            Data::Optional(_) => "optional_type",
            Data::Quantity(..) => "kubernetes.Quantity",
            Data::Semver(_) => "kubernetes.Semver",
            Data::Type(_) => "type",
            Data::Unknown(_) => "dyn",
        }
    }

    /// The value, or a fault if it is unknown.
    pub fn known(&self) -> Evaluated<&Self> {
        match self.data {
            Data::Unknown(what) => Err(Fault::depending_on(what).or_at(self.origin)),
            _ => Ok(self),
        }
    }

    /// The fault of giving this value to something that takes another type.
    pub(super) fn type_error(&self, wanted: &str) -> Fault {
        let error = || Fault::error(format!("no such overload: expected {wanted}, found {}", self.type_name()));
        self.known().err().unwrap_or_else(error).or_at(self.origin)
    }

    pub fn bool(&self) -> Evaluated<bool> {
        match self.data {
            Data::Bool(value) => Ok(value),
            _ => Err(self.type_error("bool")),
        }
    }

    pub(super) fn int(&self) -> Evaluated<i64> {
        match self.data {
            Data::Int(number) => Ok(number),
            _ => Err(self.type_error("int")),
        }
    }

    pub fn list(&self) -> Evaluated<&[Self]> {
        if matches!(self.data, Data::List(_)) { Ok(self.items()) } else { Err(self.type_error("a list")) }
    }

    pub fn text(&self) -> Evaluated<&str> {
        self.as_str().ok_or_else(|| self.type_error("string"))
    }
}
