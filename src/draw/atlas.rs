//! One texture that holds many pictures, so that they take one draw call.
//!
//! A picture that does not fit starts a further page, so nothing is ever left out of a frame.
//! Between frames, the pages are replaced by a single one if that can hold what is in use.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::texture::FilterMode;
use tiny_skia::Pixmap;

use super::Art;
use super::font::Glyph;

/// The longest side of a page, on a GPU that allows it.
pub const LARGEST_PAGE: u32 = 8192;
/// Clear pixels between pictures, so that filtering never mixes two.
const GUTTER: u32 = 1;
/// An empty page holds any picture that is this much smaller than it.
const MARGIN: u32 = 6;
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
    pub page: usize,
    pub uv: Rect,
    /// In screen pixels.
    pub size: Vec2,
    /// From a glyph's origin to its top left corner, in screen pixels.
    pub offset: Vec2,
}

pub struct Atlas {
    pub filter: FilterMode,
    /// There is always at least one.
    pub pages: Vec<Page>,
    sprites: HashMap<Key, Sprite>,
    /// The longest side that a page may have.
    limit: u32,
    frames: u32,
    /// How many pages it had filled at once, in its first frames.
    pages_needed: usize,
}

/// One texture.
pub struct Page {
    pub side: u32,
    /// Its texture has yet to be made.
    pub is_new: bool,
    /// The pictures that its texture lacks, each with its top left corner.
    pub painted: Vec<((u32, u32), Pixmap)>,
    /// Packs the page, except for the padding along its top and left edges.
    allocator: AtlasAllocator,
    /// How far down the page the allocated rows reach, in pixels.
    used_height: u32,
}

impl Atlas {
    pub fn new(side: u32, limit: u32, filter: FilterMode) -> Atlas {
        let pages = vec![Page::new(side.min(limit))];
        Atlas { filter, pages, sprites: HashMap::new(), limit, frames: 0, pages_needed: 1 }
    }

    /// Call between frames. A full atlas is emptied, and grows if it filled up at once.
    pub fn tidy(&mut self) {
        self.frames += 1;
        let is_at_once = self.frames < AT_ONCE;
        let first = &self.pages[0];
        if first.side < self.limit {
            if self.pages.len() > 1 || first.used_height > first.side * 7 / 8 {
                let side = if is_at_once { first.side * 3 / 2 } else { first.side };
                *self = Atlas::new(side, self.limit, self.filter);
            }
        } else if is_at_once {
            // It cannot grow, and emptying it would only have everything painted again.
            self.pages_needed = self.pages.len();
        } else if self.pages.len() > self.pages_needed {
            *self = Atlas::new(self.limit, self.limit, self.filter);
        }
    }

    /// The longest side that a picture may have.
    pub fn largest_picture(&self) -> u32 {
        self.limit - MARGIN
    }

    /// The picture for `key`, painted now if it is not yet here.
    pub fn sprite(&mut self, key: Key, paint: impl FnOnce() -> Option<(Pixmap, Vec2)>) -> Sprite {
        if let Some(&sprite) = self.sprites.get(&key) {
            return sprite;
        }
        // It is blank only if no page could ever show it, as for a space.
        let sprite =
            paint().and_then(|(picture, offset)| self.add(picture, offset)).unwrap_or_default();
        self.sprites.insert(key, sprite);
        sprite
    }

    fn add(&mut self, picture: Pixmap, offset: Vec2) -> Option<Sprite> {
        let (width, height) = (picture.width(), picture.height());
        let (index, (x, y)) = self.make_room(width, height)?;
        let page = &mut self.pages[index];
        page.painted.push(((x, y), picture));
        let [x, y, w, h] = [x, y, width, height].map(|pixels| pixels as f32 / page.side as f32);
        let size = vec2(width as f32, height as f32);
        Some(Sprite { page: index, uv: Rect { x, y, w, h }, size, offset })
    }

    /// Returns a page's index and a corner in that page, unless the picture is over the limit.
    fn make_room(&mut self, width: u32, height: u32) -> Option<(usize, (u32, u32))> {
        for (index, page) in self.pages.iter_mut().enumerate() {
            if let Some(corner) = page.allocate(width, height) {
                return Some((index, corner));
            }
        }
        let side = self.pages[0].side.max(width.max(height) + MARGIN);
        let mut page = Page::new(side.min(self.limit));
        let corner = page.allocate(width, height)?;
        self.pages.push(page);
        Some((self.pages.len() - 1, corner))
    }
}

impl Page {
    fn new(side: u32) -> Page {
        // A new canvas starts with pages of size zero, but `etagere` panics on an empty area.
        let packed_side = side.saturating_sub(GUTTER).max(1) as i32;
        Page {
            side,
            is_new: true,
            painted: Vec::new(),
            allocator: AtlasAllocator::new(size2(packed_side, packed_side)),
            used_height: GUTTER,
        }
    }

    /// Reserves space for a picture and for the padding to its right and below it.
    /// Returns the picture's top left corner, or `None` if it does not fit.
    fn allocate(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let padded_size = size2((width + GUTTER) as i32, (height + GUTTER) as i32);
        let area = self.allocator.allocate(padded_size)?.rectangle;
        self.used_height = self.used_height.max(area.max.y as u32 + GUTTER);
        Some((area.min.x as u32 + GUTTER, area.min.y as u32 + GUTTER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_are_padded_from_each_other_and_from_the_edges_of_the_page() {
        const SIDE: u32 = 128;
        let mut page = Page::new(SIDE);
        let mut padded_areas: Vec<Rect> = Vec::new();
        for index in 0..200 {
            let (width, height) = (1 + index * 7 % 23, 1 + index * 5 % 19);
            let Some((x, y)) = page.allocate(width, height) else { continue };
            assert!(x >= GUTTER && x + width + GUTTER <= SIDE);
            assert!(y >= GUTTER && y + height + GUTTER <= SIDE);
            let size = vec2((width + GUTTER) as f32, (height + GUTTER) as f32);
            // `Rect::overlaps` counts rectangles that only touch, so shrink this one a little.
            let area = Rect::new(x as f32, y as f32, size.x - 0.5, size.y - 0.5);
            assert!(padded_areas.iter().all(|other| !other.overlaps(&area)));
            padded_areas.push(area);
        }
        assert!(padded_areas.len() > 20);
    }

    #[test]
    fn the_largest_picture_fits_even_if_the_first_page_is_smaller() {
        for first_side in [0, 64, 256] {
            let mut atlas = Atlas::new(first_side, 256, FilterMode::Linear);
            let side = atlas.largest_picture();
            assert!(atlas.add(Pixmap::new(side, side).unwrap(), Vec2::ZERO).is_some());
            assert!(atlas.pages.iter().all(|page| page.side <= 256));
        }
    }
}
