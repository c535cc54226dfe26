//! Evaluates a compiled expression.

use super::expr::{Access, CelProgram, Expr};
use super::fault::too_deep;
use super::library::{self, Patterns};
use super::{CelFailure, CelValue, CostBudget, Data, Evaluated, Fault, Origin, operators};
use crate::syntax::limits;

/// Evaluates the expressions of one policy on one object, under one cost limit.
pub struct Evaluator<'a> {
    globals: &'a [CelValue],
    /// Each is evaluated when it is first read.
    variables: &'a [Result<CelProgram, CelFailure>],
    computed: Vec<Option<Evaluated>>,
    pub(super) locals: Vec<CelValue>,
    pub(super) budget: CostBudget,
    patterns: Patterns,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(globals: &'a [CelValue], variables: &'a [Result<CelProgram, CelFailure>]) -> Self {
        Self {
            globals,
            variables,
            computed: vec![None; variables.len()],
            locals: Vec::new(),
            budget: CostBudget(limits::EXPRESSION_COST),
            patterns: Patterns::default(),
            depth: 0,
        }
    }

    /// How much of its cost limit it has used.
    pub fn steps(&self) -> usize {
        limits::EXPRESSION_COST - self.budget.0
    }

    /// An expression that did not compile has no known value.
    pub fn run(&mut self, program: &Result<CelProgram, CelFailure>) -> Evaluated {
        match program {
            Ok(program) => self.run_compiled(program),
            Err(CelFailure::Error(reason) | CelFailure::Unknown(reason)) => Err(Fault::unknown(reason)),
        }
    }

    pub fn run_compiled(&mut self, program: &CelProgram) -> Evaluated {
        let outer = std::mem::take(&mut self.locals);
        let value = self.evaluate(&program.root);
        self.locals = outer;
        value
    }

    pub(super) fn evaluate(&mut self, expr: &Expr) -> Evaluated {
        self.budget.spend(1)?;
        if self.depth == limits::EXPRESSION_NESTING {
            return Err(too_deep().into());
        }
        self.depth += 1;
        let value = self.step(expr);
        self.depth -= 1;
        let value = value?;
        if usize::from(value.known()?.depth) > limits::NESTING + limits::EXPRESSION_NESTING {
            return Err(too_deep().into());
        }
        Ok(value)
    }

    /// Evaluates a condition. The value is returned too, for its origin.
    pub(super) fn test(&mut self, expr: &Expr) -> Evaluated<(bool, CelValue)> {
        let value = self.evaluate(expr)?;
        Ok((value.bool()?, value))
    }

    fn step(&mut self, expr: &Expr) -> Evaluated {
        match expr {
            Expr::Literal(value) => Ok(value.clone()),
            Expr::Global(index) => Ok(self.globals[*index].clone()),
            Expr::Local(index) => Ok(self.locals[*index].clone()),
            Expr::Variable(index) => self.variable(*index),
            Expr::Member(parts, access) => match self.peek(expr) {
                Some((value, origin, cost)) => {
                    let value = value.clone().at(origin);
                    self.budget.spend(cost).map(|()| value)
                }
                None => self.member(parts, *access),
            },
            Expr::Logic(operands, decisive) => self.logic(operands, *decisive),
            Expr::Conditional(parts) => {
                let (holds, condition) = self.test(&parts[0])?;
                Ok(self.evaluate(&parts[if holds { 1 } else { 2 }])?.or_at(condition.origin))
            }
            Expr::List(items) => self.list(items),
            Expr::Map(entries) => self.map(entries),
            Expr::Struct(fields) => fields.evaluate(self),
            Expr::Call(name, arguments) => self.call(name, arguments),
            Expr::Fold(fold) => self.fold(fold),
            // A value that is never read may fail unnoticed.
            Expr::Bind(parts) => match self.evaluate(&parts[0]) {
                Ok(value) => self.with_local(value, &parts[1]),
                Err(fault) => self.with_local(CelValue::unknown("a bound value"), &parts[1]).map_err(|_| fault),
            },
            Expr::OrElse(parts, unwraps) => {
                let optional = self.evaluate(&parts[0])?;
                match content(&optional)? {
                    Some(value) if *unwraps => Ok(value.clone()),
                    Some(_) => Ok(optional),
                    None => Ok(self.evaluate(&parts[1])?.or_at(optional.origin)),
                }
            }
            Expr::AndThen(parts, wraps) => {
                let optional = self.evaluate(&parts[0])?;
                let Some(value) = content(&optional)? else { return Ok(optional) };
                let mapped = self.with_local(value.clone(), &parts[1])?;
                Ok(if *wraps { CelValue::from(Some(mapped)).at(optional.origin) } else { mapped })
            }
        }
    }

    fn with_local(&mut self, value: CelValue, body: &Expr) -> Evaluated {
        self.locals.push(value);
        let result = self.evaluate(body);
        self.locals.pop();
        result
    }

    fn variable(&mut self, index: usize) -> Evaluated {
        if let Some(known) = &self.computed[index] {
            return known.clone();
        }
        let value = self.run(&self.variables[index]);
        self.computed[index] = Some(value.clone());
        value
    }

    /// In CEL, `false && error` and `error && false` are both false, and likewise for `||`.
    fn logic(&mut self, operands: &[Expr; 2], decisive: bool) -> Evaluated {
        let left = self.test(&operands[0]);
        if let Ok((holds, value)) = &left
            && *holds == decisive
        {
            return Ok(value.clone());
        }
        match (left, self.test(&operands[1])) {
            (Ok((_, left)), Ok((_, right))) => Ok(right.or_at(left.origin)),
            (_, Ok((holds, right))) if holds == decisive => Ok(right),
            (_, Err(fault)) if fault.is_unknown() => Err(fault),
            (Err(fault), _) | (_, Err(fault)) => Err(fault),
        }
    }

    /// A shortcut for a chain of fields that all exist, such as `object.spec.containers`, which copies no step.
    /// It gives the value, its origin and the cost of the steps below, just as `member` would.
    fn peek(&self, expr: &Expr) -> Option<(&CelValue, Option<Origin>, usize)> {
        let root = match expr {
            Expr::Global(index) => &self.globals[*index],
            Expr::Local(index) => &self.locals[*index],
            Expr::Member(parts, Access::Plain) => {
                let [operand, Expr::Literal(key)] = &**parts else { return None };
                let ((holder, origin, cost), key) = (self.peek(operand)?, key.as_str()?);
                let (_, found) = holder.entries().iter().find(|(known, _)| known.as_str() == Some(key))?;
                let cost = cost + 2 + operators::search_cost(holder.entries(), key);
                return Some((found, found.origin.or(origin), cost));
            }
            _ => return None,
        };
        Some((root, root.origin, 0))
    }

    fn member(&mut self, parts: &[Expr; 2], access: Access) -> Evaluated {
        let operand = self.evaluate(&parts[0])?;
        let key = self.evaluate(&parts[1])?;
        // After a `?.`, every later step of the chain is optional too.
        let (holder, access) = match (&operand.data, access) {
            (Data::Optional(None), Access::Test) => return Ok(CelValue::from(false).at(operand.origin)),
            (Data::Optional(None), _) => return Ok(operand),
            (Data::Optional(Some(inner)), Access::Plain) => (inner.known()?, Access::Optional),
            (Data::Optional(Some(inner)), _) => (inner.known()?, access),
            _ => (&operand, access),
        };
        let found = match holder.data {
            Data::Map(_) | Data::List(_) => operators::look_up(holder, &key, &mut self.budget)?,
            _ => None,
        };
        let lacking = || holder.origin.map(|origin| origin.lacking(key.as_str())).or(key.origin);
        let origin = found.as_ref().map_or_else(lacking, |found| found.origin.or(holder.origin).or(key.origin));
        match (access, found) {
            (Access::Test, found) => Ok(CelValue::from(found.is_some()).at(origin)),
            (Access::Optional, found) => Ok(CelValue::from(found).at(origin)),
            (Access::Plain, Some(found)) => Ok(found.at(origin)),
            (Access::Plain, None) => Err(missing_member(holder, &key).or_at(origin)),
        }
    }

    /// `None` for an optional entry that has no value.
    pub(super) fn entry(&mut self, expr: &Expr, is_optional: bool) -> Evaluated<Option<CelValue>> {
        let value = self.evaluate(expr)?;
        Ok(if is_optional { content(&value)?.cloned() } else { Some(value) })
    }

    fn list(&mut self, items: &[(Expr, bool)]) -> Evaluated {
        let items = items.iter().filter_map(|(item, is_optional)| self.entry(item, *is_optional).transpose());
        Ok(items.collect::<Evaluated<Vec<_>>>()?.into())
    }

    fn map(&mut self, entries: &[(Expr, Expr, bool)]) -> Evaluated {
        let mut map = Vec::new();
        for (key, value, is_optional) in entries {
            let key = self.evaluate(key)?;
            if let Some(value) = self.entry(value, *is_optional)? {
                match operators::position(&map, &key, &mut self.budget)? {
                    Some(index) => map[index] = (key, value),
                    None => map.push((key, value)),
                }
            }
        }
        Ok(CelValue::map(map))
    }

    fn call(&mut self, name: &str, expressions: &[Expr]) -> Evaluated {
        let mut arguments = Vec::with_capacity(expressions.len());
        for expression in expressions {
            arguments.push(self.evaluate(expression)?);
        }
        let origin = arguments.iter().find_map(|argument| argument.origin);
        let result = operators::apply(name, &arguments, &mut self.budget)
            .unwrap_or_else(|| library::call(name, &arguments, &mut self.budget, &mut self.patterns));
        result.map(|value| value.or_at(origin)).map_err(|fault| fault.or_at(origin))
    }
}

fn missing_member(holder: &CelValue, key: &CelValue) -> Fault {
    match (&holder.data, &key.data) {
        (Data::List(_), _) => Fault::error("index out of bounds"),
        (_, Data::Str(key)) => Fault::error(format!("no such key: {key}")),
        _ => Fault::error("no such key"),
    }
}

fn content(optional: &CelValue) -> Evaluated<Option<&CelValue>> {
    match &optional.data {
        Data::Optional(content) => Ok(content.as_deref()),
        _ => Err(optional.type_error("an optional")),
    }
}
