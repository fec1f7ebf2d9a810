//! Makes a declaration visible, static or not final, where that breaks nothing in it.

use slc_defs::hir::Modifiers as M;
use slc_defs::{ClassId, File, MemberId, Site};
use slc_refs::{Meaning, Target};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};

use super::Fixer;
use crate::edit::{Editor, Place, is_interface, written_modifiers};
use crate::file_links::{file_links, member_site, type_bodies};

/// The first release in which an inner class may have static members.
const STATIC_MEMBERS_RELEASE: u8 = 16;

fn is_in_interface(member: &SyntaxNode) -> bool {
    member.ancestors().nth(2).is_some_and(is_interface)
}

/// Whether a method with these modifiers has a body exactly if it needs one.
fn suits_body(method: &cst::MethodDecl, modifiers: M) -> bool {
    let needs_body = match is_in_interface(method.syntax()) {
        true => modifiers.intersects(M::DEFAULT | M::STATIC | M::PRIVATE),
        false => !modifiers.intersects(M::ABSTRACT | M::NATIVE),
    };
    needs_body == method.body().is_some()
}

/// The names that a declaration declares, for a title.
fn subject(editor: &Editor<'_>, node: &SyntaxNode, name: TextRange) -> String {
    let names = node.children().filter_map(cst::Declarator::cast).filter_map(|it| it.name());
    let names: Vec<_> = names.map(|it| it.text().to_owned()).collect();
    format!(
        "`{}`",
        if names.is_empty() { editor.text(name).to_owned() } else { names.join("`, `") }
    )
}

impl Fixer<'_> {
    pub(super) fn change_modifiers(&self, site: Site, add: M, remove: M) -> Option<()> {
        let editor = self.editor_of(site.file(self.db))?;
        let (node, name) = (editor.declaration(site)?, self.db.location(site)?.range);
        // What the language or Lombok declares has the place of something else.
        if let Site::Member(member) = site
            && (member.generated_from(self.db).is_some()
                || matches!(node_kind(&node), NodeKind::ClassDecl | NodeKind::Param))
        {
            return None;
        }
        let written = written_modifiers(&node);
        let replaced = if add.intersects(M::ACCESS) { M::ACCESS } else { M::empty() };
        let mut wanted = (written - remove - replaced) | add;
        if let Some(method) = cst::MethodDecl::cast(node.clone()) {
            if is_in_interface(&node)
                && written.contains(M::PRIVATE)
                && !suits_body(&method, wanted)
            {
                wanted |= M::DEFAULT;
            }
            if suits_body(&method, written) && !suits_body(&method, wanted) {
                return None;
            }
        }
        let is_top_level = node.parent().is_some_and(|it| it.parent().is_none());
        let path = site.file(self.db).path(self.db);
        let is_refused = wanted == written
            || matches!(
                node_kind(&node),
                NodeKind::EnumConstant | NodeKind::ClassBody | NodeKind::Block
            )
            || (!add.is_empty() && wanted.contains(M::ABSTRACT | M::FINAL))
            || (add.is_static() && self.needs_instance(&editor, &node, site).unwrap_or(true))
            || (add.contains(M::PUBLIC)
                && is_top_level
                && node_kind(&node) == NodeKind::ClassDecl
                && path.file_stem() != Some(editor.text(name)));
        if is_refused {
            return None;
        }
        let subject = subject(&editor, &node, name);
        let title = match add.is_empty() {
            true => format!("Remove `{}` from {subject}", (written - wanted).keywords()),
            false => format!("Make {subject} `{}`", add.keywords()),
        };
        self.offer_in(editor, title, |it| Some(it.set_modifiers(&node, wanted)))
    }

    /// Whether a member or a member class cannot be static.
    fn needs_instance(&self, editor: &Editor<'_>, node: &SyntaxNode, site: Site) -> Option<bool> {
        let place = Place::at(self.db, editor.file, self.db.location(site)?.range.start());
        let program = place.program();
        let (owner, member) = match site {
            Site::Member(member) => (member.class, Some(member)),
            Site::Class(class) => (program.info(class).outer?, None),
            Site::Tokens(..) => return None,
        };
        let is_inner = |class| program.info(class).enclosing_instance().is_some();
        let is_bound = match site {
            Site::Class(class) => program.supertypes(class).superclass.is_some_and(is_inner),
            _ => match program.member(member?)?.as_method() {
                Some(method) => {
                    let mut above = program.overridden_methods(method);
                    method.modifiers.intersects(M::ABSTRACT | M::DEFAULT)
                        || above.any(|it| !it.modifiers.is_static())
                }
                None => {
                    let modifiers = program.member(member?)?.as_field()?.modifiers;
                    modifiers.is_final() && !modifiers.intersects(M::DEFINED | M::SIZED)
                }
            },
        };
        let owners: Vec<_> = program.enclosing_classes(owner).collect();
        Some(
            is_bound
                || (program.release() < STATIC_MEMBERS_RELEASE && is_inner(owner))
                || self.uses_instance(editor.file, node.text_range(), &owners, member),
        )
    }

    /// Whether some code uses the `this` or a type variable of one of `owners`, but to call `itself`.
    fn uses_instance(
        &self,
        file: File,
        range: TextRange,
        owners: &[ClassId],
        itself: Option<MemberId>,
    ) -> bool {
        let tokens = self.db.tokens(file);
        let is_inside = |token| range.contains_range(tokens.range(token));
        let bodies = type_bodies(self.db, file, |it| {
            tokens.range(it.first).cover(tokens.range(it.last)).intersect(range).is_some()
        });
        let uses_this = bodies.iter().any(|body| {
            body.typed.body.exprs.iter().any(|(id, expr)| {
                let this = match &body.typed[id].meaning {
                    &Meaning::This(class) => Some(class),
                    &Meaning::Field(_, class) => class,
                    Meaning::Call(callee) if Some(callee.method.id) != itself => {
                        callee.implicit_this
                    }
                    _ => None,
                };
                this.is_some_and(|it| owners.contains(&it))
                    && is_inside(body.base + expr.span.first)
            })
        });
        uses_this
            || file_links(self.db, file, &bodies).iter().any(|it| {
                matches!(it.link.target, Target::TypeVariable(it) if it.method.is_none() && owners.contains(&it.class))
                    && is_inside(it.token)
            })
    }

    /// For an accessor or a canonical constructor that is too hidden, or is static.
    pub(super) fn publish_record_member(&self) -> Option<()> {
        let member = self.ancestors().next()?;
        matches!(node_kind(&member), NodeKind::MethodDecl | NodeKind::ConstructorDecl)
            .then_some(())?;
        let (written, name) = (written_modifiers(&member), self.text.text(self.range));
        let wanted = (written - M::ACCESS - M::STATIC) | M::PUBLIC;
        let title = match written.contains(M::PUBLIC) {
            true => format!("Remove `static` from `{name}`"),
            false => format!("Make `{name}` `public`"),
        };
        self.offer_if_right(title, |it| {
            (wanted != written).then(|| it.set_modifiers(&member, wanted))
        })
    }

    /// For an assignment to a final variable.
    pub(super) fn remove_final(&self) -> Option<()> {
        let (typed, link) = (self.place().typed()?, self.link_at(self.last_token())?);
        let site = match link.target {
            Target::Local(local) => {
                use slc_defs::hir::LocalKind::{MultiCatch, Resource};
                let local = &typed.body[local];
                if matches!(local.kind, MultiCatch | Resource) || local.modifiers.contains(M::SIZED)
                {
                    return None;
                }
                Site::Tokens(link.owner, local.name.span())
            }
            Target::Member(member) => {
                let program = self.place().program();
                if program.info(member.class).is_interface()
                    || program.member(member)?.as_field()?.modifiers.contains(M::SIZED)
                {
                    return None;
                }
                member_site(self.db, Some(typed), member)
            }
            _ => return None,
        };
        self.change_modifiers(site, M::empty(), M::FINAL)
    }
}
