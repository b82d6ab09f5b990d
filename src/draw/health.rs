//! The bar on the field's top edge: a guardian's health, or how far a goal has got.

use macroquad::math::{Rect, vec2};

use super::colours::{BAD, GOLD, face_colour};
use super::{Canvas, Rgba, TextStyle, Vfx};
use crate::game::Game;
use crate::language::tr;
use crate::level::Count;

const HEIGHT: f32 = 17.0;

/// It has a piece for each phase.
pub fn health_bar(canvas: &mut Canvas, game: &Game, vfx: &Vfx, field: Rect) {
    let (level, Some(fight)) = (game.level(), game.fight()) else { return };
    let left = |phase: usize| match level.phases()[phase] {
        whole if phase == fight.phase => f32::from(fight.health) / f32::from(whole),
        _ if phase > fight.phase => 1.0,
        _ => 0.0,
    };
    let phases = 0..level.phases().len();
    let (name, colour, parts): (_, _, Vec<f32>) = match (&level.guardian, &level.goal) {
        (Some(guardian), _) => {
            let colour = face_colour(guardian.face).paler(0.7 * vfx.guardian_pain());
            (
                level.shown(&guardian.name).to_uppercase(),
                colour,
                phases.rev().map(|phase| left(phase) * vfx.arrival()).collect(),
            )
        }
        (None, Some(goal)) => {
            let what = match goal.counts {
                Count::Bricks => tr("BRICKS"),
                Count::Lit => tr("LIGHTS"),
                Count::Enemies => tr("ENEMIES"),
                Count::Ceiling => tr("WALLS"),
            };
            let (done, all) = game.goal_progress();
            (
                format!("{what}  {done} / {all}"),
                GOLD,
                phases.map(|phase| 1.0 - left(phase)).collect(),
            )
        }
        (None, None) => return,
    };
    let plate = Rect::new(field.x + 10.0, field.y - HEIGHT - 1.0, field.w - 20.0, HEIGHT);
    let (y, label) = (plate.center().y, TextStyle::label().within(plate.w / 2.2));
    canvas.rounded(plate, HEIGHT, canvas.look.card());
    let name_width = canvas.text(&name, vec2(plate.x + 10.0, y), label.colour(colour.paler(0.6)));
    let start = plate.x + 22.0 + name_width;
    let mut end = plate.right() - 4.0;
    if let Some(crowd) = level.goal.as_ref().and_then(|goal| goal.crowd) {
        let room = u32::from(crowd).saturating_sub(game.bricks().left());
        let ink = if room <= 3 { BAD.paler(0.3) } else { canvas.look.quiet() };
        let words = tr!("ROOM FOR {0}", room);
        end -= 14.0 + canvas.text(&words, vec2(end - 6.0, y), label.colour(ink).right());
    }
    let width = (end - start) / parts.len() as f32;
    for (place, part) in parts.into_iter().enumerate() {
        let piece = Rect::new(start + place as f32 * width, y - 3.5, width - 4.0, 7.0);
        canvas.rounded(piece, 3.5, Rgba::WHITE.faded(0.14));
        if part > 0.0 {
            canvas.rounded(Rect { w: (piece.w * part).max(piece.h), ..piece }, 3.5, colour);
        }
    }
}
