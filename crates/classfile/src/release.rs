//! Releases of Java SE.

use std::fmt;
use std::str::FromStr;

/// A release of Java SE whose API is built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    /// The oldest.
    pub const OLDEST: Self = Self(8);
    /// The newest, and the default.
    pub const LATEST: Self = Self(25);

    /// The release with this number, if it is from [`Self::OLDEST`] to [`Self::LATEST`].
    pub fn new(number: u8) -> Option<Self> {
        (Self::OLDEST.0..=Self::LATEST.0).contains(&number).then_some(Self(number))
    }

    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::OLDEST.0..=Self::LATEST.0).map(Self)
    }

    /// Its number, such as 17.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The major version of its class files (JVMS 4.1).
    pub const fn major_version(self) -> u16 {
        self.0 as u16 + 44
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::LATEST
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = text.parse().ok().and_then(Self::new);
        known.ok_or_else(|| format!("the releases are {} to {}", Self::OLDEST, Self::LATEST))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
