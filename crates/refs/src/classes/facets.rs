//! The resolved facets of a file's classes. A host compares two versions of them, and asks again
//! the files that use a facet which differs.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ClassKind, MemberDecl, MemberKind, Modifiers};
use slc_defs::{
    ClassId, ClassInfo, File, KnownClass, Name, Owner, class_info, file_items, file_scope,
};

use super::uses::{Facet, Recorder, Use};
use super::{cases, generics, signatures, supertypes};
use crate::check::body_uses;
use crate::findings::{Findings, Keep};
use crate::{
    Field, FieldConstants, Generics, Method, NotFunctional, Program, Resolver, Signature,
    Supertypes,
};

/// All that other files can learn of one file's classes, without what those inherit.
#[derive(Default)]
pub struct FileFacets(FxHashMap<ClassId, ClassFacets>);

struct ClassFacets {
    header: Header,
    /// Whether its header needs itself. Such a header hides what else has changed in the cycle.
    is_cyclic: bool,
    members: Box<[Member]>,
    function_type: Option<Result<Arc<Method>, NotFunctional>>,
    cases: (Box<[Name]>, Box<[ClassId]>),
    components: Box<[Field]>,
}

#[derive(PartialEq)]
struct Header {
    info: ClassInfo,
    supertypes: Supertypes,
    generics: Generics,
    is_too_deep: bool,
    /// These decide whether a name means a member class.
    modifiers_of_member_classes: FxHashMap<ClassId, Modifiers>,
}

#[derive(PartialEq)]
struct Member {
    name: Name,
    /// An implicit constructor has none.
    written: Option<Arc<MemberDecl>>,
    signature: Signature,
    constants: Option<FieldConstants>,
}

/// The facets of a source file, and the uses that resolving them makes.
pub fn file_facets(source: Program<'_>, file: File) -> (FileFacets, Vec<Use>) {
    let db = source.db;
    let (items, recorder) = (file_items(db, file), Recorder::new(source));
    let program = recorder.program();
    let findings = &mut Findings::new(Owner::File(file), Keep::Nothing);
    for import in file_scope(db, file).header.imports.iter().filter(|import| !import.is_module) {
        Resolver::of_file(program, file).resolve_import(import, findings);
    }
    let classes = items.class_ids.iter().map(|&class| (class, ClassFacets::of(program, class)));
    let facets = FileFacets(classes.collect());
    let mut uses: Vec<_> = recorder.into_uses().collect();
    for &item in &items.bodies {
        if item.body(db).is_in_outline(class_info(db, item.member(db).class).header.kind) {
            uses.extend(body_uses(db, item));
        }
    }
    (facets, uses)
}

impl ClassFacets {
    /// A query records no uses, so each part is resolved again here, by a `program` that does.
    fn of(program: Program<'_>, class: ClassId) -> Self {
        let info = program.info(class);
        let member_classes = info.member_classes.values();
        let header = Header {
            info: info.clone(),
            supertypes: supertypes::resolve(program, class),
            generics: generics::resolve(program, class),
            is_too_deep: program.hierarchy(class).is_too_deep,
            modifiers_of_member_classes: member_classes
                .map(|&member| (member, program.info(member).modifiers))
                .collect(),
        };
        let signatures = signatures::resolve(program, class);
        let written = program.scope(class).outline.members.iter().cloned().map(Some).chain([None]);
        let resolved = signatures.members.into_iter().chain(signatures.implicit_constructor);
        let members = written.zip(resolved).map(|(written, signature)| Member {
            name: written.as_ref().map_or(Name::CONSTRUCTOR, |decl| decl.key.name),
            constants: signature.as_field().and_then(|it| program.field_constants(it)).cloned(),
            written,
            signature,
        });
        let is_seen = |member: &Member| {
            member.written.as_ref().is_none_or(|decl| decl.key.kind != MemberKind::Initializer)
        };
        let neighbours = || file_items(program.db, class.file(program.db)).class_ids.clone();
        let constants = if info.is_enum() { program.enum_constants(class) } else { &[] };
        let is_record = info.header.kind == ClassKind::Record;
        Self {
            is_cyclic: header.supertypes != *program.supertypes(class)
                || header.generics != *program.generics(class),
            header,
            members: members.filter(is_seen).collect(),
            function_type: info
                .is_interface()
                .then(|| program.single_abstract_method(&[program.this_type(class)])),
            cases: (constants.into(), cases::find_permitted(program, class, neighbours).into()),
            components: if is_record { program.record_components(class).into() } else { [].into() },
        }
    }

    fn members_by_name(&self) -> FxHashMap<Name, Vec<&Member>> {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        self.members.iter().for_each(|member| by_name.entry(member.name).or_default().push(member));
        by_name
    }

    fn changes(&self, new: &Self) -> Vec<Facet> {
        if self.is_cyclic || new.is_cyclic || self.header != new.header {
            return vec![Facet::Header];
        }
        let wholes = [
            (Facet::AllMembers, self.members != new.members),
            (Facet::FunctionType, self.function_type != new.function_type),
            (Facet::Cases, self.cases != new.cases),
            (Facet::Components, self.components != new.components),
            (Facet::AnnotationShape, new.header.info.header.kind == ClassKind::Annotation),
        ];
        let mut changes: Vec<_> = wholes.iter().filter(|it| it.1).map(|it| it.0).collect();
        if changes.contains(&Facet::AllMembers) {
            let (mut old, new) = (self.members_by_name(), new.members_by_name());
            let differing = new.iter().filter(|(name, it)| old.remove(name).as_ref() != Some(it));
            changes.extend(differing.map(|(&name, _)| Facet::Member(name)));
            changes.extend(old.into_keys().map(Facet::Member));
        }
        changes
    }
}

impl FileFacets {
    /// The facets that differ in `new`. A [`Facet::Header`] stands for every facet of its class.
    pub fn changes(&self, new: &Self) -> Vec<Use> {
        let gone = self.0.keys().filter(|class| !new.0.contains_key(class));
        let mut changes: Vec<_> = gone.map(|&class| Use { class, facet: Facet::Header }).collect();
        for (&class, facets) in &new.0 {
            let changed = self.0.get(&class).map_or(vec![Facet::Header], |old| old.changes(facets));
            changes.extend(changed.into_iter().map(|facet| Use { class, facet }));
        }
        changes
    }
}

/// The facets in source whose change can matter to some `uses`: each use's own in its class and all
/// above it, with the headers of those classes and of the classes around them.
///
/// A library class has supertypes in source only if `library_sees_sources`.
pub fn declaring_facets(
    program: Program<'_>,
    uses: impl IntoIterator<Item = Use>,
    library_sees_sources: bool,
) -> FxHashSet<Use> {
    let db = program.db;
    let (mut facets, mut ancestors) = (FxHashSet::default(), FxHashMap::default());
    for Use { class, facet } in uses {
        let owners = ancestors.entry(class).or_insert_with(|| {
            let is_followed = library_sees_sources || !class.is_binary(db);
            let mut owners = if is_followed { program.ancestors(class) } else { Vec::new() };
            owners.retain(|owner| !owner.is_binary(db));
            let around =
                |&owner| std::iter::successors(Some(owner), |it: &ClassId| it.container(db));
            let headers = owners.iter().flat_map(around);
            facets.extend(headers.map(|class| Use { class, facet: Facet::Header }));
            owners
        });
        // The other facets are resolved with all that they inherit.
        match facet {
            Facet::Header => {}
            Facet::Member(_) => facets.extend(owners.iter().map(|&class| Use { class, facet })),
            _ if !class.is_binary(db) => _ = facets.insert(Use { class, facet }),
            _ => facets.extend(owners.iter().map(|&class| Use { class, facet: Facet::AllMembers })),
        }
    }
    facets
}

impl Program<'_> {
    /// Each class in which a member of `class` may be sought, itself included.
    fn ancestors(self, class: ClassId) -> Vec<ClassId> {
        let hierarchy = self.hierarchy(class);
        let all =
            RefCell::new(Vec::from_iter(hierarchy.all().chain([self.known(KnownClass::Object)])));
        if hierarchy.is_too_deep {
            self.nearest(class, |ancestor| {
                all.borrow_mut().push(ancestor);
                None::<()>
            });
        }
        all.into_inner()
    }
}
