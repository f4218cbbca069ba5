//! A script's text as words, strings and signs.

/// Each with its line, and without the comments. A string keeps its quotes.
pub(super) fn tokens(mut text: &str) -> Vec<(&str, usize)> {
    let mut tokens = Vec::new();
    let mut line = 1;
    while !text.is_empty() {
        let (token, rest) = text.split_at(token_length(text));
        if !token.starts_with("--") && !token.starts_with(char::is_whitespace) {
            tokens.push((token, line));
        }
        line += token.matches('\n').count();
        text = rest;
    }
    tokens
}

pub(super) fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The bytes in the word, string, comment or sign that `text` starts with.
fn token_length(text: &str) -> usize {
    let end_of = |closing: &str| {
        text.find(closing)
            .map_or(text.len(), |start| start + closing.len())
    };
    if let Some(rest) = text.strip_prefix("--").unwrap_or(text).strip_prefix('[') {
        let after_level = rest.trim_start_matches('=');
        if after_level.starts_with('[') {
            return end_of(&format!("]{}]", &rest[..rest.len() - after_level.len()]));
        }
    }
    if text.starts_with("--") {
        return end_of("\n");
    }
    if ["==", "~=", ".."].iter().any(|sign| text.starts_with(sign)) {
        return 2;
    }
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut letters = text.char_indices();
    match letters.next() {
        Some((_, quote @ ('"' | '\''))) => {
            while let Some((index, letter)) = letters.next() {
                if letter == quote {
                    return index + 1;
                } else if letter == '\\' {
                    letters.next();
                }
            }
            text.len()
        }
        Some((_, first)) if !is_in_word(first) => first.len_utf8(),
        _ => text
            .find(|letter| !is_in_word(letter))
            .unwrap_or(text.len()),
    }
}
