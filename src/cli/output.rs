//! Writes results to standard output or to a file, and errors to standard error.

use std::{
    fmt::Display,
    fs::OpenOptions,
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anstream::{AutoStream, ColorChoice};

use crate::{
    document::{Error, SourceId},
    files::write_atomically,
    model::Severity,
    report::text::{failure, label},
    text::display::printable,
};

static IS_PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

type Render<'a> = dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Destination {
    StandardOutput,
    StandardError,
    File(PathBuf),
    /// Appended to what the file already holds.
    EndOf(PathBuf),
}

impl Destination {
    pub(super) fn of(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::StandardOutput } else { Self::File(path.to_owned()) }
    }

    /// The name of this destination in an error message.
    pub(super) fn id(&self) -> SourceId {
        match self {
            Self::StandardOutput => SourceId::Named("<stdout>".to_owned()),
            Self::StandardError => SourceId::Named("<stderr>".to_owned()),
            Self::File(path) | Self::EndOf(path) => SourceId::file(path),
        }
    }
}

pub(super) struct Output {
    pub(super) to: Destination,
    pub(super) color: ColorChoice,
}

impl Output {
    /// Writes text that has colour codes, and strips the codes if colour is off for this destination.
    pub(super) fn styled(&self, render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<(), Error> {
        let choice = match (self.color, &self.to) {
            (ColorChoice::Auto, Destination::StandardOutput) => AutoStream::choice(&io::stdout()),
            (ColorChoice::Auto, Destination::StandardError) => AutoStream::choice(&io::stderr()),
            (ColorChoice::Auto, _) => ColorChoice::Never,
            (chosen, _) => chosen,
        };
        // Turns on escape sequences in a Windows console.
        let _ = AutoStream::new(io::stdout(), choice);
        self.plain(|out| {
            let mut text: Vec<u8> = Vec::new();
            render(&mut text)?;
            match choice {
                ColorChoice::Never => {
                    anstream::adapter::strip_bytes(&text).try_for_each(|part| out.write_all(part))
                }
                _ => out.write_all(&text),
            }
        })
    }

    pub(super) fn plain(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.write(Box::new(render))
    }

    /// Not generic, so that it is compiled once and not for each caller.
    fn write(&self, render: Box<Render<'_>>) -> Result<(), Error> {
        let write = |to: &mut dyn Write| {
            let mut buffered = BufWriter::with_capacity(1 << 16, to);
            render(&mut buffered).and_then(|()| buffered.flush())
        };
        let written = match &self.to {
            Destination::StandardOutput => write(&mut io::stdout().lock()),
            Destination::StandardError => write(&mut io::stderr().lock()),
            Destination::File(path) => write_atomically(path, write),
            Destination::EndOf(path) => {
                OpenOptions::new().create(true).append(true).open(path).and_then(|mut file| {
                    // Start with a blank line, which ends any Markdown paragraph that another program left in the file.
                    let gap = if file.metadata()?.len() > 0 { "\n\n" } else { "" };
                    file.write_all(gap.as_bytes()).and_then(|()| write(&mut file))
                })
            }
        };
        match written {
            // The reader, such as `head`, has closed the pipe. The exit code still gives the result.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                IS_PIPE_CLOSED.store(true, Ordering::Relaxed);
                Ok(())
            }
            other => other.map_err(|error| Error::unwritable(self.to.id(), &error)),
        }
    }

    /// Whether the pipe that results go to has been closed.
    pub(super) fn is_pipe_closed(&self) -> bool {
        IS_PIPE_CLOSED.load(Ordering::Relaxed)
    }

    /// Prints an error on standard error, with the end of the server's log if it has one.
    pub(super) fn fail(&self, error: &Error) {
        let _ = writeln!(AutoStream::new(io::stderr(), self.color), "{}", failure(error).join("\n"));
    }

    pub(super) fn fail_with(&self, errors: &[Error]) {
        errors.iter().for_each(|error| self.fail(error));
    }

    pub(super) fn warn_of(&self, warnings: &[Error]) {
        warnings.iter().for_each(|warning| self.tell(Severity::Warning, warning));
    }

    /// Prints one line on standard error.
    pub(super) fn tell(&self, severity: Severity, message: &dyn Display) {
        // If standard error is closed, there is nowhere left to report that.
        let _ = writeln!(
            AutoStream::new(io::stderr(), self.color),
            "{}: {}",
            label(severity),
            printable(&message.to_string())
        );
    }
}
