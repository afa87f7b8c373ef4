//! Runs the `veinwork` binary as a user would.

mod preview;
