fn main() -> std::process::ExitCode {
    hushpost::main()
}
