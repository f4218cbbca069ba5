//! The C API, and each binding in its real host.

mod declarations;
mod header;
mod hosts;
mod misuse;
mod stage;
