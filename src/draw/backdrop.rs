//! The place behind the field: a hazy sky, and the theme's layers of scenery.
//!
//! It is a mesh of plain, opaque colours, since a full-screen texture or a blend is more than
//! software GL can afford. Only the highest quality adds work for each pixel.

use std::sync::Arc;

use macroquad::math::{Rect, Vec2, vec2};

use super::canvas::Shader;
use super::colours::BAD;
use super::look::Scheme;
use super::scenery::Stage;
use super::{Canvas, Rgba};
use crate::game::{Game, Phase};
use crate::store::Quality;
use crate::theme::Theme;

/// How much of the sky's light is left inside the field.
pub(super) const FIELD_SHADE: f32 = 0.56;
/// The sky has this many cells across and down.
const CELLS: (usize, usize) = (10, 6);
/// Seconds for which new scenery comes out of the sky.
const ARRIVAL: f32 = 0.5;

/// How the play moves the place. Each is from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Stir {
    /// A combo brightens it, and quickens its life.
    joy: f32,
    /// A guardian darkens it and bends what sways, more with each phase.
    dread: f32,
}

impl Stir {
    pub fn of(game: &Game) -> Stir {
        let fight = game
            .fight()
            .filter(|_| game.level().guardian.is_some() && game.phase() != Phase::Dying);
        let is_won = matches!(game.phase(), Phase::Dying | Phase::Cleared | Phase::Won)
            && game.failure().is_none();
        let heat = ((game.multiplier(game.hottest_player()) - 1) as f32 / 9.0).min(1.0);
        Stir {
            joy: if is_won { 1.0 } else { heat },
            dread: fight.map_or(0.0, |fight| {
                0.5 + 0.5 * (fight.phase + 1) as f32 / game.level().phases().len() as f32
            }),
        }
    }
}

#[derive(Default)]
pub struct Backdrop {
    theme: Arc<Theme>,
    /// Seconds since that came.
    age: f32,
    /// These two ease toward what is asked for.
    scheme: Option<Scheme>,
    stir: Stir,
    time: f32,
}

impl Backdrop {
    pub fn is_changing(&self) -> bool {
        self.age < ARRIVAL
    }

    /// Draws the first layer of a frame. `field` is in the units of the page.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        theme: &Arc<Theme>,
        stir: Stir,
        field: Option<Rect>,
        seconds: f32,
    ) {
        let scheme = self.ease_toward(theme, canvas.look.scheme(), stir, seconds);
        if !canvas.look.reduced_motion {
            self.time += seconds * (1.0 + 1.5 * self.stir.joy + self.stir.dread);
        }
        // macroquad has cleared the window to black already.
        if canvas.look.is_stark() {
            return;
        }
        let scale = canvas.view.scale;
        let field = field.map_or(Rect::default(), |field| {
            let (corner, size) = ((field.point() * scale).round(), (field.size() * scale).round());
            Rect::new(corner.x, corner.y, size.x, size.y)
        });
        let stage = Stage {
            screen: canvas.screen,
            field,
            scheme,
            time: self.time,
            opacity: (self.age / ARRIVAL).min(1.0),
            wind: 1.0 + if canvas.look.reduced_motion { 0.0 } else { self.stir.dread },
            glow: 1.0 + 0.5 * self.stir.joy,
        };
        let [near_light, far_light] =
            [scheme.near_haze, scheme.far_haze].map(|haze| haze.0.truncate());
        let shader = match canvas.look.quality {
            Quality::High => Shader::Aurora { time: self.time, near_light, far_light },
            Quality::Medium | Quality::Low => Shader::Flat,
        };
        let cell = canvas.screen / vec2(CELLS.0 as f32, CELLS.1 as f32);
        let cells = (0..CELLS.0 * CELLS.1).map(|index| {
            let first = vec2((index % CELLS.0) as f32, (index / CELLS.0) as f32);
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|corner| ((first + corner) * cell).round())
                .map(|at| (at, stage.sky(at)))
        });
        stage.mesh(canvas, shader, cells);
        for (index, layer) in theme.layers.iter().enumerate() {
            stage.draw(canvas, layer, index as u64, shader);
        }
    }

    fn ease_toward(
        &mut self,
        theme: &Arc<Theme>,
        goal: Scheme,
        stir: Stir,
        seconds: f32,
    ) -> Scheme {
        self.age = if Arc::ptr_eq(&self.theme, theme) { self.age + seconds } else { 0.0 };
        self.theme = theme.clone();
        let slowly = |now: f32, goal: f32| now + (goal - now) * (seconds * 1.2).min(1.0);
        self.stir = Stir {
            joy: slowly(self.stir.joy, stir.joy),
            dread: slowly(self.stir.dread, stir.dread),
        };
        let (now, Stir { joy, dread }) = (self.scheme.unwrap_or(goal), self.stir);
        let step = |colour: fn(&Scheme) -> Rgba| {
            colour(&now).mix(colour(&goal), if self.age < ARRIVAL { seconds * 9.0 } else { 1.0 })
        };
        let eased = Scheme {
            sky_top: step(|s| s.sky_top),
            sky_bottom: step(|s| s.sky_bottom),
            near_haze: step(|s| s.near_haze),
            far_haze: step(|s| s.far_haze),
            ..goal
        };
        self.scheme = Some(eased);
        Scheme {
            sky_top: eased.sky_top.lit(1.0 - 0.45 * dread),
            near_haze: eased.near_haze.lit(1.0 + 0.7 * joy),
            far_haze: eased.far_haze.mix(BAD, 0.8 * dread).lit(1.0 + 0.6 * joy.max(dread)),
            ..eased
        }
    }
}
