//! Where a file uses Lombok, and what a check must leave unsaid about the features that it lacks.

use super::annotations::{Applied, Feature, Imports};
use super::bodies::inferred_locals;
use super::class::{Class, member_class};
use super::config::Config;
use crate::hir::*;
use crate::{Code, Name};

/// How a file uses Lombok. Its tokens count from the start of the file.
#[derive(Debug, Default)]
pub struct LombokUse {
    /// One place where it does.
    pub place: Span,
    /// The first use of each feature that slc does not model, with its name.
    pub unsupported: Vec<(Name, Span)>,
    /// The errors that may be false.
    pub excuses: Vec<Excuse>,
    /// Each `@Builder` that has no constructor to call, and how many values it would pass.
    pub builders_without_constructors: Vec<(Span, usize)>,
}

/// Errors that are not reported in some tokens, as Lombok may mend them.
#[derive(Debug)]
pub struct Excuse {
    /// The tokens.
    pub span: Span,
    /// The errors.
    pub codes: &'static [Code],
}

impl Feature {
    /// For a feature that is not modelled, what it may cause in the declaration around it.
    fn false_errors(self) -> Option<&'static [Code]> {
        Some(match self {
            Self::Cleanup => &[Code::InvalidCatch],
            Self::ExtensionMethod | Self::Helper => &[
                Code::UndefinedName,
                Code::NoMatchingMethod,
                Code::InvalidMethodReference,
                Code::InvalidCall,
            ],
            Self::Delegate | Self::FieldNameConstants | Self::StandardException | Self::WithBy => {
                &[]
            }
            Self::Jacksonized | Self::Locked | Self::Synchronized => &[],
            _ => return None,
        })
    }
}

impl LombokUse {
    /// None if the file only imports or names something of Lombok's.
    pub(super) fn find(file: &LoweredFile, imports: &Imports) -> Option<Self> {
        let (mut found, mut place) = (Self::default(), None);
        for class in &file.classes {
            for member in &class.members {
                let Some(body) = member.body.as_deref() else { continue };
                let base = member.first_token;
                let extent = match body.member.key.kind {
                    MemberKind::Header => class.extent,
                    _ => Span { last: member.last_token, ..Span::token(base) },
                };
                for (id, _) in body.exprs.iter() {
                    if let Some(applied) = imports.applied(body, id)
                        && applied.feature != Feature::OtherNonNull
                    {
                        place.get_or_insert(applied.span.moved(base));
                        found.note(&applied, body, id, base, extent);
                    }
                }
                let inferred = || inferred_locals(body, imports).next();
                place = place.or_else(|| Some(body[body[inferred()?.0].ty].span.moved(base)));
            }
        }
        Some(Self { place: place?, ..found })
    }

    fn note(&mut self, applied: &Applied, body: &Body, id: ExprId, base: TokenIndex, extent: Span) {
        let ExprKind::Annotation(annotation) = &body[id].kind else { return };
        if let Some(codes) = applied.feature.false_errors() {
            self.excuses.push(Excuse { span: extent, codes });
            let name = body[annotation.ty].last_name().map_or(Name::EMPTY, |it| it.name);
            if self.unsupported.iter().all(|it| it.0 != name) {
                self.unsupported.push((name, applied.span.moved(base)));
            }
        }
        // The initialiser of a lazy field moves into its getter.
        if applied.feature == Feature::Getter && applied.is_set("lazy") {
            let codes = &[Code::Unassigned, Code::IllegalForwardReference];
            self.excuses.push(Excuse { span: extent, codes });
        }
        // `onMethod_ = @A` and `onMethod = @__(@A)` are no Java until Lombok takes them out.
        for argument in &annotation.arguments {
            let Some(name) = argument.name else { continue };
            if let "onConstructor" | "onMethod" | "onParam" =
                name.name.as_str().trim_end_matches('_')
            {
                let span = Span { last: body[argument.value].span.last, ..name.span() };
                self.excuses.push(Excuse { span: span.moved(base), codes: Code::ALL });
            }
        }
    }

    pub(super) fn add_mistakes(&mut self, class: &Class, lowered: Option<&LoweredClass>) {
        if let (Some((span, count)), Some(lowered)) = (class.lacks_constructor, lowered)
            && !class.header.modifiers.contains(Modifiers::BROKEN)
        {
            self.builders_without_constructors.push((span.moved(lowered.extent.first), count));
        }
    }
}

/// Marks the classes to which such features add members, so that no member is missed there.
pub(super) fn leave(classes: &mut Vec<Class>, position: usize, config: &Config) {
    let class = &mut classes[position];
    let adding = [Feature::Delegate, Feature::StandardException, Feature::WithBy];
    if class.members.iter().any(|member| member.annotations.has_any(&adding)) {
        class.header.modifiers |= Modifiers::BROKEN;
    }
    let Some(constants) = class.own.get(Feature::FieldNameConstants).cloned() else { return };
    let name = constants
        .name("innerTypeName")
        .or(config.text("lombok.fieldNameConstants.innerTypeName"))
        .unwrap_or("Fields");
    let inner = member_class(classes, position, Name::new(name), |header| {
        header.modifiers = constants.access("level").unwrap_or_default() | Modifiers::STATIC;
        header.kind = if constants.is_set("asEnum") { ClassKind::Enum } else { ClassKind::Class };
    });
    classes[inner].header.modifiers |= Modifiers::BROKEN;
}
