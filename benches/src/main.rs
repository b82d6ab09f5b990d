//! Carom's speed beside its peers, in one run: `cargo run --release --manifest-path benches/Cargo.toml`.
//!
//! Names after `--` choose among the tables: peers, scaling, step, resume, saves, rewind, load.

mod carom_balls;
mod files;
mod measure;
mod naive;
mod parry;
mod rapier;
mod saves;
mod scene;
mod step;

use carom_balls::Carom;
use scene::{Scene, Score, score};

fn main() {
    let tables: [(&str, fn()); 7] = [
        ("peers", peers),
        ("scaling", scaling),
        ("step", step::table),
        ("resume", files::resume),
        ("saves", saves::table),
        ("rewind", saves::rewind),
        ("load", files::load),
    ];
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    for (name, table) in tables {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            table();
            println!();
        }
    }
}

fn peers() {
    let scenes = [450, 4500].map(|speed| {
        [("A wall", speed, Scene::wall(speed)), ("Strewn", speed, Scene::strewn(speed))]
    });
    let scenes = scenes.as_flattened();
    let names = ["Carom", "Move, then test", "parry2d", "rapier2d"];
    let scores = best_of_rounds(|| {
        let each_method = |(.., scene): &(_, _, Scene)| {
            [
                score(scene, Carom::new),
                score(scene, naive::Naive::new),
                score(scene, parry::Parry::new),
                score(scene, rapier::Rapier::new),
            ]
        };
        scenes.iter().flat_map(each_method).collect()
    });
    println!("| 132 bricks | px/s | Method | ns a ball-step | Times Carom's | Inside | Escaped |");
    println!("|---|--:|---|--:|--:|--:|--:|");
    for ((layout, speed, _), scores) in scenes.iter().zip(scores.chunks(names.len())) {
        for (name, Score { nanos, inside, escaped }) in names.iter().zip(scores) {
            let ratio = nanos / scores[0].nanos;
            println!(
                "| {layout} | {speed} | {name} | {nanos:.1} | {ratio:.1} | {inside} | {escaped} |"
            );
        }
    }
}

fn scaling() {
    let sizes = [(100, 250), (1000, 250), (10_000, 250), (1000, 2000), (1000, 8000)];
    let scenes = sizes.map(|(balls, bricks)| Scene::sized(balls, bricks));
    let scores = best_of_rounds(|| scenes.iter().map(|scene| score(scene, Carom::new)).collect());
    println!("| Balls | Bricks | ns a ball-step | Times the first |\n|--:|--:|--:|--:|");
    for ((balls, bricks), Score { nanos, .. }) in sizes.iter().zip(&scores) {
        println!("| {balls} | {bricks} | {nanos:.1} | {:.2} |", nanos / scores[0].nanos);
    }
}

/// Each row's best in several rounds of a whole table, so that a slow spell spoils no one row.
fn best_of_rounds(round: impl Fn() -> Vec<Score>) -> Vec<Score> {
    let faster = |(a, b): (Score, Score)| if a.nanos < b.nanos { a } else { b };
    (1..4).fold(round(), |best, _| best.into_iter().zip(round()).map(faster).collect())
}
