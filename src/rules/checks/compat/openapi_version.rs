//! Finds a Swagger 2.0 document, which several converters cannot read. See `rules/compat/openapi-version.yaml`.

use crate::{
    model::Server,
    rules::{Context, Problem, Rule},
};

pub(super) struct OpenapiVersion;

impl Rule for OpenapiVersion {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let Some(version) = server.document().get("swagger").filter(|_| server.format.is_converted()) else {
            return;
        };
        context.report_if_limits_broken(context.limits(), |_| {
            Problem::new("the document is written in Swagger 2.0").at(version).same_as(&["refused-document"])
        });
    }
}
