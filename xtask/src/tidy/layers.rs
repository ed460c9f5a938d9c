//! Dependencies between our crates run one way.

use std::path::Path;

use cargo_metadata::MetadataCommand;

use super::CRATES;

/// Tests and build scripts count too, so that each crate can be built and released alone.
pub(super) fn check(root: &Path) -> Result<Vec<String>, cargo_metadata::Error> {
    let metadata = MetadataCommand::new().current_dir(root).no_deps().exec()?;
    let faults = metadata.packages.iter().flat_map(|package| {
        package.dependencies.iter().filter_map(|needed| fault(&package.name, &needed.name))
    });
    Ok(faults.collect())
}

fn fault(package: &str, dependency: &str) -> Option<String> {
    let rank = |name: &str| {
        CRATES.iter().position(|&folder| folder == name.trim_start_matches("breachwork-"))
    };
    let order = CRATES.join(", ");
    (rank(dependency)? > rank(package)?)
        .then(|| format!("{package} depends on {dependency}, against the order {order}"))
}

#[cfg(test)]
mod tests {
    use xshell::Shell;

    use super::*;

    fn faults_when(folder: &str, section: &str, needed: &str) -> Vec<String> {
        let shell = Shell::new().unwrap();
        let root = shell.create_temp_dir().unwrap();
        shell.change_dir(root.path());
        shell.write_file("Cargo.toml", "workspace.members = ['nav', 'fields']").unwrap();
        for name in ["nav", "fields"] {
            let mut manifest = format!("package.name = 'breachwork-{name}'\n");
            if name == folder {
                manifest += &format!(
                    "{section}.alias = {{ package = 'breachwork-{needed}', path = '../{needed}' }}"
                );
            }
            shell.write_file(format!("{name}/Cargo.toml"), manifest).unwrap();
            shell.write_file(format!("{name}/src/lib.rs"), "").unwrap();
        }
        check(root.path()).unwrap()
    }

    #[test]
    fn only_a_dependency_on_a_later_crate_is_a_fault() {
        assert_eq!(faults_when("fields", "dependencies", "nav"), [""; 0]);
        for section in ["dependencies", "dev-dependencies"] {
            let faults = faults_when("nav", section, "fields");
            assert!(faults[0].starts_with("breachwork-nav depends on breachwork-fields"));
        }
    }
}
