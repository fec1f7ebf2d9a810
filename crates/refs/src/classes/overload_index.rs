//! Finds a method by its formals in a class where one name has very many overloads.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use slc_defs::hir::{MemberKey, MemberKind};
use slc_defs::{ClassId, Db, Name};
use smallvec::SmallVec;

use crate::{Method, Program};

/// Up to this many overloads are quicker to search than to index.
const FEW: u32 = 32;

/// For each formal, whether it is a type variable, which a subclass may see as any other type.
type Shape = SmallVec<[bool; 8]>;

/// The overloads of one name in one class.
#[derive(Default, PartialEq, Eq)]
struct OverloadIndex {
    /// The shapes that they have, each once.
    shapes: Vec<Shape>,
    /// The methods, by a hash of their shape and the erasure of their other formals.
    methods: FxHashMap<u64, Vec<Arc<Method>>>,
}

fn key(program: Program<'_>, method: &Method, shape: &Shape) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    for (formal, &is_variable) in method.formals.iter().zip(shape) {
        (!is_variable).then(|| program.erasure_in(method, formal.ty)).hash(&mut hasher);
    }
    hasher.finish()
}

#[salsa::tracked]
fn overload_index(db: &dyn Db, class: ClassId, name: Name) -> OverloadIndex {
    let (program, mut index) = (Program::new(db), OverloadIndex::default());
    for method in program.declared_methods(class, name) {
        let shape = method.formals.iter().map(|it| it.ty.element().is_type_variable()).collect();
        index.methods.entry(key(program, method, &shape)).or_default().push(method.clone());
        if !index.shapes.contains(&shape) {
            index.shapes.push(shape);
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
        let shapes = index.shapes.iter().filter(|shape| shape.len() == arity);
        let found = shapes.filter_map(|shape| index.methods.get(&key(program, like, shape)));
        found.collect::<SmallVec<[_; 2]>>().into_iter().flatten()
    });
    let searched = indexed.is_none().then(|| program.declared_methods(class, name));
    let found = indexed.into_iter().flatten().chain(searched.into_iter().flatten());
    found.filter(move |it| it.formals.len() == arity)
}
