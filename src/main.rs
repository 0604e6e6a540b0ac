fn main() -> std::process::ExitCode {
    zxsnake::main()
}
