//! The source files that javac would see.
//!
//! slc looks for classes in the folders around a file. javac does not, and build tools rely on
//! that to leave files out. So a workspace lists only the source path, through this loader.

use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Charset, DiskLoader, Entry, FileLoader};

use super::Stop;

pub(super) struct Sources {
    pub(super) source_path: Vec<Utf8PathBuf>,
    /// The folders whose class files are used in place of sources that are no newer.
    pub(super) class_folders: Vec<Utf8PathBuf>,
    pub(super) sees_module_info: bool,
    pub(super) encoding: Encoding,
}

/// An encoding as Java defines it. The WHATWG standard takes two of Java's for windows-1252.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Ascii,
    Latin1,
    Other(Charset),
}

impl Encoding {
    pub(super) fn named(name: &str) -> Result<Self, Stop> {
        match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "ascii" | "usascii" => Ok(Self::Ascii),
            "iso88591" | "88591" | "latin1" | "l1" => Ok(Self::Latin1),
            _ => name
                .parse()
                .map(Self::Other)
                .map_err(|_| Stop::HandOver(format!("the encoding {name}"))),
        }
    }

    /// The encoding of the bytes that [`Sources`] gives.
    pub(super) fn charset(self) -> Charset {
        match self {
            Self::Ascii | Self::Latin1 => Charset::default(),
            Self::Other(charset) => charset,
        }
    }
}

impl FileLoader for Sources {
    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
        const NEVER_IN_UTF8: u8 = 0xff;
        let bytes = DiskLoader.read(path)?;
        Ok(match self.encoding {
            Encoding::Ascii => {
                bytes.iter().map(|&it| if it.is_ascii() { it } else { NEVER_IN_UTF8 }).collect()
            }
            Encoding::Latin1 => String::from_iter(bytes.into_iter().map(char::from)).into_bytes(),
            Encoding::Other(_) => bytes,
        })
    }

    fn list(&self, folder: &Utf8Path) -> Vec<Entry> {
        let packages = self.source_path.iter().filter_map(|top| folder.strip_prefix(top).ok());
        let Some(package) = packages.min_by_key(|it| it.as_str().len()) else { return Vec::new() };
        let mut entries = DiskLoader.list(folder);
        entries.retain(|Entry { name, .. }| match name.strip_suffix(".java") {
            Some("module-info") => self.sees_module_info,
            Some(class) => {
                !self.is_compiled(&folder.join(name), &package.join(format!("{class}.class")))
            }
            None => true,
        });
        entries
    }

    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        DiskLoader.real_path(path)
    }
}

impl Sources {
    fn is_compiled(&self, source: &Utf8Path, class: &Utf8Path) -> bool {
        let written = |path: &Utf8Path| path.metadata().and_then(|it| it.modified()).ok();
        let compiled = self.class_folders.iter().find_map(|folder| written(&folder.join(class)));
        compiled.is_some() && compiled >= written(source)
    }
}
