//! A child process with a message on each line. Threads work its pipes, so that none can block toolvet.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Read, Write},
    process::ExitStatus,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use serde_json::Value as Json;

use super::{
    Deadline, Failure, Program, events,
    failure::Kind,
    process::{Process, wait_until},
    transport::{Fault, Headers, Transport},
};
use crate::text::display::code;

const LOG_BYTES: usize = 16 << 10;
/// How often a quiet server is checked for life. Its own children may hold its output open.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// A server that has closed its output gets this long to exit and to finish its log.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub(super) struct Stdio {
    // Dropped before the process, which then sees the end of its input.
    input: Sender<String>,
    process: Process,
    lines: Receiver<io::Result<Vec<u8>>>,
    log: Arc<Mutex<VecDeque<u8>>>,
    log_reader: JoinHandle<()>,
}

impl Stdio {
    pub(super) fn start(program: &Program) -> Result<Self, Failure> {
        Self::spawn(program).map_err(|error| {
            let name = code(&program.words[0]);
            Failure::new(Kind::Other, match error.kind() {
                io::ErrorKind::NotFound if program.words[0].contains(' ') => {
                    format!("the command {name} was not found; give the program and each argument as words of their own")
                }
                io::ErrorKind::NotFound => format!("the command {name} was not found"),
                _ => format!("the command {name} cannot be started: {error}"),
            })
        })
    }

    fn spawn(program: &Program) -> io::Result<Self> {
        let (process, (mut stdin, stdout, stderr)) = Process::start(program)?;
        let (input, requests) = mpsc::channel::<String>();
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let (sender, lines) = mpsc::sync_channel(2);
        thread::Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| events::line(&mut stdout).transpose()).all(|line| {
                let is_sound = line.is_ok();
                sender.send(line).is_ok() && is_sound
            })
        })?;
        let log: Arc<Mutex<VecDeque<u8>>> = Arc::default();
        let kept = Arc::clone(&log);
        let log_reader = thread::Builder::new().spawn(move || keep_end(stderr, &kept))?;
        Ok(Self { input, process, lines, log, log_reader })
    }

    fn ended(&mut self, deadline: Deadline) -> Fault {
        let wait = deadline.left().unwrap_or_default().min(LAST_WORDS);
        wait_until(wait, || self.process.status().is_some() && self.log_reader.is_finished());
        Fault::Ended(self.process.status().map_or("closed its standard output".to_owned(), in_words))
    }
}

impl Transport for Stdio {
    fn send(&mut self, message: &Json, _: &Headers, _: Deadline) -> Result<(), Fault> {
        // If the server is gone, reading tells how it went.
        let _ = self.input.send(format!("{message}\n"));
        Ok(())
    }

    fn receive(&mut self, deadline: Deadline) -> Result<Vec<u8>, Fault> {
        loop {
            let has_failed = self.process.status().is_some_and(|status| !status.success());
            return match self.lines.recv_timeout(deadline.left()?.min(HEARTBEAT)) {
                Ok(Ok(line)) => Ok(line),
                Ok(Err(error)) if error.kind() == io::ErrorKind::FileTooLarge => Err(Fault::TooLarge),
                Err(RecvTimeoutError::Timeout) if !has_failed => continue,
                _ => Err(self.ended(deadline)),
            };
        }
    }

    fn log(&self) -> String {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let is_cut = log.len() == LOG_BYTES;
        let text = String::from_utf8_lossy(log.make_contiguous());
        // Half a line may start with half a secret.
        if is_cut { text.split_once('\n').unwrap_or_default().1.to_owned() } else { text.into_owned() }
    }
}

fn keep_end(mut from: impl Read, log: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; LOG_BYTES];
    while let Ok(length @ 1..) = from.read(&mut chunk) {
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        log.extend(&chunk[..length]);
        let excess = log.len().saturating_sub(LOG_BYTES);
        log.drain(..excess);
    }
}

fn in_words(status: ExitStatus) -> String {
    status
        .code()
        .map_or_else(|| format!("was killed ({status})"), |code| format!("exited with status {code}"))
}
