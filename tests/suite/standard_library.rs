//! The sandbox's standard functions, compared with those of the real Lua 5.4 that it runs on.

use crate::support::{Dice, FLAT, Game, PLAIN, effort};
use pronk::{Error, Input, Project};

/// Describes values, using only what both sides have.
/// Floats lose the last bits, which `libm` may change.
const SHOW: &str = r#"
local function describe(value, depth)
  if math.type(value) == "float" then return value ~= value and "nan" or ("%.12g float"):format(value) end
  if type(value) == "string" then return "'" .. value .. "'" end
  if type(value) == "function" then return "function" end
  if type(value) ~= "table" then return tostring(value) end
  local text = "{"
  for index = -2, depth < 2 and 8 or -3 do text = text .. describe(value[index], depth + 1) .. " " end
  return text .. "}"
end
local function show(...)
  local text = "gave"
  for index = 1, select('#', ...) do text = text .. " " .. describe((select(index, ...)), 0) end
  return text
end
"#;

fn load(source: &str) -> Result<Game, Error> {
    Game::load(
        Project::embedded().with_file("case.lua", source),
        &format!("{PLAIN}scripts: [case.lua]"),
        FLAT,
        60,
    )
}

/// The message of the error that a script raises, as it loads or in its first tick.
fn message_of(source: &str) -> String {
    load(source)
        .and_then(|mut game| game.step(Input::default()))
        .expect_err(source)
        .message()
        .to_owned()
}

/// What a function returns in real Lua, or its error without the place.
fn real_outcome(lua: &mlua::Lua, function: &mlua::Function, argument: u64) -> String {
    let pcall: mlua::Function = lua.globals().get("pcall").unwrap();
    let (_, text): (bool, mlua::LuaString) = pcall.call((function, argument)).unwrap();
    let text = text.to_string_lossy();
    text.strip_prefix("real:")
        .map_or(text.as_str(), |rest| rest.split_once(": ").unwrap().1)
        .to_owned()
}

/// Leaves out addresses, the names of variables, and whether a nil was given or missing.
fn comparable(text: &str) -> String {
    let mut text = text.lines().next().unwrap_or("").replace("no value", "nil");
    while let Some(start) = text.find(": 0x") {
        let digits = text[start + 4..]
            .bytes()
            .take_while(u8::is_ascii_hexdigit)
            .count();
        text.replace_range(start..start + 4 + digits, "");
    }
    text.split(" (local ").next().unwrap().to_owned()
}

/// Every function that a script can reach, so that a new replacement is compared too.
fn function_names() -> Vec<String> {
    let listing = r#"local names = ""
        for name, value in pairs(_G) do
          if type(value) == "function" then names = names .. " " .. name end
          if type(value) == "table" and name ~= "_G" then
            for inner, member in pairs(value) do
              if type(member) == "function" then names = names .. " " .. name .. "." .. inner end
            end
          end
        end
        error(names, 0)"#;
    message_of(listing)
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

/// Whether this is one of the differences that the manual lists.
fn is_documented(name: &str, arguments: &[&str], real: &str) -> bool {
    let is_text = |place: usize| {
        arguments
            .get(place)
            .is_some_and(|argument| argument.starts_with('\''))
    };
    let is_table = arguments.first().is_some_and(|first| first.contains('{'));
    match name {
        "next" => real.contains("invalid key"),
        "pairs" => !is_table,
        "getmetatable" | "table.unpack" | "table.move" | "ipairs" => is_text(0),
        "string.find" => arguments
            .get(1)
            .is_some_and(|wanted| wanted.contains(['%', '.', '-', '^'])),
        _ => false,
    }
}

#[test]
fn every_function_takes_any_arguments_as_the_real_one_does() {
    let numbers = [
        "1", "2", "3", "0", "-1", "5", "2.0", "0.5", "'2'", "'0x3'", "nil",
    ];
    let texts = [
        "'b'", "'abcb'", "''", "'%d|%5s'", "'%q%%%s'", "'%.2f'", "12",
    ];
    let tables = [
        "{}",
        "{ 3, 1, 2 }",
        "{ 'b', 'a' }",
        "setmetatable({}, { __index = { 7, 8 }, __len = function() return 2 end })",
    ];
    let others = ["nil", "false", "true", "function(a, b) return a > b end"];
    let kinds: [&[&str]; 4] = [&numbers, &texts, &tables, &others];
    let names = function_names();
    assert!(names.len() > 50, "{names:?}");
    let mut differences = Vec::new();
    // `print` and `require` have tests of their own, and the other two are how results get out.
    for name in names
        .iter()
        .filter(|name| !["print", "require", "error", "assert"].contains(&name.as_str()))
    {
        let mut dice = Dice(effort("PRONK_LIBRARY_SEED", 1));
        let mut cases = Vec::new();
        for _ in 0..400 {
            let mut arguments = Vec::new();
            for place in 0..dice.below(6) {
                let usual = match name.split('.').next().unwrap() {
                    "string" | "utf8" if place == 0 => kinds[1],
                    "math" => kinds[0],
                    _ if place == 0 => kinds[2],
                    _ => kinds[0],
                };
                let kind = if dice.chance(0.6) {
                    usual
                } else {
                    dice.pick(&kinds)
                };
                arguments.push(dice.pick(kind));
            }
            cases.push(arguments);
        }
        let mut source = format!("{SHOW} local cases = {{\n");
        for arguments in &cases {
            let (first, rest) = arguments.split_first().unwrap_or((&"nil", &[]));
            let list: Vec<&str> = ["first"]
                .iter()
                .chain(rest)
                .take(arguments.len())
                .copied()
                .collect();
            let call = format!("{name}({})", list.join(", "));
            source += &format!(
                "function() local first = {first}; return show({call}) .. show(first) end,\n"
            );
        }
        source += "}\n";
        let lua = mlua::Lua::new();
        let real = format!("{source} return function(index) return cases[index]() end");
        let real = lua.load(real).set_name("=real").eval().unwrap();
        let hook = "on_event = function(c, s, p, name, index) error(cases[index](), 0) end";
        let mut game = load(&format!("{source} return {{ {hook} }}")).unwrap();
        for (index, arguments) in (1..).zip(&cases) {
            game.state.send("case", index as f64).unwrap();
            let found = comparable(game.step(Input::default()).unwrap_err().message());
            let wanted = comparable(&real_outcome(&lua, &real, index));
            // A width pads a value's text, which is longer with its address.
            let is_padded = arguments.first() == Some(&"'%d|%5s'")
                && found.starts_with("gave")
                && wanted.starts_with("gave");
            let has_address = arguments
                .iter()
                .any(|argument| argument.contains(['{', '(']));
            let is_unordered = name == "next"
                && found.contains("no fixed order")
                && wanted.contains("invalid key");
            let may_differ = is_documented(name, arguments, &wanted)
                || (is_padded && has_address)
                || is_unordered;
            if found != wanted && !may_differ {
                differences.push(format!(
                    "{name}({}):\n  {found}\n  {wanted}",
                    arguments.join(", ")
                ));
                break;
            }
        }
    }
    assert!(
        differences.is_empty(),
        "the sandbox, then Lua:\n{}",
        differences.join("\n")
    );
}

/// Each is a setup, and then a function's body that changes nothing in the setup.
const PROGRAMS: &[(&str, &str)] = &[
    (
        "local V = {} local a = setmetatable({ x = 3 }, V) V.__index = V function V:size() return self.x end",
        "return a:size()",
    ),
    (
        "local V = {} local a = setmetatable({}, V) V.__eq = function() return true end",
        "return a == setmetatable({}, V)",
    ),
    (
        "local V = {} local a = setmetatable({}, V)",
        "return getmetatable(a) == V, getmetatable(setmetatable({}, V)) == V",
    ),
    (
        "local a = {}",
        "return getmetatable(a), getmetatable(math), getmetatable(1)",
    ),
    (
        "local V = { __metatable = false } local a = setmetatable({}, V)",
        "return getmetatable(a), getmetatable(setmetatable({}, V))",
    ),
    (
        "local V = { __metatable = 1 }",
        "return setmetatable(setmetatable({}, V), {})",
    ),
    (
        "",
        "local V = {} local a = setmetatable({}, V) V.__len = function() return 4 end local n = #a V.__len = nil return n, #a",
    ),
    (
        "local A = { x = 1 } A.__index = A local B = setmetatable({}, A) B.__index = B",
        "return setmetatable({}, B).x, B.y",
    ),
    (
        "local A = { __index = { __tostring = print, __gc = 1 } } local B = setmetatable({}, A)",
        "return #tostring(setmetatable({}, B)) > 0",
    ),
    (
        "local a = setmetatable({ 1 }, { __index = function(t, k) return k == 2 and t[1] + 1 or nil end })",
        "return a[2], next(a, 1)",
    ),
    (
        "local a = setmetatable({}, { __call = function(_, x) return x end, __concat = function() return 7 end })",
        "return a(2), a .. 1",
    ),
    (
        "local a = setmetatable({}, { __tostring = function() return 'it' end })",
        "return tostring(a), ('%s'):format(a)",
    ),
    (
        "local a = setmetatable({}, { __tostring = function() return {} end })",
        "return tostring(a)",
    ),
    (
        "local a = setmetatable({}, { __name = 'Point' })",
        "return tostring(a):sub(1, 5), math.sin(a)",
    ),
    (
        "local a = setmetatable({}, { __pairs = function() return ipairs({ 5, 6 }) end })",
        "local n = 0 for _, v in pairs(a) do n = n + v end return n",
    ),
    (
        "local a = { 1, x = 2, [true] = 4, [false] = 8, [0.5] = 16 }",
        "local n = 0 for _, v in next, a do n = n + v end return n",
    ),
    (
        "local a = { 1, x = 2, [true] = 4, [false] = 8, [0.5] = 16 }",
        "local n = 0 for _, v in pairs(a) do n = n + v end return n",
    ),
    (
        "",
        "local t, n = { 1, 2, a = 1, b = 2, c = 3 }, 0 for k in next, t do t[k] = nil next(t) n = n + 1 end return n, next(t)",
    ),
    (
        "",
        "local t, n = { a = 1, b = 2, c = 3 }, 0 for _ in pairs(t) do t.a, t.b, t.c = nil n = n + 1 end return n",
    ),
    (
        "local step, a = pairs({ 4, 5 })",
        "return step(a, 1), step({ 6 })",
    ),
    (
        "local a = { 4, 5, 6 }",
        "return #a, table.concat(a, '-'), table.move(a, 1, 3, 2, {}), table.unpack(a)",
    ),
    ("", "return table.concat({ 1, {}, 3 })"),
    ("", "return table.concat({ 1 }, '', 1, math.maxinteger)"),
    ("", "return table.move({}, -1, math.maxinteger, 1)"),
    ("", "return table.move({}, 1, 3, math.maxinteger)"),
    (
        "",
        "return table.insert(setmetatable({}, { __len = function() return 0.5 end }), 1)",
    ),
    (
        "",
        "local t = {} for i = 1, 40 do t[i] = i * 17 % 41 end table.sort(t) return table.concat(t, ' ')",
    ),
    (
        "",
        "return string.rep('', 1e6), #string.rep('a', 4096), string.find('a)', ')'), string.find('a.b', '.', 1, true)",
    ),
    (
        "",
        "return string.format('%q %q %5.1f %x %c %%p', nil, true, '2.25', 255.0, 65)",
    ),
    (
        "",
        "local n = 0 do local a <close> = setmetatable({}, { __close = function() n = 1 end }) end return n",
    ),
];

#[test]
fn programs_give_what_real_lua_gives_while_loading_and_when_frozen() {
    for (setup, body) in PROGRAMS {
        let source = format!("{SHOW} {setup} local function case() {body} end\n");
        let lua = mlua::Lua::new();
        let real = lua
            .load(format!(
                "{source} return function() return show(case()) end"
            ))
            .set_name("=real")
            .eval()
            .unwrap();
        let wanted = comparable(&real_outcome(&lua, &real, 0));
        for ending in [
            "error(show(case()), 0)",
            "return { on_tick = function() error(show(case()), 0) end }",
        ] {
            assert_eq!(
                comparable(&message_of(&format!("{source} {ending}"))),
                wanted,
                "{setup}\n{body}\n{ending}"
            );
        }
    }
}

#[test]
fn print_writes_what_tostring_gives_with_tabs_between() {
    let folder = crate::support::Folder::with(&format!("{PLAIN}scripts: [case.lua]"), FLAT);
    let source = "local long = ('x'):rep(4000) return { on_tick = function() print(1.0, nil, {}, long, long) print() end }";
    folder.write("case.lua", source);
    let (_, printed) = folder.run("sim -c actor.yaml -l stage.yaml --input 1", 0);
    let long = "x".repeat(4000);
    assert!(
        printed.contains(&format!("1.0\tnil\ttable\t{long}\t{long}\n\n")),
        "{printed}"
    );
}

/// Turkish has a decimal comma, its own order of letters, and another capital for `i`.
#[test]
#[ignore = "needs the package `locales`"]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn the_hosts_locale_changes_nothing() {
    use std::process::Command;
    const INSIDE: &str = "PRONK_TEST_LOCALE";
    if std::env::var_os(INSIDE).is_none() {
        // A locale belongs to the whole process, so the test runs again in one of its own.
        let folder = tempfile::tempdir().unwrap();
        let made = Command::new("localedef")
            .args(["-i", "tr_TR", "-f", "ISO-8859-9"])
            .arg(folder.path().join("tr_TR.ISO-8859-9"))
            .output();
        assert!(
            made.as_ref().is_ok_and(|made| made.status.success()),
            "`localedef` can't make a Turkish locale, which needs the package `locales`: {made:?}"
        );
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command
            .args(["the_hosts_locale_changes_nothing", "--ignored"])
            .env(INSIDE, "1")
            .env("LOCPATH", folder.path())
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{report}");
        return;
    }
    // SAFETY: no other test runs in this process.
    assert!(!unsafe { libc::setlocale(libc::LC_ALL, c"tr_TR.ISO-8859-9".as_ptr()) }.is_null());
    let text = "('%s %s %.1f %s %s %s'):format('a' < 'B', 0.5 .. '', 1.5, tonumber('2,5'), ('i'):upper(), next({ a = 1, B = 1 }))";
    for source in [
        format!("error({text}, 0)"),
        format!("return {{ on_tick = function() error({text}, 0) end }}"),
    ] {
        assert_eq!(message_of(&source), "false 0.5 1.5 nil I B");
    }
    let hosts: String = mlua::Lua::new().load("return 0.5 .. ''").eval().unwrap();
    assert_eq!(hosts, "0,5", "the host keeps its locale");
}
