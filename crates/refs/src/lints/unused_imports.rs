//! The hint for an import that nothing needs.

use rustc_hash::FxHashSet;
use slc_defs::hir::Import;
use slc_defs::{
    Code, Diagnostic, File, Name, Owner, PackageContents, Remedy, Site, doc_names, file_items,
    file_scope,
};

use crate::findings::{Findings, Keep};
use crate::scope::imports::dotted_name;
use crate::scope::paths::PathTarget;
use crate::{Program, Resolver};

/// A hint for each valid import that gives no name that the rest of the file mentions, in its code
/// or in a documentation reference.
pub fn unused_imports(program: Program<'_>, file: File) -> Vec<Diagnostic> {
    let (scope, lowered) = (file_scope(program.db, file), &file_items(program.db, file).lowered);
    if scope.header.imports.is_empty() || !lowered.errors.is_empty() {
        return Vec::new();
    }
    let in_code: FxHashSet<_> = lowered.mentions.iter().copied().collect();
    let silent = &mut Findings::new(Owner::File(file), Keep::Nothing);
    let gives_a_mention = |package, mentions: &FxHashSet<Name>| {
        program.may_lack_classes(file, package)
            || mentions.iter().any(|&name| program.find_class(scope.root, package, name).is_some())
    };
    let mut gives_none_of = |import: &Import, mentions: &FxHashSet<Name>| {
        if !import.is_on_demand
            && import.path.last().is_none_or(|last| mentions.contains(&last.name))
        {
            return false;
        }
        if import.is_module {
            let packages = program.packages_of_module(file, dotted_name(&import.path));
            return packages
                .is_some_and(|all| !all.into_iter().any(|it| gives_a_mention(it, mentions)));
        }
        match Resolver::of_file(program, file).resolve_import(import, silent) {
            PathTarget::Denied(_) | PathTarget::Variable(_) | PathTarget::Error => false,
            _ if !import.is_on_demand => true,
            PathTarget::Package(package) => {
                program.package_contents(scope.root, package) == PackageContents::Classes
                    && !gives_a_mention(package, mentions)
            }
            PathTarget::Class(class) => program.hierarchy(class).all().all(|owner| {
                let members =
                    program.scope(owner).outline.members.iter().filter(|_| import.is_static);
                let mut names =
                    members.map(|it| &it.key.name).chain(program.info(owner).member_classes.keys());
                !names.any(|name| mentions.contains(name))
            }),
        }
    };
    let hint = |import: &Import| {
        let site = Site::Tokens(Owner::File(file), import.span);
        Diagnostic {
            remedies: vec![Remedy::replace(import.span, "")],
            ..Diagnostic::new(Code::UnusedImport, site, "this import is never used")
        }
    };
    // Comments are read only for an import that the code does not use.
    let is_unused = |import: &&Import| {
        gives_none_of(import, &in_code)
            && gives_none_of(import, &doc_names(program.db, file).simple)
    };
    scope.header.imports.iter().filter(is_unused).map(hint).collect()
}
