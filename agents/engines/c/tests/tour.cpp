// Every call, through the C++ classes, with what it must bring about.

#include "expect.h"

#include <breachwork.hpp>

#include <cmath>
#include <cstring>

namespace bw = breachwork;

namespace {

constexpr const char *ROWS = "....#.....\n"
                             "..........\n"
                             "....#.....\n";

/// A gap in the rock is walled up, and a grunt stands before it.
struct Yard {
    bw::Horde horde = bw::Horde::from_rows(ROWS, bw::map_default());
    bw::StructureId core = horde.add_core({{9, 1}}, BW_DEFENDERS);
    bw::StructureId wall = horde.add_structure(bw::structure_default(), {{4, 1}});
    bw::ProfileId grunt = horde.add_profile(bw::profile_default());
    bw::UnitId unit = horde.spawn(grunt, {0.5F, 1.5F});

    /// Plays until the first event of this kind.
    bw::Event until(bw::EventKind kind) {
        for (;;) {
            EXPECT(horde.time() < 60);
            horde.step(0.1F);
            horde.apply_strikes(horde.strikes());
            for (const auto &event : horde.events()) {
                if (event.kind == kind) {
                    return event;
                }
            }
        }
    }
};

bool is_at(bw::Vec2 position, float x, float y) {
    return std::hypot(position.x - x, position.y - y) < 1e-3F;
}

template <typename Call> BwStatus status_of(Call call) {
    try {
        call();
    } catch (const bw::Error &error) {
        EXPECT(std::strcmp(error.what(), bw_last_error()) == 0);
        return error.status();
    }
    return BW_OK;
}

void a_map_lies_where_it_is_put() {
    auto map = bw::map_default();
    map.origin = {-100, 50};
    map.cell_size = 10;
    map.corners = BW_CORNERS_ONE_SIDE_OPEN;
    auto horde = bw::Horde::from_rows("\xEF\xBB\xBF.#\xC3\xA9\r\n...\r\n", map);
    map = horde.map();
    EXPECT(map.width == 3 && map.height == 2 && map.corners == BW_CORNERS_ONE_SIDE_OPEN);
    EXPECT(horde.square({1, 0}).is_rock && !horde.square({2, 0}).is_rock);
    EXPECT(horde.cell_at({-75, 65}).x == 2 && is_at(horde.cell_centre({2, 1}), -75, 65));
    EXPECT(!horde.sees({-95, 55}, {-75, 55}));
    horde.set_rock({1, 0}, false);
    EXPECT(horde.sees({-95, 55}, {-75, 55}));
    horde.set_terrain({0, 0}, 2);
    horde.set_ground({0, 1}, 5, INFINITY);
    EXPECT(horde.square({0, 0}).terrain == 2 && horde.square({0, 1}).ground == 5);

    const auto hero = horde.add_quarry({-95, 55}, 4, 3);
    horde.move_quarry(hero, {-85, 65});
    const auto quarry = horde.quarries().at(0);
    EXPECT(quarry.id == hero && BW_IS_QUARRY(hero) && is_at(quarry.position, -85, 65));
    EXPECT(quarry.radius == 4 && quarry.faction == 3);
    horde.remove_quarry(hero);
    EXPECT(!horde.exists(hero) && !horde.exists(0));
}

/// Each word is changed in its turn, so that no two fields can be mixed up unseen.
template <typename Record, typename Trip> void every_field_comes_back(Record usual, Trip trip) {
    for (std::size_t at = sizeof usual.size; at < sizeof usual; at += 4) {
        auto changed = usual;
        reinterpret_cast<unsigned char *>(&changed)[at] ^= 1U;
        const Record back = trip(changed);
        // The last bytes of a word may be padding.
        for (std::size_t word = 0; word < sizeof usual; word += 4) {
            EXPECT(reinterpret_cast<const unsigned char *>(&back)[word] ==
                   reinterpret_cast<const unsigned char *>(&changed)[word]);
        }
    }
}

void settings_and_kinds_come_back() {
    auto map = bw::map_default();
    map.width = map.height = 4;
    auto config = bw::config_default();
    config.spread = 2;
    every_field_comes_back(config, [&](auto it) { return bw::Horde::create(map, it).config(); });

    Yard yard;
    auto &horde = yard.horde;
    auto swimming = bw::locomotion_default();
    swimming.terrain[1] = 2;
    EXPECT(horde.add_locomotion(swimming) == 1);
    const auto profile = horde.add_profile(bw::profile_default());
    auto changed = horde.profile(profile);
    changed.range = 3;
    changed.fire = BW_FIRE_INDIRECT;
    changed.locomotion = 1;
    changed.damage[7] = 0.5F;
    auto wary = bw::behaviour_default();
    wary.hits_back = true;
    wary.sight = 9;
    wary.targets = BW_LAYERS_AIR;
    wary.stance = BW_STANCE_HOLD_GROUND;
    wary.attack_interval = wary.min_range = 1;
    wary.steps_back = true;
    wary.hears_noise = false;
    wary.alarm_range = 5;
    changed.raid_ranks[31] = 2;
    horde.change_profile(profile, changed, wary);
    changed = horde.profile(profile);
    EXPECT(changed.range == 3 && changed.fire == BW_FIRE_INDIRECT && changed.locomotion == 1);
    EXPECT(changed.damage[7] == 0.5F && changed.speed == 3);
    wary = horde.behaviour(profile);
    EXPECT(wary.hits_back && !wary.line_of_sight && wary.sight == 9);
    EXPECT(wary.targets == BW_LAYERS_AIR && wary.stance == BW_STANCE_HOLD_GROUND);
    EXPECT(wary.steps_back && !wary.hears_noise && !wary.pillages && wary.aid == 0);
    EXPECT(wary.min_range == 1 && wary.alarm_range == 5 && changed.raid_ranks[31] == 2);
    horde.set_hostile(2, 3, false);
    EXPECT(horde.enemies_of(2) == ~0b1100U);
    EXPECT(!horde.is_hostile(3, 2) && horde.is_hostile(2, 4));
}

void structures_stand_as_they_are_built() {
    Yard yard;
    auto &horde = yard.horde;
    auto gate = bw::structure_default();
    gate.doors = 0b110;
    gate.kind = 4;
    gate.is_low = true;
    gate.tower_range = 2;
    gate.tower_dps = 5;
    gate.tower_targets = BW_LAYERS_AIR;
    gate.owner = 2;
    const auto id = horde.add_structure(gate, {{6, 0}, {6, 1}});
    auto it = horde.structure(id);
    EXPECT(it.doors == 0b110 && it.kind == 4 && it.is_low && !it.is_open && it.tower_dps == 5);
    EXPECT(it.tower_targets == BW_LAYERS_AIR && it.owner == 2);
    horde.set_owner(id, BW_NOBODY);
    horde.set_tower_targets(id, BW_LAYERS_GROUND);
    horde.set_open(id, true);
    horde.set_material(id, 9);
    horde.set_tower(id, 3, 7);
    horde.set_regeneration(id, 1.5F);
    horde.set_structure_tag(id, 77);
    it = horde.structure(id);
    EXPECT(it.is_open && it.material == 9 && it.tower_range == 3 && it.tower_dps == 7);
    EXPECT(it.regeneration == 1.5F && it.tag == 77 && it.bounds.max.y == 1 && !it.is_core);
    EXPECT(horde.square({6, 1}).structure == id && horde.structure_cells(id).size() == 2);
    EXPECT(it.tower_targets == BW_LAYERS_GROUND && it.owner == BW_NOBODY);
    EXPECT(horde.structures_in({{5, 0}, {7, 0}}).at(0).id == id);
    horde.remove_structure(id);
    EXPECT(horde.structures().size() == 2 && horde.cores().at(0).owner == BW_DEFENDERS);
}

void a_grunt_breaks_in() {
    Yard yard;
    auto &horde = yard.horde;
    horde.set_threads(2);
    const auto breach = yard.until(BW_EVENT_BREACH_BEGUN);
    EXPECT(breach.unit == yard.unit && breach.target == yard.wall);
    EXPECT(BW_IS_UNIT(breach.unit) && BW_IS_STRUCTURE(breach.target));
    horde.set_power(yard.unit, 2);
    horde.step(0.5F);
    const auto strike = horde.strikes().at(0);
    EXPECT(strike.damage == 10 && strike.cell.x == 4 && strike.size == sizeof strike);
    EXPECT(horde.unit(yard.unit).is_striking && horde.unit(yard.unit).striking.x == 4);
    EXPECT(horde.mind(yard.unit).order.kind == BW_ORDER_BREAK_BLOCKER);
    EXPECT(horde.fronts().at(0).dps == 20 && horde.front(yard.wall).crew == 1);
    EXPECT(horde.front(yard.core).crew == 0);
    EXPECT(horde.arrows(yard.grunt, {{1, 1}, {1, 1}}).at(0).heading.x == 1);
    EXPECT(yard.until(BW_EVENT_ARRIVED).target == yard.core && !horde.exists(yard.wall));
    EXPECT(horde.slots().at(0).structure == yard.core);
}

void units_do_as_they_are_told() {
    Yard yard;
    auto &horde = yard.horde;
    const auto other = horde.spawn_with_goal(yard.grunt, {1.5F, 0.5F}, yard.core);
    EXPECT(horde.mind(other).goal == yard.core && horde.unit_count() == 2);
    horde.set_positions({yard.unit, other}, {{0.5F, 0.5F}, {2.5F, 2.5F}});
    horde.knock_back(other, {1, 0});
    EXPECT(is_at(horde.unit(other).position, 3.5F, 2.5F));
    horde.despawn(other);

    horde.set_position(yard.unit, {0.5F, 2.5F});
    horde.set_tag(yard.unit, 42);
    horde.set_health(yard.unit, 12);
    horde.set_haste(yard.unit, 0.5F);
    horde.command(yard.unit, {BW_ORDER_MOVE, 0, 0, {3.5F, 2.5F}});
    horde.step(0.25F);
    horde.step(0.25F);
    const auto unit = horde.units().at(0);
    EXPECT(unit.id == horde.unit_ids().at(0) && unit.tag == 42 && unit.health == 12);
    EXPECT(is_at(horde.positions().at(0), unit.position.x, 2.5F) && is_at(unit.facing, 1, 0));
    EXPECT(is_at(horde.velocities().at(0), 1.5F, 0) && horde.health(unit.id) == 12);
    EXPECT(horde.mind(unit.id).motive == BW_MOTIVE_COMMANDED);
    horde.remove_structure(yard.wall);
    horde.command_group({unit.id}, {6.5F, 2.5F});
    horde.step(0.1F);
    horde.step(0.1F);
    const auto route = horde.route(unit.id);
    EXPECT(!route.empty() && is_at(route.back(), 6.5F, 2.5F));
    EXPECT(yard.until(BW_EVENT_ARRIVED).target == 0);
}

void a_squad_keeps_its_shape_and_its_queue() {
    Yard yard;
    auto &horde = yard.horde;
    const auto other = horde.spawn_waiting(yard.grunt, {0.5F, 0.5F});
    EXPECT(horde.mind(other).is_waiting && horde.mind(other).task.kind == BW_TASK_NONE);
    horde.make_noise({2.5F, 0.5F}, 5);
    horde.step(0.1F);
    EXPECT(horde.mind(other).motive == BW_MOTIVE_NOISE);

    auto command = bw::command_default();
    command.task = {BW_TASK_MOVE, {2.5F, 1.5F}, 0, 0};
    command.facing = {1, 0};
    const auto march = horde.order_with_offsets({yard.unit, other}, command, {{1, 0}, {-1, 0}});
    command = bw::command_default();
    command.task.kind = BW_TASK_HOLD;
    command.is_queued = true;
    EXPECT(horde.order({yard.unit, other}, command) != march);
    EXPECT(horde.queued_tasks(other).at(0).kind == BW_TASK_HOLD);
    EXPECT(is_at(horde.mind(other).task.position, 2.5F, 1.5F) && horde.mind(other).has_place);
    const auto ended = yard.until(BW_EVENT_TASK_ENDED);
    EXPECT(ended.command == march && ended.task.kind == BW_TASK_MOVE &&
           ended.ending == BW_ENDING_DONE);
    EXPECT(std::abs(horde.unit(other).position.y - horde.unit(yard.unit).position.y) > 1.5F);
}

void queries_find_who_is_where() {
    Yard yard;
    auto &horde = yard.horde;
    const auto other = horde.spawn(yard.grunt, {2.5F, 1.5F});
    using Ids = std::vector<bw::UnitId>;
    auto filter = bw::filter_default();
    EXPECT(horde.units_in_circle({0, 1}, 1, filter) == Ids{yard.unit});
    EXPECT(horde.units_in_rectangle({3, 3}, {0, 0}, filter) == Ids{yard.unit, other});
    EXPECT(horde.units_in_cone({1.5F, 1.5F}, {1, 0}, 0.5F, 2, filter) == Ids{other});
    EXPECT(horde.nearest_unit({0, 1}, 9) == yard.unit && horde.nearest_unit({9, 1}, 1) == 0);
    filter.excepted = yard.unit;
    EXPECT(horde.cast_ray({0.5F, 1.5F}, {9, 1.5F}, filter).target == other);
    filter.layers = BW_LAYERS_AIR;
    const auto hit = horde.cast_ray({0.5F, 1.5F}, {9, 1.5F}, filter);
    EXPECT(hit.is_hit && hit.target == yard.wall && hit.distance == 3.5F &&
           is_at(hit.position, 4, 1.5F));
    EXPECT(!horde.cast_ray({0.5F, 0.5F}, {3, 0.5F}).is_hit);

    horde.set_tower(yard.wall, 9, 1);
    EXPECT(horde.tower_target(yard.wall) == other);
    horde.set_appeal(other, 1U << BW_DEFENDERS, 0);
    EXPECT(horde.tower_target(yard.wall) == yard.unit);
}

void a_fight_is_told_of() {
    auto config = bw::config_default();
    config.combat_events = true;
    Yard yard{bw::Horde::from_rows(ROWS, bw::map_default(), config)};
    auto &horde = yard.horde;
    auto defending = bw::profile_default();
    defending.faction = BW_DEFENDERS;
    const auto guard = horde.add_profile(defending);
    const auto victim = horde.spawn_waiting(guard, {2.5F, 1.5F});
    horde.set_stance(victim, BW_STANCE_HOLD_FIRE);
    horde.set_tag(victim, 5);
    horde.set_structure_tag(yard.wall, 6);
    horde.set_preferences(yard.grunt, {guard});
    EXPECT(horde.mind(victim).stance == BW_STANCE_HOLD_FIRE);
    const auto sighting = yard.until(BW_EVENT_ENEMY_SIGHTED);
    EXPECT(sighting.target == (sighting.unit == victim ? yard.unit : victim));
    EXPECT(yard.until(BW_EVENT_BLOW_BEGUN).target == victim);
    auto answer = bw::Answer::create();
    const auto reasons = horde.why(yard.unit, answer);
    EXPECT(reasons.choice_is_preferred && reasons.choice_appeal == 1);
    const auto death = yard.until(BW_EVENT_DIED);
    EXPECT(death.unit == victim && death.tag == 5 && death.profile == guard &&
           death.position.x > 2);
    const auto fall = yard.until(BW_EVENT_FELL);
    EXPECT(fall.target == yard.wall && fall.tag == 6 && fall.bounds.min.x == 4 && fall.unit == 0);
}

void a_medic_gives_aid() {
    Yard yard;
    auto &horde = yard.horde;
    auto caring = bw::behaviour_default();
    caring.aid = 8;
    const auto medic = horde.spawn(horde.add_profile(bw::profile_default(), caring), {1.25F, 1.5F});
    horde.command(yard.unit, {BW_ORDER_HOLD, 0, 0, {}});
    horde.set_health(yard.unit, 10);
    horde.command(medic, {BW_ORDER_AID, 0, yard.unit, {}});
    for (int tick = 0; tick < 8; tick++) {
        horde.step(0.25F);
    }
    const auto aid = horde.aids().at(0);
    EXPECT(aid.unit == medic && aid.target == yard.unit && aid.health == 2);
    EXPECT(horde.mind(medic).order.target == yard.unit);
}

void a_turncoat_is_hit_back_at() {
    Yard yard;
    auto &horde = yard.horde;
    auto touchy = bw::behaviour_default();
    touchy.hits_back = true;
    touchy.sight = 0;
    horde.set_profile(yard.unit, horde.add_profile(bw::profile_default(), touchy));
    const auto turncoat = horde.spawn(yard.grunt, {2.5F, 0.5F});
    EXPECT(horde.profile(horde.set_faction(turncoat, BW_DEFENDERS)).faction == BW_DEFENDERS);
    horde.report_hit(yard.unit, turncoat);
    horde.step(0.1F);
    auto answer = bw::Answer::create();
    const auto reasons = horde.why(yard.unit, answer);
    EXPECT(reasons.motive == BW_MOTIVE_HITTING_BACK && reasons.choice_target == turncoat);
}

void a_stair_joins_two_floors() {
    const bw::Floors floors{2, 4, 4, 3};
    auto horde = bw::Horde::from_floors(floors, bw::map_default());
    auto stair = bw::link_default();
    stair.from = {3, 3};
    stair.to = bw::Horde::floors_cell(floors, {1, {0, 2}});
    EXPECT(stair.to.x == 7 && bw::Horde::floors_locate(floors, stair.to).floor == 1);
    const auto link = horde.add_link(stair);
    EXPECT(horde.links().at(0) == link && horde.link(link).to.y == 2);
    horde.add_core({{10, 0}}, BW_DEFENDERS);
    const auto unit = horde.spawn(horde.add_profile(bw::profile_default()), {3.5F, 3.5F});
    for (int tick = 0; tick < 5; tick++) {
        horde.step(0.1F);
    }
    const auto passage = horde.passages().at(0);
    EXPECT(passage.unit == unit && passage.link == link && is_at(passage.to, 7.5F, 2.5F));
    horde.leave_link(unit, {0.5F, 0.5F});
    horde.remove_link(link);
    horde.step(0.1F);
    EXPECT(horde.passages().empty() && horde.links().empty());
}

void questions_are_answered_and_change_nothing() {
    Yard yard;
    auto &horde = yard.horde;
    horde.set_regeneration(yard.wall, 5);
    horde.step(0.01F);
    const auto hash = horde.state_hash();
    auto answer = bw::Answer::create();
    auto question = bw::question_default();
    question.profile = yard.grunt;
    question.from = {0, 1};
    horde.explain(question, answer);
    EXPECT(answer.rule() == BW_RULE_ONLY_WAY && answer.plans().at(0).prize == yard.core);
    const auto leg = answer.legs(0).at(1);
    EXPECT(leg.action == BW_ACTION_BREAK && leg.structure == yard.wall && leg.seconds == 20);
    EXPECT(answer.setbacks().at(0).cause == BW_CAUSE_REPAIRED && answer.cells(0).at(0).y == 1);
    EXPECT(!answer.text().empty() && answer.text().size() == std::strlen(answer.text().c_str()));

    horde.plan(question, answer);
    const float eta = answer.plans().at(0).eta;
    EXPECT(answer.text().empty() && status_of([&] { (void)answer.legs(1); }) == BW_BAD_VALUE);
    horde.unit_plan(yard.unit, answer);
    EXPECT(!answer.plans().at(0).is_open);
    const auto preview = horde.preview(question, bw::structure_default(), {{5, 1}}, answer);
    EXPECT(preview.eta_before == eta && preview.eta_after > eta + 9 && !preview.open_after);
    EXPECT(answer.plans().at(1).role == BW_ROLE_AFTER && horde.state_hash() == hash);

    question.goal = bw::Horde::goal_from_aim({0, {3, 2}, BW_GOAL_PLACE});
    horde.plan(question, answer);
    EXPECT(answer.plans().at(0).is_open && answer.plans().at(0).prize == 0);
    EXPECT(bw::Horde::aim_of_goal(question.goal).cell.y == 2);
    EXPECT(bw::Horde::aim_of_goal(yard.core).kind == BW_GOAL_CORE);
}

void a_save_and_a_copy_go_on_alike() {
    Yard yard;
    yard.horde.step(0.5F);
    const std::vector<std::uint8_t> gold{1, 2, 3};
    const auto bytes = yard.horde.save(gold);
    auto loaded = bw::Horde::load(bytes);
    auto copy = yard.horde.clone();
    EXPECT(bw::Horde::is_save(bytes) && !bw::Horde::is_save(gold));
    EXPECT(loaded.is_exact() && loaded.host_bytes() == gold);
    EXPECT(!bw::Horde::load_durable(bytes).is_exact());
    loaded.step(0.5F);
    copy.step(0.5F);
    EXPECT(loaded.state_hash() == copy.state_hash());
    EXPECT(copy.state_hash() != yard.horde.state_hash());
    yard.horde = std::move(copy);
    EXPECT(yard.horde.time() == 1 && bw::Horde::version() == BW_VERSION);
}

} // namespace

int main() try {
    a_map_lies_where_it_is_put();
    settings_and_kinds_come_back();
    structures_stand_as_they_are_built();
    a_grunt_breaks_in();
    units_do_as_they_are_told();
    a_squad_keeps_its_shape_and_its_queue();
    queries_find_who_is_where();
    a_fight_is_told_of();
    a_medic_gives_aid();
    a_turncoat_is_hit_back_at();
    a_stair_joins_two_floors();
    questions_are_answered_and_change_nothing();
    a_save_and_a_copy_go_on_alike();
} catch (const std::exception &error) {
    expect_at(false, error.what(), __FILE__, __LINE__);
}
