//! A file's typed bodies and links, with tokens counted from the start of the file.

use slc_defs::hir::{Span, TokenIndex};
use slc_defs::{Db, File, MemberId, Owner, Site, file_items};
use slc_refs::{Link, Program, Target, TypedBody, declaration_links, type_body};

/// A typed body and its place in the file.
pub(crate) struct FileBody {
    /// The token that the body's own tokens count from.
    pub(crate) base: TokenIndex,
    pub(crate) typed: TypedBody,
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
                let typed = type_body(db, MemberId { class, key: body.member.key }, body);
                bodies.push(FileBody { base: member.first_token, typed });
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
        let place =
            move |&link: &Link| FileLink { token: base + link.name.token, link, body: Some(typed) };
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

/// The declared name of a member. [`Site::Member`] would search the members of a class that is
/// declared in a body one by one, and `body` has them indexed.
pub(crate) fn member_site(db: &dyn Db, body: Option<&TypedBody>, member: MemberId) -> Site {
    let indexed = body.filter(|_| member.class.as_local(db).is_some()).and_then(|body| {
        let scope = body.program(db).scope(member.class);
        let name = scope.outline.members[scope.position(member.key)?].name_span();
        Some(Site::Tokens(Owner::Member(body.member), name))
    });
    indexed.unwrap_or(Site::Member(member))
}

impl FileLink<'_> {
    /// The declared name that it refers to, which may be in a library stub.
    pub(crate) fn declaration(&self, db: &dyn Db) -> Option<Site> {
        let in_body =
            |token| Some(Site::Tokens(Owner::Member(self.body?.member), Span::token(token)));
        match self.link.target {
            Target::Local(local) => in_body(self.body?.body[local].name.token),
            Target::Label(token) => in_body(token),
            Target::Member(member) => Some(member_site(db, self.body, member)),
            Target::Class(class) => Some(Site::Class(class)),
            Target::Package(_) | Target::ArrayMember | Target::Unresolved | Target::Undecided => {
                None
            }
        }
    }
}
