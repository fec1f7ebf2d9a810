//! Declarations and places, as the views describe them.

use camino::Utf8PathBuf;
use serde::Serialize;
use slc_defs::hir::{LocalId, MemberDecl, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Db, File, MemberId, Name, Origin, Site};
use slc_refs::{
    Family, Field, FieldConstants, Method, Program, Signature, Ty, TypeVariable, TypedBody,
    implied_modifiers,
};

use crate::database::Database;
use crate::file_links::{FileBody, member_site, program_of, type_variable_site};
use crate::{Location, Position, SymbolKind};

/// The start of a name in a file of the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The file.
    pub file: Utf8PathBuf,
    /// Where in it.
    #[serde(flatten)]
    pub position: Position,
}

impl Place {
    /// The place of a site, unless it is in the library.
    pub(super) fn of(db: &Database, site: Site) -> Option<Self> {
        if site.file(db).origin(db) == Origin::Library {
            return None;
        }
        let location = db.location(site)?;
        Some(Self { file: location.path().to_owned(), position: location.start() })
    }
}

/// A declared name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Symbol {
    /// The name. A constructor has its class's, and an anonymous class `<anonymous Supertype>`.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// A variable's type, a method's result, or a type parameter's bound other than `Object`.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// The types of a method's or constructor's formals.
    pub formals: Option<Vec<String>>,
    /// Its modifiers, implied ones included, with spaces between.
    pub modifiers: String,
    /// Where `location` starts.
    #[serde(flatten)]
    pub position: Position,
    /// The declared name, which may be in the outline of a library class.
    #[serde(skip)]
    pub location: Location,
}

impl Symbol {
    pub(super) fn new(name: impl ToString, kind: SymbolKind, location: Location) -> Self {
        Self {
            name: name.to_string(),
            kind,
            ty: None,
            formals: None,
            modifiers: String::new(),
            position: location.start(),
            location,
        }
    }

    /// A variable.
    pub(super) fn with_type(self, ty: String, modifiers: Modifiers) -> Self {
        let by_reference = modifiers.contains(Modifiers::REF).then_some("ref");
        let modifiers = format!("{} {}", modifiers.keywords(), by_reference.unwrap_or_default());
        Self { ty: Some(ty), modifiers: modifiers.trim().to_owned(), ..self }
    }
}

/// Describes the declarations that can be named in one body, or outside any.
#[derive(Clone, Copy)]
pub(crate) struct Describer<'a> {
    pub(crate) db: &'a Database,
    /// The file in whose language types are written.
    pub(crate) file: File,
    pub(crate) body: Option<&'a TypedBody>,
}

impl<'a> Describer<'a> {
    pub(crate) fn of_body(db: &'a Database, body: &'a TypedBody) -> Self {
        Self { db, file: body.member.class.file(db), body: Some(body) }
    }

    pub(crate) fn program(self) -> Program<'a> {
        program_of(self.db, self.body).for_file(self.file)
    }

    /// A class's simple name, or what stands for it if it has none.
    pub(super) fn class_title(self, class: ClassId) -> String {
        match self.program().info(class).name() {
            Name::EMPTY => self.program().class_name(class),
            name => name.to_string(),
        }
    }

    pub(super) fn class(self, class: ClassId) -> Option<Symbol> {
        let (info, kind) = (self.program().info(class), self.class_kind(class));
        let symbol =
            Symbol::new(self.class_title(class), kind, self.db.location(Site::Class(class))?);
        Some(Symbol { modifiers: info.modifiers.keywords(), ..symbol })
    }

    pub(crate) fn class_kind(self, class: ClassId) -> SymbolKind {
        SymbolKind::of_class(self.program().info(class).header.kind)
    }

    pub(super) fn type_parameter(self, variable: TypeVariable) -> Option<Symbol> {
        let program = self.program();
        let location = self.db.location(type_variable_site(self.db, self.body, variable)?)?;
        let bound = program.upper_bound(variable.into());
        let ty = (bound != program.object()).then(|| program.type_name(bound));
        Some(Symbol { ty, ..Symbol::new(variable.name, SymbolKind::TypeParameter, location) })
    }

    pub(super) fn implied_modifiers(self, class: ClassId, member: &MemberDecl) -> Modifiers {
        implied_modifiers(self.program().info(class).header.kind, member)
    }

    fn field_kind(self, field: Field) -> SymbolKind {
        if field.modifiers.contains(Modifiers::ENUM_CONSTANT) {
            SymbolKind::EnumConstant
        } else if field.modifiers.contains(Modifiers::COMPONENT) {
            SymbolKind::RecordComponent
        } else {
            Family::of_field(self.program(), field).into()
        }
    }

    pub(crate) fn member_kind(self, member: MemberId) -> SymbolKind {
        let program = self.program();
        match member.key.kind {
            MemberKind::Field => {
                let field = program.member(member).and_then(Signature::as_field);
                field.map_or(SymbolKind::InstanceField, |field| self.field_kind(field))
            }
            MemberKind::Method if program.info(member.class).is_globals() => SymbolKind::Function,
            MemberKind::Method => SymbolKind::Method,
            MemberKind::Constructor => SymbolKind::Constructor,
            MemberKind::Initializer | MemberKind::Header => SymbolKind::Initializer,
        }
    }

    /// A member, unless it is an initialiser block.
    pub(super) fn member(self, signature: &Signature) -> Option<Symbol> {
        match signature {
            Signature::Field(field) => self.field(*field),
            Signature::Method(method) => self.method(method),
            Signature::Initializer => None,
        }
    }

    pub(super) fn field(self, field: Field) -> Option<Symbol> {
        let kind = self.field_kind(field);
        let location = self.db.location(member_site(self.db, self.body, field.id))?;
        let symbol = Symbol::new(field.id.key.name, kind, location);
        Some(symbol.with_type(self.field_type(field), field.modifiers))
    }

    pub(super) fn method(self, method: &Method) -> Option<Symbol> {
        let program = self.program();
        let kind = self.member_kind(method.id);
        let ty = (kind != SymbolKind::Constructor).then(|| program.type_name(method.result));
        let location = self.db.location(member_site(self.db, self.body, method.id))?;
        Some(Symbol {
            ty,
            formals: Some(program.formal_names(method)),
            modifiers: method.modifiers.keywords(),
            ..Symbol::new(self.member_name(method.id), kind, location)
        })
    }

    /// A member's name as it is written.
    pub(crate) fn member_name(self, member: MemberId) -> Name {
        match member.key.kind {
            MemberKind::Constructor => self.program().info(member.class).name(),
            _ => member.key.name,
        }
    }

    pub(super) fn field_type(self, field: Field) -> String {
        self.sized_type(field.ty, self.field_sizes(field))
    }

    pub(crate) fn field_constants(self, field: Field) -> Option<&'a FieldConstants> {
        match self.body {
            Some(body) => body.field_constants(self.program(), field),
            None => self.program().field_constants(field),
        }
    }

    pub(crate) fn field_sizes(self, field: Field) -> &'a [u32] {
        let sized = field.modifiers.contains(Modifiers::SIZED).then(|| self.field_constants(field));
        sized.flatten().map_or(&[], |constants| &constants.sizes)
    }

    pub(super) fn local_type(self, body: &TypedBody, local: LocalId) -> String {
        self.sized_type(body[local].ty, body.local_sizes(local))
    }

    /// A type with the sizes of its outer dimensions, such as `int[2][3]`.
    pub(crate) fn sized_type(self, ty: Ty, sizes: &[u32]) -> String {
        let sizes = &sizes[..sizes.len().min(ty.dimensions().into())];
        if sizes.is_empty() {
            return self.program().type_name(ty);
        }
        let element = self.program().type_name(ty.element());
        let sized: String = sizes.iter().map(|size| format!("[{size}]")).collect();
        element + &sized + &"[]".repeat(usize::from(ty.dimensions()) - sizes.len())
    }
}

/// A local variable or parameter of `body`.
pub(super) fn local_symbol(db: &Database, body: &FileBody, id: LocalId) -> Symbol {
    let (typed, local) = (&*body.typed, &body.typed.body[id]);
    let kind = Family::of_local(local).into();
    let name = Span::token(body.base + local.name.token);
    let location = db.span_location(typed.member.class.file(db), name);
    let ty = Describer::of_body(db, typed).local_type(typed, id);
    Symbol::new(local.name.name, kind, location).with_type(ty, local.modifiers)
}

/// Whether a class belongs to the library.
pub(super) fn is_library(db: &dyn Db, class: ClassId) -> bool {
    class.file(db).origin(db) == Origin::Library
}
