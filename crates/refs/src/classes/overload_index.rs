//! Finds a method by its formals in a class where one name has very many overloads.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use slc_defs::hir::{MemberKey, MemberKind};
use slc_defs::{ClassId, Db, Name};

use crate::{Method, Program};

/// Up to this many overloads are quicker to search than to index.
const FEW: u32 = 32;

/// The overloads of one name in one class.
#[derive(Default, PartialEq, Eq)]
struct OverloadIndex {
    /// Those whose formals have no type variable, by a hash of their erasure.
    plain: FxHashMap<u64, Vec<Arc<Method>>>,
    /// The others, which a subclass may see with other formals.
    generic: Vec<Arc<Method>>,
}

fn key(program: Program<'_>, method: &Method) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    method.formals.iter().for_each(|it| program.erasure_in(method, it.ty).hash(&mut hasher));
    hasher.finish()
}

#[salsa::tracked]
fn overload_index(db: &dyn Db, class: ClassId, name: Name) -> OverloadIndex {
    let (program, mut index) = (Program::new(db), OverloadIndex::default());
    for method in program.declared_methods(class, name) {
        if method.formals.iter().any(|formal| formal.ty.element().is_type_variable()) {
            index.generic.push(method.clone());
        } else {
            index.plain.entry(key(program, method)).or_default().push(method.clone());
        }
    }
    index
}

/// The methods of `class` with the name and arity of `like`. Some that cannot have its erasure may
/// be left out.
pub(crate) fn overloads_like<'a>(
    program: Program<'a>,
    class: ClassId,
    like: &Method,
) -> impl Iterator<Item = &'a Arc<Method>> + use<'a> {
    let (name, arity) = (like.id.key.name, like.formals.len());
    let last_of_few = MemberKey { kind: MemberKind::Method, name, index: FEW };
    let has_many = program.scope(class).position(last_of_few).is_some();
    let indexed = (has_many && program.local(class).is_none()).then(|| {
        let index = overload_index(program.db, class, name);
        index.plain.get(&key(program, like)).into_iter().flatten().chain(&index.generic)
    });
    let searched = indexed.is_none().then(|| program.declared_methods(class, name));
    let found = indexed.into_iter().flatten().chain(searched.into_iter().flatten());
    found.filter(move |it| it.formals.len() == arity)
}
