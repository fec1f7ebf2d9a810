//! The `links` view as a table.

use std::io::{self, Write};

use slc_ide::views::Links;

use super::layout::{cell, json_name, line_and_column, write_table};

pub(super) fn write(out: &mut impl Write, links: &Links) -> io::Result<()> {
    let rows = links.links.iter().map(|link| {
        let place =
            link.target.as_ref().map(|it| format!("{}:{}", it.file, line_and_column(it.position)));
        let note = if link.is_accessible { "" } else { " (inaccessible)" };
        [
            line_and_column(link.position),
            link.name.clone(),
            json_name(link.kind),
            cell(link.ty.as_ref()),
            cell(link.owner.as_ref()),
            cell(link.from.as_ref()),
            cell(Some(&link.scope).filter(|name| !name.is_empty())),
            cell(place.as_ref().or(link.qualified_name.as_ref())) + note,
        ]
    });
    write_table(out, ["at", "name", "kind", "type", "owner", "from", "scope", "declaration"], rows)
}
