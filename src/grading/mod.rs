//! What the grader needs of the operating system, and Prolog cannot do safely: its own libraries
//! crash on a file name that is not UTF-8.

#[cfg(target_os = "linux")]
mod confinement;
pub mod staging;

use std::io::{Cursor, Write};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

#[cfg(target_os = "linux")]
pub use confinement::confine_thread;

#[cfg(not(target_os = "linux"))]
pub fn confine_thread(_: &[String], _: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("only Linux has Landlock")
}

/// The CPU seconds and the resident bytes of a process. `None` if it has ended.
pub fn usage(process: u32) -> Option<(f64, u64)> {
    let (mut system, process) = (System::new(), Pid::from_u32(process));
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, wanted);
    system.process(process).map(|own| (own.accumulated_cpu_time() as f64 / 1000.0, own.memory()))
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
