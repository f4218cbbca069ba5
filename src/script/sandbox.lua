-- What a script can see, and the freezing of everything that it keeps.
-- Whatever loops here is written in Lua, so that it counts against the instruction budget.
-- In an error, the text after the first line break is the suggestion.

---@type { suggest: fun(typed: string, known: string[]): string, print: fun(text: string), math: table<string, function> }
local native = ...

local raw_metatable, raw_sort = debug.getmetatable, table.sort
local LONGEST_STRING, LONGEST_UNPACK = 4096, 256

--- A frozen table is empty, and reads fall through to its contents here.
---@type table<table, table>
local contents = {}

local function fail(message, help) error(message .. "\n" .. help, 0) end

local function copy(source)
  local result = {}
  for key, value in next, source do result[key] = value end
  return result
end

local function expect(kind, value, name)
  if type(value) == kind then return value end
  local help = type(value) == "userdata" and "`c` and `s` are not tables: name the fields that you need" or "look for a missing value or a misspelt name"
  fail(("`%s` needs a %s, not %s"):format(name, kind, type(value)), help)
end

-- Lua's own order of keys changes from one process to the next.
local function sorted_keys(source)
  local keys, texts = {}, {}
  for key in next, source do
    if type(key) == "number" then
      keys[#keys + 1] = key
    elseif type(key) == "string" then
      texts[#texts + 1] = key
    elseif type(key) ~= "boolean" then
      fail("a table with a " .. type(key) .. " for a key has no fixed order", "use numbers or strings as keys")
    end
  end
  raw_sort(keys)
  raw_sort(texts)
  for index = 1, #texts do keys[#keys + 1] = texts[index] end
  if rawget(source, false) ~= nil then keys[#keys + 1] = false end
  if rawget(source, true) ~= nil then keys[#keys + 1] = true end
  return keys
end

local function ordered_pairs(source, name)
  local store = contents[expect("table", source, name or "pairs")] or source
  local keys, place = sorted_keys(store), {}
  for index = 1, #keys do place[keys[index]] = index end
  return function(_, previous)
    for index = (previous ~= nil and place[previous] or 0) + 1, #keys do
      local key = keys[index]
      if rawget(store, key) ~= nil then return key, source[key] end
    end
    return nil
  end, source, nil
end

-- An address would differ between runs.
local function plain_tostring(value)
  local kind, metatable = type(value), raw_metatable(value)
  local has_address = kind == "table" or kind == "function" or kind == "userdata"
  if has_address and not (metatable and metatable.__tostring) then return kind end
  return tostring(value)
end

local NO_PATTERNS = "a pattern can run for minutes inside one instruction: use `find` with plain text, and `sub`"
local NO_OUTSIDE = "scripts can't reach files, the OS or the clock, so that every run is the same"
local NO_LOADING = "a script is one file: put shared code in a script of its own, and talk to it with `c:emit`"
local NO_CATCHING = "it could catch the error that stops a runaway script: test the condition with `if`"
local NO_RAW = "it could get round the rule that all state is in `s`"
local REASONS = {
  io = NO_OUTSIDE, os = NO_OUTSIDE, collectgarbage = NO_OUTSIDE, warn = "use `print`",
  require = NO_LOADING, package = NO_LOADING, load = NO_LOADING, loadfile = NO_LOADING, dofile = NO_LOADING,
  pcall = NO_CATCHING, xpcall = NO_CATCHING,
  coroutine = "a paused coroutine is state that can't be rewound: count in `s` instead",
  debug = NO_RAW, rawset = NO_RAW, rawget = NO_RAW, rawlen = NO_RAW,
  c = "`c` is the first argument of a hook: write `function(c, s, p)`",
  s = "`s` is the second argument of a hook: write `function(c, s, p)`",
  p = "`p` is the third argument of a hook: write `function(c, s, p)`",
  ["math.random"] = "use `c:random()`, which rewinds with the character",
  ["math.randomseed"] = "use `c:random()`, which rewinds with the character",
  ["string.match"] = NO_PATTERNS, ["string.gmatch"] = NO_PATTERNS, ["string.gsub"] = NO_PATTERNS,
}

--- A metatable that refuses unknown names, and suggests one of `known`.
local function strict(prefix, known, problem)
  return {
    __metatable = false,
    __index = function(_, key)
      local name = prefix .. plain_tostring(key)
      fail(("`%s` %s"):format(name, REASONS[name] and "is not available in scripts" or problem),
        REASONS[name] or native.suggest(plain_tostring(key), sorted_keys(known)))
    end,
  }
end

local libraries = { math = {}, utf8 = copy(utf8), table = { pack = table.pack }, string = {} }

for name in ("abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type ult deg rad"):gmatch("%S+") do
  libraries.math[name] = math[name]
end
for name, exact in next, native.math do
  local label = "math." .. name
  libraries.math[name] = function(first, second)
    return (exact(expect("number", first, label), second and expect("number", second, label) or nil))
  end
end

for name in ("byte char len lower reverse sub upper"):gmatch("%S+") do libraries.string[name] = string[name] end

function libraries.string.rep(text, count, separator)
  if expect("number", count, "string.rep") > LONGEST_STRING then
    fail("`string.rep` would make too long a string", "a string holds at most " .. LONGEST_STRING .. " bytes")
  end
  return (string.rep(text, count, separator))
end

function libraries.string.find(text, wanted, start, plain)
  if not plain and string.find(wanted, "[%^$()%%.[*+?-]") then fail("patterns are not available in scripts", NO_PATTERNS) end
  local first, last = string.find(text, wanted, start, true)
  return first, last
end

function libraries.string.format(format, ...)
  if string.find(string.gsub(format, "%%%%", ""), "%%[-%d]*p") then fail("`%p` is not available in scripts", NO_OUTSIDE) end
  local values = table.pack(...)
  for index = 1, values.n do
    if type(values[index]) ~= "number" then values[index] = plain_tostring(values[index]) end
  end
  return (string.format(format, table.unpack(values, 1, values.n)))
end

function libraries.table.move(source, first, last, to, target)
  target = target or source
  local from, limit, step = 0, last - first, 1
  if to > first then from, limit, step = limit, 0, -1 end
  for offset = from, limit, step do target[to + offset] = source[first + offset] end
  return target
end

function libraries.table.insert(list, ...)
  local count, position, value = #expect("table", list, "table.insert"), ...
  if select("#", ...) == 1 then position, value = count + 1, position end
  if position < 1 or position > count + 1 then fail("`table.insert` got a position outside the list", "use 1 to #list + 1") end
  for index = count, position, -1 do list[index + 1] = list[index] end
  list[position] = value
end

function libraries.table.remove(list, position)
  local count = #expect("table", list, "table.remove")
  position = position or count
  local removed = list[position]
  for index = position, count do list[index] = list[index + 1] end
  return removed
end

function libraries.table.concat(list, separator, first, last)
  local parts = {}
  for index = first or 1, last or #list do parts[#parts + 1] = list[index] end
  return (table.concat(parts, separator))
end

function libraries.table.unpack(list, first, last)
  first, last = first or 1, last or #list
  if last - first >= LONGEST_UNPACK then fail("`table.unpack` got too long a list", "it takes " .. LONGEST_UNPACK .. " values") end
  return table.unpack(list, first, last)
end

-- A merge sort: Lua's own picks pivots by the clock.
function libraries.table.sort(list, before)
  local count, width = #expect("table", list, "table.sort"), 1
  before = before or function(a, b) return a < b end
  while width < count do
    local runs = libraries.table.move(list, 1, count, 1, {})
    for start = 1, count, 2 * width do
      local left, middle, stop = start, start + width, math.min(start + 2 * width - 1, count)
      local right = middle
      for index = start, stop do
        if left < middle and (right > stop or not before(runs[right], runs[left])) then
          list[index], left = runs[left], left + 1
        else
          list[index], right = runs[right], right + 1
        end
      end
    end
    width = 2 * width
  end
end

local globals = {
  assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, type = type, rawequal = rawequal,
  tostring = plain_tostring, _VERSION = _VERSION,
}

function globals.pairs(source) return ordered_pairs(source) end

function globals.next(source, key)
  local step = ordered_pairs(source, "next")
  return step(source, key)
end

function globals.print(...)
  local values = table.pack(...)
  for index = 1, values.n do values[index] = plain_tostring(values[index]) end
  native.print(table.concat(values, "\t"))
end

function globals.getmetatable(value) return type(value) == "table" and getmetatable(value) or nil end

-- The table gets a copy, so that these three can't be added afterwards.
function globals.setmetatable(target, metatable)
  if metatable == nil then return (setmetatable(target, nil)) end
  local own = copy(contents[expect("table", metatable, "setmetatable")] or metatable)
  if own.__gc or own.__mode or own.__close then
    fail("`__gc`, `__mode` and `__close` are not available in scripts", "they run when Lua chooses, outside the budget")
  end
  own.__metatable = own.__metatable or metatable
  return (setmetatable(target, own))
end

local string_methods = setmetatable(copy(libraries.string), strict("string.", libraries.string, "does not exist"))

--- The sandbox's own tables and functions, which freezing must not walk into.
local trusted = {}

local function refuse_change(_, key)
  if type(key) ~= "string" then
    fail("this list can't be changed: outside its state, everything that a script keeps is constant",
      "copy it into a `local` of the hook with `{ table.unpack(list) }`, or keep each number in `state`")
  end
  fail(("`%s` can't be changed here: outside its state, everything that a script keeps is constant"):format(key),
    ("declare `state = { %s = 0 }` and write `s.%s`, or make it a `local` of the hook"):format(key, key))
end

local function freeze_table(target)
  local store, length, old = copy(target), rawlen(target), raw_metatable(target) or {}
  for key in next, store do rawset(target, key, nil) end
  local new, fallback = copy(old), old.__index
  if type(fallback) == "function" and not trusted[fallback] then
    -- The script's own function must see the frozen table, never the store behind it.
    new.__index = function(self, key)
      if store[key] == nil then return fallback(self, key) end
      return store[key]
    end
  else
    new.__index = setmetatable(store, { __index = fallback })
  end
  new.__newindex, new.__metatable = refuse_change, old.__metatable or false
  new.__len = old.__len or function() return length end
  contents[target] = store
  debug.setmetatable(target, new)
end

local sandbox = {}

--- Freezes every table that `root` leads to, and returns every function of the script that it leads to.
---@return function[]
function sandbox.freeze(root)
  local waiting, seen, functions = { root }, { [root] = true }, {}
  local function reach(value)
    if (type(value) == "table" or type(value) == "function") and not (seen[value] or trusted[value] or contents[value]) then
      seen[value], waiting[#waiting + 1] = true, value
    end
  end
  while #waiting > 0 do
    local value = table.remove(waiting)
    if type(value) == "table" then
      for key, item in next, value do reach(key); reach(item) end
      for _, item in next, raw_metatable(value) or {} do reach(item) end
      freeze_table(value)
    elseif debug.getinfo(value, "S").source == "=script" then
      functions[#functions + 1] = value
      for index = 1, debug.getinfo(value, "u").nups do reach((select(2, debug.getupvalue(value, index)))) end
    else
      -- An iterator from `pairs` may be all that leads to its table.
      for index = 1, debug.getinfo(value, "u").nups do
        local name, upvalue = debug.getupvalue(value, index)
        if name == "source" then reach(upvalue) end
      end
    end
  end
  return functions
end

local function make_strict(target, prefix, problem)
  local metatable = strict(prefix, copy(target), problem)
  trusted[metatable.__index] = true
  return setmetatable(target, metatable)
end

--- Turns a table of values into a script's `p`.
function sandbox.parameters(values)
  sandbox.freeze(make_strict(values, "p.", "is not in this script's params"))
  return values
end

--- Runs `job.source` in an environment of its own, and leaves what it returns in `job.definition`.
function sandbox.load(job)
  local environment = copy(globals)
  for name, library in next, libraries do environment[name] = make_strict(copy(library), name .. ".", "does not exist") end
  environment._G = environment
  local chunk, problem = load(job.source, "=script", "t", make_strict(environment, "", "is not defined"))
  if not chunk then error(problem, 0) end
  job.definition = chunk()
end

raw_metatable("").__index = string_methods
return sandbox
