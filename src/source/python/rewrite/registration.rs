//! Adds an option, such as the hints, to the call, decorator or dict that makes a tool.

use ruff_python_ast::{AnyNodeRef, Expr, ExprCall};
use ruff_text_size::{Ranged, TextRange};
use serde_json::{Map, Value as Json};

use super::{
    container::{Container, Form},
    draft::Draft,
    imports::imported_as,
    module::Module,
    names::within,
    sdk::Sdk,
    spelling::{joined, literal, snake_case_field},
};

/// The libraries' functions and classes that take a tool's options as keywords.
const REGISTRARS: [&str; 7] =
    ["tool", "add_tool", "from_function", "mcp_tool", "Tool", "FunctionTool", "dict"];
const OPTIONS: [&str; 2] = ["annotations", "description"];

impl Draft<'_> {
    pub(super) fn add_option(&mut self, key: &str, value: &Json) -> Option<()> {
        let (module, range) = self.project.locate(self.request.registration?.place)?;
        let hints = value.as_object().filter(|_| key == "annotations");
        if !OPTIONS.contains(&key) || (hints.is_some() && !self.takes_hints(&module)) {
            return None;
        }
        if let Some(AnyNodeRef::Decorator(bare)) = module.path_to(range).last() {
            if !is_registrar(&module, &bare.expression) || !self.is_written_for_tool(&module, range) {
                return None;
            }
            let written = match hints {
                Some(hints) => self.hints_argument(&module, hints, range),
                None => literal(value, module.style.quote()),
            };
            self.surround(&module, bare, String::new(), format!("({key}={written})"));
        } else {
            let container = self.registration().filter(|container| !container.has_key(key))?;
            let text = match (container.form, hints) {
                (Form::Call, Some(hints)) => {
                    format!("{key}={}", self.hints_argument(&container.module, hints, container.brackets))
                }
                _ => container.member_text(key, value)?,
            };
            let end = container.members.len();
            self.changes_to(container).added.push((end, text));
        }
        self.summarise_hints(hints.into_iter().flatten().map(|(name, value)| (name.as_str(), value)));
        Some(())
    }

    /// The call or the dict that has this tool's options, and no other tool's.
    pub(super) fn registration(&self) -> Option<Container> {
        let (module, range) = self.project.locate(self.request.registration?.place)?;
        let written = module.expression_at(range)?;
        if written.as_call_expr().is_some_and(|call| unpacks_a_dict(&module, call)) {
            return self.dict_with_name();
        }
        let takes_options = written.as_call_expr().is_none_or(|call| is_registrar(&module, &call.func));
        let container = Container::of(&module, written.into())?;
        let is_plain =
            container.form == Form::Dict || (container.form == Form::Call && !container.has_spread());
        (takes_options && is_plain && self.is_written_for_tool(&module, range)).then_some(container)
    }

    /// The dict in which the tool's name and its schema are written.
    fn dict_with_name(&self) -> Option<Container> {
        let (module, name) = self.project.locate(self.request.tool.node().get("name")?)?;
        let dict = module.path_to(name).into_iter().rfind(|node| node.range() != name)?;
        let container = Container::of(&module, dict).filter(|container| container.form == Form::Dict)?;
        let has_name = container.members[container.position("name")?].value == name;
        (has_name && container.has_key("inputSchema")).then_some(container)
    }

    /// A helper that registers whatever it is given is not one tool's own, even while only one tool uses it.
    fn is_written_for_tool(&self, module: &Module, registration: TextRange) -> bool {
        if self.request.registration.is_none_or(|registration| registration.is_shared) {
            return false;
        }
        let path = module.path_to(registration);
        let function = match path.iter().position(|node| node.is_decorator()) {
            Some(decorator) => {
                path[..decorator].iter().rev().skip(1).find_map(|node| node.as_stmt_function_def())
            }
            None => path.iter().rev().find_map(|node| node.as_stmt_function_def()),
        };
        let Some(function) = function else { return true };
        let is_inside = |key: &&str| {
            let place = self.request.tool.node().get(key).and_then(|node| self.project.locate(node));
            place.is_some_and(|(home, range)| {
                std::ptr::eq(&*home, module) && function.range.contains_range(range)
            })
        };
        let statement = path.iter().rfind(|node| node.is_statement()).map_or(registration, Ranged::range);
        let is_given_a_parameter = function.parameters.iter().any(|parameter| {
            let mentions = within(module.names.mentions(parameter.name()), statement);
            mentions.iter().any(|mention| !module.text()[mention.end().into()..].starts_with('.'))
        });
        !is_given_a_parameter || ["name", "description"].iter().any(is_inside)
    }

    /// Writes `ToolAnnotations(...)`, or a dict if the file or its library prefers one or the class cannot be imported.
    fn hints_argument(&mut self, module: &Module, hints: &Map<String, Json>, at: TextRange) -> String {
        let quote = module.style.quote();
        let has_class = imported_as(module, "mcp.types.ToolAnnotations", at).is_some();
        let is_fastmcp = self.project.sdk_of(module) == Sdk::FastMcp;
        let prefers_dict = module.style.hints_as_dict.holds().unwrap_or(is_fastmcp && !has_class);
        let class =
            if prefers_dict { None } else { self.refer_to(module, "mcp.types", "ToolAnnotations", at) };
        let Some(class) = class else { return literal(&hints.clone().into(), quote) };
        let uses_snake_case = self.uses_snake_case(module);
        let arguments = hints.iter().map(|(name, value)| {
            let name = if uses_snake_case { snake_case_field(name) } else { name };
            format!("{name}={}", literal(value, quote))
        });
        format!("{class}({})", joined(arguments))
    }
}

fn is_registrar(module: &Module, callee: &Expr) -> bool {
    let path = match callee {
        Expr::Attribute(method) => Some(method.attr.to_string()),
        _ => module.names.resolve(callee),
    };
    path.is_some_and(|path| REGISTRARS.contains(&path.rsplit('.').next().unwrap_or_default()))
}

/// Recognises a dict that is turned into a tool, as in `Tool(**definition)` and `Tool.model_validate(definition)`
fn unpacks_a_dict(module: &Module, call: &ExprCall) -> bool {
    match (&*call.func, &call.arguments.args[..], &call.arguments.keywords[..]) {
        (Expr::Attribute(method), [_], []) => &method.attr == "model_validate",
        (callee, [], [only]) => only.arg.is_none() && is_registrar(module, callee),
        _ => false,
    }
}
