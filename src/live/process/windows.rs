//! Processes on Windows.

use std::{
    env, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// What a clean environment keeps, as the official clients do.
pub(super) const KEPT_VARIABLES: [&str; 11] = [
    "APPDATA",
    "HOMEDRIVE",
    "HOMEPATH",
    "LOCALAPPDATA",
    "PATH",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "USERPROFILE",
];

/// Ctrl-C reaches every process of a console by itself.
pub(super) fn prepare(_: &mut Command) -> io::Result<()> {
    Ok(())
}

pub(super) fn end(roots: &[u32], _: &[u32]) {
    for root in roots {
        let mut command = Command::new("taskkill");
        // It fails if the server is gone already.
        let _ = command
            .args(["/T", "/F", "/PID", &root.to_string()])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
    }
}

/// `npx` is `npx.cmd` here.
pub(super) fn executable(name: &str, folder: &Path) -> PathBuf {
    which::which_in(name, env::var_os("PATH"), folder).unwrap_or_else(|_| name.into())
}
