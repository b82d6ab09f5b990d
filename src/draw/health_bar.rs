//! The bar on the field's top edge, which shows a guardian's health or the progress toward a goal.

use macroquad::math::{Rect, vec2};

use super::colours::{BAD, GOLD};
use super::field::FRAME_WIDTH;
use super::guardian::guardian_colour;
use super::{Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, centred};
use crate::game::Game;
use crate::language::tr;
use crate::level::GoalKind;

const HEIGHT: f32 = 17.0;

/// Draws the bar, with one segment for each phase.
pub fn health_bar(canvas: &mut Canvas, game: &Game, vfx: &Vfx, field: Rect) {
    let level = game.level();
    let Some(objective) = game.objective() else { return };
    let fraction_left = |phase: usize| {
        if phase == objective.phase {
            f32::from(objective.left()) / f32::from(level.phases()[phase])
        } else if phase > objective.phase {
            1.0
        } else {
            0.0
        }
    };
    let phases = 0..level.phases().len();
    let (name, colour, fractions): (_, _, Vec<f32>) = match (&level.guardian, &level.goal) {
        (Some(guardian), _) => {
            let colour = guardian_colour(level).paler(0.7 * vfx.guardian_hit_pulse());
            (
                level.translate(&guardian.name).to_uppercase(),
                colour,
                phases.rev().map(|phase| fraction_left(phase) * vfx.entrance_progress()).collect(),
            )
        }
        (None, Some(goal)) => {
            let what = match goal.counts {
                GoalKind::Bricks => tr("BRICKS"),
                GoalKind::Lit => tr("LIGHTS"),
                GoalKind::Enemies => tr("ENEMIES"),
                GoalKind::Ceiling => tr("WALLS"),
            };
            let (done, all) = game.objective_progress();
            (
                format!("{what}  {done} / {all}"),
                GOLD,
                phases.map(|phase| 1.0 - fraction_left(phase)).collect(),
            )
        }
        (None, None) => return,
    };
    let plate = Rect::new(field.x, field.y - HEIGHT - 1.0, field.w, HEIGHT);
    // The bar's background is wide enough to cover the top of the field's frame.
    let frame_width = FRAME_WIDTH * field.w / FIELD_SIZE.x;
    let background = centred(plate.center(), plate.size() + vec2(2.0 * frame_width, 2.0));
    let y = plate.center().y;
    let label = TextStyle::label().within(plate.w / 2.2);
    canvas.rounded(background, 4.0, canvas.style.card_colour());
    canvas.outline(background, 4.0, 1.0, canvas.style.accent().faded(0.6));
    let name_width = canvas.text(&name, vec2(plate.x + 10.0, y), label.colour(colour.paler(0.6)));
    let start = plate.x + 22.0 + name_width;
    let mut end = plate.right() - 4.0;
    if let Some(crowd) = level.goal.as_ref().and_then(|goal| goal.crowd) {
        let room = u32::from(crowd).saturating_sub(game.bricks().left());
        let text_colour = if room <= 3 { BAD.paler(0.3) } else { canvas.style.muted_colour() };
        let text = tr!("BRICKS TO SPARE: {0}", room);
        end -= 14.0 + canvas.text(&text, vec2(end - 6.0, y), label.colour(text_colour).right());
    }
    let width = (end - start) / fractions.len() as f32;
    for (index, fraction) in fractions.into_iter().enumerate() {
        let segment = Rect::new(start + index as f32 * width, y - 3.5, width - 4.0, 7.0);
        canvas.rounded(segment, 3.5, Rgba::WHITE.faded(0.14));
        if fraction > 0.0 {
            canvas.rounded(
                Rect { w: (segment.w * fraction).max(segment.h), ..segment },
                3.5,
                colour,
            );
        }
    }
}
