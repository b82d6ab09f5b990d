//! The backdrop behind the field: a hazy sky and the theme's layers of scenery.
//!
//! The backdrop is a mesh of opaque vertex colours, because a full-screen texture or blend is too
//! slow in software GL. Only the highest quality setting computes an effect for each pixel.

use std::sync::Arc;

use macroquad::math::Rect;

use super::canvas::Shader;
use super::colours::BAD;
use super::render_style::ColourScheme;
use super::scenery::{SceneryFrame, Shade, Sky};
use super::{Canvas, FIELD_SIZE, Quality, Rgba, festivity};
use crate::game::{Game, Phase};
use crate::level::theme::{Layer, Theme};

/// The backdrop's brightness behind the field and behind text, as a fraction of its brightness elsewhere.
const SHADED_BRIGHTNESS: f32 = 0.56;
/// The highest luma behind text, and behind most fields.
pub(super) const DARK_LUMA: f32 = 0.135;
/// The highest luma behind the field of a bright theme, where bricks have outlines.
pub(super) const BRIGHT_LUMA: f32 = 0.38;
/// How much of the scenery shows behind text.
const TEXT_CONTRAST: f32 = 0.4;
/// How long a new theme's scenery takes to fade in.
const FADE_IN_SECONDS: f32 = 0.5;

/// Returns the brightness at which to draw a sky of this luma, behind the field or behind text.
pub(super) fn brightness(luma: f32, max_luma: f32) -> f32 {
    let usual = if max_luma > DARK_LUMA { 1.0 } else { SHADED_BRIGHTNESS };
    (max_luma / luma).min(usual)
}

/// How strongly the backdrop reacts to the game. Each value is from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct BackdropMotion {
    /// Rises with the combo. It makes the backdrop brighter and its animation faster.
    excitement: f32,
    /// Rises with each phase of a guardian fight. It darkens the sky and strengthens the wind.
    danger: f32,
}

impl BackdropMotion {
    pub fn of(game: &Game) -> BackdropMotion {
        let objective = game
            .objective()
            .filter(|_| game.level().guardian.is_some() && game.phase() != Phase::Dying);
        let is_won = matches!(game.phase(), Phase::Dying | Phase::Cleared | Phase::Won)
            && game.failure().is_none();
        let combo_level = ((game.multiplier(game.combo_leader()) - 1) as f32 / 9.0).min(1.0);
        BackdropMotion {
            excitement: if is_won { 1.0 } else { combo_level },
            danger: objective.map_or(0.0, |objective| {
                0.5 + 0.5 * (objective.phase + 1) as f32 / game.level().phases().len() as f32
            }),
        }
    }
}

/// What a backdrop shows. Areas are in page units.
pub struct Scenery<'a> {
    pub theme: &'a Arc<Theme>,
    /// The level's number within its chapter, from 1 to [`Theme::LEVELS`].
    pub level: u8,
    /// Whether a bonus round's decoration replaces the theme.
    pub is_festive: bool,
    /// The longer side of a brick, in field pixels.
    pub brick_size: f32,
    pub motion: BackdropMotion,
    pub field: Option<Rect>,
    /// The scenery is faint here, except where this overlaps the field.
    pub text_area: Option<Rect>,
    /// The side panel, which has a plain colour behind it.
    pub panel: Option<Rect>,
}

impl<'a> Scenery<'a> {
    pub fn behind_text(theme: &'a Arc<Theme>, page: Rect) -> Scenery<'a> {
        Scenery {
            theme,
            level: 1,
            is_festive: false,
            brick_size: 0.0,
            motion: BackdropMotion::default(),
            field: None,
            text_area: Some(page),
            panel: None,
        }
    }

    /// The caller fills in the areas.
    pub fn of(theme: &'a Arc<Theme>, level: u8, game: &Game) -> Scenery<'a> {
        let scale = game.level().scale;
        Scenery {
            theme,
            level,
            is_festive: game.level().is_bonus,
            brick_size: scale.cell_width.max(scale.cell_height) as f32,
            motion: BackdropMotion::of(game),
            field: None,
            text_area: None,
            panel: None,
        }
    }

    /// Returns each area in screen pixels, with the shade that it needs under a sky of this luma.
    fn shaded_areas(&self, canvas: &Canvas, luma: f32) -> Vec<(Rect, Shade)> {
        // Tiny bricks are drawn without the outlines that they would need on a bright field.
        let has_tiny_bricks = self
            .field
            .is_some_and(|field| canvas.is_tiny(self.brick_size * field.w / FIELD_SIZE.x));
        let may_be_bright = canvas.style.has_bright_field && !has_tiny_bricks && !self.is_festive;
        let areas = [
            (self.field, if may_be_bright { BRIGHT_LUMA } else { DARK_LUMA }, 1.0),
            (self.panel, DARK_LUMA, 0.0),
            (self.text_area, DARK_LUMA, TEXT_CONTRAST),
        ];
        let shaded = areas.into_iter().filter_map(|(area, max_luma, contrast)| {
            let corner = (area?.point() * canvas.view.scale).round();
            let size = (area?.size() * canvas.view.scale).round();
            let shade = Shade { brightness: brightness(luma, max_luma), contrast };
            Some((Rect::new(corner.x, corner.y, size.x, size.y), shade))
        });
        shaded.collect()
    }
}

#[derive(Default)]
pub struct Backdrop {
    theme: Arc<Theme>,
    level: u8,
    /// Seconds since the scenery last changed.
    age: f32,
    /// The current colours, which ease toward the theme's.
    scheme: Option<ColourScheme>,
    /// The current motion, which eases toward the value given to `draw`.
    motion: BackdropMotion,
    time: f32,
}

impl Backdrop {
    pub fn is_changing(&self) -> bool {
        self.age < FADE_IN_SECONDS
    }

    /// Draws the first layer of a frame.
    pub fn draw(&mut self, canvas: &mut Canvas, wanted: &Scenery, seconds: f32) {
        let scheme = self.ease_toward(wanted, seconds);
        if !canvas.style.options.reduced_motion {
            self.time += seconds * (1.0 + 1.5 * self.motion.excitement + self.motion.danger);
        }
        // The clear colour is already black.
        if canvas.style.has_black_backdrop() {
            return;
        }
        let scheme = if wanted.is_festive { festivity::COLOURS.into() } else { scheme };
        let mut scenery = SceneryFrame {
            screen: canvas.screen,
            shaded: wanted.shaded_areas(canvas, scheme.luma()),
            covered: Vec::new(),
            sky: Sky::new(scheme),
            time: self.time,
            opacity: (self.age / FADE_IN_SECONDS).min(1.0),
            wind: 1.0 + if canvas.style.options.reduced_motion { 0.0 } else { self.motion.danger },
            glow: 1.0 + 0.5 * self.motion.excitement,
        };
        scenery.clear(canvas);
        if wanted.is_festive {
            let field = wanted.field.unwrap_or(canvas.page());
            return festivity::draw_sunburst(canvas, &scenery, field.center() * canvas.view.scale);
        }
        let [near_light, far_light] =
            [scheme.near_haze, scheme.far_haze].map(|haze| haze.0.truncate());
        let shader = match canvas.style.quality {
            Quality::High => Shader::Aurora { time: self.time, near_light, far_light },
            Quality::Medium | Quality::Low => Shader::Flat,
        };
        let layers = &wanted.theme.layers;
        let is_shown = |layer: &&Layer| layer.is_in_level(wanted.level);
        scenery.skip_what_is_behind(layers.iter().filter(is_shown));
        scenery.draw_sky(canvas, shader);
        for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| is_shown(layer)) {
            scenery.skip_what_is_behind(layers[index + 1..].iter().filter(is_shown));
            scenery.draw(canvas, layer, index as u64 + (u64::from(wanted.level) << 8), shader);
        }
    }

    /// Moves the colours and the motion toward their targets. Returns the colours for this frame.
    fn ease_toward(
        &mut self,
        &Scenery { theme, level, motion, .. }: &Scenery,
        seconds: f32,
    ) -> ColourScheme {
        let target = ColourScheme::at_level(theme, level);
        let is_same = Arc::ptr_eq(&self.theme, theme) && self.level == level;
        self.age = if is_same { self.age + seconds } else { 0.0 };
        self.theme = theme.clone();
        self.level = level;
        let approach = |now: f32, target: f32| now + (target - now) * (seconds * 1.2).min(1.0);
        self.motion = BackdropMotion {
            excitement: approach(self.motion.excitement, motion.excitement),
            danger: approach(self.motion.danger, motion.danger),
        };
        let now = self.scheme.unwrap_or(target);
        let BackdropMotion { excitement, danger } = self.motion;
        let step = |colour: fn(&ColourScheme) -> Rgba| {
            colour(&now)
                .mix(colour(&target), if self.age < FADE_IN_SECONDS { seconds * 9.0 } else { 1.0 })
        };
        let eased = ColourScheme {
            sky_top: step(|s| s.sky_top),
            sky_bottom: step(|s| s.sky_bottom),
            near_haze: step(|s| s.near_haze),
            far_haze: step(|s| s.far_haze),
            ..target
        };
        self.scheme = Some(eased);
        ColourScheme {
            sky_top: eased.sky_top.with_brightness(1.0 - 0.45 * danger),
            near_haze: eased.near_haze.with_brightness(1.0 + 0.7 * excitement),
            far_haze: eased
                .far_haze
                .mix(BAD, 0.8 * danger)
                .with_brightness(1.0 + 0.6 * excitement.max(danger)),
            ..eased
        }
    }
}
