//! Opaque values: Prolog holds Rust values as blobs, and Rust holds Prolog terms as records.

use std::any::Any;
use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::{Arc, OnceLock};

use swipl::fli::*;

use super::{Failed, Frame, Term, succeeded};

/// A blob holds the address of a `Box<Shared>`, which is freed when Prolog collects the blob.
type Shared = Arc<dyn Any + Send + Sync>;

fn blob_type() -> *mut PL_blob_t {
    static ADDRESS: OnceLock<usize> = OnceLock::new();
    let make = || {
        // SAFETY: each field is a number, a pointer or an optional function, and so may be zero.
        let mut kind: PL_blob_t = unsafe { std::mem::zeroed() };
        (kind.magic, kind.name) = (PL_BLOB_MAGIC as _, c"skysudoku".as_ptr());
        kind.release = Some(release);
        Box::into_raw(Box::new(kind)) as usize
    };
    *ADDRESS.get_or_init(make) as *mut PL_blob_t
}

unsafe extern "C" fn release(blob: atom_t) -> c_int {
    // SAFETY: Prolog calls this once for each blob of our type, whose bytes `Frame::blob` wrote.
    unsafe {
        let address = PL_blob_data(blob, null_mut(), null_mut()).cast::<*mut Shared>();
        drop(Box::from_raw(address.read_unaligned()));
    }
    1
}

impl<'frame> Frame<'frame> {
    pub fn blob(self, value: Shared) -> Result<Term<'frame>, Failed> {
        let mut address = Box::into_raw(Box::new(value));
        // SAFETY: Prolog copies the bytes of the address, and the type lasts for ever.
        self.make(|term| unsafe {
            PL_unify_blob(term, (&raw mut address).cast(), size_of::<usize>(), blob_type())
        })
    }

    /// `record` must come from [`Term::record`].
    pub(in crate::prolog) fn recorded(self, record: &[u8]) -> Result<Term<'frame>, Failed> {
        succeeded(!record.is_empty())?;
        // SAFETY: Prolog reads back just the bytes that it wrote.
        self.make(|term| unsafe { PL_recorded_external(record.as_ptr().cast(), term) })
    }
}

impl Term<'_> {
    pub fn blob<T: Any + Send + Sync>(self) -> Option<Arc<T>> {
        let (mut bytes, mut kind) = (null_mut(), null_mut());
        // SAFETY: it takes any term and null for the length, and writes to locals.
        succeeded(unsafe { PL_get_blob(self.handle, &mut bytes, null_mut(), &mut kind) }).ok()?;
        // SAFETY: a blob of our type holds the address of a box, which this term keeps alive.
        let shared = (kind == blob_type())
            .then(|| unsafe { &*bytes.cast::<*mut Shared>().read_unaligned() });
        shared?.clone().downcast().ok()
    }

    /// This term serialized as bytes, which can be kept, compared and freed without Prolog.
    pub fn record(self) -> Result<Arc<[u8]>, Failed> {
        let mut length = 0;
        // SAFETY: it takes any term, and writes a length to a local.
        let record = unsafe { PL_record_external(self.handle, &mut length) };
        succeeded(!record.is_null())?;
        // SAFETY: Prolog has just given `length` bytes, which are copied before they are freed.
        unsafe {
            let copy = Arc::from(std::slice::from_raw_parts(record.cast::<u8>(), length));
            PL_erase_external(record);
            Ok(copy)
        }
    }
}
