//! The command line and the files that it reads, as a designer meets them.

mod cases;
mod check;
mod defenders;
mod desk;
mod diff;
mod docs;
mod evolve;
mod guards;
mod init;
mod ldtk;
mod learn;
mod mangled;
mod output;
mod paths;
mod plain_levels;
mod playtest;
mod questions;
mod refusals;
mod repairs;
mod replay;
mod run;
mod saves;
mod scenario;
mod shown_commands;
mod sweep;
mod tiled;
