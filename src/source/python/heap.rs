//! Makes values that hold other values, and frees them without recursion even if they form cycles.

use std::{cell::RefCell, rc::Rc};

use super::{
    collections::{Dict, Entry, Item, Key, List, ListKind},
    evaluator::Evaluator,
    namespace::Namespace,
    objects::{Body, Function},
    outside::{Form, Outside},
    value::{Arguments, Kind, Value},
};
use crate::source::{
    Span,
    budget::{MAX_ITEMS, MAX_STRING_BYTES},
};

/// A longer chain of attributes and calls on something from a library is unknown.
const MAX_PATH_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Heap {
    namespaces: Vec<Rc<Namespace>>,
    objects: Vec<Kind>,
}

impl Drop for Heap {
    fn drop(&mut self) {
        self.namespaces.iter().for_each(|namespace| namespace.clear());
        for object in &self.objects {
            match object {
                Kind::List(list) => drop(list.items.take()),
                Kind::Dict(dict) => drop(dict.entries.take()),
                Kind::Instance(instance) => drop(instance.outside_part.take()),
                _ => {}
            }
        }
        // The remaining objects refer only to older ones. Dropping the newest first avoids a deep chain of
        // recursive drops.
        while self.objects.pop().is_some() {}
    }
}

impl Evaluator<'_> {
    pub(super) fn allocate(&mut self, kind: Kind, span: Span) -> Value {
        self.heap.objects.push(kind.clone());
        Value::new(kind, span)
    }

    /// The entry with this key in each dict that the code has made, with that dict.
    pub(super) fn entries_named(&mut self, key: &str) -> Vec<(Rc<Dict>, Entry)> {
        if !self.spend_on_scan(self.heap.objects.len()) {
            return Vec::new();
        }
        let key = Key::Str(key.into());
        let entry_in = |object: &Kind| match object {
            Kind::Dict(dict) => Some((Rc::clone(dict), dict.entries.borrow().get(&key)?.clone())),
            _ => None,
        };
        self.heap.objects.iter().filter_map(entry_in).collect()
    }

    pub(super) fn namespace(&mut self) -> Rc<Namespace> {
        let namespace = Rc::new(Namespace::new(self.branches.now()));
        self.heap.namespaces.push(Rc::clone(&namespace));
        namespace
    }

    /// A string that the code has built.
    pub(super) fn string(&mut self, text: &str, span: Span) -> Value {
        if self.allows_text(text.len(), span) { Value::string(text, span) } else { Value::unknown(span) }
    }

    /// Counts the work of building a string, and says whether it is within the limits.
    pub(super) fn allows_text(&mut self, bytes: usize, span: Span) -> bool {
        if bytes > MAX_STRING_BYTES {
            self.warn(span, format!("a string is past the limit of {} MiB", MAX_STRING_BYTES >> 20));
            return false;
        }
        self.spend_on_text(bytes)
    }

    /// Says whether a collection of this size is within the limit.
    pub(super) fn allows_items(&mut self, count: usize, span: Span) -> bool {
        if count > MAX_ITEMS {
            self.warn(span, format!("a collection is past the limit of {MAX_ITEMS} items"));
        }
        count <= MAX_ITEMS
    }

    pub(super) fn list(&mut self, values: Vec<Value>, span: Span) -> Value {
        self.collection(ListKind::List, values.into_iter().map(Item::certain).collect(), span)
    }

    pub(super) fn tuple(&mut self, values: Vec<Value>, span: Span) -> Value {
        self.collection(ListKind::Tuple, values.into_iter().map(Item::certain).collect(), span)
    }

    pub(super) fn collection(&mut self, kind: ListKind, items: Vec<Item>, span: Span) -> Value {
        if !self.allows_items(items.len(), span) || !self.spend(items.len()) {
            return Value::unknown(span);
        }
        let items = if kind == ListKind::Set { Item::distinct(items) } else { items };
        let list = List { kind, created: self.branches.now(), items: RefCell::new(items) };
        self.allocate(Kind::List(Rc::new(list)), span)
    }

    pub(super) fn dict(&mut self, entries: Vec<Entry>, span: Span) -> Value {
        self.default_dict(None, entries, span)
    }

    pub(super) fn default_dict(&mut self, factory: Option<Value>, entries: Vec<Entry>, span: Span) -> Value {
        let created = self.branches.now();
        let dict = Rc::new(Dict { created, entries: RefCell::default(), default_factory: factory });
        dict.entries.borrow_mut().reserve_exact(entries.len());
        for entry in entries {
            self.insert(&dict, entry);
        }
        self.allocate(Kind::Dict(dict), span)
    }

    /// A dict whose keys are names.
    pub(super) fn record(&mut self, members: Vec<(Rc<str>, Value)>, span: Span) -> Value {
        let entry =
            |(name, value): (Rc<str>, Value)| Entry::certain(Value::new(Kind::Str(name), value.span), value);
        self.dict(members.into_iter().map(entry).collect(), span)
    }

    pub(super) fn function(&mut self, body: Body, attributes: Rc<Namespace>, span: Span) -> Value {
        self.allocate(Kind::Function(Rc::new(Function { body, attributes })), span)
    }

    pub(super) fn outside(&mut self, path: &str, form: Form, span: Span) -> Value {
        if path.len() > MAX_PATH_BYTES {
            return Value::unknown(span);
        }
        let outside = Outside { path: path.into(), form, attributes: self.namespace() };
        self.allocate(Kind::Outside(Rc::new(outside)), span)
    }

    /// The result of a call that is not followed, as a symbol.
    pub(super) fn outside_call(&mut self, callee: &Value, arguments: Arguments) -> Value {
        let span = arguments.span;
        let Some(outside) = callee.as_outside() else { return Value::unknown(span) };
        self.outside(&format!("{}()", outside.path), Form::Call { callee: callee.clone(), arguments }, span)
    }
}
