//! A class while Lombok's members are added to it.

use std::sync::Arc;

use super::accessors::Naming;
use super::annotations::{Annotations, Feature, Imports};
use crate::Name;
use crate::hir::*;
use crate::synthesize::{ident, implicit_members, segment, written};

pub(super) struct Class {
    pub(super) header: ClassHeader,
    /// The position of the class that it is a member of.
    pub(super) parent: Option<usize>,
    /// The annotations on the class itself.
    pub(super) own: Annotations,
    pub(super) members: Vec<Member>,
    pub(super) naming: Naming,
    /// A `@Builder` on the class that no constructor can serve, and how many values it would pass.
    pub(super) lacks_constructor: Option<(Span, usize)>,
    implicit: Vec<Arc<MemberDecl>>,
    pub(super) generated: Vec<Generated>,
}

/// A member that is written.
#[derive(Clone)]
pub(super) struct Member {
    pub(super) decl: Arc<MemberDecl>,
    pub(super) annotations: Annotations,
    /// Those on each formal, if it has a `@Builder`.
    pub(super) formals: Vec<Annotations>,
}

impl Member {
    pub(super) fn has(&self, modifiers: Modifiers) -> bool {
        self.decl.modifiers.contains(modifiers)
    }

    /// Whether an annotation on the class takes this field in.
    pub(super) fn is_property(&self) -> bool {
        !self.has(Modifiers::STATIC) && !self.decl.key.name.as_str().starts_with('$')
    }

    /// Whether it is a field that no generated code can set.
    pub(super) fn is_fixed(&self) -> bool {
        self.has(Modifiers::FINAL | Modifiers::DEFINED)
    }

    pub(super) fn origin(&self) -> GeneratedFrom {
        GeneratedFrom::Member(self.decl.key)
    }
}

impl Class {
    /// `code` has an entry for each member of `decl`.
    pub(super) fn new<'a>(
        decl: &ClassDecl,
        parent: Option<usize>,
        code: impl Iterator<Item = Option<(&'a Body, &'a MemberCode)>>,
        imports: &Imports,
    ) -> Self {
        let members = decl.members.iter().zip(code).map(|(decl, code)| {
            let on = |subject| {
                code.map(|(body, code)| imports.annotations(body, code, subject))
                    .unwrap_or_default()
            };
            let annotations = on(Annotated::Member);
            let count = if annotations.has(Feature::Builder) { decl.parameters.len() } else { 0 };
            let formals = (0..count as u32).map(|it| on(Annotated::Parameter(it))).collect();
            Member { decl: decl.clone(), annotations, formals }
        });
        let members: Vec<_> = members.collect();
        let header = members.first().filter(|it| it.decl.key.kind == MemberKind::Header);
        Self {
            own: header.map(|it| it.annotations.clone()).unwrap_or_default(),
            members,
            implicit: implicit_members(decl),
            ..Self::empty(decl.header.clone(), parent)
        }
    }

    fn empty(header: ClassHeader, parent: Option<usize>) -> Self {
        Self {
            header,
            parent,
            own: Annotations::default(),
            members: Vec::new(),
            naming: Naming::default(),
            lacks_constructor: None,
            implicit: Vec::new(),
            generated: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> ClassDecl {
        let members = self.members.into_iter().map(|it| it.decl).collect();
        ClassDecl { header: self.header, members, generated: self.generated.into() }
    }

    /// Whether it is a class or an enum. Most annotations mean nothing on any other sort.
    pub(super) fn is_class_or_enum(&self) -> bool {
        matches!(self.header.kind, ClassKind::Class | ClassKind::Enum)
    }

    pub(super) fn fields(&self) -> Vec<Member> {
        self.members.iter().filter(|it| it.decl.key.kind == MemberKind::Field).cloned().collect()
    }

    /// The type of its `this`.
    pub(super) fn this_type(&self) -> TypeRef {
        named(self.header.name, variables(&self.header.type_parameters))
    }

    /// The members of one kind that keep Lombok from generating their like.
    pub(super) fn existing(&self, kind: MemberKind) -> impl Iterator<Item = &Arc<MemberDecl>> {
        let written = self.members.iter().filter(|it| !it.annotations.has(Feature::Tolerate));
        let generated = self.generated.iter().map(|it| &it.decl);
        let all = written.map(|it| &it.decl).chain(&self.implicit).chain(generated);
        all.filter(move |it| it.key.kind == kind)
    }

    /// Whether a method of this name, in upper or lower case, takes `count` arguments.
    pub(super) fn has_method(&self, name: &str, count: usize) -> bool {
        self.existing(MemberKind::Method).any(|it| {
            let takes_them = match it.modifiers.contains(Modifiers::VARARGS) {
                true => count + 1 >= it.parameters.len(),
                false => count == it.parameters.len(),
            };
            takes_them && it.key.name.as_str().eq_ignore_ascii_case(name)
        })
    }

    /// Adds `member` unless one of its kind has its name.
    pub(super) fn add_if_new(&mut self, member: Generated) {
        let key = member.decl.key;
        if self.existing(key.kind).all(|it| it.key.name != key.name) {
            self.add(member);
        }
    }

    pub(super) fn add(&mut self, mut member: Generated) {
        let key = &mut Arc::make_mut(&mut member.decl).key;
        let written = self.members.iter().map(|it| &it.decl);
        let all = written.chain(&self.implicit).chain(self.generated.iter().map(|it| &it.decl));
        key.index =
            all.filter(|it| (it.key.kind, it.key.name) == (key.kind, key.name)).count() as u32;
        self.generated.push(member);
    }
}

/// The position of the member class `name` of the class at `outer`. If none is written, one is
/// added, and `describe` fills in its header.
pub(super) fn member_class(
    classes: &mut Vec<Class>,
    outer: usize,
    name: Name,
    describe: impl FnOnce(&mut ClassHeader),
) -> usize {
    let is_sought = |it: &Class| it.parent == Some(outer) && it.header.name.name == name;
    classes.iter().position(is_sought).unwrap_or_else(|| {
        // It stands where the class around it does.
        let around = &classes[outer].header;
        let mut header = ClassHeader {
            name: Ident { name, ..around.name },
            ..ClassHeader::unnamed(ClassKind::Class, around.keyword)
        };
        describe(&mut header);
        header.modifiers |= Modifiers::IMPLICIT;
        classes.push(Class::empty(header, Some(outer)));
        classes.len() - 1
    })
}

pub(super) fn named(name: Ident, arguments: Vec<TypeRef>) -> TypeRef {
    match arguments.is_empty() {
        true => written(ElementRef::Simple(name), 0),
        false => written(ElementRef::Path(Box::new([segment(name, arguments)])), 0),
    }
}

pub(super) fn variables(parameters: &[TypeParameterDecl]) -> Vec<TypeRef> {
    parameters.iter().map(|it| named(it.name, Vec::new())).collect()
}

pub(super) fn void() -> TypeRef {
    written(ElementRef::Void, 0)
}

pub(super) fn primitive(primitive: Primitive) -> TypeRef {
    written(ElementRef::Primitive(primitive), 0)
}

pub(super) fn formal(ty: TypeRef, name: &str) -> Parameter {
    Parameter { name: ident(name), ty, modifiers: Modifiers::empty() }
}

impl Generated {
    fn new(kind: MemberKind, modifiers: Modifiers, ty: TypeRef, name: Name) -> Self {
        let mut modifiers = modifiers | Modifiers::IMPLICIT;
        modifiers.set(Modifiers::DEFINED, !modifiers.is_abstract());
        let bare = MemberDecl::bare(MemberKey { kind, name, index: 0 }, 0);
        let decl = Arc::new(MemberDecl { modifiers, ty, ..bare });
        Self { decl, origin: GeneratedFrom::Class, leaves_finals: false, calls_plain_super: false }
    }

    pub(super) fn field(modifiers: Modifiers, ty: TypeRef, name: &str) -> Self {
        Self::new(MemberKind::Field, modifiers, ty, Name::new(name))
    }

    pub(super) fn method(modifiers: Modifiers, result: TypeRef, name: &str) -> Self {
        Self::new(MemberKind::Method, modifiers, result, Name::new(name))
    }

    pub(super) fn constructor(access: Modifiers) -> Self {
        let plain = Self::new(MemberKind::Constructor, access, void(), Name::CONSTRUCTOR);
        Self { calls_plain_super: true, ..plain }
    }

    pub(super) fn taking(mut self, formals: impl IntoIterator<Item = Parameter>) -> Self {
        Arc::make_mut(&mut self.decl).parameters = formals.into_iter().collect();
        self
    }

    pub(super) fn generic_in(mut self, parameters: &[TypeParameterDecl]) -> Self {
        Arc::make_mut(&mut self.decl).type_parameters = parameters.into();
        self
    }

    pub(super) fn throwing(mut self, exceptions: &[TypeRef]) -> Self {
        Arc::make_mut(&mut self.decl).throws = exceptions.into();
        self
    }

    pub(super) fn made_for(self, origin: GeneratedFrom) -> Self {
        Self { origin, ..self }
    }
}
