//! Asks a project's own build tool for its modules. This runs the project's code.
//!
//! A small plug-in for each tool writes one [`Report`] for each module.

mod gradle;
mod maven;
mod report;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{fmt, fs};

use camino::{Utf8Path, Utf8PathBuf};
use report::Report;
pub(crate) use report::{ant_exclusions, nearest_release};

use crate::{BuildTool, DiskLoader, FileLoader, ToolBuild, modules};

/// How many of a tool's last lines an error keeps.
const KEPT_LINES: usize = 20;

/// Why a build could not be synced. Any earlier model is still there.
#[derive(Debug)]
pub struct SyncError {
    /// What failed.
    pub message: String,
    /// The last lines that the tool printed.
    pub output: Vec<String>,
}

/// How to run a build tool.
#[derive(Clone, Debug, Default)]
pub struct SyncOptions {
    /// Whether to run the tool on `PATH` even if the project has `mvnw` or `gradlew`.
    pub skips_wrapper: bool,
    /// More arguments for the tool, such as a profile.
    pub arguments: Vec<OsString>,
}

/// Takes each line that a tool prints.
type Progress<'a> = &'a mut dyn FnMut(&str);

/// One run of [`ToolBuild::sync`].
struct Run<'a> {
    top: &'a Utf8Path,
    options: &'a SyncOptions,
    /// An empty folder outside the project.
    scratch: &'a Utf8Path,
    /// An empty folder for the reports.
    reports: &'a Utf8Path,
    progress: Progress<'a>,
}

impl ToolBuild {
    /// Runs the build tool, stores its answer in the user's cache, and gives the modules' names.
    ///
    /// The tool runs the project's code, so call this only when the user has asked for it.
    pub fn sync(
        &self,
        options: &SyncOptions,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Vec<String>, SyncError> {
        let folder = self.model_folder().ok_or_else(SyncError::no_cache)?;
        let temporary = tempfile::tempdir()?;
        let scratch =
            Utf8PathBuf::try_from(temporary.path().to_owned()).map_err(io::Error::other)?;
        let (top, reports) = (DiskLoader.real_path(&self.top), scratch.join("reports"));
        fs::create_dir(&reports)?;
        let mut run = Run { top: &top, options, scratch: &scratch, reports: &reports, progress };
        let started = SystemTime::now();
        let shared_files = match self.tool {
            BuildTool::Maven => maven::ask(&mut run).map(|()| maven::SHARED_FILES)?,
            BuildTool::Gradle => gradle::ask(&mut run).map(|()| gradle::SHARED_FILES)?,
        };
        let model = Report::read_all(&reports).map(|all| {
            all.iter().filter_map(Report::warning).take(1).for_each(|line| (run.progress)(&line));
            report::into_model(
                all,
                shared_files.iter().map(|name| top.join(name)).collect(),
                started,
            )
        });
        let fail = |fault| SyncError::new(format!("cannot use {}'s answer: {fault}", self.tool));
        let model = model.map_err(|error| fail(error.to_string()))?;
        if model.modules.is_empty() {
            return Err(fail("the build has no Java sources".to_owned()));
        }
        modules::resolve(&top, &model.modules).map_err(fail)?;
        model.store(&folder)?;
        Ok(model.modules.into_iter().map(|module| module.name).collect())
    }
}

impl Run<'_> {
    /// A command for the project's `wrapper`, or else for `program`. On Windows both are scripts
    /// with this extension.
    fn tool(&self, wrapper: &str, program: &str, extension: &str) -> Command {
        let name = |name: &str| {
            if cfg!(windows) { format!("{name}.{extension}") } else { name.to_owned() }
        };
        let wrapper = self.top.join(name(wrapper));
        let mut command = if self.options.skips_wrapper || !wrapper.is_file() {
            Command::new(name(program))
        } else if is_executable(&wrapper) {
            Command::new(wrapper)
        } else {
            // An archive or a checkout made on Windows loses the permission.
            let mut shell = Command::new("sh");
            shell.arg(wrapper);
            shell
        };
        command.current_dir(self.top);
        command
    }

    /// Runs a command to its end, and gives the last lines that it printed.
    fn finish(&mut self, mut command: Command) -> Result<Vec<String>, SyncError> {
        let program = command.get_program().to_string_lossy().into_owned();
        let (reader, writer) = io::pipe()?;
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn();
        // The command holds the pipe open.
        drop(command);
        let mut child = child.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if Utf8Path::new(&program).is_absolute() => SyncError::new(format!(
                "cannot start `{program}`: its first line names no interpreter that exists, or ends \
                 in CRLF; mend it, or pass --no-wrapper"
            )),
            io::ErrorKind::NotFound => {
                SyncError::new(format!("cannot find `{program}`; install it"))
            }
            _ => SyncError::new(format!("cannot start `{program}`: {error}")),
        })?;
        let mut last = VecDeque::new();
        for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line).trim_end().to_owned();
            (self.progress)(&line);
            last.drain(..(last.len() + 1).saturating_sub(KEPT_LINES));
            last.push_back(line);
        }
        match child.wait()? {
            status if status.success() => Ok(last.into()),
            status => Err(SyncError {
                message: format!("`{program}` failed ({status})"),
                output: last.into(),
            }),
        }
    }
}

#[cfg(unix)]
fn is_executable(path: &Utf8Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|it| it.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Utf8Path) -> bool {
    true
}

impl SyncError {
    fn new(message: String) -> Self {
        Self { message, output: Vec::new() }
    }

    fn no_cache() -> Self {
        Self::new("there is no cache folder to keep the model in; set HOME".to_owned())
    }
}

impl From<io::Error> for SyncError {
    fn from(error: io::Error) -> Self {
        Self::new(format!("cannot write to the cache or the temporary folder: {error}"))
    }
}

impl fmt::Display for SyncError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for SyncError {}
