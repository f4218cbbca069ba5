// A game with a level of its own shapes. The hero takes a key, goes through a door and rides a lift to the goal.
//
//   cargo build --release -p pronk-c
//   cc bindings/c/examples/door.c -I bindings/c/include -L target/release -lpronk_c -o target/door
//   LD_LIBRARY_PATH=target/release target/door

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pronk.h"

enum { TICK_RATE = 60, TIME_LIMIT = 20 * TICK_RATE, MOST_ENTRIES = 32, SEARCH_TICKS_A_FRAME = 2000 };
static const double LIFT_MIDDLE = 220;
static const double LIFT_STEP = 1.5;

static void check(PronkStatus status) {
  if (status != PRONK_STATUS_OK) {
    fprintf(stderr, "%s\n", pronk_error_message());
    exit(1);
  }
}

static PronkGame *open_game(void) {
  const PronkVector ground[] = {{-40, -16}, {-40, 0}, {40, 0}, {80, 16}, {200, 16}, {200, -16}};
  PronkLevel *level;
  check(pronk_level_open(16, 0, 0, &level));
  check(pronk_level_add_polygon(level, PRONK_THING_KIND_SOLID, NULL, ground, NULL, sizeof ground / sizeof *ground));
  check(pronk_level_add_rect(level, PRONK_THING_KIND_TRIGGER, "key", 100, 16, 8, 8));
  check(pronk_level_add_rect(level, PRONK_THING_KIND_SOLID, "door", 150, 16, 8, 96));
  check(pronk_level_set_switch(level, true));
  check(pronk_level_add_rect(level, PRONK_THING_KIND_SOLID, "lift", 200, 8, 64, 8));
  check(pronk_level_set_driven(level));
  check(pronk_level_add_rect(level, PRONK_THING_KIND_GOAL, NULL, 200, 120, 64, 16));

  // Give a folder in place of NULL, and pronk_game_reload takes up what is saved there.
  PronkProject *project;
  check(pronk_project_open(NULL, &project));
  const uint8_t walker[] = "jump: {height: 48, duration: 0.4}";
  check(pronk_project_set_file(project, "configs/characters/walker.yaml", walker, sizeof walker - 1));

  PronkGame *game;
  check(pronk_game_open_with_level(project, level, TICK_RATE, &game));
  check(pronk_project_close(project));
  check(pronk_level_close(level));
  return game;
}

static void open_door_with_key(PronkGame *game, uint64_t hero) {
  const char *zones[MOST_ENTRIES];
  size_t count;
  check(pronk_actor_zones_entered(game, hero, zones, MOST_ENTRIES, &count));
  for (size_t index = 0; index < count && index < MOST_ENTRIES; index++) {
    if (strcmp(zones[index], "key") == 0) check(pronk_game_switch(game, "door", false));
  }
}

// Stands in for a renderer.
static void describe(PronkGame *game, uint64_t hero) {
  PronkThing things[MOST_ENTRIES];
  size_t count;
  check(pronk_game_things(game, NULL, things, MOST_ENTRIES, &count));
  for (size_t index = 0; index < count && index < MOST_ENTRIES; index++) {
    const PronkThing *thing = &things[index];
    const PronkVector corner = thing->outline.points[0];
    printf("%s is %s, with %zu corners from %g, %g\n", thing->name ? thing->name : "a shape", thing->on ? "on" : "off",
           thing->outline.count, corner.x, corner.y);
  }
  PronkPose pose;
  PronkImage sprite;
  check(pronk_actor_pose(game, hero, &pose));
  check(pronk_actor_sprite(game, hero, &sprite));
  printf("the hero plays %s, in frame %u of a sheet of %u x %u\n", pose.clip, pose.frame, sprite.width, sprite.height);
}

// Asks the planner whether the key can be reached, a little at a time, as a game would in each frame.
static void look_for_key(PronkGame *game, uint64_t hero) {
  PronkSearch *search;
  check(pronk_actor_start_route_search(game, hero, "{\"goal\": \"key\"}", NULL, &search));
  PronkProgress progress = {0};
  while (!progress.done) check(pronk_search_work(search, SEARCH_TICKS_A_FRAME, &progress));
  PronkRoute route;
  check(pronk_search_route(search, &route));
  puts(route.summary);
  check(pronk_search_close(search));
}

int main(void) {
  PronkGame *game = open_game();
  uint64_t hero;
  check(pronk_game_add(game, "walker", NULL, NULL, &hero));
  look_for_key(game, hero);
  const uint8_t *start;
  size_t length;
  check(pronk_game_save(game, &start, &length));

  double lift_height = 0;
  PronkReport report = {0};
  for (int tick = 0; tick < TIME_LIMIT && !report.goal; tick++) {
    PronkState state;
    check(pronk_actor_state(game, hero, &state));
    const bool is_on_lift = state.position.x > LIFT_MIDDLE;
    if (is_on_lift) lift_height += LIFT_STEP;
    check(pronk_game_move(game, "lift", 0, lift_height));
    check(pronk_actor_hold(game, hero, is_on_lift ? 0 : 1, 0, tick == 0 ? PRONK_BUTTON_JUMP : 0));
    check(pronk_game_tick(game));
    open_door_with_key(game, hero);
    check(pronk_actor_report(game, hero, &report));
  }
  puts(report.goal ? "reached the goal" : "ran out of time");
  describe(game, hero);

  check(pronk_game_load(game, start, length));
  puts("back at the start");
  describe(game, hero);
  check(pronk_game_close(game));
  return 0;
}
