//! Linker options.

fn main() {
    println!("cargo:rerun-if-env-changed=SWIPL");
    // So that `cargo test` loads the libswipl that it was built for.
    let folder = swipl_info::get_swipl_info().lib_dir;
    println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    // An open search must survive `unload_foreign_library/1`.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo:rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
