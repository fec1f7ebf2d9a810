//! What modules read and export (JLS 7.3, 7.7).

use slc_defs::{Name, Root};

use crate::Program;

impl Program<'_> {
    /// The packages that `import module` gives code under `root` (JLS 7.5.5), if there is such a
    /// module.
    pub(crate) fn packages_of_module(self, _root: Root, module: Name) -> Option<Vec<Name>> {
        let library = self.db.library();
        let (mut modules, mut packages) = (vec![library.module(module)?], Vec::new());
        let mut next = 0;
        while let Some(&descriptor) = modules.get(next) {
            let exported = descriptor.exports.iter().filter(|it| it.to.is_empty());
            packages.extend(exported.map(|it| it.package));
            for required in descriptor.requires.iter().filter(|it| it.is_transitive) {
                if modules.iter().all(|seen| seen.name != required.module) {
                    modules.extend(library.module(required.module));
                }
            }
            next += 1;
        }
        Some(packages)
    }
}
