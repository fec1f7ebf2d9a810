//! The library classes that the language's rules name.

macro_rules! known_classes {
    ($($package:literal: $($class:ident)*;)*) => {
        /// A library class that the language's rules name.
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum KnownClass { $($($class,)*)* }

        impl KnownClass {
            /// All of them. The boxes come first, in the order of their primitives.
            pub const ALL: &[Self] = &[$($(Self::$class,)*)*];

            /// Its package and name.
            pub fn path(self) -> (&'static str, &'static str) {
                match self { $($(Self::$class => ($package, stringify!($class)),)*)* }
            }
        }
    };
}

known_classes! {
    "java.lang": Boolean Byte Short Character Integer Long Float Double;
    "java.lang": Object String Class Cloneable Iterable Enum Record Void AutoCloseable;
    "java.lang": Throwable Exception RuntimeException Error;
    "java.lang": Override FunctionalInterface SafeVarargs Deprecated;
    "java.lang.annotation": Annotation Target Retention Repeatable Inherited Documented;
    "java.io": Serializable;
    "java.util": List;
}
