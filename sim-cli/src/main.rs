//! Runs, explains and playtests sieges from scenario files.

fn main() -> std::process::ExitCode {
    sim_cli::main()
}
