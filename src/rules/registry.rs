//! The list of all rules, built-in and custom. The engine, the `rules` command and the rule reference all use
//! it.

use std::path::{Path, PathBuf};

use super::{Definition, Rule, checks};
use crate::{
    document::{Cause, Error, Source, SourceId},
    files::{FileSystem, resolve},
    text::display::unknown,
};

/// The file of a built-in rule, as the build embeds it.
struct RuleFile {
    name: &'static str,
    /// What is parsed at start-up: the file without its long prose and its examples.
    json: &'static str,
    why: &'static str,
    evidence: &'static [&'static str],
    text: &'static str,
}

static BUILT_IN: &[RuleFile] = include!(concat!(env!("OUT_DIR"), "/rule_files.rs"));

pub(crate) struct Entry {
    pub(crate) definition: Definition,
    pub(crate) check: Box<dyn Rule>,
}

pub(crate) struct Registry {
    pub(crate) entries: Vec<Entry>,
    /// The canonical paths of the folders that custom rules were read from.
    pub(crate) folders: Vec<PathBuf>,
    /// The entries of those folders that are not rule files.
    pub(crate) skipped_files: Vec<PathBuf>,
}

impl Registry {
    pub(crate) fn built_in() -> Self {
        let mut registry = Self { entries: Vec::new(), folders: Vec::new(), skipped_files: Vec::new() };
        for file in BUILT_IN {
            let id = file.name.rsplit(['/', '.']).nth(1).unwrap_or_default();
            let added = registry.add(Source::new("", file.json), checks::by_id(id));
            let definition = added.expect("the built-in rules are tested");
            definition.source = SourceId::Named(file.name.to_owned());
            definition.why = file.why.into();
            definition.evidence = file.evidence.iter().map(|&source| source.into()).collect();
            definition.text = file.text.into();
        }
        registry.entries.sort_by_key(|entry| entry.definition.category());
        registry
    }

    /// Adds a rule. Its check is `rust_check` if that is given, and otherwise the `assert` in its file.
    pub(crate) fn add(
        &mut self,
        source: Source,
        rust_check: Option<Box<dyn Rule>>,
    ) -> Result<&mut Definition, Error> {
        let missing_check = Error::new(source.id.clone(), "`assert` is missing");
        let (definition, declared) =
            Definition::read(source, |id| self.definitions().any(|known| known.id == id))?;
        let check: Box<dyn Rule> = match (rust_check, declared) {
            (Some(check), _) => check,
            (None, Some(declared)) => Box::new(declared),
            (None, None) => return Err(missing_check),
        };
        Ok(&mut self.entries.push_mut(Entry { definition, check }).definition)
    }

    /// Adds the YAML files in a folder.
    pub(crate) fn add_folder(&mut self, file_system: &FileSystem, folder: &Path) -> Result<(), Error> {
        let mut files = file_system.list(folder).map_err(|error| {
            Error::in_file(folder, Cause::Unreadable(format!("this folder of rules cannot be read: {error}")))
        })?;
        // A flag and the config may name the same folder.
        let canonical = resolve(folder);
        if self.folders.contains(&canonical) {
            return Ok(());
        }
        self.folders.push(canonical);
        // Skip hidden files, because editors and macOS leave hidden copies such as `._rule.yaml`.
        let is_rule_file = |file: &PathBuf| {
            !file_system.is_folder(file)
                && !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
                && file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
        };
        self.skipped_files.extend(files.extract_if(.., |file| !is_rule_file(file)));
        if files.is_empty() {
            return Err(Error::in_file(folder, "this folder holds no `.yaml` rule files"));
        }
        for file in &files {
            self.add(file_system.open(file)?, None)?;
        }
        Ok(())
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.entries.iter().map(|entry| &entry.definition)
    }

    /// The rules that are not built in.
    pub(crate) fn custom_rules(&self) -> impl Iterator<Item = &Definition> {
        self.definitions().skip(BUILT_IN.len())
    }

    /// Checks that each `yields-to` names a rule that exists. Call it after all rules have been added.
    pub(crate) fn check_references(&self) -> Result<(), Error> {
        for rule in self.custom_rules() {
            for (index, id) in rule.yields_to.iter().enumerate() {
                self.find(id).map_err(|cause| rule.error_at(&format!("/yields-to/{index}"), cause))?;
            }
        }
        Ok(())
    }

    /// Finds a rule by its id. The error suggests the most similar id.
    pub(crate) fn find(&self, id: &str) -> Result<&Definition, String> {
        let found = self.definitions().find(|definition| definition.id == id);
        found.ok_or_else(|| unknown("rule", id, self.definitions().map(|definition| definition.id.as_str())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Target;

    #[test]
    fn built_in_rules_are_filed_and_documented() {
        let registry = Registry::built_in();
        for rule in registry.definitions() {
            let file = format!("rules/{}/{}.yaml", rule.category(), rule.id);
            assert!(BUILT_IN.iter().any(|known| known.name == file), "{file} is misplaced");
            assert!(
                ![&*rule.summary, &rule.why, &rule.help].iter().any(|text| text.is_empty()),
                "{file} lacks prose"
            );
            assert!(rule.evidence.len() + Target::limits_of(&rule.id).count() > 0, "{file} lacks evidence");
            assert!(rule.reads.is_some(), "{file} does not say what it reads");
            let last_key = rule.text.lines().rfind(|line| line.starts_with(char::is_alphabetic));
            assert_eq!(last_key, Some("examples:"), "{file} has a key after its examples");
            let examples = rule.examples().unwrap();
            assert!(examples.iter().any(|example| example.is_valid), "{file} lacks a valid example");
            assert!(examples.iter().any(|example| !example.is_valid), "{file} lacks an invalid example");
        }
    }
}
