//! The flags that choose tools.

use std::path::PathBuf;

use clap::Args;

use crate::{
    document::Error,
    load::{Criterion, Mark, Overlays, Pattern, Select, split_list},
    model::Converter,
};

const HEADING: &str = "Choosing tools (repeat a flag for several values)";

#[derive(Args)]
pub(in crate::cli) struct Choosing {
    /// Keep only the tools with such a name or `operationId`. For `fix`, a rule's id limits the fixes instead
    #[arg(long, value_name = "GLOB", help_heading = HEADING)]
    only: Vec<String>,
    /// Leave out the tools with such a name or `operationId`
    #[arg(long, value_name = "GLOB", help_heading = HEADING)]
    skip: Vec<String>,
    /// Keep only the OpenAPI operations with this tag
    #[arg(long, value_name = "TAG", help_heading = HEADING)]
    tag: Vec<String>,
    /// Keep only the OpenAPI operations with such a path
    #[arg(long, value_name = "GLOB", help_heading = HEADING)]
    path: Vec<String>,
    /// Keep only the OpenAPI operations with this HTTP method
    #[arg(long, value_name = "METHOD", help_heading = HEADING)]
    method: Vec<String>,
    /// Let this mark in an OpenAPI document choose, name and describe its operations
    #[arg(long, value_name = "MARK", value_delimiter = ',', help_heading = HEADING)]
    mark: Vec<Mark>,
    /// Apply this OpenAPI overlay first; repeat the flag to apply several in order
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    overlay: Vec<PathBuf>,
    /// Make the tools of an OpenAPI document as this program does
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    converter: Option<Converter>,
}

impl Choosing {
    pub(super) fn select(&self) -> Result<Select, Error> {
        let flags = [
            ("--only", Criterion::Only, &self.only),
            ("--skip", Criterion::Skip, &self.skip),
            ("--tag", Criterion::Tag, &self.tag),
            ("--path", Criterion::Path, &self.path),
            ("--method", Criterion::Method, &self.method),
        ];
        let mut patterns: Vec<Pattern> = Vec::new();
        for (flag, criterion, values) in flags {
            for text in values.iter().flat_map(|value| split_list(value)) {
                patterns.push(Pattern::new(criterion, text, |cause| Error::usage(flag, cause))?);
            }
        }
        let overlays = Overlays { paths: self.overlay.clone(), ..Overlays::default() };
        Ok(Select { patterns, overlays, marks: self.mark.clone(), converter: self.converter })
    }
}
