//! Marching in formation.

use breachwork_agents::{Behaviour, Command, Ending, Formation, Link, Profile, Task, UnitId};

use super::field;
use crate::game::Game;

fn march(to: [f32; 2], formation: Formation) -> Command {
    Command::new(Task::Move(to)).with_formation(formation)
}

fn places(game: &Game, units: &[UnitId], axis: usize) -> Vec<f32> {
    units.iter().map(|&it| game.unit(it).position()[axis]).collect()
}

#[test]
fn fast_and_slow_keep_one_line_at_the_pace_of_the_slow() {
    for task in [Task::Move([90.5, 15.5]), Task::AttackMove([90.5, 15.5])] {
        let mut game = field(100, 30);
        let [fast, slow] = [5.0, 2.0]
            .map(|speed| game.kind(Profile::default().with_speed(speed), Behaviour::default()));
        let all = [game.camp(fast, [3.5, 14.5], 3, 6), game.camp(slow, [5.5, 14.5], 3, 6)].concat();
        game.tell(&all, Command::new(task).with_formation(Formation::Line));
        game.run(4.0);
        let seconds = game.until(50.0, |it| {
            let [deep, wide] = it.span(&all);
            assert!(
                deep <= 1.5 && wide >= 7.0,
                "{deep} deep and {wide} wide at {} s",
                it.horde.time()
            );
            it.endings().len() == 12
        });
        assert!(seconds < 43.0, "{seconds} s more, where the slow need 39");
    }
}

#[test]
fn each_shape_ends_facing_the_given_way_with_melee_before_ranged() {
    let shapes = [
        (Formation::Line, 1.0, 10.0),
        (Formation::Column, 6.9, 1.0),
        (Formation::Box, 2.9, 2.9),
        (Formation::Wedge, 4.9, 3.9),
    ];
    for (formation, deep, wide) in shapes {
        let mut game = field(50, 40);
        let archer = game.kind(Profile::default().with_range(5.0), Behaviour::default());
        let (melee, ranged) =
            (game.camp(game.grunt, [3.5, 18.5], 4, 8), game.camp(archer, [5.5, 18.5], 4, 8));
        let all = [&melee[..], &ranged].concat();
        game.tell(&all, march([35.5, 20.5], formation.clone()).with_facing([0.0, -1.0]));
        game.until_waiting(30.0, &all);
        game.run(4.0);
        let span = game.span(&all);
        assert!(
            (span[0] - wide).abs() < 0.7 && (span[1] - deep).abs() < 0.7,
            "{formation:?}: {span:?}"
        );
        assert!(all.iter().all(|&it| game.unit(it).facing() == [0.0, -1.0]));
        let hindmost = places(&game, &melee, 1).into_iter().fold(f32::MIN, f32::max);
        assert!(places(&game, &ranged, 1).iter().all(|&y| y > hindmost - 0.5), "{formation:?}");
    }
}

#[test]
fn a_line_turns_a_corner_and_about_without_crossing_over() {
    let mut game = field(50, 50);
    let line = game.camp(game.grunt, [5.5, 7.5], 8, 8);
    game.tell(&line, march([30.5, 11.5], Formation::Line));
    game.tell(&line, march([30.5, 40.5], Formation::Line).with_queued(true));
    game.until_waiting(40.0, &line);
    let sides = places(&game, &line, 0);
    assert!(sides.is_sorted_by(|a, b| a > b) || sides.is_sorted(), "{sides:?}");
    game.tell(&line, march([30.5, 20.5], Formation::Line));
    game.until(15.0, |it| {
        assert!(places(it, &line, 0).iter().zip(&sides).all(|(now, was)| (now - was).abs() < 0.6));
        it.endings().len() == 24
    });
}

#[test]
fn a_line_narrows_at_a_gap_and_forms_again() {
    for gap in [11..14, 3..4] {
        let mut game = Game::drawn(&Game::rows(70, 25, |x, y| {
            if (34..36).contains(&x) && !gap.contains(&y) { '#' } else { '.' }
        }));
        let all = game.camp(game.grunt, [3.5, 11.5], 3, 12);
        game.tell(&all, march([62.5, 12.5], Formation::Line));
        game.until(40.0, |it| places(it, &all, 0).iter().all(|&x| x > 55.0));
        assert!(game.span(&all)[1] > 8.0, "{:?}", game.span(&all));
        game.until_waiting(10.0, &all);
        assert_eq!((game.endings(), game.recoveries()), (vec![Ending::Done; 12], vec![]));
    }
}

#[test]
fn the_places_of_the_dead_are_filled() {
    let mut game = field(70, 20);
    let mut line = game.camp(game.grunt, [3.5, 5.5], 9, 9);
    game.tell(&line, march([60.5, 9.5], Formation::Line));
    game.run(4.0);
    line.drain(3..6).for_each(|unit| game.horde.set_health(unit, 0.0).unwrap());
    game.run(4.0);
    assert!((game.span(&line)[1] - 4.9).abs() < 0.4, "{:?}", game.span(&line));
}

#[test]
fn each_unit_keeps_the_offset_that_the_host_gave_it() {
    let mut game = field(40, 20);
    let trio = game.camp(game.grunt, [3.5, 9.5], 3, 3);
    game.tell(
        &trio,
        march([30.0, 10.0], Formation::Offsets(vec![[0.0, 2.0], [3.0, -1.0], [-2.0, 0.0]]))
            .with_facing([1.0, 0.0]),
    );
    game.until_waiting(20.0, &trio);
    for (unit, place) in trio.into_iter().zip([[32.0, 10.0], [29.0, 13.0], [30.0, 8.0]]) {
        assert!(game.gap(unit, place) < 0.2, "{:?}", game.unit(unit));
    }
}

#[test]
fn ranks_break_for_a_wall_or_a_link_and_form_again_beyond() {
    for mark in ['w', '#'] {
        let mut game = Game::drawn(&Game::rows(70, 21, |x, _| if x == 20 { mark } else { '.' }));
        if mark == '#' {
            game.horde.add_link(Link::new([19, 10], [21, 10], 0.5)).unwrap();
        }
        let all = game.camp(game.grunt, [3.5, 8.5], 4, 8);
        game.tell(
            &all,
            Command::new(Task::AttackMove([62.5, 10.5])).with_formation(Formation::Line),
        );
        game.until(50.0, |it| places(it, &all, 0).iter().all(|&x| x > 52.0));
        let [deep, wide] = game.span(&all);
        assert!(deep < 2.0 && wide > 6.0, "{mark}: {deep} by {wide}");
        game.until_waiting(10.0, &all);
    }
}

#[test]
fn an_army_of_every_size_of_body_gets_through_a_town_in_formation() {
    let rows = Game::rows(120, 60, |x, y| {
        if (30..90).contains(&x) && x % 12 < 5 && (y + x / 12 * 5) % 14 < 7 { '#' } else { '.' }
    });
    for formation in [Formation::Line, Formation::Column, Formation::Wedge, Formation::Box] {
        let mut game = Game::drawn(&rows);
        let kinds = [Profile::default().with_radius(0.7), Profile::default().with_flying(true)];
        let mut all = game.camp(game.grunt, [6.5, 25.5], 10, 60);
        all.extend(kinds.map(|it| game.post(it, Behaviour::default(), [3.0, 30.0])));
        game.tell(&all, march([105.5, 30.5], formation.clone()));
        game.until_waiting(150.0, &all);
        assert_eq!(game.endings(), [Ending::Done; 62], "{formation:?}");
    }
}

#[test]
fn small_bodies_are_not_spaced_as_the_giants_among_them_are() {
    for formation in [Formation::Line, Formation::Column, Formation::Wedge, Formation::Box] {
        let mut game = Game::drawn(&Game::rows(70, 25, |x, y| {
            if (30..32).contains(&x) && !(10..14).contains(&y) { '#' } else { '.' }
        }));
        let mut all = game.camp(game.grunt, [6.5, 9.5], 7, 14);
        let giant = game.kind(Profile::default().with_radius(0.9), Behaviour::default());
        all.extend([9.0, 12.0, 15.0].map(|y| game.horde.spawn_waiting(giant, [10.0, y]).unwrap()));
        game.tell(&all, march([55.5, 12.5], formation.clone()));
        game.until_waiting(45.0, &all);
        let [deep, wide] = game.span(&all);
        assert!(deep + wide < 22.0, "{formation:?}: {deep} by {wide}");
        for (place, &unit) in all.iter().enumerate() {
            let is_clear = |&it: &UnitId| game.gap(it, game.unit(unit).position()) > 0.7;
            assert!(all[..place].iter().all(is_clear), "{formation:?}");
        }
    }
}

#[test]
fn a_member_that_is_walled_in_holds_nobody_up() {
    let mut game = Game::drawn(&Game::rows(50, 20, |x, y| if x.max(y) == 4 { '#' } else { '.' }));
    let line = game.camp(game.grunt, [5.5, 8.5], 8, 8);
    let all = [line.clone(), game.camp(game.grunt, [1.5, 1.5], 1, 1)].concat();
    game.tell(&all, march([41.5, 12.5], Formation::Line));
    game.until_waiting(16.0, &line);
}

#[test]
fn the_whole_line_joins_a_fight_that_only_its_wing_can_see() {
    let mut game = field(50, 20);
    let archer = game.kind(Profile::default().with_range(5.0), Behaviour::default());
    let (line, enemy) = (game.camp(archer, [4.5, 8.5], 6, 6), game.dummy(300.0, [25.5, 3.0]));
    game.tell(&line, Command::new(Task::AttackMove([44.5, 11.0])).with_formation(Formation::Line));
    game.until(16.0, |it| it.horde.unit(enemy).is_none());
    assert!(line.iter().all(|&unit| game.strikes.iter().any(|it| it.unit() == unit)));
    game.until_waiting(14.0, &line);
}

#[test]
fn a_group_that_is_told_the_same_again_and_again_keeps_going() {
    for formation in [None, Some(Formation::Line)] {
        for task in [Task::Move([41.5, 10.0]), Task::AttackMove([41.5, 10.0])] {
            let mut game = field(50, 20);
            let all = game.camp(game.grunt, [5.5, 5.5], 10, 10);
            let mut command = Command::new(task);
            command.formation.clone_from(&formation);
            for _ in 0..50 {
                game.tell(&all, command.clone());
                game.run(0.2);
            }
            let hindmost = places(&game, &all, 0).into_iter().fold(f32::MAX, f32::min);
            assert!(hindmost > 29.5, "{task} in {formation:?}: {hindmost}, of 35.5 at best");
        }
    }
}
