//! Descriptors (JVMS 4.3), and the parameters that a method has in one.

use std::rc::Rc;
use std::sync::Arc;

use slc_defs::hir::{ExprId, MemberKind, New};
use slc_defs::{ClassId, KnownClass, MemberId};
use slc_refs::{Formal, Meaning, Method, Program, Ty, TyKind, TypedBody};

use super::Unit;

/// The package of the interfaces through which a `ref` parameter reaches its variable.
pub(crate) const REFERENCE_PACKAGE: &str = "slc/ref/";

impl<'a> Unit<'a> {
    /// Appends the descriptor of an erased type.
    pub(crate) fn write_descriptor(&self, ty: Ty, text: &mut String) {
        text.extend(std::iter::repeat_n('[', ty.dimensions().into()));
        match ty.element().kind() {
            TyKind::Void => text.push('V'),
            TyKind::Primitive(primitive) => text.push(b"ZBSCIJFD"[primitive as usize].into()),
            TyKind::Class(class, _) => text.extend(["L", &self.class_name(class), ";"]),
            _ => text.extend(["L", self.stand_in(ty.element()), ";"]),
        }
    }

    /// The class that is written for a type with no name, such as that of `null`.
    fn stand_in(&self, ty: Ty) -> &'static str {
        if ty.is_error() {
            self.gaps.note();
        }
        "java/lang/Object"
    }

    /// The descriptor of an erased type.
    pub(crate) fn descriptor(&self, ty: Ty) -> String {
        let mut text = String::with_capacity(64);
        self.write_descriptor(ty, &mut text);
        text
    }

    /// What a `Class` constant holds for an erased class or array type.
    pub(crate) fn internal_name(&self, ty: Ty) -> Rc<str> {
        match ty.class() {
            Some(class) => self.class_name(class),
            None if ty.is_array() => self.descriptor(ty).into(),
            None => self.stand_in(ty).into(),
        }
    }

    /// The descriptor of a method with these erased types.
    pub(crate) fn method_descriptor(
        &self,
        parameters: impl IntoIterator<Item = Ty>,
        result: Ty,
    ) -> String {
        let mut text = String::with_capacity(64);
        text.push('(');
        parameters.into_iter().for_each(|ty| self.write_descriptor(ty, &mut text));
        text.push(')');
        self.write_descriptor(result, &mut text);
        text
    }

    /// The interface that stands for `ref T`, such as `slc/ref/int` or `slc/ref/java-lang-String+`
    /// for an array of strings. Each erased type has its own, so that overloads stay apart.
    pub(crate) fn reference_interface(&self, referent: Ty) -> Ty {
        let element = match referent.element().primitive() {
            Some(primitive) => primitive.keyword().to_owned(),
            None => self.internal_name(referent.element()).replace('/', "-"),
        };
        let dimensions = "+".repeat(referent.dimensions().into());
        let interface =
            self.invent_class(&format!("{REFERENCE_PACKAGE}{element}{dimensions}"), true);
        let mut references = self.references.borrow_mut();
        if !references.contains(&(interface, referent)) {
            references.push((interface, referent));
        }
        interface.into()
    }

    /// The type that a formal has in a descriptor.
    pub(crate) fn erased_formal(&self, program: Program<'_>, formal: Formal) -> Ty {
        let erased = program.erasure(formal.ty);
        if formal.is_ref { self.reference_interface(erased) } else { erased }
    }

    /// A method or constructor as it is declared.
    pub(crate) fn declared(&self, method: MemberId) -> Option<&'a Arc<Method>> {
        let program = self.program_of(method.class);
        let mut namesakes = program.methods_named(method.class, method.key.name).iter();
        namesakes.find(|it| it.id == method).or_else(|| program.member(method)?.as_method())
    }

    /// The types in the descriptor of a method or constructor, given as it is declared.
    pub(crate) fn parameter_types(&self, declared: &Method) -> Vec<Ty> {
        let program = self.program_of(declared.id.class);
        let formals = declared.formals.iter().map(|&it| self.erased_formal(program, it));
        match declared.id.key.kind {
            MemberKind::Constructor => self.constructor_types(declared.id.class, formals),
            _ => formals.collect(),
        }
    }

    /// The types in the descriptor of a constructor of `class` that has these formals.
    pub(crate) fn constructor_types(
        &self,
        class: ClassId,
        formals: impl IntoIterator<Item = Ty>,
    ) -> Vec<Ty> {
        let mut types: Vec<Ty> = match self.is_enum_like(class) {
            true => vec![self.known(KnownClass::String), Ty::INT],
            false => self.outer_instance(class).map(Ty::from).into_iter().collect(),
        };
        types.extend(formals);
        if let Some(typed) = self.body_around(class) {
            let program = typed.extend(self.program);
            types.extend(self.captures(class).iter().map(|&it| program.erasure(typed[it].ty)));
        }
        types
    }

    /// The formals of the constructor of the anonymous class in `new` (JLS 15.9.5.1): the
    /// superclass's enclosing instance if that is written, and then those of its constructor.
    pub(crate) fn anonymous_formals(&self, typed: &TypedBody, id: ExprId, new: &New) -> Vec<Ty> {
        let program = typed.extend(self.program);
        let mut types: Vec<_> =
            new.outer.map(|it| program.erasure(typed[it].ty)).into_iter().collect();
        if let Meaning::Call(callee) = &typed[id].meaning {
            let declared = self.declared(callee.method.id).unwrap_or(&callee.method);
            let formals = callee.method.formals.iter().zip(&declared.formals);
            types.extend(formals.map(|(&it, &declared)| {
                self.erased_formal(program, if it.is_ref { declared } else { it })
            }));
        }
        types
    }

    /// The descriptor of a method or constructor, given as it is declared.
    pub(crate) fn declared_descriptor(&self, declared: &Method) -> String {
        let result = self.program_of(declared.id.class).erasure(declared.result);
        self.method_descriptor(self.parameter_types(declared), result)
    }
}
