//! Gives an annotation the values that it lacks, or the place that it needs.

use slc_defs::KnownClass;
use slc_refs::{Target, Ty};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{TextRange, TokenKind};

use super::{Fixer, quoted};
use crate::edit::{Editor, NameScope, default_value};
use crate::file_links::{file_links, type_bodies};

/// A value that an element of this type may have.
pub(super) fn value_for(editor: &mut Editor<'_>, scope: NameScope<'_>, ty: Ty) -> Option<String> {
    let program = scope.resolver.program;
    Some(match ty.class() {
        _ if ty.is_array() => "{}".to_owned(),
        None => default_value(ty.primitive()?.into()).to_owned(),
        Some(class) if class == program.known(KnownClass::String) => "\"\"".to_owned(),
        Some(class) if class == program.known(KnownClass::Class) => {
            let argument = ty.arguments().first().map_or(program.object(), |&it| match it.kind() {
                slc_refs::TyKind::Wildcard(bound) => bound.map_or(program.object(), |it| it.1),
                _ => it,
            });
            format!("{}.class", editor.write_type(scope, program.erasure(argument))?)
        }
        Some(class) => {
            format!("{}.{}", editor.write_type(scope, ty)?, program.enum_constants(class).first()?)
        }
    })
}

impl Fixer<'_> {
    /// `@A java.lang.String` becomes `java.lang.@A String`.
    pub(super) fn move_type_annotation(&self) -> Option<()> {
        let written = self.around::<cst::Type>(self.range)?.syntax().clone();
        let name =
            cst::own_tokens(&written).filter(|it| it.token_kind() == TokenKind::Ident).last()?;
        let modifiers = written.parent()?.children().find_map(cst::Modifiers::cast);
        let holders = modifiers.map(|it| it.syntax().clone()).into_iter().chain([written]);
        let annotations = holders.flat_map(|it| it.children()).filter_map(cst::Annotation::cast);
        // Only a check tells which of them cannot annotate the declaration.
        annotations.map(|it| it.syntax().text_range()).find_map(|range| {
            let annotation = self.text.text(range);
            let title = format!("Move {} to `{}`", quoted(annotation), name.text());
            self.offer_if_right(title, |editor| {
                editor.insert(name.text_range().start(), format!("{annotation} "));
                let next = self.db.tokens(self.file).index_from(range.end());
                let next = self.db.tokens(self.file).range(next).start();
                Some(editor.replace(TextRange::new(range.start(), next), ""))
            })
        })
    }

    pub(super) fn add_elements(&self) -> Option<()> {
        let annotation = self
            .around::<cst::Annotation>(self.range)
            .filter(|it| it.syntax().text_range().start() == self.range.start())?;
        let (tokens, name) =
            (self.db.tokens(self.file), annotation.path()?.syntax().last_token()?.text_range());
        let token = tokens.index_at(name.end());
        let bodies = type_bodies(self.db, self.file, |it| it.contains(token));
        let link =
            file_links(self.db, self.file, &bodies).into_iter().find(|it| it.token == token)?;
        let (Target::Class(class), Some(typed)) = (link.link.target, link.body) else {
            return None;
        };
        let given: Vec<_> = annotation.elements().collect();
        let is_given = |name: &str| {
            given.iter().any(|it| it.name().as_ref().map_or("value", |it| it.text()) == name)
        };
        let shape = typed.program(self.db).annotation_shape(class, &typed.body);
        let missing: Vec<_> = shape
            .elements
            .iter()
            .filter(|it| it.is_required && !is_given(it.id.key.name.as_str()))
            .collect();
        let names: Vec<_> = missing.iter().map(|it| it.id.key.name.as_str()).collect();
        names.first()?;
        self.offer(format!("Give a value for `{}`", names.join("`, `")), |editor| {
            let pair = |(it, name): (&&slc_refs::AnnotationElement, _)| {
                Some(format!("{name} = {}", value_for(editor, self.place().scope(), it.ty)?))
            };
            let pairs =
                missing.iter().zip(&names).map(pair).collect::<Option<Vec<_>>>()?.join(", ");
            let open = cst::own_tokens(annotation.syntax())
                .find(|it| it.token_kind() == TokenKind::OpenParen);
            match (given.last(), open) {
                (Some(last), _) => {
                    let range = last.syntax().text_range();
                    editor.surround(
                        range,
                        if last.name().is_none() { "value = " } else { "" },
                        &format!(", {pairs}"),
                    );
                }
                (None, Some(open)) => editor.insert(open.text_range().end(), pairs),
                (None, None) => editor.insert(name.end(), format!("({pairs})")),
            }
            Some(())
        })
    }
}
