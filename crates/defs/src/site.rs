//! Places in the source, named by ids, and the source map that turns them into tokens.

use std::sync::Arc;

use crate::hir::{Body, GeneratedFrom, LoweredClass, LoweredMember, Span, TokenIndex};
use crate::{ClassId, Db, File, MemberId, class_scope, file_items};

/// What token indices count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The package and imports of a file.
    File(File),
    /// The header of a top-level or member class.
    Class(ClassId),
    /// A member of such a class, with everything inside it.
    Member(MemberId),
}

/// A place in the source that edits elsewhere do not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    /// Some tokens.
    Tokens(Owner, Span),
    /// The name in a class's declaration.
    Class(ClassId),
    /// The name in a member's declaration, or the class's name for a default constructor. A member
    /// that Lombok generates stands where its field or class does.
    Member(MemberId),
}

impl Owner {
    /// The owner of the header of any class, local ones included.
    pub fn of_class(db: &dyn Db, class: ClassId) -> Self {
        class.as_local(db).map_or(Self::Class(class), |(member, _)| Self::Member(member))
    }

    /// The owner of any member, those of local classes included.
    pub fn of_member(db: &dyn Db, member: MemberId) -> Self {
        Self::Member(member.class.as_local(db).map_or(member, |(outer, _)| outer))
    }

    /// The file it is in.
    pub fn file(self, db: &dyn Db) -> File {
        match self {
            Self::File(file) => file,
            Self::Class(class) | Self::Member(MemberId { class, .. }) => class.file(db),
        }
    }

    /// Its first token, counted from the start of the file. This changes with most edits.
    pub fn first_token(self, db: &dyn Db) -> Option<TokenIndex> {
        match self {
            Self::File(_) => Some(0),
            Self::Class(class) => Some(file_items(db, class.file(db)).class(class)?.extent.first),
            Self::Member(member) => Some(member.lowered(db)?.first_token),
        }
    }
}

impl MemberId {
    /// The place and code of a member of a top-level or member class. This reads the whole file,
    /// so it is for views and editor features, and not for queries that must survive edits.
    pub fn lowered(self, db: &dyn Db) -> Option<&LoweredMember> {
        let class = file_items(db, self.class.file(db)).class(self.class)?;
        class.members.get(self.position_in(db, class)?)
    }

    fn position_in(self, db: &dyn Db, class: &LoweredClass) -> Option<usize> {
        if self.class.is_binary(db) {
            // The printed outline has members of its own, and lacks those that Java cannot name.
            return class.decl.members.iter().position(|decl| decl.key == self.key);
        }
        class_scope(db, self.class).position(self.key)
    }

    /// For a member that Lombok generates, the field, other member or class that it is made for.
    /// This reads the whole file too.
    pub fn generated_from(self, db: &dyn Db) -> Option<Site> {
        if self.class.is_binary(db) {
            return None;
        }
        let items = file_items(db, self.class.file(db));
        items.lombok.as_ref()?;
        let (decl, outer) = match self.class.as_local(db) {
            Some((member, local)) => (local_decl(db, member, local)?, None),
            None => (&*items.class(self.class)?.decl, self.class.container(db)),
        };
        let origin = decl.generated.iter().find(|it| it.decl.key == self.key)?.origin;
        Some(match (origin, outer) {
            (GeneratedFrom::Member(key), _) => Site::Member(Self { key, ..self }),
            (GeneratedFrom::OuterMember(key), Some(class)) => Site::Member(Self { class, key }),
            _ => Site::Class(self.class),
        })
    }

    /// Its body, on the same terms as [`Self::lowered`].
    pub fn body(self, db: &dyn Db) -> Option<&Arc<Body>> {
        self.lowered(db)?.body.as_ref()
    }
}

impl Site {
    /// The file it is in.
    pub fn file(self, db: &dyn Db) -> File {
        match self {
            Self::Tokens(owner, _) => owner.file(db),
            Self::Class(class) | Self::Member(MemberId { class, .. }) => class.file(db),
        }
    }

    /// Its tokens, counted from the start of its file, if it still exists.
    pub fn tokens(self, db: &dyn Db) -> Option<Span> {
        let (owner, span) = match self {
            // The tokens in a class file's declarations are all zero, so the name stands for them.
            Self::Tokens(Owner::Class(class), _) if class.is_binary(db) => {
                return Self::Class(class).tokens(db);
            }
            Self::Tokens(Owner::Member(member), _) if member.class.is_binary(db) => {
                return Self::Member(member).tokens(db);
            }
            Self::Tokens(Owner::Member(member), _) | Self::Member(member)
                if let Some(origin) = member.generated_from(db) =>
            {
                return origin.tokens(db);
            }
            Self::Tokens(owner, span) => (owner, span),
            Self::Class(class) => {
                let name = match class.as_local(db) {
                    Some((member, local)) => local_decl(db, member, local)?.header.name,
                    None => file_items(db, class.file(db)).class(class)?.decl.header.name,
                };
                (Owner::of_class(db, class), name.span())
            }
            Self::Member(member) => match member_name(db, member) {
                Some(span) => (Owner::of_member(db, member), span),
                None => return Self::Class(member.class).tokens(db),
            },
        };
        Some(span.moved(owner.first_token(db)?))
    }
}

fn local_decl(
    db: &dyn Db,
    member: MemberId,
    class: crate::hir::LocalClassId,
) -> Option<&crate::hir::ClassDecl> {
    let classes = &member.body(db)?.classes;
    ((class.into_raw().into_u32() as usize) < classes.len()).then(|| &classes[class].decl)
}

fn member_name(db: &dyn Db, member: MemberId) -> Option<Span> {
    let decl = match member.class.as_local(db) {
        Some((outer, local)) => {
            local_decl(db, outer, local)?.members.iter().find(|decl| decl.key == member.key)?
        }
        None if member.class.is_binary(db) => {
            let class = file_items(db, member.class.file(db)).class(member.class)?;
            &class.decl.members[member.position_in(db, class)?]
        }
        None => {
            let scope = class_scope(db, member.class);
            &scope.outline.members[scope.position(member.key)?]
        }
    };
    Some(decl.name_span())
}
