/// An execution makes many small allocations that other threads free, which the system's allocator
/// is slow at. The feature `override` gives this one to SQLite as well.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hushpost::main()
}
