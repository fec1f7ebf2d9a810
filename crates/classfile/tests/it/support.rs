//! Builds class files and jars.

use std::fs;
use std::io::Write;

use camino::{Utf8Path, Utf8PathBuf};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use slc_classfile::class::{AccessFlags, Attribute, Header, write_class};
use slc_classfile::{ClassPath, Error, ModuleDescriptor, Options, Release};
use tempfile::TempDir;

/// A temporary folder, with a space and a letter outside ASCII in its path.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::Builder::new().prefix("clášs path").tempdir().unwrap())
    }

    pub(crate) fn path(&self, relative: &str) -> Utf8PathBuf {
        Utf8Path::from_path(self.0.path()).unwrap().join(relative)
    }

    pub(crate) fn write(&self, relative: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), bytes).unwrap();
    }

    pub(crate) fn try_open(&self, number: u8, entries: &[&str]) -> (ClassPath, Vec<Error>) {
        let class_path = entries.iter().map(|entry| self.path(entry)).collect();
        ClassPath::open(&Options { release: release(number), class_path, ..Options::default() })
    }

    pub(crate) fn open(&self, number: u8, entries: &[&str]) -> ClassPath {
        let (class_path, errors) = self.try_open(number, entries);
        assert_eq!(errors, []);
        class_path
    }
}

pub(crate) fn release(number: u8) -> Release {
    Release::new(number).unwrap()
}

/// The contents of a class's file. Containers do not look inside, so tests put text there.
pub(crate) fn contents(class_path: &ClassPath, package: &str, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&class_path.find(package, name)?.read().unwrap()).into_owned())
}

pub(crate) fn module_info(module: ModuleDescriptor) -> Vec<u8> {
    let header = Header {
        major_version: 53,
        flags: AccessFlags::MODULE,
        name: "module-info".into(),
        attributes: vec![Attribute::Module(module.into())],
        ..Header::default()
    };
    write_class(&header, &[], &[]).unwrap()
}

/// Negative `window_bits` give raw DEFLATE, and positive ones zlib.
pub(crate) fn compress(bytes: &[u8], window_bits: i32) -> Vec<u8> {
    let mut output = vec![0; zlib_rs::compress_bound(bytes.len())];
    let config = zlib_rs::DeflateConfig { window_bits, ..Default::default() };
    zlib_rs::compress_slice(&mut output, bytes, config).0.to_vec()
}

pub(crate) fn jar(entries: &[(&str, &str)]) -> Vec<u8> {
    zip(CompressionMethod::DEFLATE, entries.iter().copied())
}

pub(crate) fn zip(
    method: CompressionMethod,
    entries: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        let bytes = bytes.as_ref();
        let (mut entry, _) =
            archive.new_file(name.as_ref()).compression_method(method).start().unwrap();
        let stored =
            if method == CompressionMethod::DEFLATE { &compress(bytes, -15) } else { bytes };
        entry.write_all(stored).unwrap();
        entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64)).unwrap();
    }
    archive.finish().unwrap()
}

/// `bytes` with a few of them changed, and sometimes cut short.
pub(crate) fn damage(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        damaged[random.usize(..bytes.len())] = [0, 0xFF, random.u8(..)][random.usize(..3)];
    }
    if random.u8(..8) == 0 {
        damaged.truncate(random.usize(..bytes.len()));
    }
    damaged
}
