//! A host that makes every kind of call, on whatever it finds in a horde.

use fastrand::Rng;

use crate::*;

/// A step, and the damage that it deals.
pub(super) fn step(horde: &mut Horde, seconds: f32) {
    let mut report = Report::default();
    horde.step(seconds, &mut report).unwrap();
    for strike in report.strikes() {
        let health = horde.health(strike.target()).unwrap();
        // Endless health less endless damage is refused.
        _ = horde.set_health(strike.target(), health - strike.damage());
    }
}

/// One edit or order, which may be refused. `None` if there was nothing to make it on.
pub(super) fn edit(horde: &mut Horde, rng: &mut Rng) -> Option<Result<(), HordeError>> {
    let (cell, position) = place(horde.grid(), rng);
    let units: Vec<_> = horde.units().map(|it| (it.id(), it.profile())).collect();
    let ((unit, _), (other, profile)) = (*rng.choice(&units)?, *rng.choice(&units)?);
    let some: Vec<_> =
        units.iter().skip(rng.usize(..units.len())).take(rng.usize(1..6)).map(|it| it.0).collect();
    let structure = rng.choice(horde.planner().structures().map(|it| it.id).collect::<Vec<_>>())?;
    let target = if rng.bool() { Target::Unit(other) } else { structure.into() };
    let (faction, amount) = (Faction::new(rng.usize(..3))?, 3.0 * rng.f32());
    let (quarry, link) = (
        horde.planner().quarries().next().map(|it| it.id),
        horde.grid().links().next().map(|it| it.0),
    );
    Some(match rng.u8(..32) {
        0 => horde.spawn(profile, position).map(drop),
        1 => horde.spawn_waiting(profile, position).map(drop),
        2 => horde.spawn_with_goal(profile, position, Goal::Quarry(quarry?)).map(drop),
        3 => horde.despawn(unit),
        4 => horde.set_position(unit, position),
        5 => horde.knock_back(unit, [amount, -amount]),
        6 => horde.set_haste(unit, amount).and(horde.set_power(other, amount.floor())),
        7 => horde.set_health(target, 50.0 * amount.floor()),
        8 => horde.report_hit(unit, target),
        9 => horde.command(
            unit,
            rng.choice([Order::Move(position), Order::Attack(target), Order::Aid(other)])?,
        ),
        10 => horde.command(unit, Order::AttackMove(Goal::AnyCore)),
        11 => horde.command_group(&some, position),
        12 => horde.add_structure(Structure::new([cell], 30.0)).map(drop),
        13 => horde.remove_structure(structure).map(drop),
        14 => horde.set_rock(cell, rng.bool()),
        15 => horde.set_ground(cell, Ground::new(rng.usize(..2))?, amount),
        16 => horde.set_open(structure, rng.bool()),
        17 => horde.set_tower(structure, amount * horde.grid().cell_size(), amount.floor()),
        18 => horde
            .set_material(structure, Material::new(2)?)
            .and(horde.set_owner(structure, Some(faction))),
        19 => horde.move_quarry(quarry?, position),
        20 => horde.add_link(Link::new(cell, place(horde.grid(), rng).0, amount)).map(drop),
        21 => horde.remove_link(link?).map(drop),
        22 => horde.leave_link(unit, position),
        23 => horde.make_noise(position, 3.0 * amount),
        24 => {
            horde.set_hostile(faction, Faction::new(2)?, rng.bool());
            horde
                .set_appeal(target, faction, amount)
                .and(horde.set_stance(unit, Stance::HoldGround))
        }
        25 => horde.set_profile(unit, profile),
        26 => {
            let (&stats, &behaviour) = horde.profile(profile)?;
            horde.change_profile(profile, stats.with_dps(5.0 * amount), behaviour)
        }
        _ => horde.order(&some, command(position, target, other, rng)?).map(drop),
    })
}

fn command(to: [f32; 2], target: Target, friend: UnitId, rng: &mut Rng) -> Option<Command> {
    let journeys = [Task::Move(to), Task::AttackMove(to), Task::Patrol(to), Task::GuardPlace(to)];
    let others =
        [Task::Attack(target), Task::Guard(friend), Task::Hold, Task::Wander(3.0), Task::Release];
    let offsets = (0..6_u8).map(|it| [it.into(), 0.0]).collect();
    let formation = rng.choice([Formation::Line, Formation::Wedge, Formation::Offsets(offsets)])?;
    let command = match rng.u8(..3) {
        0 => Command::new(rng.choice(others)?),
        1 => Command::new(rng.choice(journeys)?),
        _ => Command::new(rng.choice(journeys)?).with_formation(formation).with_facing([0.0, 1.0]),
    };
    Some(command.with_queued(rng.bool()))
}

/// Every question, of the whole horde and of a few of its units.
pub(super) fn ask(horde: &Horde, rng: &mut Rng) {
    let (grid, planner, scratch) = (horde.grid(), horde.planner(), &mut Scratch::default());
    let ((cell, here), (_, there)) = (place(grid, rng), place(grid, rng));
    for unit in horde.units() {
        let numbers = [unit.point(), unit.facing()];
        assert!(numbers.as_flattened().iter().all(|it| it.is_finite()), "{unit:?}");
        _ = (
            unit.route(),
            unit.place(),
            unit.passage(),
            unit.striking(),
            unit.goal(),
            unit.stance(),
        );
        _ = (unit.queued_tasks().count(), unit.making_way_for(), unit.plan(), unit.last_seen());
        _ = unit.own_reasons().to_string();
    }
    if let Some(unit) = rng.choice(horde.units().collect::<Vec<_>>()) {
        _ = unit.why(scratch).to_string();
        _ = horde.arrows(unit.profile(), Bounds::from(cell).grown(2)).count();
        let question = Question::new(
            *horde.profile(unit.profile()).unwrap().0,
            Cell::containing(unit.point()),
        );
        _ = planner.preview(grid, &question, &Structure::new([cell], 9.0), scratch);
    }
    _ = (horde.fronts(), horde.slots().count(), horde.counters(), horde.state_hash());
    _ = horde.units_in(Area::circle(here, 9.0), Factions::ALL, &mut Vec::new());
    _ = (horde.nearest_unit(here, 99.0, Factions::ALL), horde.cast_ray(here, there, Factions::ALL));
    planner.structures().for_each(|it| _ = horde.tower_target(it.id));
}

fn place(grid: &Grid, rng: &mut Rng) -> (Cell, [f32; 2]) {
    let cell = Cell::new(rng.i32(0..grid.width() as i32), rng.i32(0..grid.height() as i32));
    (cell, grid.to_world(cell.centre()))
}
