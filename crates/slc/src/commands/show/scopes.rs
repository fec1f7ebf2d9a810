//! The `scopes` view as an indented tree.

use std::io::{self, Write};

use slc_ide::views::{Scope, ScopeKind, Scopes, Symbol};
use slc_ide::{Position, SymbolKind};

use super::layout::{json_name, line_and_column, spaced, write_indented};

/// Writes scopes and symbols in source order, each under the scope that holds it.
pub(super) fn write(out: &mut impl Write, scopes: &Scopes) -> io::Result<()> {
    let mut depths = Vec::new();
    let mut lines: Vec<(Option<Position>, usize, String)> = Vec::new();
    for scope in &scopes.scopes {
        let depth = scope.parent.map_or(0, |parent| depths[parent.0] + 1);
        depths.push(depth);
        let range = format!("{}..{}", line_and_column(scope.start), line_and_column(scope.end));
        // The package's lines have no position, so they sort before the global scope, which starts
        // where they do.
        let sort_key = |position| Some(position).filter(|_| scope.parent.is_some());
        lines.push((sort_key(scope.start), depth, format!("scope {} {range}", title(scope))));
        let imports = scopes.imports.iter().filter(|_| scope.parent.is_none());
        let imports = imports.map(|import| format!("import {import}"));
        let supertypes = scope.supertypes.iter().map(|it| format!("inherits {}", it.name));
        lines
            .extend(imports.chain(supertypes).map(|text| (sort_key(scope.start), depth + 1, text)));
        let symbols = scope.symbols.iter();
        lines.extend(symbols.map(|it| (sort_key(it.position), depth + 1, declaration(it))));
    }
    lines.sort_by_key(|line| line.0);
    lines.iter().try_for_each(|(_, depth, text)| write_indented(out, *depth, text))
}

/// What a scope is called, such as `class Meter` or `for (local add level 1)`.
pub(super) fn title(scope: &Scope) -> String {
    let (kind, name) = (json_name(scope.kind), &scope.name);
    match scope.kind {
        ScopeKind::Package if name.is_empty() => "package (unnamed)".to_owned(),
        ScopeKind::Global => kind,
        ScopeKind::Package | ScopeKind::Class | ScopeKind::Method | ScopeKind::Initializer => {
            format!("{kind} {name}")
        }
        _ => format!("{kind} ({name})"),
    }
}

/// A symbol in one line, such as `static method max(int, int): int`.
pub(super) fn declaration(symbol: &Symbol) -> String {
    let formals = symbol.formals.as_ref().map(|formals| format!("({})", formals.join(", ")));
    let ty = symbol.ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
    let Symbol { modifiers, name, .. } = symbol;
    // The modifiers already say which are static.
    let kind = match symbol.kind {
        SymbolKind::InstanceField | SymbolKind::ClassField => "field".to_owned(),
        SymbolKind::StaticLocal => "local".to_owned(),
        kind => json_name(kind).replace('_', " "),
    };
    spaced(&[modifiers, &kind, &format!("{name}{}{ty}", formals.unwrap_or_default())])
}
