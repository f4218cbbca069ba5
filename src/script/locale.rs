//! Keeps the host's locale away from scripts.
//!
//! Lua asks the C library to compare strings, change their case, and read and write numbers. In a
//! host that has called `setlocale`, `"a" < "B"` could be true, and `0.5 .. ""` could be `"0,5"`.

/// The C locale, which a thread can work in without disturbing the others.
#[cfg(unix)]
pub(super) struct PlainLocale(libc::locale_t);

#[cfg(unix)]
impl PlainLocale {
    pub fn new() -> Option<Self> {
        // SAFETY: the name is a C string. Categories outside the mask come from the C locale too.
        let locale =
            unsafe { libc::newlocale(libc::LC_CTYPE_MASK, c"C".as_ptr(), std::ptr::null_mut()) };
        (!locale.is_null()).then(|| Self(locale))
    }

    /// `work` must not unwind.
    #[inline]
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        // SAFETY: the locale lives as long as `self`.
        let hosts = unsafe { libc::uselocale(self.0) };
        let result = work();
        // SAFETY: this is the locale that the thread was using.
        unsafe { libc::uselocale(hosts) };
        result
    }
}

#[cfg(unix)]
impl Drop for PlainLocale {
    fn drop(&mut self) {
        // SAFETY: no thread uses the locale outside `during`.
        unsafe { libc::freelocale(self.0) };
    }
}

/// The C locale, which a thread can work in without disturbing the others.
#[cfg(windows)]
pub(super) struct PlainLocale;

#[cfg(windows)]
impl PlainLocale {
    pub fn new() -> Option<Self> {
        Some(Self)
    }

    /// `work` must not unwind.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        use std::ffi::{CStr, c_int};
        const ENABLE_PER_THREAD_LOCALE: c_int = 1;
        unsafe extern "C" {
            fn _configthreadlocale(mode: c_int) -> c_int;
        }
        // SAFETY: asking always gives a name, which is copied before the next call replaces it.
        unsafe {
            let hosts = CStr::from_ptr(libc::setlocale(libc::LC_ALL, std::ptr::null()));
            if hosts == c"C" {
                return work();
            }
            let hosts = hosts.to_owned();
            let mode = _configthreadlocale(ENABLE_PER_THREAD_LOCALE);
            libc::setlocale(libc::LC_ALL, c"C".as_ptr());
            let result = work();
            libc::setlocale(libc::LC_ALL, hosts.as_ptr());
            _configthreadlocale(mode);
            result
        }
    }
}

/// WebAssembly's C library has no other locale.
#[cfg(target_os = "wasi")]
pub(super) struct PlainLocale;

#[cfg(target_os = "wasi")]
impl PlainLocale {
    pub fn new() -> Option<Self> {
        Some(Self)
    }

    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
