/* Each mistake gets its code and a message, and leaves the horde as it was, byte for byte. */

#include "expect.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { SAVE_BYTES = 1 << 16 };

static BwHorde *horde;
static BwMap map;
static BwConfig config;
static BwProfile profile;
static BwBehaviour behaviour;
static BwStructure wall;
static uint64_t core, grunt, units[2], gone, id;
static uint8_t saved[SAVE_BYTES];
static size_t saved_length;

static bool is_as_it_was(void) {
    static uint8_t now[SAVE_BYTES];
    size_t length = 0;
    OK(bw_save(horde, NULL, 0, now, sizeof now, &length));
    return length == saved_length && memcmp(now, saved, length) == 0 && id == 0;
}

#define REFUSED(status, words, ...)                                                                \
    (EXPECT((__VA_ARGS__) == (status)), EXPECT(strstr(bw_last_error(), words) != NULL),            \
     EXPECT(is_as_it_was()))

static void set_up(void) {
    OK(bw_map_default(&map, sizeof map));
    OK(bw_config_default(&config, sizeof config));
    OK(bw_profile_default(&profile, sizeof profile));
    OK(bw_behaviour_default(&behaviour, sizeof behaviour));
    OK(bw_structure_default(&wall, sizeof wall));
    map.width = map.height = 8;
    OK(bw_horde_create(&map, &config, &horde));
    OK(bw_add_core(horde, &(BwCell){7, 7}, 1, BW_DEFENDERS, &core));
    OK(bw_add_profile(horde, &profile, &behaviour, &grunt));
    OK(bw_spawn(horde, grunt, (BwVec2){1, 1}, &units[0]));
    OK(bw_spawn(horde, grunt, (BwVec2){2, 2}, &gone));
    OK(bw_despawn(horde, gone));
    OK(bw_spawn(horde, grunt, (BwVec2){3, 3}, &units[1]));
    EXPECT(BW_INDEX(gone) == BW_INDEX(units[1]) && gone != units[1]);
    OK(bw_step(horde, 0.1F));
    OK(bw_save(horde, NULL, 0, saved, sizeof saved, &saved_length));
}

static void pointers(void) {
    BwVec2 positions[2];
    size_t count = 0;
    REFUSED(BW_BAD_POINTER, "bw_step: `horde` is null", bw_step(NULL, 0.1F));
    REFUSED(BW_BAD_POINTER, "`result` is null", bw_spawn(horde, grunt, (BwVec2){1, 1}, NULL));
    REFUSED(BW_BAD_POINTER, "`cells` is null", bw_add_structure(horde, &wall, NULL, 1, &id));
    REFUSED(BW_BAD_POINTER, "`profile` is null", bw_add_profile(horde, NULL, &behaviour, &id));
    REFUSED(BW_BAD_POINTER, "`buffer` is null", bw_positions(horde, NULL, 2, &count));
    REFUSED(BW_BAD_POINTER, "`count` is null", bw_positions(horde, positions, 2, NULL));
    REFUSED(BW_BAD_POINTER, "`answer` is null", bw_unit_plan(horde, units[0], NULL));
    REFUSED(BW_BAD_POINTER, "longer than memory",
            bw_command_group(horde, units, SIZE_MAX, (BwVec2){1, 1}));
    bw_horde_free(NULL);
    bw_answer_free(NULL);
}

static void sizes(void) {
    BwProfile unset = {0}, later = profile;
    BwUnit unit;
    later.size += 4;
    REFUSED(BW_BAD_SIZE, "`profile` is 0", bw_add_profile(horde, &unset, &behaviour, &id));
    REFUSED(BW_BAD_SIZE, "newer", bw_add_profile(horde, &later, &behaviour, &id));
    REFUSED(BW_BAD_SIZE, "`result`", bw_unit(horde, units[0], &unit, sizeof(void *)));
}

static void buffers(void) {
    BwUnitId one[1] = {7};
    char text[2];
    size_t count = 0;
    REFUSED(BW_SHORT_BUFFER, "holds 1, and 2 are needed", bw_unit_ids(horde, one, 1, &count));
    EXPECT(count == 2 && one[0] == 7);
    REFUSED(BW_SHORT_BUFFER, "holds 0", bw_unit_ids(horde, one, 0, &count));
    REFUSED(BW_SHORT_BUFFER, "holds 2", bw_version(text, sizeof text, &count));
    EXPECT(count == sizeof BW_VERSION);
    OK(bw_unit_ids(horde, NULL, 0, &count));
    EXPECT(count == 2);
}

static void ids(void) {
    const BwUnitId some_gone[] = {units[0], gone};
    const BwVec2 places[] = {{5, 5}, {6, 6}};
    const BwStrike strikes[] = {{.damage = 1, .target = units[0]}, {.damage = 1, .target = gone}};
    REFUSED(BW_STALE_ID, "no longer exists", bw_despawn(horde, gone));
    REFUSED(BW_STALE_ID, "no longer exists", bw_command_group(horde, some_gone, 2, places[0]));
    REFUSED(BW_STALE_ID, "item 1", bw_set_positions(horde, some_gone, 2, places, 2));
    REFUSED(BW_STALE_ID, "item 1", bw_apply_strikes(horde, strikes, sizeof *strikes, 2));
    REFUSED(BW_STALE_ID, "no such profile", bw_spawn(horde, grunt + 1, places[0], &id));
    REFUSED(BW_WRONG_ID, "not the id of a unit, but of a structure", bw_despawn(horde, core));
    REFUSED(BW_WRONG_ID, "0 is not the id", bw_set_health(horde, 0, 1));
}

/* Ids of every kind that were never given out, wherever one is taken. */
static void made_up_ids(void) {
    for (uint64_t n = 0; n < 64; n++) {
        const uint64_t made_up = (n % 16) << 60U | (n & 16U) << 27U | (n & 32U ? 0xFFFFFFFU : 9U);
        const BwVec2 place = {1, 1};
        BwLink link;
        BwFront front;
        size_t count = 0;
        EXPECT(bw_spawn(horde, made_up, place, &id) != BW_OK);
        EXPECT(bw_set_health(horde, made_up, 1) != BW_OK);
        EXPECT(bw_report_hit(horde, units[0], made_up) != BW_OK);
        EXPECT(bw_set_profile(horde, units[0], made_up) != BW_OK);
        EXPECT(bw_remove_structure(horde, made_up) != BW_OK);
        EXPECT(bw_set_tower(horde, made_up, 1, 1) != BW_OK);
        EXPECT(bw_move_quarry(horde, made_up, place) != BW_OK);
        EXPECT(bw_remove_link(horde, made_up) != BW_OK);
        EXPECT(bw_link(horde, made_up, &link, sizeof link) != BW_OK);
        EXPECT(bw_front(horde, made_up, &front, sizeof front) != BW_OK);
        EXPECT(bw_route(horde, made_up, NULL, 0, &count) != BW_OK);
        EXPECT(is_as_it_was());
    }
}

static void values(void) {
    BwProfile odd = profile;
    const BwVec2 nowhere[] = {{5, 5}, {NAN, 1}}, outside[] = {{5, 5}, {1, INFINITY}};
    const BwStrike endless = {.damage = INFINITY, .target = core};
    bool sees = false;
    REFUSED(BW_BAD_VALUE, "`seconds` has NaN", bw_step(horde, NAN));
    REFUSED(BW_BAD_VALUE, "seconds", bw_step(horde, -1));
    REFUSED(BW_BAD_VALUE, "`position` has NaN", bw_spawn(horde, grunt, nowhere[1], &id));
    REFUSED(BW_BAD_VALUE, "`to` has NaN", bw_sees(horde, nowhere[0], nowhere[1], &sees));
    REFUSED(BW_BAD_VALUE, "item 1", bw_set_positions(horde, units, 2, nowhere, 2));
    REFUSED(BW_BAD_VALUE, "2 units have 1", bw_set_positions(horde, units, 2, nowhere, 1));
    REFUSED(BW_OFF_MAP, "item 1", bw_set_positions(horde, units, 2, outside, 2));
    REFUSED(BW_BAD_VALUE, "damage", bw_apply_strikes(horde, &endless, sizeof endless, 1));
    REFUSED(BW_BAD_VALUE, "99 is not", bw_command(horde, units[0], (BwOrder){.kind = 99}));
    REFUSED(BW_BAD_VALUE, "below 32, not 32", bw_set_hostile(horde, 0, 32, false));
    odd.damage[15] = NAN;
    REFUSED(BW_BAD_VALUE, "`damage` has NaN", bw_add_profile(horde, &odd, &behaviour, &id));
    REFUSED(BW_OFF_MAP, "off the map", bw_set_rock(horde, (BwCell){INT32_MIN, 0}, true));
    REFUSED(BW_BLOCKED, "blocked", bw_add_structure(horde, &wall, &(BwCell){7, 7}, 1, &id));
    REFUSED(BW_REFUSED, "a core cannot", bw_set_open(horde, core, true));
}

static void tasks_and_queries(void) {
    const BwUnitId some_gone[] = {units[0], gone};
    const BwVec2 here = {1, 1};
    BwCommand command;
    BwFilter filter;
    size_t count = 0;
    OK(bw_command_default(&command, sizeof command));
    OK(bw_filter_default(&filter, sizeof filter));
    REFUSED(BW_BAD_VALUE, "no kind", bw_order(horde, units, 2, &command, &id));
    command.task = (BwTask){.kind = BW_TASK_MOVE, .position = {5, 5}};
    REFUSED(BW_STALE_ID, "no longer exists", bw_order(horde, some_gone, 2, &command, &id));
    REFUSED(BW_BAD_VALUE, "fewer", bw_order_with_offsets(horde, units, 2, &command, &here, 1, &id));
    command.facing.y = NAN;
    REFUSED(BW_BAD_VALUE, "`facing` has NaN", bw_order(horde, units, 2, &command, &id));
    command.facing.y = 1;
    command.task = (BwTask){.kind = BW_TASK_FOLLOW, .target = core};
    REFUSED(BW_WRONG_ID, "not the id of a unit", bw_order(horde, units, 2, &command, &id));
    command.task.kind = BW_TASK_HOLD;
    REFUSED(BW_REFUSED, "facing", bw_order(horde, units, 2, &command, &id));
    REFUSED(BW_BAD_VALUE, "9 is not a value of BwStance", bw_set_stance(horde, units[0], 9));
    REFUSED(BW_BAD_VALUE, "radius", bw_make_noise(horde, here, -1));
    REFUSED(BW_REFUSED, "not a tower", bw_tower_target(horde, core, &id));
    REFUSED(BW_SHORT_BUFFER, "2 are needed",
            bw_units_in_circle(horde, here, 9, &filter, &id, 1, &count));
    const BwAim far_off = {.kind = BW_GOAL_PLACE, .cell = {1 << 28, 0}};
    BwGoal goal = 0;
    OK(bw_goal_from_aim(far_off, &goal));
    REFUSED(BW_OFF_MAP, "off the map", bw_spawn_with_goal(horde, grunt, here, goal, &id));
}

static bool is_calm(BwStatus status) { return status != BW_PANIC && is_as_it_was(); }

/* A question may be about anywhere. It is answered or refused, at once and with no panic. */
static void extremes(void) {
    const BwVec2 here = {1, 1},
                 places[] = {{INFINITY, 1}, {-FLT_MAX, FLT_MAX}, {3e9F, -3e9F}, {1, 9e4F}};
    const BwCell least = {INT32_MIN, INT32_MIN}, most = {INT32_MAX, INT32_MAX};
    const BwBounds areas[] = {{least, most}, {most, least}, {most, most}, {least, least}};
    BwFilter filter;
    OK(bw_filter_default(&filter, sizeof filter));
    for (int n = 0; n < 4; n++) {
        const BwVec2 place = places[n];
        const BwFloors floors = {UINT32_MAX >> (10 * n), 4, 4, UINT32_MAX >> (10 * n)};
        BwFloorCell on_floor = {UINT32_MAX, areas[n].min};
        BwCell cell;
        BwVec2 centre;
        BwSquare square;
        BwHit hit;
        BwUnitId unit = 0;
        bool sees = false;
        size_t count = 0;
        EXPECT(is_calm(bw_cell_at(horde, place, &cell)));
        EXPECT(is_calm(bw_cell_centre(horde, areas[n].min, &centre)));
        EXPECT(is_calm(bw_square(horde, areas[n].min, &square, sizeof square)));
        EXPECT(is_calm(bw_floors_cell(floors, on_floor, &cell)));
        EXPECT(is_calm(bw_floors_locate(floors, areas[n].min, &on_floor)));
        EXPECT(is_calm(bw_sees(horde, here, place, &sees)));
        EXPECT(is_calm(bw_sees(horde, place, here, &sees)));
        EXPECT(is_calm(bw_cast_ray(horde, here, place, &filter, &hit, sizeof hit)));
        EXPECT(is_calm(bw_nearest_unit(horde, place, INFINITY, &filter, &unit)));
        EXPECT(is_calm(bw_units_in_circle(horde, place, INFINITY, &filter, NULL, 0, &count)));
        EXPECT(is_calm(bw_units_in_rectangle(horde, here, place, &filter, NULL, 0, &count)));
        EXPECT(is_calm(bw_units_in_cone(horde, here, place, 1, FLT_MAX, &filter, NULL, 0, &count)));
        EXPECT(is_calm(bw_arrows(horde, grunt, areas[n], NULL, sizeof(BwArrow), 0, &count)));
        EXPECT(is_calm(bw_structures_in(horde, areas[n], NULL, sizeof(BwStanding), 0, &count)));
    }
}

static void text_and_saves(void) {
    BwHorde *other = NULL;
    REFUSED(BW_NOT_UTF8, "at byte 2", bw_horde_from_rows("..\xE9.", 4, &map, &config, &other));
    REFUSED(BW_BAD_VALUE, "0 by 0", bw_horde_from_rows(NULL, 0, &map, &config, &other));
    const BwFloors touching = {2, 4, 4, 0};
    REFUSED(BW_BAD_VALUE, "gap", bw_horde_from_floors(touching, &map, &config, &other));
    REFUSED(BW_BAD_SAVE, "cut short", bw_horde_load(saved, saved_length - 1, &other));
    REFUSED(BW_BAD_SAVE, "not a breachwork save", bw_horde_load(saved + 1, 99, &other));
    EXPECT(other == NULL);
}

int main(void) {
    EXPECT(bw_last_error()[0] == '\0');
    set_up();
    pointers();
    sizes();
    buffers();
    ids();
    made_up_ids();
    values();
    tasks_and_queries();
    extremes();
    text_and_saves();
    bw_horde_free(horde);
    return 0;
}
