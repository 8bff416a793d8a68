//! `glue WASM FOLDER` writes the JavaScript that loads the page's solver, and the types of what it is asked.
//! It stands in for the `wasm-bindgen` command, so that `Cargo.lock` keeps the two halves at one version
//! and there is nothing to install.

use std::error::Error;

use cardnim::bridge::page::Topics;
use ts_rs::{Config, TS};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: glue WASM FOLDER".into());
    };
    Topics::export_all(&Config::new().with_large_int("number").with_out_dir(folder))?;
    let mut glue = wasm_bindgen_cli_support::Bindgen::new();
    Ok(glue
        .input_path(wasm)
        .out_name("solver")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)?)
}
