//! Adds the constructor, or the call of one, that a class lacks.

use slc_defs::hir::{ClassKind, Primitive};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Method, Ty};
use slc_syntax::NodeKind;
use slc_syntax::cst::{self, CstNode, node_kind};

use super::{Fixer, is_boundary};
use crate::edit::{default_value, super_constructors, writable_parameter_names};

/// How many constructors of a superclass each get a fix.
const MAX_CONSTRUCTORS: usize = 6;

impl Fixer<'_> {
    /// For an implicit `super()` that has no constructor to call, or throws what it may not.
    pub(super) fn call_super(&self) -> Option<()> {
        let node = self.ancestors().find(is_boundary)?;
        let is_in_call =
            self.ancestors().take_while(|it| *it != node).any(|it| cst::Expr::cast(it).is_some());
        let (program, class) =
            (self.place().program(), self.class_declared_by(&node).filter(|_| !is_in_call)?);
        for parent in super_constructors(program, class).iter().take(MAX_CONSTRUCTORS) {
            match cst::ConstructorDecl::cast(node.clone()) {
                Some(constructor) => self.add_super_call(&constructor, parent),
                None => self.add_constructor(class, Some(parent)),
            };
        }
        Some(())
    }

    /// The class that `node` declares, or is a constructor of.
    fn class_declared_by(&self, node: &slc_syntax::SyntaxNode) -> Option<ClassId> {
        let name = cst::own_tokens(node).next()?.text_range();
        let place = crate::edit::Place::at(self.db, self.file, name.start());
        let resolver = place.resolver();
        let is_declaration =
            matches!(node_kind(node), NodeKind::ClassDecl | NodeKind::ConstructorDecl);
        resolver.header_of.or(resolver.class).filter(|_| is_declaration)
    }

    fn add_constructor(&self, class: ClassId, parent: Option<&Method>) -> Option<()> {
        let program = self.place().program();
        let fields = self.text.unassigned_finals(program, class);
        let types = parent.map(|it| program.formal_names(it)).unwrap_or_default().into_iter();
        let types: Vec<_> = types.chain(fields.iter().map(|it| program.type_name(it.ty))).collect();
        let title =
            format!("Add the constructor `{}({})`", program.info(class).name(), types.join(", "));
        self.offer(title, |editor| {
            let snippet =
                editor.write_constructor(self.place().scope_in(class), parent, &fields)?;
            Some(editor.add_constructor(&editor.members_of(program, class)?, &snippet))
        })
    }

    /// For a final field of a class that declares no constructor.
    pub(super) fn add_constructor_for_finals(&self, field: MemberId) -> Option<()> {
        let (program, class) = (self.place().program(), field.class);
        let info = program.info(class);
        let mut members = self.text.members_of(program, class)?.children();
        if info.header.kind != ClassKind::Class
            || info.name() == Name::EMPTY
            || program.member(field)?.as_field()?.modifiers.is_static()
            || members.any(|it| node_kind(&it) == NodeKind::ConstructorDecl)
        {
            return None;
        }
        self.add_constructor(
            class,
            Some(super_constructors(program, class).iter().min_by_key(|it| it.formals.len())?),
        )
    }

    /// Each argument is a parameter of the same name, or else of the same type, or else a default value.
    fn add_super_call(&self, constructor: &cst::ConstructorDecl, parent: &Method) -> Option<()> {
        let (place, block) = (self.place(), constructor.body()?);
        let program = place.program();
        let own = program.member(place.code()?.member()?)?.as_method()?;
        let mut spare: Vec<_> = writable_parameter_names(program, own)
            .into_iter()
            .zip(own.formals.iter().map(|it| it.ty))
            .collect();
        let is_thrown = |ty: Ty| {
            program.is_checked_exception(ty)
                && !own.throws.iter().any(|&it| program.is_subtype(ty, it))
        };
        if parent.formals.iter().any(|it| it.is_ref) || parent.throws.iter().copied().any(is_thrown)
        {
            return None;
        }
        let is_overloaded = super_constructors(program, own.id.class)
            .iter()
            .filter(|it| it.formals.len() == parent.formals.len())
            .count()
            > 1;
        let (mut editor, mut arguments) = (self.text.clone(), Vec::new());
        for (formal, name) in parent.formals.iter().zip(writable_parameter_names(program, parent)) {
            let fits = |it: &(Name, Ty)| program.is_assignable(it.1, None, formal.ty);
            let named = spare.iter().position(|it| it.0 == name && fits(it));
            let is_narrow = matches!(
                formal.ty.primitive(),
                Some(Primitive::Byte | Primitive::Short | Primitive::Char)
            );
            arguments.push(match named.or_else(|| spare.iter().position(|it| it.1 == formal.ty)) {
                Some(position) => spare.remove(position).0.to_string(),
                None if is_narrow || (is_overloaded && formal.ty.is_reference()) => {
                    format!(
                        "({}) {}",
                        editor.write_type(place.scope(), formal.ty)?,
                        default_value(formal.ty)
                    )
                }
                None => default_value(formal.ty).to_owned(),
            });
        }
        let call = format!("super({});", arguments.join(", "));
        self.offer_in(editor, format!("Start with `{call}`"), |editor| {
            Some(match block.statements().next() {
                Some(first) => editor.insert_before(first.syntax(), &call),
                None => editor.append(block.syntax(), &call),
            })
        })
    }
}
