//! A texture atlas. It packs many pictures into one texture, so that they take one draw call.
//!
//! A picture that does not fit starts a new page, so nothing is ever left out of a frame.
//! Between frames, the pages are replaced by a single one if that can hold what is in use.

use etagere::{AtlasAllocator, size2};
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::texture::FilterMode;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::Art;
use super::font::Glyph;

/// The longest side of a page, if the GPU allows it.
pub const MAX_PAGE_SIDE: u32 = 8192;
/// Transparent pixels between pictures, so that texture filtering never mixes two of them.
const PADDING_PIXELS: u32 = 1;
/// An empty page holds any picture that is this much smaller than it.
const PAGE_MARGIN_PIXELS: u32 = 6;
/// An atlas that fills up within this many frames is too small, and not just full of old pictures.
const WARM_UP_FRAMES: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A picture, at a size in screen pixels.
    Art(Art, u16, u16),
    Glyph(Glyph),
}

/// A picture's location in the atlas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    pub page: usize,
    pub uv: Rect,
    /// The picture's size in screen pixels.
    pub size: Vec2,
    /// The offset from a glyph's origin to its top left corner, in screen pixels.
    pub offset: Vec2,
}

pub struct Atlas {
    pub filter: FilterMode,
    /// There is always at least one page.
    pub pages: Vec<Page>,
    sprites: FxHashMap<Key, Sprite>,
    /// The longest side that a page may have.
    max_side: u32,
    age_frames: u32,
    /// How many pages were in use at the end of the warm-up frames.
    pages_needed: usize,
}

/// One square texture of an atlas.
pub struct Page {
    pub side: u32,
    /// Whether the page's texture still has to be created.
    pub is_new: bool,
    /// The pictures that are not yet copied to the texture, each with its top left corner.
    pub pending_uploads: Vec<((u32, u32), Pixmap)>,
    /// Packs the page, except for the padding along its top and left edges.
    allocator: AtlasAllocator,
    /// How far down the page the allocated rows reach, in pixels.
    used_height: u32,
}

impl Atlas {
    pub fn new(side: u32, max_side: u32, filter: FilterMode) -> Atlas {
        let pages = vec![Page::new(side.min(max_side))];
        Atlas {
            filter,
            pages,
            sprites: FxHashMap::default(),
            max_side,
            age_frames: 0,
            pages_needed: 1,
        }
    }

    /// Empties a full atlas, and enlarges it if it filled up during the warm-up frames.
    /// Call this between frames.
    pub fn rebuild_if_full(&mut self) {
        self.age_frames += 1;
        let is_warming_up = self.age_frames < WARM_UP_FRAMES;
        let first = &self.pages[0];
        if first.side < self.max_side {
            if self.pages.len() > 1 || first.used_height > first.side * 7 / 8 {
                let side = if is_warming_up { first.side * 3 / 2 } else { first.side };
                *self = Atlas::new(side, self.max_side, self.filter);
            }
        } else if is_warming_up {
            // The atlas cannot grow, and emptying it would only cause everything to be repainted.
            self.pages_needed = self.pages.len();
        } else if self.pages.len() > self.pages_needed {
            *self = Atlas::new(self.max_side, self.max_side, self.filter);
        }
    }

    /// Returns the longest side that a picture may have.
    pub fn largest_picture(&self) -> u32 {
        self.max_side - PAGE_MARGIN_PIXELS
    }

    /// Returns the sprite for `key`. Calls `paint` if the picture is not in the atlas yet.
    pub fn sprite(&mut self, key: Key, paint: impl FnOnce() -> Option<(Pixmap, Vec2)>) -> Sprite {
        if let Some(&sprite) = self.sprites.get(&key) {
            return sprite;
        }
        // The sprite is blank only if there is nothing to paint, as for a space, or no page could
        // hold it.
        let sprite =
            paint().and_then(|(picture, offset)| self.add(picture, offset)).unwrap_or_default();
        self.sprites.insert(key, sprite);
        sprite
    }

    fn add(&mut self, picture: Pixmap, offset: Vec2) -> Option<Sprite> {
        let (width, height) = (picture.width(), picture.height());
        let (index, (x, y)) = self.allocate(width, height)?;
        let page = &mut self.pages[index];
        page.pending_uploads.push(((x, y), picture));
        let [x, y, w, h] = [x, y, width, height].map(|pixels| pixels as f32 / page.side as f32);
        let size = vec2(width as f32, height as f32);
        Some(Sprite { page: index, uv: Rect { x, y, w, h }, size, offset })
    }

    /// Reserves space for a picture, on a new page if necessary. Returns the page's index and the
    /// top left corner, or `None` if the picture is larger than a page may be.
    fn allocate(&mut self, width: u32, height: u32) -> Option<(usize, (u32, u32))> {
        for (index, page) in self.pages.iter_mut().enumerate() {
            if let Some(corner) = page.allocate(width, height) {
                return Some((index, corner));
            }
        }
        let side = self.pages[0].side.max(width.max(height) + PAGE_MARGIN_PIXELS);
        let mut page = Page::new(side.min(self.max_side));
        let corner = page.allocate(width, height)?;
        self.pages.push(page);
        Some((self.pages.len() - 1, corner))
    }
}

impl Page {
    fn new(side: u32) -> Page {
        // A new canvas starts with pages of size zero, but `etagere` panics on an empty area.
        let packed_side = side.saturating_sub(PADDING_PIXELS).max(1) as i32;
        Page {
            side,
            is_new: true,
            pending_uploads: Vec::new(),
            allocator: AtlasAllocator::new(size2(packed_side, packed_side)),
            used_height: PADDING_PIXELS,
        }
    }

    /// Reserves space for a picture and for the padding to its right and below it.
    /// Returns the picture's top left corner, or `None` if it does not fit.
    fn allocate(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let padded_size = size2((width + PADDING_PIXELS) as i32, (height + PADDING_PIXELS) as i32);
        let area = self.allocator.allocate(padded_size)?.rectangle;
        self.used_height = self.used_height.max(area.max.y as u32 + PADDING_PIXELS);
        Some((area.min.x as u32 + PADDING_PIXELS, area.min.y as u32 + PADDING_PIXELS))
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
            assert!((PADDING_PIXELS..=SIDE - PADDING_PIXELS - width).contains(&x));
            assert!((PADDING_PIXELS..=SIDE - PADDING_PIXELS - height).contains(&y));
            let size = vec2((width + PADDING_PIXELS) as f32, (height + PADDING_PIXELS) as f32);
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
