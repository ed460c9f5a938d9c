// Written by `cargo xtask abi` from agents/engines/c/src/api. Do not edit.
//
// breachwork.h has the rules. A call that fails throws `Error`, and has changed nothing.

#pragma once

#include "breachwork/support.hpp"

namespace breachwork {

using Status = BwStatus;
using UnitId = BwUnitId;
using StructureId = BwStructureId;
using QuarryId = BwQuarryId;
using LinkId = BwLinkId;
using ProfileId = BwProfileId;
using Target = BwTarget;
using Goal = BwGoal;
using Layers = BwLayers;
using Corners = BwCorners;
using Movement = BwMovement;
using GoalKind = BwGoalKind;
using OrderKind = BwOrderKind;
using HoldReason = BwHoldReason;
using Fire = BwFire;
using Stance = BwStance;
using TaskKind = BwTaskKind;
using Formation = BwFormation;
using Ending = BwEnding;
using Feedback = BwFeedback;
using Motive = BwMotive;
using Recovery = BwRecovery;
using EventKind = BwEventKind;
using Rule = BwRule;
using Role = BwRole;
using ActionKind = BwActionKind;
using Cause = BwCause;
using Vec2 = BwVec2;
using Cell = BwCell;
using Bounds = BwBounds;
using Aim = BwAim;
using Floors = BwFloors;
using FloorCell = BwFloorCell;
using Order = BwOrder;
using Task = BwTask;
using Map = BwMap;
using Config = BwConfig;
using Link = BwLink;
using Square = BwSquare;
using Structure = BwStructure;
using Standing = BwStanding;
using Quarry = BwQuarry;
using Profile = BwProfile;
using Behaviour = BwBehaviour;
using Locomotion = BwLocomotion;
using Command = BwCommand;
using Unit = BwUnit;
using Mind = BwMind;
using Passage = BwPassage;
using Event = BwEvent;
using Strike = BwStrike;
using Aid = BwAid;
using Plan = BwPlan;
using Leg = BwLeg;
using Setback = BwSetback;
using Front = BwFront;
using Slot = BwSlot;
using Arrow = BwArrow;
using Filter = BwFilter;
using Hit = BwHit;
using Question = BwQuestion;
using Reasons = BwReasons;
using Preview = BwPreview;

/// A map at the origin, with cells one unit wide. Its width and height are still to be set.
[[nodiscard]] inline Map map_default() {
    Map result{};
    check(bw_map_default(&result, sizeof result));
    return result;
}

/// The default settings.
[[nodiscard]] inline Config config_default() {
    Config result{};
    check(bw_config_default(&result, sizeof result));
    return result;
}

/// A link that takes a second either way. Its ends are still to be set.
[[nodiscard]] inline Link link_default() {
    Link result{};
    check(bw_link_default(&result, sizeof result));
    return result;
}

/// A plain wall with a health of 100.
[[nodiscard]] inline Structure structure_default() {
    Structure result{};
    check(bw_structure_default(&result, sizeof result));
    return result;
}

/// A melee attacker, sized for cells that are one unit wide.
[[nodiscard]] inline Profile profile_default() {
    Profile result{};
    check(bw_profile_default(&result, sizeof result));
    return result;
}

/// The default behaviour, for cells that are one unit wide.
[[nodiscard]] inline Behaviour behaviour_default() {
    Behaviour result{};
    check(bw_behaviour_default(&result, sizeof result));
    return result;
}

/// One that takes each cell at the cell's own terrain, and every kind of link.
[[nodiscard]] inline Locomotion locomotion_default() {
    Locomotion result{};
    check(bw_locomotion_default(&result, sizeof result));
    return result;
}

/// At once, and in no formation. Its task is still to be set.
[[nodiscard]] inline Command command_default() {
    Command result{};
    check(bw_command_default(&result, sizeof result));
    return result;
}

/// One that lets every unit through.
[[nodiscard]] inline Filter filter_default() {
    Filter result{};
    check(bw_filter_default(&result, sizeof result));
    return result;
}

/// One unit that goes for any core. Its profile and its cell are still to be set.
[[nodiscard]] inline Question question_default() {
    Question result{};
    check(bw_question_default(&result, sizeof result));
    return result;
}

/// The answer to the last question that it was given to, and working memory for the next. Each
/// thread that asks needs its own.
class Answer {
public:
    /// Takes it over, to free it in the end.
    explicit Answer(BwAnswer *owned) noexcept : owned_(owned, bw_answer_free) {}

    /// It, for the C functions. It is null after a move.
    [[nodiscard]] BwAnswer *get() const noexcept { return owned_.get(); }

    /// An empty answer.
    [[nodiscard]] static Answer create() {
        BwAnswer *result = nullptr;
        check(bw_answer_create(&result));
        return Answer(result);
    }

    /// It in a designer's words, after `why` or `explain`. Otherwise it is empty.
    [[nodiscard]] std::string text() const {
        std::string result;
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_answer_text(get(), buffer, capacity, count);
        });
        result.pop_back();
        return result;
    }

    /// What decided, after `why` or `explain`.
    [[nodiscard]] Rule rule() const {
        Rule result{};
        check(bw_answer_rule(get(), &result));
        return result;
    }

    /// Its plans, with the chosen one first.
    [[nodiscard]] std::vector<Plan> plans() const {
        std::vector<Plan> result;
        this->plans(result);
        return result;
    }

    /// The same, reusing a vector.
    void plans(std::vector<Plan> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_answer_plans(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Every cell that a unit stands on in the plan with this index, from the first to the last.
    [[nodiscard]] std::vector<Cell> cells(std::uint32_t plan) const {
        std::vector<Cell> result;
        this->cells(plan, result);
        return result;
    }

    /// The same, reusing a vector.
    void cells(std::uint32_t plan, std::vector<Cell> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_answer_cells(get(), plan, buffer, capacity, count);
        });
    }

    /// The legs of the plan with this index.
    [[nodiscard]] std::vector<Leg> legs(std::uint32_t plan) const {
        std::vector<Leg> result;
        this->legs(plan, result);
        return result;
    }

    /// The same, reusing a vector.
    void legs(std::uint32_t plan, std::vector<Leg> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_answer_legs(get(), plan, buffer, sizeof *buffer, capacity, count);
        });
    }

    /// What has been learnt of the places on its plans, the weightiest first.
    [[nodiscard]] std::vector<Setback> setbacks() const {
        std::vector<Setback> result;
        this->setbacks(result);
        return result;
    }

    /// The same, reusing a vector.
    void setbacks(std::vector<Setback> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_answer_setbacks(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

private:
    std::unique_ptr<BwAnswer, void (*)(BwAnswer *)> owned_;
};

/// A map, what is built on it, and the units that march, break and fight across it.
class Horde {
public:
    /// Takes it over, to free it in the end.
    explicit Horde(BwHorde *owned) noexcept : owned_(owned, bw_horde_free) {}

    /// It, for the C functions. It is null after a move.
    [[nodiscard]] BwHorde *get() const noexcept { return owned_.get(); }

    /// The release of the library, which may be later than that of the header.
    [[nodiscard]] static std::string version() {
        std::string result;
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_version(buffer, capacity, count);
        });
        result.pop_back();
        return result;
    }

    /// A horde of no units, on open ground.
    [[nodiscard]] static Horde create(const Map &map, const Config &config = config_default()) {
        BwHorde *result = nullptr;
        check(bw_horde_create(&map, &config, &result));
        return Horde(result);
    }

    /// A horde on a map that is drawn in UTF-8, a line for each row. `#` is rock, and so is the end of a
    /// short row. The drawing gives the width and the height.
    [[nodiscard]] static Horde from_rows(std::string_view rows, const Map &map, const Config &config = config_default()) {
        BwHorde *result = nullptr;
        check(bw_horde_from_rows(rows.data(), rows.size(), &map, &config, &result));
        return Horde(result);
    }

    /// Opens a save. One of this release goes on bit for bit, and one of another is built anew. Any bytes
    /// are safe: work in progress that fails its checks is dropped, and the horde is built anew.
    [[nodiscard]] static Horde load(Span<std::uint8_t> bytes) {
        BwHorde *result = nullptr;
        check(bw_horde_load(bytes.data(), bytes.size(), &result));
        return Horde(result);
    }

    /// Opens a save as another release would. Every value is checked, so any bytes are safe.
    [[nodiscard]] static Horde load_durable(Span<std::uint8_t> bytes) {
        BwHorde *result = nullptr;
        check(bw_horde_load_durable(bytes.data(), bytes.size(), &result));
        return Horde(result);
    }

    /// A copy that goes on as this one would, for rolling back or looking ahead.
    [[nodiscard]] Horde clone() const {
        BwHorde *result = nullptr;
        check(bw_horde_clone(get(), &result));
        return Horde(result);
    }

    /// The whole state, and any bytes of the game's own, under one checksum. Asking for the count costs as
    /// much as saving, so keep the buffer from one save to the next.
    [[nodiscard]] std::vector<std::uint8_t> save(Span<std::uint8_t> host) const {
        std::vector<std::uint8_t> result;
        this->save(host, result);
        return result;
    }

    /// The same, reusing a vector.
    void save(Span<std::uint8_t> host, std::vector<std::uint8_t> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_save(get(), host.data(), host.size(), buffer, capacity, count);
        });
    }

    /// Whether these bytes begin as a save does. The first 8 are enough to tell.
    [[nodiscard]] static bool is_save(Span<std::uint8_t> bytes) {
        bool result{};
        check(bw_is_save(bytes.data(), bytes.size(), &result));
        return result;
    }

    /// The game's own bytes, from the save that this horde was loaded from.
    [[nodiscard]] std::vector<std::uint8_t> host_bytes() const {
        std::vector<std::uint8_t> result;
        this->host_bytes(result);
        return result;
    }

    /// The same, reusing a vector.
    void host_bytes(std::vector<std::uint8_t> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_host_bytes(get(), buffer, capacity, count);
        });
    }

    /// False if it was built anew from a save, and so has the same things but does not go on bit for bit.
    [[nodiscard]] bool is_exact() const {
        bool result{};
        check(bw_is_exact(get(), &result));
        return result;
    }

    /// A number that tells whether two copies of a game agree. Within a release it is the same in every
    /// engine, on every target and on any number of threads.
    [[nodiscard]] std::uint64_t state_hash() const {
        std::uint64_t result{};
        check(bw_state_hash(get(), &result));
        return result;
    }

    /// Its settings.
    [[nodiscard]] Config config() const {
        Config result{};
        check(bw_config(get(), &result, sizeof result));
        return result;
    }

    /// The size of its map, and where that lies.
    [[nodiscard]] Map map() const {
        Map result{};
        check(bw_map(get(), &result, sizeof result));
        return result;
    }

    /// Lets a step use this many threads, which never changes a result. It starts at 1, after a load too.
    /// With more, the library starts a pool of threads that lasts as long as the process, and must then
    /// not be unloaded.
    void set_threads(std::uint32_t threads) {
        check(bw_set_threads(get(), threads));
    }

    /// The goal that has these parts.
    [[nodiscard]] static Goal goal_from_aim(Aim aim) {
        Goal result{};
        check(bw_goal_from_aim(aim, &result));
        return result;
    }

    /// The parts of a goal.
    [[nodiscard]] static Aim aim_of_goal(Goal goal) {
        Aim result{};
        check(bw_aim_of_goal(goal, &result));
        return result;
    }

    /// Adds a link.
    LinkId add_link(const Link &link) {
        LinkId result{};
        check(bw_add_link(get(), &link, &result));
        return result;
    }

    /// Takes a link away. Those who are on it go on to its far end.
    void remove_link(LinkId link) {
        check(bw_remove_link(get(), link));
    }

    /// A link, as it was added.
    [[nodiscard]] Link link(LinkId link) const {
        Link result{};
        check(bw_link(get(), link, &result, sizeof result));
        return result;
    }

    /// The id of every link.
    [[nodiscard]] std::vector<LinkId> links() const {
        std::vector<LinkId> result;
        this->links(result);
        return result;
    }

    /// The same, reusing a vector.
    void links(std::vector<LinkId> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_links(get(), buffer, capacity, count);
        });
    }

    /// Puts down a unit that is on a link, at a position or on the open ground nearest to that.
    void leave_link(UnitId unit, Vec2 position) {
        check(bw_leave_link(get(), unit, position));
    }

    /// Turns a cell to rock, or back to open ground.
    void set_rock(Cell cell, bool rock) {
        check(bw_set_rock(get(), cell, rock));
    }

    /// Makes a cell take `terrain` times as long to cross as plain floor.
    void set_terrain(Cell cell, float terrain) {
        check(bw_set_terrain(get(), cell, terrain));
    }

    /// Says which of the 16 kinds of ground a cell is, and its terrain for units that have none of their
    /// own for that ground. Infinity keeps those off it.
    void set_ground(Cell cell, std::uint32_t ground, float terrain) {
        check(bw_set_ground(get(), cell, ground, terrain));
    }

    /// What a cell is made of, and what is on it.
    [[nodiscard]] Square square(Cell cell) const {
        Square result{};
        check(bw_square(get(), cell, &result, sizeof result));
        return result;
    }

    /// The cell that a position is in. It may be off the map.
    [[nodiscard]] Cell cell_at(Vec2 position) const {
        Cell result{};
        check(bw_cell_at(get(), position, &result));
        return result;
    }

    /// The position of a cell's middle.
    [[nodiscard]] Vec2 cell_centre(Cell cell) const {
        Vec2 result{};
        check(bw_cell_centre(get(), cell, &result));
        return result;
    }

    /// Whether neither rock nor a high structure lies between two positions.
    [[nodiscard]] bool sees(Vec2 from, Vec2 to) const {
        bool result{};
        check(bw_sees(get(), from, to, &result));
        return result;
    }

    /// A horde on a map of floors, which give the width and the height.
    [[nodiscard]] static Horde from_floors(Floors floors, const Map &map, const Config &config = config_default()) {
        BwHorde *result = nullptr;
        check(bw_horde_from_floors(floors, &map, &config, &result));
        return Horde(result);
    }

    /// The map's cell for a cell of a floor.
    [[nodiscard]] static Cell floors_cell(Floors floors, FloorCell place) {
        Cell result{};
        check(bw_floors_cell(floors, place, &result));
        return result;
    }

    /// The floor that a cell of the map is on, and the cell there.
    [[nodiscard]] static FloorCell floors_locate(Floors floors, Cell cell) {
        FloorCell result{};
        check(bw_floors_locate(floors, cell, &result));
        return result;
    }

    /// Builds a structure on these cells. Units that stand there are moved off at the next step.
    StructureId add_structure(const Structure &structure, Span<Cell> cells) {
        StructureId result{};
        check(bw_add_structure(get(), &structure, cells.data(), cells.size(), &result));
        return result;
    }

    /// Builds a core, which the faction's enemies make for. Its health is infinite until it is set.
    StructureId add_core(Span<Cell> cells, std::uint32_t faction) {
        StructureId result{};
        check(bw_add_core(get(), cells.data(), cells.size(), faction, &result));
        return result;
    }

    /// Takes a structure or a core off the map at once.
    void remove_structure(StructureId structure) {
        check(bw_remove_structure(get(), structure));
    }

    /// Opens a structure to every faction and to shots, or shuts it again.
    void set_open(StructureId structure, bool open) {
        check(bw_set_open(get(), structure, open));
    }

    /// Makes a structure of another material. Its health stays.
    void set_material(StructureId structure, std::uint32_t material) {
        check(bw_set_material(get(), structure, material));
    }

    /// Gives a structure another fire. With a `dps` of 0 it is no tower any more.
    void set_tower(StructureId structure, float range, float dps) {
        check(bw_set_tower(get(), structure, range, dps));
    }

    /// Says how much health a structure regains each second, for plans to count on.
    void set_regeneration(StructureId structure, float per_second) {
        check(bw_set_regeneration(get(), structure, per_second));
    }

    /// Attaches a number of the game's own to a structure or a core.
    void set_structure_tag(StructureId structure, std::uint64_t tag) {
        check(bw_set_structure_tag(get(), structure, tag));
    }

    /// A structure or a core, as it stands.
    [[nodiscard]] Standing structure(StructureId structure) const {
        Standing result{};
        check(bw_structure(get(), structure, &result, sizeof result));
        return result;
    }

    /// The cells of a structure or a core, in reading order.
    [[nodiscard]] std::vector<Cell> structure_cells(StructureId structure) const {
        std::vector<Cell> result;
        this->structure_cells(structure, result);
        return result;
    }

    /// The same, reusing a vector.
    void structure_cells(StructureId structure, std::vector<Cell> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_structure_cells(get(), structure, buffer, capacity, count);
        });
    }

    /// Every structure and core.
    [[nodiscard]] std::vector<Standing> structures() const {
        std::vector<Standing> result;
        this->structures(result);
        return result;
    }

    /// The same, reusing a vector.
    void structures(std::vector<Standing> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_structures(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Those whose bounds overlap an area, in no promised order. It costs by the area, not by the map.
    [[nodiscard]] std::vector<Standing> structures_in(Bounds area) const {
        std::vector<Standing> result;
        this->structures_in(area, result);
        return result;
    }

    /// The same, reusing a vector.
    void structures_in(Bounds area, std::vector<Standing> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_structures_in(get(), area, buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Every core.
    [[nodiscard]] std::vector<Standing> cores() const {
        std::vector<Standing> result;
        this->cores(result);
        return result;
    }

    /// The same, reusing a vector.
    void cores(std::vector<Standing> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_cores(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Adds a target that the game moves. It can be a goal, and its enemies attack it on sight.
    QuarryId add_quarry(Vec2 position, float radius, std::uint32_t faction) {
        QuarryId result{};
        check(bw_add_quarry(get(), position, radius, faction, &result));
        return result;
    }

    /// Says where a quarry is now.
    void move_quarry(QuarryId quarry, Vec2 position) {
        check(bw_move_quarry(get(), quarry, position));
    }

    /// Removes a quarry at once.
    void remove_quarry(QuarryId quarry) {
        check(bw_remove_quarry(get(), quarry));
    }

    /// Every quarry.
    [[nodiscard]] std::vector<Quarry> quarries() const {
        std::vector<Quarry> result;
        this->quarries(result);
        return result;
    }

    /// The same, reusing a vector.
    void quarries(std::vector<Quarry> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_quarries(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Gives a unit an order. From then on it does only as it is told, until BW_ORDER_ATTACK_MOVE
    /// hands it back to its own brain. For a player's orders, use `order`.
    void command(UnitId unit, Order order) {
        check(bw_command(get(), unit, order));
    }

    /// Sends units to one place. They share a field, and spread out over the ground there.
    void command_group(Span<UnitId> units, Vec2 position) {
        check(bw_command_group(get(), units.data(), units.size(), position));
    }

    /// The number by which a `Profile` names this locomotion.
    std::uint32_t add_locomotion(const Locomotion &locomotion) {
        std::uint32_t result{};
        check(bw_add_locomotion(get(), &locomotion, &result));
        return result;
    }

    /// Adds a kind of unit.
    ProfileId add_profile(const Profile &profile, const Behaviour &behaviour = behaviour_default()) {
        ProfileId result{};
        check(bw_add_profile(get(), &profile, &behaviour, &result));
        return result;
    }

    /// Gives a kind of unit other figures, for all that are on the map and all that are to come.
    void change_profile(ProfileId id, const Profile &profile, const Behaviour &behaviour = behaviour_default()) {
        check(bw_change_profile(get(), id, &profile, &behaviour));
    }

    /// A kind of unit, as it was added or last changed.
    [[nodiscard]] Profile profile(ProfileId id) const {
        Profile result{};
        check(bw_profile(get(), id, &result, sizeof result));
        return result;
    }

    /// Its behaviour, likewise.
    [[nodiscard]] Behaviour behaviour(ProfileId id) const {
        Behaviour result{};
        check(bw_behaviour(get(), id, &result, sizeof result));
        return result;
    }

    /// Sets two factions at war or at peace.
    void set_hostile(std::uint32_t one, std::uint32_t other, bool hostile) {
        check(bw_set_hostile(get(), one, other, hostile));
    }

    /// Whether two factions are at war.
    [[nodiscard]] bool is_hostile(std::uint32_t one, std::uint32_t other) const {
        bool result{};
        check(bw_is_hostile(get(), one, other, &result));
        return result;
    }

    /// Adds a unit that goes for any core. One spawned in a wall goes to the nearest open ground.
    UnitId spawn(ProfileId profile, Vec2 position) {
        UnitId result{};
        check(bw_spawn(get(), profile, position, &result));
        return result;
    }

    /// Adds a unit that goes for this goal.
    UnitId spawn_with_goal(ProfileId profile, Vec2 position, Goal goal) {
        UnitId result{};
        check(bw_spawn_with_goal(get(), profile, position, goal, &result));
        return result;
    }

    /// Takes a unit off the map at once.
    void despawn(UnitId unit) {
        check(bw_despawn(get(), unit));
    }

    /// Whether a unit, a structure or a quarry is still there. It is false for 0.
    [[nodiscard]] bool exists(Target target) const {
        bool result{};
        check(bw_exists(get(), target, &result));
        return result;
    }

    /// Records damage or repair. At 0 or less the target is gone at the start of the next step, and its
    /// id holds until then.
    void set_health(Target target, float health) {
        check(bw_set_health(get(), target, health));
    }

    /// The health that was last set. That of a quarry is infinite until it is ended.
    [[nodiscard]] float health(Target target) const {
        float result{};
        check(bw_health(get(), target, &result));
        return result;
    }

    /// Says where a unit really is. A position in a wall becomes the nearest open ground.
    void set_position(UnitId unit, Vec2 position) {
        check(bw_set_position(get(), unit, position));
    }

    /// Does `set_position` for many units, each with the position at its own index. One for which the
    /// whole map has no open ground stays where it is.
    void set_positions(Span<UnitId> units, Span<Vec2> positions) {
        check(bw_set_positions(get(), units.data(), units.size(), positions.data(), positions.size()));
    }

    /// Knocks a unit back by this much. Walls stop it.
    void knock_back(UnitId unit, Vec2 by) {
        check(bw_knock_back(get(), unit, by));
    }

    /// Has a unit walk at this multiple of its profile's speed, from 0 to 1,000.
    void set_haste(UnitId unit, float multiple) {
        check(bw_set_haste(get(), unit, multiple));
    }

    /// Makes a unit's strikes worth this multiple of its profile's, from 0 to 1,000.
    void set_power(UnitId unit, float multiple) {
        check(bw_set_power(get(), unit, multiple));
    }

    /// Attaches a number of the game's own to a unit. It is part of the hash.
    void set_tag(UnitId unit, std::uint64_t tag) {
        check(bw_set_tag(get(), unit, tag));
    }

    /// Makes a unit one of another kind. Its id, tag, health and orders stay.
    void set_profile(UnitId unit, ProfileId profile) {
        check(bw_set_profile(get(), unit, profile));
    }

    /// Puts a unit on another side, and gives the kind that it now is.
    ProfileId set_faction(UnitId unit, std::uint32_t faction) {
        ProfileId result{};
        check(bw_set_faction(get(), unit, faction, &result));
        return result;
    }

    /// Says that a unit has been hurt by a tower, a unit or a quarry, so that it may hit back.
    void report_hit(UnitId unit, Target by) {
        check(bw_report_hit(get(), unit, by));
    }

    /// Gives one unit another stance than its kind's.
    void set_stance(UnitId unit, Stance stance) {
        check(bw_set_stance(get(), unit, stance));
    }

    /// Says how much a target draws the factions whose bits are set. It starts at 1: more is a taunt, and
    /// 0 is stealth.
    void set_appeal(Target target, std::uint32_t factions, float appeal) {
        check(bw_set_appeal(get(), target, factions, appeal));
    }

    /// Has a kind of unit strike these kinds before others, and the first of them before the second.
    void set_preferences(ProfileId profile, Span<ProfileId> preferred) {
        check(bw_set_preferences(get(), profile, preferred.data(), preferred.size()));
    }

    /// Gives a structure to a faction, or to BW_NOBODY. Only its owner's enemies break it or fear its fire.
    void set_owner(StructureId structure, std::uint32_t owner) {
        check(bw_set_owner(get(), structure, owner));
    }

    /// Says which units a tower can strike.
    void set_tower_targets(StructureId tower, Layers targets) {
        check(bw_set_tower_targets(get(), tower, targets));
    }

    /// A bit for each faction that this one is at war with.
    [[nodiscard]] std::uint32_t enemies_of(std::uint32_t faction) const {
        std::uint32_t result{};
        check(bw_enemies_of(get(), faction, &result));
        return result;
    }

    /// Gives a task to any number of units. It gives the number by which BW_EVENT_TASK_ENDED will name
    /// this call. With no task left, a unit waits where it is.
    std::uint64_t order(Span<UnitId> units, const Command &command) {
        std::uint64_t result{};
        check(bw_order(get(), units.data(), units.size(), &command, &result));
        return result;
    }

    /// The same, with a formation of your own in the place of the command's: how far each unit is to the
    /// right of the group's position, and ahead of it.
    std::uint64_t order_with_offsets(Span<UnitId> units, const Command &command, Span<Vec2> offsets) {
        std::uint64_t result{};
        check(bw_order_with_offsets(get(), units.data(), units.size(), &command, offsets.data(), offsets.size(), &result));
        return result;
    }

    /// The tasks that come after the one that a unit is on, in turn.
    [[nodiscard]] std::vector<Task> queued_tasks(UnitId unit) const {
        std::vector<Task> result;
        this->queued_tasks(unit, result);
        return result;
    }

    /// The same, reusing a vector.
    void queued_tasks(UnitId unit, std::vector<Task> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_queued_tasks(get(), unit, buffer, capacity, count);
        });
    }

    /// Adds a unit that waits where it is. Those that nothing disturbs cost next to nothing.
    UnitId spawn_waiting(ProfileId profile, Vec2 position) {
        UnitId result{};
        check(bw_spawn_waiting(get(), profile, position, &result));
        return result;
    }

    /// Draws the waiting units of every faction within `radius`. They attack-move there, and wait again.
    void make_noise(Vec2 position, float radius) {
        check(bw_make_noise(get(), position, radius));
    }

    /// How many units there are.
    [[nodiscard]] std::uint32_t unit_count() const {
        std::uint32_t result{};
        check(bw_unit_count(get(), &result));
        return result;
    }

    /// Every unit.
    [[nodiscard]] std::vector<Unit> units() const {
        std::vector<Unit> result;
        this->units(result);
        return result;
    }

    /// The same, reusing a vector.
    void units(std::vector<Unit> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_units(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// The id of every unit.
    [[nodiscard]] std::vector<UnitId> unit_ids() const {
        std::vector<UnitId> result;
        this->unit_ids(result);
        return result;
    }

    /// The same, reusing a vector.
    void unit_ids(std::vector<UnitId> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_unit_ids(get(), buffer, capacity, count);
        });
    }

    /// The position of every unit, in the order of `unit_ids`.
    [[nodiscard]] std::vector<Vec2> positions() const {
        std::vector<Vec2> result;
        this->positions(result);
        return result;
    }

    /// The same, reusing a vector.
    void positions(std::vector<Vec2> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_positions(get(), buffer, capacity, count);
        });
    }

    /// The velocity of every unit, in the order of `unit_ids`.
    [[nodiscard]] std::vector<Vec2> velocities() const {
        std::vector<Vec2> result;
        this->velocities(result);
        return result;
    }

    /// The same, reusing a vector.
    void velocities(std::vector<Vec2> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_velocities(get(), buffer, capacity, count);
        });
    }

    /// One unit.
    [[nodiscard]] Unit unit(UnitId unit) const {
        Unit result{};
        check(bw_unit(get(), unit, &result, sizeof result));
        return result;
    }

    /// What a unit is doing, and what it knows.
    [[nodiscard]] Mind mind(UnitId unit) const {
        Mind result{};
        check(bw_mind(get(), unit, &result, sizeof result));
        return result;
    }

    /// The way of every unit that is on a link.
    [[nodiscard]] std::vector<Passage> passages() const {
        std::vector<Passage> result;
        this->passages(result);
        return result;
    }

    /// The same, reusing a vector.
    void passages(std::vector<Passage> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_passages(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// What happened in the last step.
    [[nodiscard]] std::vector<Event> events() const {
        std::vector<Event> result;
        this->events(result);
        return result;
    }

    /// The same, reusing a vector.
    void events(std::vector<Event> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_events(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Lets `seconds` pass, and replaces the strikes, the aids and the events. With 0 nothing happens.
    void step(float seconds) {
        check(bw_step(get(), seconds));
    }

    /// The seconds that have been stepped through.
    [[nodiscard]] double time() const {
        double result{};
        check(bw_time(get(), &result));
        return result;
    }

    /// The blows that landed in the last step.
    [[nodiscard]] std::vector<Strike> strikes() const {
        std::vector<Strike> result;
        this->strikes(result);
        return result;
    }

    /// The same, reusing a vector.
    void strikes(std::vector<Strike> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_strikes(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Takes each blow's damage off its target's health, in order. Change the damage first, for armour or
    /// any rule of your own.
    void apply_strikes(Span<Strike> strikes) {
        check(bw_apply_strikes(get(), strikes.data(), sizeof(Strike), strikes.size()));
    }

    /// The aid that was given in the last step.
    [[nodiscard]] std::vector<Aid> aids() const {
        std::vector<Aid> result;
        this->aids(result);
        return result;
    }

    /// The same, reusing a vector.
    void aids(std::vector<Aid> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_aids(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// Every stretch of wall that is under attack, and every core.
    [[nodiscard]] std::vector<Front> fronts() const {
        std::vector<Front> result;
        this->fronts(result);
        return result;
    }

    /// The same, reusing a vector.
    void fronts(std::vector<Front> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_fronts(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// The front on one structure. Its crew is 0 if nobody attacks it.
    [[nodiscard]] Front front(StructureId structure) const {
        Front result{};
        check(bw_front(get(), structure, &result, sizeof result));
        return result;
    }

    /// The slots round every core and building that has been set upon.
    [[nodiscard]] std::vector<Slot> slots() const {
        std::vector<Slot> result;
        this->slots(result);
        return result;
    }

    /// The same, reusing a vector.
    void slots(std::vector<Slot> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_slots(get(), buffer, sizeof *buffer, capacity, count);
        });
    }

    /// The field of a profile's first planning unit, at each cell of `area` that has a way. This may
    /// search the whole map, so on a large one do not ask in every frame.
    [[nodiscard]] std::vector<Arrow> arrows(ProfileId profile, Bounds area) const {
        std::vector<Arrow> result;
        this->arrows(profile, area, result);
        return result;
    }

    /// The same, reusing a vector.
    void arrows(ProfileId profile, Bounds area, std::vector<Arrow> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_arrows(get(), profile, area, buffer, sizeof *buffer, capacity, count);
        });
    }

    /// The waypoints ahead of a unit, if it is on a route of its own.
    [[nodiscard]] std::vector<Vec2> route(UnitId unit) const {
        std::vector<Vec2> result;
        this->route(unit, result);
        return result;
    }

    /// The same, reusing a vector.
    void route(UnitId unit, std::vector<Vec2> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_route(get(), unit, buffer, capacity, count);
        });
    }

    /// The units that have any of their bodies within `radius` of a position, in order of id.
    [[nodiscard]] std::vector<UnitId> units_in_circle(Vec2 centre, float radius, const Filter &filter) const {
        std::vector<UnitId> result;
        this->units_in_circle(centre, radius, filter, result);
        return result;
    }

    /// The same, reusing a vector.
    void units_in_circle(Vec2 centre, float radius, const Filter &filter, std::vector<UnitId> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_units_in_circle(get(), centre, radius, &filter, buffer, capacity, count);
        });
    }

    /// The same for an upright rectangle, by any two opposite corners.
    [[nodiscard]] std::vector<UnitId> units_in_rectangle(Vec2 corner, Vec2 opposite, const Filter &filter) const {
        std::vector<UnitId> result;
        this->units_in_rectangle(corner, opposite, filter, result);
        return result;
    }

    /// The same, reusing a vector.
    void units_in_rectangle(Vec2 corner, Vec2 opposite, const Filter &filter, std::vector<UnitId> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_units_in_rectangle(get(), corner, opposite, &filter, buffer, capacity, count);
        });
    }

    /// The same for all within `range` of `apex`, and within `half_angle` radians of `direction` from there.
    [[nodiscard]] std::vector<UnitId> units_in_cone(Vec2 apex, Vec2 direction, float half_angle, float range, const Filter &filter) const {
        std::vector<UnitId> result;
        this->units_in_cone(apex, direction, half_angle, range, filter, result);
        return result;
    }

    /// The same, reusing a vector.
    void units_in_cone(Vec2 apex, Vec2 direction, float half_angle, float range, const Filter &filter, std::vector<UnitId> &result) const {
        detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {
            return bw_units_in_cone(get(), apex, direction, half_angle, range, &filter, buffer, capacity, count);
        });
    }

    /// The unit whose rim is nearest to a position, or 0 if none is within `radius`.
    [[nodiscard]] UnitId nearest_unit(Vec2 position, float radius, const Filter &filter = filter_default()) const {
        UnitId result{};
        check(bw_nearest_unit(get(), position, radius, &filter, &result));
        return result;
    }

    /// The unit that a tower would best shoot, or 0: of the enemies that it can strike, the nearest of the
    /// greatest appeal. A tower with no owner is the defenders'.
    [[nodiscard]] UnitId tower_target(StructureId tower) const {
        UnitId result{};
        check(bw_tower_target(get(), tower, &result));
        return result;
    }

    /// What a straight line meets first: a unit that passes the filter, or whatever stops sight. A structure
    /// at `from` is passed over, so that a tower can shoot.
    [[nodiscard]] Hit cast_ray(Vec2 from, Vec2 to, const Filter &filter = filter_default()) const {
        Hit result{};
        check(bw_cast_ray(get(), from, to, &filter, &result, sizeof result));
        return result;
    }

    /// Why a unit does what it does. The answer gets its plan, the plan's rivals and all of it in words.
    /// This searches the whole map.
    Reasons why(UnitId unit, Answer &answer) const {
        Reasons result{};
        check(bw_why(get(), unit, answer.get(), &result, sizeof result));
        return result;
    }

    /// Gives the answer the plan that a unit's field has from where it stands, if there is one. This
    /// costs no more than the plan's length.
    void unit_plan(UnitId unit, Answer &answer) const {
        check(bw_unit_plan(get(), unit, answer.get()));
    }

    /// Gives the answer the best plan, if there is a way even by breaking.
    void plan(const Question &question, Answer &answer) const {
        check(bw_plan(get(), &question, answer.get()));
    }

    /// Gives the answer the best plan, its rivals, the rule that decided and all of it in words.
    void explain(const Question &question, Answer &answer) const {
        check(bw_explain(get(), &question, answer.get()));
    }

    /// What would change if a structure were built on these cells. The answer gets the plans before and
    /// after. With the same answer each time, most previews cost only the length of the plan.
    Preview preview(const Question &question, const Structure &structure, Span<Cell> cells, Answer &answer) const {
        Preview result{};
        check(bw_preview(get(), &question, &structure, cells.data(), cells.size(), answer.get(), &result, sizeof result));
        return result;
    }

private:
    std::unique_ptr<BwHorde, void (*)(BwHorde *)> owned_;
};

} // namespace breachwork
