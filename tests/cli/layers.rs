use std::{fs, path::Path};

use crate::support::ROOT;

/// A module may import only those after it.
const LAYERS: [&str; 19] = [
    "cli", "watch", "serve", "report", "simulate", "fix", "probe", "diff", "lint", "config", "rules",
    "origin", "provider", "live", "load", "model", "document", "text", "parallel",
];

#[test]
fn modules_import_only_from_below() {
    let import = regex::Regex::new(r"crate::(\w+)|use crate::\{([^;]*)\};").unwrap();
    let nested = regex::Regex::new(r"\{[^{}]*\}").unwrap();
    for (index, layer) in LAYERS.iter().enumerate() {
        for file in ignore::Walk::new(Path::new(ROOT).join("src").join(layer))
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_file())
        {
            for found in import.captures_iter(&fs::read_to_string(file.path()).unwrap()) {
                let mut paths = found.get(1).or(found.get(2)).unwrap().as_str().to_owned();
                while nested.is_match(&paths) {
                    paths = nested.replace_all(&paths, "").into_owned();
                }
                for module in paths.split(',').filter_map(|path| path.trim().split("::").next()) {
                    assert!(!LAYERS[..index].contains(&module), "{} imports {module}", file.path().display());
                }
            }
        }
    }
}
