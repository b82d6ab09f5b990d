//! Exports part of a replay as an animated GIF.

use std::ops::Range;
use std::sync::Arc;

use color_quant::NeuQuant;
use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::rasteriser::Rasteriser;
use super::{
    Backdrop, BackdropMotion, Canvas, DisplayOptions, FIELD_SIZE, Layout, Quality, RenderStyle,
    Scenery, TextStyle, Vfx, field, health_bar,
};
use crate::file::Diagnostic;
use crate::game::units::{STEPS_PER_SECOND, seconds};
use crate::language::{format_thousands, tr};
use crate::level::Palette;
use crate::level::theme::Theme;
use crate::platform::window::Viewport;
use crate::replay::Playback;
use crate::task::TaskStep;

const VIEWPORT: Viewport =
    Viewport { size: vec2(600.0, 540.0), pixels_per_point: 1.0, has_touch: false };
const WIDTH: u16 = VIEWPORT.size.x as u16;
const HEIGHT: u16 = VIEWPORT.size.y as u16;
/// The field's top left corner, which leaves room above for a line of text.
const FIELD_CORNER: Vec2 = vec2(20.0, 60.0);
const STEPS_PER_FRAME: u32 = 4;
/// How many palette entries are computed from a level's first frame. They are followed by a fixed
/// 4 × 4 × 4 colour cube, for colours that appear later.
const ADAPTIVE_COLOURS: usize = 191;
/// The transparent palette index, which keeps a pixel from the previous frame.
const TRANSPARENT_INDEX: u8 = 255;

pub struct GifExporter {
    playback: Playback,
    steps: Range<u32>,
    /// Indexed by [`Palette`].
    themes: Vec<Arc<Theme>>,
    options: DisplayOptions,
    canvas: Canvas,
    backdrop: Backdrop,
    vfx: Vfx,
    rasteriser: Rasteriser,
    /// The index of a level, and the GIF palette that was computed for it.
    colours: Option<(usize, GifPalette)>,
    /// The previous frame, as palette indices.
    previous_frame: Vec<u8>,
    gif: Option<gif::Encoder<Vec<u8>>>,
}

struct GifPalette {
    all: Vec<[u8; 3]>,
    /// A cache of the nearest palette index for each colour, reduced to six bits per channel.
    nearest: Vec<Option<u8>>,
}

impl GifExporter {
    pub const MAX_STEPS: u32 = seconds(60);

    /// `theme_of` returns the theme for the levels that have a palette.
    pub fn new(
        mut playback: Playback,
        steps: Range<u32>,
        theme_of: impl Fn(Palette) -> Arc<Theme>,
        options: DisplayOptions,
    ) -> GifExporter {
        playback.jump_toward(steps.start);
        let game = playback.game();
        let theme = theme_of(playback.record().setup.palette(game));
        let style = RenderStyle::new(&theme, game.rules().style, options, Quality::Medium);
        let mut vfx = Vfx::new(style);
        vfx.skip_entrance();
        let gif = gif::Encoder::new(Vec::new(), WIDTH, HEIGHT, &[])
            .and_then(|mut gif| gif.set_repeat(gif::Repeat::Infinite).map(|()| gif));
        GifExporter {
            playback,
            steps,
            themes: Palette::VARIANTS.iter().copied().map(theme_of).collect(),
            options,
            canvas: Canvas::new(style, VIEWPORT),
            backdrop: Backdrop::default(),
            vfx,
            rasteriser: Rasteriser::default(),
            colours: None,
            previous_frame: Vec::new(),
            gif: gif.ok(),
        }
    }

    /// Does the work for one frame. Returns the progress, or the file's bytes when it is finished.
    pub fn step(&mut self) -> TaskStep<Result<Vec<u8>, Diagnostic>> {
        let now = self.playback.game().steps();
        let Range { start, end } = self.steps.clone();
        if now >= end || self.playback.is_at_end() {
            let bytes = self.gif.take().and_then(|gif| gif.into_inner().ok());
            return TaskStep::Done(bytes.ok_or(Diagnostic::new(tr("the GIF could not be made"))));
        }
        match self.advance(now >= start) {
            Ok(()) => {
                TaskStep::Progress(now.saturating_sub(start) as f32 / (end - start).max(1) as f32)
            }
            Err(diagnostic) => TaskStep::Done(Err(diagnostic)),
        }
    }

    fn advance(&mut self, is_recording: bool) -> Result<(), Diagnostic> {
        if is_recording {
            self.add_frame()?;
        }
        for _ in 0..STEPS_PER_FRAME {
            self.playback.step()?;
            self.vfx.react(self.playback.game());
        }
        self.vfx.advance(
            STEPS_PER_FRAME as f32 / STEPS_PER_SECOND as f32,
            self.playback.game(),
            self.canvas.style,
        );
        Ok(())
    }

    fn add_frame(&mut self) -> Result<(), Diagnostic> {
        let level = self.playback.game().level_index();
        let now = self.playback.game().steps();
        let level_changed = self.colours.take_if(|(known, _)| *known != level).is_some();
        if level_changed || self.previous_frame.is_empty() {
            // Before the palette is computed, let the scenery fade in, the bricks land and the
            // atlas grow.
            self.vfx.skip_entrance();
            for _ in 0..2 {
                self.draw();
            }
            self.previous_frame.clear();
        }
        self.draw();
        let pixels = self.rasteriser.paint(&mut self.canvas);
        let (_, colours) = self.colours.get_or_insert_with(|| (level, GifPalette::of(&pixels)));
        let indices: Vec<u8> = pixels.into_iter().map(|pixel| colours.index_of(pixel)).collect();
        let changes = indices.iter().enumerate().map(|(at, &index)| {
            if self.previous_frame.get(at) == Some(&index) { TRANSPARENT_INDEX } else { index }
        });
        // A GIF counts in hundredths of a second.
        let time = |step: u32| (u64::from(step) * 100 / u64::from(STEPS_PER_SECOND)) as u16;
        let frame = gif::Frame {
            width: WIDTH,
            height: HEIGHT,
            delay: time(now + STEPS_PER_FRAME).wrapping_sub(time(now)),
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT_INDEX),
            palette: Some(colours.all.iter().chain(&[[0; 3]]).flatten().copied().collect()),
            buffer: changes.collect(),
            ..Default::default()
        };
        self.previous_frame = indices;
        if let Some(gif) = &mut self.gif {
            gif.write_frame(&frame).map_err(Diagnostic::new)?;
        }
        Ok(())
    }

    fn draw(&mut self) {
        let game = self.playback.game();
        let canvas = &mut self.canvas;
        let theme = &self.themes[self.playback.record().setup.palette(game) as usize];
        canvas.begin(
            RenderStyle::new(theme, game.rules().style, self.options, Quality::Medium),
            VIEWPORT,
        );
        let corner = FIELD_CORNER / canvas.view.scale;
        let size = (FIELD_SIZE + 0.5) / canvas.view.scale;
        let layout = Layout::largest_within(canvas, Rect::new(corner.x, corner.y, size.x, size.y));
        // Freeze the scenery once it has faded in, because that makes the file much smaller.
        let seconds = if self.backdrop.is_changing() { 1.0 } else { 0.0 };
        let page = canvas.page();
        let scenery = Scenery {
            field: Some(layout.field),
            text_area: Some(Rect { h: layout.field.y, ..page }),
            ..Scenery::of(theme, self.playback.record().setup.level_in_chapter(game), game)
        };
        self.backdrop.draw(
            canvas,
            &Scenery { motion: BackdropMotion::default(), ..scenery },
            seconds,
        );
        let [bottom, top] = game.match_goals();
        let score = if game.is_versus() {
            format!("{bottom} – {top}")
        } else {
            format_thousands(self.vfx.shown_score())
        };
        let line = Rect { y: 28.0, ..layout.field };
        let style = TextStyle::bold(26.0);
        canvas.text(&game.level().translated_title(), line.point(), style.within(line.w * 0.6));
        canvas.text(&score, vec2(line.right(), line.y), style.right());
        canvas.within(layout.view, |canvas| field(canvas, game, &self.vfx, 0.0));
        health_bar(canvas, game, &self.vfx, layout.field);
    }
}

impl GifPalette {
    fn of(pixels: &[[u8; 3]]) -> GifPalette {
        let opaque: Vec<u8> = pixels.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
        let adaptive = NeuQuant::new(5, ADAPTIVE_COLOURS, &opaque).color_map_rgb();
        let cube = (0..64_u8).map(|index| {
            [index / 16, index / 4 % 4, index % 4]
                .map(|level| [40, 110, 185, 255][usize::from(level)])
        });
        GifPalette {
            all: adaptive.as_chunks().0.iter().copied().chain(cube).collect(),
            nearest: vec![None; 1 << 18],
        }
    }

    fn index_of(&mut self, pixel: [u8; 3]) -> u8 {
        let key = pixel.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        let squared_distance = |colour: &[u8; 3]| {
            (0..3)
                .map(|channel| u32::from(colour[channel].abs_diff(pixel[channel] & !3 | 2)).pow(2))
                .sum::<u32>()
        };
        *self.nearest[key].get_or_insert_with(|| {
            (0..=u8::MAX)
                .zip(&self.all)
                .min_by_key(|(_, colour)| squared_distance(colour))
                .map_or(0, |(index, _)| index)
        })
    }
}
