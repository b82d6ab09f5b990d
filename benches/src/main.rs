//! Carom's speed beside its peers, in one run: `cargo run --release --manifest-path benches/Cargo.toml`.
//!
//! Names after `--` choose among the tables: peers, scaling, step, resume, load.

mod carom_balls;
mod files;
mod measure;
mod naive;
mod parry;
mod rapier;
mod scene;
mod step;

use carom_balls::Carom;
use scene::{Scene, score};

fn main() {
    let tables: [(&str, fn()); 5] = [
        ("peers", peers),
        ("scaling", scaling),
        ("step", step::table),
        ("resume", files::resume),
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
    println!("| 132 bricks | px/s | Method | ns a ball-step | Times Carom's | Inside | Escaped |");
    println!("|---|--:|---|--:|--:|--:|--:|");
    for speed in [450, 4500] {
        for (layout, scene) in [("A wall", Scene::wall(speed)), ("Strewn", Scene::strewn(speed))] {
            let scores = [
                ("Carom", score(&scene, Carom::new)),
                ("Move, then test", score(&scene, naive::Naive::new)),
                ("parry2d", score(&scene, parry::Parry::new)),
                ("rapier2d", score(&scene, rapier::Rapier::new)),
            ];
            for (name, score) in &scores {
                let ratio = score.nanos / scores[0].1.nanos;
                println!(
                    "| {layout} | {speed} | {name} | {:.1} | {ratio:.1} | {} | {} |",
                    score.nanos, score.inside, score.escaped
                );
            }
        }
    }
}

fn scaling() {
    println!("| Balls | Bricks | ns a ball-step | Times the first |\n|--:|--:|--:|--:|");
    let by_balls = [(100, 250), (1000, 250), (10_000, 250)];
    let by_bricks = [(1000, 250), (1000, 2000), (1000, 8000)];
    for series in [by_balls, by_bricks] {
        let nanos =
            series.map(|(balls, bricks)| score(&Scene::sized(balls, bricks), Carom::new).nanos);
        for ((balls, bricks), cost) in series.into_iter().zip(nanos) {
            println!("| {balls} | {bricks} | {cost:.1} | {:.2} |", cost / nanos[0]);
        }
    }
}
