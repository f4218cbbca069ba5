//! Two additions to a file's text before Lua compiles it. Every line keeps its number.
//!
//! - Each function, loop and `goto` calls `pace`, since only they can make a call long. Counting
//!   instructions slows Lua by a third, so it starts only once a call has passed many of those.
//! - `a ^ b` becomes `(power(a, b))`, since the system's `pow` differs in the last bit.

/// Those that are no value, and so can't begin an operand.
const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "for", "function", "goto", "if", "in", "local",
    "not", "or", "repeat", "return", "then", "until", "while",
];

/// Lua refuses an expression that nests deeper.
const DEEPEST: usize = 200;

/// A chunk that takes `pace` and `power`, and returns a function that does what `text` does.
/// It means nothing unless `text` compiles.
pub(super) fn rewrite(text: &str) -> String {
    // A script that could name `pace` could hide it behind a local.
    let mut prefix = String::from("pronk_");
    for count in 0.. {
        if !text.contains(&prefix) {
            break;
        }
        prefix = format!("pronk{count}_");
    }
    let pace = format!(" {prefix}pace(); ");
    let power = format!(" ({prefix}power(");
    let tokens = Tokens::new(text);
    // Each is a range of bytes, and what takes its place.
    let mut edits: Vec<(usize, usize, &str)> = Vec::new();
    let mut in_function_head = false;
    for (index, token) in tokens.list.iter().enumerate() {
        match token.text {
            "function" => in_function_head = true,
            ")" if std::mem::take(&mut in_function_head) => edits.push(token.after(&pace)),
            "do" | "repeat" => edits.push(token.after(&pace)),
            "goto" => edits.push(token.before(&pace)),
            _ => {}
        }
        if let Some((caret, last)) = tokens.power_from(index) {
            edits.push(token.before(&power));
            edits.push((caret.start, caret.start + 1, ","));
            edits.push(last.after("))"));
        }
    }
    // The sort is stable, so an operand closes before a `goto` that follows it at once.
    edits.sort_by_key(|&(start, end, _)| (start, end));

    let mut chunk = format!("local {prefix}pace, {prefix}power = ... return function(...) ");
    let mut copied = 0;
    for (start, end, new) in edits {
        // Edits overlap only in a text that doesn't compile.
        chunk.extend([text.get(copied..start).unwrap_or_default(), new]);
        copied = end;
    }
    chunk + &text[copied..] + "\nend"
}

#[derive(Clone, Copy)]
struct Token<'a> {
    start: usize,
    text: &'a str,
    /// The index of the bracket that closes it, or else its own.
    last: usize,
}

impl Token<'_> {
    fn before(self, new: &str) -> (usize, usize, &str) {
        (self.start, self.start, new)
    }

    fn after(self, new: &str) -> (usize, usize, &str) {
        let end = self.start + self.text.len();
        (end, end, new)
    }

    fn is_string(self) -> bool {
        self.text.len() > 1 && self.text.starts_with(['"', '\'', '['])
    }

    fn is_name(self) -> bool {
        self.text
            .starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && !KEYWORDS.contains(&self.text)
    }

    fn is_number(self) -> bool {
        starts_number(self.text.as_bytes())
    }
}

struct Tokens<'a> {
    list: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        let mut list: Vec<Token> = Vec::new();
        let mut open = Vec::new();
        let mut start = 0;
        while start < text.len() {
            let end = text.ceil_char_boundary(start + token_length(&text.as_bytes()[start..]));
            let text = &text[start..end];
            let last = list.len();
            match text {
                "(" | "[" | "{" => open.push(last),
                ")" | "]" | "}" => open.pop().into_iter().for_each(|at| list[at].last = last),
                _ => {}
            }
            if !text.starts_with("--") && !text.starts_with(char::is_whitespace) {
                list.push(Token { start, text, last });
            }
            start = end;
        }
        Self { list }
    }

    fn text(&self, index: usize) -> &str {
        self.list.get(index).map_or("", |token| token.text)
    }

    /// If the base of a power begins here: its `^`, and the last token of its exponent.
    fn power_from(&self, index: usize) -> Option<(Token<'a>, Token<'a>)> {
        // No statement begins with a power, so a token that follows a value is part of that value.
        let before = self.list[index.checked_sub(1)?];
        let ends_value = before.is_name() || before.is_string();
        if ends_value || matches!(before.text, ")" | "]" | "}" | "." | ":") {
            return None;
        }
        let caret = self.operand_end(index)?;
        // `^` groups to the right, and its exponent may have a sign.
        let mut end = caret;
        for _ in 0..DEEPEST {
            if self.text(end) != "^" {
                break;
            }
            end += 1;
            while matches!(self.text(end), "-" | "not" | "#" | "~") {
                end += 1;
            }
            end = self.operand_end(end)?;
        }
        (end > caret).then(|| (self.list[caret], self.list[end - 1]))
    }

    /// The index after the value that begins here, with its fields, indexes and calls.
    /// `None` also for a function that is written out: it is no number, so Lua's own `^` will do.
    fn operand_end(&self, index: usize) -> Option<usize> {
        let first = self.list.get(index)?;
        let mut end = first.last + 1;
        if first.is_string() || first.is_number() || matches!(first.text, "{" | "...") {
            return Some(end);
        }
        if !first.is_name() && first.text != "(" {
            return None;
        }
        while let Some(next) = self.list.get(end) {
            end = match next.text {
                "." | ":" => end + 2,
                "(" | "[" | "{" => next.last + 1,
                _ if next.is_string() => end + 1,
                _ => break,
            };
        }
        (end <= self.list.len()).then_some(end)
    }
}

fn starts_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

/// Of the token, comment or space with which `text` begins. It follows Lua's `llex.c`.
fn token_length(text: &[u8]) -> usize {
    let until = |ends: &dyn Fn(usize) -> bool| (1..text.len()).find(|&at| ends(at));
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let length = match *text {
        [b'-', b'-', ..] => long_bracket_length(&text[2..])
            .map(|length| 2 + length)
            .or_else(|| until(&|at| matches!(text[at], b'\n' | b'\r'))),
        [b'[', ..] => long_bracket_length(text).or(Some(1)),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while at < text.len() && text[at] != quote {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            Some(at + 1)
        }
        _ if starts_number(text) => {
            let is_hex = matches!(text, [b'0', b'x' | b'X', ..]);
            let exponent = if is_hex { b'p' } else { b'e' };
            until(&|at| match text[at] {
                b'+' | b'-' => text[at - 1].to_ascii_lowercase() != exponent,
                byte => !is_word(byte) && byte != b'.',
            })
        }
        [b'.', b'.', b'.', ..] => Some(3),
        [b'.', b'.', ..] | [b':', b':', ..] => Some(2),
        [first, ..] if is_word(first) => until(&|at| !is_word(text[at])),
        _ => Some(1),
    };
    length.unwrap_or(text.len())
}

/// Of the `[==[ ... ]==]` with which `text` begins, if it does.
fn long_bracket_length(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"[")?;
    let level = rest.iter().take_while(|&&byte| byte == b'=').count();
    let body = rest[level..].strip_prefix(b"[")?;
    let closing = [b"]", &rest[..level], b"]"].concat();
    let end = body.windows(closing.len()).position(|part| part == closing);
    Some(end.map_or(text.len(), |end| end + 2 * closing.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Without the first line's head and the last line, and with short names.
    fn body(text: &str) -> String {
        let chunk = rewrite(text);
        let (_, body) = chunk.split_once("function(...) ").unwrap();
        let body = body.strip_suffix("\nend").unwrap();
        body.replace(" pronk_pace(); ", "@")
            .replace(" (pronk_power(", "P(")
            .replace("))", ")")
    }

    #[test]
    fn all_that_can_repeat_keeps_pace_but_strings_and_comments_stay() {
        for (text, wanted) in [
            ("function a.b:c(d) end", "function a.b:c(d)@ end"),
            ("while f() do end", "while f() do@ end"),
            (
                "repeat until x ::a:: goto a",
                "repeat@ until x ::a:: @goto a",
            ),
            (
                "x = 'do\\' do' -- do\rdo end",
                "x = 'do\\' do' -- do\rdo@ end",
            ),
            (
                "x = [=[ ]] do ]=] --[[\ndo ]] do end",
                "x = [=[ ]] do ]=] --[[\ndo ]] do@ end",
            ),
            ("x = todo.done 'é'", "x = todo.done 'é'"),
        ] {
            assert_eq!(body(text), wanted);
        }
        assert!(rewrite("local pronk_pace do end").contains("do pronk0_pace()"));
    }

    #[test]
    fn a_power_takes_just_its_operands() {
        for (text, wanted) in [
            ("x = -a^2 + 1 y = 3", "x = -P(a,2) + 1 y = 3"),
            (
                "x = a.b[1]:c'd'^-e.f{} z()",
                "x = P(a.b[1]:c'd',-e.f{}) z()",
            ),
            ("x = a ^ b ^ c .. d", "x = P(a , P(b , c)) .. d"),
            ("x = 1e-3^0xe-1", "x = P(1e-3,0xe)-1"),
            ("x = (a^.5 )^#t", "x = P((P(a,.5) ),#t)"),
            ("while 1 < a^(b)do end", "while 1 < P(a,(b))do@ end"),
        ] {
            assert_eq!(body(text), wanted);
        }
    }
}
