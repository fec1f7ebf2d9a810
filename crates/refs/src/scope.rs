//! The one name lookup (JLS 6.3 to 6.5).
//!
//! A [`Resolver`] stands at a place, and [`Resolver::scopes`] lists the scopes around it from the
//! inside out. Types, variables and methods are all found by asking each scope in turn.

mod code_place;
mod enumerate;
pub(crate) mod habits;
pub(crate) mod imports;
mod methods;
pub(crate) mod paths;
pub(crate) mod suggestions;
mod type_names;
mod types;
mod variables;

use slc_defs::hir::{Context, MemberDecl};
use slc_defs::{ClassId, File, FileScope, Name, PackageContents};

pub use code_place::CodePlace;
pub use enumerate::{Binding, Definition};
pub use methods::{Candidate, Candidates};
pub(crate) use type_names::Outer;
pub use types::TypeLookup;
pub use variables::{FieldLookup, VariableLookup};

use crate::{Accessor, Program, implied_modifiers};

/// A place where names are written.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    /// The classes that it can ask about.
    pub program: Program<'a>,
    /// Its file.
    pub file: File,
    /// Its package.
    pub package: Name,
    /// The innermost class whose members are in scope.
    pub class: Option<ClassId>,
    /// The member of that class whose header or code it is in.
    pub member: Option<&'a MemberDecl>,
    /// Which `this` of that class the code can use.
    pub context: Context,
    /// The class whose header it is in. Lookups from there must ask for as few supertypes as they
    /// can, since each such question may close a cycle.
    pub header_of: Option<ClassId>,
    /// Whether it is in that header's `permits` clause, which may name the class's private members.
    pub is_in_permits: bool,
}

/// A class around some code, and which of its `this` the code can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnclosingClass {
    /// The class.
    pub class: ClassId,
    /// Its `this`.
    pub context: Context,
}

/// One source of names.
#[derive(Clone, Copy, Debug)]
pub enum Scope<'a> {
    /// The type parameters of the class whose header it is.
    Header(ClassId),
    /// A member's type parameters, and the variables and classes declared in its code.
    Code {
        /// The member's class.
        class: EnclosingClass,
        /// The member. There is none directly in a class's braces.
        member: Option<&'a MemberDecl>,
        /// Whether static code lies between, which can use none of its variables.
        is_cut_off: bool,
    },
    /// The members and type parameters of a class.
    Class(EnclosingClass),
    /// The file's top-level variables and functions, as members of this class.
    Globals(ClassId),
    /// What the file imports by name.
    SingleImports,
    /// The top-level classes of the file's package.
    Package,
    /// `java.lang`, and the imports that end in `.*`.
    OnDemandImports,
    /// What `import module` gives.
    ModuleImports,
}

impl<'a> Resolver<'a> {
    /// Outside any class.
    pub fn of_file(program: Program<'a>, file: File) -> Self {
        Self::in_package(program, file, program.file_scope(file).package)
    }

    fn in_package(program: Program<'a>, file: File, package: Name) -> Self {
        Self {
            program,
            file,
            package,
            class: None,
            member: None,
            context: Context::Static,
            header_of: None,
            is_in_permits: false,
        }
    }

    /// Directly in a class's braces.
    pub fn of_class(program: Program<'a>, class: ClassId) -> Self {
        let outside =
            Self::in_package(program, class.file(program.db), program.info(class).package);
        Self { class: Some(class), context: Context::Instance, ..outside }
    }

    /// In the header or code of a member of `class`.
    pub fn of_member(program: Program<'a>, class: ClassId, member: &'a MemberDecl) -> Self {
        if member.key.kind == slc_defs::hir::MemberKind::Header {
            // A member class's annotations stand in the class around it, even if it is static.
            let header = Self::of_header(program, class);
            let is_member = program.info(class).placement == Some(slc_defs::hir::Placement::Member);
            let context = if is_member { Context::Instance } else { header.context };
            return Self { header_of: None, context, ..header };
        }
        let modifiers = implied_modifiers(program.info(class).header.kind, member);
        let context = if modifiers.is_static() { Context::Static } else { Context::Instance };
        Self { member: Some(member), context, ..Self::of_class(program, class) }
    }

    /// In a class's type parameters, and its `extends`, `implements` and `permits` clauses.
    pub fn of_header(program: Program<'a>, class: ClassId) -> Self {
        let info = program.info(class);
        Self {
            class: info.outer,
            member: program.local(class).and_then(|local| local.declared_in.as_deref()),
            context: info.context,
            header_of: Some(class),
            ..Self::in_package(program, class.file(program.db), info.package)
        }
    }

    /// The scopes around the place, innermost first. Each is found only when it is asked for.
    pub fn scopes(self) -> impl Iterator<Item = Scope<'a>> {
        let mut current = None;
        std::iter::from_fn(move || self.advance(&mut current))
    }

    /// Moves outward from a scope, or from none to the innermost. The lookups that run for every
    /// name call this themselves, so as not to copy the resolver.
    #[inline]
    fn advance(&self, current: &mut Option<Scope<'a>>) -> Option<Scope<'a>> {
        *current = Some(match *current {
            None => self.header_of.map_or_else(|| self.innermost(false), Scope::Header),
            Some(Scope::Header(class)) => {
                self.innermost(self.program.info(class).modifiers.is_static())
            }
            Some(Scope::Code { class, .. }) => Scope::Class(class),
            Some(Scope::Class(inner)) => self.around(inner),
            Some(Scope::Globals(_)) => Scope::SingleImports,
            Some(Scope::SingleImports) => Scope::Package,
            Some(Scope::Package) => Scope::OnDemandImports,
            Some(Scope::OnDemandImports) => Scope::ModuleImports,
            Some(Scope::ModuleImports) => return None,
        });
        *current
    }

    fn innermost(self, is_cut_off: bool) -> Scope<'a> {
        let Some(class) = self.class else { return self.file_level() };
        let class = EnclosingClass { class, context: self.context };
        Scope::Code { class, member: self.member, is_cut_off }
    }

    fn around(self, inner: EnclosingClass) -> Scope<'a> {
        let info = self.program.info(inner.class);
        let Some(outer) = info.outer else { return self.file_level() };
        let is_cut_off = inner.context == Context::Static || info.modifiers.is_static();
        let context = if is_cut_off { Context::Static } else { info.context };
        let member = self.program.local(inner.class).and_then(|local| local.declared_in.as_deref());
        Scope::Code { class: EnclosingClass { class: outer, context }, member, is_cut_off }
    }

    fn file_level(self) -> Scope<'a> {
        self.file_scope().globals.map_or(Scope::SingleImports, Scope::Globals)
    }

    /// The classes around the place, innermost first.
    pub fn enclosing_classes(self) -> impl Iterator<Item = EnclosingClass> + 'a {
        let scopes = self.scopes();
        let inside = scopes
            .take_while(|it| matches!(it, Scope::Header(_) | Scope::Code { .. } | Scope::Class(_)));
        inside.filter_map(|scope| if let Scope::Class(class) = scope { Some(class) } else { None })
    }

    /// What the file declares and imports.
    pub fn file_scope(self) -> &'a FileScope {
        self.program.file_scope(self.file)
    }

    /// The code at the place, as a user of classes and members.
    pub fn accessor(self) -> Accessor {
        let class = self.class.or(self.header_of.filter(|_| self.is_in_permits));
        Accessor { package: self.package, class }
    }

    /// Whether a dotted name is that of a package with something in it or below it.
    pub fn is_package(self, name: Name) -> bool {
        self.program.package_contents(self.file_scope().root, name) != PackageContents::Nothing
    }
}

impl Scope<'_> {
    /// The class whose fields and methods it gives.
    pub fn members_of(self) -> Option<EnclosingClass> {
        match self {
            Self::Class(class) => Some(class),
            Self::Globals(class) => Some(EnclosingClass { class, context: Context::Static }),
            _ => None,
        }
    }
}
