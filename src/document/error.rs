use std::{fmt, io};

use super::Position;

/// Why a file could not be used. It displays as `file:line:column: cause`.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) file: String,
    pub(crate) position: Option<Position>,
    pub(crate) cause: String,
    /// Whether a server could not be reached or its list is not whole, which is no fault of the usage.
    pub(crate) is_incomplete: bool,
    /// The end of a server's standard error.
    pub(crate) log: Vec<String>,
}

impl Error {
    /// An error about a file as a whole.
    pub(crate) fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            position: None,
            cause: cause.to_string(),
            is_incomplete: false,
            log: Vec::new(),
        }
    }

    pub(crate) fn place(&self) -> String {
        match self.position {
            Some(Position { line, column }) => format!("{}:{line}:{column}", self.file),
            None => self.file.clone(),
        }
    }

    pub(crate) fn unreadable(file: &str, error: &io::Error) -> Self {
        Self::in_file(file, format!("cannot be read: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.cause)
    }
}

impl std::error::Error for Error {}
