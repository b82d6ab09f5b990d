//! Compares Carom's speed with other methods, in one run:
//! `cargo run --release --manifest-path benches/Cargo.toml`.
//!
//! To print only some tables, name them after `--`: peers, actors, scaling, memory, step, resume,
//! saves, rewind, load.

mod actors;
mod files;
mod grid;
mod measure;
mod memory;
mod naive;
mod parry;
mod rapier;
mod saves;
mod scene;
mod step;
mod world;

use grid::GameGrid;
use scene::{Scene, Score, score, steady_cost};
use world::WorldTravel;

// The positions of three of the methods in a row of the `peers` table.
const WORLD_COLUMN: usize = 0;
const GAME_COLUMN: usize = 1;
const PARRY_COLUMN: usize = 3;

fn main() {
    let tables: [(&str, fn()); 9] = [
        ("peers", peers),
        ("actors", actors::table),
        ("scaling", scaling),
        ("memory", memory::table),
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

/// Prints the speed and the mistakes of each collision method, in each scene.
fn peers() {
    let scenes = [
        ("A wall", Scene::wall(450)),
        ("Strewn", Scene::strewn(450)),
        ("A wall, fast", Scene::wall(4500)),
        ("Strewn, fast", Scene::strewn(4500)),
        ("Changing", Scene::changing()),
        ("Mixed sizes", Scene::mixed()),
    ];
    let rows = scenes.each_ref().map(|(_, scene)| {
        best_of_rounds(|| {
            vec![
                Some(score(scene, WorldTravel::new)),
                scene.is_a_grid().then(|| score(scene, GameGrid::new)),
                Some(score(scene, naive::Naive::new)),
                Some(score(scene, parry::Parry::new)),
                Some(score(scene, rapier::Rapier::new)),
            ]
        })
    });
    let methods = "`World` | The game's | Move, then test | parry2d | rapier2d";
    let cells = |row: &[Option<Score>], text: fn(&Score) -> String| {
        let cells: Vec<String> =
            row.iter().map(|score| score.as_ref().map_or(String::new(), text)).collect();
        cells.join(" | ")
    };
    println!(
        "| ns a ball-step | {methods} | parry2d ÷ `World` | ÷ the game's |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for ((name, _), row) in scenes.iter().zip(&rows) {
        let ratio_to_parry = |column: usize| match (&row[PARRY_COLUMN], &row[column]) {
            (Some(parry), Some(ours)) => format!("{:.1}", parry.nanos / ours.nanos),
            _ => String::new(),
        };
        let world = ratio_to_parry(WORLD_COLUMN);
        let game = ratio_to_parry(GAME_COLUMN);
        println!(
            "| {name} | {} | {world} | {game} |",
            cells(row, |score| format!("{:.0}", score.nanos))
        );
    }
    println!("\n| Inside, escaped | {methods} |\n|---|--:|--:|--:|--:|--:|");
    for ((name, _), row) in scenes.iter().zip(&rows).filter(|((_, scene), _)| scene.is_still()) {
        println!(
            "| {name} | {} |",
            cells(row, |score| format!("{}, {}", score.inside, score.escaped))
        );
    }
}

/// Prints how the cost of a move in a `World` grows with the number of items.
fn scaling() {
    let counts = [1000, 10_000, 100_000];
    let scenes = counts.map(|bricks| Scene::sized(1000, bricks));
    let mut costs = scenes.each_ref().map(|scene| steady_cost(scene, WorldTravel::new));
    // Measure each scene twice more, and keep its shortest time.
    for ((best_nanos, _), scene) in costs.iter_mut().zip(&scenes) {
        for _ in 0..2 {
            let (nanos, _) = steady_cost(scene, WorldTravel::new);
            *best_nanos = best_nanos.min(nanos);
        }
    }
    println!("| Items | ns a move | Times the first | Allocations |\n|--:|--:|--:|--:|");
    for (count, (nanos, allocations)) in counts.iter().zip(costs) {
        println!("| {count} | {nanos:.0} | {:.2} | {allocations} |", nanos / costs[0].0);
    }
    println!(
        "\nAllocations in the changing scene: {}",
        steady_cost(&Scene::changing(), WorldTravel::new).1
    );
}

/// Returns each method's best score of three rounds, so that a busy moment on the machine cannot
/// make one method look slow.
fn best_of_rounds(round: impl Fn() -> Vec<Option<Score>>) -> Vec<Option<Score>> {
    let faster = |(a, b): (Option<Score>, Option<Score>)| {
        a.zip(b).map(|(a, b)| if a.nanos < b.nanos { a } else { b })
    };
    let mut best = round();
    for _ in 0..2 {
        best = best.into_iter().zip(round()).map(faster).collect();
    }
    best
}
