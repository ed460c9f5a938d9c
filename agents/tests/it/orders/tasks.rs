//! Each task, queues of them, and what is refused.

use breachwork_agents::{
    Behaviour, Command, Ending, Formation, HoldReason, Horde, HordeError, Motive, Order, Planner,
    Profile, Scratch, Structure, Task,
};

use super::{blind, field, foe};
use crate::game::Game;

/// A wall down the middle, with or without a gap at the far end.
fn walled(mark: char, has_gap: bool) -> Game {
    Game::drawn(&Game::rows(
        21,
        30,
        |x, y| if x == 10 && !(has_gap && y == 29) { mark } else { '.' },
    ))
}

#[test]
fn a_move_passes_enemies_by_and_breaks_nothing() {
    let mut game = walled('w', true);
    let (unit, _) = (game.camp(game.grunt, [2.5, 2.5], 1, 1), game.dummy(10.0, [5.5, 6.5]));
    game.tell(&unit, Task::Move([18.2, 2.7]));
    game.until_waiting(30.0, &unit);
    assert!(game.strikes.is_empty() && game.gap(unit[0], [18.2, 2.7]) < 0.15);
    assert_eq!(game.endings(), [Ending::Done]);
}

#[test]
fn a_move_with_no_way_gets_as_near_as_it_can_and_says_so() {
    let mut game = walled('w', false);
    let squad = game.camp(game.grunt, [2.5, 2.5], 3, 6);
    game.tell(&squad, Task::Move([18.5, 2.5]));
    game.until_waiting(30.0, &squad);
    assert_eq!(game.endings(), [Ending::NoWay; 6]);
    assert!(squad.iter().all(|&it| game.gap(it, [9.5, 2.5]) < 4.0));
}

#[test]
fn an_attack_move_weighs_round_against_through() {
    for (mark, breaks) in [('w', true), ('W', false)] {
        let mut game = walled(mark, true);
        let unit = game.camp(game.grunt, [2.5, 2.5], 1, 1);
        game.tell(&unit, Task::AttackMove([18.5, 2.5]));
        game.until_waiting(30.0, &unit);
        assert_eq!(!game.strikes.is_empty(), breaks);
        assert!(game.gap(unit[0], [18.5, 2.5]) < 0.15);
    }
}

#[test]
fn a_crowd_on_attack_move_fights_what_it_meets_and_spreads_out_at_the_end() {
    let mut game = field(60, 30);
    let (crowd, enemy) =
        (game.camp(game.grunt, [2.5, 10.5], 10, 100), game.dummy(200.0, [30.5, 10.5]));
    game.tell(&crowd, Task::AttackMove([50.5, 15.5]));
    game.until_waiting(45.0, &crowd);
    assert!(game.horde.unit(enemy).is_none());
    assert_eq!(game.endings(), [Ending::Done; 100]);
    assert!(crowd.iter().all(|&it| game.gap(it, [50.5, 15.5]) < 9.5));
}

#[test]
fn an_attack_breaks_in_to_a_building_or_a_unit() {
    for (is_building, range) in [(true, 0.0), (false, 0.0), (true, 4.0), (false, 4.0)] {
        let mut game = walled('w', false);
        let target = match is_building {
            true => game.horde.add_structure(Structure::new([[16, 5]], 30.0)).unwrap().into(),
            false => game.dummy(30.0, [16.5, 5.5]).into(),
        };
        let unit = game.post(Profile::default().with_range(range), blind(100.0), [2.5, 5.5]);
        game.tell(&[unit], Task::Attack(target));
        let seconds = game.until_waiting(20.0, &[unit]);
        assert_eq!(game.endings(), [Ending::TargetGone]);
        assert!(
            seconds < 11.0,
            "{seconds} s, for 2 on the wall, 3 on the target and under 5 of walking"
        );
    }
}

#[test]
fn an_attack_keeps_after_a_unit_that_paces_behind_a_wall() {
    let mut game = walled('w', false);
    let prey = game.post(foe().with_speed(1.5).with_dps(0.0), blind(40.0), [15.5, 2.5]);
    let unit = game.post(Profile::default(), blind(100.0).with_attack_interval(1.5), [2.5, 5.5]);
    game.tell(&[prey], Task::Patrol([15.5, 20.5]));
    game.tell(&[unit], Task::Attack(prey.into()));
    game.until(90.0, |it| it.horde.unit(prey).is_none());
}

#[test]
fn a_patrol_goes_to_and_fro_until_it_has_another_task() {
    let mut game = field(30, 8);
    let squad = game.camp(game.grunt, [3.5, 3.5], 2, 4);
    game.tell(&squad, Task::Patrol([24.5, 3.5]));
    for end in [24.5, 3.5, 24.5] {
        game.until(12.0, |it| squad.iter().all(|&unit| it.gap(unit, [end, 3.5]) < 2.5));
    }
    assert_eq!(game.endings(), []);
    game.tell(&squad, Command::new(Task::Move([14.5, 3.5])).with_queued(true));
    game.until_waiting(20.0, &squad);
    assert_eq!(game.endings(), [Ending::Done; 8]);
}

#[test]
fn a_follower_keeps_near_and_a_guard_fights_too() {
    for fights in [false, true] {
        let mut game = field(50, 12);
        let leader = game.post(Profile::default().with_speed(1.5), blind(100.0), [6.5, 5.5]);
        let (escort, enemy) =
            (game.camp(game.grunt, [2.5, 4.5], 3, 3), game.dummy(20.0, [20.5, 8.5]));
        game.tell(&[leader], Task::Move([45.5, 5.5]));
        game.tell(&escort, if fights { Task::Guard(leader) } else { Task::Follow(leader) });
        game.until_waiting(30.0, &[leader]);
        assert!(escort.iter().all(|&it| game.gap(it, game.unit(leader).position()) < 4.0));
        assert_eq!(game.horde.unit(enemy).is_none(), fights);
        game.horde.despawn(leader).unwrap();
        game.tick();
        assert_eq!(game.endings()[1..], [Ending::TargetGone; 3]);
    }
}

#[test]
fn the_guard_of_a_place_comes_back_after_each_fight() {
    let mut game = field(30, 12);
    let unit = game.camp(game.grunt, [2.5, 5.5], 1, 1);
    game.tell(&unit, Task::GuardPlace([12.5, 5.5]));
    game.run(5.0);
    let enemy = game.dummy(20.0, [17.5, 5.5]);
    game.until(6.0, |it| it.horde.unit(enemy).is_none());
    game.run(3.0);
    assert!(game.gap(unit[0], [12.5, 5.5]) < 0.3 && game.endings().is_empty());
}

#[test]
fn three_shields_hold_a_passage_against_sixty_and_strike_what_is_in_reach() {
    let rows = Game::rows(40, 9, |x, y| match (x, y) {
        (38, 4) => 'C',
        (14..=30, ..3 | 6..) => '#',
        _ => '.',
    });
    let mut game = Game::drawn(&rows);
    let kind = game.kind(
        foe().with_radius(0.48).with_dps(0.1),
        Behaviour::default().with_health(f32::INFINITY),
    );
    let shields = game.camp(kind, [20.5, 3.5], 3, 3);
    game.tell(&shields, Task::Hold);
    let rusher = game.kind(Profile::default().with_speed(6.0), blind(100.0));
    let horde = game.block(rusher, [1.5, 1.0], 10, 60);
    game.run(20.0);
    assert!(horde.iter().all(|&it| game.unit(it).position()[0] < 20.5));
    assert!(
        shields.iter().zip([3.5, 4.5, 5.5]).all(|(&it, y)| game.unit(it).position() == [20.5, y])
    );
    assert!(shields.iter().all(|&it| game.strikes.iter().any(|strike| strike.unit() == it)));
    game.tell(&shields, Task::Move([35.5, 1.5]));
    game.until(20.0, |it| it.arrivals() > 0);
}

#[test]
fn queued_tasks_are_done_in_turn_and_a_new_one_replaces_them_all() {
    let mut game = field(20, 20);
    let unit = game.camp(game.grunt, [2.5, 2.5], 1, 1);
    let corners = [[15.5, 2.5], [15.5, 15.5], [2.5, 15.5]];
    for corner in corners {
        game.tell(&unit, Command::new(Task::Move(corner)).with_queued(true));
    }
    assert!(game.unit(unit[0]).queued_tasks().eq(corners[1..].iter().copied().map(Task::Move)));
    game.until(6.0, |it| it.endings() == [Ending::Done]);
    assert!(game.gap(unit[0], corners[0]) < 0.15);
    let why = game.unit(unit[0]).why(&mut Scratch::default());
    assert_eq!(
        (why.motive, why.to_string().as_str()),
        (Motive::Task, "it was told to move to [15.5, 15.5]")
    );
    game.tell(&unit, Task::Hold);
    game.horde.set_health(unit[0], 0.0).unwrap();
    game.tick();
    assert_eq!(game.endings(), [Ending::Done, Ending::Replaced, Ending::Replaced, Ending::Died]);
}

#[test]
fn a_release_goes_back_to_what_came_before_the_first_task() {
    let mut game = Game::drawn(&["a.........", "b........C", "c........."]);
    let [marcher, parked] = ['a', 'b'].map(|mark| game.spawn(mark));
    let sleeper = game.horde.spawn_waiting(game.grunt, game.at('c')).unwrap();
    let units = [marcher, parked, sleeper];
    game.horde.command(parked, Order::Hold(HoldReason::Commanded)).unwrap();
    game.tell(&units, Task::Move([3.5, 1.5]));
    game.tell(&units, Command::new(Task::Hold).with_queued(true));
    game.run(4.0);
    game.tell(&units, Task::Release);
    game.until(5.0, |it| it.unit(marcher).striking().is_some());
    assert!(
        game.unit(parked).is_commanded()
            && game.order(parked) == Order::Hold(HoldReason::Commanded)
    );
    assert!(game.unit(sleeper).is_waiting() && !game.unit(marcher).is_waiting());
}

#[test]
fn a_refused_command_changes_nothing_and_the_just_dead_are_passed_over() {
    let mut game = field(10, 10);
    let squad = game.camp(game.grunt, [2.5, 2.5], 3, 3);
    game.horde.despawn(squad[2]).unwrap();
    game.horde.set_health(squad[1], 0.0).unwrap();
    let (hash, there) = (game.horde.state_hash(), Command::new(Task::Move([8.0, 8.0])));
    let refusals = [
        (&squad[..], there.clone(), HordeError::StaleUnit),
        (&squad[..1], Task::Follow(squad[2]).into(), HordeError::StaleUnit),
        (&squad[..1], Task::Guard(squad[0]).into(), HordeError::OwnTarget),
        (&squad[..1], Task::Patrol([11.0, 1.0]).into(), HordeError::OffMap([11.0, 1.0])),
        (
            &squad[..1],
            Command::new(Task::Hold).with_formation(Formation::Line),
            HordeError::NoFormation,
        ),
        (
            &squad[..2],
            there.clone().with_formation(Formation::Offsets(vec![[0.0; 2]])),
            HordeError::TooFewOffsets,
        ),
        (&squad[..1], there.clone().with_facing([0.0; 2]), HordeError::NoDirection([0.0; 2])),
    ];
    for (units, command, error) in refusals {
        assert_eq!(game.horde.order(units, command), Err(error));
    }
    assert!(game.horde.order(&squad[..1], Task::Wander(f32::NAN)).is_err());
    assert_eq!(game.horde.state_hash(), hash);
    for _ in 0..=Horde::MAX_QUEUED_TASKS {
        game.tell(&squad[..2], there.clone().with_queued(true));
    }
    assert_eq!(game.unit(squad[1]).task(), None);
    assert_eq!(
        game.horde.order(&squad[..1], there.with_queued(true)),
        Err(HordeError::TooManyTasks)
    );
}

#[test]
fn more_attack_moves_than_classes_all_end_and_leave_room_for_a_spawn() {
    let mut game = field(80, 40);
    let units = game.camp(game.grunt, [0.5, 0.5], 36, Planner::MAX_CLASSES + 20);
    for &unit in &units {
        let [x, y] = game.unit(unit).position();
        game.tell(&[unit], Task::AttackMove([x + 3.0, y]));
    }
    game.post(Profile::default().with_speed(7.0), Behaviour::default(), [70.5, 1.5]);
    game.until_waiting(20.0, &units);
    assert_eq!(game.endings(), vec![Ending::Done; units.len()]);
}

#[test]
fn fifty_groups_that_set_out_at_once_stay_within_the_budgets() {
    let mut game = field(256, 256);
    let groups: Vec<_> =
        (0..50).map(|n| game.camp(game.grunt, [2.5, 2.5 + 5.0 * n as f32], 4, 12)).collect();
    game.tick();
    for (n, group) in groups.iter().enumerate() {
        let to = [250.5, 2.5 + 5.0 * n as f32];
        let task = if n % 2 == 0 { Task::Move(to) } else { Task::AttackMove(to) };
        game.tell(group, Command::new(task).with_formation(Formation::Box));
    }
    let work = |it: &Game| it.horde.counters().cells_settled + it.horde.counters().group_cells;
    for _ in 0..120 {
        let before = work(&game);
        game.tick();
        assert!(work(&game) - before <= 2 * u64::from(game.horde.config().field_budget_cells));
    }
    assert!(groups.iter().flatten().all(|&it| game.unit(it).position()[0] > 6.0));
}

#[test]
fn a_unit_that_changes_kind_keeps_its_task() {
    let mut game = walled('w', false);
    let squad = game.camp(game.grunt, [2.5, 2.5], 2, 2);
    game.tell(&squad, Task::AttackMove([18.5, 4.5]));
    game.run(1.0);
    let giant = game.kind(Profile::default().with_radius(0.9), Behaviour::default());
    game.horde.set_profile(squad[0], giant).unwrap();
    game.until_waiting(30.0, &squad);
    assert_eq!(game.endings(), [Ending::Done; 2]);
}

#[cfg(feature = "machines")]
#[test]
fn a_guard_leaves_its_post_for_a_task_until_it_is_released() {
    use breachwork_agents::machines::{Guards, Post};
    let (mut game, mut guards) = (field(20, 5), Guards::new(1));
    let unit = game.horde.spawn(game.grunt, [2.5, 2.5]).unwrap();
    guards.enlist(&mut game.horde, unit, Post::at([2.5, 2.5])).unwrap();
    for (task, end) in [(Task::Move([16.5, 2.5]), 16.5), (Task::Release, 2.5)] {
        game.tell(&[unit], task);
        for _ in 0..300 {
            guards.update(&mut game.horde, game.dt).unwrap();
            game.tick();
        }
        assert!(game.gap(unit, [end, 2.5]) < 0.3, "{task}");
    }
}
