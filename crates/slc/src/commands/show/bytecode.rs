//! The `bytecode` view: each run of instructions, under the line that made it.

use std::io::{self, Write};

use slc_ide::views::{Bytecode, MethodBytecode};

use super::layout::{quantity, write_indented};

/// The most characters of a source line that are shown, as it is shown again at each return to it.
const MAX_LINE_WIDTH: usize = 120;

pub(super) fn write(out: &mut impl Write, view: &Bytecode) -> io::Result<()> {
    for class in &view.classes {
        let symbol =
            if class.name == class.symbol { String::new() } else { format!(" ({})", class.symbol) };
        write_indented(out, 0, &format!("class {}{symbol}", class.name))?;
        class.methods.iter().try_for_each(|it| write_method(out, view, it))?;
    }
    Ok(())
}

fn write_method(out: &mut impl Write, view: &Bytecode, method: &MethodBytecode) -> io::Result<()> {
    let slots = quantity(method.slots.into(), "slot");
    write_indented(out, 1, &format!("{}: {slots}, stack {}", method.signature, method.stack))?;
    for run in method.instructions.chunk_by(|one, next| one.line == next.line) {
        if let Some((line, text)) = run[0].line.and_then(|it| view.lines.get_key_value(&it)) {
            write_indented(out, 1, &format!("{line:>5} | {}", shortened(text)))?;
        }
        for it in run {
            let line = format!("      | {:>5}: {} {}", it.offset, it.opcode, it.operands);
            write_indented(out, 1, line.trim_end())?;
        }
    }
    method.handlers.iter().try_for_each(|it| {
        let class = it.class.as_deref().unwrap_or("any");
        write_indented(
            out,
            2,
            &format!("catch {class} in {}..{} at {}", it.start, it.end, it.target),
        )
    })
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}
