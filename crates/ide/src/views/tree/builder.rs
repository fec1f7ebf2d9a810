//! Appends nodes, and links references to their declarations once all are there.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ExprId, LocalId, Span, StmtId, TokenIndex};
use slc_defs::{ClassId, File, MemberId};
use slc_refs::storage::{TypedFile, conversions};
use slc_refs::{Method, Program, Ty, local_slots};

use super::{Construct, Reference, Role, TreeNode};
use crate::database::Database;
use crate::views::symbol::Describer;

/// Something that a node declares, and others may refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Class(ClassId),
    Member(MemberId),
    Local(MemberId, LocalId),
    Statement(MemberId, StmtId),
}

/// What the analyses say of one body.
pub(super) struct BodyFacts {
    pub(super) slots: FxHashMap<LocalId, u32>,
    /// The sized arrays that are converted to plain ones.
    pub(super) decayed: FxHashSet<ExprId>,
}

/// The tree so far.
pub(super) struct Nodes<'a> {
    pub(super) db: &'a Database,
    pub(super) file: File,
    pub(super) facts: FxHashMap<MemberId, BodyFacts>,
    nodes: Vec<TreeNode>,
    declarations: FxHashMap<Key, usize>,
    /// Each node's references, in the order of its fields.
    references: Vec<(usize, [Option<Key>; 2])>,
}

/// Where a node goes.
#[derive(Clone, Copy)]
pub(super) struct Attachment(pub(super) Option<usize>, pub(super) Role);

impl<'a> Nodes<'a> {
    pub(super) fn new(db: &'a Database, file: File, typed: &TypedFile) -> Self {
        let facts = typed.bodies().iter().map(|body| {
            let slots = local_slots(body.program(db), body);
            (body.member, BodyFacts { slots, decayed: conversions(body) })
        });
        let (declarations, references) = Default::default();
        Self { db, file, facts: facts.collect(), nodes: Vec::new(), declarations, references }
    }

    pub(super) fn finish(mut self) -> Vec<TreeNode> {
        for (node, keys) in self.references {
            let [first, second] = keys.map(|key| self.declarations.get(&key?).copied());
            match &mut self.nodes[node].construct {
                Construct::Break { target } | Construct::Continue { target } => *target = first,
                Construct::This { class: reference }
                | Construct::Local { variable: reference }
                | Construct::Field { variable: reference }
                | Construct::Call { method: reference, .. } => reference.declaration = first,
                Construct::New { class, constructor } => {
                    class.declaration = first;
                    constructor.iter_mut().for_each(|it| it.declaration = second);
                }
                _ => {}
            }
        }
        self.nodes
    }
}

/// Adds the nodes of one class header or member.
pub(super) struct Builder<'a, 'n> {
    pub(super) nodes: &'n mut Nodes<'a>,
    pub(super) describer: Describer<'a>,
    pub(super) program: Program<'a>,
    /// The class whose code this is.
    pub(super) class: ClassId,
    /// The token that the member's own tokens count from.
    pub(super) base: TokenIndex,
}

impl Builder<'_, '_> {
    pub(super) fn add(
        &mut self,
        under: Attachment,
        construct: Construct,
        token: TokenIndex,
    ) -> usize {
        let Attachment(parent, role) = under;
        let Nodes { db, file, nodes, .. } = self.nodes;
        let index = nodes.len();
        let depth = parent.map_or(0, |parent| {
            nodes[parent].children.push(index);
            nodes[parent].depth + 1
        });
        nodes.push(TreeNode {
            construct,
            ty: None,
            qualified_type: None,
            role,
            parent,
            children: Vec::new(),
            depth,
            position: db.span_location(*file, Span::token(self.base + token)).start(),
        });
        index
    }

    pub(super) fn add_typed(
        &mut self,
        under: Attachment,
        construct: Construct,
        token: TokenIndex,
        (ty, sizes): (Ty, &[u32]),
    ) -> usize {
        let index = self.add(under, construct, token);
        let node = &mut self.nodes.nodes[index];
        node.ty = Some(self.describer.sized_type(ty, sizes));
        node.qualified_type = Some(self.program.qualified_type_name(ty));
        index
    }

    pub(super) fn declare(&mut self, node: usize, key: Key) {
        self.nodes.declarations.insert(key, node);
    }

    pub(super) fn refer(&mut self, node: usize, keys: [Option<Key>; 2]) {
        self.nodes.references.push((node, keys));
    }

    pub(super) fn class_reference(&self, class: ClassId) -> Reference {
        Reference { name: self.program.qualified_name(class), declaration: None }
    }

    pub(super) fn member_reference(&self, member: MemberId) -> Reference {
        let owner = self.program.qualified_name(member.class);
        Reference { name: format!("{owner}.{}", member.key.name), declaration: None }
    }

    pub(super) fn method_reference(&self, method: &Method) -> Reference {
        let mut reference = self.member_reference(method.id);
        reference.name += &format!("({})", self.program.formal_names(method).join(", "));
        reference
    }
}

/// The place for a child of `parent`.
pub(super) fn child(parent: usize, role: Role) -> Attachment {
    Attachment(Some(parent), role)
}
