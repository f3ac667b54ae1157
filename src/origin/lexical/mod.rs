//! Finds tools and parameters in the languages that have no reader, such as Go, Rust, Java and C#.
//!
//! No language is parsed. The search works on tokens, and looks for shapes that most languages share, such as
//! calls, objects and decorators. A wrong place is worse than no place, so a doubtful match is dropped.

mod code;
pub(super) mod comments;
mod cursor;
mod decorators;
mod evidence;
mod lexer;
mod members;
mod naming;
mod parameters;
mod tools;

use std::path::{Path, PathBuf};

use code::Code;
use lexer::{File, Syntax};

use super::files;
use crate::{
    files::FileSystem,
    model::{Origins, Server},
};

pub(super) fn knows_language_of(path: &Path) -> bool {
    Syntax::of(path).is_some()
}

/// Searches the files for the tools that have no origin yet.
pub(super) fn locate(server: &Server, file_system: &FileSystem, paths: &[PathBuf], origins: &mut Origins) {
    let mut lexed: Vec<File> = Vec::new();
    for path in paths {
        match files::read(file_system, path) {
            Some(source) => lexed.push(File::new(source, Syntax::of(path).unwrap_or(Syntax::Other))),
            None => origins.unread_files.push(path.clone()),
        }
    }
    let code = Code::new(&lexed);
    let finder = tools::Finder::new(&code);
    for tool in server.tools() {
        if !origins.has(tool)
            && let Some(definition) = finder.definition(tool)
        {
            origins.by_node.insert(tool.node().written().id(), definition.place.location());
            parameters::locate(&code, &definition, tool, origins);
        }
    }
}
