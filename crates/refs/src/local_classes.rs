//! The classes declared inside one body, resolved as they are needed during its walk.

use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;
use std::sync::Arc;

use elsa::FrozenMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slc_defs::hir::{Body, LocalClassId, Placement, StmtKind, TokenIndex};
use slc_defs::{
    ClassId, ClassInfo, ClassOutline, ClassScope, Db, MemberId, Name, Surroundings, class_info,
};

use crate::{Field, Hierarchy, Method, Signatures, Supertypes};

/// What the queries would hold for one class, if it had them.
pub(crate) struct LocalClassData {
    pub(crate) id: ClassId,
    pub(crate) index: LocalClassId,
    pub(crate) info: ClassInfo,
    pub(crate) scope: ClassScope,
    pub(crate) member_classes: Vec<LocalClassId>,
    supertypes: OnceCell<Supertypes>,
    is_resolving: Cell<bool>,
    pub(crate) hierarchy: OnceCell<Hierarchy>,
    pub(crate) signatures: OnceCell<Signatures>,
    pub(crate) fields: FrozenMap<Name, Vec<Field>, FxBuildHasher>,
    pub(crate) methods: FrozenMap<Name, Vec<Arc<Method>>, FxBuildHasher>,
}

impl LocalClassData {
    /// Its supertypes, resolved on first use. A class that needs its own to find them is cyclic.
    pub(crate) fn supertypes(&self, resolve: impl FnOnce() -> Supertypes) -> &Supertypes {
        if let Some(known) = self.supertypes.get() {
            return known;
        }
        let found = if self.is_resolving.replace(true) { Supertypes::cyclic() } else { resolve() };
        self.supertypes.get_or_init(|| found)
    }
}

/// Every class of one body.
pub(crate) struct LocalClasses {
    classes: Vec<LocalClassData>,
    positions: FxHashMap<ClassId, usize>,
    /// The classes that are statements, by name, in source order.
    statements: FxHashMap<Name, Vec<ClassStatement>>,
}

/// A class that is a statement.
struct ClassStatement {
    class: LocalClassId,
    /// The tokens where it is in scope.
    tokens: RangeInclusive<TokenIndex>,
    /// The position of the nearest namesake that is in scope where it starts.
    shadows: Option<usize>,
}

/// The positions of those of `namesakes` that are in scope at `token`, nearest first.
fn positions_in_scope(
    namesakes: &[ClassStatement],
    token: TokenIndex,
) -> impl Iterator<Item = usize> {
    let last = namesakes.partition_point(|it| *it.tokens.start() <= token).checked_sub(1);
    let around = std::iter::successors(last, |&at| namesakes[at].shadows);
    around.filter(move |&at| namesakes[at].tokens.contains(&token))
}

fn position(class: LocalClassId) -> usize {
    class.into_raw().into_u32() as usize
}

/// The last token of the `case` that declares each class. Unlike a variable, a class is not in
/// scope in later cases.
fn case_ends(body: &Body) -> FxHashMap<LocalClassId, TokenIndex> {
    let mut ends = FxHashMap::default();
    for statement in body.stmts.values() {
        let StmtKind::Switch(switch) = &statement.kind else { continue };
        for group in switch.cases.iter().map(|case| &body[case.statements]) {
            for &statement in group {
                if let (StmtKind::Class(class), Some(&last)) = (&body[statement].kind, group.last())
                {
                    ends.insert(*class, body[last].span.last);
                }
            }
        }
    }
    ends
}

impl LocalClasses {
    /// The classes of `body`, or none if it declares none.
    pub(crate) fn new(db: &dyn Db, member: MemberId, body: &Body) -> Option<Self> {
        if body.classes.is_empty() {
            return None;
        }
        let host = class_info(db, member.class);
        let id = |class| ClassId::local(db, member, class);
        let mut member_classes = vec![Vec::new(); body.classes.len()];
        let mut statements = FxHashMap::<_, Vec<_>>::default();
        let case_ends = case_ends(body);
        for (index, class) in body.classes.iter() {
            let name = class.decl.header.name.name;
            match (class.placement, class.parent) {
                (Placement::Member, Some(parent)) => {
                    member_classes[position(parent)].push(index);
                }
                (Placement::Local, _) => {
                    let last =
                        case_ends.get(&index).copied().unwrap_or(body[class.scope].span.last);
                    let tokens = class.span.first..=last;
                    let statement = ClassStatement { class: index, tokens, shadows: None };
                    statements.entry(name).or_default().push(statement);
                }
                _ => {}
            }
        }
        for namesakes in statements.values_mut() {
            namesakes.sort_by_key(|it| *it.tokens.start());
            for at in 1..namesakes.len() {
                let shadows =
                    positions_in_scope(&namesakes[..at], *namesakes[at].tokens.start()).next();
                namesakes[at].shadows = shadows;
            }
        }
        let classes = body.classes.iter().zip(&member_classes).map(|((index, class), inner)| {
            let around = Surroundings {
                outer: class.parent.map_or(member.class, id),
                outer_kind: class.parent.map_or(&host.header, |at| &body[at].decl.header).kind,
                placement: class.placement,
                context: class.context,
            };
            let named: Vec<_> =
                inner.iter().map(|&it| (body[it].decl.header.name.name, id(it))).collect();
            let members = class.decl.members.clone();
            LocalClassData {
                id: id(index),
                index,
                info: ClassInfo::new(&class.decl.header, host.package, Some(around), &named),
                member_classes: inner.clone(),
                scope: ClassScope::new(ClassOutline { members, constants: Box::default() }),
                supertypes: OnceCell::new(),
                is_resolving: Cell::new(false),
                hierarchy: OnceCell::new(),
                signatures: OnceCell::new(),
                fields: FrozenMap::default(),
                methods: FrozenMap::default(),
            }
        });
        let classes: Vec<_> = classes.collect();
        let positions = classes.iter().map(|class| class.id).zip(0..).collect();
        Some(Self { classes, positions, statements })
    }

    pub(crate) fn get(&self, class: ClassId) -> Option<&LocalClassData> {
        Some(&self.classes[*self.positions.get(&class)?])
    }

    pub(crate) fn at(&self, class: LocalClassId) -> &LocalClassData {
        &self.classes[position(class)]
    }

    /// The classes named `name` that are statements in the code of `class` and in scope at
    /// `token`, nearest first.
    pub(crate) fn in_scope(
        &self,
        class: ClassId,
        name: Name,
        token: u32,
    ) -> impl Iterator<Item = ClassId> {
        let namesakes = self.statements.get(&name).map_or(&[][..], Vec::as_slice);
        positions_in_scope(namesakes, token).filter_map(move |at| {
            let data = self.at(namesakes[at].class);
            (data.info.outer == Some(class)).then_some(data.id)
        })
    }
}
