//! Starts a server, and ends it with all that it started, however toolvet itself ends.

#[cfg(unix)]
mod descendants;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    env, io,
    path::Path,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::Program;

/// How long a server gets to leave by itself, once its input has ended.
const COURTESY: Duration = Duration::from_millis(10);

/// The process id of each running server. Whoever holds the lock may start or end one.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub(super) struct Process(Child);

impl Process {
    pub(super) fn start(program: &Program) -> io::Result<(Self, (ChildStdin, ChildStdout, ChildStderr))> {
        let folder = std::path::absolute(Path::new(".").join(&program.folder))?;
        let mut command = Command::new(system::executable(&program.words[0], &folder));
        command.args(&program.words[1..]).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if program.has_clean_env {
            command
                .env_clear()
                .envs(system::KEPT_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        }
        let mut running = running();
        system::prepare(&mut command)?;
        let mut child = command.spawn()?;
        running.push(child.id());
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
        Ok((Self(child), (stdin, stdout, stderr)))
    }

    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        wait_until(COURTESY, || self.status().is_some());
        let (mut running, id) = (running(), self.0.id());
        running.retain(|&other| other != id);
        system::end(&[id], &running);
    }
}

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns whether it came true in time.
pub(super) fn wait_until(patience: Duration, mut is_done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_done() {
        if start.elapsed() >= patience {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}
