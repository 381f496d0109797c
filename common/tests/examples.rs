fn main() -> std::process::ExitCode {
    judge::test_examples(env!("CARGO_PKG_NAME"))
}
