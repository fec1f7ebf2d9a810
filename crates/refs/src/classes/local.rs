//! The classes declared inside one body, resolved as they are needed during its walk.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use rustc_hash::FxHashMap;
use slc_defs::hir::{Body, LocalClassId, MemberDecl, MemberKey, Placement, StmtKind, TokenIndex};
use slc_defs::{ClassId, ClassInfo, ClassOutline, ClassScope, MemberId, Name, Surroundings};

use super::generics::Generics;
use crate::{Field, Hierarchy, Method, Program, Signatures, Supertypes, Ty, TypeParameter};

/// What the queries would hold for one class, if it had them.
pub(crate) struct LocalClassData {
    pub(crate) id: ClassId,
    pub(crate) index: LocalClassId,
    pub(crate) info: ClassInfo,
    pub(crate) scope: ClassScope,
    /// The member whose code declares it, unless it is a member class.
    pub(crate) declared_in: Option<Arc<MemberDecl>>,
    pub(crate) member_classes: Vec<LocalClassId>,
    pub(super) this: OnceLock<Ty>,
    pub(super) supertypes: Guarded<Supertypes>,
    pub(super) generics: Guarded<Generics>,
    pub(super) hierarchy: Guarded<Hierarchy>,
    pub(super) signatures: OnceLock<Signatures>,
    pub(super) constants: OnceLock<Vec<Name>>,
    pub(super) components: OnceLock<Vec<Field>>,
    pub(super) permitted: OnceLock<Vec<ClassId>>,
    pub(super) fields: FrozenMap<Name, Vec<Field>>,
    pub(super) methods: FrozenMap<Name, Vec<Arc<Method>>>,
    pub(super) type_parameters: FrozenMap<MemberKey, Vec<TypeParameter>>,
}

/// A value that is found on first use, and whose search may come back to it. The walk of the
/// body finds each, so threads that share its result only read them.
pub(super) struct Guarded<T> {
    value: OnceLock<T>,
    is_sought: AtomicBool,
}

impl<T> Default for Guarded<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), is_sought: AtomicBool::new(false) }
    }
}

impl<T> Guarded<T> {
    pub(super) fn get(&self, find: impl FnOnce() -> T, cyclic: impl FnOnce() -> T) -> &T {
        if let Some(known) = self.value.get() {
            return known;
        }
        let found = if self.is_sought.swap(true, Ordering::Relaxed) { cyclic() } else { find() };
        self.value.get_or_init(|| found)
    }
}

impl LocalClassData {
    /// Makes an anonymous class extend or implement `base`, which its `new` expression gives.
    pub(crate) fn inherit_from(&self, program: Program<'_>, base: Ty) {
        let interface = base.class().filter(|_| program.is_interface_type(base));
        let superclass = base.class().filter(|_| interface.is_none());
        _ = self.supertypes.value.set(Supertypes {
            superclass: superclass.or(program.object().class()),
            interfaces: interface.into_iter().collect(),
            is_complete: base.class().is_some(),
            ..Supertypes::default()
        });
        let parameterized =
            Some(base).filter(|it| !it.arguments().is_empty()).into_iter().collect();
        _ = self.generics.value.set(Generics { parameters: Box::default(), parameterized });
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
    for (switch, _) in body.switches() {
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
    pub(crate) fn new(program: Program<'_>, member: MemberId, body: &Body) -> Option<Self> {
        if body.classes.is_empty() {
            return None;
        }
        let (db, host) = (program.db, program.info(member.class));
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
            let declared_in = class.member.and_then(|key| match class.parent {
                Some(parent) => body[parent].decl.members.iter().find(|it| it.key == key),
                None => Some(&body.member),
            });
            LocalClassData {
                id: id(index),
                index,
                info: ClassInfo::new(&class.decl.header, host.package, Some(around), &named),
                scope: ClassScope::new(ClassOutline::of_declaration(&class.decl)),
                declared_in: declared_in.cloned(),
                member_classes: inner.clone(),
                this: OnceLock::new(),
                supertypes: Guarded::default(),
                generics: Guarded::default(),
                hierarchy: Guarded::default(),
                signatures: OnceLock::new(),
                constants: OnceLock::new(),
                components: OnceLock::new(),
                permitted: OnceLock::new(),
                fields: FrozenMap::default(),
                methods: FrozenMap::default(),
                type_parameters: FrozenMap::default(),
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

    /// Those that are members of others.
    pub(super) fn members(&self) -> impl Iterator<Item = ClassId> {
        let members = self.classes.iter().filter(|it| it.info.placement == Some(Placement::Member));
        members.map(|class| class.id)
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
