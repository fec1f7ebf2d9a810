//! javac's lint categories: which are on, and which of those only javac can judge.

use std::collections::BTreeSet;

use slc_ide::{Code, Config, Release, Severity};

use super::Stop;

/// The categories that are on with no option, of those that slc has.
const DEFAULT: [&str; 1] = ["removal"];

/// The categories that slc lacks and that are on by default, each with the words without one of
/// which a source file cannot get the warning.
const LACKING_DEFAULT: [(&str, &[&str]); 8] = [
    ("dep-ann", &[]),
    ("strictfp", &["strictfp"]),
    ("identity", &["synchronized", "Weak", "java.lang.ref", "import module"]),
    ("preview", &["javax.lang.model", "com.sun.source", "import module"]),
    ("incubating", &["jdk.incubator"]),
    ("module", &[]),
    ("opens", &[]),
    ("requires-transitive-automatic", &[]),
];

/// The other categories of javac 25 that slc lacks.
const LACKING: [&str; 22] = [
    "auxiliaryclass",
    "cast",
    "classfile",
    "dangling-doc-comments",
    "exports",
    "finally",
    "lossy-conversions",
    "missing-explicit-ctor",
    "options",
    "output-file-clash",
    "overloads",
    "overrides",
    "path",
    "processing",
    "requires-automatic",
    "restricted",
    "serial",
    "static",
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
                || LACKING_DEFAULT.iter().any(|it| it.0 == name)
                || Code::ALL.iter().any(|code| code.javac_key() == Some(name));
            if !is_known {
                return Err(Stop::Usage(format!("invalid flag: -Xlint:{keys}")));
            }
            self.keys.insert(key);
        }
        Ok(())
    }

    fn is_on(&self, key: &str) -> bool {
        let is_default = DEFAULT.contains(&key) || LACKING_DEFAULT.iter().any(|it| it.0 == key);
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

    /// Hands over if `-Werror` could fail on a warning about the options, or of a category that
    /// is asked for and that slc lacks. javac warns of release 8, and of an older `-source`.
    pub(super) fn refuse_lacking(
        &self,
        release: Release,
        has_older_source: bool,
    ) -> Result<(), Stop> {
        let is_obsolete =
            (release == Release::OLDEST || has_older_source) && !self.is_negated("options");
        let lacking = LACKING.into_iter().find(|key| self.is_on(key));
        self.refuse(lacking.or(is_obsolete.then_some("options")))
    }

    /// Likewise for the categories that are on by default, if a file has what they look for.
    pub(super) fn refuse_source(&self, is_module: bool, text: &str) -> Result<(), Stop> {
        let is_commented = has_deprecation_by_comment(text);
        if is_commented && self.denies_warnings && self.is_on("deprecation") {
            return Err(Stop::HandOver("-Werror with `@deprecated` in a comment alone".to_owned()));
        }
        let may_warn = |(key, words): &(&str, &[&str])| match *key {
            "dep-ann" => is_commented,
            _ if words.is_empty() => is_module,
            _ => words.iter().any(|word| text.contains(word)),
        };
        self.refuse(
            LACKING_DEFAULT.iter().find(|it| self.is_on(it.0) && may_warn(it)).map(|it| it.0),
        )
    }

    fn refuse(&self, key: Option<&str>) -> Result<(), Stop> {
        match key.filter(|_| self.denies_warnings && !self.hides_warnings) {
            Some(key) => Err(Stop::HandOver(format!("-Werror with the lint category `{key}`"))),
            None => Ok(()),
        }
    }
}

/// Whether some `@deprecated` tag has no `@Deprecated` before the end of the next header.
fn has_deprecation_by_comment(text: &str) -> bool {
    text.split("@deprecated").skip(1).any(|rest| {
        let code = rest.split_once("*/").map_or(rest, |it| it.1);
        !code.split([';', '{']).next().is_some_and(|header| header.contains("Deprecated"))
    })
}
