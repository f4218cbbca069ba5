// Pronk's C API. Generated from bindings/c/src by `PRONK_WRITE=1 cargo test -p pronk-c declarations`.
//
// Lengths are in px and y is up. A position is the bottom centre of a character's box.
//
// Errors.  A call that doesn't return PRONK_STATUS_OK has changed nothing, and pronk_error_message says why.
// Handles. One that is null, closed or of another type is an error. Any thread may use any handle.
// Strings. They are UTF-8 and end in a zero. A pointer may be null only where its comment says so.
// Lists.   A function with a `capacity` writes at most that many entries, and sets `count` to how many there
//          are. If that is more, call it again with more room. With a capacity of 0, the array may be null.
// Loans.   A pointer that a function hands out belongs to the game, or to the search. It is good until that same
//          function is next called with that handle, or the handle is closed.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended.
typedef enum PronkStatus {
  // It worked.
  PRONK_STATUS_OK = 0,
  // There is no such file or name.
  PRONK_STATUS_NOT_FOUND = 1,
  // A file can't be read, or has a mistake in it.
  PRONK_STATUS_FILE = 2,
  // A script failed while it was running.
  PRONK_STATUS_SCRIPT = 3,
  // A null, a closed handle, a NaN, bad UTF-8, a number out of range or an actor that is not in
  // the game.
  PRONK_STATUS_ARGUMENT = 4,
  // A save or a snapshot is damaged, or is another game's.
  PRONK_STATUS_SAVE = 5,
  // A bug in Pronk. The handle that was in use can only be closed.
  PRONK_STATUS_BUG = 6,
} PronkStatus;

// Which field of a PronkValue holds it.
typedef enum PronkValueKind {
  // Something that this API can't show.
  PRONK_VALUE_KIND_OTHER = 0,
  // `number`, as 0 or 1.
  PRONK_VALUE_KIND_BOOLEAN = 1,
  // `number`.
  PRONK_VALUE_KIND_NUMBER = 2,
  // `text`.
  PRONK_VALUE_KIND_TEXT = 3,
} PronkValueKind;

// What the AI is doing with an actor, or how its last trip ended.
typedef enum PronkActivity {
  PRONK_ACTIVITY_IDLE = 0,
  PRONK_ACTIVITY_GOING_TO = 1,
  PRONK_ACTIVITY_CHASING = 2,
  PRONK_ACTIVITY_FLEEING = 3,
  PRONK_ACTIVITY_PATROLLING = 4,
  PRONK_ACTIVITY_WAITING = 5,
  PRONK_ACTIVITY_ARRIVED = 6,
  PRONK_ACTIVITY_GAVE_UP = 7,
} PronkActivity;

// Which call of a script's `on_draw` a PronkDrawing is.
typedef enum PronkDrawingKind {
  // From `at` to `to`.
  PRONK_DRAWING_KIND_LINE = 0,
  // An outline round `at`, whose radius is `amount`.
  PRONK_DRAWING_KIND_CIRCLE = 1,
  // `text`, with its bottom centre `at`.
  PRONK_DRAWING_KIND_TEXT = 2,
  // A small gauge with its bottom centre `at`. `amount` is how full it is, from 0 to 1.
  PRONK_DRAWING_KIND_BAR = 3,
  // `color` laid over the sprite, as strongly as its alpha says. The last one counts.
  PRONK_DRAWING_KIND_TINT = 4,
} PronkDrawingKind;

// What a thing does to a character.
typedef enum PronkThingKind {
  // A shape that stops it from every side.
  PRONK_THING_KIND_SOLID = 0,
  // A shape that stops it only from above.
  PRONK_THING_KIND_ONE_WAY = 1,
  // A zone that only scripts and games notice.
  PRONK_THING_KIND_TRIGGER = 2,
  // A zone that gives the `goal` event.
  PRONK_THING_KIND_GOAL = 3,
  // A zone that kills.
  PRONK_THING_KIND_HAZARD = 4,
} PronkThingKind;

// How a search for a route ended.
typedef enum PronkRouteStatus {
  // The inputs arrive.
  PRONK_ROUTE_STATUS_FOUND = 0,
  // So do these, but a press is tighter than was asked for.
  PRONK_ROUTE_STATUS_TIGHT = 1,
  // None was found, which is not a proof that there is none.
  PRONK_ROUTE_STATUS_EXHAUSTED = 2,
  // The budget ran out, so the answer is unknown.
  PRONK_ROUTE_STATUS_BUDGET = 3,
} PronkRouteStatus;

// What a survey comes to. What it did not find may still exist.
typedef enum PronkSurveyStatus {
  // A goal was reached, or there is none, and no trap was found.
  PRONK_SURVEY_STATUS_SOUND = 0,
  // No way to a goal was found.
  PRONK_SURVEY_STATUS_UNBEATABLE = 1,
  // A goal was reached, but not from everywhere.
  PRONK_SURVEY_STATUS_TRAPS = 2,
  // The budget ran out, so the findings are incomplete.
  PRONK_SURVEY_STATUS_BUDGET = 3,
} PronkSurveyStatus;

// Bits, to combine with `|`. Only jump is read by the core. The others are for scripts.
typedef enum PronkButton {
  PRONK_BUTTON_JUMP = 1,
  PRONK_BUTTON_ACTION = 2,
  PRONK_BUTTON_SPECIAL = 4,
  PRONK_BUTTON_ATTACK = 8,
  PRONK_BUTTON_GRAB = 16,
} PronkButton;

// A level with characters and bots in it, and the files that they came from.
typedef struct PronkGame PronkGame;

// A level that is being built. Each pronk_level_set function changes the thing that was added
// last. What a level file would be refused for is an error when a game takes the level.
typedef struct PronkLevel PronkLevel;

// A folder of characters, levels and scripts, with the shipped ones behind it.
typedef struct PronkProject PronkProject;

// A search for a route, or a survey. It has its own copy of the character and the level, so its
// game can go on or close, and another thread can work on it. The answer is the same however the
// work is cut up.
typedef struct PronkSearch PronkSearch;

// A copy of all that changes in one game, cheap enough to keep for every tick.
typedef struct PronkSnapshot PronkSnapshot;

// A place or a direction.
typedef struct PronkVector {
  double x;
  double y;
} PronkVector;

// How an actor is now.
typedef struct PronkState {
  // The bottom centre of its box.
  struct PronkVector position;
  // In px/s. On the ground it is relative to the ground.
  struct PronkVector velocity;
  // Of its box, which a tuck or a crouch makes lower.
  struct PronkVector size;
  // Straight out of the ground underfoot, or 0, 0 in the air.
  struct PronkVector ground_normal;
  // -1 for left and 1 for right.
  int32_t facing;
  // 1, or -1 while a script has turned gravity over.
  int32_t up;
  // The side of the wall that it has run into and still touches: -1, 1 or 0.
  int32_t wall;
  // Whether it stands on something or rides it.
  bool grounded;
  // Whether it has just spawned, died or been placed, and so must not be drawn sliding to where
  // it is.
  bool appeared;
} PronkState;

// What is held in one tick.
typedef struct PronkInput {
  // From -1 to 1.
  struct PronkVector stick;
  // PronkButton bits.
  uint32_t buttons;
} PronkInput;

// Who an actor is, and more about its last tick.
typedef struct PronkReport {
  // The input, whether the game held it or the AI chose it.
  struct PronkInput input;
  // With `died`: where its feet were. It is already back at its spawn.
  struct PronkVector died_at;
  // With `has_destination` and no `destination_zone`: the point that it was sent to, and then
  // the place to stand that this turns out to mean. On the way to any goal it is 0, 0.
  struct PronkVector destination;
  // The zone that it was sent to, or null.
  const char *destination_zone;
  // Of its file, without the folder and the extension.
  const char *name;
  // With a `goal` event, the zone's name. Otherwise null.
  const char *goal;
  // Why a press of jump came to nothing, or null.
  const char *ignored_press;
  // With `has_ground`: the id of the thing that it stands on.
  uint32_t ground;
  // Whether it stands on something.
  bool has_ground;
  // Whether there was a `die` event.
  bool died;
  // Whether a behaviour tree plays it.
  bool is_bot;
  // Whether it has been sent somewhere, and has neither arrived nor given up.
  bool has_destination;
} PronkReport;

// Something that happened in a tick.
typedef struct PronkEvent {
  // `jump`, `apex`, `land`, `fall`, `wall`, `ceiling`, `goal`, `crush`, `die`, or what a script
  // emitted.
  const char *name;
  // The speed of impact for `land`, `wall` and `ceiling`, or the number that a script emitted.
  double value;
  // Whether there is a `value`.
  bool has_value;
} PronkEvent;

// A thing's prop, or a value of a script's state.
typedef struct PronkValue {
  // The script that keeps it. Null for a prop.
  const char *script;
  const char *name;
  const char *text;
  double number;
  enum PronkValueKind kind;
  // A prop that is a list comes once for each of its entries, in order, with this set.
  bool in_list;
} PronkValue;

// A row of points, on loan.
typedef struct PronkLine {
  const struct PronkVector *points;
  size_t count;
} PronkLine;

// An upright rectangle.
typedef struct PronkRect {
  double left;
  double bottom;
  double right;
  double top;
} PronkRect;

// Its alpha is not premultiplied.
typedef struct PronkColor {
  uint8_t red;
  uint8_t green;
  uint8_t blue;
  uint8_t alpha;
} PronkColor;

// A part of one of a map's images, and where to draw it. Its pixel at `column` and `row` goes to
// `corner + right * column + down * row`.
typedef struct PronkTile {
  struct PronkVector corner;
  // With `down`, it holds the flips, the turn and the scale.
  struct PronkVector right;
  struct PronkVector down;
  // For pronk_game_image.
  uint32_t image;
  // With `top`, `width` and `height`: its area in that image.
  uint32_t left;
  uint32_t top;
  uint32_t width;
  uint32_t height;
  // Multiplies each pixel, with 255 as 1.
  struct PronkColor tint;
} PronkTile;

// A character's sprite sheet, or one of a map's images.
typedef struct PronkImage {
  // Red, green, blue and alpha, row by row from the top. Alpha is not premultiplied.
  const uint8_t *pixels;
  uint32_t width;
  uint32_t height;
} PronkImage;

// A game's clock and level.
typedef struct PronkInfo {
  // How many ticks have run.
  uint64_t tick_count;
  // The size of a tile in px.
  double tile;
  // Round the spawn and everywhere that a thing gets to.
  struct PronkRect bounds;
  // Where characters start, or 0, 0 if the level doesn't say.
  struct PronkVector spawn;
  // Of its file, without the folder and the extension.
  const char *level_name;
  // The character that the level says it is made for, or null.
  const char *intended_character;
  // The ticks in a second.
  uint32_t tick_rate;
  // What a map from Tiled or LDtk puts behind everything.
  struct PronkColor background;
  // Whether there is a `background`.
  bool has_background;
} PronkInfo;

// A thing with a `character` that is on. Its name, kind and box are its PronkThing's.
typedef struct PronkMovingThing {
  // The bottom centre of its box.
  struct PronkVector position;
  // In px/s. On the ground it is relative to the ground.
  struct PronkVector velocity;
  // The name of its character's file, without the folder and the extension.
  const char *character;
  // That of its PronkThing.
  uint32_t id;
  // -1 for left and 1 for right.
  int32_t facing;
  // Whether it stands on something.
  bool grounded;
  // Whether it has just started, died or been launched, and so must not be drawn sliding to
  // where it is.
  bool appeared;
  // Whether its character names a sheet. If not, draw it as any other thing.
  bool has_sprite;
} PronkMovingThing;

// Which frame of a sprite to draw, and where. The frame's pixel at `column` and `row` goes to
// `position + feet + right * (corner.x + column) + up * (corner.y - row)`.
typedef struct PronkPose {
  // The frame's top left corner, from the middle of the sprite's feet.
  struct PronkVector corner;
  // The middle of the sprite's feet, from the character's position.
  struct PronkVector feet;
  // Where one pixel to the frame's right goes. It holds the facing, the lean and the squash.
  struct PronkVector right;
  // Where one pixel up the frame goes.
  struct PronkVector up;
  // The clip that is playing, such as `run`.
  const char *clip;
  // The frame's number in the sheet, from 0.
  uint32_t frame;
  // With `top`, `width` and `height`: the frame's area in the sprite's image.
  uint32_t left;
  uint32_t top;
  uint32_t width;
  uint32_t height;
} PronkPose;

// Something that a script draws, in the level's px.
typedef struct PronkDrawing {
  struct PronkVector at;
  struct PronkVector to;
  double amount;
  const char *text;
  enum PronkDrawingKind kind;
  struct PronkColor color;
  // Without one, the host chooses.
  bool has_color;
} PronkDrawing;

// A shape or a zone, where it is now.
// A map's cells are joined into rectangles, and each of those comes by itself.
typedef struct PronkThing {
  struct PronkRect bounds;
  // How far it has moved from where the level puts it.
  struct PronkVector offset;
  // In px/s, during the coming tick.
  struct PronkVector velocity;
  // The speed at which its surface carries to the right.
  double belt;
  // Its corners, clockwise.
  struct PronkLine outline;
  // The offsets that it moves through and back.
  struct PronkLine path;
  // Null if it has none.
  const char *name;
  // The same until the level is reloaded. The rectangles of one thing share it.
  uint32_t id;
  enum PronkThingKind kind;
  // Until a timed change turns it on or off, or -1 if none will.
  int32_t ticks_until_switch;
  struct PronkColor color;
  bool has_color;
  // While false, it stops nothing and touches nothing.
  bool on;
  bool switchable;
  bool driven;
  // Whether the level's tiles show it, so that it needs no drawing of its own.
  bool has_art;
  // Whether a `character` moves it. While it is on, it is a PronkMovingThing too.
  bool has_character;
} PronkThing;

// A sign with its words, or a waypoint with its name.
typedef struct PronkLabel {
  struct PronkVector position;
  const char *text;
} PronkLabel;

// How far a search has got.
typedef struct PronkProgress {
  // So far. Most answers come long before the budget is spent.
  uint64_t simulated_ticks;
  // The nearest that it has come to the goal.
  // It is infinite before the search begins, or without a goal.
  double distance;
  // The share of the level's ground that it has stood on, from 0 to 1.
  double explored;
  // Whether the answer is final.
  bool done;
} PronkProgress;

// One press of a button on a route.
typedef struct PronkPress {
  // Where the character is.
  struct PronkVector position;
  // The tick count once its tick has run.
  uint64_t tick;
  // The consecutive ticks to which it alone could be moved and still reach the same surface.
  uint64_t window;
  // A PronkButton.
  uint32_t button;
} PronkPress;

// A way to a goal, or how near a search came.
typedef struct PronkRoute {
  // One for each tick: to the goal, or else to the closest approach.
  const struct PronkInput *inputs;
  size_t input_count;
  // Each has the tick and the place of its take-off.
  const struct PronkPress *jumps;
  size_t jump_count;
  // Of every button, jump included.
  const struct PronkPress *presses;
  size_t press_count;
  // Without a route: positions spread over all the area that the search got to.
  struct PronkLine reached;
  // Where it came nearest to the goal, and the `distance` that was left.
  struct PronkVector closest;
  double distance;
  uint64_t simulated_ticks;
  // A sentence or two.
  const char *summary;
  // How often it dies on the way, which it does only if no other route was found.
  uint32_t deaths;
  enum PronkRouteStatus status;
} PronkRoute;

// Ground that can be stood on and walked along.
typedef struct PronkStretch {
  // Where the feet can be, from left to right.
  struct PronkLine points;
  // Whether the character got there.
  bool reached;
  // It is for a character that is upside down.
  bool is_ceiling;
} PronkStretch;

// A survey's yes or no about a zone or a script.
typedef struct PronkFinding {
  const char *name;
  bool yes;
} PronkFinding;

// A place that a player can get into, and from which no way to a goal was found.
typedef struct PronkTrap {
  struct PronkVector position;
  // One for each tick, from the start to there.
  const struct PronkInput *inputs;
  size_t input_count;
  // The things whose switches then differ from the level's file.
  const char *const *switched;
  size_t switched_count;
  // All that can still be reached from there.
  const struct PronkStretch *ground;
  size_t ground_count;
} PronkTrap;

// What can be reached in a level, and where a player can get stuck.
typedef struct PronkSurvey {
  // All the ground, in stretches that were reached or not as a whole.
  const struct PronkStretch *surfaces;
  size_t surface_count;
  // Whether each zone was touched.
  const struct PronkFinding *zones;
  size_t zone_count;
  const struct PronkTrap *traps;
  size_t trap_count;
  // Whether the level needs each script, if the question asked and the level can be beaten.
  const struct PronkFinding *gates;
  size_t gate_count;
  uint64_t simulated_ticks;
  // A sentence or two.
  const char *summary;
  enum PronkSurveyStatus status;
} PronkSurvey;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads how it is now.
enum PronkStatus pronk_actor_state(struct PronkGame *game, uint64_t actor, struct PronkState *state);

// A digest of its whole state. `pronk sim` prints it as 16 hexadecimal digits.
enum PronkStatus pronk_actor_hash(struct PronkGame *game, uint64_t actor, uint64_t *hash);

// Reads who it is, and more about its last tick.
enum PronkStatus pronk_actor_report(struct PronkGame *game, uint64_t actor, struct PronkReport *report);

// What happened in the last tick, in order, after what placing, pushing or killing it caused just
// before.
enum PronkStatus pronk_actor_events(struct PronkGame *game,
                                    uint64_t actor,
                                    struct PronkEvent *events,
                                    size_t capacity,
                                    size_t *count);

// The zones that it entered along with those events.
enum PronkStatus pronk_actor_zones_entered(struct PronkGame *game,
                                           uint64_t actor,
                                           const char **names,
                                           size_t capacity,
                                           size_t *count);

// The zones that it left along with those events.
enum PronkStatus pronk_actor_zones_left(struct PronkGame *game,
                                        uint64_t actor,
                                        const char **names,
                                        size_t capacity,
                                        size_t *count);

// Every value of every script's state.
enum PronkStatus pronk_actor_script_values(struct PronkGame *game,
                                           uint64_t actor,
                                           struct PronkValue *values,
                                           size_t capacity,
                                           size_t *count);

// Lets the AI play it until it gets to the zone of this name, or gives up.
// With a null `zone`, to any goal.
enum PronkStatus pronk_actor_send_to_zone(struct PronkGame *game, uint64_t actor, const char *zone);

// Likewise, to the place to stand that is nearest this point.
enum PronkStatus pronk_actor_send_to_point(struct PronkGame *game, uint64_t actor, double x, double y);

// A character goes back to what is held, and a bot to its tree.
enum PronkStatus pronk_actor_clear_destination(struct PronkGame *game, uint64_t actor);

// Reads what the AI is doing with it.
enum PronkStatus pronk_actor_activity(struct PronkGame *game, uint64_t actor, enum PronkActivity *activity);

// The positions that the AI plans to take it through, one for each tick.
enum PronkStatus pronk_actor_path(struct PronkGame *game,
                                  uint64_t actor,
                                  struct PronkVector *points,
                                  size_t capacity,
                                  size_t *count);

// For a debug view: builds a tick's worth more of its surface graph, and says whether that is
// complete.
enum PronkStatus pronk_actor_build_surface_graph(struct PronkGame *game, uint64_t actor, bool *complete);

// For a debug view: the stretches where it can stand, and then its flights between them, as far as
// they are built.
enum PronkStatus pronk_actor_surface_graph(struct PronkGame *game,
                                           uint64_t actor,
                                           struct PronkLine *lines,
                                           size_t capacity,
                                           size_t *count);

// The tiles of the level's art that may show in a view, from the back to the front, with parallax
// for its centre. Only a map from Tiled or LDtk has any.
enum PronkStatus pronk_game_tiles(struct PronkGame *game,
                                  const struct PronkRect *view,
                                  struct PronkTile *tiles,
                                  size_t capacity,
                                  size_t *count);

// The image that a tile names, to upload once, and again after a reload.
enum PronkStatus pronk_game_image(struct PronkGame *game, uint32_t number, struct PronkImage *image);

// Teleports its feet, keeping its velocity. If there is no room it stays, and `placed` is false.
enum PronkStatus pronk_actor_place(struct PronkGame *game, uint64_t actor, double x, double y, bool *placed);

// Adds to its velocity, in px/s, as for a knock-back.
enum PronkStatus pronk_actor_push(struct PronkGame *game, uint64_t actor, double x, double y);

// It starts again at its spawn at once.
enum PronkStatus pronk_actor_kill(struct PronkGame *game, uint64_t actor);

// Sends an event, which its scripts get in `on_event` in the next tick.
enum PronkStatus pronk_actor_send(struct PronkGame *game, uint64_t actor, const char *name, double value);

// Turns it into another character, where it is.
enum PronkStatus pronk_actor_set_character(struct PronkGame *game, uint64_t actor, const char *character);

// Overrides keys of its character as `--set` does, in place of any earlier ones, for every actor
// of that character. `overrides` is JSON such as {"jump.height": "3 tiles", "run.speed": 200}, or
// null for none. Reloads keep them.
enum PronkStatus pronk_actor_set_overrides(struct PronkGame *game, uint64_t actor, const char *overrides);

// Switches all its assists off, or back on.
enum PronkStatus pronk_actor_set_assists(struct PronkGame *game, uint64_t actor, bool on);

// Switches every thing of this name. A solid waits to come on until nobody is in its way.
enum PronkStatus pronk_game_switch(struct PronkGame *game, const char *name, bool on);

// The same for just the thing with this id.
enum PronkStatus pronk_game_switch_thing(struct PronkGame *game, uint32_t thing, bool on);

// Sends every driven thing of this name to an offset from where the level puts it.
// It gets there at the end of the next tick, carrying, pushing and crushing on the way.
enum PronkStatus pronk_game_move(struct PronkGame *game, const char *name, double x, double y);

// The library's release, such as "0.1.0". Saves and hashes are comparable only within one.
const char *pronk_version(void);

// A game at tick 0 with nobody in it.
// `level` is a name or a path, and `tick_rate` is from 10 to 1000.
enum PronkStatus pronk_game_open(struct PronkProject *project,
                                 const char *level,
                                 uint32_t tick_rate,
                                 struct PronkGame **game);

// As pronk_game_open, in a level of the host's own shapes.
enum PronkStatus pronk_game_open_with_level(struct PronkProject *project,
                                            struct PronkLevel *level,
                                            uint32_t tick_rate,
                                            struct PronkGame **game);

// Frees it, with all that it has lent.
enum PronkStatus pronk_game_close(struct PronkGame *game);

// Goes back to tick 0, with every actor as if it had just been added.
enum PronkStatus pronk_game_restart(struct PronkGame *game);

// Reads the clock and the level.
enum PronkStatus pronk_game_info(struct PronkGame *game, struct PronkInfo *info);

// Takes up any files that have been saved, and says whether there were some. Call it every frame:
// a save counts once its files have been quiet for 30 ms, so the first call after one never takes
// it up. It fails once for each save that leaves something broken, and the last good files go on
// running.
enum PronkStatus pronk_game_reload(struct PronkGame *game, bool *reloaded);

// Loads everything again from another project, as a reload does.
// This is how to change a file given as a string.
enum PronkStatus pronk_game_set_project(struct PronkGame *game, struct PronkProject *project);

// Swaps the level under the actors, who stay where they are if there is room.
// To go on to another level's file, open another game.
enum PronkStatus pronk_game_set_level(struct PronkGame *game, struct PronkLevel *level);

// Moves the level's spawn, for all actors without one of their own.
enum PronkStatus pronk_game_set_spawn(struct PronkGame *game, double x, double y);

// With true, a script that fails is switched off until it is edited, and the call goes on without
// it.
enum PronkStatus pronk_game_tolerate_script_errors(struct PronkGame *game, bool tolerate);

// The error of each script that is switched off, oldest first.
enum PronkStatus pronk_game_script_errors(struct PronkGame *game,
                                          const char **messages,
                                          size_t capacity,
                                          size_t *count);

// What looks wrong in the files, though it didn't stop them from loading.
enum PronkStatus pronk_game_warnings(struct PronkGame *game, const char **messages, size_t capacity, size_t *count);

// An empty level. `tile` is in px, for characters whose files measure in tiles.
enum PronkStatus pronk_level_open(double tile, double spawn_x, double spawn_y, struct PronkLevel **level);

// Adds a rectangle, from its bottom left corner.
// `kind` is a PronkThingKind, and `name` may be null.
enum PronkStatus pronk_level_add_rect(struct PronkLevel *level,
                                      uint32_t kind,
                                      const char *name,
                                      double x,
                                      double y,
                                      double width,
                                      double height);

// Adds any polygon that doesn't cross itself, in either winding. Otherwise as
// pronk_level_add_rect. `radii` may be null. Otherwise it has the radius that rounds each corner,
// with 0 for a sharp one.
enum PronkStatus pronk_level_add_polygon(struct PronkLevel *level,
                                         uint32_t kind,
                                         const char *name,
                                         const struct PronkVector *points,
                                         const double *radii,
                                         size_t count);

// Gives it a switch, which starts on or off.
enum PronkStatus pronk_level_set_switch(struct PronkLevel *level, bool on);

// Lets pronk_game_move move it. It needs a name.
enum PronkStatus pronk_level_set_driven(struct PronkLevel *level);

// Makes its surface carry to the right at `speed` px/s.
enum PronkStatus pronk_level_set_belt(struct PronkLevel *level, double speed);

// Makes it move through these offsets and back, at `speed` px/s.
enum PronkStatus pronk_level_set_path(struct PronkLevel *level,
                                      const struct PronkVector *offsets,
                                      size_t count,
                                      double speed);

// Gives it a colour, which only comes back in PronkThing.
enum PronkStatus pronk_level_set_color(struct PronkLevel *level,
                                       uint8_t red,
                                       uint8_t green,
                                       uint8_t blue,
                                       uint8_t alpha);

// Gives it props for scripts to read, in px, seconds and degrees. `props` is JSON such as
// {"bounce": 1.5, "icy": true, "exit": "cellar", "wind": [40, 0]}.
enum PronkStatus pronk_level_set_props(struct PronkLevel *level, const char *props);

// Games that have taken it go on.
enum PronkStatus pronk_level_close(struct PronkLevel *level);

// The things with a `character` that are on, in the order of the level's file.
enum PronkStatus pronk_game_moving_things(struct PronkGame *game,
                                          struct PronkMovingThing *things,
                                          size_t capacity,
                                          size_t *count);

// As `pronk_actor_pose`, for the moving thing with this id.
enum PronkStatus pronk_thing_pose(struct PronkGame *game, uint32_t thing, struct PronkPose *pose);

// As `pronk_actor_sprite`, for the moving thing with this id.
enum PronkStatus pronk_thing_sprite(struct PronkGame *game, uint32_t thing, struct PronkImage *sprite);

// As `pronk_actor_drawings`, for the moving thing with this id.
enum PronkStatus pronk_thing_drawings(struct PronkGame *game,
                                      uint32_t thing,
                                      struct PronkDrawing *drawings,
                                      size_t capacity,
                                      size_t *count);

// As `pronk_actor_events`, for the moving thing with this id.
enum PronkStatus pronk_thing_events(struct PronkGame *game,
                                    uint32_t thing,
                                    struct PronkEvent *events,
                                    size_t capacity,
                                    size_t *count);

// Reads which frame to draw, and where.
enum PronkStatus pronk_actor_pose(struct PronkGame *game, uint64_t actor, struct PronkPose *pose);

// Copies out its sprite sheet, to upload once, and again after a reload.
enum PronkStatus pronk_actor_sprite(struct PronkGame *game, uint64_t actor, struct PronkImage *sprite);

// Runs its scripts' `on_draw` hooks, which change nothing, and lists what they draw.
enum PronkStatus pronk_actor_drawings(struct PronkGame *game,
                                      uint64_t actor,
                                      struct PronkDrawing *drawings,
                                      size_t capacity,
                                      size_t *count);

// With a null `folder`, it has only the shipped files. Otherwise that must exist.
// If it holds no project, asking for a level or character by a bare name is an error.
// No file is read until a game is opened.
enum PronkStatus pronk_project_open(const char *folder, struct PronkProject **project);

// Gives a file's bytes, for a game that packs its assets.
// `path` is like `configs/characters/hero.yaml`.
enum PronkStatus pronk_project_set_file(struct PronkProject *project,
                                        const char *path,
                                        const uint8_t *contents,
                                        size_t length);

// Games that were opened from it go on.
enum PronkStatus pronk_project_close(struct PronkProject *project);

// Adds a character, by name or path, and gives its id, which the game never uses again.
// With a null `spawn` it starts at the level's, and with a null `velocity` at rest.
enum PronkStatus pronk_game_add(struct PronkGame *game,
                                const char *character,
                                const struct PronkVector *spawn,
                                const struct PronkVector *velocity,
                                uint64_t *actor);

// As pronk_game_add, for a bot. Its "player" is the nearest actor that is not a bot.
enum PronkStatus pronk_game_add_bot(struct PronkGame *game,
                                    const char *bot,
                                    const struct PronkVector *spawn,
                                    uint64_t *actor);

// Adds the bots that the level lists.
// From now on, a reload adds and removes bots as that list changes.
enum PronkStatus pronk_game_add_level_bots(struct PronkGame *game);

// The id of every character and bot, in the order in which they were added.
enum PronkStatus pronk_game_actors(struct PronkGame *game, uint64_t *actors, size_t capacity, size_t *count);

// Takes a character or a bot out of the game.
enum PronkStatus pronk_actor_remove(struct PronkGame *game, uint64_t actor);

// All of the game's state, as bytes for a file or a peer.
enum PronkStatus pronk_game_save(struct PronkGame *game, const uint8_t **bytes, size_t *length);

// Goes on from a save of the same release, level and tick rate, with its actors under their ids.
enum PronkStatus pronk_game_load(struct PronkGame *game, const uint8_t *bytes, size_t length);

// Takes a snapshot, for rollback. At most 65,535 handles of all types can be open at once.
enum PronkStatus pronk_game_snapshot(struct PronkGame *game, struct PronkSnapshot **snapshot);

// Goes back, or on, to a snapshot of this game. One from before a reload is carried over.
enum PronkStatus pronk_game_restore(struct PronkGame *game, struct PronkSnapshot *snapshot);

// Frees it.
enum PronkStatus pronk_snapshot_close(struct PronkSnapshot *snapshot);

// The zones, and then the shapes, that may show within `area`. With a null `area`, all of them.
enum PronkStatus pronk_game_things(struct PronkGame *game,
                                   const struct PronkRect *area,
                                   struct PronkThing *things,
                                   size_t capacity,
                                   size_t *count);

// The props of the thing with this id, sorted by name.
enum PronkStatus pronk_game_props(struct PronkGame *game,
                                  uint32_t thing,
                                  struct PronkValue *props,
                                  size_t capacity,
                                  size_t *count);

// The level's signs.
enum PronkStatus pronk_game_signs(struct PronkGame *game, struct PronkLabel *signs, size_t capacity, size_t *count);

// The level's waypoints.
enum PronkStatus pronk_game_waypoints(struct PronkGame *game,
                                      struct PronkLabel *waypoints,
                                      size_t capacity,
                                      size_t *count);

// Where each link between two waypoints starts and ends. A two-way link comes once for each way.
enum PronkStatus pronk_game_waypoint_links(struct PronkGame *game,
                                           struct PronkLine *links,
                                           size_t capacity,
                                           size_t *count);

// Starts a search for inputs that take it to a goal.
// `question` is null, or JSON with any of these keys:
//
// - "goal": a zone's name, in place of any goal.
// - "budget": the most ticks to simulate.
// - "min_window": the fewest ticks that a jump's window may have.
//   With "all_presses": true, any press's.
// - "without": a list of scripts to switch off.
// - "avoid": a list of zones never to touch.
// - "at_spawn": true to start as it was added, and not from where it is.
//
// `earlier` may be null.
// Otherwise that search's route is tried first, and mended if it no longer arrives.
enum PronkStatus pronk_actor_start_route_search(struct PronkGame *game,
                                                uint64_t actor,
                                                const char *question,
                                                struct PronkSearch *earlier,
                                                struct PronkSearch **search);

// Starts to explore all that it can get to, and to look for traps. `question` is as for a route,
// and with "gates": true it also asks which of the character's scripts the level needs.
enum PronkStatus pronk_actor_start_survey(struct PronkGame *game,
                                          uint64_t actor,
                                          const char *question,
                                          struct PronkSearch **search);

// Works for about this many simulated ticks, of about a microsecond each. UINT64_MAX finishes,
// which may take seconds. After a script fails, every later call gives the same error.
enum PronkStatus pronk_search_work(struct PronkSearch *search, uint64_t ticks, struct PronkProgress *progress);

// A route search's answer as it stands.
// Until that is final, its status may be BUDGET, and it may lack its windows.
enum PronkStatus pronk_search_route(struct PronkSearch *search, struct PronkRoute *route);

// A survey's answer as it stands.
enum PronkStatus pronk_search_survey(struct PronkSearch *search, struct PronkSurvey *survey);

// Frees it, with its answer.
enum PronkStatus pronk_search_close(struct PronkSearch *search);

// Why this thread's last failed call failed, with the file, the line and a suggestion.
// It is never null, and is good until another call fails on this thread.
const char *pronk_error_message(void);

// The file that the message blames, or null.
const char *pronk_error_file(void);

// The line that the message blames, counted from 1, or 0.
size_t pronk_error_line(void);

// What is held from now on: a stick from -1 to 1 with y up, and PronkButton bits.
// Presses follow from the changes.
enum PronkStatus pronk_actor_hold(struct PronkGame *game, uint64_t actor, double x, double y, uint32_t buttons);

// Moves every actor on by one tick. If a script fails, nobody has moved.
enum PronkStatus pronk_game_tick(struct PronkGame *game);

// Holds, ticks and reads in one call, for a language whose calls into C are slow. The first
// `input_count` actors hold `inputs`, and all `count` of them get their `states`. If a script
// fails, the inputs are held all the same.
enum PronkStatus pronk_game_hold_and_tick(struct PronkGame *game,
                                          const uint64_t *actors,
                                          const struct PronkInput *inputs,
                                          size_t input_count,
                                          struct PronkState *states,
                                          size_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
