//! The members of each class, in the order in which javac's class files have them.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, MemberDecl, MemberKind, Modifiers, Placement};
use slc_defs::{ClassId, MemberId};
use slc_refs::{Field, Method, Signature, Ty};

use super::simplify::simplify;
use super::storage::initialize;
use super::{ClassState, Desugar, Frame};
use crate::class::{
    Class, ClassOrigin, Definition, FieldHeader, MethodHeader, MethodOrigin, flags,
};
use crate::tree::build::{self, Code};
use crate::tree::{Child, Expr, FieldRef, Position, Stmt, StmtKind};
use crate::unit::Purpose;

/// A written member, and its code if it has any.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) decl: &'a MemberDecl,
    pub(super) code: Option<Code<'a>>,
    /// Its name.
    pub(super) at: Position,
    /// The start of its declaration, or in a local class that of its type.
    start: Position,
}

impl<'a> Desugar<'a> {
    /// The top-level class and all that it contains or needs.
    pub(super) fn top_level_class(&mut self) -> Vec<Class> {
        let top_level = self.nest.top_level;
        self.class(top_level);
        if self.unit.purpose != Purpose::Build {
            // Those in code that is broken or dropped are shown too.
            let (unit, db) = (self.unit, self.program.db);
            let local = unit.classes.iter().skip(unit.items.class_ids.len());
            let inside = local.filter(|it| it.outermost(db) == top_level);
            inside.for_each(|&class| self.class(class));
        }
        self.finish_switch_maps();
        // Reflection loads the class that an accessor names, even if its code is dropped.
        let dropped = self.nest.accessors.tag.filter(|it| !self.nest.started.contains(it));
        self.nest.helpers.extend(dropped.map(ClassState::new));
        let mut all = Vec::new();
        for class in std::mem::take(&mut self.nest.done) {
            all.push(self.finish(class, ClassOrigin::Declared));
        }
        for class in std::mem::take(&mut self.nest.helpers) {
            let helper = crate::class::HelperClass { id: class.id, top_level };
            all.push(self.finish(class, ClassOrigin::Helper(helper)));
        }
        all
    }

    /// Adds the members that the code of other classes asks for.
    fn finish(&mut self, mut class: ClassState, origin: ClassOrigin) -> Class {
        if origin == ClassOrigin::Declared {
            self.finish_constructors(&mut class);
        }
        let ClassState { id, fields, mut methods, static_code, lambdas, .. } = class;
        // javac puts a record's constructors first, and of those the implicit one last.
        if origin == ClassOrigin::Declared
            && self.unit.program_of(id).info(id).header.kind == ClassKind::Record
        {
            methods.sort_by_key(|it| match &it.header.origin {
                MethodOrigin::Declared(it) if it.id.key.kind == MemberKind::Constructor => {
                    u8::from(it.modifiers.contains(Modifiers::IMPLICIT))
                }
                _ => 2,
            });
        }
        methods.extend(self.nest.accessors.take(id));
        methods.extend(lambdas.into_iter().rev());
        if !static_code.is_empty() {
            let flags = flags::STATIC | self.strictness(id, Modifiers::empty());
            let body = Stmt::sequence(static_code);
            methods.push(self.synthetic(flags, "<clinit>", Vec::new(), Ty::VOID, body));
        }
        Class { id, origin, fields, methods }
    }

    /// The flag of a method that is `strictfp` or in such a class, where class files still have it.
    pub(super) fn strictness(&self, class: ClassId, modifiers: Modifiers) -> u16 {
        let is_strict = self.unit.release < 17 && !modifiers.is_abstract() && {
            let program = self.unit.program_of(class);
            let around = program.enclosing_classes(class).map(|it| program.info(it).modifiers);
            around.chain([modifiers]).any(|it| it.contains(Modifiers::STRICTFP))
        };
        if is_strict { flags::STRICT } else { 0 }
    }

    fn sources(&self, class: ClassId) -> Vec<Source<'a>> {
        let (unit, db) = (self.unit, self.program.db);
        if let Some((typed, (member, local))) = unit.body_around(class).zip(class.as_local(db)) {
            let (written, first) =
                (&typed.body[local], member.lowered(db).map(|it| it.first_token));
            let members = written.decl.members.iter().zip(&written.code);
            let source = |(decl, code): (&'a Arc<MemberDecl>, _)| Source {
                decl,
                code: Some((typed, code)),
                at: first.map(|it| it + decl.name_token),
                start: first.map(|it| it + decl.ty.span.first),
            };
            return members.map(source).collect();
        }
        let Some(lowered) = unit.items.class(class) else { return Vec::new() };
        let members = lowered.decl.members.iter().zip(&lowered.members).map(|(decl, member)| {
            let typed = unit.body(MemberId { class, key: decl.key });
            Source {
                decl,
                code: typed.map(|it| (it, &it.body.code)),
                at: Some(member.first_token + decl.name_token),
                start: Some(member.first_token),
            }
        });
        members.collect()
    }

    /// Gathers the members of a class, unless that is done.
    pub(super) fn class(&mut self, id: ClassId) {
        if !self.nest.started.insert(id) {
            return;
        }
        let program = self.unit.program_of(id);
        let outer_program = std::mem::replace(&mut self.program, program);
        let outer_class = std::mem::replace(&mut self.class, ClassState::new(id));
        let outer_frame = std::mem::take(&mut self.frame);
        self.members(id);
        self.nest.done.push(std::mem::replace(&mut self.class, outer_class));
        (self.program, self.frame) = (outer_program, outer_frame);
    }

    fn members(&mut self, id: ClassId) {
        let (program, sources) = (self.program, self.sources(id));
        let (info, signatures) = (program.info(id), program.signatures(id));
        let implicit =
            signatures.members.iter().skip(sources.len()).filter_map(Signature::as_method);
        if info.is_enum() {
            implicit.clone().for_each(|method| self.enum_method(method));
        }
        if let Some(constructor) =
            signatures.implicit_constructor.as_ref().and_then(Signature::as_method)
        {
            self.constructor(constructor, None);
        } else if info.placement == Some(Placement::Anonymous) {
            self.anonymous_constructor();
        }
        let mut member_classes: Vec<_> =
            info.member_classes.values().map(|&it| (self.unit.class_position(it), it)).collect();
        member_classes.sort_by_key(|it| std::cmp::Reverse(it.0));
        let mut constants = 0;
        for (&source, signature) in sources.iter().zip(&signatures.members) {
            while let Some((_, class)) = member_classes.pop_if(|it| it.0 < source.at) {
                self.class(class);
            }
            self.program = source.code.map_or(program, |it| it.0.extend(self.unit.program));
            match signature {
                Signature::Field(field) => {
                    self.field(*field, source, constants);
                    constants += usize::from(field.modifiers.contains(Modifiers::ENUM_CONSTANT));
                }
                Signature::Method(method) if source.decl.key.kind == MemberKind::Constructor => {
                    self.constructor(method, Some(source));
                }
                Signature::Method(method) => self.method(method, source),
                Signature::Initializer => self.initializer(source),
            }
        }
        self.program = program;
        member_classes.into_iter().rev().for_each(|(_, class)| self.class(class));
        match info.header.kind {
            ClassKind::Record => self.record_methods(implicit.collect()),
            ClassKind::Globals => self.entry_point(),
            _ => {}
        }
        if matches!(self.unit.purpose, Purpose::Build | Purpose::Listing) {
            crate::metadata::bridges(self.unit, id)
                .into_iter()
                .for_each(|bridge| self.bridge(bridge));
        }
        if info.is_enum() {
            self.enum_values(constants);
        }
        self.finish_assertions();
        self.deserializer();
    }

    fn member_flags(&self, modifiers: Modifiers) -> u16 {
        // The file's classes use its globals, and are not in their nest.
        let hidden = if self.program.info(self.class.id).is_globals() { flags::PRIVATE } else { 0 };
        flags::of(modifiers) & !hidden
    }

    fn field(&mut self, field: Field, source: Source<'a>, ordinal: usize) {
        let is_constant = field.modifiers.contains(Modifiers::ENUM_CONSTANT);
        let (name, program) = (field.id.key.name, self.program);
        self.class.fields.push(FieldHeader {
            flags: self.member_flags(field.modifiers) | if is_constant { flags::ENUM } else { 0 },
            name,
            ty: program.erasure(field.ty),
            declared: Some(field),
        });
        let Some(code) = source.code else { return };
        let enum_arguments = match is_constant {
            true => vec![Expr::string(program, name.as_str()), Expr::int(ordinal as i32)],
            false => Vec::new(),
        };
        let (constants, is_static) =
            (code.0.field_constants(program, field), field.modifiers.is_static());
        // Building it notes the classes whose constants it copies.
        let value = build::field_value(self.unit, self.symbols, field, code, enum_arguments);
        if constants.is_some_and(|it| it.value.is_some()) && is_static {
            return;
        }
        let (owner, member) = (self.class.id, Some(field.into()));
        let stored = FieldRef { owner, name, ty: program.erasure(field.ty), member };
        let place =
            if is_static { Expr::static_field(stored) } else { Expr::this(owner).field(stored) };
        let mut statements = initialize(&place, constants.map_or(&[], |it| &it.sizes), value);
        let at = if is_static { source.at } else { source.start };
        statements.iter_mut().for_each(|it| it.at = at);
        if !statements.is_empty() {
            self.add_initializer(Stmt::block(statements).at(at), field.modifiers, Some(name));
        }
    }

    fn body(&mut self, source: Source<'a>, result: Ty) -> Option<Stmt> {
        build::method_body(self.unit, self.symbols, self.class.id, source.code?, result)
    }

    fn initializer(&mut self, source: Source<'a>) {
        if let Some(block) = self.body(source, Ty::VOID) {
            self.add_initializer(block, source.decl.modifiers, None);
        }
    }

    fn add_initializer(
        &mut self,
        mut code: Stmt,
        modifiers: Modifiers,
        initialized: Option<slc_defs::Name>,
    ) {
        let is_static = modifiers.is_static() || self.program.info(self.class.id).is_globals();
        self.frame = Frame {
            name: if is_static { "static" } else { "new" },
            initialized,
            field: initialized,
            ..Frame::default()
        };
        simplify(Child::Stmt(&mut code));
        self.function_body(&[], &mut code);
        // javac leaves what an accessor throws in a field's initialiser as it is.
        if let (StmtKind::MatchScope(inner), Some(_)) = (&mut code.kind, initialized) {
            code = inner.take();
        }
        if is_static { &mut self.class.static_code } else { &mut self.class.instance_code }
            .push(code);
    }

    /// A declared method with no code yet, and with only its formals as parameters.
    pub(super) fn declare(
        &mut self,
        method: &Arc<Method>,
        source: Option<Source<'a>>,
    ) -> Definition {
        let (program, unit, modifiers) = (self.program, self.unit, method.modifiers);
        let is_mandated = modifiers.contains(Modifiers::COMPACT)
            || (modifiers.contains(Modifiers::IMPLICIT) && modifiers.is_static());
        let variables = build::formals(unit, self.symbols, method, source.and_then(|it| it.code));
        let written = unit.written_formals(method.id);
        let parameters = variables.iter().enumerate().map(|(position, &variable)| {
            let flags =
                written.get(position).map_or(0, |it| flags::of(it.modifiers) & flags::FINAL);
            self.parameter(variable, if is_mandated { flags::MANDATED } else { flags })
        });
        let varargs = if method.is_varargs() { flags::VARARGS } else { 0 };
        let header = MethodHeader {
            flags: self.member_flags(modifiers)
                | varargs
                | self.strictness(method.id.class, modifiers),
            name: method.id.key.name,
            parameters: parameters.collect(),
            result: program.erasure(method.result),
            origin: MethodOrigin::Declared(method.clone()),
        };
        Definition { header, parameters: variables, body: None }
    }

    fn method(&mut self, method: &Arc<Method>, source: Source<'a>) {
        let mut definition = self.declare(method, Some(source));
        if let Some(mut body) = self.body(source, definition.header.result) {
            simplify(Child::Stmt(&mut body));
            self.frame = Frame {
                name: method.id.key.name.as_str(),
                method: Some(method.clone()),
                ..Frame::default()
            };
            self.function_body(&definition.parameters, &mut body);
            definition.body = Some(body);
        }
        self.class.methods.push(definition);
    }
}
