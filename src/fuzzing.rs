//! The entry points of the fuzz targets in `.fuzz/`. Where a target needs several files, they are separated
//! by a NUL byte, which no valid input contains.

use std::{
    env, fs,
    path::PathBuf,
    process,
    sync::{LazyLock, Mutex},
};

use clap::ValueEnum;

use crate::{
    config::{Config, Gate},
    diff::release::{self, Release},
    document::{Error, Node, Source, SourceId, Tree},
    files::{FileSystem, UnsavedTexts},
    fix::{Changes, Choice, Fixer},
    lint::{Linter, examples},
    live,
    load::{Input, Options, load_all, load_source},
    model::Server,
    report::{Detail, Render, patch, text},
    rules::{Registry, Target},
    workspace::{DiffOutcome, FixOutcome, LintOutcome},
};

/// The name has no extension, so that the content decides between JSON and YAML.
const INPUT: &str = "input";

/// YAML aliases may expand to millions of nodes.
const MAX_CHECKED_NODES: usize = 1000;

static LINTER: LazyLock<Linter> = LazyLock::new(|| {
    let mut linter = Linter::default();
    linter.settings.targets =
        Target::all().filter(|target| !target.always).map(|target| target.id.clone()).collect();
    linter
});

/// The only folder that an input can make toolvet read.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = env::temp_dir().join(format!("toolvet-fuzz-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    folder
});

/// Parses JSON, YAML and a config.
pub fn trees(data: &[u8]) {
    static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(|| Registry::built_in().into());
    let Ok(source) = read("a.json", data) else { return };
    check_tree(source.clone());
    check_tree(Source::new("a.yaml", &source.text));
    let mut tree = Tree::default();
    // Skip a config with `rule-dirs`, which could name any folder.
    if tree.add_toml(source).is_ok_and(|root| !tree.node(root).has("rule-dirs"))
        && let Ok(config) = read("toolvet.toml", data)
    {
        let _ = Config::read(config, &FileSystem::default(), &mut REGISTRY.lock().unwrap());
    }
}

/// Loads a file of any format, lints it for every target, and renders the reports.
pub fn lint(data: &[u8]) {
    if let Ok(server) = load(data) {
        report(&LINTER, &server, data.len());
    }
}

/// Lints a document that may refer to the files `a` and `b`.
pub fn references(data: &[u8]) {
    let [document, a, b] = split_files(data);
    write("a", a);
    write("b", b);
    write(INPUT, document);
    if let Ok(server) = load(document) {
        LINTER.lint(&server);
    }
}

/// Applies an overlay to a document that may refer to the file `a`. Then lints it, and fixes it in place and as an
/// overlay.
pub fn overlays(data: &[u8]) {
    let mut texts = UnsavedTexts::default();
    for (name, text) in [INPUT, "overlay", "a"].into_iter().zip(split_files::<3>(data)) {
        texts.insert(&SourceId::file(FOLDER.join(name)), String::from_utf8_lossy(text).into());
    }
    let files = FileSystem::default().with_unsaved(&texts);
    let reload = |texts: &UnsavedTexts| {
        let files = files.with_unsaved(texts);
        let mut options = Options { root: Some(FOLDER.clone()), files, ..Options::default() };
        options.select.overlays.paths.push(FOLDER.join("overlay"));
        load_source(options.files.open(&FOLDER.join(INPUT))?, &options)
    };
    let Ok(server) = reload(&UnsavedTexts::default()) else { return };
    check_spans(server.document());
    report(&LINTER, &server, data.len());
    let fixer = Fixer { linter: &LINTER, files: &files, reload: &reload };
    apply_fixes(&server, fixer);
    let _ = fixer.fix_as_overlay(&Choice { allows_unsafe: true, rules: &[] }, &FOLDER.join("overlay"));
}

/// Reads, lints and fixes `server.py`, which may import `a` and `b`.
pub fn python(data: &[u8]) {
    source_code(["server.py", "a.py", "b.py"], data);
}

/// Reads, lints and fixes `server.ts`, which may import `./a` and `./b`.
pub fn javascript(data: &[u8]) {
    source_code(["server.ts", "a.ts", "b.js"], data);
}

fn source_code(names: [&str; 3], data: &[u8]) {
    let mut unsaved = UnsavedTexts::default();
    for (name, text) in names.into_iter().zip(split_files::<3>(data)) {
        unsaved.insert(&SourceId::file(FOLDER.join(name)), String::from_utf8_lossy(text).into());
    }
    let files = FileSystem::default().with_unsaved(&unsaved);
    let load = |texts: &UnsavedTexts| {
        let options = Options { files: files.with_unsaved(texts), ..Options::default() };
        load_all(&[Input::Path(FOLDER.join(names[0]))], &options)
    };
    let loaded = load(&UnsavedTexts::default());
    loaded.unchecked(true);
    for (index, server) in loaded.servers.iter().enumerate() {
        check_spans(server.document());
        report(&LINTER, server, data.len());
        let reload = |texts: &UnsavedTexts| {
            let again = load(texts).servers.into_iter().nth(index);
            again.ok_or_else(|| Error::new(server.id.clone(), "the server is gone"))
        };
        apply_fixes(server, Fixer { linter: &LINTER, files: &files, reload: &reload });
    }
}

/// Counts tokens.
pub fn tokens(text: &str) -> usize {
    crate::text::tokens::count(text)
}

/// Reads server-sent events, as a live stream and as a saved file.
pub fn events(data: &[u8]) {
    live::read_events(data);
    if let Ok(source) = read(INPUT, data) {
        check_tree(source);
    }
}

/// Loads a rule file, and runs it on its examples and on a small server.
pub fn rules(data: &[u8]) {
    let Ok(source) = read("rule.yaml", data) else { return };
    let mut linter = Linter::default();
    if linter.registry.add(source, None).is_err() || linter.registry.check_references().is_err() {
        return;
    }
    let _ = examples::run(&linter, linter.registry.custom_rules().next().unwrap());
    report(&linter, &load(include_bytes!("../fixtures/library.json")).unwrap(), data.len());
}

/// Compares two files, and renders the reports.
pub fn diff(data: &[u8]) {
    let [Ok(old), Ok(new)] = split_files(data).map(load) else { return };
    let gate = release::Gate { fail_on: None, max_score_drop: Some(0.0), accepted: Default::default() };
    let release = Release { diffs: vec![LINTER.diff(&old, &new)], gate, is_whole: true };
    let failures = release.failures();
    let files = &FileSystem::default();
    let outcome = DiffOutcome {
        release,
        revision: None,
        failures,
        errors: Vec::new(),
        warnings: Vec::new(),
        files,
        passed: false,
    };
    render(&outcome, data.len());
}

/// Applies every fix, and checks that the result loads.
pub fn fix(data: &[u8]) {
    let Ok(server) = load(data) else { return };
    let reload = |texts: &UnsavedTexts| load(texts.get(&server.id).map_or(data, str::as_bytes));
    apply_fixes(&server, Fixer { linter: &LINTER, files: &FileSystem::default(), reload: &reload });
}

fn apply_fixes(server: &Server, fixer: Fixer<'_>) {
    let choice = Choice { allows_unsafe: true, rules: &[] };
    let mut changes = Changes::default();
    let fixed = fixer.fix(&choice, &mut changes).unwrap();
    assert_eq!((fixer.reload)(&changes.texts).unwrap().tools.len(), server.tools.len());
    let outcome = FixOutcome { servers: vec![fixed], changes, errors: Vec::new(), is_preview: true };
    patch::write(&mut Vec::new(), &outcome.changes, &outcome.mask()).unwrap();
    text::fix::write(&mut Vec::new(), &outcome, Detail { is_quiet: false, is_verbose: true }).unwrap();
}

fn split_files<const N: usize>(data: &[u8]) -> [&[u8]; N] {
    let mut files = data.split(|&byte| byte == 0);
    std::array::from_fn(|_| files.next().unwrap_or_default())
}

fn write(name: &str, data: &[u8]) {
    fs::write(FOLDER.join(name), data).unwrap();
}

/// Decodes the data as if it had been read from a file with this name in `FOLDER`.
fn read(name: &str, data: &[u8]) -> Result<Source, Error> {
    Source::read(SourceId::file(FOLDER.join(name)), data, 0)
}

fn load(data: &[u8]) -> Result<Server, Error> {
    let options = Options { root: Some(FOLDER.clone()), ..Options::default() };
    load_source(read(INPUT, data)?, &options)
}

fn check_tree(source: Source) {
    let mut tree = Tree::default();
    for root in tree.add_stream(source).unwrap_or_default() {
        check_spans(tree.node(root));
    }
}

/// Checks that each node's span is a valid range of the text, because reports slice the text by it.
fn check_spans(root: Node<'_>) {
    for node in root.descendants().take(MAX_CHECKED_NODES) {
        assert!(node.source().text.get(node.span()).is_some(), "the span of {}", node.pointer());
        node.position();
    }
}

fn report(linter: &Linter, server: &Server, choice: usize) {
    let run = LintOutcome {
        marks: &[],
        servers: vec![(linter.lint(server), Vec::new())],
        set: None,
        errors: &[],
        warnings: &[],
        unused_ignores: Vec::new(),
        rules_off: Vec::new(),
        linter,
        files: &FileSystem::default(),
        gate: Gate::default(),
        baseline: None,
        recording: None,
        passed: true,
    };
    render(&run, choice);
}

/// Renders text and one other format, which `choice` picks. Rendering all formats would take most of the
/// fuzzer's time.
fn render<R: Render<Format: ValueEnum>>(run: &R, choice: usize) {
    let others = &R::Format::value_variants()[1..];
    for format in [R::TEXT, others[choice % others.len()]] {
        run.render(format, &mut Vec::new(), Detail { is_quiet: false, is_verbose: true }).unwrap();
    }
}
