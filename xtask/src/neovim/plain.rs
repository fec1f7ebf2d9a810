//! A round on a folder of SL files.

use super::{CLIENTS, ERRORS, PLACE, Round, Step};

pub(super) const ROUND: Round = Round { name: "SL", files: FILES, needs_sync: false, steps: STEPS };

const FILES: &[(&str, &str)] = &[
    ("slc.toml", ""),
    ("Shelf.sl", "class Shelf {\n  int size;\n}\n"),
    ("Main.sl", "class Main {\n  int count(Shelf shelf) {\n    return shelf.size;\n  }\n}\n"),
];

const MAIN_LINE: &str = "trim(getbufoneline('Main.sl', 3))";

const STEPS: &[Step] = &[
    ("attaches to a file", ":edit Shelf.sl<CR>", CLIENTS, "1"),
    ("an edit breaks a closed file", "2G^ciwboolean<Esc>", ERRORS, "Main.sl type-mismatch"),
    ("undoing it mends that file", "u", ERRORS, ""),
    ("attaches to a second file", ":edit Main.sl<CR>", CLIENTS, "1"),
    ("an edit breaks this file", "3G^f.lCz<Esc>A;<Esc>", ERRORS, "Main.sl undefined-name"),
    ("completes a member", "^f.lCsi<C-X><C-O>", MAIN_LINE, "return shelf.size"),
    ("the completed file is clean", ";<Esc>", ERRORS, ""),
    ("jumps to a definition", "h<C-]>", PLACE, "Shelf.sl: int size;"),
    (
        "renames across files",
        ":lua vim.lsp.buf.rename('width')<CR>",
        MAIN_LINE,
        "return shelf.width;",
    ),
    ("an edit breaks another open file", "^ciwboolean<Esc>", ERRORS, "Main.sl type-mismatch"),
    ("undoing it mends that file", "u", ERRORS, ""),
    (
        "renames a class and its file",
        "ggw:lua vim.lsp.buf.rename('Rack')<CR>",
        PLACE,
        "Rack.sl: class Rack {",
    ),
    ("the renamed project is clean", "", ERRORS, ""),
    ("jumps into the library", "ggoRunnable task;<Esc>^<C-]>", "expand('%:t:r')", "Runnable"),
    ("the library is clean", "", ERRORS, ""),
];
