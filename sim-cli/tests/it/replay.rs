//! Replays and pictures as files. What the page does with them is tested in `web/test`.

use std::io::Cursor;

use crate::desk::{Desk, drawn};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("siege.toml", drawn(&["S..W..C", "...W...", "...W..."], "count = 6"));
    desk
}

/// The colour in the middle of each cell of a row, at the 48 pixels a cell of so small a map.
fn colours(desk: &Desk, name: &str, row: usize) -> Vec<[u8; 3]> {
    let bytes = std::fs::read(desk.path(name)).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    let middles = pixels[(row * 48 + 24) * line..][..line].chunks(4).skip(24).step_by(48);
    middles.map(|it| [it[0], it[1], it[2]]).collect()
}

#[test]
fn recording_changes_nothing_and_gives_the_same_page_on_any_threads() {
    let desk = desk();
    let plain = desk.json(&["run", "siege.toml"]);
    for (page, threads) in [("one.html", "1"), ("two.html", "2")] {
        let flags = ["--replay", page, "--picture", "siege.gif", "--threads", threads];
        assert_eq!(desk.json(&[&["run", "siege.toml"], &flags[..]].concat()), plain);
    }
    let page = desk.read("one.html");
    assert!(page == desk.read("two.html"));
}

#[test]
fn a_run_that_outgrows_its_recording_is_played_again_and_kept_to_its_end() {
    let desk = Desk::new();
    desk.write("siege.toml", drawn(&["S.#.C"], ""));
    let limits = ["--set", "tick_rate=20", "--set", "time_limit=510"];
    let run = desk.json(&[&["run", "siege.toml", "--replay", "siege.html"], &limits[..]].concat());
    let page = desk.read("siege.html");
    let (_, data) = page.split_once("application/json\">").unwrap();
    let data: serde_json::Value = serde_json::from_str(data.split_once("</").unwrap().0).unwrap();
    let frames = data["chart"].as_array().unwrap();
    assert_eq!((frames.len(), &frames[frames.len() - 1][0]), (5101, &10_200.into()));
    // The page's hash is that of the second playing, so this shows that it went the same way.
    assert_eq!(data["hash"], run["hash"]);
}

#[test]
fn an_animation_plays_a_short_siege_in_its_own_time() {
    let desk = desk();
    let time =
        desk.json(&["run", "siege.toml", "--picture", "siege.GIF"])["time"].as_f64().unwrap();
    let file = std::fs::File::open(desk.path("siege.GIF")).unwrap();
    let frames = gif::DecodeOptions::new().read_info(file).unwrap().into_iter();
    let mut delays: Vec<_> = frames.map(|it| f64::from(it.unwrap().delay) / 100.0).collect();
    delays.pop();
    assert!((delays.iter().sum::<f64>() - time).abs() < 0.2, "{delays:?} for {time} s");
}

#[test]
fn a_still_marks_the_wall_that_fell() {
    let desk = Desk::new();
    desk.write("siege.toml", drawn(&["########", "S..W..CW"], ""));
    desk.json(&["run", "siege.toml", "--picture", "siege.png"]);
    let row = colours(&desk, "siege.png", 1);
    assert_eq!([row[3], row[7]], [[213, 94, 0], [74, 82, 94]]);
}

#[test]
fn a_plan_is_drawn_along_its_cells() {
    let desk = Desk::new();
    desk.write("siege.toml", drawn(&["..........", "S........C"], ""));
    desk.json(&["explain", "siege.toml", "--picture", "plan.png"]);
    let blue = |row| colours(&desk, "plan.png", row).contains(&[0, 114, 178]);
    assert!(blue(1) && !blue(0));
}

#[test]
fn a_file_that_cannot_be_made_is_refused_and_nothing_is_left() {
    let desk = desk();
    for (command, flag, file, words) in [
        ("run", "--picture", "siege.jpg", ".png or"),
        ("run", "--replay", "nowhere/siege.html", "cannot write"),
        ("run", "--replay", "siege.toml", "toml"),
        ("explain", "--picture", "plan.gif", "still picture"),
    ] {
        let message = desk.refusal(&[command, "siege.toml", flag, file]);
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
}
