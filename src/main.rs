//! The `cardnim` command.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: cardnim::cli::Allocator = cardnim::cli::Allocator;

fn main() -> std::process::ExitCode {
    cardnim::cli::main()
}
