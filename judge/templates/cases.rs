fn main() -> std::process::ExitCode {
    let exe = env!("CARGO_BIN_EXE___NAME__");
    judge::test_cases(env!("CARGO_PKG_NAME"), exe)
}
