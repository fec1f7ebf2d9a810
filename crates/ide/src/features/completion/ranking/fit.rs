//! How well a candidate's type suits the one that is expected.

use slc_defs::hir::Primitive;
use slc_defs::{ClassId, KnownClass};
use slc_refs::{Definition, Method, Strictness, Ty};
use slc_syntax::cst::CstToken;
use slc_syntax::{NodeKind, TokenKind};

use super::{Follower, Points};
use crate::features::completion::class_role::ClassRole;
use crate::features::completion::context::Expected;
use crate::features::completion::{Candidate, Request, Subject};
use crate::features::expected_type::before_inference;
use crate::features::signature_help::takes;
use crate::features::typing_position::Qualifier;

const SAME_TYPE: Points = 80;
const SUBTYPE: Points = 70;
/// It needs widening or boxing, or it is a class that needs a body.
const CONVERTIBLE: Points = 45;
/// A class whose static members may give the value.
const QUALIFIER: Points = 30;
/// Added after `new`, where the expected class is in the file already, and is often abstract.
const AS_INSTANTIABLE: Points = 90;
const MISFIT: Points = -50;

impl Request<'_> {
    /// The type of a variable, or of a method's result.
    pub(super) fn value_type(&self, subject: &Subject) -> Option<Ty> {
        match subject {
            Subject::Named(Definition::Local(local)) => {
                Some(self.position.view().typed()?[*local].ty)
            }
            Subject::Named(Definition::Field(field)) | Subject::Constant(field) => Some(field.ty),
            Subject::Named(Definition::Method(method)) => {
                Some(before_inference(self.program, method, method.result))
            }
            Subject::Written(_, ty) => *ty,
            _ => None,
        }
    }

    pub(super) fn fit(&self, Candidate { name, subject, .. }: &Candidate) -> Points {
        match (subject, self.value_type(subject)) {
            (Subject::Named(Definition::Method(method)), _)
                if self.context.is_method_reference() =>
            {
                self.reference_fit(method)
            }
            (Subject::Named(Definition::Class(class)) | Subject::DistantClass(class), _) => {
                self.class_fit(*class)
            }
            (Subject::Keyword, _) => self.keyword_fit(name.as_str()),
            (_, Some(Ty::VOID)) if self.needs_value() => 2 * MISFIT,
            (_, Some(ty)) => self.value_fit(ty),
            (_, None) => 0,
        }
    }

    /// Whether a call of a `void` method would be an error.
    pub(in crate::features::completion) fn needs_value(&self) -> bool {
        use TokenKind::{
            Arrow, CloseBrace, CloseParen, Colon, Do, Else, Ident, OpenBrace, Semicolon,
        };
        // The context has the token before a path of names, but not before a chain such as `a().b`.
        let before = match self.context.separator.as_ref().and_then(|dot| dot.parent()) {
            Some(chain) => chain.first_token().and_then(|first| first.previous_significant()),
            None => self.context.before.clone(),
        };
        let may_be_statement = before.is_none_or(|it| match (it.token_kind(), it.parent_kind()) {
            (_, NodeKind::ArrayInitializer | NodeKind::CastExpr | NodeKind::ConditionalExpr) => {
                false
            }
            (kind, _) => matches!(
                kind,
                Semicolon | OpenBrace | CloseBrace | CloseParen | Colon | Else | Do | Arrow | Ident
            ),
        });
        self.context.expected == Expected::Expression
            && (!may_be_statement || !self.expected.types.is_empty())
    }

    fn value_fit(&self, ty: Ty) -> Points {
        let program = self.program;
        let fit = |&wanted: &Ty| {
            if ty.is_error() || !program.is_convertible(ty, wanted, Strictness::Loose) {
                0
            } else if program.erasure(program.boxed(ty)) == program.erasure(program.boxed(wanted)) {
                SAME_TYPE
            } else if ty.is_reference() && wanted.is_reference() {
                SUBTYPE
            } else {
                CONVERTIBLE
            }
        };
        self.expected.types.iter().map(fit).max().unwrap_or(0)
    }

    /// Whether a reference to `method` could implement an expected interface (JLS 15.13.1).
    fn reference_fit(&self, method: &Method) -> Points {
        let is_unbound =
            matches!(self.qualifier, Some(Qualifier::Type(_))) && !method.modifiers.is_static();
        let result = before_inference(self.program, method, method.result);
        let fits = |function: &Method| {
            let given: Vec<_> = function.formals.iter().map(|formal| formal.ty).collect();
            let given = given.get(usize::from(is_unbound)..);
            given.is_some_and(|it| {
                it.len() == method.formals.len() && takes(self.program, method, it)
            }) && (function.result == Ty::VOID
                || result != Ty::VOID
                    && self.program.is_convertible(result, function.result, Strictness::Loose))
        };
        if self.expected.functions(self.program).iter().any(|it| fits(it)) { SAME_TYPE } else { 0 }
    }

    pub(in crate::features::completion) fn class_fit(&self, class: ClassId) -> Points {
        let (program, expected) = (self.program, &self.expected.types);
        let classes = || expected.iter().filter_map(|ty| program.erasure(*ty).class());
        let is_expected = classes().any(|it| it == class);
        let is_below = || classes().any(|it| program.is_subclass(class, it));
        match self.role {
            _ if matches!(self.follower, Follower::Member) => 0,
            _ if !self.can_serve(class) => MISFIT,
            ClassRole::Created
                if expected
                    .iter()
                    .any(|ty| ty.is_array() && ty.element().class() == Some(class)) =>
            {
                SAME_TYPE
            }
            ClassRole::Created => match (is_below(), self.constructors_fit(class)) {
                (true, true) if self.is_seldom_thrown(class) => CONVERTIBLE + AS_INSTANTIABLE,
                (true, true) if is_expected => SAME_TYPE + AS_INSTANTIABLE,
                (true, true) => SUBTYPE + AS_INSTANTIABLE,
                (true, false) if is_expected && !program.info(class).modifiers.is_final() => {
                    CONVERTIBLE
                }
                (false, true) if expected.is_empty() => 0,
                _ if expected.is_empty() => MISFIT / 2,
                _ => MISFIT,
            },
            ClassRole::Tested if is_expected => 0,
            ClassRole::Tested if is_below() => SUBTYPE,
            ClassRole::Tested if !expected.is_empty() => MISFIT,
            ClassRole::Exception if is_expected => SAME_TYPE,
            ClassRole::Exception if classes().any(|it| program.is_subclass(it, class)) => QUALIFIER,
            ClassRole::Any if is_expected => QUALIFIER,
            _ => 0,
        }
    }

    /// Whether any exception will do, and this is `Throwable` itself or an `Error`.
    fn is_seldom_thrown(&self, class: ClassId) -> bool {
        let [throwable, error] =
            [KnownClass::Throwable, KnownClass::Error].map(|it| self.program.known(it));
        self.expected.types == [throwable.into()]
            && (class == throwable || self.program.is_subclass(class, error))
    }

    /// Whether `new` can make the class as it is. That is not asked of the many that misfit anyway.
    fn constructors_fit(&self, class: ClassId) -> bool {
        let program = self.program;
        let mut wanted = self.expected.types.iter().filter_map(|ty| program.erasure(*ty).class());
        let info = program.info(class);
        if wanted.any(|it| program.is_subclass(class, it)) {
            !self.constructors(class).is_empty()
        } else {
            !info.modifiers.is_abstract() && !info.is_enum()
        }
    }

    /// The type of the value that a keyword is.
    pub(in crate::features::completion) fn keyword_type(&self, keyword: &str) -> Option<Ty> {
        Some(match (keyword, self.qualifier) {
            ("true" | "false", _) => Primitive::Boolean.into(),
            ("null", _) => Ty::NULL,
            ("this", None) => self.program.this_type(self.resolver.class?),
            ("this", Some(Qualifier::Type(ty))) => ty,
            ("class", Some(Qualifier::Type(_))) => self.program.known(KnownClass::Class).into(),
            _ => return None,
        })
    }

    fn keyword_fit(&self, keyword: &str) -> Points {
        let expected = &self.expected.types;
        let is_element = |ty: &Ty| {
            ty.is_array() && ty.element().primitive().is_some_and(|it| it.keyword() == keyword)
        };
        match (keyword, self.keyword_type(keyword)) {
            _ if self.role == ClassRole::Created && expected.iter().any(is_element) => SAME_TYPE,
            _ if self.role == ClassRole::Created && !expected.is_empty() => 2 * MISFIT,
            ("new", _) if expected.iter().any(|ty| ty.is_reference()) => CONVERTIBLE,
            ("null", Some(ty)) => self.value_fit(ty).min(QUALIFIER),
            (_, Some(ty)) => self.value_fit(ty).min(SUBTYPE),
            _ => 0,
        }
    }
}
