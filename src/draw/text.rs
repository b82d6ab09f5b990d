//! Text styles, and drawing text so that it fits the available space.

use std::borrow::Cow;

use macroquad::math::{Rect, Vec2, vec2};

use super::font::{Glyph, SUBPIXEL_POSITIONS, Weight};
use super::{Canvas, Rgba, colours};

/// The height of a capital letter, in ems.
const CAP_HEIGHT: f32 = 0.72;
/// The large text setting multiplies every size below `MIN_HEADING_SIZE` by this.
const LARGE_TEXT_SCALE: f32 = 1.18;
const MIN_HEADING_SIZE: f32 = 26.0;
/// Above this font size in screen pixels, subpixel positioning makes no visible difference.
const MAX_SUBPIXEL_FONT_SIZE: f32 = 26.0;

/// Text is tried at each of these fractions of its size, until it fits.
const SHRINK_FACTORS: [f32; 5] = [1.0, 0.93, 0.86, 0.79, 0.72];

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    size: f32,
    weight: Weight,
    colour: Rgba,
    /// Which point of the line is at the given position: 0 is its start and 1 is its end.
    anchor: f32,
    /// Extra space between letters, in ems.
    tracking: f32,
    max_width: f32,
    /// The fraction of `size` that the text has been reduced to, so that it fits.
    shrink_factor: f32,
    may_wrap: bool,
    /// Stretches the painted glyphs, for animation.
    animation_scale: f32,
}

impl TextStyle {
    pub const fn plain(size: f32) -> TextStyle {
        TextStyle {
            size,
            weight: Weight::Medium,
            colour: colours::TEXT,
            anchor: 0.0,
            tracking: 0.0,
            max_width: f32::INFINITY,
            shrink_factor: 1.0,
            may_wrap: false,
            animation_scale: 1.0,
        }
    }

    pub const fn bold(size: f32) -> TextStyle {
        TextStyle { weight: Weight::Bold, ..TextStyle::plain(size) }
    }

    /// Returns the style for short labels in capitals.
    pub const fn label() -> TextStyle {
        TextStyle { tracking: 0.12, ..TextStyle::bold(12.0) }
    }

    pub const fn colour(self, colour: Rgba) -> TextStyle {
        TextStyle { colour, ..self }
    }

    pub const fn centred(self) -> TextStyle {
        TextStyle { anchor: 0.5, ..self }
    }

    pub const fn right(self) -> TextStyle {
        TextStyle { anchor: 1.0, ..self }
    }

    /// Limits the width. Wider text is made smaller and, if that is not enough, truncated with an
    /// ellipsis.
    pub const fn within(self, max_width: f32) -> TextStyle {
        TextStyle { max_width, ..self }
    }

    /// Like [`within`](Self::within), but wraps to a second line before truncating.
    pub const fn within_two_lines(self, max_width: f32) -> TextStyle {
        TextStyle { max_width, may_wrap: true, ..self }
    }

    const fn shrunk(self, shrink_factor: f32) -> TextStyle {
        TextStyle { shrink_factor: shrink_factor.min(self.shrink_factor), ..self }
    }

    /// Scales the text without painting new glyphs, for animation.
    pub const fn scaled(self, animation_scale: f32) -> TextStyle {
        TextStyle { animation_scale, ..self }
    }

    /// Lets moving text lie between pixels. Any scale other than 1 turns off snapping to pixels.
    pub(super) const fn unsnapped(self) -> TextStyle {
        self.scaled(0.999)
    }
}

impl Canvas {
    /// Draws one line with its capitals centred on `at.y`, and returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let style = self.fitted(style, |canvas, style| {
            style.max_width.is_infinite() || canvas.measure(text, style) <= style.max_width
        });
        if style.may_wrap
            && self.measure(text, style) > style.max_width
            && let [first, second] = &self.wrap(text, style.max_width, style, 2)[..]
        {
            let half = vec2(0.0, 0.42 * self.line_height(style));
            let style = TextStyle { may_wrap: false, ..style };
            return self.text(first, at - half, style).max(self.text(second, at + half, style));
        }
        let text = self.truncate(text, style);
        #[cfg(test)]
        if let Cow::Owned(truncated) = &text {
            self.cut_lines.push(truncated.clone());
        }
        let em = self.em(style);
        let (glyphs, width) = self.font.layout(&text, style.weight, style.tracking);
        let start = self.view.to_screen(at)
            + vec2(-width * style.anchor, CAP_HEIGHT / 2.0) * em * style.animation_scale;
        self.lines.push((
            text.to_string(),
            Rect::new(start.x, start.y - (1.0 + CAP_HEIGHT) / 2.0 * em, width * em, em),
        ));
        let snaps_to_pixels = style.animation_scale == 1.0;
        for (id, glyph_x) in glyphs {
            let x = start.x + glyph_x * em * style.animation_scale;
            let subpixel = if snaps_to_pixels && em <= MAX_SUBPIXEL_FONT_SIZE {
                (x.rem_euclid(1.0) * f32::from(SUBPIXEL_POSITIONS)) as u8
            } else {
                0
            };
            let glyph = Glyph { weight: style.weight, id, size: em as u16, subpixel };
            let sprite = self.glyph(glyph);
            let origin =
                if snaps_to_pixels { vec2(x.floor(), start.y.round()) } else { vec2(x, start.y) };
            let corner = origin + sprite.offset * style.animation_scale;
            self.axis_aligned_quad(
                corner,
                corner + sprite.size * style.animation_scale,
                sprite,
                [style.colour; 2],
            );
        }
        width * em / self.view.scale
    }

    /// Draws wrapped text from the top of `area`, in as many lines as fit. Returns their height.
    pub fn paragraph(&mut self, text: &str, area: Rect, style: TextStyle) -> f32 {
        let max_lines =
            |canvas: &Canvas, style| (area.h / canvas.line_height(style)).max(1.0) as usize;
        let style = self.fitted(style, |canvas, style| {
            canvas.wrap(text, area.w, style, usize::MAX).len() <= max_lines(canvas, style)
        });
        let line_height = self.line_height(style);
        let lines = self.wrap(text, area.w, style, max_lines(self, style));
        for (index, line) in lines.iter().enumerate() {
            self.text(
                line,
                vec2(area.x + area.w * style.anchor, area.y + line_height * (index as f32 + 0.5)),
                style.within(area.w),
            );
        }
        lines.len() as f32 * line_height
    }

    /// Returns `style` at the largest size that `fits` accepts, or else at the smallest size.
    pub fn fitted(
        &mut self,
        style: TextStyle,
        fits: impl Fn(&mut Canvas, TextStyle) -> bool,
    ) -> TextStyle {
        let [larger @ .., smallest] =
            SHRINK_FACTORS.map(|shrink_factor| style.shrunk(shrink_factor));
        larger.into_iter().find(|&style| fits(self, style)).unwrap_or(smallest)
    }

    /// Returns the distance from one line to the next.
    pub fn line_height(&self, style: TextStyle) -> f32 {
        1.35 * self.em(style) / self.view.scale
    }

    /// Breaks text into at most `max_lines` lines. The last line takes all the remaining words.
    pub fn wrap(
        &mut self,
        text: &str,
        width: f32,
        style: TextStyle,
        max_lines: usize,
    ) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            let is_last = lines.len() >= max_lines;
            match lines.last_mut() {
                Some(line)
                    if is_last || self.measure(&format!("{line} {word}"), style) <= width =>
                {
                    line.extend([" ", word])
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    pub fn measure(&mut self, text: &str, style: TextStyle) -> f32 {
        self.font.layout(text, style.weight, style.tracking).1 * self.em(style) / self.view.scale
    }

    /// Returns the style's font size in whole screen pixels.
    fn em(&self, style: TextStyle) -> f32 {
        let larger = if self.style.options.large_text && style.size < MIN_HEADING_SIZE {
            LARGE_TEXT_SCALE
        } else {
            1.0
        };
        (style.size * style.shrink_factor * larger * self.view.scale).round().max(1.0)
    }

    fn truncate<'a>(&mut self, text: &'a str, style: TextStyle) -> Cow<'a, str> {
        let fits = style.max_width.is_infinite() || self.measure(text, style) <= style.max_width;
        if fits || text.is_empty() {
            return text.into();
        }
        let with_ellipsis = |end: usize| format!("{}…", text[..end].trim_end());
        let ends: Vec<usize> = text.char_indices().map(|(index, _)| index).collect();
        let fitting = ends
            .partition_point(|&end| self.measure(&with_ellipsis(end), style) <= style.max_width);
        with_ellipsis(ends[fitting.saturating_sub(1)]).into()
    }
}
