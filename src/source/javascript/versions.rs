//! Finds which version of a library a package runs with, from its manifest and its lock file.

use std::{path::Path, rc::Rc};

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use crate::source::package::{File, Package};

const LOCK_FILES: [&str; 5] =
    ["npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];
const DEPENDENCY_TABLES: [&str; 5] =
    ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies", "imports"];

/// Major, minor and patch. A part that a range leaves open is `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version(pub(super) u32, pub(super) u32, pub(super) u32);

impl Version {
    pub(super) const NEWEST: Self = Self(u32::MAX, u32::MAX, u32::MAX);

    /// Reads the numbers at the start of the text. `1.2` and `1.2.x` leave the patch open.
    fn parse(text: &str) -> Option<Self> {
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let mut parts = text[..end].split('.').map_while(|part| part.parse().ok());
        Some(Self(parts.next()?, parts.next().unwrap_or(u32::MAX), parts.next().unwrap_or(u32::MAX)))
    }

    /// The newest version that is older than this one. An open part counts as zero, as it does in `<4`.
    fn previous(self) -> Self {
        let closed = |part| if part == u32::MAX { 0 } else { part };
        match (self.0, closed(self.1), closed(self.2)) {
            (major, 0, 0) => Self(major.saturating_sub(1), u32::MAX, u32::MAX),
            (major, minor, 0) => Self(major, minor - 1, u32::MAX),
            (major, minor, patch) => Self(major, minor, patch - 1),
        }
    }
}

/// The package's dependencies, which are read when a version is first needed.
#[derive(Default)]
pub(super) struct Versions {
    dependencies: Option<Dependencies>,
    answers: FxHashMap<String, Option<Version>>,
}

#[derive(Default)]
struct Dependencies {
    /// The range of each dependency, from the nearest manifest that has it.
    ranges: FxHashMap<String, String>,
    /// The dependencies that come with the package when it is installed from a registry.
    installed: FxHashSet<String>,
    lock: Option<Lock>,
}

struct Lock {
    file: Rc<File>,
    /// The path from the lock file's folder to the package, which is empty outside a workspace.
    member: String,
}

impl Versions {
    /// The locked version of a library, or else the newest that the manifest allows. Returns `None` if
    /// neither says.
    pub(super) fn version_of(&mut self, package: &Package<'_>, library: &str) -> Option<Version> {
        if let Some(answer) = self.answers.get(library) {
            return *answer;
        }
        let answer = self.dependencies(package).version_of(library);
        self.answers.insert(library.to_owned(), answer);
        answer
    }

    /// Whether those who install the package get `library` only through `provider`, since the manifest lists it
    /// for development alone. A lock file shows a checkout, where the listed version is the one that runs.
    pub(super) fn is_left_to(&mut self, package: &Package<'_>, library: &str, provider: &str) -> bool {
        let Dependencies { installed, lock, .. } = self.dependencies(package);
        lock.is_none() && installed.contains(provider) && !installed.contains(library)
    }

    fn dependencies(&mut self, package: &Package<'_>) -> &Dependencies {
        self.dependencies.get_or_insert_with(|| Dependencies::read(package))
    }
}

impl Evaluator<'_> {
    pub(super) fn version_of(&mut self, library: &str) -> Option<Version> {
        self.versions.version_of(self.package, library)
    }

    /// Whether a manifest lists the library as a dependency.
    pub(super) fn depends_on(&mut self, library: &str) -> bool {
        self.versions.dependencies(self.package).ranges.contains_key(library)
    }
}

/// The version in the nearest `node_modules`, which may be older than the newest that the manifest allows.
pub(super) fn installed_version(package: &Package<'_>, library: &str) -> Option<Version> {
    let manifest_in =
        |folder: &Path| package.open(&folder.join("node_modules").join(library).join("package.json"));
    let manifest = package.folder.ancestors().find_map(manifest_in)?;
    Version::parse(serde_json::from_str::<serde_json::Value>(&manifest.text).ok()?["version"].as_str()?)
}

impl Dependencies {
    fn read(package: &Package<'_>) -> Self {
        let mut dependencies = Self::default();
        for folder in package.folder.ancestors() {
            for manifest in ["package.json", "deno.json"] {
                if let Some(file) = package.open(&folder.join(manifest)) {
                    dependencies.add_ranges(&file.text);
                }
            }
            if let Some(file) = LOCK_FILES.iter().find_map(|name| package.open(&folder.join(name))) {
                let member = package.folder.strip_prefix(folder).unwrap_or(Path::new(""));
                dependencies.lock = Some(Lock { file, member: member.to_string_lossy().replace('\\', "/") });
                break;
            }
        }
        dependencies
    }

    fn version_of(&self, library: &str) -> Option<Version> {
        let newest = self.ranges.get(library).and_then(|range| newest_in(range));
        let locked = self.lock.as_ref().and_then(|lock| lock.version_of(library, newest));
        locked.or(newest)
    }

    fn add_ranges(&mut self, manifest: &str) {
        let Ok(manifest) = serde_json::from_str::<serde_json::Value>(manifest) else { return };
        if manifest["private"] != true {
            let tables = DEPENDENCY_TABLES.iter().filter(|key| **key != "devDependencies");
            let libraries = tables.filter_map(|key| manifest[key].as_object()).flat_map(|table| table.keys());
            self.installed.extend(libraries.cloned());
        }
        for (library, range) in DEPENDENCY_TABLES.iter().filter_map(|key| manifest[key].as_object()).flatten()
        {
            if let Some(range) = range.as_str() {
                self.ranges.entry(library.clone()).or_insert_with(|| range.to_owned());
            }
        }
    }
}

impl Lock {
    /// Lock files are large, so they are searched and not parsed.
    fn version_of(&self, library: &str, newest: Option<Version>) -> Option<Version> {
        let is_allowed = |version: &Version| newest.is_none_or(|newest| *version <= newest);
        if self.file.path.extension().is_some_and(|extension| extension == "json") {
            let keys = [
                format!("\"{}/node_modules/{library}\"", self.member),
                format!("\"node_modules/{library}\""),
            ];
            let entry = keys.iter().find_map(|key| self.texts_after(key).next())?;
            return version_field(entry).filter(is_allowed);
        }
        // The other formats may list several versions, each under `name@version` or `name@range`.
        let is_yarn = self.file.path.ends_with("yarn.lock");
        let key = format!("{library}@");
        let versions = self
            .texts_after(&key)
            .filter_map(|entry| if is_yarn { version_field(entry) } else { Version::parse(entry) });
        versions.filter(is_allowed).max()
    }

    /// The text after each place where the key stands, and is not the end of a longer name.
    fn texts_after<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let text = &self.file.text;
        memmem::find_iter(text.as_bytes(), key)
            .filter(|&start| {
                text[..start].trim_end_matches('/').ends_with([' ', '\t', '\n', '"', '\'', '{', ','])
            })
            .map(|start| &text[start + key.len()..])
    }
}

/// The first `version` field of a lock file's entry.
fn version_field(entry: &str) -> Option<Version> {
    const MAX_ENTRY_BYTES: usize = 2000;
    let (_, rest) = entry[..entry.floor_char_boundary(MAX_ENTRY_BYTES)].split_once("version")?;
    Version::parse(rest.trim_start_matches(['"', ':', ' ']))
}

/// The newest version that an npm range allows. Returns `None` for a tag, a path or an address.
fn newest_in(range: &str) -> Option<Version> {
    let range = match range.strip_prefix("npm:") {
        Some(alias) => alias.rsplit_once('@')?.1,
        None => range,
    };
    range.split("||").filter_map(newest_in_alternative).max()
}

fn newest_in_alternative(range: &str) -> Option<Version> {
    let range = range.trim();
    if let Some((_, last)) = range.split_once(" - ").or_else(|| range.split_once("<=")) {
        return Version::parse(last.trim());
    }
    if let Some((_, limit)) = range.split_once('<') {
        return Version::parse(limit.trim()).map(Version::previous);
    }
    let version = Version::parse(range.trim_start_matches(['^', '~', '>', '=', 'v', ' ']))?;
    Some(match range.chars().next()? {
        '>' => Version::NEWEST,
        '^' if version.0 > 0 => Version(version.0, u32::MAX, u32::MAX),
        '^' | '~' => Version(version.0, version.1, u32::MAX),
        _ => version,
    })
}
