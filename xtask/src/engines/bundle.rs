//! Putting files together, for a user to download or for a test that stands in for one.

use std::path::Path;

use xshell::cmd;

use super::binding::{Result, Site, run};

/// Copies what is or could be committed under a folder of `agents/engines`.
pub(super) fn copy(site: &Site, from: &str, to: &Path) -> Result {
    let _inside = site.shell.push_dir(from);
    let listing =
        cmd!(site.shell, "git ls-files -z --cached --others --exclude-standard").read()?;
    for file in listing.split_terminator('\0').filter(|file| site.shell.path_exists(file)) {
        site.shell.write_file(to.join(file), site.shell.read_binary_file(file)?)?;
    }
    Ok(())
}

/// Copies a file into a folder, which is made if need be.
pub(super) fn put(site: &Site, file: &Path, folder: &Path) -> Result {
    Ok(site.shell.copy_file(file, site.shell.create_dir(folder)?)?)
}

/// Adds the licences, and a page of `docs` as the README.
pub(super) fn add_papers(site: &Site, page: &str, folder: &Path) -> Result {
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        put(site, &site.root.join(licence), folder)?;
    }
    let text = site.shell.read_file(site.root.join("docs").join(page))?;
    Ok(site.shell.write_file(folder.join("README.md"), without_links(&text))?)
}

/// The pages that it links to are not in the package.
fn without_links(page: &str) -> String {
    let mut text = page.to_owned();
    while let Some(middle) = text
        .match_indices("](")
        .map(|it| it.0)
        .find(|&at| text[at..].split(')').next().is_some_and(|address| address.contains(".md")))
    {
        let start = text[..middle].rfind('[').unwrap_or(middle);
        let end = middle + text[middle..].find(')').unwrap_or(0);
        let plain = format!("{} (`docs/{}`)", &text[start + 1..middle], &text[middle + 2..end]);
        text.replace_range(start..=end, &plain);
    }
    text
}

/// Packs the folder `name`, which is inside `parent`.
pub(super) fn pack(site: &Site, parent: &Path, name: &str, archive: &Path) -> Result {
    let _inside = site.shell.push_dir(parent);
    // GNU tar would take a drive's letter for the name of a host.
    run(cmd!(site.shell, "tar -czf packed.tgz {name}"))?;
    Ok(site.shell.copy_file("packed.tgz", archive)?)
}

/// The blocks of code in this language on a page of `docs`, apart from those inside a list.
pub(super) fn code(site: &Site, page: &str, language: &str) -> Result<Vec<String>> {
    let text = site.shell.read_file(site.root.join("docs").join(page))?.replace('\r', "");
    let fence = format!("\n```{language}\n");
    let blocks = text.split(&fence).skip(1).filter_map(|rest| rest.split_once("```"));
    let blocks = Vec::from_iter(blocks.map(|(code, _)| code.to_owned()));
    if blocks.is_empty() {
        Err(format!("docs/{page} has no {language}").into())
    } else {
        Ok(blocks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_to_another_page_becomes_its_name_and_code_is_left_alone() {
        let page = "See [the guide](guide.md#start). `calls[0](x)`";
        assert_eq!(without_links(page), "See the guide (`docs/guide.md#start`). `calls[0](x)`");
    }
}
