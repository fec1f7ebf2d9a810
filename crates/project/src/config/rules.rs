//! The `[rules]` table.

use serde::Deserialize;
use slc_defs::{Code, Severity};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Off,
    Hint,
    Warn,
    Error,
}

pub(super) fn rule(name: &str, level: &Level) -> Result<(Code, Option<Severity>), String> {
    let adjustable = || Code::ALL.iter().filter(|code| code.severity() != Severity::Error);
    let Some(&code) = adjustable().find(|code| code.name() == name) else {
        let names: Vec<_> = adjustable().map(|code| code.name()).collect();
        return Err(format!(
            "`{name}` is not a warning or hint; the rules are {}",
            names.join(", ")
        ));
    };
    let severity = match level {
        Level::Off => None,
        Level::Hint => Some(Severity::Hint),
        Level::Warn => Some(Severity::Warning),
        Level::Error => Some(Severity::Error),
    };
    Ok((code, severity))
}
