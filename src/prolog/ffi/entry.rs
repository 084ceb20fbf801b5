//! The symbols that `use_foreign_library/1` and `unload_foreign_library/1` call.

use std::ffi::c_int;

use swipl::fli::{PL_VERSION_SYSTEM, PL_version_info, PLVERSION};

use super::Frame;

/// # Safety
/// Only Prolog may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn install() {
    stay_in_memory();
    // SAFETY: it only reads a number, in the same way in every version.
    let running = unsafe { PL_version_info(PL_VERSION_SYSTEM as c_int) };
    // SAFETY: Prolog calls this from a foreign predicate, whose frame is open.
    unsafe { Frame::within(|frame| crate::prolog::install::install(frame, PLVERSION, running)) }
}

/// # Safety
/// Only Prolog may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uninstall() {
    // SAFETY: Prolog calls this from a foreign predicate, whose frame is open.
    unsafe { Frame::within(crate::prolog::install::uninstall) }
}

/// Pins this library, because open searches, blobs and exit hooks outlive its unloading.
#[cfg(unix)]
fn stay_in_memory() {
    // SAFETY: the fields may be null, and `dladdr` sets them to the name of this loaded library.
    unsafe {
        let mut library: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(install as *const _, &mut library);
        libc::dlopen(library.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
    }
}

#[cfg(windows)]
fn stay_in_memory() {
    use windows_sys::Win32::System::LibraryLoader::*;
    let flags = GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS;
    // SAFETY: with these flags the name is an address in the library, and the handle goes to a local.
    unsafe { GetModuleHandleExW(flags, install as *const _, &mut std::ptr::null_mut()) };
}
