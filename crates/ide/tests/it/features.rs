//! The editor features, tested on marked-up files.

mod assists;
mod completion;
mod constructs;
mod fixes;
mod fixture;
mod hierarchies;
mod hover;
mod javadoc;
mod library_sources;
mod lombok;
mod moves;
mod navigation;
mod outline;
mod overriding;
mod programs;
mod rename;
