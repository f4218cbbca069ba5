//! Whether two names are likely to have been meant as one.

use crate::error::plain_name;

/// A shorter name with one letter changed is more likely another word than a slip.
const SHORTEST_MISTYPED: usize = 4;

pub(super) fn is_slip(one: &str, other: &str) -> bool {
    let plain = [plain_name(one), plain_name(other)];
    if plain[0] == plain[1] {
        return !plain[0].is_empty();
    }
    if strsim::damerau_levenshtein(&plain[0], &plain[1]) > 1 {
        return false;
    }
    let is_one_of_a_series =
        series(one) == series(other) && series(one) != one && series(other) != other;
    let shortest = plain[0].len().min(plain[1].len());
    let is_changed_letter = strsim::hamming(&plain[0], &plain[1]) == Ok(1);
    let is_other_word = shortest < SHORTEST_MISTYPED && (is_changed_letter || shortest < 2);
    !is_one_of_a_series && !is_other_word
}

/// A name without the number or the letter that tells it from its fellows, as in `key2` or
/// `door_b`.
fn series(name: &str) -> &str {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match stem.rsplit_once(['_', '-', ' ']) {
        Some((start, end)) if end.len() <= 1 => start,
        _ => stem,
    }
}
