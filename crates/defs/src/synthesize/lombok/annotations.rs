//! Tells Lombok's annotations by their names, and reads their elements.

use crate::Name;
use crate::hir::{
    Annotated, Annotation, Body, ExprId, ExprKind, Ident, LoweredFile, MemberCode, Modifiers, Span,
    TypeRef,
};

/// What one of Lombok's names asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Accessors,
    AllArgsConstructor,
    Builder,
    BuilderDefault,
    Cleanup,
    CustomLog,
    Data,
    Delegate,
    EqualsAndHashCode,
    ExtensionMethod,
    FieldDefaults,
    FieldNameConstants,
    Getter,
    Helper,
    Jacksonized,
    Locked,
    /// With the logger's class.
    Log(&'static str),
    NoArgsConstructor,
    NonFinal,
    NonNull,
    /// Another library's annotation that Lombok takes for `@NonNull`. It is no use of Lombok.
    OtherNonNull,
    PackagePrivate,
    RequiredArgsConstructor,
    Setter,
    Singular,
    SneakyThrows,
    StandardException,
    SuperBuilder,
    Synchronized,
    ToString,
    Tolerate,
    UtilityClass,
    Val,
    Value,
    Var,
    With,
    WithBy,
}

impl Feature {
    fn named(qualified: &str) -> Option<Self> {
        let Some(name) = qualified.strip_prefix("lombok.") else {
            return OTHER_NON_NULL.contains(&qualified).then_some(Self::OtherNonNull);
        };
        Some(match name {
            "AllArgsConstructor" => Self::AllArgsConstructor,
            "Builder" => Self::Builder,
            "Builder.Default" => Self::BuilderDefault,
            "Cleanup" => Self::Cleanup,
            "CustomLog" => Self::CustomLog,
            "Data" => Self::Data,
            "Delegate" | "experimental.Delegate" => Self::Delegate,
            "EqualsAndHashCode" => Self::EqualsAndHashCode,
            "Getter" => Self::Getter,
            "Locked" | "Locked.Read" | "Locked.Write" => Self::Locked,
            "NoArgsConstructor" => Self::NoArgsConstructor,
            "NonNull" => Self::NonNull,
            "RequiredArgsConstructor" => Self::RequiredArgsConstructor,
            "Setter" => Self::Setter,
            "Singular" => Self::Singular,
            "SneakyThrows" => Self::SneakyThrows,
            "Synchronized" => Self::Synchronized,
            "ToString" => Self::ToString,
            "Value" => Self::Value,
            "With" | "experimental.Wither" => Self::With,
            "val" => Self::Val,
            "var" | "experimental.var" => Self::Var,
            "experimental.Accessors" => Self::Accessors,
            "experimental.ExtensionMethod" => Self::ExtensionMethod,
            "experimental.FieldDefaults" => Self::FieldDefaults,
            "experimental.FieldNameConstants" => Self::FieldNameConstants,
            "experimental.Helper" => Self::Helper,
            "experimental.NonFinal" => Self::NonFinal,
            "experimental.PackagePrivate" => Self::PackagePrivate,
            "experimental.StandardException" => Self::StandardException,
            "experimental.SuperBuilder" => Self::SuperBuilder,
            "experimental.Tolerate" => Self::Tolerate,
            "experimental.UtilityClass" => Self::UtilityClass,
            "experimental.WithBy" => Self::WithBy,
            "extern.jackson.Jacksonized" => Self::Jacksonized,
            "extern.apachecommons.CommonsLog" => Self::Log("org.apache.commons.logging.Log"),
            "extern.flogger.Flogger" => Self::Log("com.google.common.flogger.FluentLogger"),
            "extern.java.Log" => Self::Log("java.util.logging.Logger"),
            "extern.jbosslog.JBossLog" => Self::Log("org.jboss.logging.Logger"),
            "extern.log4j.Log4j" => Self::Log("org.apache.log4j.Logger"),
            "extern.log4j.Log4j2" => Self::Log("org.apache.logging.log4j.Logger"),
            "extern.slf4j.Slf4j" => Self::Log("org.slf4j.Logger"),
            "extern.slf4j.XSlf4j" => Self::Log("org.slf4j.ext.XLogger"),
            _ => return None,
        })
    }
}

/// Those that `delombok` was seen to take for `@NonNull`. Bean Validation's `@NotNull` is none.
const OTHER_NON_NULL: [&str; 18] = [
    "android.annotation.NonNull",
    "android.support.annotation.NonNull",
    "androidx.annotation.NonNull",
    "com.mongodb.lang.NonNull",
    "com.sun.istack.NotNull",
    "edu.umd.cs.findbugs.annotations.NonNull",
    "io.micrometer.core.lang.NonNull",
    "io.reactivex.annotations.NonNull",
    "io.reactivex.rxjava3.annotations.NonNull",
    "jakarta.annotation.Nonnull",
    "javax.annotation.Nonnull",
    "org.checkerframework.checker.nullness.qual.NonNull",
    "org.eclipse.jdt.annotation.NonNull",
    "org.jetbrains.annotations.NotNull",
    "org.jspecify.annotations.NonNull",
    "org.netbeans.api.annotations.common.NonNull",
    "org.springframework.lang.NonNull",
    "reactor.util.annotation.NonNull",
];

/// The names that a file brings into scope.
pub(super) struct Imports {
    /// Each simple name that shadows those on demand, and the qualified name that it stands for.
    single: Vec<(Name, String)>,
    on_demand: Vec<String>,
}

fn dotted(names: impl IntoIterator<Item = Ident>) -> String {
    names.into_iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(".")
}

impl Imports {
    pub(super) fn new(file: &LoweredFile) -> Self {
        let top_level = file.classes.iter().filter(|class| class.parent.is_none());
        let mut single: Vec<_> =
            top_level.map(|class| (class.decl.header.name.name, String::new())).collect();
        let mut on_demand = Vec::new();
        for import in file.header.imports.iter().filter(|import| !import.is_module) {
            let path = dotted(import.path.iter().copied());
            match import.path.last() {
                Some(last) if !import.is_on_demand => single.push((last.name, path)),
                _ => on_demand.push(path),
            }
        }
        Self { single, on_demand }
    }

    /// The feature that `ty` names.
    pub(super) fn feature(&self, ty: &TypeRef) -> Option<Feature> {
        let (first, _) = ty.segments().next()?;
        let path = dotted(ty.segments().map(|(name, _)| name));
        if let Some((_, imported)) = self.single.iter().find(|it| it.0 == first.name) {
            return Feature::named(&[imported, &path[first.name.as_str().len()..]].concat());
        }
        let imported = |prefix| Feature::named(&format!("{prefix}.{path}"));
        Feature::named(&path).or_else(|| self.on_demand.iter().find_map(imported))
    }

    /// Lombok's annotations on a member, or on one of its formals.
    pub(super) fn annotations(
        &self,
        body: &Body,
        code: &MemberCode,
        subject: Annotated,
    ) -> Annotations {
        let groups = code.annotations.iter().filter(|group| group.subject == subject);
        let each = groups.flat_map(|group| &body[group.annotations]);
        Annotations(each.filter_map(|&id| self.applied(body, id)).collect())
    }

    /// The expression `id`, if it is one of Lombok's annotations.
    pub(super) fn applied(&self, body: &Body, id: ExprId) -> Option<Applied> {
        let ExprKind::Annotation(annotation) = &body[id].kind else { return None };
        let Annotation { ty, arguments } = &**annotation;
        let feature = self.feature(&body[*ty])?;
        let elements = arguments
            .iter()
            .map(|it| (it.name.map_or(Name::VALUE, |name| name.name), words(body, it.value)));
        Some(Applied { feature, span: body[id].span, elements: elements.collect() })
    }
}

/// The text of each literal in a value, or the last part of each name. Lombok too reads no
/// constant.
fn words(body: &Body, value: ExprId) -> Vec<String> {
    match &body[value].kind {
        ExprKind::Boolean(value) => vec![value.to_string()],
        ExprKind::String(text) => vec![String::from_utf16_lossy(&body.strings[text.range()])],
        ExprKind::Name { name, .. } | ExprKind::Select { name, .. } => vec![name.to_string()],
        ExprKind::ArrayInitializer(all) => {
            body[*all].iter().flat_map(|&it| words(body, it)).collect()
        }
        _ => Vec::new(),
    }
}

/// One of Lombok's annotations, where it is written.
#[derive(Clone)]
pub(super) struct Applied {
    pub(super) feature: Feature,
    pub(super) span: Span,
    elements: Vec<(Name, Vec<String>)>,
}

impl Applied {
    pub(super) fn list(&self, element: &str) -> Option<&[String]> {
        Some(&self.elements.iter().find(|it| it.0.as_str() == element)?.1)
    }

    pub(super) fn text(&self, element: &str) -> Option<&str> {
        Some(self.list(element)?.first()?)
    }

    /// An element whose empty default stands for no name.
    pub(super) fn name(&self, element: &str) -> Option<&str> {
        self.text(element).filter(|text| !text.is_empty())
    }

    pub(super) fn flag(&self, element: &str) -> Option<bool> {
        self.text(element)?.parse().ok()
    }

    pub(super) fn is_set(&self, element: &str) -> bool {
        self.flag(element) == Some(true)
    }

    /// An `AccessLevel` that is `PUBLIC` by default. `NONE` gives none.
    pub(super) fn access(&self, element: &str) -> Option<Modifiers> {
        match self.text(element) {
            Some("NONE") => None,
            Some("PRIVATE") => Some(Modifiers::PRIVATE),
            Some("PROTECTED") => Some(Modifiers::PROTECTED),
            Some("PACKAGE" | "MODULE") => Some(Modifiers::empty()),
            _ => Some(Modifiers::PUBLIC),
        }
    }
}

/// Lombok's annotations on one declaration.
#[derive(Clone, Default)]
pub(super) struct Annotations(pub(super) Vec<Applied>);

impl Annotations {
    pub(super) fn get(&self, feature: Feature) -> Option<&Applied> {
        self.0.iter().find(|it| it.feature == feature)
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.get(feature).is_some()
    }

    pub(super) fn has_any(&self, features: &[Feature]) -> bool {
        self.0.iter().any(|it| features.contains(&it.feature))
    }
}
