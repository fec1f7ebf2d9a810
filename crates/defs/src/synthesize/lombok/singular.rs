//! `@Singular`: a builder's methods that add to a collection.

use super::annotations::Applied;
use super::builders::{Property, Setters};
use super::class::{Class, formal};
use crate::hir::{BoundKind, ElementRef, Generated, Modifiers, TypeRef};
use crate::synthesize::{of_java_lang, of_library, written};

/// Plural endings and their singulars, as `delombok` shows them. The first that fits counts.
const ENDINGS: [(&str, &str); 30] = [
    ("aliases", "alias"),
    ("analyses", "analysis"),
    ("buses", "bus"),
    ("children", "child"),
    ("crises", "crisis"),
    ("gnoses", "gnosis"),
    ("indices", "index"),
    ("leaves", "leaf"),
    ("matrices", "matrix"),
    ("men", "man"),
    ("mice", "mouse"),
    ("movies", "movie"),
    ("quizzes", "quiz"),
    ("shoes", "shoe"),
    ("statuses", "status"),
    ("synopses", "synopsis"),
    ("testes", "testis"),
    ("theses", "thesis"),
    ("vertices", "vertex"),
    ("zombies", "zombie"),
    ("axes", "axe"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("sses", "ss"),
    ("xes", "x"),
    ("ies", "y"),
    ("oes", "o"),
    ("lves", "lf"),
    ("rves", "rf"),
    ("s", ""),
];

fn singular_of(plural: &str) -> Option<String> {
    ENDINGS.iter().find_map(|(ending, singular)| {
        let (stem, end) = plural.split_at_checked(plural.len().checked_sub(ending.len())?)?;
        // The first letter keeps its case where both forms have it: `rowIndices`, `rowIndex`.
        let kept = usize::from(singular.get(..1) == ending.get(..1));
        end.eq_ignore_ascii_case(ending).then(|| [stem, &end[..kept], &singular[kept..]].concat())
    })
}

/// What may be added where a collection has this type argument.
fn element(argument: Option<&TypeRef>) -> Option<TypeRef> {
    match &argument?.element {
        ElementRef::Wildcard(Some((BoundKind::Extends, bound))) => Some(TypeRef::clone(bound)),
        ElementRef::Wildcard(_) => None,
        _ => argument.cloned(),
    }
}

pub(super) fn add(
    builder: &mut Class,
    property: &Property,
    applied: &Applied,
    setters: &Setters<'_>,
) {
    let Some((class, arguments)) = property.ty.segments().next_back() else { return };
    let (class, plural) = (class.name.as_str(), property.name.as_str());
    let is_guava = class.starts_with("Immutable");
    let (parts, (package, many)): (&[&str], _) = match class {
        "ImmutableTable" => (&["Row", "Column", "Value"], ("com.google.common.collect", "Table")),
        _ if class.ends_with("Map") => (&["Key", "Value"], ("java.util", "Map")),
        _ if is_guava => (&[""], ("java.lang", "Iterable")),
        _ => (&[""], ("java.util", "Collection")),
    };
    let elements: Vec<_> =
        (0..parts.len()).map(|at| element(arguments.and_then(|all| all.get(at)))).collect();
    let types = elements.iter().map(|it| it.clone().unwrap_or_else(|| of_java_lang("Object")));

    for (part, ty) in parts.iter().zip(types.clone()).filter(|_| !is_guava) {
        let suffix =
            if part.is_empty() { String::new() } else { format!("${}", part.to_lowercase()) };
        let list = of_library("java.util", "ArrayList", vec![ty]);
        let field = Generated::field(Modifiers::PRIVATE, list, &[plural, &suffix].concat());
        builder.add_if_new(field.made_for(property.origin));
    }
    let naming = builder.naming.clone();
    let method = |verb, name: &str| setters.method(&naming.join(verb, name), property);
    if let Some(one) = applied.name("value").map(str::to_owned).or_else(|| singular_of(plural)) {
        let formals = parts.iter().zip(types).map(|(part, ty)| formal(ty, &format!("{one}{part}")));
        builder.add(method(setters.prefix, &one).taking(formals));
    }
    let wildcards = elements.into_iter().map(|bound| {
        written(ElementRef::Wildcard(bound.map(|it| (BoundKind::Extends, Box::new(it)))), 0)
    });
    let all = formal(of_library(package, many, wildcards.collect()), plural);
    builder.add(method(setters.prefix, plural).taking([all]));
    builder.add(method("clear", plural));
}

#[cfg(test)]
mod tests {
    use super::singular_of;

    #[test]
    fn singulars_are_those_of_delombok() {
        let pairs = "items:item entries:entry boxes:box addresses:address rowIndices:rowIndex \
                     myChildren:myChild women:woman URLs:URL caches:cach cookies:cooky taxes:taxe \
                     shelves:shelf moves:move userStatuses:userStatus heroes:hero cases:case";
        for (plural, singular) in pairs.split(' ').filter_map(|pair| pair.split_once(':')) {
            assert_eq!(singular_of(plural).as_deref(), Some(singular));
        }
        assert_eq!(singular_of("sheep"), None);
        assert_eq!(singular_of("é"), None);
    }
}
