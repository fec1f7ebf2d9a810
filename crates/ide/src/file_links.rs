//! A file's typed bodies and links, with tokens counted from the start of the file.

use std::sync::Arc;

use slc_defs::hir::{
    Ident, MemberDecl, MemberKey, MemberKind, Modifiers, Span, TokenIndex, TypeParameterDecl,
};
use slc_defs::{ClassId, Db, File, MemberId, Name, Owner, Site, file_items};
use slc_refs::{Link, Program, Target, TypeVariable, TypedBody, declaration_links, typed_body};

/// A typed body and its place in the file.
pub(crate) struct FileBody {
    /// The token that the body's own tokens count from.
    pub(crate) base: TokenIndex,
    pub(crate) typed: Arc<TypedBody>,
}

impl FileBody {
    /// The body of a member of a top-level or member class.
    pub(crate) fn of(db: &dyn Db, member: MemberId) -> Option<Self> {
        Some(Self { base: member.lowered(db)?.first_token, typed: typed_body(db, member)? })
    }
}

/// Types the bodies of `file` whose tokens `is_wanted` accepts, class by class.
pub(crate) fn type_bodies(
    db: &dyn Db,
    file: File,
    is_wanted: impl Fn(Span) -> bool,
) -> Vec<FileBody> {
    let mut bodies = Vec::new();
    for (class, lowered) in file_items(db, file).classes() {
        for member in &lowered.members {
            let extent = Span { last: member.last_token, ..Span::token(member.first_token) };
            if let Some(body) = member.body.as_ref().filter(|_| is_wanted(extent)) {
                bodies.extend(FileBody::of(db, MemberId { class, key: body.member.key }));
            }
        }
    }
    bodies
}

/// One use of a name.
#[derive(Clone, Copy)]
pub(crate) struct FileLink<'a> {
    /// The identifier, counted from the start of the file.
    pub(crate) token: TokenIndex,
    pub(crate) link: Link,
    /// The body it is in, unless it is in an import or a header.
    pub(crate) body: Option<&'a TypedBody>,
}

/// The links of a file's declarations and of `bodies`, in source order. The class of `new C()`
/// comes before its constructor.
pub(crate) fn file_links<'a>(db: &dyn Db, file: File, bodies: &'a [FileBody]) -> Vec<FileLink<'a>> {
    let in_headers = declaration_links(db, file).into_iter().filter_map(|link| {
        Some(FileLink { token: link.owner.first_token(db)? + link.name.token, link, body: None })
    });
    let in_code = bodies.iter().flat_map(|FileBody { base, typed }| {
        let place = move |&link: &Link| FileLink {
            token: base + link.name.token,
            link,
            body: Some(&**typed),
        };
        typed.links.iter().map(place)
    });
    let mut links: Vec<_> = in_headers.chain(in_code).collect();
    links.sort_by_key(|found| (found.token, !matches!(found.link.target, Target::Class(_))));
    // The declarators of `T a, b;` each link the type that they share.
    links.dedup_by_key(|found| (found.token, found.link.target));
    links
}

/// A view of the program that knows the classes declared in `body`.
pub(crate) fn program_of<'a>(db: &'a dyn Db, body: Option<&'a TypedBody>) -> Program<'a> {
    body.map_or_else(|| Program::new(db), |body| body.program(db))
}

/// The header of a member. An implicit constructor has none.
pub(crate) fn member_decl(program: Program<'_>, member: MemberId) -> Option<&MemberDecl> {
    let scope = program.scope(member.class);
    Some(&scope.outline.members[scope.position(member.key)?])
}

/// The component of `record` that is called `name`.
pub(crate) fn component_named(
    program: Program<'_>,
    record: ClassId,
    name: Name,
) -> Option<MemberId> {
    let key = MemberKey { kind: MemberKind::Field, name, index: 0 };
    let field = MemberId { class: record, key };
    member_decl(program, field)?.modifiers.contains(Modifiers::COMPONENT).then_some(field)
}

/// The component that a method is the accessor of, written or not (JLS 8.10.3).
pub(crate) fn accessed_component(program: Program<'_>, method: MemberId) -> Option<MemberId> {
    let decl = member_decl(program, method)?;
    let may_be_accessor = method.key.kind == MemberKind::Method && decl.parameters.is_empty();
    component_named(program, method.class, method.key.name).filter(|_| may_be_accessor)
}

/// The declared name of a member. That of an implicit accessor is its component's, that of a
/// generated one its field's, and that of any other implicit member its class's.
pub(crate) fn member_site(db: &dyn Db, body: Option<&TypedBody>, member: MemberId) -> Site {
    let (program, host) = (program_of(db, body), member.class.as_local(db).map(|(host, _)| host));
    if host.is_some() && host != body.map(|body| body.member) {
        return Site::Member(member);
    }
    match (member_decl(program, member), host) {
        (Some(decl), _) if decl.modifiers.contains(Modifiers::IMPLICIT) => {
            let component = accessed_component(program, member).map(Site::Member);
            component.or_else(|| member.generated_from(db)).unwrap_or(Site::Class(member.class))
        }
        // `Site::Member` would search the members of a local class one by one.
        (Some(decl), Some(host)) => Site::Tokens(Owner::Member(host), decl.name_span()),
        _ => Site::Member(member),
    }
}

/// A name in a member's header. Of a library's, only the printed outline has tokens.
pub(crate) fn site_in_header(
    program: Program<'_>,
    member: MemberId,
    name: impl Fn(&MemberDecl) -> Option<Ident>,
) -> Option<Site> {
    let (db, file) = (program.db, member.class.file(program.db));
    if !member.class.is_binary(db) {
        return Some(Site::Tokens(
            Owner::of_member(db, member),
            name(member_decl(program, member)?)?.span(),
        ));
    }
    let printed = &file_items(db, file).class(member.class)?.decl.members;
    let token = name(printed.iter().find(|decl| decl.key == member.key)?)?.token;
    Some(Site::Tokens(Owner::File(file), Span::token(member.lowered(db)?.first_token + token)))
}

/// The name in the declaration of a type parameter.
pub(crate) fn type_variable_site(
    db: &dyn Db,
    body: Option<&TypedBody>,
    variable: TypeVariable,
) -> Option<Site> {
    let (program, class) = (program_of(db, body), variable.class);
    let name = |all: &[TypeParameterDecl]| Some(all.get(variable.position as usize)?.name);
    match variable.method {
        Some(key) => {
            site_in_header(program, MemberId { class, key }, |it| name(&it.type_parameters))
        }
        None if class.is_binary(db) => {
            let printed = file_items(db, class.file(db)).class(class)?;
            let token = printed.extent.first + name(&printed.decl.header.type_parameters)?.token;
            Some(Site::Tokens(Owner::File(class.file(db)), Span::token(token)))
        }
        None => {
            let name = name(&program.info(class).header.type_parameters)?;
            Some(Site::Tokens(Owner::of_class(db, class), name.span()))
        }
    }
}

impl FileLink<'_> {
    /// The declared name that it refers to, which may be in the outline of a library class.
    pub(crate) fn declaration(&self, db: &dyn Db) -> Option<Site> {
        let in_body =
            |token| Some(Site::Tokens(Owner::Member(self.body?.member), Span::token(token)));
        match self.link.target {
            Target::Local(local) => in_body(self.body?.body[local].name.token),
            Target::Label(token) => in_body(token),
            Target::Member(member) => Some(member_site(db, self.body, member)),
            Target::Class(class) => Some(Site::Class(class)),
            Target::TypeVariable(variable) => type_variable_site(db, self.body, variable),
            Target::Package(_) | Target::ArrayMember | Target::Unresolved | Target::Undecided => {
                None
            }
        }
    }
}
