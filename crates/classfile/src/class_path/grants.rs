//! What javac's `--add-exports`, `--add-reads`, `--add-modules` and `--enable-preview` let code use.

/// The target that stands for all code in no module.
const UNNAMED: &str = "ALL-UNNAMED";

/// What code may use beyond what the modules declare. A module is a name, or `None` for code in no
/// module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grants {
    /// Whether preview features are enabled (JLS 1.5).
    pub previews: bool,
    /// `module/package`, and a module that gets it.
    exports: Vec<(String, String)>,
    /// A module, and one that it reads.
    reads: Vec<(String, String)>,
    roots: Vec<String>,
}

impl Grants {
    /// The options that [`Self::add`] takes.
    pub const OPTIONS: [&str; 3] = ["--add-exports", "--add-reads", "--add-modules"];

    /// Adds what one of [`Self::OPTIONS`] says, or gives the form that its value should have.
    pub fn add(&mut self, option: &str, value: &str) -> Result<(), String> {
        let (list, slashes, form) = match option {
            "--add-exports" => (&mut self.exports, 1, "MODULE/PACKAGE=MODULE"),
            "--add-reads" => (&mut self.reads, 0, "MODULE=MODULE"),
            _ => {
                self.roots.extend(names(value));
                return Ok(());
            }
        };
        let is_valid = |(subject, others): &(&str, &str)| {
            subject.matches('/').count() == slashes
                && subject.split('/').all(|part| !part.is_empty())
                && names(others).next().is_some()
        };
        let parts = value.split_once('=').filter(is_valid);
        let (subject, others) =
            parts.ok_or_else(|| format!("bad value for {option}: '{value}'; write {form}"))?;
        list.extend(names(others).map(|other| (subject.to_owned(), other)));
        Ok(())
    }

    /// Adds all of `other`.
    pub fn extend(&mut self, other: &Self) {
        self.previews |= other.previews;
        self.exports.extend_from_slice(&other.exports);
        self.reads.extend_from_slice(&other.reads);
        self.roots.extend_from_slice(&other.roots);
    }

    /// The modules to which `module` is made to export `package`.
    pub fn importers(&self, module: &str, package: &str) -> impl Iterator<Item = Option<&str>> {
        let of_package = move |it: &&(String, _)| it.0.split_once('/') == Some((module, package));
        self.exports.iter().filter(of_package).map(|it| named(&it.1))
    }

    /// The modules that are made to export a package.
    pub fn exporters(&self) -> impl Iterator<Item = &str> {
        self.exports.iter().filter_map(|it| it.0.split('/').next())
    }

    /// The modules that `module` is made to read.
    pub fn read_by(&self, module: &str) -> impl Iterator<Item = Option<&str>> {
        self.reads.iter().filter(move |it| it.0 == module).map(|it| named(&it.1))
    }

    /// Whether a module of the platform is resolved though nothing requires it.
    pub(super) fn resolves(&self, module: &str) -> bool {
        self.roots.iter().any(|root| root == module || root == "ALL-SYSTEM")
    }

    /// The options that give a JVM the same.
    pub fn to_arguments(&self) -> Vec<String> {
        let exports = self.exports.iter().map(|(from, to)| format!("--add-exports={from}={to}"));
        let reads = self.reads.iter().map(|(from, to)| format!("--add-reads={from}={to}"));
        let roots = self.roots.iter().map(|root| format!("--add-modules={root}"));
        let previews = self.previews.then(|| "--enable-preview".to_owned());
        exports.chain(reads).chain(roots).chain(previews).collect()
    }
}

fn names(list: &str) -> impl Iterator<Item = String> {
    list.split(',').filter(|name| !name.is_empty()).map(str::to_owned)
}

fn named(target: &str) -> Option<&str> {
    (target != UNNAMED).then_some(target)
}
