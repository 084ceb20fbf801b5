//! Linker options, and the version that the Prolog files check.

use std::process::Command;

/// Prints the version, and then each file that it depends on, a line for each.
const LIST_SOURCES: &str =
    "sources_version(Version), writeln(Version), forall(engine_source(File), writeln(File))";
const VERSION_FILE: &str = "prolog/skysudoku/engine/version.pl";

fn version_and_sources() -> String {
    let output = Command::new(std::env::var_os("SWIPL").unwrap_or("swipl".into()))
        .args(["-f", "none", "--no-packs", "-g", LIST_SOURCES, "-t", "halt", VERSION_FILE])
        .output()
        .expect("SWI-Prolog could not be run");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn main() {
    let listing = version_and_sources();
    let mut lines = listing.lines();
    println!("cargo:rustc-env=SOURCES_VERSION={}", lines.next().expect("a version is printed"));
    for path in lines.chain([VERSION_FILE]) {
        println!("cargo:rerun-if-changed={path}");
    }
    println!("cargo:rerun-if-env-changed=SWIPL");
    // So that `cargo test` loads the libswipl that it was built for.
    let folder = swipl_info::get_swipl_info().lib_dir;
    println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    // An open search must survive `unload_foreign_library/1`.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo:rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
