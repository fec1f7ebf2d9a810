//! The files that are not checked, but that checked ones use, directly or not.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::File;

use super::dependencies::Product;

#[derive(Default)]
pub(super) struct Loaded {
    pub(super) files: FxHashSet<File>,
    /// The unchecked files that each product uses.
    loads: FxHashMap<(File, Product), FxHashSet<File>>,
    /// Whether some of the files may no longer be used.
    pub(super) needs_sweep: bool,
}

impl Loaded {
    /// Records what a product loads, and gives the files that are new here.
    pub(super) fn set(&mut self, product: (File, Product), loads: FxHashSet<File>) -> Vec<File> {
        self.needs_sweep |= self.loads.remove(&product).is_some_and(|old| !old.is_subset(&loads));
        let added = loads.iter().copied().filter(|&file| self.files.insert(file)).collect();
        if !loads.is_empty() {
            self.loads.insert(product, loads);
        }
        added
    }

    /// The files that no checked file reaches any more.
    pub(super) fn unused(&self) -> Vec<File> {
        let users = self.loads.keys().map(|product| product.0);
        let mut waiting: Vec<_> = users.filter(|file| !self.files.contains(file)).collect();
        let mut used = FxHashSet::default();
        while let Some(file) = waiting.pop() {
            let products = [Product::Facets, Product::Diagnostics].into_iter();
            let loads = products.filter_map(|product| self.loads.get(&(file, product))).flatten();
            waiting.extend(loads.filter(|&&other| used.insert(other)));
        }
        self.files.difference(&used).copied().collect()
    }
}
