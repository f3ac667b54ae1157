//! Finds `servers` from which a converter cannot build the right address. See `rules/compat/server-url.yaml`.

use crate::{
    document::Node,
    model::{Server, Tool},
    rules::{Context, Problem, Rule},
    text::display::code,
};

pub(super) struct ServerUrl;

impl Rule for ServerUrl {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let uses_main_server = |tool: Tool<'_>| tool.operation().is_some_and(|call| call.servers.is_none());
        if !server.tools().any(uses_main_server) || server.document().has("swagger") {
            return;
        }
        let (case, node, message) = match main_url(server) {
            None => ("missing", server.node(server.list), "the document has no `servers`".to_owned()),
            Some((node, url)) if url.starts_with("http://") => {
                ("insecure", node, format!("the server {} does not use HTTPS", code(url)))
            }
            Some((node, "")) => ("relative", node, "the URL of the server is empty".to_owned()),
            // A variable may hold the scheme and the host.
            Some((node, url)) if !url.contains("://") && !url.starts_with('{') => {
                ("relative", node, format!("the server {} has no scheme and host", code(url)))
            }
            Some(_) => return,
        };
        context.report_if_limits_broken(context.limits_for_case(case), |_| Problem::new(message).at(node));
    }

    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let own = tool.operation().and_then(|operation| operation.servers).map(|id| tool.server.node(id));
        let (Some(own), Some((_, main))) = (own, main_url(tool.server)) else { return };
        let is_main = |url: &str| url.trim_end_matches('/') == main.trim_end_matches('/');
        let urls: Vec<&str> = own.items().filter_map(|server| server.str_at("url")).collect();
        if urls.is_empty() || urls.iter().any(|url| is_main(url)) {
            return;
        }
        context.report_if_limits_broken(context.limits_for_case("own"), |context| {
            Problem::new(format!("{} has a server of its own, {}", context.label(), code(urls[0])))
                .help(
                    "Convert the operations of each server separately, or have the converter route this one.",
                )
                .at(own)
                .field("servers")
                .habit("have a server of their own")
        });
    }
}

/// The document's first server, which is the one that converters use.
fn main_url(server: &Server) -> Option<(Node<'_>, &str)> {
    let url = server.document().items_at("servers").next()?.get("url")?;
    Some((url, url.as_str()?))
}
