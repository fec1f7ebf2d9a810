//! Appends nodes, and links references to their declarations once all are there.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_codegen::tree::{self, Label, VariableId};
use slc_codegen::{Slots, Trees};
use slc_defs::hir::{ExprId, MemberKind, Span, TokenIndex};
use slc_defs::{ClassId, File, MemberId, Name};
use slc_refs::storage::{TypedFile, conversions};
use slc_refs::{Program, Ty};

use super::{Construct, Reference, Role, Tree, TreeNode};
use crate::Position;
use crate::database::Database;
use crate::views::symbol::Describer;

/// Something that a node declares, and others may refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Class(ClassId),
    Member(MemberId),
    Variable(VariableId),
    Label(Label),
}

/// Where a node goes.
#[derive(Clone, Copy)]
pub(super) struct Attachment(pub(super) Option<usize>, pub(super) Role);

/// The place for a child of `parent`.
pub(super) fn child(parent: usize, role: Role) -> Attachment {
    Attachment(Some(parent), role)
}

/// The tree so far.
pub(super) struct Builder<'a> {
    pub(super) tree: Tree,
    pub(super) trees: Trees<'a>,
    pub(super) slots: Slots,
    /// It has the body that holds the code at hand.
    pub(super) describer: Describer<'a>,
    /// The token that the tokens of the member at hand count from.
    pub(super) base: TokenIndex,
    /// The sized arrays that are converted to plain ones.
    pub(super) decayed: FxHashSet<(MemberId, ExprId)>,
    pub(super) type_ids: FxHashMap<Ty, u32>,
    declarations: FxHashMap<Key, usize>,
    /// Each node's references, in the order of [`Construct::links`].
    references: Vec<(usize, [Option<Key>; 2])>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(db: &'a Database, file: File, typed: &'a TypedFile) -> Self {
        let bodies = typed.bodies().iter();
        let decayed =
            bodies.clone().flat_map(|it| conversions(it).into_iter().map(|id| (it.member, id)));
        Self {
            tree: Tree::default(),
            slots: Slots::new(db, file, bodies),
            trees: Trees::new(db, file, typed.bodies()),
            describer: Describer { db, file, body: None },
            base: 0,
            decayed: decayed.collect(),
            type_ids: FxHashMap::default(),
            declarations: FxHashMap::default(),
            references: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Tree {
        for (node, keys) in self.references {
            for (link, key) in self.tree.nodes[node].construct.links().into_iter().zip(keys) {
                link.into_iter()
                    .for_each(|it| *it = key.and_then(|key| self.declarations.get(&key).copied()));
            }
        }
        self.tree
    }

    pub(super) fn program(&self) -> Program<'a> {
        self.describer.program()
    }

    /// Adds a node, which is where its parent is unless it has a token.
    pub(super) fn add(
        &mut self,
        under: Attachment,
        construct: Construct,
        at: tree::Position,
    ) -> usize {
        let (Attachment(parent, role), Describer { db, file, .. }) = (under, self.describer);
        let nodes = &mut self.tree.nodes;
        let (index, own) =
            (nodes.len(), at.map(|it| db.span_location(file, Span::token(it)).start()));
        let around = parent.map(|parent| {
            nodes[parent].children.push(index);
            (nodes[parent].depth + 1, nodes[parent].position)
        });
        let (depth, position) = around.unwrap_or((0, Position { line: 1, column: 1 }));
        nodes.push(TreeNode {
            construct,
            ty: None,
            qualified_type: None,
            type_id: None,
            symbol: None,
            role,
            parent,
            children: Vec::new(),
            depth,
            position: own.unwrap_or(position),
        });
        index
    }

    pub(super) fn add_typed(
        &mut self,
        under: Attachment,
        construct: Construct,
        at: tree::Position,
        (ty, sizes): (Ty, &[u32]),
    ) -> usize {
        let (index, id) = (self.add(under, construct, at), self.type_id(ty));
        let node = &mut self.tree.nodes[index];
        node.ty = Some(self.describer.sized_type(ty, sizes));
        node.qualified_type = Some(self.tree.types[id as usize].name.clone());
        node.type_id = Some(id);
        index
    }

    pub(super) fn declare(&mut self, node: usize, key: Key) {
        self.declarations.insert(key, node);
        self.tree.nodes[node].symbol = match key {
            Key::Class(class) => Some(self.class_symbol(class)),
            Key::Member(member) => self.member_symbol(member),
            Key::Variable(_) | Key::Label(_) => None,
        };
    }

    pub(super) fn refer(&mut self, node: usize, keys: [Option<Key>; 2]) {
        self.references.push((node, keys));
    }

    pub(super) fn class_symbol(&self, class: ClassId) -> &'static str {
        Name::new(&self.trees.class_symbol(class)).as_str()
    }

    fn member_symbol(&self, member: MemberId) -> Option<&'static str> {
        Some(Name::new(&self.trees.member_symbol(member)?).as_str())
    }

    pub(super) fn class_reference(&self, class: ClassId) -> Reference {
        let (name, symbol) = (self.program().qualified_name(class), Some(self.class_symbol(class)));
        Reference { name, declaration: None, symbol }
    }

    pub(super) fn member_reference(&self, member: MemberId) -> Reference {
        let program = self.program();
        let mut name = format!("{}.{}", program.qualified_name(member.class), member.key.name);
        if member.key.kind != MemberKind::Field {
            let formals = self.trees.declared(member).map(|it| program.formal_names(it));
            name += &format!("({})", formals.unwrap_or_default().join(", "));
        }
        Reference { name, declaration: None, symbol: self.member_symbol(member) }
    }
}
