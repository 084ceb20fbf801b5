//! Records where libswipl is, so that `cargo test` loads the one it was built for.

fn main() {
    println!("cargo:rerun-if-env-changed=SWIPL");
    let folder = swipl_info::get_swipl_info().lib_dir;
    println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
}
