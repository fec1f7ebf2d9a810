//! Writes a type as source, with the imports that it needs.

use slc_defs::hir::{BoundKind, Ident, Placement, TokenIndex};
use slc_defs::{ClassId, Name, file_items};
use slc_refs::{Program, Resolver, Ty, TyKind, TypeLookup};

use super::{Editor, ImportName};

/// A place where a type is to be written.
#[derive(Clone, Copy)]
pub(crate) struct NameScope<'a> {
    pub(crate) resolver: Resolver<'a>,
    /// Counted as the body counts. It matters only in a body that declares classes.
    pub(crate) token: TokenIndex,
}

impl<'a> From<Resolver<'a>> for NameScope<'a> {
    fn from(resolver: Resolver<'a>) -> Self {
        Self { resolver, token: 0 }
    }
}

impl NameScope<'_> {
    pub(crate) fn lookup(self, name: Name) -> TypeLookup {
        self.resolver.lookup_type(Ident { name, token: self.token })
    }

    /// Whether some name means `class` here, or would with an import.
    fn can_name(self, class: ClassId) -> bool {
        let (program, info) = (self.resolver.program, self.resolver.program.info(class));
        match (info.placement, info.outer) {
            _ if info.name() == Name::EMPTY => false,
            _ if self.lookup(info.name()) == TypeLookup::Found(class) => true,
            _ if !program.can_access_class(self.resolver.accessor(), class) => false,
            (Some(Placement::Member), Some(outer)) => self.can_name(outer),
            (None, _) => info.package != Name::EMPTY,
            _ => false,
        }
    }

    /// The nearest supertype of `ty` that can be written here, which is most often `ty` itself.
    /// Like `var`, it has no capture. That of `null` or of the unknown type is `Object`.
    pub(crate) fn denotable(self, ty: Ty) -> Ty {
        self.widen(self.resolver.program.upward_projection(ty), 0)
    }

    fn widen(self, ty: Ty, depth: usize) -> Ty {
        /// A bound may mention its own variable.
        const MAX_DEPTH: usize = 16;
        let (program, widen) = (self.resolver.program, |ty| self.widen(ty, depth + 1));
        match ty.kind() {
            TyKind::Void | TyKind::Primitive(_) => ty,
            _ if depth > MAX_DEPTH => program.object(),
            TyKind::Array(_) => widen(ty.element()).array(ty.dimensions()),
            TyKind::Variable(it) if self.lookup(it.name) == TypeLookup::Variable(it) => ty,
            TyKind::Variable(_) | TyKind::Fresh => match program.upper_bound(ty) {
                bound if bound.mentions(&mut |it| it == ty) => widen(program.erasure(bound)),
                bound => widen(bound),
            },
            TyKind::Class(class, arguments) if self.can_name(class) => {
                let argument = |&argument: &Ty| match argument.kind() {
                    TyKind::Wildcard(None) => argument,
                    TyKind::Wildcard(Some((_, bound))) if widen(bound) == bound => argument,
                    TyKind::Wildcard(Some((BoundKind::Super, _))) => Ty::wildcard(None),
                    TyKind::Wildcard(Some((_, bound))) => self.extending(widen(bound)),
                    _ => match widen(argument) {
                        same if same == argument => argument,
                        wider => self.extending(wider),
                    },
                };
                Ty::parameterized(class, &arguments.iter().map(argument).collect::<Vec<_>>())
            }
            TyKind::Class(..) => {
                let mut above = program.direct_supertypes(ty);
                above.find(|&it| it != program.object()).map_or(program.object(), widen)
            }
            TyKind::Intersection(parts) => {
                let mut parts = parts.iter().copied();
                parts.find(|&it| it != program.object()).map_or(program.object(), widen)
            }
            TyKind::Error | TyKind::Null | TyKind::Inference(_) | TyKind::Wildcard(_) => {
                program.object()
            }
        }
    }

    fn extending(self, bound: Ty) -> Ty {
        let is_object = bound == self.resolver.program.object();
        Ty::wildcard((!is_object).then_some((BoundKind::Extends, bound)))
    }
}

/// Those of `types` that are no subtype of another, each once.
pub(crate) fn most_general(program: Program<'_>, types: impl Iterator<Item = Ty>) -> Vec<Ty> {
    let mut kept = Vec::new();
    for ty in types {
        if !kept.iter().any(|&it| program.is_subtype(ty, it)) {
            kept.retain(|&it| !program.is_subtype(it, ty));
            kept.push(ty);
        }
    }
    kept
}

/// Writes the types of one piece of code.
pub(super) struct TypeWriter<'a> {
    scope: NameScope<'a>,
    /// The type parameters that the new code declares, with the names that it gives them.
    pub(super) declared: Vec<(Ty, Name)>,
    imports: Vec<ImportName>,
}

impl TypeWriter<'_> {
    pub(super) fn ty(&mut self, ty: Ty) -> Option<String> {
        if let Some((_, name)) = self.declared.iter().find(|it| it.0 == ty) {
            return Some(name.to_string());
        }
        Some(match ty.kind() {
            TyKind::Void | TyKind::Primitive(_) => self.scope.resolver.program.type_name(ty),
            TyKind::Array(_) => self.ty(ty.element())? + &"[]".repeat(ty.dimensions().into()),
            TyKind::Class(class, arguments) => self.class(class, arguments)?,
            TyKind::Variable(it) if self.scope.lookup(it.name) == TypeLookup::Variable(it) => {
                it.name.to_string()
            }
            TyKind::Wildcard(None) => "?".to_owned(),
            TyKind::Wildcard(Some((BoundKind::Extends, it))) => {
                format!("? extends {}", self.ty(it)?)
            }
            TyKind::Wildcard(Some((BoundKind::Super, it))) => format!("? super {}", self.ty(it)?),
            _ => return None,
        })
    }

    pub(super) fn list(&mut self, types: &[Ty], separator: &str) -> Option<String> {
        Some(types.iter().map(|&ty| self.ty(ty)).collect::<Option<Vec<_>>>()?.join(separator))
    }

    fn class(&mut self, class: ClassId, arguments: &[Ty]) -> Option<String> {
        let program = self.scope.resolver.program;
        let info = program.info(class);
        let inherited = arguments.len().saturating_sub(info.header.type_parameters.len());
        let (outer_arguments, own) = arguments.split_at(inherited);
        let own =
            if own.is_empty() { String::new() } else { format!("<{}>", self.list(own, ", ")?) };
        let (name, is_shadowed) = (info.name(), self.declared.iter().any(|it| it.1 == info.name()));
        let lookup = if is_shadowed { TypeLookup::Unknown } else { self.scope.lookup(name) };
        // A simple name takes the arguments of its enclosing instances from the place.
        let implies_outer = || {
            let mut around = self.scope.resolver.enclosing_classes();
            let outer = info.outer.and_then(|outer| {
                around.find_map(|it| program.supertype(program.this_type(it.class), outer))
            });
            info.placement != Some(Placement::Member)
                || outer.map_or(&[][..], Ty::arguments) == outer_arguments
        };
        let qualifier = match info.outer {
            _ if let Some(alias) = self.alias(class) => return Some(format!("{alias}{own}")),
            _ if !self.scope.can_name(class) => return None,
            _ if lookup == TypeLookup::Found(class) && (inherited == 0 || implies_outer()) => None,
            Some(outer) => Some(self.class(outer, outer_arguments)?),
            None if info.package == Name::EMPTY => return None,
            None => (!self.import(info.package, name, lookup)).then(|| info.package.to_string()),
        };
        Some(qualifier.map_or(String::new(), |it| it + ".") + name.as_str() + &own)
    }

    /// `string` or `list`, in a file that already writes the class so.
    fn alias(&self, class: ClassId) -> Option<Name> {
        let NameScope { resolver, token } = self.scope;
        [Name::STRING, Name::LIST].into_iter().find(|&name| {
            resolver.alias(name) == Some(class)
                && file_items(resolver.program.db, resolver.file).lowered.mentions.contains(&name)
                && resolver.lookup_type_or_alias(Ident { name, token }, false)
                    == TypeLookup::Found(class)
        })
    }

    /// Imports a class, unless its simple name has another meaning.
    fn import(&mut self, package: Name, name: Name, lookup: TypeLookup) -> bool {
        let (dotted, suffix) = (format!("{package}.{name}"), format!(".{name}"));
        if let Some(earlier) = self.imports.iter().find(|it| it.dotted.ends_with(&suffix)) {
            return earlier.dotted == dotted && lookup == TypeLookup::Missing;
        }
        let is_free = lookup == TypeLookup::Missing;
        self.imports.extend(is_free.then_some(ImportName { is_static: false, dotted }));
        is_free
    }
}

impl Editor<'_> {
    /// Runs `write`, and keeps the imports that it needs only if it succeeds.
    pub(super) fn write_types<T>(
        &mut self,
        scope: NameScope<'_>,
        write: impl FnOnce(&mut TypeWriter<'_>) -> Option<T>,
    ) -> Option<T> {
        let mut writer = TypeWriter { scope, declared: Vec::new(), imports: self.imports.clone() };
        let written = write(&mut writer)?;
        self.imports = writer.imports;
        Some(written)
    }

    /// Exactly `ty` as source, if it can be written in `scope`. Its imports join the edits.
    pub(crate) fn write_type(&mut self, scope: NameScope<'_>, ty: Ty) -> Option<String> {
        self.write_types(scope, |writer| writer.ty(ty))
    }

    /// Like [`Self::write_type`], for a top-level class such as `java.util.Objects`.
    pub(crate) fn write_class(&mut self, scope: NameScope<'_>, dotted: &str) -> Option<String> {
        let (package, name) = dotted.rsplit_once('.')?;
        match scope.resolver.package_member(Name::new(package), Name::new(name)) {
            TypeLookup::Found(class) => self.write_type(scope, class.into()),
            _ => None,
        }
    }
}
