//! Linker options, and the hash of the sources that the Prolog files check.

use std::env;
use std::process::Command;

#[path = "src/sources.rs"]
mod sources;

fn main() {
    let files = sources::source_files(".".as_ref()).expect("the sources could not be listed");
    let hash = sources::hash_of(&files).expect("the sources could not be read");
    println!("cargo:rustc-env=SOURCES_HASH={hash}");
    for file in files {
        println!("cargo:rerun-if-changed={}", file.display());
    }
    println!("cargo:rerun-if-env-changed=SWIPL");
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        link_without_libswipl();
    }
}

/// The engine takes Prolog's functions from the process that loads it. It must not name libswipl,
/// whose name changes with the version, and which the installer for macOS lacks. The crate `swipl`
/// always asks for that library, so the linker is given an empty one first.
fn link_without_libswipl() {
    let variable = |name| env::var(name).expect("Cargo sets this");
    let folder = variable("OUT_DIR");
    // Apple's linker refuses an archive without members, so this is that of an empty crate.
    let mut compiler = Command::new(variable("RUSTC"));
    compiler.args([
        "--crate-type=rlib",
        "--target",
        &variable("TARGET"),
        "-o",
        &format!("{folder}/libswipl.a"),
        "-",
    ]);
    assert!(compiler.output().is_ok_and(|output| output.status.success()), "rustc failed");
    println!("cargo:rustc-link-search=native={folder}");
    if variable("CARGO_CFG_TARGET_OS") == "macos" {
        println!("cargo:rustc-link-arg=-Wl,-undefined,dynamic_lookup");
    }
    // The Rust tests embed Prolog. They ask for the real library, and find it by this path.
    println!("cargo:rustc-link-arg=-Wl,-rpath,{}", swipl_info::get_swipl_info().lib_dir);
}
