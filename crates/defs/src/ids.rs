//! Identities of classes and members, made of names so that edits elsewhere leave them alone.

use crate::hir::{LocalClassId, MemberKey};
use crate::{Db, File, Name, Origin};

/// A class's identity within its container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassKey {
    /// A top-level or member class, or with an empty name a file's globals.
    Named {
        /// Its name.
        name: Name,
        /// How many earlier classes of the container have that name.
        index: u32,
    },
    /// A class declared, at any depth, in the body of a member of the container.
    Local {
        /// That member.
        member: MemberKey,
        /// The class within its body.
        class: LocalClassId,
    },
}

/// A class. The identity outlives the declaration, so the class may no longer exist.
// Types hold these and outlive revisions. With slots never reused, that needs no lifetime.
#[salsa::interned(unsafe(no_lifetime), revisions = usize::MAX, debug)]
pub struct ClassId {
    /// The file that declares it.
    #[returns(copy)]
    pub file: File,
    /// The innermost top-level or member class, or globals, that contains it.
    #[returns(copy)]
    pub container: Option<ClassId>,
    /// Its identity there.
    #[returns(copy)]
    pub key: ClassKey,
}

impl ClassId {
    /// The first top-level class of that name in `file`.
    pub fn top_level(db: &dyn Db, file: File, name: Name) -> Self {
        Self::new(db, file, None, ClassKey::Named { name, index: 0 })
    }

    /// A class declared in the body of `member`.
    pub fn local(db: &dyn Db, member: MemberId, class: LocalClassId) -> Self {
        let key = ClassKey::Local { member: member.key, class };
        Self::new(db, member.class.file(db), Some(member.class), key)
    }

    /// For a class declared in a body: whose body that is, and the class within it.
    pub fn as_local(self, db: &dyn Db) -> Option<(MemberId, LocalClassId)> {
        match self.key(db) {
            ClassKey::Named { .. } => None,
            ClassKey::Local { member, class } => {
                Some((MemberId { class: self.container(db)?, key: member }, class))
            }
        }
    }

    /// Whether it comes from a class file.
    pub fn is_binary(self, db: &dyn Db) -> bool {
        self.file(db).origin(db) == Origin::Library
    }

    /// The top-level class, or the globals, that it is or lies in.
    pub fn outermost(self, db: &dyn Db) -> Self {
        std::iter::successors(Some(self), |class| class.container(db)).last().unwrap_or(self)
    }
}

/// A field, method, constructor or initialiser block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId {
    /// The class that declares it.
    pub class: ClassId,
    /// Its identity there.
    pub key: MemberKey,
}
