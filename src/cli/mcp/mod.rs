//! The `mcp` command: toolvet's verbs for a coding agent. It starts no command, and opens no connection.

mod page;
mod verbs;

use std::{env, io, path::Path};

use serde_json::{Value as Json, json};

use super::{
    Exit,
    arguments::{self, Common},
    output::Output,
    run::Run,
};
use crate::{
    config::FILE_NAME,
    document::{Error, Source, Tree, access},
    load,
    model::Server,
    rules::validity,
    serve::{self, Offering},
    text::display::clip,
};

const OFFERING: &str = include_str!("offering.yaml");

struct Verbs<'a> {
    common: &'a Common,
    output: &'a Output,
    offering: Json,
    /// The same tools, for their schemas.
    own: Server,
}

pub(super) fn mcp(common: &Common, arguments: &arguments::Mcp, output: &Output) -> Result<Exit, Error> {
    let unusable =
        |error: io::Error| Error::in_file(arguments.root.display(), format!("cannot be the root: {error}"));
    env::set_current_dir(&arguments.root).and_then(|()| access::confine(Path::new("."))).map_err(unusable)?;
    let mut tree = Tree::default();
    let root = tree.add(Source::new("offering.yaml", OFFERING))?;
    let own = load::load_source(Source::new("offering.yaml", OFFERING), None, &load::Options::default())?;
    let verbs = Verbs { common, output, offering: tree.node(root).read()?, own };
    match serve::serve(&verbs, io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::in_file("mcp", error)),
        _ => Ok(Exit::Passed),
    }
}

impl Offering for Verbs<'_> {
    fn instructions(&self) -> &str {
        self.offering["instructions"].as_str().unwrap_or_default()
    }

    fn tools(&self) -> &Json {
        &self.offering["tools"]
    }

    fn prompts(&self) -> &Json {
        &self.offering["prompts"]
    }

    fn call(&self, name: &str, arguments: &Json) -> Option<Json> {
        let schema = self.own.tools().find(|tool| tool.name() == name)?.input_schema()?;
        let outcome = || {
            let mut tree = Tree::default();
            let given = tree.add(Source::new(name, json!([arguments]).to_string()))?;
            if let Some(Err(reason)) =
                tree.node(given).items().find_map(|given| validity::judge(schema, given))
            {
                return Err(Error::in_file(name, format!("the call {reason}")));
            }
            // It is read for each call, since the agent may have edited it. One above the root is out of reach.
            let config =
                self.common.config.clone().or(Path::new(FILE_NAME).exists().then(|| FILE_NAME.into()));
            verbs::call(&Run::with_config(self.common, self.output, config)?, name, arguments)
        };
        Some(match outcome() {
            Ok(page) => page.result(arguments["offset"].as_f64().unwrap_or_default() as usize),
            Err(error) => page::failure(&error),
        })
    }

    fn prompt(&self, name: &str, arguments: &Json) -> Option<String> {
        let text = self.offering["triage"].as_str().filter(|_| name == "triage")?;
        let path = arguments["path"].as_str().filter(|path| !path.is_empty());
        let scope =
            path.map(|path| format!("\nLimit the work to the path {}.\n", Json::from(clip(path, 500))));
        Some(text.to_owned() + &scope.unwrap_or_default())
    }
}
