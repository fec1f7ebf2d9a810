//! A JDK's `lib/modules`, in the jimage format.
//!
//! The file is a header of seven numbers, two hash tables, the locations, the strings, and the
//! resources. Numbers have the byte order of the JDK's machine. The second table has the offset of
//! every location, which is a run of attributes that name a resource and say where it is.

use std::fs::File;

use camino::{Utf8Path, Utf8PathBuf};
use rawzip::{FileReader, ReaderAt};
use rustc_hash::FxHashMap;

use super::Package;
use super::index::{ClassIndex, IndexBuilder};
use crate::ModuleDescriptor;
use crate::cursor::{Cursor, TRUNCATED};
use crate::error::{ErrorKind, Result};
use crate::inflate::{Framing, checked_size, inflate};
use crate::module::MODULE_INFO;

const MAGIC: u32 = 0xCAFE_DADA;
const HEADER_SIZE: usize = 28;
const MAJOR_VERSION: u32 = 1;
/// A magic number, two sizes of eight bytes, two strings and a flag.
const COMPRESSION_HEADER_SIZE: usize = 29;

/// An image whose index and module descriptors have been read.
pub(super) struct Image {
    pub(super) path: Utf8PathBuf,
    pub(super) classes: ClassIndex<Resource>,
    /// By the offset of each one's name in the strings.
    modules: FxHashMap<u64, ModuleDescriptor>,
    file: FileReader,
}

/// Where a class file is in an [`Image`].
pub(super) struct Resource {
    module: u64,
    offset: u64,
    /// This is 0 if it is not compressed.
    compressed_size: u64,
    size: u64,
}

impl Image {
    pub(super) fn open(path: &Utf8Path) -> Result<Self> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let file = FileReader::from(file);
        let mut header = [[0; 4]; HEADER_SIZE / 4];
        file.read_exact_at(header.as_flattened_mut(), 0)?;
        let number =
            if header[0] == MAGIC.to_be_bytes() { u32::from_be_bytes } else { u32::from_le_bytes };
        let [magic, version, _flags, _count, slots, locations_size, strings_size] =
            header.map(number);
        if magic != MAGIC {
            return Err(ErrorKind::Corrupt("it does not start as a JDK's image does"));
        } else if version >> 16 != MAJOR_VERSION {
            return Err(ErrorKind::Unsupported("a later version of the image format"));
        }
        let table_size = u64::from(slots) * 4;
        let index_size = table_size * 2 + u64::from(locations_size) + u64::from(strings_size);
        let mut index = vec![0; checked_size(index_size)?];
        file.read_exact_at(&mut index, HEADER_SIZE as u64)?;
        let (offsets, rest) = index[table_size as usize..].split_at(table_size as usize);
        let (locations, strings) = rest.split_at(locations_size as usize);

        let (mut classes, mut modules) = (IndexBuilder::new(), FxHashMap::default());
        for &offset in offsets.as_chunks().0 {
            let location = locations.get(number(offset) as usize..).ok_or(TRUNCATED)?;
            let [_, module, folder, name, extension, offset, compressed_size, size] =
                attributes(location)?;
            // `/modules` and `/packages` hold the folders of the `jrt:` file system.
            let is_folder = matches!(string(strings, module)?, "" | "modules" | "packages");
            if is_folder || string(strings, extension)? != "class" {
                continue;
            }
            let offset = offset.saturating_add(HEADER_SIZE as u64 + index_size);
            let resource = Resource { module, offset, compressed_size, size };
            if offset.saturating_add(resource.stored_size()) > length {
                return Err(TRUNCATED);
            }
            match (string(strings, folder)?, string(strings, name)?) {
                ("", MODULE_INFO) => {
                    modules.insert(module, ModuleDescriptor::parse(&resource.read(&file)?)?);
                }
                (folder, name) => classes.add(folder, name, 0, resource),
            }
        }
        Ok(Self { path: path.to_owned(), classes: classes.finish(), modules, file })
    }

    /// Its modules, in no order.
    pub(super) fn modules(&self) -> impl Iterator<Item = &ModuleDescriptor> {
        self.modules.values()
    }

    pub(super) fn package(&self, package: &str) -> Option<Package<'_>> {
        let module = self.modules.get(&self.classes.first_in(package)?.module)?;
        Some(Package {
            platform_module: Some(&module.name),
            visibility: module.visibility(package),
        })
    }

    pub(super) fn read(&self, resource: &Resource) -> Result<Vec<u8>> {
        resource.read(&self.file)
    }
}

impl Resource {
    fn stored_size(&self) -> u64 {
        if self.compressed_size == 0 { self.size } else { self.compressed_size }
    }

    fn read(&self, file: &FileReader) -> Result<Vec<u8>> {
        let mut stored = vec![0; checked_size(self.stored_size())?];
        file.read_exact_at(&mut stored, self.offset)?;
        match stored.get(COMPRESSION_HEADER_SIZE..) {
            _ if self.compressed_size == 0 => Ok(stored),
            // jlink's other compressor leaves the class file's own magic number in place.
            Some([0xCA, 0xFE, ..]) => Err(ErrorKind::Unsupported("jlink's string sharing")),
            data => inflate(data.ok_or(TRUNCATED)?, self.size, Framing::Zlib),
        }
    }
}

/// A location's values, by kind. Each is a byte with its kind and length, then a big-endian number.
fn attributes(location: &[u8]) -> Result<[u64; 8]> {
    let (mut cursor, mut values) = (Cursor(location), [0; 8]);
    loop {
        let tag = usize::from(cursor.u8()?);
        let (kind, length) = (tag >> 3, (tag & 7) + 1);
        if kind == 0 {
            return Ok(values);
        }
        let bytes = cursor.take(length)?;
        if let Some(value) = values.get_mut(kind) {
            *value = bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte));
        }
    }
}

/// The string at `offset`. One that is not UTF-8 is empty, as no class of a JDK has such a name.
fn string(strings: &[u8], offset: u64) -> Result<&str> {
    let rest = usize::try_from(offset).ok().and_then(|offset| strings.get(offset..));
    let text =
        std::ffi::CStr::from_bytes_until_nul(rest.ok_or(TRUNCATED)?).map_err(|_| TRUNCATED)?;
    Ok(text.to_str().unwrap_or_default())
}
