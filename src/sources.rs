//! Tells which sources an engine was built from. `build.rs` includes this file too, and compiles
//! the hash of the sources into the engine.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The files of the checkout or pack at `root` that make up the engine, in a fixed order. The Rust
/// tests are left out, so that editing a test needs no new build.
pub fn source_files(root: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = vec![root.join("pack.pl")];
    let mut folders = vec![root.join("src")];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') || name == "tests.rs" || name == "testing" {
                continue;
            } else if name.ends_with(".rs") || name.ends_with(".pl") {
                files.push(path);
            } else if path.is_dir() {
                folders.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Line ends do not count, because git may change them in a checkout on Windows.
pub fn hash_of(files: &[PathBuf]) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    for file in files {
        hasher.write(fs::read_to_string(file)?.replace("\r\n", "\n").as_bytes());
    }
    Ok(hasher.finish().to_string())
}
