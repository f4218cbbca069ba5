-- Pronk for LÖVE and LuaJIT. Copy this file into your game, with the pronk_c library beside it.
--
-- Lengths are in px and y is up. A position is the bottom centre of a character's box.
-- A call that fails raises an error and has changed nothing.

local bit = require "bit"
local ffi = require "ffi"

local declarations = [[
// Generated from pronk.h by `PRONK_WRITE=1 cargo test -p pronk-c declarations`.
typedef enum PronkStatus { PRONK_STATUS_OK = 0, PRONK_STATUS_NOT_FOUND = 1, PRONK_STATUS_FILE = 2, PRONK_STATUS_SCRIPT = 3, PRONK_STATUS_ARGUMENT = 4, PRONK_STATUS_SAVE = 5, PRONK_STATUS_BUG = 6, } PronkStatus;
typedef enum PronkValueKind { PRONK_VALUE_KIND_OTHER = 0, PRONK_VALUE_KIND_BOOLEAN = 1, PRONK_VALUE_KIND_NUMBER = 2, PRONK_VALUE_KIND_TEXT = 3, } PronkValueKind;
typedef enum PronkActivity { PRONK_ACTIVITY_IDLE = 0, PRONK_ACTIVITY_GOING_TO = 1, PRONK_ACTIVITY_CHASING = 2, PRONK_ACTIVITY_FLEEING = 3, PRONK_ACTIVITY_PATROLLING = 4, PRONK_ACTIVITY_WAITING = 5, PRONK_ACTIVITY_ARRIVED = 6, PRONK_ACTIVITY_GAVE_UP = 7, } PronkActivity;
typedef enum PronkDrawingKind { PRONK_DRAWING_KIND_LINE = 0, PRONK_DRAWING_KIND_CIRCLE = 1, PRONK_DRAWING_KIND_TEXT = 2, PRONK_DRAWING_KIND_BAR = 3, PRONK_DRAWING_KIND_TINT = 4, } PronkDrawingKind;
typedef enum PronkThingKind { PRONK_THING_KIND_SOLID = 0, PRONK_THING_KIND_ONE_WAY = 1, PRONK_THING_KIND_TRIGGER = 2, PRONK_THING_KIND_GOAL = 3, PRONK_THING_KIND_HAZARD = 4, } PronkThingKind;
typedef enum PronkRouteStatus { PRONK_ROUTE_STATUS_FOUND = 0, PRONK_ROUTE_STATUS_TIGHT = 1, PRONK_ROUTE_STATUS_EXHAUSTED = 2, PRONK_ROUTE_STATUS_BUDGET = 3, } PronkRouteStatus;
typedef enum PronkSurveyStatus { PRONK_SURVEY_STATUS_SOUND = 0, PRONK_SURVEY_STATUS_UNBEATABLE = 1, PRONK_SURVEY_STATUS_TRAPS = 2, PRONK_SURVEY_STATUS_BUDGET = 3, } PronkSurveyStatus;
typedef enum PronkButton { PRONK_BUTTON_JUMP = 1, PRONK_BUTTON_ACTION = 2, PRONK_BUTTON_SPECIAL = 4, PRONK_BUTTON_ATTACK = 8, PRONK_BUTTON_GRAB = 16, } PronkButton;
typedef struct PronkGame PronkGame;
typedef struct PronkLevel PronkLevel;
typedef struct PronkProject PronkProject;
typedef struct PronkSearch PronkSearch;
typedef struct PronkSnapshot PronkSnapshot;
typedef struct PronkVector { double x; double y; } PronkVector;
typedef struct PronkState { struct PronkVector position; struct PronkVector velocity; struct PronkVector size; struct PronkVector ground_normal; int32_t facing; int32_t up; int32_t wall; bool grounded; bool appeared; } PronkState;
typedef struct PronkInput { struct PronkVector stick; uint32_t buttons; } PronkInput;
typedef struct PronkReport { struct PronkInput input; struct PronkVector died_at; struct PronkVector destination; const char *destination_zone; const char *name; const char *goal; const char *ignored_press; uint32_t ground; bool has_ground; bool died; bool is_bot; bool has_destination; } PronkReport;
typedef struct PronkEvent { const char *name; double value; bool has_value; } PronkEvent;
typedef struct PronkValue { const char *script; const char *name; const char *text; double number; enum PronkValueKind kind; bool in_list; } PronkValue;
typedef struct PronkLine { const struct PronkVector *points; size_t count; } PronkLine;
typedef struct PronkRect { double left; double bottom; double right; double top; } PronkRect;
typedef struct PronkColor { uint8_t red; uint8_t green; uint8_t blue; uint8_t alpha; } PronkColor;
typedef struct PronkTile { struct PronkVector corner; struct PronkVector right; struct PronkVector down; uint32_t image; uint32_t left; uint32_t top; uint32_t width; uint32_t height; struct PronkColor tint; } PronkTile;
typedef struct PronkImage { const uint8_t *pixels; uint32_t width; uint32_t height; } PronkImage;
typedef struct PronkInfo { uint64_t tick_count; double tile; struct PronkRect bounds; struct PronkVector spawn; const char *level_name; const char *intended_character; uint32_t tick_rate; struct PronkColor background; bool has_background; } PronkInfo;
typedef struct PronkMovingThing { struct PronkVector position; struct PronkVector velocity; const char *character; uint32_t id; int32_t facing; bool grounded; bool appeared; bool has_sprite; } PronkMovingThing;
typedef struct PronkPose { struct PronkVector corner; struct PronkVector feet; struct PronkVector right; struct PronkVector up; const char *clip; uint32_t frame; uint32_t left; uint32_t top; uint32_t width; uint32_t height; } PronkPose;
typedef struct PronkDrawing { struct PronkVector at; struct PronkVector to; double amount; const char *text; enum PronkDrawingKind kind; struct PronkColor color; bool has_color; } PronkDrawing;
typedef struct PronkThing { struct PronkRect bounds; struct PronkVector offset; struct PronkVector velocity; double belt; struct PronkLine outline; struct PronkLine path; const char *name; uint32_t id; enum PronkThingKind kind; int32_t ticks_until_switch; struct PronkColor color; bool has_color; bool on; bool switchable; bool driven; bool has_art; bool has_character; } PronkThing;
typedef struct PronkLabel { struct PronkVector position; const char *text; } PronkLabel;
typedef struct PronkProgress { uint64_t simulated_ticks; double distance; double explored; bool done; } PronkProgress;
typedef struct PronkPress { struct PronkVector position; uint64_t tick; uint64_t window; uint32_t button; } PronkPress;
typedef struct PronkRoute { const struct PronkInput *inputs; size_t input_count; const struct PronkPress *jumps; size_t jump_count; const struct PronkPress *presses; size_t press_count; struct PronkLine reached; struct PronkVector closest; double distance; uint64_t simulated_ticks; const char *summary; uint32_t deaths; enum PronkRouteStatus status; } PronkRoute;
typedef struct PronkStretch { struct PronkLine points; bool reached; bool is_ceiling; } PronkStretch;
typedef struct PronkFinding { const char *name; bool yes; } PronkFinding;
typedef struct PronkTrap { struct PronkVector position; const struct PronkInput *inputs; size_t input_count; const char *const *switched; size_t switched_count; const struct PronkStretch *ground; size_t ground_count; } PronkTrap;
typedef struct PronkSurvey { const struct PronkStretch *surfaces; size_t surface_count; const struct PronkFinding *zones; size_t zone_count; const struct PronkTrap *traps; size_t trap_count; const struct PronkFinding *gates; size_t gate_count; uint64_t simulated_ticks; const char *summary; enum PronkSurveyStatus status; } PronkSurvey;
enum PronkStatus pronk_actor_state(struct PronkGame *game, uint64_t actor, struct PronkState *state);
enum PronkStatus pronk_actor_hash(struct PronkGame *game, uint64_t actor, uint64_t *hash);
enum PronkStatus pronk_actor_report(struct PronkGame *game, uint64_t actor, struct PronkReport *report);
enum PronkStatus pronk_actor_events(struct PronkGame *game, uint64_t actor, struct PronkEvent *events, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_zones_entered(struct PronkGame *game, uint64_t actor, const char **names, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_zones_left(struct PronkGame *game, uint64_t actor, const char **names, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_script_values(struct PronkGame *game, uint64_t actor, struct PronkValue *values, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_send_to_zone(struct PronkGame *game, uint64_t actor, const char *zone);
enum PronkStatus pronk_actor_send_to_point(struct PronkGame *game, uint64_t actor, double x, double y);
enum PronkStatus pronk_actor_clear_destination(struct PronkGame *game, uint64_t actor);
enum PronkStatus pronk_actor_activity(struct PronkGame *game, uint64_t actor, enum PronkActivity *activity);
enum PronkStatus pronk_actor_path(struct PronkGame *game, uint64_t actor, struct PronkVector *points, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_build_surface_graph(struct PronkGame *game, uint64_t actor, bool *complete);
enum PronkStatus pronk_actor_surface_graph(struct PronkGame *game, uint64_t actor, struct PronkLine *lines, size_t capacity, size_t *count);
enum PronkStatus pronk_game_tiles(struct PronkGame *game, const struct PronkRect *view, struct PronkTile *tiles, size_t capacity, size_t *count);
enum PronkStatus pronk_game_image(struct PronkGame *game, uint32_t number, struct PronkImage *image);
enum PronkStatus pronk_actor_place(struct PronkGame *game, uint64_t actor, double x, double y, bool *placed);
enum PronkStatus pronk_actor_push(struct PronkGame *game, uint64_t actor, double x, double y);
enum PronkStatus pronk_actor_kill(struct PronkGame *game, uint64_t actor);
enum PronkStatus pronk_actor_send(struct PronkGame *game, uint64_t actor, const char *name, double value);
enum PronkStatus pronk_actor_set_character(struct PronkGame *game, uint64_t actor, const char *character);
enum PronkStatus pronk_actor_set_overrides(struct PronkGame *game, uint64_t actor, const char *overrides);
enum PronkStatus pronk_actor_set_assists(struct PronkGame *game, uint64_t actor, bool on);
enum PronkStatus pronk_game_switch(struct PronkGame *game, const char *name, bool on);
enum PronkStatus pronk_game_switch_thing(struct PronkGame *game, uint32_t thing, bool on);
enum PronkStatus pronk_game_move(struct PronkGame *game, const char *name, double x, double y);
const char *pronk_version(void);
enum PronkStatus pronk_game_open(struct PronkProject *project, const char *level, uint32_t tick_rate, struct PronkGame **game);
enum PronkStatus pronk_game_open_with_level(struct PronkProject *project, struct PronkLevel *level, uint32_t tick_rate, struct PronkGame **game);
enum PronkStatus pronk_game_close(struct PronkGame *game);
enum PronkStatus pronk_game_restart(struct PronkGame *game);
enum PronkStatus pronk_game_info(struct PronkGame *game, struct PronkInfo *info);
enum PronkStatus pronk_game_reload(struct PronkGame *game, bool *reloaded);
enum PronkStatus pronk_game_set_project(struct PronkGame *game, struct PronkProject *project);
enum PronkStatus pronk_game_set_level(struct PronkGame *game, struct PronkLevel *level);
enum PronkStatus pronk_game_set_spawn(struct PronkGame *game, double x, double y);
enum PronkStatus pronk_game_tolerate_script_errors(struct PronkGame *game, bool tolerate);
enum PronkStatus pronk_game_script_errors(struct PronkGame *game, const char **messages, size_t capacity, size_t *count);
enum PronkStatus pronk_game_warnings(struct PronkGame *game, const char **messages, size_t capacity, size_t *count);
enum PronkStatus pronk_level_open(double tile, double spawn_x, double spawn_y, struct PronkLevel **level);
enum PronkStatus pronk_level_add_rect(struct PronkLevel *level, uint32_t kind, const char *name, double x, double y, double width, double height);
enum PronkStatus pronk_level_add_polygon(struct PronkLevel *level, uint32_t kind, const char *name, const struct PronkVector *points, const double *radii, size_t count);
enum PronkStatus pronk_level_set_switch(struct PronkLevel *level, bool on);
enum PronkStatus pronk_level_set_driven(struct PronkLevel *level);
enum PronkStatus pronk_level_set_belt(struct PronkLevel *level, double speed);
enum PronkStatus pronk_level_set_path(struct PronkLevel *level, const struct PronkVector *offsets, size_t count, double speed);
enum PronkStatus pronk_level_set_color(struct PronkLevel *level, uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha);
enum PronkStatus pronk_level_set_props(struct PronkLevel *level, const char *props);
enum PronkStatus pronk_level_close(struct PronkLevel *level);
enum PronkStatus pronk_game_moving_things(struct PronkGame *game, struct PronkMovingThing *things, size_t capacity, size_t *count);
enum PronkStatus pronk_thing_pose(struct PronkGame *game, uint32_t thing, struct PronkPose *pose);
enum PronkStatus pronk_thing_sprite(struct PronkGame *game, uint32_t thing, struct PronkImage *sprite);
enum PronkStatus pronk_thing_drawings(struct PronkGame *game, uint32_t thing, struct PronkDrawing *drawings, size_t capacity, size_t *count);
enum PronkStatus pronk_thing_events(struct PronkGame *game, uint32_t thing, struct PronkEvent *events, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_pose(struct PronkGame *game, uint64_t actor, struct PronkPose *pose);
enum PronkStatus pronk_actor_sprite(struct PronkGame *game, uint64_t actor, struct PronkImage *sprite);
enum PronkStatus pronk_actor_drawings(struct PronkGame *game, uint64_t actor, struct PronkDrawing *drawings, size_t capacity, size_t *count);
enum PronkStatus pronk_project_open(const char *folder, struct PronkProject **project);
enum PronkStatus pronk_project_set_file(struct PronkProject *project, const char *path, const uint8_t *contents, size_t length);
enum PronkStatus pronk_project_close(struct PronkProject *project);
enum PronkStatus pronk_game_add(struct PronkGame *game, const char *character, const struct PronkVector *spawn, const struct PronkVector *velocity, uint64_t *actor);
enum PronkStatus pronk_game_add_bot(struct PronkGame *game, const char *bot, const struct PronkVector *spawn, uint64_t *actor);
enum PronkStatus pronk_game_add_level_bots(struct PronkGame *game);
enum PronkStatus pronk_game_actors(struct PronkGame *game, uint64_t *actors, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_remove(struct PronkGame *game, uint64_t actor);
enum PronkStatus pronk_game_save(struct PronkGame *game, const uint8_t **bytes, size_t *length);
enum PronkStatus pronk_game_load(struct PronkGame *game, const uint8_t *bytes, size_t length);
enum PronkStatus pronk_game_snapshot(struct PronkGame *game, struct PronkSnapshot **snapshot);
enum PronkStatus pronk_game_restore(struct PronkGame *game, struct PronkSnapshot *snapshot);
enum PronkStatus pronk_snapshot_close(struct PronkSnapshot *snapshot);
enum PronkStatus pronk_game_things(struct PronkGame *game, const struct PronkRect *area, struct PronkThing *things, size_t capacity, size_t *count);
enum PronkStatus pronk_game_props(struct PronkGame *game, uint32_t thing, struct PronkValue *props, size_t capacity, size_t *count);
enum PronkStatus pronk_game_signs(struct PronkGame *game, struct PronkLabel *signs, size_t capacity, size_t *count);
enum PronkStatus pronk_game_waypoints(struct PronkGame *game, struct PronkLabel *waypoints, size_t capacity, size_t *count);
enum PronkStatus pronk_game_waypoint_links(struct PronkGame *game, struct PronkLine *links, size_t capacity, size_t *count);
enum PronkStatus pronk_actor_start_route_search(struct PronkGame *game, uint64_t actor, const char *question, struct PronkSearch *earlier, struct PronkSearch **search);
enum PronkStatus pronk_actor_start_survey(struct PronkGame *game, uint64_t actor, const char *question, struct PronkSearch **search);
enum PronkStatus pronk_search_work(struct PronkSearch *search, uint64_t ticks, struct PronkProgress *progress);
enum PronkStatus pronk_search_route(struct PronkSearch *search, struct PronkRoute *route);
enum PronkStatus pronk_search_survey(struct PronkSearch *search, struct PronkSurvey *survey);
enum PronkStatus pronk_search_close(struct PronkSearch *search);
const char *pronk_error_message(void);
const char *pronk_error_file(void);
size_t pronk_error_line(void);
enum PronkStatus pronk_actor_hold(struct PronkGame *game, uint64_t actor, double x, double y, uint32_t buttons);
enum PronkStatus pronk_game_tick(struct PronkGame *game);
enum PronkStatus pronk_game_hold_and_tick(struct PronkGame *game, const uint64_t *actors, const struct PronkInput *inputs, size_t input_count, struct PronkState *states, size_t count);
// End of the generated part.
]]

-- A type can be declared only once, and a game may load this file again.
if not pcall(ffi.typeof, "PronkStatus") then
  ffi.cdef(declarations)
  if ffi.os == "Windows" then
    ffi.cdef 'void *pronk_pin(const char *path) asm("LoadLibraryA");'
  else
    ffi.cdef 'void *pronk_pin(const char *path, ...) asm("dlopen");'
  end
end

local LIBRARY_FILES = { Windows = "pronk_c.dll", OSX = "libpronk_c.dylib" }
local RTLD_LAZY = 1

local function library_paths()
  local chosen = os.getenv("PRONK_LIBRARY")
  if chosen then return { chosen } end
  local file = LIBRARY_FILES[ffi.os] or "libpronk_c.so"
  local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./"
  local love = rawget(_G, "love")
  if not love then return { folder .. file, file } end
  -- A library can't be loaded from within a .love file, so it may also be beside that.
  local source = love.filesystem.getSource()
  return { source .. "/" .. folder .. file, love.filesystem.getSourceBaseDirectory() .. "/" .. file, file }
end

local function load_library()
  local reasons = {}
  for _, path in ipairs(library_paths()) do
    local found, library = pcall(ffi.load, path)
    if found then
      -- LuaJIT unloads it when LÖVE quits or restarts, while its file watcher's thread may still be ending.
      if ffi.os == "Windows" then ffi.C.pronk_pin(path) else ffi.C.pronk_pin(path, ffi.new("int", RTLD_LAZY)) end
      return library
    end
    reasons[#reasons + 1] = library
  end
  error("Pronk's library is missing. Build it with `cargo build --release -p pronk-c`, and put it beside pronk.lua "
    .. "or set PRONK_LIBRARY.\n" .. table.concat(reasons, "\n"), 0)
end

---@type table<string, any>
local C = load_library()

local BUTTONS = { jump = C.PRONK_BUTTON_JUMP, action = C.PRONK_BUTTON_ACTION, special = C.PRONK_BUTTON_SPECIAL,
  attack = C.PRONK_BUTTON_ATTACK, grab = C.PRONK_BUTTON_GRAB }
local INPUT_KEYS = { "x", "y", "jump", "action", "special", "attack", "grab" }
local THING_KEYS = { "kind", "rect", "polygon", "radii", "name", "switch", "driven", "belt", "path", "speed", "color",
  "props" }
local ALL_TICKS = 0xffffffffffffffffULL
-- Each of these is in the order of its enum.
local STATUSES = { [0] = "ok", "not_found", "file", "script", "argument", "save", "bug" }
local THING_KINDS = { [0] = "solid", "one_way", "trigger", "goal", "hazard" }
local DRAWING_KINDS = { [0] = "line", "circle", "text", "bar", "tint" }
local ROUTE_STATUSES = { [0] = "found", "tight", "exhausted", "budget" }
local SURVEY_STATUSES = { [0] = "sound", "unbeatable", "traps", "budget" }
local ACTIVITIES = { [0] = "idle", "going_to", "chasing", "fleeing", "patrolling", "waiting", "arrived", "gave_up" }

-- Room for answers, made once.
local out = {}
for name, type in pairs {
  flag = "bool", count = "size_t", number = "uint64_t", bytes = "const uint8_t *", state = "PronkState",
  report = "PronkReport", pose = "PronkPose", image = "PronkImage", info = "PronkInfo", route = "PronkRoute",
  survey = "PronkSurvey", progress = "PronkProgress", activity = "PronkActivity",
} do
  out[name] = ffi.new(type .. "[1]")
end

---@type number?
local last_status = 0

local function text_of(pointer)
  if pointer ~= nil then return ffi.string(pointer) end
end

---Raises an error that blames the game's line, however deep in this file it is found.
local function fail(message, ...)
  local here = debug.getinfo(1, "S").source
  local level = 2
  while (debug.getinfo(level, "S") or {}).source == here do level = level + 1 end
  error(message:format(...), level)
end

local function check(status)
  if status ~= 0 then
    last_status = tonumber(status)
    fail("%s", text_of(C.pronk_error_message()))
  end
end

-- Each of these checks an argument, and gives it back. The FFI would take true for 1, and name nothing in its errors.
local as = {}

for _, wanted in ipairs { "number", "boolean", "string", "table" } do
  as[wanted] = function(name, value)
    if type(value) == wanted then return value end
    fail("`%s` must be a %s, not %s", name, wanted, value == nil and "nil" or "a " .. type(value))
  end
end

---C would stop reading at a zero byte, and so take it for another string.
function as.text(name, value)
  if as.string(name, value):find("\0", 1, true) then fail("`%s` has a zero byte in it", name) end
  return value
end

function as.whole(name, value)
  if as.number(name, value) % 1 ~= 0 or value < 0 or value >= 2 ^ 32 then
    fail("`%s` must be a whole number from 0 to 4294967295, not %s", name, value)
  end
  return value
end

function as.list(name, value)
  local count = 0
  for _ in pairs(as.table(name, value)) do count = count + 1 end
  if count ~= #value then fail("`%s` must be a list, without keys or gaps", name) end
  return value
end

---`shape` shows what is wanted, and `length` is left out if any will do.
function as.numbers(name, value, shape, length)
  local fits = type(value) == "table" and #as.list(name, value) == (length or #value)
  for _, entry in ipairs(fits and value or {}) do fits = fits and type(entry) == "number" end
  if not fits then fail("`%s` must be a flat list of numbers, as %s", name, shape) end
  return value
end

---A misspelt key would otherwise do nothing, silently.
function as.keyed(name, value, known)
  for key in pairs(as.table(name, value)) do
    local index = #known
    while index > 0 and known[index] ~= key do index = index - 1 end
    if index == 0 then fail("unknown key `%s`. The keys are: %s", key, table.concat(known, ", ")) end
  end
  return value
end

local function optional(checked, name, value, default)
  if value == nil then return default end
  return checked(name, value)
end

local function xy(x, y) return as.number("x", x), as.number("y", y) end

local function json_value(name, value)
  if type(value) == "boolean" then return tostring(value) end
  if type(value) == "number" then
    if value ~= value or math.abs(value) == math.huge then fail("`%s` is not a finite number", name) end
    return ("%.17g"):format(value)
  end
  if type(value) == "table" then
    local key = next(value)
    if type(key) == "string" then fail('`%s` has keys of its own: join them, as ["%s.%s"]', name, name, key) end
    local entries = {}
    for index, entry in ipairs(as.list(name, value)) do
      if type(entry) == "table" then fail("`%s` has a table within a list", name) end
      entries[index] = json_value(name, entry)
    end
    return "[" .. table.concat(entries, ",") .. "]"
  end
  local function escaped(letter) return ("\\u%04x"):format(letter:byte()) end
  return '"' .. as.text(name, value):gsub('[%c"\\]', escaped) .. '"'
end

---A table of settings, whose keys the library checks.
function as.json(name, value)
  local members = {}
  for key, entry in pairs(optional(as.table, name, value, {})) do
    if type(key) ~= "string" then fail("`%s` must have names for keys", name) end
    members[#members + 1] = json_value(key, key) .. ":" .. json_value(key, entry)
  end
  return "{" .. table.concat(members, ",") .. "}"
end

---A handle that is closed twice only gives an error, but that would replace the last error's message.
local function close_now(handle, close) return close(ffi.gc(handle, nil)) end

---Calls a function that makes a handle, which the garbage collector closes unless something else does first.
local function new_handle(type, close, open, ...)
  local made = ffi.new(type .. " *[1]")
  local arguments = { ... }
  local count = select("#", ...) + 1
  arguments[count] = made
  check(open(unpack(arguments, 1, count)))
  return ffi.gc(made[0], close)
end

---Keeps a handle from being collected while what it lends is read, though the game may have let go of it.
local function lender(handle)
  out.lender = handle
  return handle
end

local function list_of(array, count, convert)
  local entries = {}
  for index = 1, tonumber(count) do entries[index] = convert(array[index - 1]) end
  return entries
end

---Makes a function that calls one of the library's lists, and converts each entry.
local function lister(type, convert)
  local capacity = 16
  local room = ffi.new(type .. "[?]", capacity)
  local function fill(list, handle, about, is_about)
    if is_about then return list(handle, about, room, capacity, out.count) end
    return list(handle, room, capacity, out.count)
  end
  return function(list, handle, ...)
    local is_about = select("#", ...) > 0
    check(fill(list, lender(handle), (...), is_about))
    local count = tonumber(out.count[0]) or 0
    if count > capacity then
      capacity = 2 * count
      room = ffi.new(type .. "[?]", capacity)
      check(fill(list, handle, (...), is_about))
    end
    return list_of(room, count, convert)
  end
end

---Nil if both are left out.
local function vector(x, y)
  if x ~= nil or y ~= nil then return ffi.new("PronkVector", xy(x, y)) end
end

local function vectors(name, numbers)
  local count = #as.numbers(name, numbers, "{x1, y1, x2, y2}") / 2
  if count % 1 ~= 0 then fail("`%s` has an x without a y", name) end
  local points = ffi.new("PronkVector[?]", count)
  for index = 1, count do points[index - 1] = vector(numbers[2 * index - 1], numbers[2 * index]) end
  return points, count
end

local function rect(left, bottom, right, top)
  return ffi.new("PronkRect", as.number("left", left), as.number("bottom", bottom), as.number("right", right),
    as.number("top", top))
end

local function numbers_of(line)
  local numbers = {}
  for index = 1, tonumber(line.count) do
    numbers[2 * index - 1] = line.points[index - 1].x
    numbers[2 * index] = line.points[index - 1].y
  end
  return numbers
end

local function color_of(color, has_color)
  if has_color then return { color.red / 255, color.green / 255, color.blue / 255, color.alpha / 255 } end
end

---As the arguments of `love.image.newImageData`.
local function image_of(image)
  return image.width, image.height, "rgba8", ffi.string(image.pixels, 4 * image.width * image.height)
end

local function input_of(input)
  local held = { x = input.stick.x, y = input.stick.y }
  for name, button in pairs(BUTTONS) do held[name] = bit.band(input.buttons, button) ~= 0 end
  return held
end

local list_ids = lister("uint64_t", tonumber)
local list_texts = lister("const char *", text_of)
local list_lines = lister("PronkLine", numbers_of)
local list_points = lister("PronkVector", function(point) return { x = point.x, y = point.y } end)
local list_labels = lister("PronkLabel", function(label)
  return { text = text_of(label.text), x = label.position.x, y = label.position.y }
end)
local list_events = lister("PronkEvent", function(event)
  return { name = text_of(event.name), value = event.has_value and event.value or nil }
end)
local list_values = lister("PronkValue", function(entry)
  local named = { script = text_of(entry.script), name = text_of(entry.name), in_list = entry.in_list }
  if entry.kind == C.PRONK_VALUE_KIND_BOOLEAN then named.value = entry.number ~= 0 end
  if entry.kind == C.PRONK_VALUE_KIND_NUMBER then named.value = entry.number end
  if entry.kind == C.PRONK_VALUE_KIND_TEXT then named.value = text_of(entry.text) end
  return named
end)
local list_drawings = lister("PronkDrawing", function(drawing)
  return {
    kind = DRAWING_KINDS[tonumber(drawing.kind)], x = drawing.at.x, y = drawing.at.y, to_x = drawing.to.x,
    to_y = drawing.to.y, amount = drawing.amount, text = text_of(drawing.text),
    color = color_of(drawing.color, drawing.has_color),
  }
end)
local list_things = lister("PronkThing", function(thing)
  local bounds = thing.bounds
  return {
    id = thing.id, kind = THING_KINDS[tonumber(thing.kind)], name = text_of(thing.name),
    color = color_of(thing.color, thing.has_color), has_art = thing.has_art, has_character = thing.has_character,
    left = bounds.left, bottom = bounds.bottom, right = bounds.right, top = bounds.top,
    outline = numbers_of(thing.outline), path = numbers_of(thing.path), belt = thing.belt,
    offset_x = thing.offset.x, offset_y = thing.offset.y, vx = thing.velocity.x, vy = thing.velocity.y,
    on = thing.on, switchable = thing.switchable, driven = thing.driven,
    ticks_until_switch = thing.ticks_until_switch >= 0 and thing.ticks_until_switch or nil,
  }
end)
local list_moving_things = lister("PronkMovingThing", function(thing)
  return {
    id = thing.id, character = text_of(thing.character), x = thing.position.x, y = thing.position.y,
    vx = thing.velocity.x, vy = thing.velocity.y, facing = thing.facing, grounded = thing.grounded,
    appeared = thing.appeared, has_sprite = thing.has_sprite,
  }
end)
local list_tiles = lister("PronkTile", function(tile)
  return {
    image = tile.image, left = tile.left, top = tile.top, width = tile.width, height = tile.height,
    x = tile.corner.x, y = tile.corner.y, right_x = tile.right.x, right_y = tile.right.y,
    down_x = tile.down.x, down_y = tile.down.y, tint = color_of(tile.tint, true),
  }
end)

---@class pronk.Question
---@field goal? string A zone's name, in place of any goal.
---@field budget? integer The most ticks to simulate.
---@field min_window? integer The fewest ticks that a jump's window may have.
---@field all_presses? boolean Whether `min_window` holds for every button.
---@field without? string[] Scripts to switch off.
---@field avoid? string[] Zones never to touch.
---@field at_spawn? boolean Whether to start as it was added, and not from where it is.
---@field gates? boolean Whether a survey also finds out which scripts the level needs.

---@class pronk.Press
---@field button "jump"|"action"|"special"|"attack"|"grab"
---@field tick integer The tick count once its tick has run.
---@field window integer The ticks to which it alone could be moved, and still reach the same surface.
---@field x number
---@field y number

---@class pronk.Route
---@field status "found"|"tight"|"exhausted"|"budget"
---@field summary string
---@field inputs pronk.Input[] One for each tick: to the goal, or else to the closest approach.
---@field jumps pronk.Press[] Each has the tick and the place of its take-off.
---@field presses pronk.Press[]
---@field deaths integer
---@field closest { x: number, y: number, distance: number }
---@field reached number[] Without a route: x1, y1, x2, y2 and so on, over all the area that it got to.
---@field simulated_ticks integer

---@alias pronk.Stretch { points: number[], reached: boolean, is_ceiling: boolean }

---@class pronk.Survey
---@field status "sound"|"unbeatable"|"traps"|"budget"
---@field summary string
---@field surfaces pronk.Stretch[]
---@field zones table<string, boolean> Whether each was touched.
---@field traps { x: number, y: number, inputs: pronk.Input[], switched: string[], ground: pronk.Stretch[] }[]
---@field gates table<string, boolean> Whether the level needs each script, if it was asked and can be beaten.
---@field simulated_ticks integer

local function press_of(press)
  local entry = { tick = tonumber(press.tick), window = tonumber(press.window), x = press.position.x, y = press.position.y }
  for name, button in pairs(BUTTONS) do
    if button == press.button then entry.button = name end
  end
  return entry
end

local function stretch_of(stretch)
  return { points = numbers_of(stretch.points), reached = stretch.reached, is_ceiling = stretch.is_ceiling }
end

local function trap_of(trap)
  return {
    x = trap.position.x, y = trap.position.y, inputs = list_of(trap.inputs, trap.input_count, input_of),
    switched = list_of(trap.switched, trap.switched_count, text_of),
    ground = list_of(trap.ground, trap.ground_count, stretch_of),
  }
end

local function findings_of(findings, count)
  local by_name = {}
  for index = 0, tonumber(count) - 1 do by_name[ffi.string(findings[index].name)] = findings[index].yes end
  return by_name
end

---A route search or a survey, to spread over frames. It has its own copy of the character and the level.
---@class pronk.Search
---@field package handle ffi.cdata*
local Search = {}
Search.__index = Search

local function new_search(start, ...)
  return setmetatable({ handle = new_handle("PronkSearch", C.pronk_search_close, start, ...) }, Search)
end

---@param ticks? integer About how many to simulate, of a microsecond each. Without it, the search finishes.
---@return boolean done
---@return { simulated_ticks: integer, distance: number, explored: number } progress `explored` is from 0 to 1.
function Search:work(ticks)
  check(C.pronk_search_work(self.handle, optional(as.whole, "ticks", ticks, ALL_TICKS), out.progress))
  local now = out.progress[0]
  return now.done, { simulated_ticks = tonumber(now.simulated_ticks), distance = now.distance, explored = now.explored }
end

---@return pronk.Route route As it stands.
function Search:route()
  check(C.pronk_search_route(lender(self.handle), out.route))
  local route = out.route[0]
  return {
    status = ROUTE_STATUSES[tonumber(route.status)], summary = text_of(route.summary), deaths = route.deaths,
    inputs = list_of(route.inputs, route.input_count, input_of), jumps = list_of(route.jumps, route.jump_count, press_of),
    presses = list_of(route.presses, route.press_count, press_of), reached = numbers_of(route.reached),
    closest = { x = route.closest.x, y = route.closest.y, distance = route.distance },
    simulated_ticks = tonumber(route.simulated_ticks),
  }
end

---@return pronk.Survey survey As it stands.
function Search:survey()
  check(C.pronk_search_survey(lender(self.handle), out.survey))
  local survey = out.survey[0]
  return {
    status = SURVEY_STATUSES[tonumber(survey.status)], summary = text_of(survey.summary),
    surfaces = list_of(survey.surfaces, survey.surface_count, stretch_of),
    zones = findings_of(survey.zones, survey.zone_count), gates = findings_of(survey.gates, survey.gate_count),
    traps = list_of(survey.traps, survey.trap_count, trap_of), simulated_ticks = tonumber(survey.simulated_ticks),
  }
end

---Frees it now. The garbage collector would too, but doesn't know how large it is.
function Search:close() check(close_now(self.handle, C.pronk_search_close)) end

local function finished(search, read)
  search:work()
  local answer = read(search)
  search:close()
  return answer
end

---@class pronk.Input
---@field x? number From -1 to 1.
---@field y? number From -1 to 1, with 1 for up.
---@field jump? boolean
---@field action? boolean
---@field special? boolean
---@field attack? boolean
---@field grab? boolean

---A character or a bot.
---@class pronk.Actor
---@field id integer It is never used twice in one game.
---@field package handle ffi.cdata*
local Actor = {}
Actor.__index = Actor

local function state_of(actor)
  check(C.pronk_actor_state(actor.handle, actor.id, out.state))
  return out.state[0]
end

local function report_of(actor)
  check(C.pronk_actor_report(lender(actor.handle), actor.id, out.report))
  return out.report[0]
end

local function placing_of(pose)
  return {
    left = pose.left, top = pose.top, width = pose.width, height = pose.height,
    corner_x = pose.corner.x, corner_y = pose.corner.y, feet_x = pose.feet.x, feet_y = pose.feet.y,
    right_x = pose.right.x, right_y = pose.right.y, up_x = pose.up.x, up_y = pose.up.y,
  }
end

local function pose_of(actor)
  check(C.pronk_actor_pose(lender(actor.handle), actor.id, out.pose))
  return out.pose[0]
end

local function bit_if(name, held)
  if held ~= nil and as.boolean(name, held) then return BUTTONS[name] end
  return 0
end

---What is held from now on. Anything left out is let go.
---The form with a table is slower, as LuaJIT can't compile the search for a misspelt key.
---@overload fun(self: pronk.Actor, input: pronk.Input)
---@param x number
---@param y number
---@param jump? boolean
---@param action? boolean
---@param special? boolean
---@param attack? boolean
---@param grab? boolean
function Actor:hold(x, y, jump, action, special, attack, grab)
  if type(x) ~= "number" then
    local input = as.keyed("input", x, INPUT_KEYS)
    return self:hold(optional(as.number, "x", input.x, 0), optional(as.number, "y", input.y, 0), input.jump,
      input.action, input.special, input.attack, input.grab)
  end
  local buttons = bit_if("jump", jump) + bit_if("action", action) + bit_if("special", special)
    + bit_if("attack", attack) + bit_if("grab", grab)
  check(C.pronk_actor_hold(self.handle, self.id, x, as.number("y", y), buttons))
end

---Teleports its feet, keeping its velocity.
---@return boolean placed False, and it stays, if there is no room.
function Actor:place(x, y)
  check(C.pronk_actor_place(self.handle, self.id, as.number("x", x), as.number("y", y), out.flag))
  return out.flag[0]
end

---Adds to its velocity, in px/s.
function Actor:push(x, y) check(C.pronk_actor_push(self.handle, self.id, xy(x, y))) end

---It starts again at its spawn at once.
function Actor:kill() check(C.pronk_actor_kill(self.handle, self.id)) end

---Its scripts get this in `on_event` in the next tick.
---@param value? number
function Actor:send(name, value)
  check(C.pronk_actor_send(self.handle, self.id, as.text("name", name), optional(as.number, "value", value, 0)))
end

function Actor:remove() check(C.pronk_actor_remove(self.handle, self.id)) end

function Actor:set_character(name) check(C.pronk_actor_set_character(self.handle, self.id, as.text("name", name))) end

---Overrides keys of its character, in place of any earlier ones, for every actor of that character.
---@param overrides table<string, any> Such as `{ ["jump.height"] = "3 tiles", ["run.speed"] = 200 }`.
function Actor:set_overrides(overrides)
  check(C.pronk_actor_set_overrides(self.handle, self.id, as.json("overrides", overrides)))
end

function Actor:set_assists(on) check(C.pronk_actor_set_assists(self.handle, self.id, as.boolean("on", on))) end

---@return number x, number y
function Actor:position()
  local position = state_of(self).position
  return position.x, position.y
end

---@return number x, number y In px/s. On the ground it is relative to the ground.
function Actor:velocity()
  local velocity = state_of(self).velocity
  return velocity.x, velocity.y
end

---@return number width, number height Of its box, which a tuck or a crouch makes lower.
function Actor:size()
  local size = state_of(self).size
  return size.x, size.y
end

---@return number x, number y Both are 0 in the air.
function Actor:ground_normal()
  local normal = state_of(self).ground_normal
  return normal.x, normal.y
end

---@return boolean
function Actor:grounded() return state_of(self).grounded end

---@return integer? id Of the thing that it stands on.
function Actor:ground()
  local report = report_of(self)
  if report.has_ground then return report.ground end
end

---@return integer side -1 for left and 1 for right.
function Actor:facing() return state_of(self).facing end

---@return integer up 1, or -1 while gravity is turned over.
function Actor:up() return state_of(self).up end

---@return integer side Of the wall that it has run into: -1, 1 or 0.
function Actor:wall() return state_of(self).wall end

---@return boolean appeared Whether it has just spawned, died or been placed, and must not be drawn sliding there.
function Actor:appeared() return state_of(self).appeared end

---@return string hash As `pronk sim` prints it.
function Actor:hash()
  check(C.pronk_actor_hash(self.handle, self.id, out.number))
  return bit.tohex(out.number[0], 16)
end

---@return string?
function Actor:name() return (text_of(report_of(self).name)) end

---@return boolean
function Actor:is_bot() return report_of(self).is_bot end

---@return pronk.Input input Of the last tick, whether the game held it or the AI chose it.
function Actor:input() return (input_of(report_of(self).input)) end

---@return string? zone With a `goal` event.
function Actor:goal() return (text_of(report_of(self).goal)) end

---@return string? reason Why a press of jump came to nothing.
function Actor:ignored_press() return (text_of(report_of(self).ignored_press)) end

---@return number? x, number? y With a `die` event. It is already back at its spawn.
function Actor:died_at()
  local report = report_of(self)
  if report.died then return report.died_at.x, report.died_at.y end
end

---@return { name: string, value: number? }[] events Of the last tick, in order.
function Actor:events() return list_events(C.pronk_actor_events, self.handle, self.id) end

---@return string[]
function Actor:zones_entered() return list_texts(C.pronk_actor_zones_entered, self.handle, self.id) end

---@return string[]
function Actor:zones_left() return list_texts(C.pronk_actor_zones_left, self.handle, self.id) end

---@return table<string, table<string, any>> values By script and name, such as `.dash.left`.
function Actor:script_values()
  local scripts = {}
  for _, entry in ipairs(list_values(C.pronk_actor_script_values, self.handle, self.id)) do
    scripts[entry.script] = scripts[entry.script] or {}
    scripts[entry.script][entry.name] = entry.value
  end
  return scripts
end

---@return string? clip Such as `run`.
function Actor:clip() return (text_of(pose_of(self).clip)) end

---@return integer frame Its number in the sheet, from 0.
function Actor:frame() return pose_of(self).frame end

---The frame's area in the sprite, and where it goes. Its pixel at `column` and `row` goes to
---`position + feet + right * (corner_x + column) + up * (corner_y - row)`.
---@return table<string, number>
function Actor:pose() return placing_of(pose_of(self)) end

---Its sprite sheet, as the arguments of `love.image.newImageData`. Ask again after a reload.
---@return integer width, integer height, "rgba8" format, string pixels
function Actor:sprite()
  check(C.pronk_actor_sprite(lender(self.handle), self.id, out.image))
  return image_of(out.image[0])
end

---@class pronk.Drawing
---@field kind "line"|"circle"|"text"|"bar"|"tint"
---@field x number
---@field y number
---@field to_x number A line's other end.
---@field to_y number
---@field amount number A circle's radius, or how full a bar is, from 0 to 1.
---@field text string?
---@field color number[]? Red, green, blue and alpha, from 0 to 1.

---Runs its scripts' `on_draw` hooks.
---@return pronk.Drawing[]
function Actor:drawings() return list_drawings(C.pronk_actor_drawings, self.handle, self.id) end

---Lets the AI play it until it arrives or gives up.
---@param place? string|number A zone's name, or an x. Without one, any goal.
---@param y? number
function Actor:send_to(place, y)
  if type(place) == "number" then
    check(C.pronk_actor_send_to_point(self.handle, self.id, xy(place, y)))
  else
    check(C.pronk_actor_send_to_zone(self.handle, self.id, optional(as.text, "place", place)))
  end
end

---Where it has been sent: a zone, a point, or with neither any goal. Nil once it arrives or gives up.
---@return { zone: string?, x: number, y: number }?
function Actor:destination()
  local report = report_of(self)
  if not report.has_destination then return nil end
  return { zone = text_of(report.destination_zone), x = report.destination.x, y = report.destination.y }
end

function Actor:clear_destination() check(C.pronk_actor_clear_destination(self.handle, self.id)) end

---@return "idle"|"going_to"|"chasing"|"fleeing"|"patrolling"|"waiting"|"arrived"|"gave_up"
function Actor:activity()
  check(C.pronk_actor_activity(self.handle, self.id, out.activity))
  return ACTIVITIES[tonumber(out.activity[0])]
end

---@return { x: number, y: number }[] positions Where the AI plans to take it, one for each tick.
function Actor:path() return list_points(C.pronk_actor_path, self.handle, self.id) end

---Starts a search for inputs that take it to a goal.
---@param question? pronk.Question
---@param earlier? pronk.Search Its route is tried first, and mended if it no longer arrives.
---@return pronk.Search
function Actor:start_route_search(question, earlier)
  if earlier ~= nil and getmetatable(earlier) ~= Search then fail("`earlier` must come from `start_route_search`") end
  local json = as.json("question", question)
  return new_search(C.pronk_actor_start_route_search, self.handle, self.id, json, earlier and earlier.handle)
end

---Starts to explore all that it can get to, and to look for traps.
---@param question? pronk.Question
---@return pronk.Search
function Actor:start_survey(question)
  return new_search(C.pronk_actor_start_survey, self.handle, self.id, as.json("question", question))
end

---A whole search at once. It changes nothing, and may take seconds.
---@param question? pronk.Question
---@return pronk.Route
function Actor:find_route(question) return finished(self:start_route_search(question), Search.route) end

---Likewise.
---@param question? pronk.Question
---@return pronk.Survey
function Actor:survey(question) return finished(self:start_survey(question), Search.survey) end

---For a debug view. Each call builds a little more.
---@return number[][] lines Where it can stand and its flights between, each for `love.graphics.line`.
---@return boolean complete
function Actor:surface_graph()
  check(C.pronk_actor_build_surface_graph(self.handle, self.id, out.flag))
  return list_lines(C.pronk_actor_surface_graph, self.handle, self.id), out.flag[0]
end

---@class pronk.NewThing
---@field kind? "solid"|"one_way"|"trigger"|"goal"|"hazard" Solid by default.
---@field rect? number[] Left, bottom, width and height.
---@field polygon? number[] x1, y1, x2, y2 and so on.
---@field radii? number[] For each of the polygon's corners, the radius that rounds it.
---@field name? string
---@field switch? boolean
---@field driven? boolean
---@field belt? number
---@field path? number[] Offsets, as for `polygon`.
---@field speed? number
---@field color? number[] Red, green, blue and perhaps alpha, from 0 to 1.
---@field props? table<string, any> Numbers, booleans, strings and lists of those.

---@class pronk.Level
---@field spawn number[]
---@field things pronk.NewThing[]
---@field tile? number 16 by default.

local function kind_number(name)
  for number = 0, #THING_KINDS do
    if THING_KINDS[number] == name then return number end
  end
  fail("`%s` is not a kind of thing. They are: %s", name, table.concat(THING_KINDS, ", ", 0))
end

local function add_outline(level, thing)
  local kind = kind_number(thing.kind or "solid")
  local name = optional(as.text, "name", thing.name)
  if (thing.rect == nil) == (thing.polygon == nil) then fail("a thing needs one of `rect` and `polygon`") end
  if thing.polygon == nil then
    if thing.radii then fail("`radii` are for a `polygon`") end
    local numbers = as.numbers("rect", thing.rect, "{left, bottom, width, height}", 4)
    return check(C.pronk_level_add_rect(level, kind, name, unpack(numbers)))
  end
  local points, count = vectors("polygon", thing.polygon)
  local radii = thing.radii and ffi.new("double[?]", count, as.numbers("radii", thing.radii, "one for each corner", count))
  check(C.pronk_level_add_polygon(level, kind, name, points, radii or nil, count))
end

local function set_color(level, color)
  local bytes = { 255, 255, 255, 255 }
  local length = #as.table("color", color) == 3 and 3 or 4
  for index, share in ipairs(as.numbers("color", color, "{red, green, blue} or with alpha too", length)) do
    if not (share >= 0 and share <= 1) then fail("`color` is from 0 to 1, not %s", share) end
    bytes[index] = math.floor(255 * share + 0.5)
  end
  check(C.pronk_level_set_color(level, unpack(bytes)))
end

local function add_thing(level, thing)
  add_outline(level, as.keyed("thing", thing, THING_KEYS))
  if thing.switch ~= nil then check(C.pronk_level_set_switch(level, as.boolean("switch", thing.switch))) end
  if optional(as.boolean, "driven", thing.driven) then check(C.pronk_level_set_driven(level)) end
  if thing.belt then check(C.pronk_level_set_belt(level, as.number("belt", thing.belt))) end
  if thing.path or thing.speed then
    local offsets, count = vectors("path", thing.path)
    check(C.pronk_level_set_path(level, offsets, count, as.number("speed", thing.speed)))
  end
  if thing.color then set_color(level, thing.color) end
  if thing.props then check(C.pronk_level_set_props(level, as.json("props", thing.props))) end
end

local function new_level(plan)
  as.keyed("level", plan, { "tile", "spawn", "things" })
  local tile = optional(as.number, "tile", plan.tile, 16)
  local spawn = as.numbers("spawn", plan.spawn, "{x, y}", 2)
  local level = new_handle("PronkLevel", C.pronk_level_close, C.pronk_level_open, tile, unpack(spawn))
  for _, thing in ipairs(optional(as.list, "things", plan.things, {})) do add_thing(level, thing) end
  return level
end

local function new_project(folder, files)
  folder = optional(as.text, "project", folder)
  local project = new_handle("PronkProject", C.pronk_project_close, C.pronk_project_open, folder)
  for path, contents in pairs(optional(as.table, "files", files, {})) do
    check(C.pronk_project_set_file(project, as.text("path", path), as.string(path, contents), #contents))
  end
  return project
end

---A level with characters and bots in it.
---@class pronk.Game
---@field package handle ffi.cdata*
---@field package known table<integer, pronk.Actor>
local Game = {}
Game.__index = Game

---The same id always gives the same table, so actors can be compared and used as keys.
local function actor_of(game, id)
  game.known[id] = game.known[id] or setmetatable({ handle = game.handle, id = id }, Actor)
  return game.known[id]
end

---Adds a character by name or path, at the level's spawn unless it is given its own.
---@param x? number
---@param y? number
---@param vx? number
---@param vy? number
---@return pronk.Actor
function Game:add(character, x, y, vx, vy)
  check(C.pronk_game_add(self.handle, as.text("character", character), vector(x, y), vector(vx, vy), out.number))
  return actor_of(self, tonumber(out.number[0]))
end

---@param x? number
---@param y? number
---@return pronk.Actor
function Game:add_bot(bot, x, y)
  check(C.pronk_game_add_bot(self.handle, as.text("bot", bot), vector(x, y), out.number))
  return actor_of(self, tonumber(out.number[0]))
end

---Adds the bots that the level lists, and keeps to that list through reloads.
function Game:add_level_bots() check(C.pronk_game_add_level_bots(self.handle)) end

---@return pronk.Actor[] actors In the order in which they were added.
function Game:actors()
  local actors = {}
  for index, id in ipairs(list_ids(C.pronk_game_actors, self.handle)) do actors[index] = actor_of(self, id) end
  return actors
end

---Moves every actor on by one tick. If a script fails, nobody has moved.
function Game:tick() check(C.pronk_game_tick(self.handle)) end

---Goes back to tick 0.
function Game:restart() check(C.pronk_game_restart(self.handle)) end

---Switches every thing of this name.
---@param on boolean
---@param name string|pronk.Thing Or just one thing, from `things`.
---@param on boolean
function Game:switch(name, on)
  if type(name) == "table" then
    check(C.pronk_game_switch_thing(self.handle, as.whole("id", name.id), as.boolean("on", on)))
  else
    check(C.pronk_game_switch(self.handle, as.text("name", name), as.boolean("on", on)))
  end
end

---Sends a driven thing to an offset from its file, which it reaches at the end of the next tick.
function Game:move(name, x, y) check(C.pronk_game_move(self.handle, as.text("name", name), xy(x, y))) end

---Takes up files that have been saved. Call it every frame: the first call after a save is too soon.
---@return boolean? reloaded Nil if a file is broken. The last good ones go on running.
---@return string? message
function Game:reload()
  local status = C.pronk_game_reload(self.handle, out.flag)
  if status == C.PRONK_STATUS_OK then return out.flag[0] end
  -- A closed game is the caller's mistake, and not a file's.
  check(C.pronk_game_info(self.handle, out.info))
  last_status = tonumber(status)
  return nil, text_of(C.pronk_error_message())
end

---@return string saved All of the game's state.
function Game:save()
  check(C.pronk_game_save(lender(self.handle), out.bytes, out.count))
  return ffi.string(out.bytes[0], out.count[0])
end

---@param saved string
function Game:load(saved) check(C.pronk_game_load(self.handle, as.string("saved", saved), #saved)) end

---@return ffi.cdata* snapshot Like a save for this game alone, and cheap enough for every tick.
function Game:snapshot()
  -- The collector sees a handle as a few bytes, and would let them pile up.
  collectgarbage("step", 1)
  return (new_handle("PronkSnapshot", C.pronk_snapshot_close, C.pronk_game_snapshot, self.handle))
end

function as.snapshot(value)
  if not ffi.istype("PronkSnapshot *", value) then fail("this is not a snapshot. A save goes to `load`") end
  return value
end

function Game:restore(snapshot) check(C.pronk_game_restore(self.handle, as.snapshot(snapshot))) end

---Frees a snapshot now. The garbage collector would too, but doesn't know how large it is.
function Game:discard(snapshot) check(close_now(as.snapshot(snapshot), C.pronk_snapshot_close)) end

---Loads everything again from another folder or other strings, as a reload does.
---@param folder? string
---@param files? table<string, string>
function Game:set_project(folder, files) check(C.pronk_game_set_project(self.handle, new_project(folder, files))) end

---Swaps the level under the actors. To go on to another level's file, open another game.
---@param level pronk.Level
function Game:set_level(level) check(C.pronk_game_set_level(self.handle, new_level(level))) end

function Game:set_spawn(x, y) check(C.pronk_game_set_spawn(self.handle, xy(x, y))) end

---With true, a script that fails is switched off until it is edited, and `script_errors` lists it.
function Game:tolerate_script_errors(tolerate)
  check(C.pronk_game_tolerate_script_errors(self.handle, as.boolean("tolerate", tolerate)))
end

---@return string[]
function Game:script_errors() return list_texts(C.pronk_game_script_errors, self.handle) end

---@return string[] warnings What looks wrong in files that did load.
function Game:warnings() return list_texts(C.pronk_game_warnings, self.handle) end

---@return table<string, any> info With `left`, `bottom`, `right` and `top` round the level, and a map's `background`.
function Game:info()
  check(C.pronk_game_info(lender(self.handle), out.info))
  local info = out.info[0]
  return {
    tick_count = tonumber(info.tick_count), tick_rate = info.tick_rate, tile = info.tile,
    level_name = text_of(info.level_name), intended_character = text_of(info.intended_character),
    left = info.bounds.left, bottom = info.bounds.bottom, right = info.bounds.right, top = info.bounds.top,
    spawn_x = info.spawn.x, spawn_y = info.spawn.y,
    background = color_of(info.background, info.has_background),
  }
end

---@class pronk.Thing
---@field id integer
---@field kind "solid"|"one_way"|"trigger"|"goal"|"hazard"
---@field name string?
---@field color number[]?
---@field outline number[] x1, y1, x2, y2 and so on, clockwise. It may be concave.
---@field path number[]
---@field left number
---@field bottom number
---@field right number
---@field top number
---@field offset_x number
---@field offset_y number
---@field vx number
---@field vy number
---@field belt number
---@field on boolean
---@field switchable boolean
---@field driven boolean
---@field ticks_until_switch integer?
---@field has_art boolean Whether the level's tiles show it, so that it needs no drawing of its own.
---@field has_character boolean While it is on, it is among the `moving_things` too.

---The zones and then the shapes: all of them, or those that may show within these edges.
---@param left? number
---@param bottom? number
---@param right? number
---@param top? number
---@return pronk.Thing[]
function Game:things(left, bottom, right, top)
  local area = left and rect(left, bottom, right, top)
  return list_things(C.pronk_game_things, self.handle, area)
end

---@class pronk.MovingThing
---@field id integer That of its `pronk.Thing`.
---@field character string The name of its character's file.
---@field x number With `y`: the bottom centre of its box.
---@field y number
---@field vx number
---@field vy number
---@field facing integer
---@field grounded boolean
---@field appeared boolean Whether it must not be drawn sliding to where it is.
---@field has_sprite boolean Whether its character names a sheet. If not, draw it as any other thing.

---@return pronk.MovingThing[] things Those with a `character` that are on, in the order of the level's file.
function Game:moving_things() return list_moving_things(C.pronk_game_moving_things, self.handle) end

local function id_of(thing) return as.whole("id", as.table("thing", thing).id) end

---As `Actor:pose`, and the name of the clip.
---@param thing pronk.MovingThing|pronk.Thing
---@return table<string, number> pose, string? clip
function Game:thing_pose(thing)
  check(C.pronk_thing_pose(lender(self.handle), id_of(thing), out.pose))
  return placing_of(out.pose[0]), text_of(out.pose[0].clip)
end

---As `Actor:sprite`.
---@param thing pronk.MovingThing|pronk.Thing
---@return integer width, integer height, "rgba8" format, string pixels
function Game:thing_sprite(thing)
  check(C.pronk_thing_sprite(lender(self.handle), id_of(thing), out.image))
  return image_of(out.image[0])
end

---@param thing pronk.MovingThing|pronk.Thing
---@return pronk.Drawing[]
function Game:thing_drawings(thing) return list_drawings(C.pronk_thing_drawings, self.handle, id_of(thing)) end

---@param thing pronk.MovingThing|pronk.Thing
---@return { name: string, value: number? }[]
function Game:thing_events(thing) return list_events(C.pronk_thing_events, self.handle, id_of(thing)) end

---A part of one of a map's images. Its pixel at `column` and `row` goes to `x, y + right * column + down * row`.
---@class pronk.Tile
---@field image integer For `Game:image`.
---@field left integer With `top`, `width` and `height`: its area in that image.
---@field top integer
---@field width integer
---@field height integer
---@field x number
---@field y number
---@field right_x number
---@field right_y number
---@field down_x number
---@field down_y number
---@field tint number[]

---The art of a map from Tiled or LDtk that may show in this view, from the back to the front.
---@return pronk.Tile[]
function Game:tiles(left, bottom, right, top)
  return list_tiles(C.pronk_game_tiles, self.handle, rect(left, bottom, right, top))
end

---A tile's image, as the arguments of `love.image.newImageData`. Ask again after a reload.
---@return integer width, integer height, "rgba8" format, string pixels
function Game:image(number)
  check(C.pronk_game_image(lender(self.handle), as.whole("number", number), out.image))
  return image_of(out.image[0])
end

---@param thing pronk.Thing
---@return table<string, any>
function Game:props(thing)
  local props = {}
  for _, entry in ipairs(list_values(C.pronk_game_props, self.handle, id_of(thing))) do
    if entry.in_list then
      props[entry.name] = props[entry.name] or {}
      table.insert(props[entry.name], entry.value)
    else
      props[entry.name] = entry.value
    end
  end
  return props
end

---@return { text: string, x: number, y: number }[]
function Game:signs() return list_labels(C.pronk_game_signs, self.handle) end

---@return { text: string, x: number, y: number }[]
function Game:waypoints() return list_labels(C.pronk_game_waypoints, self.handle) end

---@return number[][] links Each is x1, y1, x2, y2.
function Game:waypoint_links() return list_lines(C.pronk_game_waypoint_links, self.handle) end

---Frees it now. Otherwise the garbage collector does.
function Game:close() check(close_now(self.handle, C.pronk_game_close)) end

local pronk = { version = ffi.string(C.pronk_version()) }

---@class pronk.Options
---@field level string|pronk.Level A name, a path, or your own shapes.
---@field project? string A folder on disk, with `configs` in it. Without one there are only the shipped files.
---@field files? table<string, string> Files as strings, by a path like `configs/characters/hero.yaml`.
---@field tick_rate? integer 60 by default.

---A game at tick 0, with nobody in it.
---@param options pronk.Options
---@return pronk.Game
function pronk.open(options)
  as.keyed("options", options, { "project", "files", "level", "tick_rate" })
  local rate = optional(as.whole, "tick_rate", options.tick_rate, 60)
  local project = new_project(options.project, options.files)
  local handle
  if type(options.level) == "table" then
    local level = new_level(options.level)
    handle = new_handle("PronkGame", C.pronk_game_close, C.pronk_game_open_with_level, project, level, rate)
  else
    handle = new_handle("PronkGame", C.pronk_game_close, C.pronk_game_open, project, as.text("level", options.level), rate)
  end
  return setmetatable({ handle = handle, known = setmetatable({}, { __mode = "v" }) }, Game)
end

---More about the last error that the library gave.
---@return "ok"|"not_found"|"file"|"script"|"argument"|"save"|"bug" kind
---@return string? file
---@return number? line
function pronk.last_error()
  local line = tonumber(C.pronk_error_line())
  return STATUSES[last_status], text_of(C.pronk_error_file()), line ~= 0 and line or nil
end

return pronk
