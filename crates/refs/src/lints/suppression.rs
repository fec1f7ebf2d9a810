//! `@SuppressWarnings` (JLS 9.6.4.5), which silences warnings and hints in its declaration.

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    Annotated, AnnotationGroup, Body, ExprId, ExprKind, MemberCode, MemberDecl, MemberKind,
    TokenIndex,
};
use slc_defs::{Code, Db, Diagnostic, File, MemberId, Severity, file_items};

use crate::classes::annotation_shape::values_of;
use crate::{TypedBody, Value, type_body};

/// Whether `@SuppressWarnings(key)` silences a code. Where javac has the warning, `all` does
/// nothing, as it does nothing there.
fn silences(key: &str, code: Code) -> bool {
    let others: &[&str] = match code {
        Code::UnusedLocal | Code::UnusedPrivate => &["unused", "all"],
        // These two are Error Prone's names.
        Code::StringIdentity => &["StringEquality", "ReferenceEquality", "all"],
        Code::SelfAssignment => &["SelfAssignment", "all"],
        _ => &[code.javac_key().unwrap_or("all")],
    };
    key == code.name() || others.contains(&key)
}

/// Drops the warnings and hints of a file that an annotation silences.
pub(crate) fn suppress(db: &dyn Db, file: File, diagnostics: &mut Vec<Diagnostic>) {
    let each = diagnostics.iter().map(|it| it.code).filter(|it| it.severity() != Severity::Error);
    let mut silent = Regions(each.map(|code| (code, Vec::new())).collect());
    if silent.0.is_empty() {
        return;
    }
    for (class, lowered) in file_items(db, file).classes() {
        for member in &lowered.members {
            let Some(body) = &member.body else { continue };
            let id = MemberId { class, key: body.member.key };
            let mut reader = Reader { db, id, body, base: member.first_token, typed: None };
            let class_end = lowered.extent.last.saturating_sub(member.first_token);
            reader.member(&body.member, &body.code, class_end, &mut silent);
            for class in body.classes.values() {
                for (decl, code) in class.decl.members.iter().zip(&class.code) {
                    reader.member(decl, code, class.span.last, &mut silent);
                }
            }
        }
    }
    silent.merge();
    diagnostics.retain(|it| !silent.covers(db, it));
}

/// For each code that was reported, the first and last tokens of each declaration that silences it.
struct Regions(FxHashMap<Code, Vec<(TokenIndex, TokenIndex)>>);

impl Regions {
    /// Sorts them, and drops those that lie in another.
    fn merge(&mut self) {
        for regions in self.0.values_mut() {
            regions.sort_unstable_by_key(|&(first, last)| (first, std::cmp::Reverse(last)));
            regions.dedup_by(|inner, outer| inner.1 <= outer.1);
        }
    }

    fn covers(&self, db: &dyn Db, diagnostic: &Diagnostic) -> bool {
        let Some(regions) = self.0.get(&diagnostic.code) else { return false };
        let Some(span) = diagnostic.site.tokens(db) else { return false };
        let started = &regions[..regions.partition_point(|it| it.0 <= span.last)];
        started.last().is_some_and(|it| span.last <= it.1)
    }
}

/// Reads the annotations of one body.
struct Reader<'a> {
    db: &'a dyn Db,
    id: MemberId,
    body: &'a std::sync::Arc<Body>,
    /// The body's first token in its file.
    base: TokenIndex,
    /// Its types, found only for a key that is no literal.
    typed: Option<TypedBody>,
}

impl Reader<'_> {
    fn member(
        &mut self,
        decl: &MemberDecl,
        code: &MemberCode,
        class_end: TokenIndex,
        silent: &mut Regions,
    ) {
        let body = self.body;
        for &AnnotationGroup { subject, annotations } in &code.annotations {
            let last = match subject {
                Annotated::Member if decl.key.kind == MemberKind::Header => class_end,
                Annotated::Member => last_token(body, decl, code),
                Annotated::Parameter(position) => {
                    decl.parameters.get(position as usize).map_or(0, |it| it.name.token)
                }
                Annotated::Local(local) => {
                    let initializer = body[local].initializer;
                    initializer.map_or(body[local].name.token, |it| body[it].span.last)
                }
                _ => continue,
            };
            let Some(&first) = body[annotations].first() else { continue };
            let region = (self.base + body[first].span.first, self.base + last);
            for &annotation in &body[annotations] {
                for key in self.keys(annotation, subject) {
                    let silenced = silent.0.iter_mut().filter(|(code, _)| silences(&key, **code));
                    silenced.for_each(|(_, regions)| regions.push(region));
                }
            }
        }
    }

    /// The keys that an annotation gives.
    fn keys(&mut self, annotation: ExprId, subject: Annotated) -> Vec<String> {
        let body = self.body;
        let ExprKind::Annotation(annotation) = &body[annotation].kind else { return Vec::new() };
        let name = body[annotation.ty].last_name().map(|it| it.name.as_str());
        match name {
            // What is deprecated may use what is deprecated (JLS 9.6.4.6).
            Some("Deprecated") if subject == Annotated::Member => {
                vec![Code::Deprecated.name().to_owned()]
            }
            // Nobody can mend generated code. Many libraries have an annotation of this name.
            Some("Generated") => vec!["all".to_owned()],
            Some("SuppressWarnings") => {
                values_of(body, annotation).iter().filter_map(|&value| self.string(value)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn string(&mut self, value: ExprId) -> Option<String> {
        if let ExprKind::String(run) = self.body[value].kind {
            return Some(String::from_utf16_lossy(&self.body.strings[run.range()]));
        }
        let typed = self.typed.get_or_insert_with(|| type_body(self.db, self.id, self.body));
        let Some(Value::String(units)) = &typed[value].constant else { return None };
        Some(String::from_utf16_lossy(units))
    }
}

/// The last token of a member that a diagnostic can be about.
fn last_token(body: &Body, decl: &MemberDecl, code: &MemberCode) -> TokenIndex {
    let block = code.block.map(|it| body[it].span.last);
    let value = code.initializer.map(|it| body[it].span.last);
    let thrown = decl.throws.last().map(|it| it.span.last);
    let parameter = decl.parameters.last().map(|it| it.name.token);
    block.or(value).or(thrown).or(parameter).unwrap_or(decl.name_token)
}
