//! The entry points for other Rust programs that read files or text.

use std::path::Path;

use crate::{
    config::{self, Config},
    document::{Error, Source, SourceId},
    files::FileSystem,
    lint::Linter,
    load::{Options, load_source},
    model::Server,
};

/// Reads one tool file or OpenAPI document.
///
/// # Errors
///
/// If the file cannot be read, is not valid JSON or YAML, or holds no tool definitions.
pub fn load(path: impl AsRef<Path>) -> Result<Server, Error> {
    load_source(FileSystem::default().open(path.as_ref())?, &Options::default())
}

/// Reads the text of a tool file or an OpenAPI document as if it were saved at `path`, where no file need exist.
///
/// Findings name that path, and an OpenAPI `$ref` to another file is followed from it.
///
/// # Errors
///
/// If the text is not valid JSON or YAML, or holds no tool definitions.
pub fn load_text(path: impl AsRef<Path>, text: &str) -> Result<Server, Error> {
    let source = Source::read(SourceId::file(path.as_ref()), text.as_bytes(), text.len())?;
    load_source(source, &Options::default())
}

impl Linter {
    /// Applies the text of a `toolvet.toml`: its `targets`, `rule-dirs`, `rules`, `ignore` and `max-tokens`.
    ///
    /// `[diff.impact]` applies to [`Linter::diff`].
    ///
    /// The other keys choose inputs and gates, which is up to the caller, so they are only checked. `rule-dirs` are
    /// relative to the working folder. Call [`Linter::with_rule`] first if the config names a rule of your own.
    ///
    /// # Errors
    ///
    /// If the config or one of its rule files is invalid.
    pub fn with_config(mut self, text: &str) -> Result<Self, Error> {
        let source = Source::read(SourceId::file(config::FILE_NAME), text.as_bytes(), text.len())?;
        self.settings = Config::read(source, &FileSystem::default(), &mut self.registry)?.settings;
        self.registry.check_references()?;
        Ok(self)
    }
}
