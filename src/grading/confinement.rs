//! Keeps a student's program to its own files, with Linux's Landlock and seccomp.

use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    make_bitflags, path_beneath_rules,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// The version of Landlock that we ask for. An older kernel enforces the part that it knows.
const VERSION: ABI = ABI::V6;

/// From now on, this thread and what it starts can read only beneath `readable` and `writable`,
/// write only beneath `writable`, and not call `socket`. A path that does not exist is skipped.
pub fn confine_thread(readable: &[String], writable: &[String]) -> Result<()> {
    restrict_files(readable, writable)?;
    refuse_system_calls()
}

/// The program may not make links or pipes, because the grader reads reports from the same folder.
fn restrict_files(readable: &[String], writable: &[String]) -> Result<()> {
    let writing = make_bitflags!(AccessFs::{
        ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir
    });
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(writable, writing))?
        .restrict_self()?;
    let is_enforced = status.ruleset != RulesetStatus::NotEnforced;
    ensure!(is_enforced, "this kernel or container has no Landlock");
    Ok(())
}

/// Blocks what Landlock misses: sockets, and setting a file's mode, owner, times or xattrs.
fn refuse_system_calls() -> Result<()> {
    use libc::*;
    const FCHMODAT2: c_long = 452;
    const SETXATTRAT: c_long = 463;
    const REMOVEXATTRAT: c_long = 466;
    let access = [SYS_socket, SYS_io_uring_setup, SYS_truncate];
    let metadata = [SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_utimensat];
    let setting = [SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT];
    let removing = [SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT];
    #[cfg(target_arch = "x86_64")]
    let older = [SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [];
    let calls = [&access[..], &metadata, &setting, &removing, &older].concat();
    // The conversion is needed on a 32-bit processor, where system call numbers are not `i64`.
    #[allow(clippy::useless_conversion)]
    let refused = calls.into_iter().map(|call| (i64::from(call), Vec::new()));
    let (otherwise, refusal) = (SeccompAction::Allow, SeccompAction::Errno(EPERM as u32));
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(refused.collect(), otherwise, refusal, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
