//! Compiles the proved checker to machine code, so that the program needs no compiler and starts at once.

#[cfg(feature = "verified")]
#[path = "src/certificate/proved/settings.rs"]
mod settings;

fn main() {
    println!("cargo::rerun-if-changed=spec/lean/wasm/checker.wasm");
    #[cfg(feature = "verified")]
    precompile();
}

#[cfg(feature = "verified")]
fn precompile() {
    let told = |name: &str| std::env::var(name).expect("Cargo tells a build script this");
    // Elsewhere Wasmtime's interpreter runs it.
    let target = match (&*told("CARGO_CFG_TARGET_ARCH"), &*told("CARGO_CFG_TARGET_ENDIAN")) {
        ("x86_64" | "aarch64", "little") => told("TARGET"),
        (_, "little") => format!("pulley{}", told("CARGO_CFG_TARGET_POINTER_WIDTH")),
        _ => format!("pulley{}be", told("CARGO_CFG_TARGET_POINTER_WIDTH")),
    };
    println!("cargo::rustc-env=CHECKER_TARGET={target}");
    let checker = std::fs::read("spec/lean/wasm/checker.wasm").expect("the package has the checker");
    let compiled = settings::engine(&target).and_then(|engine| engine.precompile_module(&checker));
    std::fs::write(told("OUT_DIR") + "/checker.cwasm", compiled.expect("the checker compiles"))
        .expect("the build's folder can be written");
}
