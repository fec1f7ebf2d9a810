//! Writes a candidate out: what the list shows of it, and what choosing it inserts.

use slc_defs::hir::{ClassKind, Modifiers};
use slc_defs::{ClassId, Name};
use slc_refs::{Definition, Method, Ty};
use slc_syntax::cst::CstToken;
use slc_syntax::{Feature, TokenKind};

use super::class_role::ClassRole;
use super::documentation::declaration_of;
use super::ranking::Follower;
use super::snippet::Template;
use super::{Candidate, Completion, Request, Subject};
use crate::edit::parameter_names;
use crate::features::entity::Entity;
use crate::features::signature_help::signature;

impl Request<'_> {
    /// Whether a call that is completed here still lacks its parentheses.
    pub(super) fn takes_parentheses(&self) -> bool {
        !matches!(self.follower, Follower::Arguments(_))
            && !self.context.is_method_reference()
            && !self.context.starts_with_package()
            && self.position.next_on_line().is_none_or(|it| it.token_kind() != TokenKind::OpenParen)
    }

    /// There is none for what cannot be written here after all.
    pub(super) fn item(&self, Candidate { name, subject, .. }: Candidate) -> Option<Completion> {
        let (view, program) = (self.position.view(), self.program);
        let is_deprecated = self.is_deprecated(&subject);
        let describe = |entity, detail| Completion {
            is_deprecated,
            declaration: declaration_of(view, entity),
            ..Completion::new(name.as_str(), Some(view.kind(entity)), detail)
        };
        let of_class = |class| describe(Entity::Class(class), program.qualified_name(class));
        let of_method = |it: &Method| describe(Entity::Member(it.id), signature(program, it).label);
        let mut editor = self.editor.clone();
        Some(match subject {
            Subject::Named(Definition::Local(local)) => {
                let typed = view.typed()?;
                describe(Entity::Local(typed.member, local), program.type_name(typed[local].ty))
            }
            Subject::Named(Definition::Field(field)) => {
                describe(Entity::Member(field.id), program.type_name(field.ty))
            }
            Subject::Named(Definition::TypeVariable(variable)) => {
                let entity = Entity::TypeVariable(variable);
                describe(entity, view.signature(entity).unwrap_or_default())
            }
            Subject::Named(Definition::Method(method)) => self.call(&method, of_method(&method)),
            Subject::Named(Definition::Class(class)) => self.class_use(class, of_class(class)),
            Subject::DistantClass(class) => {
                let text = editor.write_type(self.scope(), class.into())?;
                let import = editor.finish().pop();
                self.class_use(class, Completion { text, import, ..of_class(class) })
            }
            Subject::Constant(field) => {
                let class = editor.write_type(self.scope(), field.ty.class()?.into())?;
                let (text, import) = (format!("{class}.{name}"), editor.finish().pop());
                Completion {
                    import,
                    text: text.clone(),
                    ..describe(Entity::Member(field.id), text)
                }
            }
            Subject::Element(method) => {
                let item = describe(Entity::Member(method.id), program.type_name(method.result));
                let is_given =
                    self.position.next().is_some_and(|it| it.token_kind() == TokenKind::Eq);
                if is_given { item } else { Completion { text: format!("{name} = "), ..item } }
            }
            Subject::Override(method) => {
                let item = of_method(&method);
                let detail =
                    format!("{} from {}", item.detail, program.class_name(method.id.class));
                self.overriding(&method, Completion { detail, ..item })?
            }
            Subject::Keyword => Completion::new(name.as_str(), None, String::new()),
            Subject::Written(item, _) => *item,
        })
    }

    fn call(&self, method: &Method, item: Completion) -> Completion {
        if !self.takes_parentheses() {
            return item;
        }
        let mut template = Template::new(&item.text);
        self.arguments(method, &mut template);
        // A call that has no value can only end its statement.
        let goes_on = self.position.next_on_line().is_some()
            || self.position.next().is_some_and(|it| {
                matches!(
                    it.token_kind(),
                    TokenKind::Semicolon | TokenKind::CloseParen | TokenKind::Comma
                )
            });
        let is_statement = method.result == Ty::VOID && !goes_on && !self.needs_value();
        template.text(if is_statement { ";" } else { "" }).cursor();
        template.fill_snippet(self, item)
    }

    /// Adds parentheses, with each parameter's name to type over.
    fn arguments(&self, method: &Method, template: &mut Template) {
        let formals = method.formals.iter().zip(parameter_names(self.program, method.id));
        template.text("(").list(formals, |template, (formal, name)| {
            template.text(if formal.is_ref { "ref " } else { "" }).placeholder(name.as_str())
        });
        template.text(")");
    }

    /// Adds what must follow the name of a class in its role.
    fn class_use(&self, class: ClassId, item: Completion) -> Completion {
        let is_bare = matches!(self.follower, Follower::Nothing) && self.takes_parentheses();
        match self.role {
            ClassRole::Created if is_bare => self.creation(class, item),
            ClassRole::Annotation(_) if is_bare && self.can_serve(class) => {
                self.annotation(class, item)
            }
            _ => item,
        }
    }

    fn creation(&self, class: ClassId, item: Completion) -> Completion {
        let (info, mut template) = (self.program.info(class), Template::new(&item.text));
        let is_element = |ty: &&Ty| ty.is_array() && ty.element().class() == Some(class);
        let constructors = self.constructors(class);
        if let Some(array) = self.expected.types.iter().find(is_element) {
            let rest = "[]".repeat(usize::from(array.dimensions()) - 1);
            template.text("[").placeholder("").text("]").text(&rest).cursor();
        } else if !constructors.is_empty() {
            template.text(if info.header.type_parameters.is_empty() { "" } else { "<>" });
            match constructors.as_slice() {
                [only] => self.arguments(only, &mut template),
                _ => _ = template.text("(").placeholder("").text(")"),
            }
            template.cursor();
        } else if self.expected.types.iter().any(|ty| ty.class() == Some(class))
            && matches!(info.header.kind, ClassKind::Class | ClassKind::Interface)
            && info.modifiers.is_abstract()
            && !info.modifiers.contains(Modifiers::SEALED)
        {
            if !info.header.type_parameters.is_empty() {
                let has_diamond = self.has(Feature::AnonymousDiamond);
                template.text("<");
                if !has_diamond {
                    template.placeholder("");
                }
                template.text(">");
            }
            template.text("() {\n\t").cursor().text("\n}");
        } else {
            return item;
        }
        template.fill_snippet(self, item)
    }

    /// Adds the elements that have no default.
    fn annotation(&self, class: ClassId, item: Completion) -> Completion {
        let methods = self.program.signatures(class).methods();
        let required = methods.filter(|it| !it.modifiers.contains(Modifiers::DEFINED));
        let names: Vec<_> = required.map(|element| element.id.key.name).collect();
        let mut template = Template::new(&item.text);
        template.text("(");
        match names[..] {
            [] => return item,
            [Name::VALUE] => template.placeholder(""),
            _ => template.list(names, |it, name| it.text(&format!("{name} = ")).placeholder("")),
        };
        template.text(")").cursor();
        template.fill_snippet(self, item)
    }
}
