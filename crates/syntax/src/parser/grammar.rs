//! The rules of the grammar. Each follows javac's parser in what it accepts and where it objects.

mod declarations;
mod expressions;
mod file;
mod members;
mod primaries;
mod statements;
mod switches;
mod types;

pub(super) use members::Container;
