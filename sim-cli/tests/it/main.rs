//! The command line and the files that it reads, as a designer meets them.

mod check;
mod defenders;
mod desk;
mod docs;
mod init;
mod ldtk;
mod mangled;
mod output;
mod paths;
mod plain_levels;
mod refusals;
mod scenario;
mod tiled;
