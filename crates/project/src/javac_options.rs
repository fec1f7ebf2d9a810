//! The options of javac that a build or `slc.toml` can give, apart from those with keys of their own.

use slc_classfile::Grants;

/// What some of javac's options ask for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JavacOptions {
    /// `--add-exports`, `--add-reads`, `--add-modules` and `--enable-preview`.
    pub grants: Grants,
    /// `-parameters`.
    pub keeps_parameters: bool,
    /// `-g`.
    pub keeps_variables: bool,
}

/// The options that are followed by a value, of those that slc reads here or elsewhere.
const WITH_VALUE: [&str; 4] = ["--release", "-source", "--source", "-encoding"];

/// Each option in `words`, with its value if it takes one. A word may hold several.
pub(crate) fn split(words: &[String]) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut words = words.iter().flat_map(|word| word.split_whitespace());
    std::iter::from_fn(move || {
        let word = words.next()?;
        Some(match word.split_once('=').filter(|_| word.starts_with("--")) {
            Some((name, value)) => (name, Some(value)),
            None if Grants::OPTIONS.contains(&word) || WITH_VALUE.contains(&word) => {
                (word, words.next())
            }
            None => (word, None),
        })
    })
}

impl JavacOptions {
    /// The options of a `javac-options` key.
    pub(crate) fn parse(words: &[String]) -> Result<Self, String> {
        let mut options = Self::default();
        let taken = split(words).try_for_each(|(name, value)| options.take(name, value));
        taken.map(|()| options).map_err(|fault| format!("`javac-options`: {fault}"))
    }

    /// Those of a build's options that [`Self::parse`] takes.
    pub(crate) fn select(words: &[String]) -> Vec<String> {
        let known = split(words).filter(|(name, value)| Self::default().take(name, *value).is_ok());
        known
            .map(|(name, value)| value.map_or(name.to_owned(), |it| format!("{name}={it}")))
            .collect()
    }

    fn take(&mut self, name: &str, value: Option<&str>) -> Result<(), String> {
        match name {
            "--enable-preview" => self.grants.previews = true,
            "-parameters" => self.keeps_parameters = true,
            "-g" => self.keeps_variables = true,
            _ if name.starts_with("-g:") => self.keeps_variables |= name.contains("vars"),
            _ if Grants::OPTIONS.contains(&name) => {
                self.grants.add(name, value.ok_or_else(|| format!("{name} needs a value"))?)?;
            }
            _ => {
                let granting = Grants::OPTIONS.join(", ");
                return Err(format!(
                    "slc does not take `{name}` here; it takes {granting}, --enable-preview, \
                     -parameters and -g"
                ));
            }
        }
        Ok(())
    }
}
