//! Process groups and signals.

use std::{
    io,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use rustix::process::{
    Pid, Signal, WaitOptions, kill_process, kill_process_group, test_kill_process_group, waitpgid,
};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::{descendants, running, wait_until};

/// What a clean environment keeps, as the official clients do.
pub(super) const KEPT_VARIABLES: [&str; 6] = ["HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"];
/// Between asking a process to end and killing it.
const GRACE: Duration = Duration::from_millis(300);

/// Gives the server a process group of its own. Ctrl-C then reaches only toolvet, which passes it on.
pub(super) fn prepare(command: &mut Command) -> io::Result<()> {
    static IS_PREPARED: AtomicBool = AtomicBool::new(false);
    command.process_group(0);
    if IS_PREPARED.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    descendants::adopt_orphans();
    let hangup = (!descendants::ignores_hangup()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup))?;
    let on_signal = move || {
        let signal = signals.forever().next()?;
        // The lock is kept, so that no server starts and no result is reported after this.
        let running = running();
        end(&running, &[]);
        emulate_default_handler(signal).ok()
    };
    thread::Builder::new().spawn(on_signal).map(drop)
}

/// Ends these groups, and whatever has left them. A process that is gone already makes each call fail.
pub(super) fn end(groups: &[u32], spared: &[u32]) {
    let pids = || groups.iter().filter_map(|&id| Pid::from_raw(id as i32));
    let is_over = || {
        pids().for_each(|group| while let Ok(Some(_)) = waitpgid(group, WaitOptions::NOHANG) {});
        pids().all(|group| test_kill_process_group(group).is_err())
            && descendants::outside(groups, spared).is_empty()
    };
    let send = |signal: Signal| {
        descendants::outside(groups, spared)
            .into_iter()
            .for_each(|process| _ = kill_process(process, signal));
        pids().for_each(|group| _ = kill_process_group(group, signal));
    };
    send(Signal::TERM);
    if !wait_until(GRACE, is_over) {
        wait_until(GRACE, || {
            send(Signal::KILL);
            is_over()
        });
    }
}

pub(super) fn executable(name: &str, folder: &Path) -> PathBuf {
    if name.contains('/') { folder.join(name) } else { name.into() }
}
