//! `glue MODULE FOLDER`: what wasm-bindgen's own command does, at the version in the lock file.

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: glue MODULE FOLDER".into()) };
    let (mut bindgen, folder) = (Bindgen::new(), Path::new(folder));
    bindgen.input_path(module).out_name("glue").web(true)?.omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).generate_output()?;
    fs::write(folder.join("glue.js"), output.js())?;
    Ok(fs::write(folder.join("breachwork.wasm"), output.wasm_mut().emit_wasm())?)
}
