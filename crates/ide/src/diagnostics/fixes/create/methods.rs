//! Creates a method or a constructor from a call of it, or a reference to it.

use slc_defs::hir::{ClassKind, ExprKind, Modifiers};
use slc_defs::{KnownClass, Name, is_identifier};
use slc_refs::{Formal, Method, Program, Ty};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};

use super::Host;
use super::functions::Guess;
use crate::diagnostics::fixes::{Fixer, name_of};
use crate::edit::{
    Editor, NameScope, blank_fields, constructors, decapitalized, name_for_type,
    super_constructors, unused_name,
};
use crate::features::subtypes::any_subtype;

/// The parameters of a new method.
pub(super) struct Parameters {
    formals: Vec<Formal>,
    names: Vec<Name>,
    /// The call, if their types are a guess that it must be checked against.
    guessed_for: Option<TextRange>,
}

impl Parameters {
    /// `int, String`, for a title.
    fn types(&self, program: Program<'_>) -> String {
        let text = |it: &Formal| {
            format!("{}{}", if it.is_ref { "ref " } else { "" }, program.type_name(it.ty))
        };
        self.formals.iter().map(text).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn write(&self, editor: &mut Editor<'_>, scope: NameScope<'_>) -> Option<String> {
        let each = self.formals.iter().zip(&self.names).map(|(formal, name)| {
            let marker = if formal.is_ref { "ref " } else { "" };
            Some(format!("{marker}{} {name}", editor.write_type(scope, formal.ty)?))
        });
        Some(each.collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn erased(&self, program: Program<'_>) -> Vec<Formal> {
        self.formals.iter().map(|it| Formal { ty: program.erasure(it.ty), ..*it }).collect()
    }

    /// Whether a method with them would have the erasure of `other`.
    fn clash(&self, program: Program<'_>, other: &Method) -> bool {
        erased_formals(program, other) == self.erased(program)
    }
}

fn erased_formals(program: Program<'_>, method: &Method) -> Vec<Formal> {
    method
        .formals
        .iter()
        .map(|it| Formal { ty: program.erasure_in(method, it.ty), ..*it })
        .collect()
}

/// What an argument suggests for its parameter: `name` for `name`, `a.name` and `getName()`.
fn suggested_name(argument: &cst::Expr) -> Option<String> {
    let name = match argument {
        cst::Expr::NameExpr(it) => it.syntax().first_token()?,
        cst::Expr::FieldExpr(it) => it.name()?,
        cst::Expr::MethodCall(it) => it.name()?,
        cst::Expr::RefArgument(it) => return suggested_name(&it.place()?),
        _ => return None,
    };
    let getter = name.text().strip_prefix("get").filter(|it| it.starts_with(char::is_uppercase));
    let name = decapitalized(getter.unwrap_or(name.text()));
    Some(name).filter(|it| is_identifier(it) && !it.contains('_'))
}

impl<'db> Fixer<'db> {
    /// There are none if an argument has no type of its own, as a lambda has none.
    pub(super) fn parameters_for(
        &self,
        call: &SyntaxNode,
        writable: impl Fn(Ty) -> Ty,
    ) -> Option<Parameters> {
        self.parameters_guessing(call, None, writable)
    }

    /// The lists of parameters that a member of `host` might have to take a call, best first.
    fn possible_parameters(&self, call: &SyntaxNode, host: &Host<'_>) -> Vec<Parameters> {
        let writable = |ty| self.writable_in(host, ty);
        if let Some(only) = self.parameters_for(call, writable) {
            return vec![only];
        }
        let mut all = Vec::<Parameters>::new();
        for guess in self.guesses_for(call) {
            let next = self.parameters_guessing(call, Some(guess), writable);
            all.extend(next.filter(|next| all.iter().all(|it| it.formals != next.formals)));
        }
        all
    }

    /// Offers a new member of `host`, unless its parameters are a guess that proves wrong.
    fn offer_member(
        &self,
        host: &Host<'db>,
        parameters: &Parameters,
        title: String,
        edit: impl FnOnce(&mut Editor<'db>) -> Option<()>,
    ) -> Option<()> {
        match parameters.guessed_for {
            Some(call) => self.offer_in_if_right(host.editor.clone(), call, title, edit),
            None => self.offer_in(host.editor.clone(), title, edit),
        }
    }

    fn parameters_guessing(
        &self,
        call: &SyntaxNode,
        guess: Option<Guess>,
        writable: impl Fn(Ty) -> Ty,
    ) -> Option<Parameters> {
        let (place, typed) = (self.place(), self.place().typed()?);
        let (mut formals, mut names) = (Vec::new(), Vec::new());
        for argument in call.children().filter_map(cst::ArgList::cast).flat_map(|it| it.arguments())
        {
            let id = typed.body.without_parentheses(place.expr(argument.syntax().text_range())?);
            let ty = writable(match typed.body[id].kind {
                ExprKind::Lambda(_) | ExprKind::MethodReference(_) => {
                    self.interface_for(id, guess?)?
                }
                _ => typed[id].ty,
            });
            let is_ref = matches!(typed.body[id].kind, ExprKind::Ref(_));
            if ty == Ty::VOID {
                return None;
            }
            let name =
                suggested_name(&argument).unwrap_or_else(|| name_for_type(place.program(), ty));
            names.push(unused_name(&name, |it| names.contains(&it)));
            formals.push(Formal { ty, is_ref });
        }
        Some(Parameters { formals, names, guessed_for: guess.map(|_| call.text_range()) })
    }

    pub(super) fn create_method(&self, call: &cst::MethodCall) -> Option<()> {
        let (host, name) = (self.host(call.receiver())?, name_of(call.name()?.text()));
        let program = self.place().program();
        let result = self.expected_type(call.syntax())?;
        // An overload that is new here would hide those of the classes around it.
        let is_hiding = call.receiver().is_none()
            && program.methods_named(host.class, name).is_empty()
            && !self.place().resolver().lookup_methods(name).0.usable.is_empty();
        (!is_hiding).then_some(())?;
        let possible = self.possible_parameters(call.syntax(), &host);
        possible.iter().find_map(|it| self.add_method(&host, name, it, result))
    }

    /// For `this::f`, `object::f`, or `C::f` as a static method.
    pub(super) fn create_referenced_method(&self, reference: &cst::MethodRef) -> Option<()> {
        let (host, program) = (self.host(Some(reference.receiver()?))?, self.place().program());
        let interface = program.without_wildcards(self.expected_type(reference.syntax())?)?;
        let function = program.function_type(interface).ok()?;
        let mut parameters =
            Parameters { formals: Vec::new(), names: Vec::new(), guessed_for: None };
        for formal in &function.formals {
            let ty = self.writable_in(&host, formal.ty);
            let name =
                unused_name(&name_for_type(program, ty), |it| parameters.names.contains(&it));
            parameters.formals.push(Formal { ty, ..*formal });
            parameters.names.push(name);
        }
        self.add_method(&host, name_of(reference.name()?.text()), &parameters, function.result)
    }

    fn add_method(
        &self,
        host: &Host<'db>,
        name: Name,
        parameters: &Parameters,
        result: Ty,
    ) -> Option<()> {
        let program = self.place().program();
        if self.writable_in(host, result) != result || self.would_clash(host, name, parameters) {
            return None;
        }
        let sort = if host.kind() == ClassKind::Globals { "function" } else { "method" };
        let title =
            format!("Create the {sort} `{name}({})`{}", parameters.types(program), host.suffix());
        self.offer_member(host, parameters, title, |editor| {
            let scope = host.scope();
            // An abstract method would break the classes that implement the interface.
            let default = if host.kind() == ClassKind::Interface && !host.is_static {
                "default "
            } else {
                ""
            };
            let (result, parameters) =
                (editor.write_type(scope, result)?, parameters.write(editor, scope)?);
            let header = format!("{}{default}{result} {name}({parameters})", host.modifiers());
            let snippet = Editor::block(&header, &editor.stub_body(scope)?);
            let is_caller = |it: &SyntaxNode| {
                host.editor.file == self.file && it.text_range().contains_range(self.range)
            };
            let callers = host.members.children().filter(|it| {
                matches!(node_kind(it), NodeKind::MethodDecl | NodeKind::ConstructorDecl)
            });
            Some(match { callers }.find(is_caller) {
                Some(caller) => editor.insert_after(&caller, &snippet),
                None => editor.append(&host.members, &snippet),
            })
        })
    }

    /// Whether a new method would have the erasure of one that `host` declares or inherits, even one
    /// that it overrides (JLS 8.4.8.3), or would in turn clash with a method of a subclass.
    fn would_clash(&self, host: &Host<'_>, name: Name, parameters: &Parameters) -> bool {
        let program = self.place().program();
        let (this, package) = (program.this_type(host.class), program.info(host.class).package);
        let above = program.hierarchy(host.class).all().chain([program.known(KnownClass::Object)]);
        let declared = above.flat_map(|it| program.declared_methods(it, name)).filter(|it| {
            let (owner, modifiers) = (program.info(it.id.class), it.modifiers);
            let is_visible = modifiers.intersects(Modifiers::PUBLIC | Modifiers::PROTECTED)
                || !modifiers.contains(Modifiers::PRIVATE) && owner.package == package;
            it.id.class == host.class
                || is_visible && !(modifiers.is_static() && owner.is_interface())
        });
        let mut both_ways = declared.flat_map(|it| [it.clone(), program.method_in(this, it)]);
        if both_ways.any(|it| parameters.clash(program, &it)) {
            return true;
        }
        let is_inherited = host.access != Modifiers::PRIVATE || host.kind() == ClassKind::Interface;
        let erased = parameters.erased(program);
        is_inherited
            && any_subtype(self.place(), host.class, |program, class| {
                // With the same parameters or erased ones, it overrides the new method.
                program.declared_methods(class, name).any(|it| {
                    let clashes = *it.formals != *parameters.formals && *it.formals != *erased;
                    clashes && erased_formals(program, it) == erased
                })
            })
    }

    /// `creation` is a `new`, an enum constant, or a call of `this` or `super`.
    pub(super) fn create_constructor(&self, creation: &SyntaxNode) -> Option<()> {
        let (place, program) = (self.place(), self.place().program());
        let class = match cst::NewExpr::cast(creation.clone()) {
            Some(creation) => self.class_created_by(&creation)?,
            None if cst::own_tokens(creation).any(|it| it.text() == "super") => {
                program.supertypes(place.resolver().class?).superclass?
            }
            None => place.resolver().class?,
        };
        let host = self.host_class(class, false)?;
        let has_plain_super = super_constructors(program, class)
            .iter()
            .any(|it| it.formals.is_empty() && it.throws.is_empty());
        if !(host.kind() == ClassKind::Enum || host.kind() == ClassKind::Class && has_plain_super) {
            return None;
        }
        let mut possible = self.possible_parameters(creation, &host).into_iter();
        possible.find_map(|it| self.offer_constructor(&host, it))
    }

    fn offer_constructor(&self, host: &Host<'db>, mut parameters: Parameters) -> Option<()> {
        let (program, class) = (self.place().program(), host.class);
        let body = self.assignments_for(host, &mut parameters);
        if constructors(program, class).iter().any(|it| parameters.clash(program, it)) {
            return None;
        }
        let name = program.info(class).name();
        self.offer_member(
            host,
            &parameters,
            format!("Create the constructor `{name}({})`", parameters.types(program)),
            |editor| {
                let access = if host.kind() == ClassKind::Enum {
                    Modifiers::empty()
                } else {
                    host.access - Modifiers::PRIVATE
                };
                let header = format!(
                    "{} {name}({})",
                    access.keywords(),
                    parameters.write(editor, host.scope())?
                );
                let body = body.or_else(|| editor.stub_body(host.scope()))?;
                Some(
                    editor
                        .add_constructor(&host.members, &Editor::block(header.trim_start(), &body)),
                )
            },
        )
    }

    /// If the arguments suit the fields that have no value, names the parameters after those, and
    /// gives the assignments. There is no body if it would leave a final field without a value.
    fn assignments_for(&self, host: &Host<'_>, parameters: &mut Parameters) -> Option<String> {
        let program = self.place().program();
        let (fields, finals) =
            (blank_fields(program, host.class), host.editor.unassigned_finals(program, host.class));
        let suits = fields.len() == parameters.formals.len()
            && fields.iter().zip(&parameters.formals).all(|(field, formal)| {
                program.is_convertible(formal.ty, field.ty, slc_refs::Strictness::Loose)
                    && !formal.is_ref
                    && (!field.modifiers.is_final() || finals.contains(field))
            });
        if !suits {
            return finals.is_empty().then(String::new);
        }
        parameters.names = fields.iter().map(|it| it.id.key.name).collect();
        parameters.formals = fields.iter().map(|it| Formal { ty: it.ty, is_ref: false }).collect();
        Some(
            parameters
                .names
                .iter()
                .map(|it| format!("this.{it} = {it};"))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}
