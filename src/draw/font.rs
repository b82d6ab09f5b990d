//! The typeface: glyph outlines, widths and kerning.

use std::collections::HashMap;

use macroquad::math::{Vec2, vec2};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// Glyphs are painted at this many horizontal offsets within a pixel, to keep small text evenly
/// spaced.
pub const SUBPIXEL_POSITIONS: u8 = 3;
/// Extra width for each space, because the font's own space is too narrow at small sizes.
const WORD_SPACING_EMS: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Medium,
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph {
    pub weight: Weight,
    pub id: u16,
    /// The font size in screen pixels.
    pub size: u16,
    pub subpixel: u8,
}

pub struct Font {
    faces: [Face<'static>; 2],
    /// A cache of each character's glyph and width, because the font's tables are slow to search.
    letters: HashMap<(Weight, char), (GlyphId, u16)>,
    kerning: HashMap<(Weight, u16, u16), i16>,
}

impl Font {
    pub fn new() -> Font {
        let files: [&[u8]; 2] = [
            include_bytes!("../../assets/fonts/Manrope-Medium.ttf"),
            include_bytes!("../../assets/fonts/Manrope-ExtraBold.ttf"),
        ];
        Font {
            faces: files.map(|file| Face::parse(file, 0).expect("the embedded font is sound")),
            letters: HashMap::new(),
            kerning: HashMap::new(),
        }
    }

    #[cfg(test)]
    pub fn has(&self, letter: char) -> bool {
        self.faces.iter().all(|face| face.glyph_index(letter).is_some())
    }

    /// Lays out one line. Returns each glyph's ID and x position, and the total width. Lengths are
    /// in ems.
    pub fn layout(&mut self, text: &str, weight: Weight, tracking: f32) -> (Vec<(u16, f32)>, f32) {
        let face = &self.faces[weight as usize];
        let em = f32::from(face.units_per_em());
        let mut glyphs: Vec<(u16, f32)> = Vec::with_capacity(text.len());
        let mut cursor = 0.0;
        for c in text.chars() {
            let &mut (id, width) = self.letters.entry((weight, c)).or_insert_with(|| {
                let id = face.glyph_index(c).or(face.glyph_index('?')).unwrap_or_default();
                (id, face.glyph_hor_advance(id).unwrap_or(0))
            });
            if let Some(&(before, _)) = glyphs.last() {
                let kern = self
                    .kerning
                    .entry((weight, before, id.0))
                    .or_insert_with(|| kern(face, GlyphId(before), id).unwrap_or(0));
                cursor += f32::from(*kern) / em + tracking;
            }
            glyphs.push((id.0, cursor));
            cursor += f32::from(width) / em;
            if c == ' ' {
                cursor += WORD_SPACING_EMS;
            }
        }
        (glyphs, cursor)
    }

    /// Paints a glyph in white. Also returns the offset from its origin to the picture's top left
    /// corner.
    pub fn paint(&self, glyph: Glyph) -> Option<(Pixmap, Vec2)> {
        let face = &self.faces[glyph.weight as usize];
        let mut outline = Outline(PathBuilder::new());
        face.outline_glyph(GlyphId(glyph.id), &mut outline)?;
        let scale = f32::from(glyph.size) / f32::from(face.units_per_em());
        let shift = f32::from(glyph.subpixel) / f32::from(SUBPIXEL_POSITIONS);
        let path = outline
            .0
            .finish()?
            .transform(Transform::from_row(scale, 0.0, 0.0, -scale, shift, 0.0))?;
        let bounds = path.bounds().round_out()?;
        let mut picture = Pixmap::new(bounds.width(), bounds.height())?;
        let corner = vec2(bounds.x() as f32, bounds.y() as f32);
        let mut paint = Paint::default();
        paint.set_color(tiny_skia::Color::WHITE);
        picture.fill_path(
            &path,
            &paint,
            FillRule::Winding,
            Transform::from_translate(-corner.x, -corner.y),
            None,
        );
        Some((picture, corner))
    }
}

fn kern(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let lookups = face.tables().gpos?.lookups;
    let mut tables =
        lookups.into_iter().flat_map(|lookup| lookup.subtables.into_iter::<PositioningSubtable>());
    let (first, _) = tables.find_map(|table| match table {
        PositioningSubtable::Pair(PairAdjustment::Format1 { coverage, sets }) => {
            sets.get(coverage.get(left)?)?.get(right)
        }
        PositioningSubtable::Pair(PairAdjustment::Format2 { coverage, classes, matrix })
            if coverage.contains(left) =>
        {
            matrix.get((classes.0.get(left), classes.1.get(right)))
        }
        _ => None,
    })?;
    Some(first.x_advance)
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
