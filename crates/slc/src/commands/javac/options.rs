//! Reads javac's options.

use slc_ide::{BuildOptions, Grants, Release};

use super::Stop;
use super::lint::Lint;

pub(super) const USAGE: &str = "Usage: slc javac <options> <source files>";
pub(super) const HELP: &str = "\
Usage: slc javac <options> <source files>

Takes javac's command line, and compiles with slc:
  @FILE  -d  -cp  -sourcepath  --module-path  --patch-module  --release  -source  -target
  -encoding  -g  -parameters  -implicit  -proc  -s  -h  -nowarn  -Xlint  -Werror  -Xmaxerrs
  --add-modules  --add-reads  --add-exports  -version

When an annotation processor, a plugin or another option would matter, it says so and runs the
javac of JAVA_HOME or PATH.";

/// What the command line asks for. Paths are as written.
#[derive(Default)]
pub(super) struct Options {
    pub(super) files: Vec<String>,
    pub(super) destination: Option<String>,
    pub(super) class_path: Option<String>,
    pub(super) source_path: Option<String>,
    pub(super) module_path: Option<String>,
    /// The paths of each `--patch-module`.
    pub(super) patches: Vec<String>,
    pub(super) release: Option<Release>,
    pub(super) source: Option<Release>,
    pub(super) target: Option<Release>,
    pub(super) encoding: Option<String>,
    pub(super) build: BuildOptions,
    pub(super) processing: Processing,
    /// An option that names processors or the place to find them.
    pub(super) processor_option: Option<String>,
    pub(super) grants: Grants,
    /// Another option that lets code see more. slc lacks it, so it may be the cause of any error.
    pub(super) granting_option: Option<String>,
    /// An option that slc lacks, and that affects only `package-info` files.
    pub(super) package_info_option: Option<String>,
    pub(super) writes_headers: bool,
    pub(super) skips_implicit_classes: bool,
    pub(super) prefers_sources: bool,
    pub(super) lint: Lint,
    pub(super) most_errors: Option<usize>,
    pub(super) most_warnings: Option<usize>,
    pub(super) prints_version: bool,
    pub(super) prints_help: bool,
}

/// Whether the processors on the class path are to run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Processing {
    /// They do before JDK 23.
    #[default]
    Unstated,
    Requested,
    Off,
}

impl Options {
    pub(super) fn parse(arguments: Vec<String>) -> Result<Self, Stop> {
        let (mut options, mut arguments) = (Self::default(), arguments.into_iter());
        let mut debug_kinds: Option<Vec<String>> = None;
        while let Some(argument) = arguments.next() {
            let joined = argument.split_once('=').filter(|_| argument.starts_with("--"));
            let (name, joined) = joined.map_or((&*argument, None), |(name, it)| (name, Some(it)));
            let mut value = || {
                let value = joined.map(str::to_owned).or_else(|| arguments.next());
                value.ok_or_else(|| Stop::Usage(format!("{name} requires an argument")))
            };
            if name == "-g" || name.starts_with("-g:") {
                let kinds = name.strip_prefix("-g:").unwrap_or("source,lines,vars").split(',');
                debug_kinds.get_or_insert_default().extend(kinds.map(str::to_owned));
            } else if !name.starts_with('-') && is_source_file(name) {
                options.files.push(argument);
            } else if !options.take(name, &mut value)? {
                return Err(Stop::HandOver(format!("the argument {name}")));
            }
        }
        debug_kinds.map(|kinds| options.set_debug_kinds(&kinds)).transpose()?;
        Ok(options)
    }

    /// Takes one option, and says whether it is known.
    fn take(
        &mut self,
        name: &str,
        value: &mut dyn FnMut() -> Result<String, Stop>,
    ) -> Result<bool, Stop> {
        let own_name = || Some(name.to_owned());
        match name {
            "-d" => self.destination = Some(value()?),
            "-cp" | "-classpath" | "--class-path" => self.class_path = Some(value()?),
            "-sourcepath" | "--source-path" => self.source_path = Some(value()?),
            "-p" | "--module-path" => self.module_path = Some(value()?),
            "--release" => self.release = Some(release(name, &value()?)?),
            "-source" | "--source" => self.source = Some(release(name, &value()?)?),
            "-target" | "--target" => self.target = Some(release(name, &value()?)?),
            "-encoding" => self.encoding = Some(value()?),
            "-parameters" => self.build.parameters = true,
            "-implicit:none" | "-implicit:class" => {
                self.skips_implicit_classes = name.ends_with("none")
            }
            "-Xprefer:source" | "-Xprefer:newer" => self.prefers_sources = name.ends_with("source"),
            "-nowarn" => self.lint.hides_warnings = true,
            "-Werror" => self.lint.denies_warnings = true,
            "-Xlint" => self.lint.add("all")?,
            "-deprecation" => self.lint.add("deprecation")?,
            _ if let Some(keys) = name.strip_prefix("-Xlint:") => self.lint.add(keys)?,
            "-Xmaxerrs" => self.most_errors = Some(limit(&value()?)),
            "-Xmaxwarns" => self.most_warnings = Some(limit(&value()?)),
            "-version" | "--version" => self.prints_version = true,
            "-help" | "--help" | "-?" => self.prints_help = true,

            "-proc:none" => self.processing = Processing::Off,
            "-proc:full" => self.processing = Processing::Requested,
            "-processor" | "-processorpath" | "--processor-path" | "--processor-module-path" => {
                if !value()?.is_empty() {
                    self.processor_option = own_name();
                }
            }
            _ if name.starts_with("-A") => {
                if self.processing == Processing::Unstated {
                    self.processing = Processing::Requested;
                }
            }

            "--patch-module" => {
                let patch = value()?;
                let Some((_, paths)) = patch.split_once('=') else { return Ok(false) };
                self.patches.push(paths.to_owned());
                self.granting_option = own_name();
            }
            _ if Grants::OPTIONS.contains(&name) => {
                self.grants.add(name, &value()?).map_err(Stop::Usage)?;
            }
            "-XDignore.symbol.file" | "-XDignore.symbol.file=true" => {
                self.granting_option = own_name()
            }
            "--module-version" => {
                let version = value()?;
                // The JVM refuses a module whose version `ModuleDescriptor.Version` cannot parse.
                if !version.starts_with(|first: char| first.is_ascii_digit())
                    || version.ends_with(['-', '+'])
                {
                    return Err(Stop::Usage(format!("bad name in value for {name}: '{version}'")));
                }
                self.build.module_version = Some(version.leak());
            }
            "-Xpkginfo:always" | "-Xpkginfo:nonempty" => {
                self.package_info_option = own_name();
            }
            "-h" => self.writes_headers = value().map(|_| true)?,

            // These change no class file.
            "-s" | "--add-opens" | "--should-stop" => _ = value()?,
            "-Xpkginfo:legacy" | "-Xdoclint:none" => {}
            _ => {
                let idle = ["-J", "-Xdiags:", "-XDuseUnsharedTable", "-XDcompilePolicy"];
                let is_idle = idle.iter().any(|start| name.starts_with(start));
                if let Some(encoding) = name.strip_prefix("-J-Dfile.encoding=") {
                    self.encoding.get_or_insert_with(|| encoding.to_owned());
                }
                return Ok(is_idle);
            }
        }
        Ok(true)
    }

    fn set_debug_kinds(&mut self, kinds: &[String]) -> Result<(), Stop> {
        let is_known =
            |kind: &&String| ["none", "source", "lines", "vars"].contains(&kind.as_str());
        if let Some(unknown) = kinds.iter().find(|kind| !is_known(kind)) {
            return Err(Stop::Usage(format!("invalid flag: -g:{unknown}")));
        }
        let has = |kind| kinds.iter().any(|it| it == kind);
        (self.build.source_file, self.build.lines) = (has("source"), has("lines"));
        self.build.variables = has("vars");
        Ok(())
    }
}

fn is_source_file(name: &str) -> bool {
    name.ends_with(".java") || name.ends_with(".sl")
}

fn release(option: &str, value: &str) -> Result<Release, Stop> {
    let old_style = value.strip_prefix("1.").filter(|it| ["8", "9", "10"].contains(it));
    let number = old_style.filter(|_| option != "--release").unwrap_or(value);
    number.parse().map_err(|_| Stop::HandOver(format!("{option} {value}")))
}

/// Any value but a number above zero lifts the limit.
fn limit(value: &str) -> usize {
    value.parse().ok().filter(|most| *most > 0).unwrap_or(usize::MAX)
}
