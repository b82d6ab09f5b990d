//! The typeface: glyph outlines, widths and kerning.

use macroquad::math::{Vec2, vec2};
use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::platform::system_font;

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
    pub id: Shape,
    /// The font size in screen pixels.
    pub size: u16,
    pub subpixel: u8,
}

/// Identifies a glyph's outline, whatever its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A glyph of the game's own font.
    BuiltIn(u16),
    /// A run of characters that the game's font lacks, as an index into `Font::system_runs`. A run is
    /// drawn whole, because some scripts join their letters or run from right to left.
    System(usize),
}

pub struct Font {
    faces: [Face<'static>; 2],
    /// A cache of each character's glyph and width, because the font's tables are slow to search.
    letters: FxHashMap<(Weight, char), Option<(GlyphId, u16)>>,
    /// The text of each run that a system font draws, with its weight and its width in ems.
    system_runs: Vec<(String, Weight, f32)>,
    kerning: FxHashMap<(Weight, u16, u16), i16>,
}

impl Font {
    pub fn new() -> Font {
        let files: [&[u8]; 2] = [
            include_bytes!("../../assets/fonts/Manrope-Medium.ttf"),
            include_bytes!("../../assets/fonts/Manrope-ExtraBold.ttf"),
        ];
        Font {
            faces: files.map(|file| Face::parse(file, 0).expect("the embedded font is valid")),
            letters: FxHashMap::default(),
            system_runs: Vec::new(),
            kerning: FxHashMap::default(),
        }
    }

    #[cfg(test)]
    pub fn has(&self, letter: char) -> bool {
        self.faces.iter().all(|face| face.glyph_index(letter).is_some())
    }

    /// Lays out one line. Returns each glyph's ID and x position, and the total width. Lengths are
    /// in ems.
    pub fn layout(
        &mut self,
        text: &str,
        weight: Weight,
        tracking: f32,
    ) -> (Vec<(Shape, f32)>, f32) {
        let em = f32::from(self.faces[weight as usize].units_per_em());
        let mut glyphs = Vec::with_capacity(text.len());
        let mut cursor = 0.0;
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            let Some((id, width)) = self.letter(weight, c) else {
                let run = self.prefix_missing_from_font(rest, weight);
                let index = self.system_run_index(run, weight);
                glyphs.push((Shape::System(index), cursor));
                cursor += self.system_runs[index].2;
                rest = &rest[run.len()..];
                continue;
            };
            if let Some(&(Shape::BuiltIn(before), _)) = glyphs.last() {
                let face = &self.faces[weight as usize];
                let kern = self
                    .kerning
                    .entry((weight, before, id.0))
                    .or_insert_with(|| kern(face, GlyphId(before), id).unwrap_or(0));
                cursor += f32::from(*kern) / em + tracking;
            }
            glyphs.push((Shape::BuiltIn(id.0), cursor));
            cursor += f32::from(width) / em;
            if c == ' ' {
                cursor += WORD_SPACING_EMS;
            }
            rest = &rest[c.len_utf8()..];
        }
        (glyphs, cursor)
    }

    /// Returns a character's glyph and width, or `None` if the font lacks it.
    fn letter(&mut self, weight: Weight, c: char) -> Option<(GlyphId, u16)> {
        let face = &self.faces[weight as usize];
        *self.letters.entry((weight, c)).or_insert_with(|| {
            let id = face.glyph_index(c)?;
            Some((id, face.glyph_hor_advance(id).unwrap_or(0)))
        })
    }

    /// Returns the characters at the start of `text` that the font lacks. The spaces between them
    /// are included, so that right-to-left words stay in order.
    fn prefix_missing_from_font<'a>(&mut self, text: &'a str, weight: Weight) -> &'a str {
        let end = text.find(|c| c != ' ' && self.letter(weight, c).is_some());
        text[..end.unwrap_or(text.len())].trim_end_matches(' ')
    }

    fn system_run_index(&mut self, run: &str, weight: Weight) -> usize {
        let known = self.system_runs.iter().position(|other| other.0 == run && other.1 == weight);
        known.unwrap_or_else(|| {
            let width = system_font::width_in_ems(run, weight == Weight::Bold);
            self.system_runs.push((run.into(), weight, width));
            self.system_runs.len() - 1
        })
    }

    /// Paints a glyph in white. Also returns the offset from its origin to the picture's top left
    /// corner.
    pub fn paint(&self, glyph: Glyph) -> Option<(Pixmap, Vec2)> {
        match glyph.id {
            Shape::BuiltIn(id) => self.paint_built_in(id, glyph),
            Shape::System(index) => paint_system_run(&self.system_runs[index].0, glyph),
        }
    }

    fn paint_built_in(&self, id: u16, glyph: Glyph) -> Option<(Pixmap, Vec2)> {
        let face = &self.faces[glyph.weight as usize];
        let mut outline = Outline(PathBuilder::new());
        face.outline_glyph(GlyphId(id), &mut outline)?;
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

fn paint_system_run(text: &str, glyph: Glyph) -> Option<(Pixmap, Vec2)> {
    let size = f32::from(glyph.size);
    let painted = system_font::paint(text, glyph.weight == Weight::Bold, size)?;
    let mut picture = Pixmap::new(painted.width, painted.height)?;
    for (pixel, rgba) in picture.pixels_mut().iter_mut().zip(painted.pixels.chunks_exact(4)) {
        *pixel = tiny_skia::ColorU8::from_rgba(rgba[0], rgba[1], rgba[2], rgba[3]).premultiply();
    }
    Some((picture, vec2(0.0, -(system_font::BASELINE_EMS * size).round())))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_that_the_font_lacks_form_runs_with_the_spaces_between_them() {
        let mut font = Font::new();
        let (glyphs, _) = font.layout("A 李 明 B שלום", Weight::Bold, 0.0);
        let runs: Vec<_> = font.system_runs.iter().map(|(text, ..)| text).collect();
        assert_eq!(runs, ["李 明", "שלום"]);
        assert_eq!(glyphs.len(), 7);
    }

    #[test]
    #[ignore = "needs an installed font with Chinese characters, so only CI runs it"]
    fn a_system_font_draws_each_character_differently() {
        let mut font = Font::new();
        let [li, wang] = ["李", "王"].map(|name| {
            let (glyphs, width) = font.layout(name, Weight::Bold, 0.0);
            assert!((0.9..1.1).contains(&width), "{width}");
            let glyph = Glyph { weight: Weight::Bold, id: glyphs[0].0, size: 20, subpixel: 0 };
            font.paint(glyph).unwrap().0
        });
        assert_ne!(li, wang);
    }
}
