//! The hints for the headers of a class and of its members.

use slc_defs::hir::{MemberDecl, MemberKind, Modifiers, TypeParameterDecl};
use slc_defs::{ClassId, MemberId, Owner};

use super::Linter;
use crate::{Method, Signature, TypeParameter};

impl Linter<'_> {
    pub(super) fn headers(&mut self, class: ClassId) {
        let program = self.program;
        let header = &program.info(class).header;
        self.bounds(&header.type_parameters, &program.generics(class).parameters);
        let supertypes = Vec::from_iter(program.direct_supertypes(program.this_type(class)));
        for written in header.superclass.iter().chain(&header.interfaces) {
            let name = written.last_name().map(|it| it.name);
            let is_named = |it: ClassId| Some(program.info(it).header.name.name) == name;
            let mut named = supertypes.iter().filter(|ty| ty.class().is_some_and(is_named));
            // Of two with one name, a superclass comes first.
            let is_interface = header.superclass.as_ref() != Some(written);
            if let Some(&ty) = if is_interface { named.next_back() } else { named.next() } {
                self.written_type(written, ty, false);
            }
        }
        let permitted = Vec::from_iter(header.permits.first().into_iter().flat_map(|_| {
            program.permitted_subclasses(class).iter().map(|&it| crate::Ty::from(it))
        }));
        self.written_types(&header.permits, &permitted, true);

        for (decl, signature) in program.declared_members(class) {
            if decl.modifiers.intersects(Modifiers::IMPLICIT | Modifiers::COMPACT) {
                continue;
            }
            if class == self.class {
                self.findings.owner = Owner::Member(MemberId { class, key: decl.key });
            }
            match signature {
                Signature::Field(field) => self.written_type(&decl.ty, field.ty, false),
                Signature::Method(method) => self.method_header(decl, method),
                Signature::Initializer => {}
            }
        }
    }

    fn bounds(&mut self, written: &[TypeParameterDecl], parameters: &[TypeParameter]) {
        for (written, parameter) in written.iter().zip(parameters) {
            self.written_types(&written.bounds, parameter.bound.parts(), false);
        }
    }

    fn method_header(&mut self, decl: &MemberDecl, method: &Method) {
        self.bounds(&decl.type_parameters, &method.type_parameters);
        self.written_type(&decl.ty, method.result, false);
        for (parameter, formal) in decl.parameters.iter().zip(&method.formals) {
            self.written_type(&parameter.ty, formal.ty, false);
        }
        self.written_types(&decl.throws, &method.throws, false);
        if method.is_broken() {
            return;
        }
        self.unchecked_varargs(decl, method);
        let cannot_override = Modifiers::STATIC | Modifiers::PRIVATE;
        if decl.key.kind == MemberKind::Method && !method.modifiers.intersects(cannot_override) {
            let overridden =
                Vec::from_iter(self.program.overridden_methods(method).map(|it| &**it));
            self.deprecated_override(decl, method, &overridden);
            self.unchecked_override(decl, method, &overridden);
        }
    }
}
