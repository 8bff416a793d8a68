//! `glue WASM FOLDER` writes the page's solver packed, the JavaScript that loads it, and the types of what it is asked.
//! It stands in for the `wasm-bindgen` command, so that `Cargo.lock` keeps the two halves at one version
//! and there is nothing to install.

use std::error::Error;
use std::fs::File;
use std::num::NonZero;
use std::path::Path;

use cardnim::bridge::page::Topics;
use ts_rs::{Config, TS};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: glue WASM FOLDER".into());
    };
    Topics::export_all(&Config::new().with_large_int("number").with_out_dir(folder))?;
    let mut glue = wasm_bindgen_cli_support::Bindgen::new();
    glue.input_path(wasm)
        .out_name("solver")
        .web(true)?
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    // One round of Zopfli is 4% smaller than the best of gzip.
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    let [solver, packed] = ["solver_bg.wasm", "solver.gz"].map(|name| Path::new(folder).join(name));
    Ok(zopfli::compress(options, zopfli::Format::Gzip, File::open(solver)?, File::create(packed)?)?)
}
