// play PACE LAPS (TICKS X BUTTONS)... plays a tape, and prints the hash, the sum of the x's that it read and the
// CPU seconds. At the pace `frame` it holds and reads in every tick, and at `tick` only once for each run of the tape.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "pronk.h"

static void check(PronkStatus status) {
  if (status != PRONK_STATUS_OK) {
    fprintf(stderr, "%s\n", pronk_error_message());
    exit(1);
  }
}

int main(int count, char **arguments) {
  PronkProject *project;
  PronkGame *game;
  uint64_t hero;
  check(pronk_project_open(".", &project));
  check(pronk_game_open(project, "stage.yaml", 60, &game));
  check(pronk_game_add(game, "actor.yaml", NULL, NULL, &hero));

  const bool only_ticks = strcmp(arguments[1], "tick") == 0;
  double sum = 0;
  const clock_t start = clock();
  for (int laps = atoi(arguments[2]); laps > 0; laps--) {
    for (int run = 3; run + 2 < count; run += 3) {
      const int length = atoi(arguments[run]);
      const int x = atoi(arguments[run + 1]);
      const int buttons = atoi(arguments[run + 2]);
      const int stride = only_ticks ? length : 1;
      for (int done = 0; done < length; done += stride) {
        PronkState state;
        check(pronk_actor_hold(game, hero, x, 0, buttons));
        for (int tick = 0; tick < stride; tick++) check(pronk_game_tick(game));
        check(pronk_actor_state(game, hero, &state));
        sum += state.position.x;
      }
    }
  }
  const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

  uint64_t hash;
  check(pronk_actor_hash(game, hero, &hash));
  printf("%016" PRIx64 " %.17g %f\n", hash, sum, seconds);
  return 0;
}
