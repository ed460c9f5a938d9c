// Written by `cargo xtask abi` from agents/engines/c/src/api. Do not edit.

use std::ffi::c_char;
use std::mem::offset_of;

use crate::api::{self, *};
use crate::boundary::{self as b, Code, Data, Flag, Handle, List, Listed, Out, Record, Result, Status};

#[unsafe(no_mangle)]
extern "C" fn bw_last_error() -> *const c_char {
    b::last_error()
}

impl Listed for Status {
    const NAME: &str = "BwStatus";
    const ALL: &[Self] = &[Self::Ok, Self::BadPointer, Self::BadSize, Self::ShortBuffer, Self::NotUtf8, Self::WrongId, Self::StaleId, Self::BadValue, Self::OffMap, Self::Blocked, Self::OverLimit, Self::Refused, Self::BadSave, Self::Busy, Self::Panic];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Layers {
    const NAME: &str = "BwLayers";
    const ALL: &[Self] = &[Self::Both, Self::Ground, Self::Air, Self::Neither];
    fn number(self) -> u32 { self as u32 }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_free(horde: *mut Handle<Horde>) {
    b::guard("bw_horde_free", || unsafe { b::free(horde) });
}

impl Listed for Corners {
    const NAME: &str = "BwCorners";
    const ALL: &[Self] = &[Self::BothSidesOpen, Self::OneSideOpen];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Movement {
    const NAME: &str = "BwMovement";
    const ALL: &[Self] = &[Self::Horde, Self::Host];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for GoalKind {
    const NAME: &str = "BwGoalKind";
    const ALL: &[Self] = &[Self::AnyCore, Self::Core, Self::Quarry, Self::Structure, Self::Place, Self::InReachOf];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for OrderKind {
    const NAME: &str = "BwOrderKind";
    const ALL: &[Self] = &[Self::Idle, Self::Move, Self::Hold, Self::AttackMove, Self::Attack, Self::BreakBlocker, Self::Follow, Self::Aid];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for HoldReason {
    const NAME: &str = "BwHoldReason";
    const ALL: &[Self] = &[Self::Commanded, Self::Planning, Self::NoWay];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Fire {
    const NAME: &str = "BwFire";
    const ALL: &[Self] = &[Self::Direct, Self::Indirect];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Stance {
    const NAME: &str = "BwStance";
    const ALL: &[Self] = &[Self::Aggressive, Self::HoldGround, Self::HoldFire];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for TaskKind {
    const NAME: &str = "BwTaskKind";
    const ALL: &[Self] = &[Self::None, Self::Move, Self::AttackMove, Self::Patrol, Self::Attack, Self::Follow, Self::Guard, Self::GuardPlace, Self::Hold, Self::Wait, Self::Wander, Self::Release];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Formation {
    const NAME: &str = "BwFormation";
    const ALL: &[Self] = &[Self::None, Self::Line, Self::Column, Self::Wedge, Self::Box];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Ending {
    const NAME: &str = "BwEnding";
    const ALL: &[Self] = &[Self::Done, Self::TargetGone, Self::NoWay, Self::Replaced, Self::Died];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Feedback {
    const NAME: &str = "BwFeedback";
    const ALL: &[Self] = &[Self::None, Self::Arrived, Self::HeldUp, Self::TargetGone, Self::UnreachableTarget, Self::StrategicPlanInvalid];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Motive {
    const NAME: &str = "BwMotive";
    const ALL: &[Self] = &[Self::Plan, Self::Commanded, Self::Enemy, Self::HittingBack, Self::IdleHands, Self::Task, Self::Noise, Self::Waiting, Self::Aid];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Recovery {
    const NAME: &str = "BwRecovery";
    const ALL: &[Self] = &[Self::None, Self::CentreLane, Self::Sidestep, Self::Repath, Self::AvoidSpot, Self::EasyGround, Self::GiveUp];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for EventKind {
    const NAME: &str = "BwEventKind";
    const ALL: &[Self] = &[Self::None, Self::OrderChanged, Self::BreachBegun, Self::Arrived, Self::Stuck, Self::Blocked, Self::LinkEntered, Self::LinkLeft, Self::Unreachable, Self::TaskEnded, Self::Died, Self::Fell, Self::EnemySighted, Self::EnemyLost, Self::BlowBegun];
    fn number(self) -> u32 { self as u32 }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_free(answer: *mut Handle<Answer>) {
    b::guard("bw_answer_free", || unsafe { b::free(answer) });
}

impl Listed for Rule {
    const NAME: &str = "BwRule";
    const ALL: &[Self] = &[Self::None, Self::NoWay, Self::OnlyWay, Self::Quickest, Self::Reluctance, Self::Queue, Self::Caution, Self::Grudge, Self::Spread, Self::Raid, Self::Hysteresis, Self::Setback, Self::AtHand];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Role {
    const NAME: &str = "BwRole";
    const ALL: &[Self] = &[Self::Chosen, Self::Rival, Self::Before, Self::After];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for ActionKind {
    const NAME: &str = "BwActionKind";
    const ALL: &[Self] = &[Self::Walk, Self::Break, Self::Wait, Self::Link];
    fn number(self) -> u32 { self as u32 }
}

impl Listed for Cause {
    const NAME: &str = "BwCause";
    const ALL: &[Self] = &[Self::Repaired, Self::Rebuilt, Self::Neighbours, Self::Shut, Self::Juggled, Self::Eluded];
    fn number(self) -> u32 { self as u32 }
}

unsafe impl Data for Vec2 {
    fn check(&self, name: &str) -> Result {
        self.x.check(name)?;
        self.y.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Cell {
    fn check(&self, name: &str) -> Result {
        self.x.check(name)?;
        self.y.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Bounds {
    fn check(&self, name: &str) -> Result {
        self.min.check(name)?;
        self.max.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Aim {
    fn check(&self, name: &str) -> Result {
        self.target.check(name)?;
        self.cell.check(name)?;
        self.kind.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Floors {
    fn check(&self, name: &str) -> Result {
        self.count.check(name)?;
        self.width.check(name)?;
        self.height.check(name)?;
        self.gap.check(name)?;
        Ok(())
    }
}

unsafe impl Data for FloorCell {
    fn check(&self, name: &str) -> Result {
        self.floor.check(name)?;
        self.cell.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Order {
    fn check(&self, name: &str) -> Result {
        self.kind.check(name)?;
        self.reason.check(name)?;
        self.target.check(name)?;
        self.position.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Task {
    fn check(&self, name: &str) -> Result {
        self.kind.check(name)?;
        self.position.check(name)?;
        self.distance.check(name)?;
        self.target.check(name)?;
        Ok(())
    }
}

unsafe impl Data for Map {
    fn check(&self, _: &str) -> Result {
        self.width.check("width")?;
        self.height.check("height")?;
        self.origin.check("origin")?;
        self.cell_size.check("cell_size")?;
        self.corners.check("corners")?;
        Ok(())
    }
}
unsafe impl Record for Map {
    const LEAST_SIZE: usize = offset_of!(Map, corners) + size_of::<Code<Corners>>();
}
const _: () = assert!(size_of::<Map>() == offset_of!(Map, corners) + size_of::<Code<Corners>>(), "padding at the end would hide the next field");

unsafe impl Data for Config {
    fn check(&self, _: &str) -> Result {
        self.movement.check("movement")?;
        self.rethink_seconds.check("rethink_seconds")?;
        self.field_budget_cells.check("field_budget_cells")?;
        self.held_up_share.check("held_up_share")?;
        self.ignore_seconds.check("ignore_seconds")?;
        self.longest_step_seconds.check("longest_step_seconds")?;
        self.combat_events.check("combat_events")?;
        self.nearest_first.check("nearest_first")?;
        self.crews.check("crews")?;
        self.idle_hands.check("idle_hands")?;
        self.simd.check("simd")?;
        self.refresh_seconds.check("refresh_seconds")?;
        self.crowd_size.check("crowd_size")?;
        self.queue_weight.check("queue_weight")?;
        self.queue_memory_seconds.check("queue_memory_seconds")?;
        self.queue_cap_seconds.check("queue_cap_seconds")?;
        self.grudge.check("grudge")?;
        self.grudge_memory_seconds.check("grudge_memory_seconds")?;
        self.spread.check("spread")?;
        self.hysteresis_ratio.check("hysteresis_ratio")?;
        self.hysteresis_margin_seconds.check("hysteresis_margin_seconds")?;
        self.flock_range.check("flock_range")?;
        self.max_substeps.check("max_substeps")?;
        self.route_repaths.check("route_repaths")?;
        self.route_nodes.check("route_nodes")?;
        self.cached_routes.check("cached_routes")?;
        self.stuck_pushing_seconds.check("stuck_pushing_seconds")?;
        self.stuck_moving_share.check("stuck_moving_share")?;
        self.stuck_stalled_seconds.check("stuck_stalled_seconds")?;
        self.stuck_progress_share.check("stuck_progress_share")?;
        Ok(())
    }
}
unsafe impl Record for Config {
    const LEAST_SIZE: usize = offset_of!(Config, stuck_progress_share) + size_of::<f32>();
}
const _: () = assert!(size_of::<Config>() == offset_of!(Config, stuck_progress_share) + size_of::<f32>(), "padding at the end would hide the next field");

unsafe impl Data for Link {
    fn check(&self, _: &str) -> Result {
        self.from.check("from")?;
        self.to.check("to")?;
        self.seconds.check("seconds")?;
        self.one_way.check("one_way")?;
        self.kind.check("kind")?;
        self.width.check("width")?;
        self.interval.check("interval")?;
        Ok(())
    }
}
unsafe impl Record for Link {
    const LEAST_SIZE: usize = offset_of!(Link, interval) + size_of::<f32>();
}
const _: () = assert!(size_of::<Link>() == offset_of!(Link, interval) + size_of::<f32>(), "padding at the end would hide the next field");

unsafe impl Data for Square {
    fn check(&self, _: &str) -> Result {
        self.ground.check("ground")?;
        self.terrain.check("terrain")?;
        self.is_rock.check("is_rock")?;
        self.structure.check("structure")?;
        Ok(())
    }
}
unsafe impl Record for Square {
    const LEAST_SIZE: usize = offset_of!(Square, structure) + size_of::<StructureId>();
}
const _: () = assert!(size_of::<Square>() == offset_of!(Square, structure) + size_of::<StructureId>(), "padding at the end would hide the next field");

unsafe impl Data for Structure {
    fn check(&self, _: &str) -> Result {
        self.health.check("health")?;
        self.regeneration.check("regeneration")?;
        self.material.check("material")?;
        self.kind.check("kind")?;
        self.doors.check("doors")?;
        self.is_low.check("is_low")?;
        self.tower_range.check("tower_range")?;
        self.tower_dps.check("tower_dps")?;
        self.tower_targets.check("tower_targets")?;
        self.owner.check("owner")?;
        self.tag.check("tag")?;
        Ok(())
    }
}
unsafe impl Record for Structure {
    const LEAST_SIZE: usize = offset_of!(Structure, tag) + size_of::<u64>();
}
const _: () = assert!(size_of::<Structure>() == offset_of!(Structure, tag) + size_of::<u64>(), "padding at the end would hide the next field");

unsafe impl Data for Standing {
    fn check(&self, _: &str) -> Result {
        self.health.check("health")?;
        self.id.check("id")?;
        self.bounds.check("bounds")?;
        self.regeneration.check("regeneration")?;
        self.material.check("material")?;
        self.kind.check("kind")?;
        self.doors.check("doors")?;
        self.is_low.check("is_low")?;
        self.is_open.check("is_open")?;
        self.is_core.check("is_core")?;
        self.owner.check("owner")?;
        self.tower_range.check("tower_range")?;
        self.tower_dps.check("tower_dps")?;
        self.tower_targets.check("tower_targets")?;
        self.tag.check("tag")?;
        Ok(())
    }
}
unsafe impl Record for Standing {
    const LEAST_SIZE: usize = offset_of!(Standing, tag) + size_of::<u64>();
}
const _: () = assert!(size_of::<Standing>() == offset_of!(Standing, tag) + size_of::<u64>(), "padding at the end would hide the next field");

unsafe impl Data for Quarry {
    fn check(&self, _: &str) -> Result {
        self.position.check("position")?;
        self.radius.check("radius")?;
        self.faction.check("faction")?;
        self.id.check("id")?;
        Ok(())
    }
}
unsafe impl Record for Quarry {
    const LEAST_SIZE: usize = offset_of!(Quarry, id) + size_of::<QuarryId>();
}
const _: () = assert!(size_of::<Quarry>() == offset_of!(Quarry, id) + size_of::<QuarryId>(), "padding at the end would hide the next field");

unsafe impl Data for Profile {
    fn check(&self, _: &str) -> Result {
        self.speed.check("speed")?;
        self.radius.check("radius")?;
        self.dps.check("dps")?;
        self.range.check("range")?;
        self.fire.check("fire")?;
        self.reluctance.check("reluctance")?;
        self.flying.check("flying")?;
        self.locomotion.check("locomotion")?;
        self.faction.check("faction")?;
        self.damage.check("damage")?;
        self.raids.check("raids")?;
        self.raid_ranks.check("raid_ranks")?;
        self.caution.check("caution")?;
        Ok(())
    }
}
unsafe impl Record for Profile {
    const LEAST_SIZE: usize = offset_of!(Profile, caution) + size_of::<f32>();
}
const _: () = assert!(size_of::<Profile>() == offset_of!(Profile, caution) + size_of::<f32>(), "padding at the end would hide the next field");

unsafe impl Data for Behaviour {
    fn check(&self, _: &str) -> Result {
        self.health.check("health")?;
        self.attack_interval.check("attack_interval")?;
        self.sight.check("sight")?;
        self.line_of_sight.check("line_of_sight")?;
        self.hits_back.check("hits_back")?;
        self.leash_seconds.check("leash_seconds")?;
        self.alignment.check("alignment")?;
        self.cohesion.check("cohesion")?;
        self.targets.check("targets")?;
        self.stance.check("stance")?;
        self.steps_back.check("steps_back")?;
        self.hears_noise.check("hears_noise")?;
        self.pillages.check("pillages")?;
        self.min_range.check("min_range")?;
        self.aid.check("aid")?;
        self.alarm_range.check("alarm_range")?;
        Ok(())
    }
}
unsafe impl Record for Behaviour {
    const LEAST_SIZE: usize = offset_of!(Behaviour, alarm_range) + size_of::<f32>();
}
const _: () = assert!(size_of::<Behaviour>() == offset_of!(Behaviour, alarm_range) + size_of::<f32>(), "padding at the end would hide the next field");

unsafe impl Data for Locomotion {
    fn check(&self, _: &str) -> Result {
        self.terrain.check("terrain")?;
        self.links.check("links")?;
        Ok(())
    }
}
unsafe impl Record for Locomotion {
    const LEAST_SIZE: usize = offset_of!(Locomotion, links) + size_of::<u32>();
}
const _: () = assert!(size_of::<Locomotion>() == offset_of!(Locomotion, links) + size_of::<u32>(), "padding at the end would hide the next field");

unsafe impl Data for Command {
    fn check(&self, _: &str) -> Result {
        self.formation.check("formation")?;
        self.facing.check("facing")?;
        self.is_queued.check("is_queued")?;
        self.task.check("task")?;
        Ok(())
    }
}
unsafe impl Record for Command {
    const LEAST_SIZE: usize = offset_of!(Command, task) + size_of::<Task>();
}
const _: () = assert!(size_of::<Command>() == offset_of!(Command, task) + size_of::<Task>(), "padding at the end would hide the next field");

unsafe impl Data for Unit {
    fn check(&self, _: &str) -> Result {
        self.health.check("health")?;
        self.id.check("id")?;
        self.profile.check("profile")?;
        self.position.check("position")?;
        self.velocity.check("velocity")?;
        self.facing.check("facing")?;
        self.pace.check("pace")?;
        self.is_striking.check("is_striking")?;
        self.striking.check("striking")?;
        self.tag.check("tag")?;
        Ok(())
    }
}
unsafe impl Record for Unit {
    const LEAST_SIZE: usize = offset_of!(Unit, tag) + size_of::<u64>();
}
const _: () = assert!(size_of::<Unit>() == offset_of!(Unit, tag) + size_of::<u64>(), "padding at the end would hide the next field");

unsafe impl Data for Mind {
    fn check(&self, _: &str) -> Result {
        self.motive.check("motive")?;
        self.order.check("order")?;
        self.feedback.check("feedback")?;
        self.is_commanded.check("is_commanded")?;
        self.is_making_way.check("is_making_way")?;
        self.has_last_seen.check("has_last_seen")?;
        self.last_seen.check("last_seen")?;
        self.friends_seen.check("friends_seen")?;
        self.enemies_seen.check("enemies_seen")?;
        self.sighted.check("sighted")?;
        self.goal.check("goal")?;
        self.stance.check("stance")?;
        self.is_waiting.check("is_waiting")?;
        self.has_place.check("has_place")?;
        self.place.check("place")?;
        self.task.check("task")?;
        Ok(())
    }
}
unsafe impl Record for Mind {
    const LEAST_SIZE: usize = offset_of!(Mind, task) + size_of::<Task>();
}
const _: () = assert!(size_of::<Mind>() == offset_of!(Mind, task) + size_of::<Task>(), "padding at the end would hide the next field");

unsafe impl Data for Passage {
    fn check(&self, _: &str) -> Result {
        self.progress.check("progress")?;
        self.from.check("from")?;
        self.to.check("to")?;
        self.unit.check("unit")?;
        self.link.check("link")?;
        Ok(())
    }
}
unsafe impl Record for Passage {
    const LEAST_SIZE: usize = offset_of!(Passage, link) + size_of::<LinkId>();
}
const _: () = assert!(size_of::<Passage>() == offset_of!(Passage, link) + size_of::<LinkId>(), "padding at the end would hide the next field");

unsafe impl Data for Event {
    fn check(&self, _: &str) -> Result {
        self.kind.check("kind")?;
        self.unit.check("unit")?;
        self.target.check("target")?;
        self.link.check("link")?;
        self.position.check("position")?;
        self.recovery.check("recovery")?;
        self.seconds.check("seconds")?;
        self.order.check("order")?;
        self.task.check("task")?;
        self.command.check("command")?;
        self.ending.check("ending")?;
        self.bounds.check("bounds")?;
        self.profile.check("profile")?;
        self.tag.check("tag")?;
        Ok(())
    }
}
unsafe impl Record for Event {
    const LEAST_SIZE: usize = offset_of!(Event, tag) + size_of::<u64>();
}
const _: () = assert!(size_of::<Event>() == offset_of!(Event, tag) + size_of::<u64>(), "padding at the end would hide the next field");

unsafe impl Data for Strike {
    fn check(&self, _: &str) -> Result {
        self.damage.check("damage")?;
        self.cell.check("cell")?;
        self.unit.check("unit")?;
        self.target.check("target")?;
        Ok(())
    }
}
unsafe impl Record for Strike {
    const LEAST_SIZE: usize = offset_of!(Strike, target) + size_of::<Target>();
}
const _: () = assert!(size_of::<Strike>() == offset_of!(Strike, target) + size_of::<Target>(), "padding at the end would hide the next field");

unsafe impl Data for Aid {
    fn check(&self, _: &str) -> Result {
        self.health.check("health")?;
        self.unit.check("unit")?;
        self.target.check("target")?;
        Ok(())
    }
}
unsafe impl Record for Aid {
    const LEAST_SIZE: usize = offset_of!(Aid, target) + size_of::<UnitId>();
}
const _: () = assert!(size_of::<Aid>() == offset_of!(Aid, target) + size_of::<UnitId>(), "padding at the end would hide the next field");

unsafe impl Data for Plan {
    fn check(&self, _: &str) -> Result {
        self.role.check("role")?;
        self.eta.check("eta")?;
        self.toll_seconds.check("toll_seconds")?;
        self.is_open.check("is_open")?;
        self.prize.check("prize")?;
        Ok(())
    }
}
unsafe impl Record for Plan {
    const LEAST_SIZE: usize = offset_of!(Plan, prize) + size_of::<Target>();
}
const _: () = assert!(size_of::<Plan>() == offset_of!(Plan, prize) + size_of::<Target>(), "padding at the end would hide the next field");

unsafe impl Data for Leg {
    fn check(&self, _: &str) -> Result {
        self.action.check("action")?;
        self.cell.check("cell")?;
        self.seconds.check("seconds")?;
        self.crew.check("crew")?;
        self.capacity.check("capacity")?;
        self.structure.check("structure")?;
        self.link.check("link")?;
        Ok(())
    }
}
unsafe impl Record for Leg {
    const LEAST_SIZE: usize = offset_of!(Leg, link) + size_of::<LinkId>();
}
const _: () = assert!(size_of::<Leg>() == offset_of!(Leg, link) + size_of::<LinkId>(), "padding at the end would hide the next field");

unsafe impl Data for Setback {
    fn check(&self, _: &str) -> Result {
        self.cause.check("cause")?;
        self.place.check("place")?;
        self.seconds.check("seconds")?;
        self.times.check("times")?;
        self.regain.check("regain")?;
        self.dps.check("dps")?;
        self.structure.check("structure")?;
        Ok(())
    }
}
unsafe impl Record for Setback {
    const LEAST_SIZE: usize = offset_of!(Setback, structure) + size_of::<StructureId>();
}
const _: () = assert!(size_of::<Setback>() == offset_of!(Setback, structure) + size_of::<StructureId>(), "padding at the end would hide the next field");

unsafe impl Data for Front {
    fn check(&self, _: &str) -> Result {
        self.bounds.check("bounds")?;
        self.crew.check("crew")?;
        self.capacity.check("capacity")?;
        self.dps.check("dps")?;
        self.seconds_left.check("seconds_left")?;
        Ok(())
    }
}
unsafe impl Record for Front {
    const LEAST_SIZE: usize = offset_of!(Front, seconds_left) + size_of::<f32>();
}
const _: () = assert!(size_of::<Front>() == offset_of!(Front, seconds_left) + size_of::<f32>(), "padding at the end would hide the next field");

unsafe impl Data for Slot {
    fn check(&self, _: &str) -> Result {
        self.is_taken.check("is_taken")?;
        self.position.check("position")?;
        self.structure.check("structure")?;
        Ok(())
    }
}
unsafe impl Record for Slot {
    const LEAST_SIZE: usize = offset_of!(Slot, structure) + size_of::<StructureId>();
}
const _: () = assert!(size_of::<Slot>() == offset_of!(Slot, structure) + size_of::<StructureId>(), "padding at the end would hide the next field");

unsafe impl Data for Arrow {
    fn check(&self, _: &str) -> Result {
        self.cell.check("cell")?;
        self.heading.check("heading")?;
        self.cost_seconds.check("cost_seconds")?;
        Ok(())
    }
}
unsafe impl Record for Arrow {
    const LEAST_SIZE: usize = offset_of!(Arrow, cost_seconds) + size_of::<f32>();
}
const _: () = assert!(size_of::<Arrow>() == offset_of!(Arrow, cost_seconds) + size_of::<f32>(), "padding at the end would hide the next field");

unsafe impl Data for Filter {
    fn check(&self, _: &str) -> Result {
        self.factions.check("factions")?;
        self.layers.check("layers")?;
        self.excepted.check("excepted")?;
        Ok(())
    }
}
unsafe impl Record for Filter {
    const LEAST_SIZE: usize = offset_of!(Filter, excepted) + size_of::<UnitId>();
}
const _: () = assert!(size_of::<Filter>() == offset_of!(Filter, excepted) + size_of::<UnitId>(), "padding at the end would hide the next field");

unsafe impl Data for Hit {
    fn check(&self, _: &str) -> Result {
        self.is_hit.check("is_hit")?;
        self.position.check("position")?;
        self.distance.check("distance")?;
        self.target.check("target")?;
        Ok(())
    }
}
unsafe impl Record for Hit {
    const LEAST_SIZE: usize = offset_of!(Hit, target) + size_of::<Target>();
}
const _: () = assert!(size_of::<Hit>() == offset_of!(Hit, target) + size_of::<Target>(), "padding at the end would hide the next field");

unsafe impl Data for Question {
    fn check(&self, _: &str) -> Result {
        self.crew.check("crew")?;
        self.from.check("from")?;
        self.profile.check("profile")?;
        self.goal.check("goal")?;
        Ok(())
    }
}
unsafe impl Record for Question {
    const LEAST_SIZE: usize = offset_of!(Question, goal) + size_of::<Goal>();
}
const _: () = assert!(size_of::<Question>() == offset_of!(Question, goal) + size_of::<Goal>(), "padding at the end would hide the next field");

unsafe impl Data for Reasons {
    fn check(&self, _: &str) -> Result {
        self.motive.check("motive")?;
        self.order.check("order")?;
        self.task.check("task")?;
        self.recovery.check("recovery")?;
        self.wasted_chase_seconds.check("wasted_chase_seconds")?;
        self.choice_target.check("choice_target")?;
        self.choice_dps.check("choice_dps")?;
        self.choice_health.check("choice_health")?;
        self.choice_is_pressing.check("choice_is_pressing")?;
        self.choice_is_preferred.check("choice_is_preferred")?;
        self.choice_appeal.check("choice_appeal")?;
        self.choice_seconds.check("choice_seconds")?;
        self.choice_through.check("choice_through")?;
        self.making_way_for.check("making_way_for")?;
        Ok(())
    }
}
unsafe impl Record for Reasons {
    const LEAST_SIZE: usize = offset_of!(Reasons, making_way_for) + size_of::<UnitId>();
}
const _: () = assert!(size_of::<Reasons>() == offset_of!(Reasons, making_way_for) + size_of::<UnitId>(), "padding at the end would hide the next field");

unsafe impl Data for Preview {
    fn check(&self, _: &str) -> Result {
        self.open_before.check("open_before")?;
        self.open_after.check("open_after")?;
        self.eta_before.check("eta_before")?;
        self.eta_after.check("eta_after")?;
        Ok(())
    }
}
unsafe impl Record for Preview {
    const LEAST_SIZE: usize = offset_of!(Preview, eta_after) + size_of::<f32>();
}
const _: () = assert!(size_of::<Preview>() == offset_of!(Preview, eta_after) + size_of::<f32>(), "padding at the end would hide the next field");

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_version(buffer: *mut u8, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_version", || {
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill([api::version()?.as_bytes(), &[0]].concat())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_map_default(result: *mut Map, size: usize) -> Status {
    b::guard("bw_map_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::map_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_create(map: *const Map, config: *const Config, result: *mut *mut Handle<Horde>) -> Status {
    b::guard("bw_horde_create", || {
        let map = unsafe { b::record(map, "map") }?;
        let config = unsafe { b::record(config, "config") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::horde_create(&map, &config)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_from_rows(rows: *const u8, rows_count: usize, map: *const Map, config: *const Config, result: *mut *mut Handle<Horde>) -> Status {
    b::guard("bw_horde_from_rows", || {
        let rows = unsafe { b::text(rows, rows_count, "rows") }?;
        let map = unsafe { b::record(map, "map") }?;
        let config = unsafe { b::record(config, "config") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::horde_from_rows(rows, &map, &config)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_load(bytes: *const u8, bytes_count: usize, result: *mut *mut Handle<Horde>) -> Status {
    b::guard("bw_horde_load", || {
        let bytes = unsafe { b::slice(bytes, bytes_count, "bytes") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::horde_load(bytes)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_load_durable(bytes: *const u8, bytes_count: usize, result: *mut *mut Handle<Horde>) -> Status {
    b::guard("bw_horde_load_durable", || {
        let bytes = unsafe { b::slice(bytes, bytes_count, "bytes") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::horde_load_durable(bytes)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_clone(horde: *const Handle<Horde>, result: *mut *mut Handle<Horde>) -> Status {
    b::guard("bw_horde_clone", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::horde_clone(&horde)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_save(horde: *const Handle<Horde>, host: *const u8, host_count: usize, buffer: *mut u8, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_save", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let host = unsafe { b::slice(host, host_count, "host") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::save(&horde, host)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_is_save(bytes: *const u8, bytes_count: usize, result: *mut Flag) -> Status {
    b::guard("bw_is_save", || {
        let bytes = unsafe { b::slice(bytes, bytes_count, "bytes") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::is_save(bytes)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_host_bytes(horde: *const Handle<Horde>, buffer: *mut u8, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_host_bytes", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::host_bytes(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_is_exact(horde: *const Handle<Horde>, result: *mut Flag) -> Status {
    b::guard("bw_is_exact", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::is_exact(&horde)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_state_hash(horde: *const Handle<Horde>, result: *mut u64) -> Status {
    b::guard("bw_state_hash", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::state_hash(&horde)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_config(horde: *const Handle<Horde>, result: *mut Config, size: usize) -> Status {
    b::guard("bw_config", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::config(&horde)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_map(horde: *const Handle<Horde>, result: *mut Map, size: usize) -> Status {
    b::guard("bw_map", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::map(&horde)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_threads(horde: *mut Handle<Horde>, threads: u32) -> Status {
    b::guard("bw_set_threads", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        threads.check("threads")?;
        api::set_threads(&mut horde, threads)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_config_default(result: *mut Config, size: usize) -> Status {
    b::guard("bw_config_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::config_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_goal_from_aim(aim: Aim, result: *mut Goal) -> Status {
    b::guard("bw_goal_from_aim", || {
        aim.check("aim")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::goal_from_aim(aim)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_aim_of_goal(goal: Goal, result: *mut Aim) -> Status {
    b::guard("bw_aim_of_goal", || {
        goal.check("goal")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::aim_of_goal(goal)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_link_default(result: *mut Link, size: usize) -> Status {
    b::guard("bw_link_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::link_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_add_link(horde: *mut Handle<Horde>, link: *const Link, result: *mut LinkId) -> Status {
    b::guard("bw_add_link", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let link = unsafe { b::record(link, "link") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::add_link(&mut horde, &link)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_remove_link(horde: *mut Handle<Horde>, link: LinkId) -> Status {
    b::guard("bw_remove_link", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        link.check("link")?;
        api::remove_link(&mut horde, link)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_link(horde: *const Handle<Horde>, link: LinkId, result: *mut Link, size: usize) -> Status {
    b::guard("bw_link", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        link.check("link")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::link(&horde, link)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_links(horde: *const Handle<Horde>, buffer: *mut LinkId, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_links", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::links(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_leave_link(horde: *mut Handle<Horde>, unit: UnitId, position: Vec2) -> Status {
    b::guard("bw_leave_link", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        position.check("position")?;
        api::leave_link(&mut horde, unit, position)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_rock(horde: *mut Handle<Horde>, cell: Cell, rock: Flag) -> Status {
    b::guard("bw_set_rock", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        cell.check("cell")?;
        rock.check("rock")?;
        api::set_rock(&mut horde, cell, rock)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_terrain(horde: *mut Handle<Horde>, cell: Cell, terrain: f32) -> Status {
    b::guard("bw_set_terrain", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        cell.check("cell")?;
        terrain.check("terrain")?;
        api::set_terrain(&mut horde, cell, terrain)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_ground(horde: *mut Handle<Horde>, cell: Cell, ground: u32, terrain: f32) -> Status {
    b::guard("bw_set_ground", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        cell.check("cell")?;
        ground.check("ground")?;
        terrain.check("terrain")?;
        api::set_ground(&mut horde, cell, ground, terrain)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_square(horde: *const Handle<Horde>, cell: Cell, result: *mut Square, size: usize) -> Status {
    b::guard("bw_square", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        cell.check("cell")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::square(&horde, cell)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_cell_at(horde: *const Handle<Horde>, position: Vec2, result: *mut Cell) -> Status {
    b::guard("bw_cell_at", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        position.check("position")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::cell_at(&horde, position)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_cell_centre(horde: *const Handle<Horde>, cell: Cell, result: *mut Vec2) -> Status {
    b::guard("bw_cell_centre", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        cell.check("cell")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::cell_centre(&horde, cell)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_sees(horde: *const Handle<Horde>, from: Vec2, to: Vec2, result: *mut Flag) -> Status {
    b::guard("bw_sees", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        from.check("from")?;
        to.check("to")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::sees(&horde, from, to)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_horde_from_floors(floors: Floors, map: *const Map, config: *const Config, result: *mut *mut Handle<Horde>) -> Status {
    b::guard("bw_horde_from_floors", || {
        floors.check("floors")?;
        let map = unsafe { b::record(map, "map") }?;
        let config = unsafe { b::record(config, "config") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::horde_from_floors(floors, &map, &config)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_floors_cell(floors: Floors, place: FloorCell, result: *mut Cell) -> Status {
    b::guard("bw_floors_cell", || {
        floors.check("floors")?;
        place.check("place")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::floors_cell(floors, place)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_floors_locate(floors: Floors, cell: Cell, result: *mut FloorCell) -> Status {
    b::guard("bw_floors_locate", || {
        floors.check("floors")?;
        cell.check("cell")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::floors_locate(floors, cell)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_structure_default(result: *mut Structure, size: usize) -> Status {
    b::guard("bw_structure_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::structure_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_add_structure(horde: *mut Handle<Horde>, structure: *const Structure, cells: *const Cell, cells_count: usize, result: *mut StructureId) -> Status {
    b::guard("bw_add_structure", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let structure = unsafe { b::record(structure, "structure") }?;
        let cells = unsafe { b::slice(cells, cells_count, "cells") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::add_structure(&mut horde, &structure, cells)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_add_core(horde: *mut Handle<Horde>, cells: *const Cell, cells_count: usize, faction: u32, result: *mut StructureId) -> Status {
    b::guard("bw_add_core", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let cells = unsafe { b::slice(cells, cells_count, "cells") }?;
        faction.check("faction")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::add_core(&mut horde, cells, faction)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_remove_structure(horde: *mut Handle<Horde>, structure: StructureId) -> Status {
    b::guard("bw_remove_structure", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        api::remove_structure(&mut horde, structure)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_open(horde: *mut Handle<Horde>, structure: StructureId, open: Flag) -> Status {
    b::guard("bw_set_open", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        open.check("open")?;
        api::set_open(&mut horde, structure, open)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_material(horde: *mut Handle<Horde>, structure: StructureId, material: u32) -> Status {
    b::guard("bw_set_material", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        material.check("material")?;
        api::set_material(&mut horde, structure, material)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_tower(horde: *mut Handle<Horde>, structure: StructureId, range: f32, dps: f32) -> Status {
    b::guard("bw_set_tower", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        range.check("range")?;
        dps.check("dps")?;
        api::set_tower(&mut horde, structure, range, dps)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_regeneration(horde: *mut Handle<Horde>, structure: StructureId, per_second: f32) -> Status {
    b::guard("bw_set_regeneration", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        per_second.check("per_second")?;
        api::set_regeneration(&mut horde, structure, per_second)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_structure_tag(horde: *mut Handle<Horde>, structure: StructureId, tag: u64) -> Status {
    b::guard("bw_set_structure_tag", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        tag.check("tag")?;
        api::set_structure_tag(&mut horde, structure, tag)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_structure(horde: *const Handle<Horde>, structure: StructureId, result: *mut Standing, size: usize) -> Status {
    b::guard("bw_structure", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        structure.check("structure")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::structure(&horde, structure)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_structure_cells(horde: *const Handle<Horde>, structure: StructureId, buffer: *mut Cell, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_structure_cells", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        structure.check("structure")?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::structure_cells(&horde, structure)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_structures(horde: *const Handle<Horde>, buffer: *mut Standing, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_structures", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::structures(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_structures_in(horde: *const Handle<Horde>, area: Bounds, buffer: *mut Standing, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_structures_in", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        area.check("area")?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::structures_in(&horde, area)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_cores(horde: *const Handle<Horde>, buffer: *mut Standing, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_cores", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::cores(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_add_quarry(horde: *mut Handle<Horde>, position: Vec2, radius: f32, faction: u32, result: *mut QuarryId) -> Status {
    b::guard("bw_add_quarry", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        position.check("position")?;
        radius.check("radius")?;
        faction.check("faction")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::add_quarry(&mut horde, position, radius, faction)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_move_quarry(horde: *mut Handle<Horde>, quarry: QuarryId, position: Vec2) -> Status {
    b::guard("bw_move_quarry", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        quarry.check("quarry")?;
        position.check("position")?;
        api::move_quarry(&mut horde, quarry, position)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_remove_quarry(horde: *mut Handle<Horde>, quarry: QuarryId) -> Status {
    b::guard("bw_remove_quarry", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        quarry.check("quarry")?;
        api::remove_quarry(&mut horde, quarry)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_quarries(horde: *const Handle<Horde>, buffer: *mut Quarry, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_quarries", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::quarries(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_command(horde: *mut Handle<Horde>, unit: UnitId, order: Order) -> Status {
    b::guard("bw_command", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        order.check("order")?;
        api::command(&mut horde, unit, order)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_command_group(horde: *mut Handle<Horde>, units: *const UnitId, units_count: usize, position: Vec2) -> Status {
    b::guard("bw_command_group", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let units = unsafe { b::slice(units, units_count, "units") }?;
        position.check("position")?;
        api::command_group(&mut horde, units, position)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_profile_default(result: *mut Profile, size: usize) -> Status {
    b::guard("bw_profile_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::profile_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_behaviour_default(result: *mut Behaviour, size: usize) -> Status {
    b::guard("bw_behaviour_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::behaviour_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_locomotion_default(result: *mut Locomotion, size: usize) -> Status {
    b::guard("bw_locomotion_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::locomotion_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_add_locomotion(horde: *mut Handle<Horde>, locomotion: *const Locomotion, result: *mut u32) -> Status {
    b::guard("bw_add_locomotion", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let locomotion = unsafe { b::record(locomotion, "locomotion") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::add_locomotion(&mut horde, &locomotion)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_add_profile(horde: *mut Handle<Horde>, profile: *const Profile, behaviour: *const Behaviour, result: *mut ProfileId) -> Status {
    b::guard("bw_add_profile", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let profile = unsafe { b::record(profile, "profile") }?;
        let behaviour = unsafe { b::record(behaviour, "behaviour") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::add_profile(&mut horde, &profile, &behaviour)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_change_profile(horde: *mut Handle<Horde>, id: ProfileId, profile: *const Profile, behaviour: *const Behaviour) -> Status {
    b::guard("bw_change_profile", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        id.check("id")?;
        let profile = unsafe { b::record(profile, "profile") }?;
        let behaviour = unsafe { b::record(behaviour, "behaviour") }?;
        api::change_profile(&mut horde, id, &profile, &behaviour)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_profile(horde: *const Handle<Horde>, id: ProfileId, result: *mut Profile, size: usize) -> Status {
    b::guard("bw_profile", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        id.check("id")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::profile(&horde, id)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_behaviour(horde: *const Handle<Horde>, id: ProfileId, result: *mut Behaviour, size: usize) -> Status {
    b::guard("bw_behaviour", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        id.check("id")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::behaviour(&horde, id)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_hostile(horde: *mut Handle<Horde>, one: u32, other: u32, hostile: Flag) -> Status {
    b::guard("bw_set_hostile", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        one.check("one")?;
        other.check("other")?;
        hostile.check("hostile")?;
        api::set_hostile(&mut horde, one, other, hostile)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_is_hostile(horde: *const Handle<Horde>, one: u32, other: u32, result: *mut Flag) -> Status {
    b::guard("bw_is_hostile", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        one.check("one")?;
        other.check("other")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::is_hostile(&horde, one, other)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_spawn(horde: *mut Handle<Horde>, profile: ProfileId, position: Vec2, result: *mut UnitId) -> Status {
    b::guard("bw_spawn", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        profile.check("profile")?;
        position.check("position")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::spawn(&mut horde, profile, position)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_spawn_with_goal(horde: *mut Handle<Horde>, profile: ProfileId, position: Vec2, goal: Goal, result: *mut UnitId) -> Status {
    b::guard("bw_spawn_with_goal", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        profile.check("profile")?;
        position.check("position")?;
        goal.check("goal")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::spawn_with_goal(&mut horde, profile, position, goal)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_despawn(horde: *mut Handle<Horde>, unit: UnitId) -> Status {
    b::guard("bw_despawn", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        api::despawn(&mut horde, unit)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_exists(horde: *const Handle<Horde>, target: Target, result: *mut Flag) -> Status {
    b::guard("bw_exists", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        target.check("target")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::exists(&horde, target)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_health(horde: *mut Handle<Horde>, target: Target, health: f32) -> Status {
    b::guard("bw_set_health", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        target.check("target")?;
        health.check("health")?;
        api::set_health(&mut horde, target, health)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_health(horde: *const Handle<Horde>, target: Target, result: *mut f32) -> Status {
    b::guard("bw_health", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        target.check("target")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::health(&horde, target)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_position(horde: *mut Handle<Horde>, unit: UnitId, position: Vec2) -> Status {
    b::guard("bw_set_position", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        position.check("position")?;
        api::set_position(&mut horde, unit, position)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_positions(horde: *mut Handle<Horde>, units: *const UnitId, units_count: usize, positions: *const Vec2, positions_count: usize) -> Status {
    b::guard("bw_set_positions", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let units = unsafe { b::slice(units, units_count, "units") }?;
        let positions = unsafe { b::slice(positions, positions_count, "positions") }?;
        api::set_positions(&mut horde, units, positions)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_knock_back(horde: *mut Handle<Horde>, unit: UnitId, by: Vec2) -> Status {
    b::guard("bw_knock_back", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        by.check("by")?;
        api::knock_back(&mut horde, unit, by)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_haste(horde: *mut Handle<Horde>, unit: UnitId, multiple: f32) -> Status {
    b::guard("bw_set_haste", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        multiple.check("multiple")?;
        api::set_haste(&mut horde, unit, multiple)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_power(horde: *mut Handle<Horde>, unit: UnitId, multiple: f32) -> Status {
    b::guard("bw_set_power", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        multiple.check("multiple")?;
        api::set_power(&mut horde, unit, multiple)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_tag(horde: *mut Handle<Horde>, unit: UnitId, tag: u64) -> Status {
    b::guard("bw_set_tag", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        tag.check("tag")?;
        api::set_tag(&mut horde, unit, tag)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_profile(horde: *mut Handle<Horde>, unit: UnitId, profile: ProfileId) -> Status {
    b::guard("bw_set_profile", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        profile.check("profile")?;
        api::set_profile(&mut horde, unit, profile)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_faction(horde: *mut Handle<Horde>, unit: UnitId, faction: u32, result: *mut ProfileId) -> Status {
    b::guard("bw_set_faction", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        faction.check("faction")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::set_faction(&mut horde, unit, faction)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_report_hit(horde: *mut Handle<Horde>, unit: UnitId, by: Target) -> Status {
    b::guard("bw_report_hit", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        by.check("by")?;
        api::report_hit(&mut horde, unit, by)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_stance(horde: *mut Handle<Horde>, unit: UnitId, stance: Code<Stance>) -> Status {
    b::guard("bw_set_stance", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        unit.check("unit")?;
        stance.check("stance")?;
        api::set_stance(&mut horde, unit, stance)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_appeal(horde: *mut Handle<Horde>, target: Target, factions: u32, appeal: f32) -> Status {
    b::guard("bw_set_appeal", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        target.check("target")?;
        factions.check("factions")?;
        appeal.check("appeal")?;
        api::set_appeal(&mut horde, target, factions, appeal)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_preferences(horde: *mut Handle<Horde>, profile: ProfileId, preferred: *const ProfileId, preferred_count: usize) -> Status {
    b::guard("bw_set_preferences", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        profile.check("profile")?;
        let preferred = unsafe { b::slice(preferred, preferred_count, "preferred") }?;
        api::set_preferences(&mut horde, profile, preferred)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_owner(horde: *mut Handle<Horde>, structure: StructureId, owner: u32) -> Status {
    b::guard("bw_set_owner", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        structure.check("structure")?;
        owner.check("owner")?;
        api::set_owner(&mut horde, structure, owner)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_set_tower_targets(horde: *mut Handle<Horde>, tower: StructureId, targets: Code<Layers>) -> Status {
    b::guard("bw_set_tower_targets", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        tower.check("tower")?;
        targets.check("targets")?;
        api::set_tower_targets(&mut horde, tower, targets)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_enemies_of(horde: *const Handle<Horde>, faction: u32, result: *mut u32) -> Status {
    b::guard("bw_enemies_of", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        faction.check("faction")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::enemies_of(&horde, faction)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_command_default(result: *mut Command, size: usize) -> Status {
    b::guard("bw_command_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::command_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_order(horde: *mut Handle<Horde>, units: *const UnitId, units_count: usize, command: *const Command, result: *mut u64) -> Status {
    b::guard("bw_order", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let units = unsafe { b::slice(units, units_count, "units") }?;
        let command = unsafe { b::record(command, "command") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::order(&mut horde, units, &command)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_order_with_offsets(horde: *mut Handle<Horde>, units: *const UnitId, units_count: usize, command: *const Command, offsets: *const Vec2, offsets_count: usize, result: *mut u64) -> Status {
    b::guard("bw_order_with_offsets", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let units = unsafe { b::slice(units, units_count, "units") }?;
        let command = unsafe { b::record(command, "command") }?;
        let offsets = unsafe { b::slice(offsets, offsets_count, "offsets") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::order_with_offsets(&mut horde, units, &command, offsets)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_queued_tasks(horde: *const Handle<Horde>, unit: UnitId, buffer: *mut Task, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_queued_tasks", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        unit.check("unit")?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::queued_tasks(&horde, unit)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_spawn_waiting(horde: *mut Handle<Horde>, profile: ProfileId, position: Vec2, result: *mut UnitId) -> Status {
    b::guard("bw_spawn_waiting", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        profile.check("profile")?;
        position.check("position")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::spawn_waiting(&mut horde, profile, position)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_make_noise(horde: *mut Handle<Horde>, position: Vec2, radius: f32) -> Status {
    b::guard("bw_make_noise", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        position.check("position")?;
        radius.check("radius")?;
        api::make_noise(&mut horde, position, radius)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_unit_count(horde: *const Handle<Horde>, result: *mut u32) -> Status {
    b::guard("bw_unit_count", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::unit_count(&horde)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_units(horde: *const Handle<Horde>, buffer: *mut Unit, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_units", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::units(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_unit_ids(horde: *const Handle<Horde>, buffer: *mut UnitId, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_unit_ids", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::unit_ids(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_positions(horde: *const Handle<Horde>, buffer: *mut Vec2, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_positions", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::positions(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_velocities(horde: *const Handle<Horde>, buffer: *mut Vec2, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_velocities", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::velocities(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_unit(horde: *const Handle<Horde>, unit: UnitId, result: *mut Unit, size: usize) -> Status {
    b::guard("bw_unit", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        unit.check("unit")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::unit(&horde, unit)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_mind(horde: *const Handle<Horde>, unit: UnitId, result: *mut Mind, size: usize) -> Status {
    b::guard("bw_mind", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        unit.check("unit")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::mind(&horde, unit)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_passages(horde: *const Handle<Horde>, buffer: *mut Passage, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_passages", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::passages(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_events(horde: *const Handle<Horde>, buffer: *mut Event, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_events", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::events(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_step(horde: *mut Handle<Horde>, seconds: f32) -> Status {
    b::guard("bw_step", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        seconds.check("seconds")?;
        api::step(&mut horde, seconds)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_time(horde: *const Handle<Horde>, result: *mut f64) -> Status {
    b::guard("bw_time", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::time(&horde)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_strikes(horde: *const Handle<Horde>, buffer: *mut Strike, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_strikes", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::strikes(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_apply_strikes(horde: *mut Handle<Horde>, strikes: *const Strike, strikes_size: usize, strikes_count: usize) -> Status {
    b::guard("bw_apply_strikes", || {
        let mut horde = unsafe { b::lend_mut(horde, "horde") }?;
        let strikes = unsafe { b::records(strikes, strikes_size, strikes_count, "strikes") }?;
        api::apply_strikes(&mut horde, &strikes)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_aids(horde: *const Handle<Horde>, buffer: *mut Aid, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_aids", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::aids(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_create(result: *mut *mut Handle<Answer>) -> Status {
    b::guard("bw_answer_create", || {
        let room = unsafe { Out::new(result) }?;
        room.put(Handle::boxed(api::answer_create()?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_text(answer: *const Handle<Answer>, buffer: *mut u8, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_answer_text", || {
        let answer = unsafe { b::lend(answer, "answer") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill([api::answer_text(&answer)?.as_bytes(), &[0]].concat())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_rule(answer: *const Handle<Answer>, result: *mut Code<Rule>) -> Status {
    b::guard("bw_answer_rule", || {
        let answer = unsafe { b::lend(answer, "answer") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::answer_rule(&answer)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_plans(answer: *const Handle<Answer>, buffer: *mut Plan, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_answer_plans", || {
        let answer = unsafe { b::lend(answer, "answer") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::answer_plans(&answer)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_cells(answer: *const Handle<Answer>, plan: u32, buffer: *mut Cell, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_answer_cells", || {
        let answer = unsafe { b::lend(answer, "answer") }?;
        plan.check("plan")?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::answer_cells(&answer, plan)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_legs(answer: *const Handle<Answer>, plan: u32, buffer: *mut Leg, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_answer_legs", || {
        let answer = unsafe { b::lend(answer, "answer") }?;
        plan.check("plan")?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::answer_legs(&answer, plan)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_answer_setbacks(answer: *const Handle<Answer>, buffer: *mut Setback, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_answer_setbacks", || {
        let answer = unsafe { b::lend(answer, "answer") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::answer_setbacks(&answer)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_fronts(horde: *const Handle<Horde>, buffer: *mut Front, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_fronts", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::fronts(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_front(horde: *const Handle<Horde>, structure: StructureId, result: *mut Front, size: usize) -> Status {
    b::guard("bw_front", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        structure.check("structure")?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::front(&horde, structure)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_slots(horde: *const Handle<Horde>, buffer: *mut Slot, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_slots", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::slots(&horde)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_arrows(horde: *const Handle<Horde>, profile: ProfileId, area: Bounds, buffer: *mut Arrow, size: usize, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_arrows", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        profile.check("profile")?;
        area.check("area")?;
        let room = unsafe { List::sized(buffer, size, capacity, count) }?;
        room.fill(api::arrows(&horde, profile, area)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_route(horde: *const Handle<Horde>, unit: UnitId, buffer: *mut Vec2, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_route", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        unit.check("unit")?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::route(&horde, unit)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_filter_default(result: *mut Filter, size: usize) -> Status {
    b::guard("bw_filter_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::filter_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_units_in_circle(horde: *const Handle<Horde>, centre: Vec2, radius: f32, filter: *const Filter, buffer: *mut UnitId, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_units_in_circle", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        centre.check("centre")?;
        radius.check("radius")?;
        let filter = unsafe { b::record(filter, "filter") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::units_in_circle(&horde, centre, radius, &filter)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_units_in_rectangle(horde: *const Handle<Horde>, corner: Vec2, opposite: Vec2, filter: *const Filter, buffer: *mut UnitId, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_units_in_rectangle", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        corner.check("corner")?;
        opposite.check("opposite")?;
        let filter = unsafe { b::record(filter, "filter") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::units_in_rectangle(&horde, corner, opposite, &filter)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_units_in_cone(horde: *const Handle<Horde>, apex: Vec2, direction: Vec2, half_angle: f32, range: f32, filter: *const Filter, buffer: *mut UnitId, capacity: usize, count: *mut usize) -> Status {
    b::guard("bw_units_in_cone", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        apex.check("apex")?;
        direction.check("direction")?;
        half_angle.check("half_angle")?;
        range.check("range")?;
        let filter = unsafe { b::record(filter, "filter") }?;
        let room = unsafe { List::new(buffer, capacity, count) }?;
        room.fill(api::units_in_cone(&horde, apex, direction, half_angle, range, &filter)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_nearest_unit(horde: *const Handle<Horde>, position: Vec2, radius: f32, filter: *const Filter, result: *mut UnitId) -> Status {
    b::guard("bw_nearest_unit", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        position.check("position")?;
        radius.check("radius")?;
        let filter = unsafe { b::record(filter, "filter") }?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::nearest_unit(&horde, position, radius, &filter)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_tower_target(horde: *const Handle<Horde>, tower: StructureId, result: *mut UnitId) -> Status {
    b::guard("bw_tower_target", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        tower.check("tower")?;
        let room = unsafe { Out::new(result) }?;
        room.put(api::tower_target(&horde, tower)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_cast_ray(horde: *const Handle<Horde>, from: Vec2, to: Vec2, filter: *const Filter, result: *mut Hit, size: usize) -> Status {
    b::guard("bw_cast_ray", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        from.check("from")?;
        to.check("to")?;
        let filter = unsafe { b::record(filter, "filter") }?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::cast_ray(&horde, from, to, &filter)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_question_default(result: *mut Question, size: usize) -> Status {
    b::guard("bw_question_default", || {
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::question_default()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_why(horde: *const Handle<Horde>, unit: UnitId, answer: *mut Handle<Answer>, result: *mut Reasons, size: usize) -> Status {
    b::guard("bw_why", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        unit.check("unit")?;
        let mut answer = unsafe { b::lend_mut(answer, "answer") }?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::why(&horde, unit, &mut answer)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_unit_plan(horde: *const Handle<Horde>, unit: UnitId, answer: *mut Handle<Answer>) -> Status {
    b::guard("bw_unit_plan", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        unit.check("unit")?;
        let mut answer = unsafe { b::lend_mut(answer, "answer") }?;
        api::unit_plan(&horde, unit, &mut answer)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_plan(horde: *const Handle<Horde>, question: *const Question, answer: *mut Handle<Answer>) -> Status {
    b::guard("bw_plan", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let question = unsafe { b::record(question, "question") }?;
        let mut answer = unsafe { b::lend_mut(answer, "answer") }?;
        api::plan(&horde, &question, &mut answer)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_explain(horde: *const Handle<Horde>, question: *const Question, answer: *mut Handle<Answer>) -> Status {
    b::guard("bw_explain", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let question = unsafe { b::record(question, "question") }?;
        let mut answer = unsafe { b::lend_mut(answer, "answer") }?;
        api::explain(&horde, &question, &mut answer)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_preview(horde: *const Handle<Horde>, question: *const Question, structure: *const Structure, cells: *const Cell, cells_count: usize, answer: *mut Handle<Answer>, result: *mut Preview, size: usize) -> Status {
    b::guard("bw_preview", || {
        let horde = unsafe { b::lend(horde, "horde") }?;
        let question = unsafe { b::record(question, "question") }?;
        let structure = unsafe { b::record(structure, "structure") }?;
        let cells = unsafe { b::slice(cells, cells_count, "cells") }?;
        let mut answer = unsafe { b::lend_mut(answer, "answer") }?;
        let room = unsafe { Out::sized(result, size) }?;
        room.put(api::preview(&horde, &question, &structure, cells, &mut answer)?);
        Ok(())
    })
}
