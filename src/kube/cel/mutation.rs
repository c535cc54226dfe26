//! What a MutatingAdmissionPolicy adds to CEL: `Object{…}` and `JSONPatch{…}`.
//!
//! Both kinds of struct evaluate to a map. A field that is unknown leaves the other fields known.

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, StructExpr, operators};

use super::expr::{Expr, Struct};
use super::{CelFailure, CelValue, Data, Evaluated, Evaluator, Fault};

impl Struct {
    /// `None` for a struct of any other type.
    pub(super) fn compile<'a>(
        written: &'a StructExpr,
        mut lower: impl FnMut(&'a IdedExpr) -> Result<Expr, CelFailure>,
    ) -> Option<Result<Self, CelFailure>> {
        if written.type_name != "JSONPatch" && object_path(written).is_none() {
            return None;
        }
        let mut misnamed = None;
        let mut compiled = Vec::new();
        for field in fields(written) {
            let wanted = format!("{}.{}", written.type_name, field.field);
            if let Some(nested) = nested_structs(&field.value).find(|nested| nested.type_name != wanted)
                && written.type_name != "JSONPatch"
            {
                misnamed = Some((nested.type_name.clone(), wanted));
            }
            compiled.push(lower(&field.value).map(|value| (field.field.clone(), value, field.optional)));
        }
        Some(compiled.into_iter().collect::<Result<_, _>>().map(|fields| Self { fields, misnamed }))
    }

    pub(super) fn evaluate(&self, evaluator: &mut Evaluator<'_>) -> Evaluated {
        if let Some((found, wanted)) = &self.misnamed {
            return Err(Fault::error(format!("unexpected type name {found}, expected {wanted}")));
        }
        let mut entries = Vec::new();
        for (name, expression, is_optional) in &self.fields {
            let value = match evaluator.entry(expression, *is_optional) {
                Err(fault) if fault.is_unknown() && !fault.is_past_cost_limit() => Some(unknown_value(&fault)),
                other => other?,
            };
            entries.extend(value.map(|value| (name.as_str(), value)));
        }
        Ok(CelValue::object(entries))
    }
}

/// The fields that the struct itself sets, as JSON pointers. `*` stands for a part that is computed.
pub(super) fn written_paths(written: &StructExpr) -> Vec<String> {
    let Some(path) = object_path(written) else {
        let is_move = fields(written).any(|field| field.field == "op" && pattern(&field.value) == "move");
        let paths = fields(written).filter(|field| field.field == "path" || is_move && field.field == "from");
        return paths.map(|field| pattern(&field.value)).collect();
    };
    let leaves = fields(written).filter(|field| !builds_structs(&field.value));
    leaves.map(|field| format!("{}/{}", path.replace('.', "/"), field.field)).collect()
}

/// What follows `Object` in the type's name.
fn object_path(written: &StructExpr) -> Option<&str> {
    written.type_name.strip_prefix("Object").filter(|path| path.is_empty() || path.starts_with('.'))
}

fn fields(written: &StructExpr) -> impl Iterator<Item = &ast::StructFieldExpr> {
    written.entries.iter().filter_map(|entry| match &entry.expr {
        EntryExpr::StructField(field) => Some(field),
        EntryExpr::MapEntry(_) => None,
    })
}

/// The value, or its items, as far as they are structs.
fn nested_structs(value: &IdedExpr) -> impl Iterator<Item = &StructExpr> {
    let items = if let ast::Expr::List(list) = &value.expr { &list.elements } else { std::slice::from_ref(value) };
    items.iter().filter_map(|item| if let ast::Expr::Struct(nested) = &item.expr { Some(nested) } else { None })
}

/// Whether the value is made of structs, which then tell which fields are set.
fn builds_structs(value: &IdedExpr) -> bool {
    match &value.expr {
        ast::Expr::Comprehension(comprehension) => builds_structs(&comprehension.loop_step),
        ast::Expr::Call(call) => call.args.iter().any(builds_structs),
        _ => nested_structs(value).next().is_some(),
    }
}

fn pattern(path: &IdedExpr) -> String {
    match &path.expr {
        ast::Expr::Literal(LiteralValue::String(text)) => text.inner().to_owned(),
        ast::Expr::Call(call) if call.func_name == operators::ADD => call.args.iter().map(pattern).collect(),
        _ => "*".to_owned(),
    }
}

fn unknown_value(fault: &Fault) -> CelValue {
    Data::Unknown(fault.dependency().unwrap_or("an expression that kschedlint does not evaluate")).into()
}
