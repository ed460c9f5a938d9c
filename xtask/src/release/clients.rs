//! Programs written against earlier releases must build and run against this one.

use cargo_metadata::Package;

use super::workspace::short_name;
use super::{FROZEN, Result, Workspace, none_of};

/// A library's clients: `clients/VERSION/CRATE.rs` for any version.
pub(super) fn of(workspace: &Workspace, library: &Package) -> Result<Vec<String>> {
    workspace.files(&format!("{}/clients/*/{}.rs", FROZEN, short_name(library)))
}

pub(super) fn check(workspace: &Workspace) -> Result {
    let (shell, root) = (&workspace.shell, workspace.root.display());
    let mut manifest =
        String::from("package = { name = 'clients', edition = '2024' }\n[workspace]\n");
    let (mut programs, mut faults) = (Vec::new(), Vec::new());
    for library in workspace.libraries() {
        let (name, folder) = (&library.name, short_name(library));
        let features: Vec<_> = library.features.keys().collect();
        manifest +=
            &format!("[dependencies.{name}]\npath = '{root}/{folder}'\nfeatures = {features:?}\n");
        let clients = of(workspace, library)?;
        faults.extend(clients.is_empty().then(|| format!("{name} has no client")));
        for client in clients {
            let program = format!("client-{folder}-{}", programs.len());
            manifest += &format!("[[bin]]\nname = '{program}'\npath = '{root}/{client}'\n");
            programs.push((program, client));
        }
    }
    if workspace.libraries().any(|library| library.features.contains_key("serde")) {
        manifest += "[dependencies.serde]\nversion = '1'\n";
    }
    let _project = shell.push_dir(shell.create_dir(workspace.target.join("clients"))?);
    shell.write_file("Cargo.toml", manifest)?;
    shell.copy_file(workspace.root.join("Cargo.lock"), "Cargo.lock")?;
    for (program, client) in programs {
        let run = workspace.cargo_outside("run --quiet").args(["--bin", &program]);
        let output = run.ignore_status().output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        faults.extend((!output.status.success()).then(|| format!("{client} fails:\n{said}")));
    }
    none_of(faults)
}

#[cfg(test)]
mod tests {
    use super::super::workspace::toy;
    use super::*;

    #[test]
    fn a_change_of_signature_or_of_behaviour_fails() {
        let passes = |source| {
            let (_folder, workspace) = toy(source);
            let client = "fn main() { assert_eq!(breachwork_nav::double(2), 4); }";
            workspace.shell.write_file("xtask/frozen/clients/0.1/nav.rs", client).unwrap();
            check(&workspace).is_ok()
        };
        assert!(passes("pub fn double(n: u32) -> u32 { 2 * n }"));
        assert!(!passes("pub fn double(n: u32, m: u32) -> u32 { n + m }"));
        assert!(!passes("pub fn double(n: u32) -> u32 { n }"));
    }
}
