//! The names of modules, which stand only in a module declaration and in `import module`.

use slc_defs::hir::{DirectiveKind, FileHeader, Ident, Span};
use slc_defs::{File, Name, file_scope};
use slc_refs::dotted_name;
use slc_syntax::cst::{self, CstNode};

use super::{Symbol, SymbolKind};
use crate::database::Database;

/// The last part of a dotted name.
pub(super) fn last_segment(dotted: Name) -> Name {
    dotted.as_str().rsplit_once('.').map_or(dotted, |(_, last)| Name::new(last))
}

/// The paths in a file that refer to a module.
pub(super) fn uses(header: &FileHeader) -> impl Iterator<Item = &[Ident]> {
    let imported = header.imports.iter().filter(|it| it.is_module).map(|it| &it.path);
    let directives = header.module.iter().flat_map(|module| &module.directives);
    let in_directives = directives.flat_map(|directive| match &directive.kind {
        DirectiveKind::Requires { module, .. } => std::slice::from_ref(module),
        DirectiveKind::Exports { to, .. } | DirectiveKind::Opens { to, .. } => &to[..],
        DirectiveKind::Uses(_) | DirectiveKind::Provides { .. } => &[],
    });
    imported.chain(in_directives).map(|path| &path[..])
}

/// The module that `file` declares.
pub(super) fn declared_in(db: &Database, file: File) -> Option<Symbol> {
    let module = file_scope(db, file).header.module.as_ref()?;
    let span = Span { last: module.name.last()?.token, ..module.name.first()?.span() };
    let (name, open) = (dotted_name(&module.name), if module.is_open { "open " } else { "" });
    let declaration = cst::SourceFile::cast(db.syntax_tree(file))?.module_decl()?;
    Some(Symbol {
        name: Some(name.to_string()).filter(|name| !name.is_empty())?,
        kind: SymbolKind::Module,
        signature: format!("{open}module {name}"),
        container: None,
        location: db.span_location(file, span),
        extent: declaration.syntax().text_range(),
    })
}

/// The first checked file's declaration of a module.
pub(super) fn declaration(db: &Database, module: Name) -> Option<Symbol> {
    let files = db.with_mentions(|mentions| mentions.mentioning(last_segment(module)).collect());
    let mut declared = db.sorted_by_path(files).into_iter().filter_map(|it| declared_in(db, it));
    declared.find(|symbol| symbol.name == module.as_str())
}
