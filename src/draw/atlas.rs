//! One texture that holds many pictures, so that they take one draw call.

use std::collections::HashMap;

use macroquad::math::{Rect, Vec2, vec2};
use macroquad::texture::FilterMode;
use tiny_skia::Pixmap;

use super::Art;
use super::font::Glyph;

const LARGEST: u32 = 8192;
/// Clear pixels between pictures, so that filtering never mixes two.
const GUTTER: u32 = 1;
/// An atlas that fills up within this many frames is too small, and not just cluttered.
const AT_ONCE: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A picture, at a size in screen pixels.
    Art(Art, u16, u16),
    Glyph(Glyph),
}

/// A picture's place in the atlas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    pub uv: Rect,
    /// In screen pixels.
    pub size: Vec2,
    /// From a glyph's origin to its top left corner, in screen pixels.
    pub offset: Vec2,
}

/// A row of pictures of about one height.
struct Shelf {
    top: u32,
    height: u32,
    used: u32,
}

pub struct Atlas {
    pub filter: FilterMode,
    pub side: u32,
    /// Its texture has yet to be made.
    pub is_new: bool,
    /// The pictures that its texture lacks, each with its top left corner.
    pub painted: Vec<((u32, u32), Pixmap)>,
    shelves: Vec<Shelf>,
    sprites: HashMap<Key, Sprite>,
    /// Something did not fit, and was left out of this frame.
    overflowed: bool,
    frames: u32,
}

impl Atlas {
    pub fn new(side: u32, filter: FilterMode) -> Atlas {
        let side = side.min(LARGEST);
        Atlas {
            is_new: true,
            painted: Vec::new(),
            filter,
            side,
            shelves: Vec::new(),
            sprites: HashMap::new(),
            overflowed: false,
            frames: 0,
        }
    }

    /// Call between frames. A full atlas is emptied, and grows if it filled up at once.
    pub fn tidy(&mut self) {
        self.frames += 1;
        let top = self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height);
        let is_nearly_full = top > self.side * 7 / 8 && self.side < LARGEST;
        if self.overflowed || is_nearly_full {
            let side = if self.frames < AT_ONCE { self.side * 3 / 2 } else { self.side };
            *self = Atlas::new(side, self.filter);
        }
    }

    /// The picture for `key`, painted now if it is not yet here.
    pub fn sprite(&mut self, key: Key, paint: impl FnOnce() -> Option<(Pixmap, Vec2)>) -> Sprite {
        if let Some(&sprite) = self.sprites.get(&key) {
            return sprite;
        }
        let sprite =
            paint().and_then(|(picture, offset)| self.add(picture, offset)).unwrap_or_default();
        self.sprites.insert(key, sprite);
        sprite
    }

    fn add(&mut self, picture: Pixmap, offset: Vec2) -> Option<Sprite> {
        let (width, height) = (picture.width(), picture.height());
        let Some((x, y)) = self.find_room(width + GUTTER, height + GUTTER) else {
            self.overflowed = self.side < LARGEST || self.frames > AT_ONCE;
            return None;
        };
        self.painted.push(((x, y), picture));
        let [x, y, w, h] = [x, y, width, height].map(|pixels| pixels as f32 / self.side as f32);
        Some(Sprite { uv: Rect { x, y, w, h }, size: vec2(width as f32, height as f32), offset })
    }

    fn find_room(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let suits = |shelf: &Shelf| {
            (height..=height * 3 / 2 + 4).contains(&shelf.height) && shelf.used + width <= self.side
        };
        let index = self.shelves.iter().position(suits).unwrap_or(self.shelves.len());
        if index == self.shelves.len() {
            let top = self.shelves.last().map_or(GUTTER, |shelf| shelf.top + shelf.height);
            let height = height.next_multiple_of(4);
            if top + height > self.side || GUTTER + width > self.side {
                return None;
            }
            self.shelves.push(Shelf { top, height, used: GUTTER });
        }
        let shelf = &mut self.shelves[index];
        shelf.used += width;
        Some((shelf.used - width, shelf.top))
    }
}
