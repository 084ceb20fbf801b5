//! What the grader needs of the operating system, and Prolog cannot do safely: its own libraries
//! crash on a file name that is not UTF-8.

#[cfg(target_os = "linux")]
mod confinement;
pub mod staging;
pub mod zipping;

#[cfg(target_os = "linux")]
pub use confinement::confine_thread;

#[cfg(not(target_os = "linux"))]
pub fn confine_thread(_: &[String], _: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("only Linux has Landlock")
}
