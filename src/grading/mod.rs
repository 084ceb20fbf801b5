//! What the grader needs of the operating system, and Prolog cannot do safely: its own libraries
//! crash on a file name that is not UTF-8.

#[cfg(target_os = "linux")]
mod confinement;
pub mod staging;

use std::io::{Cursor, Write};

#[cfg(target_os = "linux")]
pub use confinement::confine_thread;

#[cfg(not(target_os = "linux"))]
pub fn confine_thread(_: &[String], _: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("only Linux has Landlock")
}

/// A zip file of named texts, such as feedback. The same texts always give the same bytes.
pub fn zip(texts: &[(String, String)]) -> anyhow::Result<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in texts {
        writer.start_file(name, zip::write::SimpleFileOptions::default())?;
        writer.write_all(text.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}
