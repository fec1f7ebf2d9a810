//! The `frames` view as an indented list.

use std::io::{self, Write};

use slc_ide::views::Frames;

use super::layout::{quantity, write_indented};

pub(super) fn write(out: &mut impl Write, frames: &Frames) -> io::Result<()> {
    for class in &frames.classes {
        write_indented(out, 0, &format!("class {}", class.name))?;
        for (title, names) in [("fields", &class.fields), ("static locals", &class.static_locals)] {
            if !names.is_empty() {
                write_indented(out, 1, &format!("{title}: {}", names.join(", ")))?;
            }
        }
        for method in &class.methods {
            let size = match method.slots.zip(method.instructions) {
                Some((slots, instructions)) => {
                    format!(
                        "{}, {}",
                        quantity(slots, "slot"),
                        quantity(instructions, "instruction")
                    )
                }
                None => "no frame".to_owned(),
            };
            write_indented(out, 1, &format!("{}: {size}", method.signature))?;
            for access in &method.field_access {
                write_indented(out, 2, &access.to_string())?;
            }
            if method.is_truncated {
                write_indented(out, 2, "…")?;
            }
        }
    }
    Ok(())
}
