//! Writes files so that a failure never leaves a file damaged. Writes always go to the disk, never to unsaved text.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::{FileSystem, out_of_reach, resolve};
use crate::document::{Error, SourceId};

impl FileSystem {
    /// Creates the file, or replaces it.
    pub(crate) fn save(&self, path: &Path, content: &[u8]) -> Result<(), Error> {
        self.check_writable(path)
            .and_then(|()| write_atomically(path, |out| out.write_all(content)))
            .map_err(|error| Error::unwritable(SourceId::file(path), &error))
    }

    /// Fails with `AlreadyExists` rather than replace anything.
    pub(crate) fn create_new(&self, path: &Path, text: &str) -> io::Result<()> {
        self.check_writable(path)?;
        File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| {
            // Ignore a failure to clean up, so that the caller gets the error from the write.
            let _ = fs::remove_file(path);
        })
    }

    pub(crate) fn create_folders(&self, folder: &Path) -> io::Result<()> {
        self.check_writable(folder)?;
        fs::create_dir_all(folder)
    }

    /// Writes the new text in the file's own encoding. It fails if the file no longer holds the original text.
    pub(crate) fn replace_text(&self, path: &Path, original: &str, new: &str) -> io::Result<()> {
        self.check_writable(path)?;
        let stored = fs::read(path)?;
        let (encoding, mark_length) = Encoding::for_bom(&stored).unwrap_or((UTF_8, 0));
        let as_stored = |text: &str| [&stored[..mark_length], &encode(text, encoding)].concat();
        write_atomically(path, |out| {
            out.write_all(&as_stored(new))?;
            // Check for outside changes as late as possible, since the new file replaces the old file once
            // this returns.
            if fs::read(path)? != as_stored(original) {
                return Err(io::Error::other("it changed while it was being fixed"));
            }
            Ok(())
        })
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        match &self.root {
            Some(root) if !resolve(path).starts_with(root) => Err(out_of_reach()),
            _ => Ok(()),
        }
    }
}

/// `encoding_rs` decodes UTF-16, but does not encode it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_8 {
        return text.into();
    }
    let to_bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// Writes the file so that it has either its old content or all of the new content, even if toolvet is killed.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A device or a pipe is written to, never replaced.
    if path.exists() && !path.is_file() {
        return write(&mut OpenOptions::new().write(true).open(path)?);
    }
    // Check this explicitly, because the operating system would let the rename replace a read-only file.
    if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    write(&mut file)?;
    file.commit()
}
