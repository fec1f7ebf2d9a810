//! What Lombok's annotations add to a file: headers only, as no generated code is ever compiled.
//!
//! Like Lombok, this goes by how names are written and imported, and resolves nothing. It starts
//! from a lowered file and leaves that alone, so member reparse knows nothing of it.

mod accessors;
mod annotations;
mod bodies;
mod builders;
mod class;
mod config;
mod constructors;
mod gaps;
mod modifiers;
mod object_methods;
mod singular;
mod super_builders;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::annotations::Imports;
use self::class::Class;
use self::config::Config;
pub use self::gaps::{Excuse, LombokUse};
use crate::hir::{ElementRef, LoweredClass, LoweredFile, MemberKind};
use crate::{Db, File, Name};

/// `lowered` as Lombok would leave it, if it uses Lombok.
pub(crate) fn expand_lombok(
    db: &dyn Db,
    file: File,
    lowered: &LoweredFile,
) -> Option<(LoweredFile, LombokUse)> {
    lowered.writes(Name::LOMBOK).then(|| expand_file(lowered, || Config::of(db, file)))?
}

fn expand_file(
    lowered: &LoweredFile,
    config: impl FnOnce() -> Config,
) -> Option<(LoweredFile, LombokUse)> {
    let imports = Imports::new(lowered);
    let mut usage = LombokUse::find(lowered, &imports)?;
    let config = config();
    let mut classes = Vec::new();
    for class in &lowered.classes {
        let code = class.members.iter().map(|it| it.body.as_deref().map(|body| (body, &body.code)));
        classes.push(Class::new(&class.decl, class.parent.map(|it| it as usize), code, &imports));
    }
    expand(&mut classes, &config);

    let mut expanded = lowered.clone();
    for (position, class) in classes.into_iter().enumerate() {
        usage.add_mistakes(&class, expanded.classes.get(position));
        let (parent, decl) = (class.parent, Arc::new(class.finish()));
        let Some(lowered) = expanded.classes.get_mut(position) else {
            let extent = parent.map(|it| expanded.classes[it].extent).unwrap_or_default();
            let (parent, members) = (parent.map(|it| it as u32), Box::default());
            expanded.classes.push(LoweredClass { parent, decl, extent, members });
            continue;
        };
        for (member, decl) in lowered.members.iter_mut().zip(&decl.members) {
            member.body.iter_mut().for_each(|body| bodies::expand(body, decl, &imports, &config));
        }
        lowered.decl = decl;
    }
    mention_loggers(&mut expanded);
    Some((expanded, usage))
}

/// Expands `classes`, each of which comes after its parent. New classes go at the end.
fn expand(classes: &mut Vec<Class>, config: &Config) {
    for position in 0..classes.len() {
        let outer = classes[position].parent.map(|parent| classes[parent].naming.clone());
        let class = &mut classes[position];
        class.naming = outer.unwrap_or_else(|| config.naming.clone()).with(&class.own);
        modifiers::apply(classes, position, config);
        builders::add(classes, position, config);
        super_builders::add(classes, position, config);
        let class = &mut classes[position];
        constructors::add(class, config);
        accessors::add(class);
        object_methods::add(class);
        object_methods::add_logger(class, config);
        gaps::leave(classes, position, config);
    }
}

/// A file is asked again when a class that it mentions comes or goes, so it must mention its
/// logger's.
fn mention_loggers(file: &mut LoweredFile) {
    let mut mentions = std::mem::take(&mut file.mentions).into_vec();
    for generated in file.classes.iter().flat_map(|class| &class.decl.generated) {
        if let (MemberKind::Field, ElementRef::Path(path)) =
            (generated.decl.key.kind, &generated.decl.ty.element)
        {
            for segment in path {
                if !mentions.contains(&segment.name.name) {
                    mentions.push(segment.name.name);
                }
            }
        }
    }
    file.mentions = mentions.into();
}
