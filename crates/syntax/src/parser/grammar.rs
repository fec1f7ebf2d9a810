//! The rules of the grammar. Each agrees with javac in what it accepts and where it objects.

mod classes;
mod creation;
mod enums;
mod expressions;
mod file;
mod lambdas;
mod locals;
mod members;
mod modifiers;
mod modules;
mod parameters;
mod patterns;
mod primaries;
mod statements;
mod strays;
mod switches;
mod try_statements;
mod types;
mod variables;

pub(super) use file::FileState;
pub(super) use members::Container;
