//! Setting text: its styles, and fitting it into the room there is.

use std::borrow::Cow;

use macroquad::math::{Rect, Vec2, vec2};

use super::font::{Glyph, PHASES, Weight};
use super::{Canvas, Rgba, colours};

/// The height of a capital, in ems.
const CAP_HEIGHT: f32 = 0.72;
/// Larger text adds this much to every size below `HEADING`.
const LARGER: f32 = 1.18;
const HEADING: f32 = 26.0;
/// Above this many screen pixels, a third of a pixel cannot be seen.
const PHASED_UP_TO: f32 = 26.0;

/// Text is set at these parts of its size in turn, until it fits.
const SQUEEZES: [f32; 5] = [1.0, 0.93, 0.86, 0.79, 0.72];

/// A style of text.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    size: f32,
    weight: Weight,
    colour: Rgba,
    /// Which point of the line stands at the given place: 0 is its start, 1 its end.
    anchor: f32,
    tracking: f32,
    room: f32,
    squeeze: f32,
    may_break: bool,
    swell: f32,
}

impl TextStyle {
    pub const fn plain(size: f32) -> TextStyle {
        TextStyle {
            size,
            weight: Weight::Medium,
            colour: colours::TEXT,
            anchor: 0.0,
            tracking: 0.0,
            room: f32::INFINITY,
            squeeze: 1.0,
            may_break: false,
            swell: 1.0,
        }
    }

    pub const fn bold(size: f32) -> TextStyle {
        TextStyle { weight: Weight::Bold, ..TextStyle::plain(size) }
    }

    /// For short words in capitals.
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

    /// If it is wider than this it is set smaller, and at the last cut short with an ellipsis.
    pub const fn within(self, room: f32) -> TextStyle {
        TextStyle { room, ..self }
    }

    /// As [`within`](Self::within), where there is the height for a second line before anything is cut.
    pub const fn within_two_lines(self, room: f32) -> TextStyle {
        TextStyle { room, may_break: true, ..self }
    }

    const fn squeezed(self, squeeze: f32) -> TextStyle {
        TextStyle { squeeze: squeeze.min(self.squeeze), ..self }
    }

    /// Magnified without painting new glyphs, for animation.
    pub const fn swollen(self, swell: f32) -> TextStyle {
        TextStyle { swell, ..self }
    }

    /// For text that moves. A swell, however slight, lets it stand between pixels.
    pub(super) const fn gliding(self) -> TextStyle {
        self.swollen(0.999)
    }
}

impl Canvas {
    /// Draws one line with its capitals centred on `at.y`, and returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let style = self.fitted(style, |canvas, style| {
            style.room.is_infinite() || canvas.measure(text, style) <= style.room
        });
        if style.may_break
            && self.measure(text, style) > style.room
            && let [first, second] = &self.wrap(text, style.room, style, 2)[..]
        {
            let (style, half) =
                (TextStyle { may_break: false, ..style }, vec2(0.0, 0.42 * self.leading(style)));
            return self.text(first, at - half, style).max(self.text(second, at + half, style));
        }
        let text = self.shortened(text, style);
        #[cfg(test)]
        self.cut_lines.extend(matches!(text, Cow::Owned(_)).then(|| text.to_string()));
        let em = self.em(style);
        let (glyphs, width) = self.font.set(&text, style.weight, style.tracking);
        let start = self.view.to_screen(at)
            + vec2(-width * style.anchor, CAP_HEIGHT / 2.0) * em * style.swell;
        self.lines.push((
            text.to_string(),
            Rect::new(start.x, start.y - (1.0 + CAP_HEIGHT) / 2.0 * em, width * em, em),
        ));
        let still = style.swell == 1.0;
        for (id, pen) in glyphs {
            let x = start.x + pen * em * style.swell;
            let phase = if still && em <= PHASED_UP_TO {
                (x.rem_euclid(1.0) * f32::from(PHASES)) as u8
            } else {
                0
            };
            let glyph = Glyph { weight: style.weight, id, size: em as u16, phase };
            let sprite = self.glyph(glyph);
            let origin = if still { vec2(x.floor(), start.y.round()) } else { vec2(x, start.y) };
            let corner = origin + sprite.offset * style.swell;
            self.upright(corner, corner + sprite.size * style.swell, sprite, [style.colour; 2]);
        }
        width * em / self.view.scale
    }

    /// Draws text broken into lines from the top of `area`, as many as fit. Returns their height.
    pub fn paragraph(&mut self, text: &str, area: Rect, style: TextStyle) -> f32 {
        let most = |canvas: &Canvas, style| (area.h / canvas.leading(style)).max(1.0) as usize;
        let style = self.fitted(style, |canvas, style| {
            canvas.wrap(text, area.w, style, usize::MAX).len() <= most(canvas, style)
        });
        let (leading, lines) =
            (self.leading(style), self.wrap(text, area.w, style, most(self, style)));
        for (index, line) in lines.iter().enumerate() {
            self.text(
                line,
                vec2(area.x + area.w * style.anchor, area.y + leading * (index as f32 + 0.5)),
                style.within(area.w),
            );
        }
        lines.len() as f32 * leading
    }

    /// The largest squeeze of `style` that `fits`, or else the smallest.
    pub fn fitted(
        &mut self,
        style: TextStyle,
        fits: impl Fn(&mut Canvas, TextStyle) -> bool,
    ) -> TextStyle {
        let [larger @ .., smallest] = SQUEEZES.map(|squeeze| style.squeezed(squeeze));
        larger.into_iter().find(|&style| fits(self, style)).unwrap_or(smallest)
    }

    /// The distance from one line to the next.
    pub fn leading(&self, style: TextStyle) -> f32 {
        1.35 * self.em(style) / self.view.scale
    }

    /// Breaks text into at most `most` lines, of which the last takes all that is left.
    pub fn wrap(&mut self, text: &str, width: f32, style: TextStyle, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            let is_last = lines.len() >= most;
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
        self.font.set(text, style.weight, style.tracking).1 * self.em(style) / self.view.scale
    }

    /// The style's size, in whole screen pixels.
    fn em(&self, style: TextStyle) -> f32 {
        let larger = if self.look.large_text && style.size < HEADING { LARGER } else { 1.0 };
        (style.size * style.squeeze * larger * self.view.scale).round().max(1.0)
    }

    fn shortened<'a>(&mut self, text: &'a str, style: TextStyle) -> Cow<'a, str> {
        if style.room.is_infinite() || self.measure(text, style) <= style.room {
            return text.into();
        }
        let room = (style.room - self.measure("…", style)) * self.view.scale / self.em(style);
        let (glyphs, _) = self.font.set(text, style.weight, style.tracking);
        let fitting = glyphs.iter().skip(1).take_while(|&&(_, pen)| pen <= room).count();
        format!("{}…", text.chars().take(fitting).collect::<String>().trim_end()).into()
    }
}
