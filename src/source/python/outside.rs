//! Names from outside the project, and what the code does with them, kept as symbols.

use std::rc::Rc;

use super::{
    namespace::Namespace,
    value::{Arguments, Value},
};

pub(super) struct Outside {
    /// The dotted name as it was imported, with `()` for each call and `[]` for each subscript: `builtins.str`,
    /// `typing.Annotated[]`, `pydantic.Field()`, `fastmcp.FastMCP().tool`. A union's path is `|`.
    /// `typing_extensions` is written as `typing`.
    pub(super) path: Rc<str>,
    pub(super) form: Form,
    /// The attributes that the project's code has set.
    pub(super) attributes: Rc<Namespace>,
}

pub(super) enum Form {
    Name,
    /// An attribute of something that is not a plain name, such as the result of a call.
    Attribute {
        receiver: Value,
    },
    Call {
        callee: Value,
        arguments: Arguments,
    },
    /// `base[items]`. The base may be a generic class of the project.
    Subscript {
        base: Value,
        items: Vec<Value>,
    },
    /// `A | B | None`, flattened.
    Union(Vec<Value>),
}

impl Outside {
    pub(super) fn is_name(&self) -> bool {
        matches!(self.form, Form::Name)
    }

    pub(super) fn is_builtin(&self) -> bool {
        self.is_name() && self.library() == "builtins"
    }

    /// The first part of the path, such as `pydantic`.
    pub(super) fn library(&self) -> &str {
        self.path.split(['.', '(', '[']).next().unwrap_or_default()
    }

    /// The last part of the path, such as `Field()`. Libraries export one name from several modules.
    pub(super) fn last(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    pub(super) fn arguments(&self) -> Option<&Arguments> {
        match &self.form {
            Form::Call { arguments, .. } => Some(arguments),
            _ => None,
        }
    }

    /// The `x` of `x.method` and of `x.method(...)`.
    pub(super) fn receiver(&self) -> Option<&Value> {
        match &self.form {
            Form::Attribute { receiver } => Some(receiver),
            Form::Call { callee, .. } => match &callee.as_outside()?.form {
                Form::Attribute { receiver } => Some(receiver),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether this is a type, or an instance of a class, and so is not `None`. A class is known by its name.
    pub(super) fn is_object(&self) -> bool {
        let name = self.last();
        let is_class = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let is_marker = self.is_name() && self.library() == "inspect";
        is_class
            || self.is_builtin()
            || is_marker
            || matches!(self.form, Form::Union(_))
            || self.path.starts_with("typing.")
    }
}
