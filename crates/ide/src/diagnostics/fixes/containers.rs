//! Gives an annotation interface a container for its repeats, or mends the one that it has.

use slc_defs::hir::Retention;
use slc_defs::{ClassId, ContainerNeed, KnownClass, Site};
use slc_refs::AnnotationShape;
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, TextRange, TokenKind};

use super::Fixer;
use super::annotations::value_for;
use crate::edit::{Editor, NameScope, Place, unused_name};

/// What a container must have in common with the interface that it holds (JLS 9.6.3).
const SHARED: [KnownClass; 4] =
    [KnownClass::Documented, KnownClass::Inherited, KnownClass::Retention, KnownClass::Target];

/// Whether the interface with this shape has one of the [`SHARED`] annotations, to any effect.
fn has(shape: &AnnotationShape, annotation: KnownClass) -> bool {
    match annotation {
        KnownClass::Documented => shape.is_documented,
        KnownClass::Inherited => shape.is_inherited,
        KnownClass::Retention => shape.retention != Retention::default(),
        _ => shape.written_targets.is_some(),
    }
}

/// One of those annotations, with the value that it has in `shape`.
fn write_shared(
    editor: &mut Editor<'_>,
    scope: NameScope<'_>,
    shape: &AnnotationShape,
    annotation: KnownClass,
) -> Option<String> {
    let name = editor.write_type(scope, scope.resolver.program.known(annotation).into())?;
    Some(match annotation {
        KnownClass::Retention => {
            let policies = editor.write_class(scope, "java.lang.annotation.RetentionPolicy")?;
            let policy = match shape.retention {
                Retention::Source => "SOURCE",
                Retention::Class => "CLASS",
                Retention::Runtime => "RUNTIME",
            };
            format!("@{name}({policies}.{policy})")
        }
        KnownClass::Target => {
            let types = editor.write_class(scope, "java.lang.annotation.ElementType")?;
            let targets = shape.written_targets?;
            match &Vec::from_iter(targets.iter_names().map(|it| format!("{types}.{}", it.0)))[..] {
                [only] => format!("@{name}({only})"),
                all => format!("@{name}({{{}}})", all.join(", ")),
            }
        }
        _ => format!("@{name}"),
    })
}

/// Adds an annotation before a declaration, on a line of its own if the declaration starts one.
pub(super) fn annotate(editor: &mut Editor<'_>, declaration: &SyntaxNode, annotation: &str) {
    let start = declaration.text_range().start();
    let separator = if editor.starts_line(start) { "\n" } else { " " };
    editor.replace_with_snippet(TextRange::empty(start), &format!("{annotation}{separator}"));
}

impl<'db> Fixer<'db> {
    /// An editor for the file of a class, its declaration, and the place of its name.
    fn open_class(&self, class: ClassId) -> Option<(Editor<'db>, SyntaxNode, Place<'db>)> {
        let editor = self.editor_of(class.file(self.db))?;
        let (node, name) =
            (editor.declaration(Site::Class(class))?, self.db.location(Site::Class(class))?);
        let place = Place::at(self.db, editor.file, name.range.start());
        Some((editor, node, place))
    }

    /// The container is a member of the interface, and so is as visible as that.
    pub(super) fn make_repeatable(&self, class: ClassId) -> Option<()> {
        let (editor, node, place) = self.open_class(class)?;
        let (program, scope) = (place.program(), place.scope_in(class));
        let shape = self.shape_of(class)?;
        let (name, lowered) = (program.info(class).name(), self.db.lowered(editor.file)?);
        let container = unused_name("Container", |it| lowered.writes(it));
        self.offer_in(editor, format!("Make `@{name}` repeatable"), |editor| {
            let shared = SHARED.into_iter().filter(|&it| has(&shape, it));
            let lines = shared.map(|it| Some(write_shared(editor, scope, &shape, it)? + "\n"));
            let header = format!("{}@interface {container}", lines.collect::<Option<String>>()?);
            let member = Editor::block(&header, &format!("{name}[] value();"));
            editor.append(&editor.members_of(program, class)?, &member);
            let marker = editor.write_type(scope, program.known(KnownClass::Repeatable).into())?;
            Some(annotate(editor, &node, &format!("@{marker}({name}.{container}.class)")))
        })
    }

    pub(super) fn mend_container(
        &self,
        container: ClassId,
        repeated: ClassId,
        need: ContainerNeed,
    ) -> Option<()> {
        let (editor, node, place) = self.open_class(container)?;
        let (program, scope) = (place.program(), place.scope_in(container));
        let [name, model] = [container, repeated].map(|it| program.class_name(it));
        let (own, shape) = (self.shape_of(container)?, self.shape_of(repeated)?);
        match need {
            ContainerNeed::Value => {
                own.element(slc_defs::Name::VALUE).is_none().then_some(())?;
                self.offer_in(editor, format!("Declare `value()` in `@{name}`"), |editor| {
                    let ty = editor.write_type(scope, repeated.into())?;
                    let members = editor.members_of(program, container)?;
                    Some(editor.append(&members, &format!("{ty}[] value();")))
                })
            }
            ContainerNeed::Default(element) => {
                let found = own.element(element)?;
                let method = editor.declaration(Site::Member(found.id))?;
                let end =
                    method.last_token().filter(|it| it.token_kind() == TokenKind::Semicolon)?;
                self.offer_in(editor, format!("Give `{element}` a default"), |editor| {
                    let value = value_for(editor, scope, found.ty)?;
                    Some(editor.insert(end.text_range().start(), format!(" default {value}")))
                })
            }
            ContainerNeed::Annotation(annotation) => {
                let (_, simple_name) = annotation.path();
                let modifiers = node.children().filter_map(cst::Modifiers::cast);
                let mut written = modifiers
                    .flat_map(|it| it.syntax().children())
                    .filter_map(cst::Annotation::cast);
                let old = written.find_map(|it| {
                    let name = it.path()?.syntax().last_token()?;
                    (name.text() == simple_name).then(|| it.syntax().text_range())
                });
                let title = format!("Give `@{name}` the `@{simple_name}` of `@{model}`");
                self.offer_in(editor, title, |editor| {
                    if !has(&shape, annotation) {
                        return Some(editor.remove(old?));
                    }
                    let new = write_shared(editor, scope, &shape, annotation)?;
                    Some(match old {
                        Some(old) => editor.replace(old, new),
                        None => annotate(editor, &node, &new),
                    })
                })
            }
        }
    }

    fn shape_of(&self, class: ClassId) -> Option<AnnotationShape> {
        let (tokens, file) = (self.db.tokens(self.file), self.file);
        let token = tokens.index_holding(self.range.start());
        let bodies = crate::file_links::type_bodies(self.db, file, |it| it.contains(token));
        let typed = &bodies.first()?.typed;
        Some(typed.program(self.db).annotation_shape(class, &typed.body).into_owned())
    }
}
