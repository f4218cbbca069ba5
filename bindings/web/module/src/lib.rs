//! The module of an exported page. JavaScript writes a request into the mailbox as JSON, calls
//! [`answer`], and reads the reply from the same place.

use pronk::unstable::Page;
use std::cell::RefCell;

thread_local! {
    static MAILBOX: RefCell<Vec<u8>> = RefCell::default();
    static PAGE: RefCell<Option<Page>> = RefCell::default();
}

/// Gives the mailbox this length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn mailbox(length: usize) -> *mut u8 {
    MAILBOX.with_borrow_mut(|mailbox| {
        mailbox.resize(length, 0);
        mailbox.as_mut_ptr()
    })
}

/// Puts the reply in place of the request, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    MAILBOX.with_borrow_mut(|mailbox| {
        *mailbox = PAGE.with_borrow_mut(|page| Page::answer(page, mailbox));
        mailbox.len()
    })
}
