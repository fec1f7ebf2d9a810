//! The documentation of an item, which is found only when the editor shows it.
//!
//! An item names its declaration by text, as the file has usually changed by then: the package,
//! the classes from the outermost, and for a member its sort, name and index among namesakes.

use camino::Utf8Path;
use slc_defs::hir::{MemberKey, MemberKind};
use slc_defs::{ClassId, MemberId, Name, file_scope};

use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::{Cancelled, Documentation, Snapshot};

impl Snapshot {
    /// The documentation of an item that [`Self::completions`] gave in the file at `path`, from its
    /// [`declaration`](super::Completion::declaration).
    pub fn completion_documentation(
        &self,
        path: &Utf8Path,
        declaration: &str,
    ) -> Result<Option<Documentation>, Cancelled> {
        self.query_file(path, |db, file| {
            let view = View { db, file, body: None };
            view.documentation(find(view, declaration)?)
        })
    }
}

/// The text that names a class or a member. What is declared in a body has none.
pub(super) fn declaration_of(view: View<'_>, entity: Entity) -> Option<String> {
    let (class, member) = match entity {
        Entity::Class(class) => (class, String::new()),
        Entity::Member(MemberId { class, key: MemberKey { kind, name, index } }) => {
            let sort = if kind == MemberKind::Field { "field" } else { "method" };
            (class, format!(" {sort} {name} {index}"))
        }
        _ => return None,
    };
    let program = view.program();
    let mut names: Vec<_> =
        program.enclosing_classes(class).map(|it| program.info(it).name().as_str()).collect();
    names.reverse();
    let package = program.info(class).package;
    class.as_local(view.db).is_none().then(|| format!("{package}/{}{member}", names.join(".")))
}

fn find(view: View<'_>, declaration: &str) -> Option<Entity> {
    let (program, scope) = (view.program(), file_scope(view.db, view.file));
    let mut parts = declaration.split(' ');
    let (package, classes) = parts.next()?.split_once('/')?;
    let (package, mut names) = (Name::new(package), classes.split('.').map(Name::new));
    let outermost = match names.next()? {
        Name::EMPTY => scope
            .globals
            .or_else(|| slc_defs::file_items(view.db, view.file).class_ids.first().copied())?,
        name => {
            let own = scope.classes.get(&name).copied().filter(|_| package == scope.package);
            own.or_else(|| program.find_class(scope.root, package, name))?
        }
    };
    let member_class =
        |outer: ClassId, name| program.info(outer).member_classes.get(&name).copied();
    let class = names.try_fold(outermost, member_class)?;
    let kind = match parts.next() {
        None => return Some(Entity::Class(class)),
        Some("field") => MemberKind::Field,
        Some(_) => MemberKind::Method,
    };
    let key =
        MemberKey { kind, name: Name::new(parts.next()?), index: parts.next()?.parse().ok()? };
    let member = MemberId { class, key };
    view.member_decl(member).map(|_| Entity::Member(member))
}
