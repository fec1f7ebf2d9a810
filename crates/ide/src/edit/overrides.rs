//! Writes methods that override others (JLS 8.4.8.1).

use std::sync::Arc;

use slc_defs::hir::{ClassKind, MemberKind, Modifiers};
use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{Method, Program, Ty, TypeLookup};

use super::types::TypeWriter;
use super::{Editor, NameScope, writable_parameter_names};

/// Whether code in `class` inherits `method`, if nothing nearer overrides it.
fn is_inherited(program: Program<'_>, class: ClassId, method: &Method) -> bool {
    let is_near = program.info(method.id.class).package == program.info(class).package;
    method.id.key.kind == MemberKind::Method
        && !method.modifiers.intersects(Modifiers::PRIVATE | Modifiers::STATIC)
        && (is_near || method.modifiers.intersects(Modifiers::PUBLIC | Modifiers::PROTECTED))
}

/// The methods that `class` may override and does not, nearest first, with the types that they have
/// as its members.
pub(crate) fn overridable_methods(program: Program<'_>, class: ClassId) -> Vec<Arc<Method>> {
    let (this, mut seen) = (program.this_type(class), Vec::<Arc<Method>>::new());
    let is_interface = program.info(class).is_interface();
    for owner in program.hierarchy(class).all() {
        if is_interface && owner == program.known(KnownClass::Object) {
            continue;
        }
        for declared in program.signatures(owner).methods() {
            // What the language declares in a record may be written instead.
            let is_replaceable = declared.modifiers.contains(Modifiers::IMPLICIT)
                && program.info(owner).header.kind == ClassKind::Record;
            if is_replaceable || owner != class && !is_inherited(program, class, declared) {
                continue;
            }
            let method = program.method_in(this, declared);
            let is_overridden = seen.iter().any(|nearer| {
                nearer.id.key.name == method.id.key.name
                    && program.are_override_equivalent(nearer, &method)
            });
            seen.extend((!is_overridden).then_some(method));
        }
    }
    seen.retain(|it| it.id.class != class && !it.modifiers.is_final() && !it.is_broken());
    seen
}

/// `<T extends B> `, or nothing. A parameter whose name is taken gets another.
fn type_parameters(
    writer: &mut TypeWriter<'_>,
    scope: NameScope<'_>,
    method: &Method,
) -> Option<String> {
    let program = scope.resolver.program;
    for variable in method.type_variables() {
        let own = program.type_name(variable);
        let names =
            (1..).map(|n| Name::new(&if n == 1 { own.clone() } else { format!("{own}{n}") }));
        let name = { names }.find(|&name| {
            !matches!(scope.lookup(name), TypeLookup::Variable(_))
                && writer.declared.iter().all(|it| it.1 != name)
        })?;
        writer.declared.push((variable, name));
    }
    let each = method.type_parameters.iter().map(|it| match writer.ty(it.variable)? {
        name if it.bound == program.object() => Some(name),
        name => Some(format!("{name} extends {}", writer.list(it.bound.parts(), " & ")?)),
    });
    let all = each.collect::<Option<Vec<_>>>()?.join(", ");
    Some(if all.is_empty() { all } else { format!("<{all}> ") })
}

impl Editor<'_> {
    /// `<T> R name(A a) throws E`, with the types and parameter names of `method`. `more` follow its
    /// parameters. A constructor has no result.
    pub(crate) fn write_signature(
        &mut self,
        scope: NameScope<'_>,
        method: &Method,
        name: &str,
        more: &[String],
    ) -> Option<String> {
        let program = scope.resolver.program;
        self.write_types(scope, |writer| {
            let mut text = type_parameters(writer, scope, method)?;
            if method.id.key.kind != MemberKind::Constructor {
                text += &(writer.ty(method.result)? + " ");
            }
            let (names, mut formals) = (writable_parameter_names(program, method), Vec::new());
            for (formal, name) in method.formals.iter().zip(&names) {
                let is_last = formals.len() + 1 == names.len() && more.is_empty();
                formals.push(match formal.ty.component() {
                    Some(it) if is_last && method.is_varargs() => {
                        format!("{}... {name}", writer.ty(it)?)
                    }
                    _ if formal.is_ref => format!("ref {} {name}", writer.ty(formal.ty)?),
                    _ => format!("{} {name}", writer.ty(formal.ty)?),
                });
            }
            text += &format!("{name}({})", [&formals, more].concat().join(", "));
            if !method.throws.is_empty() {
                text += &format!(" throws {}", writer.list(&method.throws, ", ")?);
            }
            Some(text)
        })
    }

    /// The arguments that pass on each parameter of a [signature](Self::write_signature).
    pub(crate) fn passed_on(program: Program<'_>, method: &Method) -> String {
        let pairs = method.formals.iter().zip(writable_parameter_names(program, method));
        let each = pairs.map(|(it, name)| format!("{}{name}", if it.is_ref { "ref " } else { "" }));
        each.collect::<Vec<_>>().join(", ")
    }

    /// The header with which the class of `scope` overrides `method`, such as `public int size()`.
    /// `method` has its types as a member of that class.
    pub(crate) fn override_header(
        &mut self,
        scope: NameScope<'_>,
        method: &Method,
    ) -> Option<String> {
        let (program, class) = (scope.resolver.program, scope.resolver.class?);
        if method.id.class != class && !is_inherited(program, class, method) {
            return None;
        }
        let mut merged = method.clone();
        // It overrides every inherited method with this signature, and must suit them all.
        for other in equivalents(program, class, method) {
            merged.modifiers |= other.modifiers & Modifiers::PUBLIC;
            let is_allowed = |&ty: &Ty| {
                !program.is_checked_exception(ty)
                    || other.throws.iter().any(|&it| program.is_subtype(ty, it))
            };
            if other.id != method.id {
                merged.throws = merged.throws.iter().copied().filter(is_allowed).collect();
            }
            if !program.is_return_substitutable(&merged, &other) {
                merged.result = program.adapted_to(&other, &merged)?.result;
            }
        }
        let modifier = match merged.modifiers {
            _ if program.info(class).is_interface() => "default ",
            it if it.contains(Modifiers::PUBLIC) => "public ",
            it if it.contains(Modifiers::PROTECTED) => "protected ",
            _ => "",
        };
        let signature = self.write_signature(scope, &merged, method.id.key.name.as_str(), &[])?;
        Some(format!("{modifier}{signature}"))
    }

    /// The body of such a method: a call of the inherited one, or a `throw` if that is abstract.
    pub(crate) fn override_body(
        &mut self,
        scope: NameScope<'_>,
        method: &Method,
    ) -> Option<String> {
        let (program, class) = (scope.resolver.program, scope.resolver.class?);
        if method.modifiers.is_abstract() {
            return self.stub_body(scope);
        }
        let supertypes = program.supertypes(class);
        let direct = supertypes.all().filter(|&it| program.is_subclass(it, method.id.class));
        let qualifier = match { direct }.next()? {
            parent if Some(parent) == supertypes.superclass => String::new(),
            interface => self.write_type(scope, interface.into())? + ".",
        };
        let (name, arguments) = (method.id.key.name, Self::passed_on(program, method));
        let keyword = if method.result == Ty::VOID { "" } else { "return " };
        Some(format!("{keyword}{qualifier}super.{name}({arguments});"))
    }

    /// The body of a method that has yet to be written.
    pub(crate) fn stub_body(&mut self, scope: NameScope<'_>) -> Option<String> {
        let exception = self.write_class(scope, "java.lang.UnsupportedOperationException")?;
        Some(format!("throw new {exception}();"))
    }

    /// The snippet of a whole overriding method, with `@Override` and its default body.
    pub(crate) fn override_method(
        &mut self,
        scope: NameScope<'_>,
        method: &Method,
    ) -> Option<String> {
        let (header, body) =
            (self.override_header(scope, method)?, self.override_body(scope, method)?);
        self.marked_override(scope, &header, &body)
    }

    /// The snippet of a method, after `@Override`.
    pub(crate) fn marked_override(
        &mut self,
        scope: NameScope<'_>,
        header: &str,
        body: &str,
    ) -> Option<String> {
        let annotation = self.write_class(scope, "java.lang.Override")?;
        Some(format!("@{annotation}\n{}", Self::block(header, body)))
    }
}

/// The methods above `class` that a method with the signature of `method` overrides.
fn equivalents(program: Program<'_>, class: ClassId, method: &Method) -> Vec<Arc<Method>> {
    let above = program.hierarchy(class).all().skip(1);
    let named = above.flat_map(|owner| program.declared_methods(owner, method.id.key.name));
    let inherited = named.filter(|it| is_inherited(program, class, it));
    let members = inherited.map(|it| program.method_in(program.this_type(class), it));
    members.filter(|it| program.is_subsignature(method, it)).collect()
}
