//! Who may use a class or a member (JLS 6.6).

use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, Code, Name, Remedy, Site};

use crate::findings::Findings;
use crate::{Program, Ty};

/// The code that uses something.
#[derive(Clone, Copy, Debug)]
pub struct Accessor {
    /// Its package.
    pub package: Name,
    /// Its class. An import or a top-level class's header has none.
    pub class: Option<ClassId>,
}

/// How a member is reached.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// By its simple name, as a member of this enclosing class.
    Scope(ClassId),
    /// After a dot, as a member of this class; or by `new`.
    Qualifier(ClassId),
    /// After a dot, on a value whose type is a variable with this class as a bound.
    Bound(ClassId),
    /// Through `super`, or as the superclass constructor of a class.
    Super(ClassId),
}

impl Route {
    /// The class in which the member is sought.
    pub fn class(self) -> ClassId {
        let (Self::Scope(class) | Self::Qualifier(class) | Self::Bound(class) | Self::Super(class)) =
            self;
        class
    }
}

impl Program<'_> {
    /// The code inside `class`.
    pub fn accessor(self, class: ClassId) -> Accessor {
        Accessor { package: self.info(class).package, class: Some(class) }
    }

    /// Whether `class` may be named from there.
    pub fn can_access_class(self, from: Accessor, class: ClassId) -> bool {
        let info = self.info(class);
        match info.outer {
            _ if info.modifiers.contains(Modifiers::PUBLIC) => true,
            Some(outer) => self.can_access(
                from,
                outer,
                info.modifiers | Modifiers::STATIC,
                Route::Qualifier(outer),
            ),
            None => info.package == from.package,
        }
    }

    /// The class, if any, that keeps the members of `ty` from being used from there.
    pub(crate) fn hidden_class(self, from: Accessor, ty: Ty) -> Option<ClassId> {
        let class = self.erasure(ty.element()).class()?;
        (Some(class) != from.class && !self.can_access_class(from, class)).then_some(class)
    }

    /// Whether a member that `owner` declares with these modifiers may be used from there.
    pub fn can_access(
        self,
        from: Accessor,
        owner: ClassId,
        modifiers: Modifiers,
        route: Route,
    ) -> bool {
        if modifiers.contains(Modifiers::PUBLIC) {
            return true;
        }
        if modifiers.contains(Modifiers::PRIVATE) {
            let shares_top = |class: ClassId| {
                class == owner || class.outermost(self.db) == owner.outermost(self.db)
            };
            return route.class() == owner
                && !matches!(route, Route::Bound(_))
                && (from.class.is_some_and(shares_top) || self.info(owner).is_globals());
        }
        let is_same_package = self.info(owner).package == from.package;
        if !modifiers.contains(Modifiers::PROTECTED) {
            return is_same_package && self.is_inherited(route.class(), owner, modifiers);
        }
        let (Route::Qualifier(qualifier) | Route::Bound(qualifier)) = route else { return true };
        // An instance member of another package is visible only on objects of the user's class.
        let grants_access = |class| {
            // A header may be asking about a member class, and must not ask for a hierarchy.
            self.inherits_from(class, owner)
                && !self.info(class).is_interface()
                && (modifiers.is_static() || self.is_subclass(qualifier, class))
        };
        is_same_package
            || from.class.is_some_and(|it| self.enclosing_classes(it).any(grants_access))
    }

    /// Whether a member of its ancestor `owner` is also a member of `class`.
    pub(crate) fn is_inherited(self, class: ClassId, owner: ClassId, modifiers: Modifiers) -> bool {
        if class == owner || modifiers.intersects(Modifiers::PUBLIC | Modifiers::PROTECTED) {
            return true;
        }
        let package = self.info(owner).package;
        let chain = std::iter::successors(Some(class), |&class| self.supertypes(class).superclass);
        let chain = chain.take(super::hierarchy::MAX_INHERITANCE_DEPTH as usize);
        let mut between = chain.take_while(|&class| class != owner);
        !modifiers.contains(Modifiers::PRIVATE)
            && between.all(|it| self.info(it).package == package)
    }
}

/// Something that may not be used.
pub(crate) struct Denied {
    /// How messages name it, such as "field `pin`".
    pub(crate) subject: String,
    pub(crate) modifiers: Modifiers,
    /// The class that declares it, or a top-level class itself.
    pub(crate) owner: ClassId,
    pub(crate) declaration: Site,
}

impl Denied {
    pub(crate) fn class(program: Program<'_>, class: ClassId) -> Self {
        let info = program.info(class);
        let sort = if info.is_interface() { "interface" } else { "class" };
        Self {
            subject: format!("{sort} `{}`", program.class_name(class)),
            modifiers: info.modifiers,
            owner: info.outer.unwrap_or(class),
            declaration: Site::Class(class),
        }
    }

    pub(crate) fn method(program: Program<'_>, method: &crate::Method) -> Self {
        Self::member(
            format!("{} `{}`", method.sort(), program.signature(method)),
            method.id,
            method.modifiers,
        )
    }

    pub(crate) fn member(subject: String, id: slc_defs::MemberId, modifiers: Modifiers) -> Self {
        Self { subject, modifiers, owner: id.class, declaration: Site::Member(id) }
    }

    pub(crate) fn report(
        self,
        program: Program<'_>,
        span: slc_defs::hir::Span,
        findings: &mut Findings,
    ) {
        let Self { subject, modifiers, owner, declaration } = self;
        let (class, package) = (program.class_name(owner), program.info(owner).package);
        let (code, message, label) = if modifiers.contains(Modifiers::PRIVATE) {
            (
                Code::PrivateAccess,
                format!("{subject} is private to `{class}`"),
                "declared private here",
            )
        } else if modifiers.contains(Modifiers::PROTECTED) {
            (
                Code::ProtectedAccess,
                format!("{subject} is protected in `{class}`"),
                "declared protected here",
            )
        } else if package == Name::EMPTY {
            (
                Code::PackageAccess,
                format!("{subject} is not public"),
                "declared without `public` here",
            )
        } else {
            let message = format!("{subject} is visible only in package `{package}`");
            (Code::PackageAccess, message, "declared without `public` here")
        };
        let user = slc_defs::file_scope(program.db, findings.owner.file(program.db)).package;
        let add = if user == package { Modifiers::empty() } else { Modifiers::PUBLIC };
        let error = findings.report(code, span, message).label(declaration, label);
        error.remedy(Remedy::Modifiers { of: declaration, add, remove: Modifiers::PRIVATE });
        if code == Code::ProtectedAccess {
            error.help(
                "outside its package, only a subclass may use it, and only on its own objects",
            );
        }
    }
}
