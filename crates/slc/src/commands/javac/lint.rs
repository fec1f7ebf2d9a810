//! javac's lint categories: which are on, and which of those only javac can judge.

use std::collections::BTreeSet;

use slc_ide::{Code, Config, Severity};

use super::Stop;

/// The categories that are on with no option, of those that slc has.
const DEFAULT: [&str; 1] = ["removal"];

/// The categories of javac 25 that slc lacks.
const LACKING: [&str; 30] = [
    "auxiliaryclass",
    "cast",
    "classfile",
    "dangling-doc-comments",
    "dep-ann",
    "exports",
    "finally",
    "identity",
    "incubating",
    "lossy-conversions",
    "missing-explicit-ctor",
    "module",
    "opens",
    "options",
    "output-file-clash",
    "overloads",
    "overrides",
    "path",
    "preview",
    "processing",
    "requires-automatic",
    "requires-transitive-automatic",
    "restricted",
    "serial",
    "static",
    "strictfp",
    "text-blocks",
    "this-escape",
    "try",
    "varargs",
];

/// What `-Xlint`, `-deprecation`, `-nowarn` and `-Werror` ask for. As in javac their order does
/// not matter: `all` wins over `none`, and a key over its negation.
#[derive(Default)]
pub(super) struct Lint {
    keys: BTreeSet<String>,
    pub(super) hides_warnings: bool,
    pub(super) denies_warnings: bool,
}

/// Whether javac tells of a code even under `-nowarn`, and in a note if its category is off.
pub(super) fn is_mandatory(code: Code) -> bool {
    matches!(code, Code::Deprecated | Code::DeprecatedForRemoval | Code::Unchecked)
}

impl Lint {
    /// Takes what follows `-Xlint:`.
    pub(super) fn add(&mut self, keys: &str) -> Result<(), Stop> {
        for key in keys.split(',').filter(|key| !key.is_empty()) {
            let key = key.replace("synchronization", "identity");
            let name = key.strip_prefix('-').unwrap_or(&key);
            let is_known = ["all", "none"].contains(&&*key)
                || LACKING.contains(&name)
                || Code::ALL.iter().any(|code| code.javac_key() == Some(name));
            if !is_known {
                return Err(Stop::Usage(format!("invalid flag: -Xlint:{keys}")));
            }
            self.keys.insert(key);
        }
        Ok(())
    }

    fn is_on(&self, key: &str) -> bool {
        let is_default = DEFAULT.contains(&key);
        self.keys.contains(key)
            || !self.is_negated(key)
                && (self.keys.contains("all") || is_default && !self.keys.contains("none"))
    }

    fn is_negated(&self, key: &str) -> bool {
        self.keys.contains(&format!("-{key}"))
    }

    /// Whether each warning of a code is printed. One that javac lacks is about SL or an encoding.
    pub(super) fn shows(&self, code: Code) -> bool {
        match code.javac_key() {
            Some(key) => self.is_on(key) && (is_mandatory(code) || !self.hides_warnings),
            None => !self.hides_warnings && !self.keys.contains("none"),
        }
    }

    /// Makes a check give the warnings that javac would print or sum up, and no other likely bug.
    pub(super) fn configure(&self, config: &mut Config) {
        for &code in Code::ALL.iter().filter(|code| code.javac_key().is_some()) {
            let is_wanted = is_mandatory(code) || self.shows(code);
            config.rules.insert(code, is_wanted.then_some(Severity::Warning));
        }
        config.rules.extend([(Code::StringIdentity, None), (Code::SelfAssignment, None)]);
    }

    /// Hands over if `-Werror` is to guard a category that is named, and that slc lacks. `all` asks
    /// for whatever the compiler has.
    pub(super) fn refuse_lacking(&self) -> Result<(), Stop> {
        let named = LACKING.into_iter().find(|key| self.keys.contains(*key));
        match named.filter(|_| self.denies_warnings && !self.hides_warnings) {
            Some(key) => Err(Stop::HandOver(format!("-Werror with the lint category `{key}`"))),
            None => Ok(()),
        }
    }
}
