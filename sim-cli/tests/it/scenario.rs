use breachwork_nav::{Cell, Doors, Occupant};
use sim_cli::scenario::{Edit, Eta, Faction, Fire, Kind, Material, Scenario, Spawn};

use crate::desk::{Desk, drawn, load, refused, structures};

#[test]
fn what_is_left_out_has_its_default() {
    let scenario = load(&drawn(&["S.W.C"], ""), &[]).unwrap();
    assert_eq!(
        (scenario.name.as_str(), scenario.tick_rate, scenario.time_limit),
        ("siege", 60, 600.0)
    );
    let wave = &scenario.waves[0];
    assert_eq!((wave.count, wave.at, wave.time, wave.goal), (1, Spawn::Marked, 0.0, None));
    let stats = &scenario.profiles[wave.profile].stats;
    assert_eq!((stats.speed, stats.radius, stats.dps, stats.fire), (3.0, 0.35, 10.0, Fire::Direct));
    assert_eq!(structures(&scenario), [('W', 1, 100.0, "stone")]);
    assert!(scenario.tuning.teamwork && scenario.tuning.spread.is_none());
}

#[test]
fn joined_cells_and_cores_join_by_edges_only() {
    let rows = ["SKK.WWC", ".K.K.CC", "C......"];
    let scenario =
        load(&drawn(&rows, "[legend]\nK = { health = inf, joined = true }"), &[]).unwrap();
    let sizes: Vec<_> = structures(&scenario).iter().map(|it| (it.0, it.1)).collect();
    assert_eq!(sizes, [('K', 3), ('W', 1), ('W', 1), ('K', 1)]);
    let cores: Vec<_> =
        scenario.level.cores().map(|it| (it.cells.len(), it.build.material)).collect();
    assert_eq!(cores, [(3, Material::CORE), (1, Material::CORE)]);
}

#[test]
fn the_grid_has_rock_and_terrain_but_no_structures() {
    let text = drawn(&["S#mXWC"], "[legend]\nm = { terrain = 0.05 }\nX = { hidden = true }");
    let level = load(&text, &["map.cell_size=2", "map.origin=[-1, 4]"]).unwrap().level;
    let grid = level.grid().unwrap();
    let rock: Vec<_> =
        grid.bounds().cells().filter(|&it| grid.occupant(it) != Occupant::Open).collect();
    assert_eq!(rock, [Cell::new(1, 0)]);
    assert_eq!((grid.terrain(Cell::new(2, 0)), grid.to_world([1.0, 1.0])), (0.05, [1.0, 6.0]));
    assert_eq!(level.hidden().collect::<Vec<_>>(), [Cell::new(3, 0)]);
}

#[test]
fn other_profiles_start_from_the_defaults_and_not_from_an_edited_grunt() {
    let rest = "profile = 'ogre'\n[profiles.grunt]\nspeed = 9\n[profiles.ogre]\nradius = 0.9";
    let scenario = load(&drawn(&["S.C"], rest), &[]).unwrap();
    let ogre = &scenario.profiles[scenario.waves[0].profile];
    assert_eq!((ogre.stats.speed, ogre.mover.width()), (3.0, 2));
}

#[test]
fn one_profile_attacks_in_a_wave_and_defends_as_a_guard() {
    let rest = "[[guards]]\nat = [2, 0]\n[legend]\nG = { health = 5, passable_by = ['defenders'] }";
    let scenario = load(&drawn(&["S.G.C"], rest), &[]).unwrap();
    let [wave, guard] =
        [scenario.waves[0].profile, scenario.guards[0].profile].map(|it| &scenario.profiles[it]);
    assert_eq!((wave.faction, guard.faction), (Faction::ATTACKERS, Faction::DEFENDERS));
    let door = scenario.level.structures().next().unwrap().build.doors;
    assert_eq!(
        (door, door.admit(wave.mover.doors()), door.admit(guard.mover.doors())),
        (Doors(2), false, true)
    );
}

#[test]
fn names_are_resolved_to_numbers() {
    let rest = "[legend]\nI = { health = 9, material = 'iron' }\n\
                [profiles.grunt]\ndamage = { iron = 0, core = 2, glass = 3 }\nraids = ['I']\nreluctance = inf\n\
                [[events]]\ntime = 2\nbuild = { kind = 'W', at = [1, 0] }\n[expect]\neta = 'unreachable'";
    let scenario = load(&drawn(&["S.I.C"], rest), &[]).unwrap();
    assert_eq!(scenario.materials.as_slice(), ["stone", "core", "iron"]);
    assert_eq!(scenario.profiles[0].damage[..4], [1.0, 2.0, 0.0, 1.0]);
    assert_eq!(scenario.profiles[0].raids, [scenario.level.kind(Cell::new(2, 0))]);
    assert_eq!(scenario.events[0].edit, Edit::Build { kind: Kind::WALL, at: Cell::new(1, 0) });
    assert_eq!(scenario.expect.eta, Some(Eta::Unreachable));
    assert_eq!(scenario.warnings, ["profiles.grunt.damage: nothing is made of `glass`"]);
}

#[test]
fn the_default_sight_shrinks_to_the_limit_on_small_cells() {
    let scenario = load(&drawn(&["S.C"], ""), &["map.cell_size=0.0625"]).unwrap();
    assert_eq!(scenario.profiles[0].stats.sight, 4.0);
}

#[test]
fn a_wave_may_start_in_a_wall_only_if_an_event_removes_that_wall() {
    let text = drawn(&["WW.C"], "at = [0, 0]\ntime = 2\n[[events]]\ntime = 1\nremove = [1, 0]");
    refused(load(&text, &[]), &["inside a `W`"]);
    assert!(load(&text, &["legend.W={ health = 1, joined = true }"]).is_ok());
}

#[test]
fn overlays_keep_what_is_beneath_their_dots() {
    let rest = "[[map.overlays]]\nat = [1, 0]\nrows = '''\nW.W\n.C.\n'''";
    assert_eq!(load(&drawn(&["S###", "####"], rest), &[]).unwrap().level.rows(), ["SW#W", "##C#"]);
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let clean =
        "format = 1\n[map]\nrows = \"\"\"\nS.W\n..C\n\"\"\"\n[[waves]]\ncount = 3\ntime = 2.0\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 8] = [
        clean.replace('\n', "\r").into(),
        clean.replace('\n', "\r\n").into(),
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "  \n\t").into(),
        clean.replace("S.W", "\nS.W").replace("..C", "..C\n").into(),
        clean.replace("= 3", "= 3.0").replace("2.0", "2").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let desk = Desk::new();
    let read = |bytes: &[u8]| {
        format!("{:?}", Scenario::load(&desk.write("a.toml", bytes).path("a.toml"), &[]).unwrap())
    };
    for variant in variants {
        assert_eq!(read(&variant), read(clean.as_bytes()));
    }
}

#[test]
fn overrides_make_the_tables_that_they_need() {
    let set = [
        "waves.0.count=2000",
        "waves[1].profile=ogre",
        "waves.1.at=[1,0]",
        "waves.0.at=S",
        "profiles.ogre.fire=indirect",
        "guards.0.at = [1, 0]",
        "tuning.spread=3",
        "expect.eta.max=5",
        "name=12",
    ];
    let scenario = load(&drawn(&["S.C"], ""), &set).unwrap();
    assert_eq!(
        (scenario.attackers(), scenario.guards.len(), scenario.name.as_str()),
        (2001, 1, "12")
    );
    assert_eq!(scenario.profiles[scenario.waves[1].profile].stats.fire, Fire::Indirect);
    assert_eq!(
        (scenario.waves[1].at, scenario.tuning.spread),
        (Spawn::Cell(Cell::new(1, 0)), Some(3))
    );
    assert!(
        matches!(scenario.expect.eta, Some(Eta::Within(span)) if span.contains(5.0) && !span.contains(5.1))
    );
}

#[test]
fn a_fault_in_an_override_names_the_flag() {
    let text = drawn(&["S.C"], "count = 2");
    for (set, word) in [
        ("waves.0.cuont=2", "did you mean `count`"),
        ("waves.0.count=-1", "at least 0"),
        ("waves.0.count=many", "whole number"),
        ("waves.5.count=1", "no item `5`"),
        ("waves.count=1", "numbered from 0"),
        ("waves.0.at=[9,9]", "off the map"),
        ("guards.0.count=1", "`at` is missing"),
        ("seed.x=1", "no `x` inside"),
    ] {
        refused(load(&text, &[set]), &[&format!("--set {set}"), word]);
    }
    refused(load(&text, &["count"]), &["waves.0.count=2000"]);
}

#[test]
fn a_fault_in_the_file_is_not_blamed_on_an_override() {
    let error = refused(load(&drawn(&["S.C"], "time = -1"), &["waves.0.count=2"]), &["at least 0"]);
    assert_eq!(error.line(), Some(5));
}
