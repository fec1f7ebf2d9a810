//! The slot that the emitter gives each variable.

use rustc_hash::FxHashMap;
use slc_defs::hir::{LocalId, MemberKind};
use slc_defs::{Db, File, MemberId, file_items};
use slc_refs::{TypedBody, typed_body};

use crate::class::MethodOrigin;
use crate::unit::Purpose;
use crate::{desugar, emit};

/// The first slots of some bodies' variables, and of the formals of all their file's methods.
///
/// A static local has none, and neither has a constant. A variable in code that is emitted several
/// times has the slot of the first, and one in dead code the slot that it would have if the code ran.
#[derive(Default)]
pub struct Slots {
    locals: FxHashMap<(MemberId, LocalId), u32>,
    formals: FxHashMap<(MemberId, usize), u32>,
}

impl Slots {
    /// Emits `bodies`, which belong to `file`.
    pub fn new<'a>(
        db: &'a dyn Db,
        file: File,
        bodies: impl Iterator<Item = &'a TypedBody> + Clone,
    ) -> Self {
        let unit = super::unit(db, file, bodies, Purpose::Slots);
        let ((classes, symbols), mut all) = (desugar::desugar(&unit), Self::default());
        for class in &classes {
            for method in &class.methods {
                let slots = emit::observe(&unit, &symbols, class.id, method).slots;
                if let MethodOrigin::Declared(declared) = &method.header.origin {
                    let found = method.formals().enumerate();
                    all.formals.extend(found.map(|(at, it)| ((declared.id, at), slots[&it])));
                }
                for (variable, slot) in slots {
                    if let Some(it) = symbols[variable].declaration {
                        all.locals.entry((it.body, it.local)).or_insert(slot);
                    }
                }
            }
        }
        all
    }

    /// Emits one body, and the constructors that run it if it is an initialiser.
    pub fn of_body(db: &dyn Db, typed: &TypedBody) -> Self {
        let MemberId { class, key } = typed.member;
        let is_initializer = matches!(key.kind, MemberKind::Field | MemberKind::Initializer);
        let members = file_items(db, class.file(db)).bodies.iter().map(|it| it.member(db));
        let constructors: Vec<_> = members
            .filter(|it| {
                is_initializer && it.class == class && it.key.kind == MemberKind::Constructor
            })
            .filter_map(|it| typed_body(db, it))
            .collect();
        Self::new(db, class.file(db), constructors.iter().map(|it| &**it).chain([typed]))
    }

    /// The slot of a local or a parameter of the body of `member`.
    pub fn of_local(&self, member: MemberId, local: LocalId) -> Option<u32> {
        self.locals.get(&(member, local)).copied()
    }

    /// The slot of a formal, even if its method has no code.
    pub fn of_formal(&self, method: MemberId, position: usize) -> Option<u32> {
        self.formals.get(&(method, position)).copied()
    }
}
