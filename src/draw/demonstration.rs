//! Plays a demonstration in a small picture, over and over. With reduced motion, it is a still.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::TEXT;
use super::{Canvas, Keycap, RenderStyle, Rgba, Vfx, View, field, in_pixels};
use crate::autoplay::demonstration::DEMONSTRATION_AREA;
use crate::autoplay::{Demonstration, Technique};
use crate::game::units::STEPS_PER_SECOND;
use crate::game::{Game, Style};

/// The ball's path is marked with a dot every this many steps.
const STEPS_PER_DOT: usize = 7;
/// How long a button stays lit after it was pressed, so that a short press can be seen.
const PRESS_SECONDS: f32 = 0.45;

pub struct DemonstrationPlayer {
    demonstration: Demonstration,
    game: Game,
    vfx: Vfx,
    /// The time since the demonstration last started.
    seconds: f32,
    /// Where the ball has been, in field pixels.
    path: Vec<Vec2>,
    pressed_at: Option<f32>,
}

impl DemonstrationPlayer {
    /// The picture's width divided by its height.
    pub const ASPECT: f32 = DEMONSTRATION_AREA.w as f32 / DEMONSTRATION_AREA.h as f32;

    pub fn new(demonstration: Demonstration, style: RenderStyle) -> DemonstrationPlayer {
        let mut vfx = Vfx::new(style);
        vfx.skip_entrance();
        let game = demonstration.start.clone();
        DemonstrationPlayer {
            demonstration,
            game,
            vfx,
            seconds: 0.0,
            path: Vec::new(),
            pressed_at: None,
        }
    }

    pub fn technique(&self) -> Technique {
        self.demonstration.technique
    }

    /// Advances by `seconds` and draws the picture. `key` is shown while the move's button is down.
    pub fn show(&mut self, canvas: &mut Canvas, seconds: f32, key: &Keycap, area: Rect) {
        self.advance(seconds, canvas.style);
        let stage = in_pixels(DEMONSTRATION_AREA);
        let scale = canvas.view.scale * area.w / stage.w;
        let origin = canvas.view.to_screen(area.point()) - stage.point() * scale;
        let line_count = canvas.lines.len();
        let game_style = std::mem::replace(&mut canvas.style.game_style, Style::Modern);
        canvas.rounded(area, 4.0, Rgba::BLACK.faded(0.55));
        canvas.clipped(area, |canvas| {
            canvas.within(View { origin, scale }, |canvas| {
                for &dot in &self.path {
                    canvas.dot(dot, 4.0, TEXT.faded(0.45));
                }
                field(canvas, &self.game, &self.vfx, 0.0);
            });
            let is_pressed =
                self.pressed_at.is_some_and(|time| self.seconds - time < PRESS_SECONDS);
            if is_pressed && !key.is_blank() {
                let at = vec2(area.right() - canvas.keycap_width(key) - 4.0, area.bottom() - 44.0);
                canvas.keycap(key, at);
            }
        });
        canvas.outline(area, 4.0, 1.0, canvas.style.accent().faded(0.4));
        canvas.style.game_style = game_style;
        // The text in the picture is decoration, so screen readers do not get it.
        canvas.lines.truncate(line_count);
    }

    fn advance(&mut self, seconds: f32, style: RenderStyle) {
        let steps = if style.options.reduced_motion {
            // The still shows the path up to the last moment before the event.
            self.demonstration.steps_to_event - 1
        } else {
            self.seconds += seconds;
            self.vfx.advance(seconds, &self.game, style);
            (self.seconds * STEPS_PER_SECOND as f32) as usize
        };
        if steps > self.demonstration.inputs.len() || steps < self.game.steps() as usize {
            *self = DemonstrationPlayer::new(self.demonstration.clone(), style);
            return;
        }
        for index in self.game.steps() as usize..steps {
            let input = self.demonstration.inputs[index];
            self.game.step(&[input]);
            if !style.options.reduced_motion {
                self.vfx.react(&self.game);
            }
            if input.fire || input.swerve {
                self.pressed_at = Some(self.seconds);
            }
            if index % STEPS_PER_DOT == 0 {
                self.path.extend(
                    self.game.main_balls().next().map(|ball| in_pixels(ball.rect).center()),
                );
            }
        }
    }
}
