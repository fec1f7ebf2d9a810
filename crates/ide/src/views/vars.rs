//! The `vars` view: every variable and sub-variable of a file, with its attributes.

mod addresses;
mod declared;

use std::collections::BTreeMap;

use camino::Utf8Path;
use declared::{Declared, declared_variables, used_fields};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use slc_defs::Owner;
use slc_defs::hir::{Span, TokenIndex};
use slc_refs::Family;
use slc_refs::storage::{Attributes, TypedFile, VariableId, element_uses, size_in_bytes};

use super::{Constant, Selection};
use crate::{Cancelled, Position, Snapshot};

/// The variables of one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Vars {
    /// Those it declares, in source order, each followed by its sub-variables. Sub-variables of
    /// `external` fields come last.
    pub vars: Vec<Var>,
    /// The fields that it uses and that another file or the library declares, by first use.
    pub external: Vec<Var>,
    /// Its methods and constructors as written, class by class.
    pub methods: Vec<MethodFormals>,
}

impl Vars {
    /// Keeps only the selected members' variables, and the external fields that they use.
    pub fn retain(&mut self, selection: &Selection) {
        let mut keeps_whole = false;
        self.vars.retain(|var| {
            let is_inside = selection.contains(var.position);
            keeps_whole = if var.parent.is_none() { is_inside } else { keeps_whole };
            is_inside || keeps_whole && self.external.iter().all(|it| it.owner != var.owner)
        });
        self.external.retain(|it| selection.mentions(&it.owner, &it.name));
        self.methods.retain(|it| selection.contains(it.position));
    }
}

/// The formals of one method or constructor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MethodFormals {
    /// The name that its variables have as their `owner`.
    pub name: String,
    /// Its name with the types of its formals.
    pub signature: String,
    /// Where its name is.
    #[serde(skip)]
    pub position: Position,
    /// The names of its formals, in order.
    pub formals: Vec<String>,
}

/// A variable or sub-variable.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Var {
    /// Its name, such as `buf` or `buf[2]`.
    pub name: String,
    /// Where it is declared, or for a sub-variable or external field, where it is first used.
    #[serde(flatten)]
    pub position: Position,
    /// A field's class, `global`, or the class and method of a local, such as `Meter.record`.
    pub owner: String,
    /// Its family. A sub-variable has its parent's.
    #[serde(serialize_with = "serialize_family")]
    pub family: Family,
    /// Its type, with any sizes.
    #[serde(rename = "type")]
    pub ty: String,
    /// That type with its packages and without sizes.
    pub qualified_type: String,
    /// The size of that type in bytes, which is zero if the type is in error.
    pub size: u64,
    /// Its first slot, if it lives in the frame. A constant local is inlined and has none.
    /// That of a lambda's variable is in the lambda's own frame.
    pub slot: Option<u32>,
    /// Whether it is a formal.
    pub is_param: bool,
    /// Whether it is a `ref` formal.
    pub is_ref: bool,
    /// Whether it lives in the frame.
    pub is_auto: bool,
    /// Whether it is a class field, a global or a static local.
    pub is_static: bool,
    /// Whether it is static and defined in the program.
    pub has_var_def: bool,
    /// The initial value in that definition, if it is constant.
    pub initial_value: Option<Constant>,
    /// Whether it is not a sized array.
    pub is_scalar: bool,
    /// Whether it is passed with `ref` or converted, in any file under the file's root.
    pub is_addr_taken: bool,
    /// Whether it must live in memory.
    pub is_spilled: bool,
    /// Whether it is not spilled.
    pub is_reg: bool,
    /// Its slot, if it is not spilled.
    pub reg_num: Option<u32>,
    /// The name of the sized array or row that a sub-variable is an element of.
    pub parent: Option<String>,
    /// How many bytes into its parent a sub-variable starts.
    pub offset: Option<u64>,
}

pub(super) fn serialize_family<S: Serializer>(family: &Family, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(family)
}

/// For each sized array, the indices of each sub-variable and the token of its first use.
type Elements = FxHashMap<VariableId, BTreeMap<Vec<u32>, TokenIndex>>;

impl Snapshot {
    /// The variables of a file. To find which fields have their address taken, this reads the other
    /// files under the file's root.
    pub fn vars(&self, path: &Utf8Path) -> Result<Vars, Cancelled> {
        self.query_file(path, |db, file| {
            let typed = TypedFile::new(db, file);
            let (declared, methods) = declared_variables(db, file, &typed);
            let external = used_fields(db, file, &typed);
            let addressed = addresses::taken(db, file, &typed, declared.iter().chain(&external));
            let elements = elements(db, &typed);
            let describe = |variable: &Declared<'_>, indices: &[u32], token| {
                let position = db.span_location(file, Span::token(token)).start();
                describe(variable, indices, position, addressed.contains(&variable.id))
            };
            let sub_variables = |variable: &Declared<'_>| -> Vec<Var> {
                let reached = elements.get(&variable.id).into_iter().flatten();
                reached.map(|(indices, token)| describe(variable, indices, *token)).collect()
            };
            let mut vars = Vec::new();
            for variable in &declared {
                vars.push(describe(variable, &[], variable.token));
                vars.extend(sub_variables(variable));
            }
            vars.extend(external.iter().flat_map(sub_variables));
            let external = external.iter().map(|it| describe(it, &[], it.token)).collect();
            Vars { vars, external, methods }
        })
    }
}

fn elements(db: &dyn slc_defs::Db, typed: &TypedFile) -> Elements {
    let mut elements = Elements::default();
    for body in typed.bodies() {
        let base = Owner::Member(body.member).first_token(db).unwrap_or_default();
        for found in element_uses(body) {
            let token = base + body.body[found.expr].span.first;
            let reached = elements.entry(found.variable).or_default();
            let first = reached.entry(found.indices).or_insert(token);
            *first = token.min(*first);
        }
    }
    elements
}

/// Describes a variable, or with indices one of its elements.
fn describe(
    variable: &Declared<'_>,
    indices: &[u32],
    position: Position,
    is_addr_taken: bool,
) -> Var {
    let name = |indices: &[u32]| {
        indices.iter().fold(variable.name.to_string(), |name, index| format!("{name}[{index}]"))
    };
    let ty = indices.iter().fold(variable.ty, |ty, _| ty.component().unwrap_or(ty));
    let sizes = variable.sizes.get(indices.len()..).unwrap_or_default();
    let size = size_in_bytes(ty, sizes);
    let attributes = Attributes {
        family: variable.family,
        is_in_program: variable.is_in_program,
        is_sub_variable: !indices.is_empty(),
        is_scalar: sizes.is_empty(),
        is_addr_taken,
    };
    Var {
        name: name(indices),
        position,
        owner: variable.owner.clone(),
        family: variable.family,
        ty: variable.describer.sized_type(ty, sizes),
        qualified_type: variable.describer.program().qualified_type_name(ty),
        size,
        slot: variable.slot,
        is_param: attributes.is_param(),
        is_ref: variable.is_ref,
        is_auto: variable.family.is_auto(),
        is_static: variable.family.is_static(),
        has_var_def: attributes.has_var_def(),
        initial_value: attributes.has_var_def().then(|| variable.initial_value.clone()).flatten(),
        is_scalar: attributes.is_scalar,
        is_addr_taken,
        is_spilled: attributes.is_spilled(),
        is_reg: !attributes.is_spilled(),
        reg_num: variable.slot.filter(|_| !attributes.is_spilled()),
        parent: indices.split_last().map(|(_, outer)| name(outer)),
        offset: indices.last().map(|&index| size.saturating_mul(index.into())),
    }
}
