//! The `vars` view as a table.

use std::io::{self, Write};

use slc_ide::views::{Var, Vars};

use super::layout::{cell, line_and_column, write_indented, write_table};

const HEADING: [&str; 8] = ["at", "name", "owner", "family", "type", "size", "slot", "attributes"];

pub(super) fn write(out: &mut impl Write, vars: &Vars) -> io::Result<()> {
    write_table(out, HEADING, vars.vars.iter().map(row))?;
    if !vars.external.is_empty() {
        writeln!(out, "\nDeclared elsewhere:")?;
        write_table(out, HEADING, vars.external.iter().map(row))?;
    }
    let mut methods = vars.methods.iter().filter(|method| !method.formals.is_empty()).peekable();
    if methods.peek().is_some() {
        writeln!(out, "\nFormals:")?;
    }
    methods.try_for_each(|method| {
        write_indented(out, 1, &format!("{}({})", method.name, method.formals.join(", ")))
    })
}

fn row(var: &Var) -> [String; 8] {
    let flags = [
        (var.is_param, "param"),
        (var.is_ref, "ref"),
        (var.is_auto, "auto"),
        (var.is_static, "static"),
        (var.has_var_def, "var_def"),
        (var.is_scalar, "scalar"),
        (var.is_addr_taken, "addr_taken"),
        (var.is_spilled, "spilled"),
        (var.is_reg, "reg"),
    ];
    let mut attributes: Vec<_> = flags.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
    attributes.extend(
        var.parent.as_ref().zip(var.offset).map(|(parent, offset)| format!("at {parent}+{offset}")),
    );
    attributes.extend(var.initial_value.as_ref().map(|value| format!("= {}", value.literal)));
    [
        line_and_column(var.position),
        var.name.clone(),
        var.owner.clone(),
        var.family.to_string(),
        var.ty.clone(),
        var.size.to_string(),
        cell(var.slot),
        attributes.join(" "),
    ]
}
