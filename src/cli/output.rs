//! Where results and errors go.

use std::{
    fmt::{self, Display},
    fs::OpenOptions,
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anstream::{AutoStream, ColorChoice};
use atomic_write_file::AtomicWriteFile;

use crate::{
    document::Error,
    model::Severity,
    report::text::{failure, label},
    text::display::printable,
};

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

pub(super) type Sink<'a> = BufWriter<Box<dyn Write + 'a>>;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Destination {
    StandardOutput,
    StandardError,
    File(PathBuf),
    /// After what the file already holds.
    EndOf(PathBuf),
}

impl Destination {
    pub(super) fn of(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::StandardOutput } else { Self::File(path.to_owned()) }
    }
}

impl Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardOutput => f.write_str("<stdout>"),
            Self::StandardError => f.write_str("<stderr>"),
            Self::File(path) | Self::EndOf(path) => path.display().fmt(f),
        }
    }
}

pub(super) struct Output {
    pub(super) to: Destination,
    pub(super) color: ColorChoice,
}

impl Output {
    /// Writes text that has colour in it, which is stripped where it is unwanted.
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

    pub(super) fn plain(&self, render: impl FnOnce(&mut Sink<'_>) -> io::Result<()>) -> Result<(), Error> {
        let write = |to: &mut dyn Write| {
            let mut sink: Sink<'_> = BufWriter::with_capacity(1 << 16, Box::new(to));
            render(&mut sink).and_then(|()| sink.flush())
        };
        let written = match &self.to {
            Destination::StandardOutput => write(&mut io::stdout().lock()),
            Destination::StandardError => write(&mut io::stderr().lock()),
            Destination::File(path) => write_file(path, write),
            Destination::EndOf(path) => {
                OpenOptions::new().create(true).append(true).open(path).and_then(|mut file| {
                    // A blank line ends whatever another program left open.
                    let gap = if file.metadata()?.len() > 0 { "\n\n" } else { "" };
                    file.write_all(gap.as_bytes()).and_then(|()| write(&mut file))
                })
            }
        };
        match written {
            // The reader has seen enough. The exit code still tells the result.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                IS_UNREAD.store(true, Ordering::Relaxed);
                Ok(())
            }
            other => other.map_err(|error| Error::in_file(&self.to, format!("cannot be written: {error}"))),
        }
    }

    /// Whether the pipe that results go to has been closed.
    pub(super) fn is_unread(&self) -> bool {
        IS_UNREAD.load(Ordering::Relaxed)
    }

    pub(super) fn fail(&self, error: &Error) {
        let _ = writeln!(AutoStream::new(io::stderr(), self.color), "{}", failure(error).join("\n"));
    }

    pub(super) fn complain(&self, severity: Severity, message: &dyn Display) {
        // With standard error gone, there is nowhere left to say so.
        let _ = writeln!(
            AutoStream::new(io::stderr(), self.color),
            "{}: {}",
            label(severity),
            printable(&message.to_string())
        );
    }
}

pub(super) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A device or a pipe is written to, never replaced.
    if path.exists() && !path.is_file() {
        return write(&mut OpenOptions::new().write(true).open(path)?);
    }
    // Replacing a file needs no leave to write to it.
    if path.metadata().is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    write(&mut file)?;
    file.commit()
}
