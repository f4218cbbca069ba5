//! How a call ends, and the message that a failed one leaves behind.

use pronk::ErrorKind;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PronkStatus {
    /// It worked.
    #[default]
    Ok = 0,
    /// There is no such file or name.
    NotFound = 1,
    /// A file can't be read, or has a mistake in it.
    File = 2,
    /// A script failed while it was running.
    Script = 3,
    /// A null, a closed handle, a NaN, bad UTF-8, a number out of range or an actor that is not in
    /// the game.
    Argument = 4,
    /// A save or a snapshot is damaged, or is another game's.
    Save = 5,
    /// A bug in Pronk. The handle that was in use can only be closed.
    Bug = 6,
}

#[derive(Default)]
struct Report {
    status: PronkStatus,
    message: CString,
    file: Option<CString>,
    line: usize,
}

/// Boxed, so that a call that works returns little.
pub(crate) struct Failure(Box<Report>);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

thread_local! {
    static LAST_FAILURE: RefCell<Report> = RefCell::default();
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl Failure {
    #[cold]
    pub fn new(status: PronkStatus, message: &str) -> Self {
        Self(Box::new(Report {
            status,
            message: c_string(message),
            ..Report::default()
        }))
    }

    #[cold]
    pub fn argument(name: &str, fault: &str) -> Self {
        Self::new(PronkStatus::Argument, &format!("`{name}` {fault}"))
    }
}

impl From<pronk::Error> for Failure {
    #[cold]
    fn from(error: pronk::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::NotFound => PronkStatus::NotFound,
            ErrorKind::File => PronkStatus::File,
            ErrorKind::Script => PronkStatus::Script,
            ErrorKind::Save => PronkStatus::Save,
            _ => PronkStatus::Argument,
        };
        Self(Box::new(Report {
            status,
            message: c_string(&error.to_string()),
            file: error.file().map(c_string),
            line: error.line().unwrap_or(0),
        }))
    }
}

/// Runs the body of a call. No panic gets past it.
pub(crate) fn guarded(work: impl FnOnce() -> Outcome) -> PronkStatus {
    // What a panic leaves half done is behind a poisoned lock, which refuses every later call.
    let Failure(report) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return PronkStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref::<&str>().copied());
            let message = format!("a bug in Pronk: {}", cause.unwrap_or("a panic"));
            Failure::new(PronkStatus::Bug, &message)
        }
    };
    let status = report.status;
    // A host's finalizers may call while their thread is ending, when there is nowhere to keep a
    // message.
    let _ = LAST_FAILURE.try_with(|last| last.replace(*report));
    status
}

/// Why this thread's last failed call failed, with the file, the line and a suggestion.
/// It is never null, and is good until another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_error_message() -> *const c_char {
    let message = LAST_FAILURE.try_with(|last| last.borrow().message.as_ptr());
    message.unwrap_or(c"".as_ptr())
}

/// The file that the message blames, or null.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_error_file() -> *const c_char {
    let file = LAST_FAILURE.try_with(|last| last.borrow().file.as_ref().map(|file| file.as_ptr()));
    file.ok().flatten().unwrap_or_default()
}

/// The line that the message blames, counted from 1, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_error_line() -> usize {
    LAST_FAILURE
        .try_with(|last| last.borrow().line)
        .unwrap_or(0)
}
