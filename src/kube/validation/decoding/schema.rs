//! The fields and types of a kind.

use crate::kube::validation::releases::FieldHistory;
use crate::syntax::yaml::Field;

#[derive(Debug)]
pub enum FieldType {
    Any,
    Bool,
    Int32,
    Int64,
    Str,
    /// Written in base64.
    Bytes,
    IntOrStr,
    Quantity,
    Time,
    List(Box<FieldType>),
    Map(Box<FieldType>),
    Struct(StructType),
}

#[derive(Debug)]
pub struct StructType {
    /// Kubernetes' name for the type, such as `PodSpec`.
    pub name: &'static str,
    pub members: Vec<StructField>,
}

#[derive(Debug)]
pub struct StructField {
    pub key: &'static str,
    pub field_type: FieldType,
    pub history: Option<FieldHistory>,
    pub refuses_empty: bool,
}

/// A mapping on the way from the root to the field that is being decoded.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The key of the mapping, or of the list that it is an item of.
    pub key: &'a str,
    pub field: Field<'a>,
    pub fields: &'static StructType,
}

impl StructType {
    pub fn member(&self, key: &str) -> Option<&StructField> {
        self.members.iter().find(|member| member.key == key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.members.iter().map(|member| member.key)
    }
}

impl FieldType {
    /// The type of the value, or of each of its items.
    pub fn as_struct(&self) -> Option<&StructType> {
        match self {
            Self::Struct(fields) => Some(fields),
            Self::List(item) => item.as_struct(),
            _ => None,
        }
    }
}
