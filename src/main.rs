//! The `pronk` command.

fn main() -> std::process::ExitCode {
    pronk::unstable::main()
}
