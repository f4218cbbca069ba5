//! Reads the few kinds of declaration that cbindgen writes for this crate, and says them again in
//! C#.

use std::fmt::Write;

/// Pronk.cs has a quicker way with these than one entry at a time.
const COPIED_BY_THE_BINDING: [&str; 2] = ["Line", "Image"];
/// Arrays that are never null or empty in Pronk.cs.
const READ_IN_EVERY_TICK: [&str; 2] = ["actors", "inputs"];

/// The header without comments, directives or C++, with one declaration to an entry and no
/// semicolons at their ends.
pub fn declarations(header: &str) -> Vec<String> {
    let mut declarations = Vec::new();
    let mut pending = String::new();
    for line in header.lines() {
        if ["#", "extern", "}  //"]
            .iter()
            .any(|start| line.starts_with(start))
        {
            continue;
        }
        let code = line.split("//").next().unwrap().trim();
        pending = format!("{pending} {code}").trim().to_owned();
        if pending.ends_with(';') && pending.contains('{') == pending.contains('}') {
            pending.pop();
            declarations.push(std::mem::take(&mut pending));
        }
    }
    assert_eq!(pending, "", "the header ends within a declaration");
    declarations
}

/// A field, a parameter or a function's result, such as `const char *name`.
struct Typed<'a> {
    constant: bool,
    base: &'a str,
    stars: usize,
    name: &'a str,
}

impl<'a> Typed<'a> {
    fn read(text: &'a str) -> Self {
        let words: Vec<&str> = text
            .split([' ', '*'])
            .filter(|word| !matches!(*word, "" | "const"))
            .collect();
        let [.., base, name] = words[..] else {
            panic!("`{text}` lacks a type or a name");
        };
        Self {
            constant: text.trim_start().starts_with("const "),
            base,
            stars: text.matches('*').count(),
            name,
        }
    }

    /// The C# type of what is left with this many stars.
    fn csharp(&self, stars: usize, lent: &[&str]) -> String {
        let name = match self.base {
            _ if stars > 0 => "IntPtr",
            "bool" | "double" => self.base,
            "char" | "uint8_t" => "byte",
            "int32_t" => "int",
            "uint32_t" => "uint",
            "uint64_t" => "ulong",
            "size_t" => "UIntPtr",
            other => other.strip_prefix("Pronk").expect(other),
        };
        let prefix = if lent.contains(&name) { "Raw" } else { "" };
        format!("{prefix}{name}")
    }
}

fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..].to_lowercase();
    name.split('_').map(capitalised).collect()
}

fn enumeration(name: &str, body: &str) -> String {
    let flags = if name == "Button" { "[Flags] " } else { "" };
    let mut text = format!("{flags}public enum {name}\n{{\n");
    for entry in body.split(',').filter(|entry| !entry.trim().is_empty()) {
        let (constant, value) = entry.trim().split_once(" = ").unwrap();
        let short = pascal_case(constant).replacen(&format!("Pronk{name}"), "", 1);
        writeln!(text, "    {short} = {value},").unwrap();
    }
    text + "}\n"
}

impl Typed<'_> {
    fn is_length(&self) -> bool {
        self.base == "size_t" && self.stars == 0
    }

    /// The C# type of a field that is held in place. Bits for buttons are a plain number in C.
    fn csharp_field(&self, lent: &[&str]) -> String {
        match self.name {
            "button" | "buttons" => "Button".to_owned(),
            _ => self.csharp(0, lent),
        }
    }
}

/// Every field is a plain number, so that a call pins the struct and copies nothing.
/// Properties give the rest.
fn layout(heading: &str, fields: &[Typed], lent: &[&str]) -> String {
    let mut text = format!("[StructLayout(LayoutKind.Sequential)]\n{heading}\n{{\n");
    for field in fields {
        let public = pascal_case(field.name);
        let hidden = public[..1].to_lowercase() + &public[1..];
        let lines = match (field.base, field.stars) {
            ("bool", 0) => format!("byte {hidden};\n    public bool {public} => {hidden} != 0;"),
            ("char", 1) => {
                format!("IntPtr {hidden};\n    public string {public} => Utf8.Read({hidden});")
            }
            ("size_t", 0) => {
                format!("UIntPtr {hidden};\n    public int {public} => (int){hidden};")
            }
            (_, 0) => format!("public {} {public};", field.csharp_field(lent)),
            _ => format!("public IntPtr {public};"),
        };
        writeln!(text, "    {lines}").unwrap();
    }
    text + "}\n"
}

/// What a game sees of a struct that has strings, lines or arrays on loan.
fn copy_of(name: &str, fields: &[Typed], lent: &[&str]) -> String {
    let mut members = String::new();
    let mut copies = String::new();
    for (index, field) in fields.iter().enumerate() {
        if field.is_length() {
            continue;
        }
        let public = pascal_case(field.name);
        let plain = format!("raw.{public}");
        let length = fields.get(index + 1).filter(|next| next.is_length());
        let (kind, value) = match (field.base, length) {
            (_, Some(length)) => array_copy(field, length, lent),
            ("char", _) => ("string".to_owned(), plain),
            ("PronkLine", _) => (
                "Vector[]".to_owned(),
                format!("RawLine.Copy({plain}, old.{public})"),
            ),
            _ => (field.csharp_field(&[]), plain),
        };
        writeln!(members, "    public {kind} {public};").unwrap();
        writeln!(copies, "        {public} = {value},").unwrap();
    }
    let from = format!("internal static {name} From(Raw{name} raw, {name} old) => new {name}");
    format!("public struct {name}\n{{\n{members}    {from}\n    {{\n{copies}    }};\n}}\n")
}

/// The C# type of a pointer that has a length after it, and the expression that copies it.
fn array_copy(field: &Typed, length: &Typed, lent: &[&str]) -> (String, String) {
    let raw = field.csharp(field.stars - 1, lent);
    let (entry, convert) = match raw.strip_prefix("Raw") {
        Some(entry) => (entry, format!("{entry}.From")),
        None if field.base == "char" => ("string", "Utf8.From".to_owned()),
        None => (raw.as_str(), "Loan.Same".to_owned()),
    };
    let span = format!(
        "raw.{}, raw.{}",
        pascal_case(field.name),
        pascal_case(length.name)
    );
    (
        format!("{entry}[]"),
        format!("Loan.Copy<{raw}, {entry}>({span}, {convert})"),
    )
}

/// A struct with pointers in it joins `lent`, and stays out of a game's sight.
fn structure<'a>(name: &'a str, body: &str, lent: &mut Vec<&'a str>) -> String {
    let fields: Vec<Typed> = body.trim().split_terminator(';').map(Typed::read).collect();
    if fields
        .iter()
        .all(|field| field.stars == 0 && field.base != "PronkLine")
    {
        return layout(&format!("public partial struct {name}"), &fields, lent);
    }
    lent.push(name);
    let raw = layout(&format!("partial struct Raw{name}"), &fields, lent);
    if COPIED_BY_THE_BINDING.contains(&name) {
        return raw;
    }
    raw + &copy_of(name, &fields, lent)
}

fn function(declaration: &str, handles: &[&str], lent: &[&str]) -> String {
    let (result, list) = declaration.trim_end_matches(')').split_once('(').unwrap();
    let result = Typed::read(result);
    let typed: Vec<Typed> = list
        .split(", ")
        .filter(|&text| text != "void")
        .map(Typed::read)
        .collect();
    let mut parameters = Vec::new();
    for (index, parameter) in typed.iter().enumerate() {
        let next = typed.get(index + 1);
        let has_length = next.is_some_and(Typed::is_length);
        let target = parameter.csharp(parameter.stars.saturating_sub(1), lent);
        let kind = match (parameter.base, parameter.stars) {
            (_, 0) => target.clone(),
            ("char", 1) => "byte[]".to_owned(),
            (base, 1) if handles.contains(&base) => "IntPtr".to_owned(),
            // Mono copies an array of structs entry by entry, and only pins one whose first entry
            // it is given.
            (_, 1) if READ_IN_EVERY_TICK.contains(&parameter.name) => format!("ref {target}"),
            // An array of one stands in for a pointer that may be null.
            (_, 1) if parameter.constant => format!("{target}[]"),
            _ if has_length => format!("ref {target}"),
            _ => format!("out {target}"),
        };
        // Left to itself, a `bool` crosses as four bytes.
        let width = if target == "bool" {
            "[MarshalAs(UnmanagedType.U1)] "
        } else {
            ""
        };
        parameters.push(format!("{width}{kind} {}", parameter.name));
    }
    format!(
        "    [DllImport(Library, CallingConvention = Cdecl)]\n    internal static extern {} {}({});\n",
        result.csharp(result.stars, lent),
        result.name,
        parameters.join(", ")
    )
}

/// To go inside a namespace.
pub fn csharp(declarations: &[String]) -> String {
    let mut types = String::new();
    let mut functions = String::new();
    let mut handles = Vec::new();
    let mut lent = Vec::new();
    for declaration in declarations {
        let Some(definition) = declaration.strip_prefix("typedef ") else {
            functions += &function(declaration, &handles, &lent);
            continue;
        };
        let name = definition.rsplit(' ').next().unwrap();
        let Some(body) = definition.split(['{', '}']).nth(1) else {
            handles.push(name);
            continue;
        };
        let name = name.strip_prefix("Pronk").unwrap();
        if definition.starts_with("enum") {
            types += &enumeration(name, body);
        } else {
            types += &structure(name, body, &mut lent);
        }
    }
    let text = format!("{types}static partial class Native\n{{\n{functions}}}\n");
    text.lines().map(|line| format!("    {line}\n")).collect()
}
