//! The built-in library: the API of each [`Release`], as class files with no code.
//!
//! Nothing is indexed or inflated up front, since a small check names only a few classes. The pack
//! is six blocks, each after its length. Three are tables that are searched in place, with rows of
//! 32-bit numbers. Every number is big-endian.
//!
//! | Block | Holds |
//! | --- | --- |
//! | names | the text of every name. A row gives one as its offset × 256 + its length |
//! | packages | name, module, releases, visibility, first class, end of classes. Sorted by name |
//! | classes | name, first version, start of data. Sorted within a package, with one extra last row |
//! | versions | releases, end of the class file in its class's inflated data |
//! | dictionary | common text, which each class's data may refer back to |
//! | data | for each class, one raw DEFLATE stream of its versions, newest first |
//!
//! Releases are a set, with bit N for release N. A package has one row for each module and
//! visibility that it has had. Each module's descriptor is a class of the package `module-info`.

mod write;

use std::ops::Range;

pub use write::PackWriter;

use crate::cursor::Cursor;
use crate::error::Result;
use crate::inflate::{Framing, inflate};
use crate::module::MODULE_INFO;
use crate::{Package, Release, Visibility};

static BUILT_IN: &[u8] = include_bytes!("../library/java.pack");

/// The order in which a row numbers them.
const VISIBILITIES: [Visibility; 3] =
    [Visibility::Visible, Visibility::NotExported, Visibility::NotResolved];

type Row<const COLUMNS: usize> = [[u8; 4]; COLUMNS];

fn numbers<const COLUMNS: usize>(row: &Row<COLUMNS>) -> [usize; COLUMNS] {
    row.map(|number| u32::from_be_bytes(number) as usize)
}

fn bit(release: Release) -> usize {
    1 << release.number()
}

/// The built-in library, as one release sees it. It is part of the program, so it is trusted.
pub(crate) struct Pack {
    release: Release,
    names: &'static [u8],
    packages: &'static [Row<6>],
    classes: &'static [Row<3>],
    versions: &'static [Row<2>],
    dictionary: &'static [u8],
    data: &'static [u8],
}

/// One version of a class.
#[derive(Clone, Debug)]
pub(crate) struct PackEntry {
    stream: Range<usize>,
    inflated: Range<usize>,
}

impl Pack {
    pub(crate) fn new(release: Release) -> Self {
        fn table<const COLUMNS: usize>(block: &[u8]) -> &[Row<COLUMNS>] {
            block.as_chunks().0.as_chunks().0
        }
        let mut cursor = Cursor(BUILT_IN);
        let mut block = || cursor.block().expect("the built-in library has six blocks");
        Self {
            release,
            names: block(),
            packages: table(block()),
            classes: table(block()),
            versions: table(block()),
            dictionary: block(),
            data: block(),
        }
    }

    fn name_bytes(&self, name: usize) -> &'static [u8] {
        &self.names[name >> 8..][..name & 0xFF]
    }

    fn name(&self, name: usize) -> &'static str {
        str::from_utf8(self.name_bytes(name)).expect("the built-in library's names are UTF-8")
    }

    /// The rows of this release's packages, from the first whose name is not before `start`.
    fn packages_from(&self, start: &str) -> impl Iterator<Item = [usize; 6]> {
        let is_before = |row: &Row<6>| self.name_bytes(numbers(row)[0]) < start.as_bytes();
        let rows = self.packages[self.packages.partition_point(is_before)..].iter().map(numbers);
        rows.filter(|[_, _, releases, ..]| releases & bit(self.release) != 0)
    }

    fn package_row(&self, package: &str) -> Option<[usize; 6]> {
        self.packages_from(package)
            .next()
            .filter(|row| self.name_bytes(row[0]) == package.as_bytes())
    }

    fn class_rows(&self, package: &str) -> Range<usize> {
        self.package_row(package).map_or(0..0, |[.., first, end]| first..end)
    }

    pub(crate) fn package(&self, package: &str) -> Option<Package<'static>> {
        let [_, module, _, visibility, ..] = self.package_row(package)?;
        let module = Some(self.name(module)).filter(|module| !module.is_empty());
        Some(Package { platform_module: module, visibility: VISIBILITIES[visibility] })
    }

    /// The packages in order, from the first that is not before `start`.
    pub(crate) fn packages(&self, start: &str) -> impl Iterator<Item = &'static str> {
        self.packages_from(start).map(|row| self.name(row[0])).filter(|&name| name != MODULE_INFO)
    }

    pub(crate) fn classes(&self, package: &str) -> impl Iterator<Item = &'static str> {
        let present = self.class_rows(package).filter(|&class| self.version(class).is_some());
        present.map(|class| self.name(numbers(&self.classes[class])[0]))
    }

    pub(crate) fn find(&self, package: &str, name: &str) -> Option<PackEntry> {
        let rows = self.class_rows(package);
        let name_of = |row: &Row<3>| self.name_bytes(numbers(row)[0]);
        let found = self.classes[rows.clone()].binary_search_by_key(&name.as_bytes(), name_of);
        self.version(rows.start + found.ok()?)
    }

    fn version(&self, class: usize) -> Option<PackEntry> {
        let [_, first_version, data_start] = numbers(&self.classes[class]);
        let [_, end_version, data_end] = numbers(&self.classes[class + 1]);
        let mut start = 0;
        for [releases, end] in self.versions[first_version..end_version].iter().map(numbers) {
            if releases & bit(self.release) != 0 {
                return Some(PackEntry { stream: data_start..data_end, inflated: start..end });
            }
            start = end;
        }
        None
    }

    pub(crate) fn read(&self, entry: &PackEntry) -> Result<Vec<u8>> {
        let stream = &self.data[entry.stream.clone()];
        let framing = Framing::Dictionary(self.dictionary);
        let mut versions = inflate(stream, entry.inflated.end as u64, framing)?;
        versions.drain(..entry.inflated.start);
        Ok(versions)
    }
}
