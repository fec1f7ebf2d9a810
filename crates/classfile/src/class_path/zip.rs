//! Zip archives, read by position.
//!
//! A build may rewrite a jar at any time, and a mapping of it would then crash the process. The
//! file is also opened anew for each entry, as a class path can have more jars than a process may
//! keep open.

use std::fs::{File, Metadata};
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};
use rawzip::{CompressionMethod, FileReader, ReaderAt, ZipArchive};

use super::regular_file;
use crate::error::{ErrorKind, Result};
use crate::inflate::{Framing, checked_size, inflate};

/// The largest real jars have a few hundred thousand.
const MAX_ENTRIES: usize = 4_000_000;
const LOCAL_HEADER_SIZE: usize = 30;

pub(super) const NOT_A_ZIP: ErrorKind =
    ErrorKind::Corrupt("it is not a zip archive, or its end is missing");
const DAMAGED_DIRECTORY: ErrorKind = ErrorKind::Corrupt("its directory is damaged");
const TOO_MANY_ENTRIES: ErrorKind = ErrorKind::Limit { what: "entries", limit: MAX_ENTRIES };

/// A zip archive whose directory has been read.
pub struct Zip {
    path: Utf8PathBuf,
    stamp: Stamp,
}

/// Where a file is in a [`Zip`].
#[derive(Clone, Copy, Debug)]
pub struct ZipEntry {
    header_offset: u64,
    stored_size: u64,
    size: u64,
    checksum: u32,
    method: CompressionMethod,
}

/// What tells one state of a file from the next.
#[derive(PartialEq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A copy may keep the other two. No program can set this.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

impl Zip {
    /// Reads the directory, and calls `visit` for each entry. No class has a name that is not
    /// UTF-8, so such entries are passed over.
    pub fn open(path: &Utf8Path, mut visit: impl FnMut(&str, ZipEntry)) -> Result<Self> {
        let stamp = regular_file(path)?.into();
        let file = File::open(path)?;
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipArchive::from_file(file, &mut buffer[..4096])
            .map_err(|error| describe(&error, NOT_A_ZIP))?;
        if archive.entries_hint() > MAX_ENTRIES as u64 {
            return Err(TOO_MANY_ENTRIES);
        }
        let mut records = archive.entries(&mut buffer);
        for _ in 0..=MAX_ENTRIES {
            let record = records.next_entry();
            let record = record.map_err(|error| describe(&error, DAMAGED_DIRECTORY))?;
            let Some(record) = record else { return Ok(Self { path: path.to_owned(), stamp }) };
            if let Ok(name) = str::from_utf8(record.file_path().as_bytes()) {
                let entry = ZipEntry {
                    header_offset: record.local_header_offset(),
                    stored_size: record.compressed_size_hint(),
                    size: record.uncompressed_size_hint(),
                    checksum: record.crc32(),
                    method: record.compression_method(),
                };
                visit(name, entry);
            }
        }
        Err(TOO_MANY_ENTRIES)
    }

    /// The archive's path.
    pub fn path(&self) -> &Utf8Path {
        &self.path
    }

    /// The contents of one of its entries.
    pub fn read(&self, entry: &ZipEntry) -> Result<Vec<u8>> {
        entry.read(&File::open(&self.path)?.into()).map_err(|fault| {
            let has_changed = self.path.metadata().is_ok_and(|now| self.stamp != now.into());
            if has_changed { ErrorKind::Changed } else { fault }
        })
    }
}

impl ZipEntry {
    fn read(&self, file: &FileReader) -> Result<Vec<u8>> {
        let mut header = [0; LOCAL_HEADER_SIZE];
        file.read_exact_at(&mut header, self.header_offset)?;
        let [b'P', b'K', 3, 4, .., name_low, name_high, extra_low, extra_high] = header else {
            return Err(ErrorKind::Corrupt("it is not where the directory says"));
        };
        let lengths = [[name_low, name_high], [extra_low, extra_high]].map(u16::from_le_bytes);
        let skipped = LOCAL_HEADER_SIZE as u64 + u64::from(lengths[0]) + u64::from(lengths[1]);
        let mut stored = vec![0; checked_size(self.stored_size)?];
        file.read_exact_at(&mut stored, self.header_offset + skipped)?;
        let contents = match self.method {
            CompressionMethod::STORE => stored,
            CompressionMethod::DEFLATE => inflate(&stored, self.size, Framing::Raw)?,
            _ => return Err(ErrorKind::Unsupported("a compression method other than DEFLATE")),
        };
        if zlib_rs::crc32::crc32(0, &contents) != self.checksum {
            return Err(ErrorKind::Corrupt("its checksum is wrong"));
        }
        Ok(contents)
    }
}

fn describe(error: &rawzip::Error, damage: ErrorKind) -> ErrorKind {
    match error.kind() {
        rawzip::ErrorKind::IO(cause) if cause.raw_os_error().is_some() => {
            ErrorKind::Io(cause.to_string())
        }
        _ => damage,
    }
}
