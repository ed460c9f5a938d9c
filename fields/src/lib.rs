//! Cost and flow fields over any step cost, repaired under edits.

#![forbid(unsafe_code)]
