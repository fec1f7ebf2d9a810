//! Says what sort of thing each identifier names.

use slc_defs::File;
use slc_syntax::{TextRange, TokenKind};

use super::entity::Entity;
use super::occurrence::{Reader, tokens_in};
use super::{SemanticToken, SymbolKind};
use crate::database::Database;

pub(super) fn semantic_tokens(
    db: &Database,
    file: File,
    range: Option<TextRange>,
) -> Vec<SemanticToken> {
    let tokens = db.tokens(file);
    let mut reader = Reader::new(db, file);
    let names = tokens_in(tokens, range).filter(|token| tokens.kind(*token) == TokenKind::Ident);
    let classify = |token| {
        reader.seek(token);
        let (view, found) = (reader.view(db), reader.at(token).first()?);
        let (kind, modifiers) = (view.kind(found.entity), view.modifiers(found.entity));
        let can_be_overridden =
            matches!(found.entity, Entity::Class(_)) || kind == SymbolKind::Method;
        let home = found.entity.file(db);
        Some(SemanticToken {
            range: tokens.range(token),
            kind,
            usage: found.usage,
            is_static: modifiers.is_static(),
            is_readonly: modifiers.is_final() && !can_be_overridden,
            is_abstract: modifiers.is_abstract()
                && !matches!(kind, SymbolKind::Interface | SymbolKind::Annotation),
            is_library: home.is_some_and(|home| db.is_library(home)),
        })
    };
    names.filter_map(classify).collect()
}
