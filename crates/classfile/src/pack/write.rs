//! Writes a pack.

use std::collections::BTreeMap;

use zlib_rs::{Deflate, DeflateFlush, Status, compress_bound};

use super::{VISIBILITIES, bit};
use crate::module::MODULE_INFO;
use crate::{ModuleDescriptor, Release, Visibility};

/// Collects class files, and lays them out as a pack. The order of the calls makes no difference.
#[derive(Default)]
pub struct PackWriter {
    packages: BTreeMap<String, PackageDraft>,
}

#[derive(Default)]
struct PackageDraft {
    /// The releases in which the package has each module and visibility.
    homes: BTreeMap<(String, usize), usize>,
    /// For each class, the releases of each of its distinct class files.
    classes: BTreeMap<String, BTreeMap<Vec<u8>, usize>>,
}

impl PackWriter {
    /// Adds the class `name`, such as `Map$Entry`, to one release. Release 8 has no modules.
    pub fn add_class(
        &mut self,
        release: Release,
        module: Option<&ModuleDescriptor>,
        package: &str,
        name: &str,
        class_file: &[u8],
    ) {
        let visibility = module.map_or(Visibility::Visible, |module| module.visibility(package));
        let number = VISIBILITIES.iter().take_while(|&&each| each != visibility).count();
        let module = module.map(|module| module.name.clone()).unwrap_or_default();
        let package = self.packages.entry(package.to_owned()).or_default();
        *package.homes.entry((module, number)).or_default() |= bit(release);
        let versions = package.classes.entry(name.to_owned()).or_default();
        *versions.entry(class_file.to_vec()).or_default() |= bit(release);
    }

    /// Adds the `module-info.class` of the module `name` to one release.
    pub fn add_module(&mut self, release: Release, name: &str, class_file: &[u8]) {
        self.add_class(release, None, MODULE_INFO, name, class_file);
    }

    /// The pack. `dictionary` is text that many class files share, of at most 32 KB.
    ///
    /// # Panics
    ///
    /// If a name has more than 255 bytes, or all of them more than 16 MB.
    pub fn finish(&self, dictionary: &[u8]) -> Vec<u8> {
        let mut names = Names::default();
        let (mut packages, mut classes, mut versions) = (Vec::new(), Vec::new(), Vec::new());
        let mut data = Vec::new();
        for (name, package) in &self.packages {
            let (first, end) = (classes.len(), classes.len() + package.classes.len());
            for ((module, visibility), &releases) in &package.homes {
                packages.push([
                    names.add(name),
                    names.add(module),
                    releases,
                    *visibility,
                    first,
                    end,
                ]);
            }
            classes.resize(end, [0; 3]);
        }
        // The packages' names come first, so that a search among them touches few pages.
        let drafts = self.packages.values().flat_map(|package| &package.classes);
        for (row, (name, class_files)) in classes.iter_mut().zip(drafts) {
            *row = [names.add(name), versions.len(), data.len()];
            let mut newest_first: Vec<_> = class_files.iter().collect();
            newest_first.sort_by_key(|&(_, releases)| std::cmp::Reverse(releases));
            let mut inflated = Vec::new();
            for (class_file, &releases) in newest_first {
                inflated.extend(class_file);
                versions.push([releases, inflated.len()]);
            }
            data.extend(deflate(&inflated, dictionary));
        }
        classes.push([0, versions.len(), data.len()]);

        let tables = [packages.concat(), classes.concat(), versions.concat()];
        let [packages, classes, versions] = tables.map(|table| to_bytes(&table));
        let blocks = [&names.text, &packages, &classes, &versions, dictionary, &data];
        blocks.map(|block| [&to_bytes(&[block.len()]), block].concat()).concat()
    }
}

#[derive(Default)]
struct Names<'a> {
    text: Vec<u8>,
    numbers: BTreeMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    fn add(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            assert!(name.len() <= 0xFF, "`{name}` is too long for a pack");
            let offset = self.text.len();
            self.text.extend(name.as_bytes());
            offset << 8 | name.len()
        })
    }
}

fn to_bytes(numbers: &[usize]) -> Vec<u8> {
    let narrow = |&number| u32::try_from(number).expect("a pack's numbers have 32 bits");
    numbers.iter().map(narrow).flat_map(u32::to_be_bytes).collect()
}

fn deflate(bytes: &[u8], dictionary: &[u8]) -> Vec<u8> {
    let mut stream = Deflate::new(9, false, 15);
    stream.set_dictionary(dictionary).expect("a fresh raw stream takes a dictionary");
    let mut output = vec![0; compress_bound(bytes.len())];
    let status = stream.compress(bytes, &mut output, DeflateFlush::Finish);
    assert_eq!(status, Ok(Status::StreamEnd), "the buffer has room for the worst case");
    output.truncate(stream.total_out() as usize);
    output
}
