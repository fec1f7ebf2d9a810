//! The editor features, tested on marked-up files.

mod assists;
mod completion;
mod constructs;
mod fixes;
mod fixture;
mod hierarchies;
mod hover;
mod lombok;
mod navigation;
mod outline;
mod programs;
mod rename;
