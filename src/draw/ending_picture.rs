//! The pictures of the ending, which `assets/endings.toml` composes from figures.

use std::collections::HashMap;
use std::sync::LazyLock;

use macroquad::math::{Rect, Vec2, vec2};
use serde::Deserialize;

use super::figure::{Mood, draw_eyes};
use super::{Art, Canvas, Rgba, centred, portrait, random_fraction};
use crate::level::Level;
use crate::rng::Rng;

/// The size of a picture, in its own units.
const SIZE: Vec2 = vec2(620.0, 240.0);

static PICTURES: LazyLock<HashMap<String, Picture>> =
    LazyLock::new(|| crate::assets::parse_built_in(include_str!("../../assets/endings.toml")));

/// Colours are 0xRRGGBB.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Picture {
    /// The sky's colours at the top and at the bottom.
    sky: [u32; 2],
    #[serde(default)]
    stars: u32,
    /// From back to front.
    items: Vec<Item>,
}

/// A figure, or a soft light if no figure is named.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    figure: Option<String>,
    /// Multiplies the figure's colours, or gives the light its colour.
    tint: Option<u32>,
    /// The centre.
    at: [f32; 2],
    /// A negative width mirrors the figure.
    size: [f32; 2],
    /// A clockwise rotation.
    #[serde(default)]
    degrees: f32,
}

/// Draws the picture for a level's page of the ending, as large as fits in `room`. A guardian that
/// has no picture is shown asleep.
pub fn ending_picture(canvas: &mut Canvas, level: &Level, room: Rect) {
    let name = level.guardian.as_ref().map(|guardian| &guardian.name);
    let Some(picture) = name.and_then(|name| PICTURES.get(name)) else {
        return portrait(canvas, level, Mood::Asleep, room);
    };
    let area = centred(room.center(), SIZE * (room.size() / SIZE).min_element());
    let view = canvas.view.fitting(centred(SIZE / 2.0, SIZE), area);
    canvas.clipped(area, |canvas| canvas.within(view, |canvas| picture.draw(canvas)));
    canvas.outline(area, 2.0, 2.0, canvas.style.accent());
}

impl Picture {
    fn draw(&'static self, canvas: &mut Canvas) {
        let [top, bottom] = self.sky.map(Rgba::hex);
        canvas.gradient(Rect::new(0.0, 0.0, SIZE.x, SIZE.y), top, bottom);
        let mut rng = Rng::new(0);
        for _ in 0..self.stars {
            let [x, y, size] = [(); 3].map(|()| random_fraction(&mut rng));
            let star = centred(SIZE * vec2(x, 0.6 * y), Vec2::splat(2.0 + 5.0 * size * size));
            canvas.art(Art::Star, star, Rgba::WHITE.faded(1.0 - 0.8 * y));
        }
        for item in &self.items {
            item.draw(canvas);
        }
    }
}

impl Item {
    fn draw(&'static self, canvas: &mut Canvas) {
        let area = centred(self.at.into(), self.size.into());
        let tint = self.tint.map_or(Rgba::WHITE, Rgba::hex);
        let (art, colour) = match &self.figure {
            Some(name) => (Art::Figure(name, 0), tint),
            None => (Art::Glow, tint.additive(1.0)),
        };
        // Large items have little detail, so they are painted smaller and then stretched.
        let sprite = canvas.sprite(art, area.size().abs().min(SIZE / 2.0));
        if self.degrees == 0.0 {
            canvas.stretch(sprite, area, colour);
        } else {
            let half_length = Vec2::from_angle(self.degrees.to_radians()) * area.w / 2.0;
            canvas.draw_rotated(sprite, area.center(), half_length, area.h, colour);
        }
        if let Some(name) = &self.figure {
            draw_eyes(canvas, name, area, Mood::Asleep);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::builtin;

    #[test]
    fn each_ending_of_the_campaign_has_a_picture_whose_figures_can_be_painted() {
        let levels = builtin::campaign().levels;
        let endings: Vec<_> = levels.iter().filter(|level| !level.ending.is_empty()).collect();
        assert_eq!(endings.len(), PICTURES.len());
        for level in endings {
            let picture = &PICTURES[&level.guardian.as_ref().unwrap().name];
            for name in picture.items.iter().filter_map(|item| item.figure.as_deref()) {
                assert!(Art::Figure(name, 0).paint(20, 20).is_some(), "{name}");
            }
        }
    }
}
