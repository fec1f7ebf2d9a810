//! Turns written types into types, and checks that they are well formed (JLS 4.5).

use slc_defs::hir::{
    BoundKind, ClassKind, Context, ElementRef, Ident, Placement, Segment, Span, TypeRef,
};
use slc_defs::{ClassId, ClassKey, Code, LibraryErrorKind, Name, Owner, Remedy, Site};

use super::paths::PathTarget;
use crate::findings::{Findings, Keep, counted};
use crate::types::Types;
use crate::{Resolver, Ty, TypeLookup};

/// The most dimensions that an array type may have.
const MAX_DIMENSIONS: u16 = 255;

/// What stands before the name of a class.
#[derive(Clone, Copy)]
pub(crate) enum Outer {
    /// Nothing, or a package.
    Implicit,
    /// A type, and whether it is written with arguments.
    Written(Ty, bool),
    /// The type of the value in `outer.new Inner()`.
    Value(Ty),
}

impl Resolver<'_> {
    /// Resolves the type of a value.
    pub(crate) fn resolve_variable_type(self, written: &TypeRef, findings: &mut Findings) -> Ty {
        if written.element != ElementRef::Void {
            return self.resolve_type(written, findings);
        }
        findings
            .report(Code::VoidVariable, written.span, "`void` is not the type of any value")
            .help("`void` only says that a method returns nothing");
        Ty::ERROR
    }

    /// Resolves a type that may be `void`. A diamond gives the class's own type parameters.
    pub(crate) fn resolve_type(self, written: &TypeRef, findings: &mut Findings) -> Ty {
        let element = match &written.element {
            ElementRef::Error | ElementRef::Inferred => Ty::ERROR,
            ElementRef::Void if written.dimensions == 0 => Ty::VOID,
            ElementRef::Void => self.resolve_variable_type(written, findings),
            ElementRef::Primitive(primitive) => (*primitive).into(),
            ElementRef::Simple(_) | ElementRef::Path(_) => self.resolve_path(written, findings).0,
            ElementRef::Wildcard(None) => Ty::wildcard(None),
            ElementRef::Wildcard(Some((kind, bound))) => {
                match self.resolve_reference(bound, findings) {
                    bound if *kind == BoundKind::Extends && bound == self.program.object() => {
                        Ty::wildcard(None)
                    }
                    bound => Ty::wildcard(Some((*kind, bound))),
                }
            }
            ElementRef::Intersection(parts) => Ty::intersection(
                &parts.iter().map(|it| self.resolve_type(it, findings)).collect::<Types>(),
            ),
            ElementRef::Own => self.class.map_or(Ty::ERROR, Ty::from),
            ElementRef::Binary(package, path) => self.resolve_binary(*package, path, findings),
            ElementRef::Variable(name) => match self.binary_variable(*name) {
                TypeLookup::Variable(variable) => variable.into(),
                _ => self.undeclared_variable(),
            },
        };
        if written.dimensions > MAX_DIMENSIONS {
            let message = format!("an array type has at most {MAX_DIMENSIONS} dimensions");
            findings.report(Code::Limit, written.span, message);
        }
        element.array(written.dimensions)
    }

    /// Resolves a type argument or a wildcard's bound.
    pub(crate) fn resolve_reference(self, written: &TypeRef, findings: &mut Findings) -> Ty {
        let ty = self.resolve_variable_type(written, findings);
        if ty.primitive().is_none() {
            return ty;
        }
        let [name, boxed] = [ty, self.program.boxed(ty)].map(|it| self.program.type_name(it));
        let message = format!("a type argument cannot be the primitive `{name}`");
        findings
            .report(Code::InvalidTypeArgument, written.span, message)
            .help(format!("write `{boxed}`"))
            .remedy(Remedy::replace(written.span, boxed));
        Ty::ERROR
    }

    /// javac refuses a class file for such a variable in a member, and not for one in the header.
    fn undeclared_variable(self) -> Ty {
        let program = self.program;
        let is_readable = |class| program.info(class).header.kind != ClassKind::Missing;
        if let Some(class) = self.class.filter(|_| self.header_of.is_none())
            && program.enclosing_classes(class).all(is_readable)
        {
            let fault = LibraryErrorKind::Corrupt("it uses a type variable that is not declared");
            slc_defs::report_class_file(program.db, class, fault);
        }
        Ty::ERROR
    }

    fn binary_class(self, package: Name, path: &[Segment]) -> Option<ClassId> {
        let (db, (first, rest)) = (self.program.db, path.split_first()?);
        let top = self.program.find_class(slc_defs::Root::LIBRARY, package, first.name.name)?;
        Some(rest.iter().fold(top, |outer, member| {
            let key = ClassKey::Named { name: member.name.name, index: 0 };
            ClassId::new(db, outer.file(db), Some(outer), key)
        }))
    }

    fn resolve_binary(self, package: Name, path: &[Segment], findings: &mut Findings) -> Ty {
        let Some(class) = self.binary_class(package, path) else { return Ty::ERROR };
        let arguments = path.iter().flat_map(|segment| segment.arguments.iter().flatten());
        Ty::parameterized(
            class,
            &arguments.map(|it| self.resolve_type(it, findings)).collect::<Types>(),
        )
    }

    /// The class that a type names, whatever its arguments. The classes that qualify its name are
    /// added to `qualifiers`.
    pub fn class_named(self, written: &TypeRef, qualifiers: &mut Vec<ClassId>) -> Option<ClassId> {
        if let ElementRef::Binary(package, path) = &written.element {
            return self.binary_class(*package, path);
        }
        let findings = &mut Findings::new(Owner::File(self.file), Keep::Nothing);
        let mut names = written.segments().map(|(name, _)| name).peekable();
        let mut target = self.start_path(names.next()?, names.peek().is_some(), findings);
        while let Some(name) = names.next() {
            qualifiers.extend(target.class());
            target = self.select_type(target, name, names.peek().is_some(), findings);
        }
        target.class().filter(|_| written.dimensions == 0)
    }

    /// Resolves dotted names and their arguments. The flag says whether the class may not be used.
    pub(crate) fn resolve_path(self, written: &TypeRef, findings: &mut Findings) -> (Ty, bool) {
        let (mut target, mut outer, mut ty) = (None, Outer::Implicit, Ty::ERROR);
        let (mut segments, mut is_denied) = (written.segments().peekable(), false);
        while let Some((name, arguments)) = segments.next() {
            let may_be_package = segments.peek().is_some() && arguments.is_none();
            let found = match target {
                None => self.start_path(name, may_be_package, findings),
                Some(qualifier) => self.select_type(qualifier, name, may_be_package, findings),
            };
            is_denied |= matches!(found, PathTarget::Denied(_));
            let span = Span { last: written.span.last, ..name.span() };
            ty = self.apply_arguments(found, outer, name, arguments, span, findings);
            if found.class().is_some() {
                let was_written = matches!(outer, Outer::Written(_, true));
                outer = Outer::Written(ty, arguments.is_some() || was_written);
            }
            let is_lost = ty.is_error() && !matches!(found, PathTarget::Package(_));
            target = Some(if is_lost { PathTarget::Error } else { found });
        }
        (ty, is_denied)
    }

    /// The type that a name makes with its arguments and what stands before it.
    pub(crate) fn apply_arguments(
        self,
        target: PathTarget,
        outer: Outer,
        name: Ident,
        written: Option<&[TypeRef]>,
        span: Span,
        findings: &mut Findings,
    ) -> Ty {
        let program = self.program;
        let each = written.into_iter().flatten().map(|it| self.resolve_reference(it, findings));
        let given: Types = each.collect();
        let mut refuse = |message: String| {
            let error = findings.report(Code::InvalidTypeArgument, span, message);
            error
                .labels
                .extend(target.class().map(|it| (Site::Class(it), "declared here".to_owned())));
            Ty::ERROR
        };
        let Some(class) = target.class() else {
            return match target {
                PathTarget::Variable(it) if written.is_some() => {
                    refuse(format!("type variable `{}` takes no type arguments", it.name))
                }
                _ => target.ty(),
            };
        };
        let (info, name) = (program.info(class), name.name);
        let count = info.header.type_parameters.len();
        if matches!(outer, Outer::Written(_, true)) && info.modifiers.is_static() {
            return refuse(format!(
                "`{name}` is static, so the class before it takes no type arguments"
            ));
        }
        if written.is_none() && count == 0 && info.enclosing_instance().is_none() {
            return class.into();
        }
        let parameters = program.this_type(class).arguments();
        let (of_outer, own) = parameters.split_at(parameters.len() - count);
        let inherited = match self.outer_type(class, outer).filter(|_| !of_outer.is_empty()) {
            Some((_, Context::Static)) => {
                let message = format!(
                    "inner class `{name}` of a generic class cannot be named in static code"
                );
                findings
                    .report(Code::StaticContext, span, message)
                    .help("write its outer class before it");
                return Ty::ERROR;
            }
            found => found.map_or(&[][..], |(ty, _)| ty.arguments()),
        };
        match written {
            Some(_) if count == 0 => return refuse(format!("`{name}` takes no type arguments")),
            Some(_) if inherited.len() != of_outer.len() => {
                return refuse(format!(
                    "`{name}` cannot have type arguments while its outer class is raw"
                ));
            }
            Some([]) => return Ty::parameterized(class, &[inherited, own].concat()),
            Some(_) if given.len() != count => {
                return refuse(format!(
                    "`{name}` takes {}, not {}",
                    counted(count, "type argument"),
                    given.len()
                ));
            }
            None if count > 0
                && !inherited.is_empty()
                && matches!(outer, Outer::Written(_, true)) =>
            {
                return refuse(format!(
                    "`{name}` needs type arguments, as its outer class has them"
                ));
            }
            None if count > 0 => return class.into(),
            _ => {}
        }
        let ty =
            Ty::parameterized(class, &inherited.iter().chain(&given).copied().collect::<Types>());
        if !findings.is_silent() && !given.is_empty() {
            self.check_bounds(ty, inherited.len(), written.unwrap_or_default(), findings);
        }
        ty
    }

    /// A generic class as a diamond leaves it: with its own type parameters for arguments.
    pub(crate) fn with_own_parameters(self, class: ClassId) -> Ty {
        let (name, findings) = (self.program.info(class).header.name, &mut Findings::silent(class));
        match self.apply_arguments(
            PathTarget::Class(class),
            Outer::Implicit,
            name,
            Some(&[]),
            name.span(),
            findings,
        ) {
            Ty::ERROR => self.program.this_type(class),
            ty => ty,
        }
    }

    /// The type of the enclosing instance of an inner class, and whether static code names it.
    fn outer_type(self, class: ClassId, outer: Outer) -> Option<(Ty, Context)> {
        let (program, info) = (self.program, self.program.info(class));
        let declaring = info.enclosing_instance()?;
        let own = program.this_type(declaring);
        if own.arguments().is_empty() || info.placement != Some(Placement::Member) {
            return Some((own, Context::Instance));
        }
        let (site, context) = match outer {
            Outer::Value(site) => {
                return Some((program.supertype(site, declaring)?, Context::Instance));
            }
            // Its supertypes are what is being resolved.
            Outer::Written(site, _)
                if site.class() == self.header_of && site.class() != Some(declaring) =>
            {
                return None;
            }
            Outer::Written(site, _) => (site, Context::Instance),
            Outer::Implicit => {
                let around = self
                    .enclosing_classes()
                    .find(|it| program.inherits_from(it.class, declaring))?;
                let is_own = around.class == declaring;
                (
                    program.this_type(around.class),
                    if is_own { around.context } else { Context::Instance },
                )
            }
        };
        Some((program.inherited_type(site, declaring)?, context))
    }

    /// `written` are the arguments of `ty` from position `first` on.
    fn check_bounds(self, ty: Ty, first: usize, written: &[TypeRef], findings: &mut Findings) {
        let program = self.program;
        let Some((position, bound)) = program.argument_outside_bound(ty) else { return };
        let Some(argument) = position.checked_sub(first).and_then(|at| written.get(at)) else {
            return;
        };
        let parameter = program.type_name(program.substitution(ty).variables[position]);
        let (given, bound) = program.contrast(ty.arguments()[position], bound);
        let message =
            format!("`{given}` cannot stand for `{parameter}`, which must extend `{bound}`");
        let error = findings.report(Code::InvalidTypeArgument, argument.span, message);
        error.labels.extend(ty.class().map(|it| (Site::Class(it), "declared here".to_owned())));
    }
}
