//! What `Level::unreachable` says that no ball can reach, no ball does.

use super::random::{random_input, random_level};
use crate::game::units::{px, seconds};
use crate::game::{Difficulty, Event, Game, Input, Mode, Rules};
use crate::level::{Bonus, Brick, Cell, Effect, Level};
use crate::rng::Rng;

#[test]
fn no_brick_that_is_called_unreachable_breaks_in_play() {
    // With no help and no meter, since a strike reaches anything.
    let rules = Rules {
        lives: 99,
        help: None,
        moves: None,
        ..Rules::new(Mode::Campaign, Difficulty::Hard)
    };
    let (mut called_unreachable, mut broken) = (0, 0);
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let level = walled_level(&mut rng);
        let unreachable = level.unreachable();
        called_unreachable += unreachable.len();
        let (mut game, mut input) = (Game::new([level].into(), rules, seed), Input::default());
        while game.steps() < seconds(60) && game.balls().len() < 50 && !game.is_finished() {
            input = random_input(&mut rng, &game, input);
            game.step(&[input]);
            for event in game.events() {
                if let Event::Broke { rect, .. } = event {
                    let scale = game.level().scale;
                    let (column, row) =
                        (rect.x / px(scale.cell_width), rect.y / px(scale.cell_height));
                    let cell = Cell::at(column as i16, row as i16);
                    assert!(!unreachable.contains(&cell), "seed {seed}: {cell:?}");
                    broken += 1;
                }
            }
        }
    }
    assert!(called_unreachable > 1000 && broken > 1000, "{called_unreachable} and {broken}");
}

/// A level with much steel, and mostly without the bonuses that get through walls.
fn walled_level(rng: &mut Rng) -> Level {
    let Level { scale, tiles, .. } = random_level(rng);
    let mut level = Level { scale, tiles, ..Level::default() };
    let powerful = rng.percent(20);
    for tile in level.tiles.values_mut() {
        tile.bonus.take_if(|bonus| match bonus {
            Bonus::Strike | Bonus::Mystery => true,
            Bonus::Timed(Effect::Energy | Effect::Explosive) => !powerful,
            _ => false,
        });
        if tile.brick == Some(Brick::Core) || rng.percent(50) {
            tile.brick = Some(Brick::Steel);
        }
    }
    level
}
