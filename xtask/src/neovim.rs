//! Types into a headless Neovim that is set up as `docs/editors.md` says, and checks what it shows.

mod maven;
mod plain;

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use crate::project_root;

const PATIENCE: Duration = Duration::from_secs(30);

const CLIENTS: &str = "len(luaeval('vim.tbl_keys(vim.lsp.get_clients({ bufnr = 0 }))'))";
const ERRORS: &str = "join(map(v:lua.vim.diagnostic.get(), {_, it -> \
                      fnamemodify(bufname(it.bufnr), ':t') .. ' ' .. it.code}))";
const PLACE: &str = "expand('%:t') .. ': ' .. trim(getline('.'))";

/// What a step shows, the keys that it types, and an expression with the value that it awaits.
type Step = (&'static str, &'static str, &'static str, &'static str);

/// A project, and what is done in it.
struct Round {
    name: &'static str,
    files: &'static [(&'static str, &'static str)],
    /// Whether it has a build whose jars `slc sync` must find first.
    needs_sync: bool,
    steps: &'static [Step],
}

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

/// What to drive.
#[derive(clap::Args)]
pub(crate) struct Session {
    /// The folder that has the `slc` to use [default: that of a new debug build]
    #[arg(long)]
    programs: Option<Utf8PathBuf>,
}

impl Session {
    pub(crate) fn run(self) -> Result<()> {
        let manual = fs::read_to_string(project_root().join("docs/editors.md"))?;
        let block = manual.split_once("```lua\n").and_then(|(_, rest)| rest.split_once("```"));
        let settings = block.context("docs/editors.md has no Lua block")?.0;
        let programs = match self.programs {
            Some(folder) => folder.canonicalize_utf8().context(folder)?,
            None => build()?,
        };
        [plain::ROUND, maven::ROUND].iter().try_for_each(|round| round.play(settings, &programs))
    }
}

impl Round {
    fn play(&self, settings: &str, programs: &Utf8Path) -> Result<()> {
        let temporary = tempfile::tempdir()?;
        let home = <&Utf8Path>::try_from(temporary.path())?;
        let (project, init) = (home.join("project"), home.join("init.lua"));
        fs::write(&init, settings)?;
        for (name, text) in self.files {
            let path = project.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&project))?;
            fs::write(path, text)?;
        }
        let folders = ["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, home));
        if self.needs_sync {
            let mut slc = Command::new(programs.join("slc"));
            let sync = slc.arg("sync").current_dir(&project).envs(folders).output()?;
            ensure!(sync.status.success(), "{}", String::from_utf8_lossy(&sync.stderr));
        }

        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path = [programs.into()].into_iter().chain(std::env::split_paths(&inherited));
        let socket = home.join("socket");
        let process = Command::new("nvim")
            .args(["--clean", "--headless", "-n", "-u", init.as_str(), "--listen", socket.as_str()])
            .current_dir(&project)
            .env("PATH", std::env::join_paths(path)?)
            .envs(folders)
            .stdin(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot run `nvim`; this task needs Neovim 0.11 or later on the PATH")?;
        let neovim = Neovim { process, socket };
        neovim.await_value("v:vim_did_enter", "1")?;
        for (step, keys, expression, expected) in self.steps {
            let step = format!("{}: {step}", self.name);
            neovim.remote("--remote-send", keys)?;
            neovim.await_value(expression, expected).with_context(|| format!("failed: {step}"))?;
            println!("ok: {step}");
        }
        Ok(())
    }
}
