-- Lua's standard functions as a script sees them. Each replacement gives the real one's results and
-- errors, apart from the differences that docs/scripting.md lists.
-- Whatever loops here is written in Lua, so that it counts against the instruction budget.
-- In an error, the text after the first line break is the suggestion.

---@type { print: fun(...: string), math: table<string, function> }
local native = ...

local raw_metatable = debug.getmetatable
local number_type = math.type
--- It compares strings too.
local least = math.min
local LONGEST_STRING = 4096
local LONGEST_UNPACK = 256
local NO_PATTERNS = "a pattern can run for minutes inside one instruction: use `find` with plain text, and `sub`"
local NO_OUTSIDE = "scripts can't reach files, the OS or the clock, so that every run is the same"

--- A frozen table is empty, and reads fall through to its contents here.
---@type table<table, table>
local contents = {}

--- The other way round: the frozen table that these contents belong to.
---@type table<table, table>
local owners = {}

--- A list in `s` is an empty table too, which refuses an index past its end. This is each one's length.
---@type table<table, integer>
local lengths = {}

local function next_entry(list, index)
  index = (index or 0) + 1
  if index > lengths[list] then return nil end
  return index, list[index]
end

--- As a `__metatable`, this protects a table and makes it seem to have no metatable.
local function hidden() end

local function fail(message, help) error(message .. "\n" .. help, 0) end

local function copy(source)
  local result = {}
  for key, value in next, source do result[key] = value end
  return result
end

local function metafield(value, name)
  local metatable = raw_metatable(value)
  return metatable and rawget(metatable, name)
end

local function type_name(value)
  local name = metafield(value, "__name")
  return type(name) == "string" and name or type(value)
end

-- Arguments, converted and refused as Lua's own functions do it.

local function bad_argument(position, name, problem, help)
  local message = ("bad argument #%d to '%s' (%s)"):format(position, name, problem)
  if help then fail(message, help) end
  error(message)
end

local function wrong_type(value, position, name, wanted)
  local is_proxy = wanted == "table" and type(value) == "userdata"
  local help = is_proxy and "`c` and `s` are not tables: name the fields that you need"
  bad_argument(position, name, wanted .. " expected, got " .. type_name(value), help)
end

local function check_table(value, position, name)
  if type(value) ~= "table" then wrong_type(value, position, name, "table") end
end

local function to_number(value, position, name)
  return tonumber(value) or wrong_type(value, position, name, "number")
end

local function to_integer(value, position, name, default)
  if number_type(value) == "integer" then return value end
  if value == nil and default then return default end
  return math.tointeger(to_number(value, position, name))
    or bad_argument(position, name, "number has no integer representation")
end

local function to_text(value, position, name, default)
  if type(value) == "string" then return value end
  if type(value) == "number" then return tostring(value) end
  if value == nil and default then return default end
  wrong_type(value, position, name, "string")
end

local function length(list)
  return math.tointeger(#list) or error("object length is not an integer")
end

local function list_length(list, name)
  if type(list) ~= "table" then wrong_type(list, 1, name, "table") end
  return math.tointeger(#list) or length(list)
end

-- The basic functions.

local globals = {
  assert = assert, error = error, rawequal = rawequal, select = select,
  tonumber = tonumber, type = type, _VERSION = _VERSION,
}

function globals.ipairs(...)
  if lengths[(...)] then return next_entry, (...), 0 end
  local step, list, first = ipairs(...)
  return step, list, first
end

-- An address would differ between runs.
local function plain_tostring(value)
  local kind = type(value)
  local has_address = kind == "table" or kind == "function" or kind == "userdata"
  if has_address and metafield(value, "__tostring") == nil then return type_name(value) end
  return tostring(value)
end

function globals.tostring(...)
  if select("#", ...) == 0 then bad_argument(1, "tostring", "value expected") end
  return plain_tostring((...))
end

function globals.print(...)
  local values = table.pack(...)
  for index = 1, values.n do values[index] = plain_tostring(values[index]) end
  native.print(table.unpack(values, 1, values.n))
end

-- Lua's own order of keys changes from one process to the next. Here numbers come first, then
-- strings, then false and true.
local RANKS = { number = 1, string = 2, [false] = 3, [true] = 4 }

local function refuse_key(key)
  fail("a table with a " .. type(key) .. " for a key has no fixed order", "use numbers or strings as keys")
end

local function rank_of(key) return RANKS[type(key)] or RANKS[key] or refuse_key(key) end

-- It looks for the least key after `previous`, which therefore need not be in the table any more.
-- No branch depends on the keys that came before, so it takes as many instructions in any order.
function globals.next(source, previous)
  check_table(source, 1, "next")
  if lengths[source] then return next_entry(source, previous) end
  local store = contents[source] or source
  local previous_rank = previous == nil and 0 or rank_of(previous)
  local number, text
  for key in next, store do
    local rank = RANKS[type(key)] or rank_of(key)
    if rank > previous_rank or (rank == previous_rank and key ~= previous and key > previous) then
      if rank == RANKS.number then number = least(number or key, key) end
      if rank == RANKS.string then text = least(text or key, key) end
    end
  end
  local key = number or text
  if key then return key, rawget(store, key) end
  for rank = math.max(previous_rank + 1, RANKS[false]), RANKS[true] do
    local flag = rank == RANKS[true]
    if rawget(store, flag) ~= nil then return flag, rawget(store, flag) end
  end
  return nil
end

local function sorted_keys(source)
  local keys, texts = {}, {}
  for key in next, source do
    if type(key) == "number" then
      keys[#keys + 1] = key
    elseif type(key) == "string" then
      texts[#texts + 1] = key
    elseif type(key) ~= "boolean" then
      refuse_key(key)
    end
  end
  table.sort(keys)
  table.sort(texts)
  for index = 1, #texts do keys[#keys + 1] = texts[index] end
  if rawget(source, false) ~= nil then keys[#keys + 1] = false end
  if rawget(source, true) ~= nil then keys[#keys + 1] = true end
  return keys
end

-- It sorts once, where a loop over `next` would search at every step.
function globals.pairs(source)
  local custom = metafield(source, "__pairs")
  if custom ~= nil then
    local step, state, first = custom(source)
    return step, state, first
  end
  check_table(source, 1, "pairs")
  local keys = sorted_keys(contents[source] or source)
  local places = {}
  for index = 1, #keys do places[keys[index]] = index end
  local function step(subject, previous)
    local place = previous == nil and 0 or places[previous]
    if not (place and rawequal(subject, source)) then return globals.next(subject, previous) end
    local store = contents[source] or source
    for index = place + 1, #keys do
      local value = rawget(store, keys[index])
      if value ~= nil then return keys[index], value end
    end
    return nil
  end
  return step, source, nil
end

function globals.getmetatable(...)
  if select("#", ...) == 0 then bad_argument(1, "getmetatable", "value expected") end
  if type((...)) ~= "table" then return nil end
  local metatable = getmetatable((...))
  if rawequal(metatable, hidden) then return nil end
  return owners[metatable] or metatable
end

function globals.setmetatable(target, ...)
  check_table(target, 1, "setmetatable")
  local metatable = ...
  if select("#", ...) == 0 or (metatable ~= nil and type(metatable) ~= "table") then
    wrong_type(metatable, 2, "setmetatable", "nil or table")
  end
  if contents[target] then
    fail("this table's metatable can't be changed: outside its state, everything that a script keeps is constant",
      "set it while the script loads, or on a table that the hook has made")
  end
  -- Lua reads a metatable raw, and would find a frozen one empty.
  metatable = contents[metatable] or metatable
  if metatable and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    fail("`__gc` and `__mode` are not available in scripts", "they act when Lua chooses, outside the budget")
  end
  return (setmetatable(target, metatable))
end

local libraries = { math = {}, utf8 = copy(utf8), table = { pack = table.pack }, string = {} }

-- math

for name in ("abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type ult deg rad"):gmatch("%S+") do
  libraries.math[name] = math[name]
end

for name, portable in next, native.math do
  local takes_two = name == "atan" or name == "log"
  libraries.math[name] = function(first, second)
    first = tonumber(first) or wrong_type(first, 1, name, "number")
    if takes_two and second ~= nil then return (portable(first, to_number(second, 2, name))) end
    return (portable(first))
  end
end

-- string

for name in ("byte char len lower reverse sub upper"):gmatch("%S+") do libraries.string[name] = string[name] end

function libraries.string.rep(text, count, separator)
  text = to_text(text, 1, "rep")
  count = to_integer(count, 2, "rep")
  separator = to_text(separator, 3, "rep", "")
  -- A float, which can't wrap round.
  local size = (count + 0.0) * (#text + #separator) - #separator
  if size > LONGEST_STRING then
    fail("`string.rep` would make too long a string", "a string holds at most " .. LONGEST_STRING .. " bytes")
  end
  -- Lua would take its time over a billion copies of nothing.
  if size <= 0 then return "" end
  return (string.rep(text, count, separator))
end

function libraries.string.find(text, wanted, start, plain)
  local first, last = string.find(text, wanted, start, true)
  if not plain and string.find(wanted, "[%^$(%%.[*+?-]") then
    fail("patterns are not available in scripts", NO_PATTERNS)
  end
  if first then return first, last end
  return nil
end

function libraries.string.format(format, ...)
  format = to_text(format, 1, "format")
  local values = table.pack(...)
  local index = 0
  for conversion in string.gmatch(format, "%%[-+ #%d.]*(.)") do
    if conversion == "p" then fail("`%p` is not available in scripts", NO_OUTSIDE) end
    if conversion ~= "%" then index = index + 1 end
    if conversion == "s" then values[index] = plain_tostring(values[index]) end
  end
  return (string.format(format, table.unpack(values, 1, values.n)))
end

-- table

function libraries.table.move(source, first, last, to, target)
  first = to_integer(first, 2, "move")
  last = to_integer(last, 3, "move")
  to = to_integer(to, 4, "move")
  check_table(source, 1, "move")
  if target == nil then target = source end
  check_table(target, 5, "move")
  if last < first then return target end
  if first <= 0 and last >= math.maxinteger + first then bad_argument(3, "move", "too many elements to move") end
  if to > math.maxinteger - (last - first) then bad_argument(4, "move", "destination wrap around") end
  if to > last or to <= first or source ~= target then
    for offset = 0, last - first do target[to + offset] = source[first + offset] end
  else
    for offset = last - first, 0, -1 do target[to + offset] = source[first + offset] end
  end
  return target
end

local POSITION_HELP = "use 1 to #list + 1"

function libraries.table.insert(list, ...)
  local count = list_length(list, "insert")
  local given = select("#", ...)
  if given == 1 then
    list[count + 1] = ...
    return
  end
  if given ~= 2 then error("wrong number of arguments to 'insert'") end
  local position, value = ...
  position = to_integer(position, 2, "insert")
  if position < 1 or position - 1 > count then bad_argument(2, "insert", "position out of bounds", POSITION_HELP) end
  for index = count, position, -1 do list[index + 1] = list[index] end
  list[position] = value
end

function libraries.table.remove(list, position)
  local count = list_length(list, "remove")
  position = position == nil and count or to_integer(position, 2, "remove")
  if position ~= count and (position < 1 or position - 1 > count) then
    bad_argument(2, "remove", "position out of bounds", POSITION_HELP)
  end
  local removed = list[position]
  for index = position, count - 1 do list[index] = list[index + 1] end
  list[position > count and position or count] = nil
  return removed
end

function libraries.table.concat(list, separator, first, last)
  local count = list_length(list, "concat")
  separator = to_text(separator, 2, "concat", "")
  first = to_integer(first, 3, "concat", 1)
  last = to_integer(last, 4, "concat", count)
  local parts = {}
  for index = first, last do
    local part = list[index]
    parts[index] = part
    -- The real function says what is wrong with this part.
    if not part then break end
  end
  return (table.concat(parts, separator, first, last))
end

function libraries.table.unpack(list, first, last)
  first = to_integer(first, 2, "unpack", 1)
  last = last == nil and length(list) or to_integer(last, 3, "unpack")
  if first <= last and not math.ult(last - first, LONGEST_UNPACK) then
    fail("`table.unpack` got too long a list", "it takes " .. LONGEST_UNPACK .. " values")
  end
  return table.unpack(list, first, last)
end

local function is_less(one, other) return one < other end

-- A merge sort: Lua's own picks pivots by the clock.
function libraries.table.sort(list, before)
  local count = list_length(list, "sort")
  if count > 1 and before ~= nil and type(before) ~= "function" then wrong_type(before, 2, "sort", "function") end
  before = before or is_less
  local width = 1
  while width < count do
    local runs = {}
    for index = 1, count do runs[index] = list[index] end
    for start = 1, count, 2 * width do
      local middle = start + width
      local stop = math.min(middle + width - 1, count)
      local left = start
      local right = middle
      for index = start, stop do
        if left < middle and (right > stop or not before(runs[right], runs[left])) then
          list[index] = runs[left]
          left = left + 1
        else
          list[index] = runs[right]
          right = right + 1
        end
      end
    end
    width = 2 * width
  end
end

return {
  globals = globals, libraries = libraries, contents = contents, lengths = lengths, owners = owners, hidden = hidden,
  copy = copy, fail = fail, NO_OUTSIDE = NO_OUTSIDE, NO_PATTERNS = NO_PATTERNS,
}
