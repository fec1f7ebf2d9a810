//! Interned identifiers, which compare and hash as one integer.

use std::cell::Cell;
use std::fmt;
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::sync::LazyLock;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

/// An identifier, or a dotted package name.
///
/// Names live as long as the process. Their numbers depend on thread timing, so they have no
/// order, and no output may follow the iteration order of a map keyed by them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(NonZeroU32);

struct Interner {
    texts: boxcar::Vec<&'static str>,
    names: DashMap<&'static str, Name, FxBuildHasher>,
}

macro_rules! known_names {
    ($($constant:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant,)* }
        const KNOWN: &[&str] = &[$($text,)*];
        impl Name {
            $(
                #[doc = concat!("The name `\"", $text, "\"`.")]
                pub const $constant: Name = Name::at(Known::$constant as u32);
            )*
        }
    };
}

known_names! {
    EMPTY = "",
    CONSTRUCTOR = "<init>",
    INITIALIZER = "<block>",
    HEADER = "<header>",
    UNDERSCORE = "_",
    MODULE_INFO = "module-info",
    JAVA_BASE = "java.base",
    JAVA_LANG = "java.lang",
    STRING = "string",
    LIST = "list",
    LENGTH = "length",
    CLONE = "clone",
    CLOSE = "close",
    GET_CLASS = "getClass",
    ITERATOR = "iterator",
    LOMBOK = "lombok",
    MAIN = "main",
    VALUE = "value",
}

static INTERNER: LazyLock<Interner> = LazyLock::new(|| Interner {
    texts: KNOWN.iter().copied().collect(),
    names: (0..).zip(KNOWN).map(|(index, text)| (*text, Name::at(index))).collect(),
});

type Entry = (&'static str, Name);

const RECENT_SLOTS: usize = 4096;
const JOINED_SLOTS: usize = 512;

thread_local! {
    /// Most identifiers repeat within a file, and these are found without a lock.
    /// It is boxed because a thread's own variables take their room from its stack.
    static RECENT: Box<[Cell<Option<Entry>>]> = vec![Cell::new(None); RECENT_SLOTS].into();
    /// Likewise the packages that imports name, each after the two names that it joins.
    static JOINED: [Cell<Option<[Name; 3]>>; JOINED_SLOTS] =
        const { [const { Cell::new(None) }; JOINED_SLOTS] };
}

impl Name {
    const fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The name with this text.
    pub fn new(text: &str) -> Self {
        RECENT.with(|recent| {
            let slot = &recent[FxBuildHasher.hash_one(text) as usize % RECENT_SLOTS];
            match slot.get() {
                Some((known, name)) if known == text => name,
                _ => {
                    let entry = Self::intern(text);
                    slot.set(Some(entry));
                    entry.1
                }
            }
        })
    }

    fn intern(text: &str) -> Entry {
        if let Some(entry) = INTERNER.names.get(text) {
            return (entry.key(), *entry);
        }
        let text: &'static str = Box::leak(text.into());
        let number = || Self::at(INTERNER.texts.push(text) as u32);
        (text, *INTERNER.names.entry(text).or_insert_with(number))
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        INTERNER.texts[self.0.get() as usize - 1]
    }

    /// A number for building lookup tables.
    pub(crate) fn number(self) -> u32 {
        self.0.get()
    }

    /// The package `self.segment`.
    pub fn join(self, segment: Name) -> Self {
        if self == Self::EMPTY {
            return segment;
        }
        JOINED.with(|recent| {
            let slot = &recent[FxBuildHasher.hash_one((self, segment)) as usize % JOINED_SLOTS];
            let known = slot.get().filter(|it| it[..2] == [self, segment]).map(|it| it[2]);
            known.unwrap_or_else(|| {
                let joined = Self::new(&[self.as_str(), segment.as_str()].join("."));
                slot.set(Some([self, segment, joined]));
                joined
            })
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
