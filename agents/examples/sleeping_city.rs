//! A city of sleepers. One shot wakes a few, they wake their street, and the rest sleep on at no cost.

use breachwork_agents::{
    Behaviour, Config, Faction, Grid, Horde, HordeError, Profile, Report, Structure,
};

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(200, 200)?, Config::default())?;
    let ways = Behaviour::default().with_alarm_range(3.0).with_pillages(true);
    let zombie = horde.add_profile_with(Profile::default().with_speed(2.0), ways)?;
    // Streets are 10 cells apart, which is further than an alarm carries.
    for street in (5..200).step_by(10) {
        for x in (20..80).chain(120..180) {
            horde.spawn_waiting(zombie, [x as f32 + 0.5, street as f32 + 0.5])?;
        }
    }
    let hut =
        horde.add_structure(Structure::new([[90, 103]], 300.0).with_owner(Faction::DEFENDERS))?;

    let mut report = Report::default();
    for second in 0..60 {
        if second == 5 {
            println!("A shot is fired beside the hut.");
            horde.make_noise([88.5, 105.5], 11.0)?;
        }
        let before = horde.counters().bodies_moved;
        for _ in 0..30 {
            horde.step(1.0 / 30.0, &mut report)?;
            for strike in report.strikes() {
                horde.set_health(
                    strike.target(),
                    horde.health(strike.target())? - strike.damage(),
                )?;
            }
        }
        if second % 5 == 4 {
            let (drawn, all) =
                (horde.units().filter(|it| !it.is_waiting()).count(), horde.units().len());
            let stepped = (horde.counters().bodies_moved - before) / 30;
            let hut = horde.health(hut).unwrap_or(0.0);
            println!(
                "{:2} s: {drawn:2} of {all} are on their way, {stepped:3} cost any time, and the hut has {hut:.0}",
                second + 1
            );
        }
    }
    assert!(horde.health(hut).is_err());
    Ok(())
}
