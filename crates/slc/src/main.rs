//! The `slc` command.

fn main() {}
