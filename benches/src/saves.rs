//! Compares continuing a saved game with replaying its record, and rewinding with playing.

use std::path::Path;
use std::time::Instant;

use carom::autoplay::{Autoplayer, Skill};
use carom::game::units::seconds;
use carom::game::{Aids, Difficulty, Game, Mode};
use carom::level;
use carom::platform::folders::Folders;
use carom::replay::{Playback, Run, Setup};
use carom::session::{ContinueState, NewGame, Session};
use carom::store::Store;
use carom::store::disk::Disk;

use crate::files::{LONGEST_SET, lbreakout_set};
use crate::measure::time;

/// At 60 frames a second, a rewind goes back this many steps per frame.
const REWIND_STEPS_PER_FRAME: u32 = 4;

pub fn table() {
    let long = level::parse(lbreakout_set(LONGEST_SET).as_bytes()).unwrap().set;
    let row = format!("{}\n", "r".repeat(112));
    let dense = format!("[[level]]\ncell=[5,5]\nbricks='''\n{}'''\n", row.repeat(72)).repeat(2000);
    let dense = level::parse(format!("version=1\n{dense}").as_bytes()).unwrap().set;
    let from_file = |set| NewGame::new(Mode::Campaign, set, 0, Some("set".as_ref()));
    let built_in = |mode| NewGame::new(mode, &mode.levels(1), 0, None);

    println!(
        "| Saved after | Continue, ms | Playing it again, ms | Times as fast | Autosave, kB |"
    );
    println!("|---|--:|--:|--:|--:|");
    measure("A minute of Endless", built_in(Mode::Endless), |game| game.steps() < seconds(64));
    measure("An hour", from_file(&long), |game| game.steps() < seconds(3600));
    measure("A minute of a 16 MB set", from_file(&dense), |game| game.steps() < seconds(64));
    measure("Swarm, in its seventh level", built_in(Mode::Swarm), |game| {
        game.level_index() < 6 || game.balls().len() < 5000
    });
}

/// Plays `game` while `should_continue` is true, saves it, and prints a row with the time to load it.
fn measure(name: &str, mut game: NewGame, should_continue: fn(&Game) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let launch = || Session::new(Store::open(Disk::real(), Folders::new(Some(folder.path()))));
    let mut session = launch();
    let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
    game.seed = 1;
    session.start(game);
    while should_continue(session.game()) {
        assert!(!session.game().is_finished(), "{name}");
        session.step(&[player.input(session.game())]);
    }
    session.close();

    let resume = || {
        let mut session = launch();
        // This uses wall-clock time, because the work is done on another thread.
        let start = Instant::now();
        let save = session.profile.saves().remove(0);
        let mut continuing = session.begin_loading_save(&save);
        while let ContinueState::Loading(_) = session.poll_loading_save(&mut continuing) {}
        assert!(session.live().is_some());
        start.elapsed().as_secs_f64()
    };
    let continue_ms = [(); 3].map(|()| resume()).into_iter().fold(f64::MAX, f64::min) * 1e3;
    let record = session.live().unwrap().run().record();
    let replay_ms = time(|| Playback::verify(record).unwrap()) * 1e3;
    let ratio = replay_ms / continue_ms;
    let kilobytes = autosave_bytes(folder.path()) as f64 / 1e3;
    println!("| {name} | {continue_ms:.0} | {replay_ms:.0} | {ratio:.1} | {kilobytes:.1} |");
}

/// The size of the one file that an autosave replaces.
fn autosave_bytes(data: &Path) -> u64 {
    let save = data.join("saves").read_dir().unwrap().next().unwrap().unwrap().path();
    save.join("game.save").metadata().unwrap().len()
}

pub fn rewind() {
    let levels = Mode::Swarm.levels(1).levels[3..4].into();
    let mut run = Run::new(Setup::new(Mode::Swarm, Difficulty::Normal, "", 0, 1), levels);
    let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
    while run.game().balls().len() < 10_000 {
        run.step(&[player.input(run.game())]);
    }
    // At 60 frames a second, normal play runs two steps per frame.
    let mut forward = Vec::new();
    for _ in 0..seconds(8) / 2 {
        let inputs = [player.input(run.game())];
        forward.push(time(|| {
            run.step(&inputs);
            run.step(&inputs);
        }));
    }
    let mut back_one_frame = || time(|| (0..REWIND_STEPS_PER_FRAME).for_each(|_| run.rewind(1)));
    let back = Vec::from_iter((0..seconds(8) / REWIND_STEPS_PER_FRAME).map(|_| back_one_frame()));

    println!(
        "| A frame of Swarm's simulation | Mean, ms | The first, ms | Worst of the rest, ms |\n|---|--:|--:|--:|"
    );
    for (name, times) in [("Playing", forward), ("Rewinding", back)] {
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let worst = times[1..].iter().copied().fold(0.0, f64::max);
        println!("| {name} | {:.1} | {:.1} | {:.1} |", mean * 1e3, times[0] * 1e3, worst * 1e3);
    }
}
