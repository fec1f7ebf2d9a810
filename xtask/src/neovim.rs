//! Types into a headless Neovim that is set up as `docs/editors.md` says, and checks what it shows.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use crate::project_root;

const PATIENCE: Duration = Duration::from_secs(30);

const FILES: [(&str, &str); 3] = [
    ("slc.toml", ""),
    ("Shelf.sl", "class Shelf {\n  int size;\n}\n"),
    ("Main.sl", "class Main {\n  int count(Shelf shelf) {\n    return shelf.size;\n  }\n}\n"),
];

const CLIENTS: &str = "len(luaeval('vim.tbl_keys(vim.lsp.get_clients({ bufnr = 0 }))'))";
const ERRORS: &str = "join(map(v:lua.vim.diagnostic.get(), {_, it -> \
                      fnamemodify(bufname(it.bufnr), ':t') .. ' ' .. it.code}))";
const PLACE: &str = "expand('%:t') .. ': ' .. trim(getline('.'))";
const MAIN_LINE: &str = "trim(getbufoneline('Main.sl', 3))";

/// What each step shows, the keys that it types, and an expression with the value that it awaits.
const STEPS: &[(&str, &str, &str, &str)] = &[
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
    ("jumps into the library", "ggoRunnable task;<Esc>^<C-]>", "expand('%:t')", "Runnable.sl"),
    ("the stub is clean", "", ERRORS, ""),
];

struct Neovim {
    process: Child,
    socket: Utf8PathBuf,
}

impl Neovim {
    fn remote(&self, flag: &str, argument: &str) -> Result<String> {
        let output = Command::new("nvim")
            .args(["--clean", "--headless", "--server", self.socket.as_str(), flag, argument])
            .output()?;
        Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned())
    }

    fn await_value(&self, expression: &str, expected: &str) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.remote("--remote-expr", expression)? {
                found if found == expected => return Ok(()),
                found if Instant::now() > deadline => bail!("expected `{expected}`, got `{found}`"),
                _ => std::thread::sleep(Duration::from_millis(50)),
            }
        }
    }
}

impl Drop for Neovim {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Builds `slc`, and gives the folder that it is in.
fn build() -> Result<Utf8PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    let status = cargo.args(["build", "--package", "slc"]).current_dir(project_root()).status()?;
    ensure!(status.success(), "slc does not build");
    let xtask = Utf8PathBuf::try_from(std::env::current_exe()?)?;
    Ok(xtask.ancestors().nth(2).context("xtask is not in a target folder")?.join("debug"))
}

pub(crate) fn run() -> Result<()> {
    let manual = fs::read_to_string(project_root().join("docs/editors.md"))?;
    let block = manual.split_once("```lua\n").and_then(|(_, rest)| rest.split_once("```"));
    let temporary = tempfile::tempdir()?;
    let home = <&Utf8Path>::try_from(temporary.path())?;
    let (project, settings) = (home.join("project"), home.join("init.lua"));
    fs::write(&settings, block.context("docs/editors.md has no Lua block")?.0)?;
    fs::create_dir(&project)?;
    FILES.iter().try_for_each(|(name, text)| fs::write(project.join(name), text))?;

    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path = [build()?.into()].into_iter().chain(std::env::split_paths(&inherited));
    let socket = home.join("socket");
    let process = Command::new("nvim")
        .args(["--clean", "--headless", "-n", "-u", settings.as_str(), "--listen", socket.as_str()])
        .current_dir(&project)
        .env("PATH", std::env::join_paths(path)?)
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, home)))
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .context("cannot run `nvim`; this task needs Neovim 0.11 or later on the PATH")?;
    let neovim = Neovim { process, socket };
    neovim.await_value("v:vim_did_enter", "1")?;
    for (step, keys, expression, expected) in STEPS {
        neovim.remote("--remote-send", keys)?;
        neovim.await_value(expression, expected).with_context(|| format!("failed: {step}"))?;
        println!("ok: {step}");
    }
    Ok(())
}
