/* The games of agents/engines/game, through the C ABI. */

#include "expect.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum { GRUNTS = 40, ARCHERS = 8, GUARDS = 4, WALL = 16, CROWD = 10000 };

/* What the player's edits and orders name. */
typedef struct Cast {
    BwStructureId wall[WALL];
    BwUnitId grunts[GRUNTS], archers[ARCHERS], guards[GUARDS];
} Cast;

static BwHorde *create(uint32_t width, uint32_t height) {
    BwMap map;
    BwConfig config;
    BwHorde *horde = NULL;
    OK(bw_map_default(&map, sizeof map));
    OK(bw_config_default(&config, sizeof config));
    map.width = width;
    map.height = height;
    OK(bw_horde_create(&map, &config, &horde));
    return horde;
}

static BwStructureId build(BwHorde *horde, const BwCell *cells, size_t count, float health) {
    BwStructure wall;
    BwStructureId id = 0;
    OK(bw_structure_default(&wall, sizeof wall));
    wall.health = health;
    OK(bw_add_structure(horde, &wall, cells, count, &id));
    return id;
}

static void finish(BwHorde *horde) {
    uint64_t hash = 0;
    OK(bw_state_hash(horde, &hash));
    printf("hash %016" PRIx64 "\n", hash);
    bw_horde_free(horde);
}

static void build_base(BwHorde *horde, Cast *cast) {
    for (int y = 0; y < 6; y++) {
        OK(bw_set_rock(horde, (BwCell){8, y}, true));
    }
    for (int y = 8; y < 11; y++) {
        OK(bw_set_terrain(horde, (BwCell){10, y}, 2));
    }
    BwStructureId core = 0;
    OK(bw_add_core(horde, (BwCell[]){{28, 7}, {28, 8}}, 2, BW_DEFENDERS, &core));
    OK(bw_set_health(horde, core, 8000));
    for (int y = 0; y < WALL; y++) {
        cast->wall[y] = build(horde, &(BwCell){20, y}, 1, (float)(60 + 10 * (y % 4)));
    }
    BwLink ladder;
    BwLinkId id = 0;
    OK(bw_link_default(&ladder, sizeof ladder));
    ladder.from = (BwCell){19, 6};
    ladder.to = (BwCell){21, 6};
    ladder.seconds = 0.5F;
    ladder.interval = 0.25F;
    OK(bw_add_link(horde, &ladder, &id));
}

static void muster(BwHorde *horde, Cast *cast) {
    BwProfile profiles[3];
    BwBehaviour behaviours[3];
    BwProfileId kinds[3];
    for (int n = 0; n < 3; n++) {
        OK(bw_profile_default(&profiles[n], sizeof *profiles));
        OK(bw_behaviour_default(&behaviours[n], sizeof *behaviours));
    }
    profiles[1].speed = 2.5F;
    profiles[1].range = 4;
    profiles[1].dps = 6;
    behaviours[1].attack_interval = 0.5F;
    profiles[2].faction = BW_DEFENDERS;
    profiles[2].dps = 20;
    behaviours[2].health = 150;
    for (int n = 0; n < 3; n++) {
        OK(bw_add_profile(horde, &profiles[n], &behaviours[n], &kinds[n]));
    }
    for (int n = 0; n < GRUNTS; n++) {
        const div_t place = div(n, 10);
        const BwVec2 position = {2.5F + (float)place.quot, 3.5F + (float)place.rem};
        OK(bw_spawn(horde, kinds[0], position, &cast->grunts[n]));
    }
    for (int n = 0; n < ARCHERS; n++) {
        OK(bw_spawn(horde, kinds[1], (BwVec2){0.5F, 4.5F + (float)n}, &cast->archers[n]));
    }
    for (int n = 0; n < GUARDS; n++) {
        OK(bw_spawn(horde, kinds[2], (BwVec2){25.5F, 10.5F + (float)n}, &cast->guards[n]));
    }
}

static void save_and_load(BwHorde **horde) {
    size_t length = 0;
    OK(bw_save(*horde, NULL, 0, NULL, 0, &length));
    uint8_t *bytes = malloc(length);
    OK(bw_save(*horde, NULL, 0, bytes, length, &length));
    bw_horde_free(*horde);
    OK(bw_horde_load(bytes, length, horde));
    free(bytes);
}

static void march(BwHorde *horde, const BwUnitId *units, size_t count) {
    BwCommand command;
    uint64_t number = 0;
    OK(bw_command_default(&command, sizeof command));
    command.task = (BwTask){.kind = BW_TASK_ATTACK_MOVE, .position = {12.5F, 12.5F}};
    command.formation = BW_FORMATION_WEDGE;
    command.facing = (BwVec2){0, 1};
    OK(bw_order(horde, units, count, &command, &number));
}

static void edit(BwHorde **horde, const Cast *cast, int tick) {
    const BwOrder attack = {.kind = BW_ORDER_ATTACK, .target = cast->wall[15]};
    if (tick == 10) {
        OK(bw_command_group(*horde, cast->guards, GUARDS, (BwVec2){23.5F, 4.5F}));
    } else if (tick == 20) {
        build(*horde, (BwCell[]){{14, 7}, {14, 8}}, 2, 80);
    } else if (tick == 30) {
        OK(bw_set_rock(*horde, (BwCell){8, 5}, false));
    } else if (tick == 40) {
        OK(bw_command(*horde, cast->grunts[0], attack));
    } else if (tick == 50) {
        OK(bw_despawn(*horde, cast->archers[0]));
    } else if (tick == 60) {
        OK(bw_remove_structure(*horde, cast->wall[12]));
    } else if (tick == 150) {
        march(*horde, cast->archers + 1, ARCHERS - 1);
    } else if (tick == 160) {
        save_and_load(horde);
    }
}

static void siege(void) {
    Cast cast;
    BwHorde *horde = create(32, 16);
    build_base(horde, &cast);
    muster(horde, &cast);
    for (int tick = 0; tick < 320; tick++) {
        BwStrike strikes[GRUNTS + ARCHERS + GUARDS];
        size_t count = 0;
        edit(&horde, &cast, tick);
        OK(bw_step(horde, 0.0625F));
        OK(bw_strikes(horde, strikes, sizeof *strikes, GRUNTS + ARCHERS + GUARDS, &count));
        OK(bw_apply_strikes(horde, strikes, sizeof *strikes, count));
    }
    finish(horde);
}

static double now(void) {
    struct timespec it;
    EXPECT(timespec_get(&it, TIME_UTC) == TIME_UTC);
    return (double)it.tv_sec + 1e-9 * (double)it.tv_nsec;
}

static void overhead(void) {
    static BwVec2 positions[CROWD];
    BwHorde *horde = create(160, 100);
    BwProfile profile;
    BwBehaviour behaviour;
    uint64_t grunt = 0, id = 0;
    OK(bw_add_core(horde, &(BwCell){150, 50}, 1, BW_DEFENDERS, &id));
    for (int y = 0; y < 100; y++) {
        build(horde, &(BwCell){112, y}, 1, 1000);
    }
    OK(bw_profile_default(&profile, sizeof profile));
    OK(bw_behaviour_default(&behaviour, sizeof behaviour));
    OK(bw_add_profile(horde, &profile, &behaviour, &grunt));
    for (int n = 0; n < CROWD; n++) {
        const div_t place = div(n, 100);
        OK(bw_spawn(horde, grunt, (BwVec2){0.5F + (float)place.quot, 0.5F + (float)place.rem},
                    &id));
    }
    double start = 0;
    for (int frame = 0; frame < 32 + 480; frame++) {
        size_t count = 0;
        if (frame == 32) {
            start = now();
        }
        OK(bw_step(horde, 1.0F / 64));
        OK(bw_positions(horde, positions, CROWD, &count));
        EXPECT(count == CROWD);
    }
    printf("seconds %f\n", now() - start);
    finish(horde);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    if (strcmp(arguments[1], "siege") == 0) {
        siege();
    } else {
        EXPECT(strcmp(arguments[1], "overhead") == 0);
        overhead();
    }
    return 0;
}
