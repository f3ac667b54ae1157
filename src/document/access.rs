//! Opens the files that toolvet reads. `toolvet mcp` confines that to one folder, whatever a config or a link names.

use std::{
    fs::{self, File, ReadDir},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::OnceLock,
};

static ROOT: OnceLock<PathBuf> = OnceLock::new();

/// For the rest of the process.
pub(crate) fn confine(root: &Path) -> io::Result<()> {
    let root = root.canonicalize()?;
    ROOT.get_or_init(|| root);
    Ok(())
}

pub(crate) fn is_within_reach(path: &Path) -> bool {
    ROOT.get().is_none_or(|root| path.canonicalize().is_ok_and(|path| path.starts_with(root)))
}

pub(crate) fn open(path: &Path) -> io::Result<File> {
    // A pipe would never end.
    if ROOT.get().is_some() && !(is_within_reach(path) && path.is_file()) {
        return Err(out_of_reach());
    }
    File::open(path)
}

pub(crate) fn list(folder: &Path) -> io::Result<ReadDir> {
    if is_within_reach(folder) { fs::read_dir(folder) } else { Err(out_of_reach()) }
}

fn out_of_reach() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file or folder below the server's root")
}
