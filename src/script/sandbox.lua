-- A script's environment, and the freezing of everything that it keeps.
-- In an error, the text after the first line break is the suggestion.

---@type { suggest: fun(typed: string, known: table): string, shorten: fun(text: string): string, pow: function, pace: function }, table
local native, library = ...

local raw_metatable = debug.getmetatable
local globals = library.globals
local libraries = library.libraries
local contents = library.contents
local owners = library.owners
local copy = library.copy
local fail = library.fail

local NO_PATTERNS = library.NO_PATTERNS
local NO_OUTSIDE = library.NO_OUTSIDE
local NO_LOADING = "code must come from files that are watched and checked: use `require \"name\"`"
local NO_CATCHING = "it could catch the error that stops a runaway script: test the condition with `if`"
local NO_RAW = "it could get round the rule that all state is in `s`"
local REASONS = {
  io = NO_OUTSIDE, os = NO_OUTSIDE, collectgarbage = NO_OUTSIDE, warn = "use `print`",
  package = NO_LOADING, load = NO_LOADING, loadfile = NO_LOADING, dofile = NO_LOADING,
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

--- Names from other versions of Lua. Portable code asks whether they are there, so they read as nil.
local FROM_OTHER_VERSIONS = {}
for name in ([[unpack setfenv getfenv loadstring bit bit32 jit table.getn table.maxn table.create
  math.atan2 math.pow math.mod math.log10 math.ldexp math.frexp math.cosh math.sinh math.tanh]]):gmatch("%S+") do
  FROM_OTHER_VERSIONS[name] = true
end

--- Chunk 0 is the script and the others are its modules. `SourceLine` reads these names.
local CHUNK_PREFIX = "=script"
--- How many tables a script's own may inherit from, one behind the other.
local MOST_ANCESTORS = 16

--- A metatable that refuses unknown names, and suggests one of `known`. Those in `optional` read as nil.
--- `note` follows the suggestion.
local function strict(prefix, known, problem, optional, note)
  return {
    __metatable = library.hidden,
    __index = function(_, key)
      local typed = native.shorten(globals.tostring(key))
      local name = prefix .. typed
      if FROM_OTHER_VERSIONS[name] or (optional and optional[name]) then return nil end
      local reason = REASONS[name]
      if reason then fail(("`%s` is not available in scripts"):format(name), reason) end
      fail(("`%s` %s"):format(name, problem), native.suggest(typed, known) .. (note or ""))
    end,
  }
end

local NAME_IS_NO_THING = " (A name, as `on_enter` gets, is only a string: `on_touch` and `c:zone` give the thing.)"
local string_methods = setmetatable(copy(libraries.string),
  strict("string.", libraries.string, "does not exist", nil, NAME_IS_NO_THING))

--- The sandbox's own tables and functions, which freezing must not walk into.
local trusted = {}

local function refuse_change(_, key)
  if type(key) ~= "string" then
    fail("this list can't be changed: outside its state, everything that a script keeps is constant",
      "copy it into a `local` of the hook with `{ table.unpack(list) }`, or keep each number in `state`")
  end
  key = native.shorten(key)
  fail(("`%s` can't be changed here: outside its state, everything that a script keeps is constant"):format(key),
    ("declare `state = { %s = 0 }` and write `s.%s`, or make it a `local` of the hook"):format(key, key))
end

local function freeze_table(target)
  local store = copy(target)
  local length = rawlen(target)
  local old = raw_metatable(target)
  for key in next, store do rawset(target, key, nil) end
  -- The old metatable is constant from now on too, so a copy of it stays true.
  local new = old and copy(contents[old] or old) or {}
  local fallback = new.__index
  if type(fallback) == "function" and not trusted[fallback] then
    -- The script's own function must see the frozen table, never the store behind it.
    new.__index = function(self, key)
      if store[key] == nil then return fallback(self, key) end
      return store[key]
    end
  else
    new.__index = setmetatable(store, { __index = fallback })
  end
  new.__newindex = refuse_change
  new.__len = new.__len or function() return length end
  if new.__metatable == nil then new.__metatable = old or library.hidden end
  -- These can only have been added after `setmetatable`, and must not take effect now.
  new.__gc = nil
  new.__mode = nil
  contents[target] = store
  owners[store] = target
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
      local metatable = raw_metatable(value)
      reach(owners[metatable] or metatable)
      freeze_table(value)
    elseif string.find(debug.getinfo(value, "S").source, CHUNK_PREFIX, 1, true) == 1 then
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

local function make_strict(target, prefix, problem, optional)
  local metatable = strict(prefix, copy(target), problem, optional)
  trusted[metatable.__index] = true
  return setmetatable(target, metatable)
end

--- Turns a table of values into a script's `p`.
function sandbox.parameters(values)
  sandbox.freeze(make_strict(values, "p.", "is not in this script's params"))
  return values
end

--- The table that stands for `s[name]`, whose entries are values of `s` with names of their own.
function sandbox.state_list(s, name, length)
  local keys = {}
  for index = 1, length do keys[index] = ("%s[%d]"):format(name, index) end
  local function refuse(index)
    local typed = type(index) == "string" and '"' .. index .. '"' or globals.tostring(index)
    fail(("`s.%s[%s]` is outside the list"):format(name, native.shorten(typed)),
      ("its length is fixed by `state`: use an index from 1 to %d"):format(length))
  end
  local list = setmetatable({}, {
    __index = function(_, index) return s[keys[index] or refuse(index)] end,
    __newindex = function(_, index, value) s[keys[index] or refuse(index)] = value end,
    __len = function() return length end,
    __pairs = globals.ipairs,
    __metatable = library.hidden,
  })
  library.lengths[list] = length
  return list
end

function sandbox.first_arguments(hook)
  local names = {}
  for index = 1, 4 do names[index] = debug.getlocal(hook, index) or "" end
  return names
end

--- What `^` stands for in a rewritten file.
local function power(base, exponent)
  -- Lua multiplies for a square, which is exact everywhere.
  if exponent == 2 or not (tonumber(base) and tonumber(exponent)) then return base ^ exponent end
  return (native.pow(base + 0, exponent + 0))
end

local function compile(text, chunk, environment)
  local body, problem = load(text, CHUNK_PREFIX .. chunk, "t", environment)
  return body or error(problem, 0)
end

local function run_chunk(job, chunk, environment, ...)
  -- A mistake is reported in the author's own words.
  compile(job.texts[chunk], chunk, environment)
  local body = compile(job.rewritten[chunk], chunk, environment)(native.pace, power)
  return (body(...))
end

--- The `require` of one script. Each script has its own copy of a module, which shares its globals.
local function make_require(job, environment)
  local modules, in_progress = {}, {}
  return function(name)
    if job.has_loaded then
      fail("`require` can't be called in a hook", "write `local name = require \"name\"` at the top of the file")
    end
    if type(name) ~= "string" or utf8.len(name) == nil then
      fail("`require` needs a module's name in quotes", "write `require \"name\"` for `name.lua`")
    end
    if modules[name] ~= nil then return modules[name] end
    for index, other in ipairs(in_progress) do
      if other == name then
        local circle = table.concat(in_progress, " -> ", index) .. " -> " .. name
        fail("modules require each other in a circle: " .. native.shorten(circle),
          "move what they share into a module of its own")
      end
    end
    if not job.chunks[name] then
      job.missing = name
      error("the module has not been read", 0)
    end
    table.insert(in_progress, name)
    local module = run_chunk(job, job.chunks[name], environment, name)
    table.remove(in_progress)
    modules[name] = module == nil or module
    return modules[name]
  end
end

--- Rust reads a script's table raw, so what it has through `__index` is copied into it.
local function inherit(definition)
  local ancestor = definition
  for _ = 1, MOST_ANCESTORS do
    local metatable = raw_metatable(ancestor)
    ancestor = metatable and rawget(metatable, "__index")
    if type(ancestor) ~= "table" then return end
    for key, value in next, ancestor do
      if type(key) == "string" and rawget(definition, key) == nil then rawset(definition, key, value) end
    end
  end
end

--- Runs a script in an environment of its own, and leaves what it returns in `job.definition`.
--- `job.texts` and `job.rewritten` have each file by its chunk, and `job.chunks` each module's chunk by its name.
--- If it requires any other module, this fails and leaves the name in `job.missing`.
function sandbox.load(job)
  local environment = copy(globals)
  for name, library in next, libraries do environment[name] = make_strict(copy(library), name .. ".", "does not exist") end
  environment._G = environment
  environment.require = make_require(job, environment)
  -- `Name = Name or {}` reads a global that it expects to be missing.
  local optional = {}
  for _, text in next, job.texts do
    for name in string.gmatch(text, "%f[%w_.]([%w_]+) ?= ?%1 or ") do optional[name] = true end
  end
  job.definition = run_chunk(job, 0, make_strict(environment, "", "is not defined", optional))
  job.has_loaded = true
  if type(job.definition) == "table" then inherit(job.definition) end
end

raw_metatable("").__index = string_methods
return sandbox
