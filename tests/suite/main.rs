//! Pronk from outside: through its public API and its command. It is one program, so that it links once.

mod collision;
mod counting;
mod jumps;
mod support;
