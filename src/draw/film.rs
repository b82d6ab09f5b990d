//! A stretch of a replay as an animated GIF.

use std::ops::Range;
use std::sync::Arc;

use color_quant::NeuQuant;
use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::raster::Raster;
use super::{Backdrop, Canvas, FIELD_SIZE, Layout, Look, Stir, TextStyle, Vfx, field, health_bar};
use crate::file::Fault;
use crate::game::units::{STEPS_PER_SECOND, seconds};
use crate::language::{grouped, tr};
use crate::level::Palette;
use crate::platform::jobs::TaskStep;
use crate::platform::window::Viewport;
use crate::replay::Playback;
use crate::session::{Session, place_of};
use crate::store::{Quality, Settings};
use crate::theme::Theme;

const VIEWPORT: Viewport =
    Viewport { size: vec2(600.0, 540.0), pixels_per_point: 1.0, has_touch: false };
const WIDTH: u16 = VIEWPORT.size.x as u16;
const HEIGHT: u16 = VIEWPORT.size.y as u16;
/// The field's top left corner, which leaves room above for a line of text.
const CORNER: Vec2 = vec2(20.0, 60.0);
const STEPS_A_FRAME: u32 = 4;
/// So many colours are learnt from a level's first frame. Then comes a cube for what turns up later,
/// and the last means "as before".
const LEARNT: usize = 191;
const UNCHANGED: u8 = 255;

pub struct Film {
    playback: Playback,
    steps: Range<u32>,
    /// By [`Palette`].
    themes: Vec<Arc<Theme>>,
    settings: Settings,
    canvas: Canvas,
    backdrop: Backdrop,
    vfx: Vfx,
    raster: Raster,
    /// With the index of the level that they suit.
    colours: Option<(usize, Colours)>,
    /// The last frame, by its colours' indices.
    last: Vec<u8>,
    gif: Option<gif::Encoder<Vec<u8>>>,
}

struct Colours {
    all: Vec<[u8; 3]>,
    /// The nearest to each colour of six bits a channel, once it has been looked for.
    nearest: Vec<Option<u8>>,
}

impl Film {
    pub const LONGEST: u32 = seconds(60);

    pub fn new(session: &Session, mut playback: Playback, steps: Range<u32>) -> Film {
        playback.jump_toward(steps.start);
        let look = Look::new(
            session.theme(),
            session.game().rules().style,
            session.settings(),
            Quality::Medium,
        );
        let mut vfx = Vfx::new(look);
        vfx.skip_entrance();
        let gif = gif::Encoder::new(Vec::new(), WIDTH, HEIGHT, &[])
            .and_then(|mut gif| gif.set_repeat(gif::Repeat::Infinite).map(|()| gif));
        Film {
            playback,
            steps,
            themes: Palette::VARIANTS
                .iter()
                .map(|&place| session.theme_of(place).clone())
                .collect(),
            settings: session.settings().clone(),
            canvas: Canvas::new(look, VIEWPORT),
            backdrop: Backdrop::default(),
            vfx,
            raster: Raster::default(),
            colours: None,
            last: Vec::new(),
            gif: gif.ok(),
        }
    }

    /// Does a frame's work. At the end it gives the file.
    pub fn piece(&mut self) -> TaskStep<Result<Vec<u8>, Fault>> {
        let (now, Range { start, end }) = (self.playback.game().steps(), self.steps.clone());
        if now >= end || self.playback.is_at_end() {
            let bytes = self.gif.take().and_then(|gif| gif.into_inner().ok());
            return TaskStep::Done(bytes.ok_or(Fault::new(tr("the GIF could not be made"))));
        }
        match self.advance(now >= start) {
            Ok(()) => {
                TaskStep::Fraction(now.saturating_sub(start) as f32 / (end - start).max(1) as f32)
            }
            Err(fault) => TaskStep::Done(Err(fault)),
        }
    }

    fn advance(&mut self, is_filmed: bool) -> Result<(), Fault> {
        if is_filmed {
            self.add_frame()?;
        }
        for _ in 0..STEPS_A_FRAME {
            self.playback.step()?;
            self.vfx.react(self.playback.game());
        }
        self.vfx.advance(
            STEPS_A_FRAME as f32 / STEPS_PER_SECOND as f32,
            self.playback.game().score(),
            self.canvas.look,
        );
        Ok(())
    }

    fn add_frame(&mut self) -> Result<(), Fault> {
        let (level, now) = (self.playback.game().level_index(), self.playback.game().steps());
        if self.colours.take_if(|(known, _)| *known != level).is_some() || self.last.is_empty() {
            // The scenery must arrive, the bricks land and the atlas grow before colours are learnt.
            self.vfx.skip_entrance();
            (0..2).for_each(|_| self.draw());
            self.last.clear();
        }
        self.draw();
        let pixels = self.raster.paint(&mut self.canvas);
        let (_, colours) = self.colours.get_or_insert_with(|| (level, Colours::of(&pixels)));
        let indices = Vec::from_iter(pixels.into_iter().map(|pixel| colours.index_of(pixel)));
        let changes = indices
            .iter()
            .enumerate()
            .map(|(at, &index)| if self.last.get(at) == Some(&index) { UNCHANGED } else { index });
        // A GIF counts in hundredths of a second.
        let time = |step: u32| (u64::from(step) * 100 / u64::from(STEPS_PER_SECOND)) as u16;
        let frame = gif::Frame {
            width: WIDTH,
            height: HEIGHT,
            delay: time(now + STEPS_A_FRAME).wrapping_sub(time(now)),
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(colours.all.iter().chain(&[[0; 3]]).flatten().copied().collect()),
            buffer: changes.collect(),
            ..Default::default()
        };
        self.last = indices;
        self.gif.iter_mut().try_for_each(|gif| gif.write_frame(&frame)).map_err(Fault::new)
    }

    fn draw(&mut self) {
        let (game, canvas) = (self.playback.game(), &mut self.canvas);
        let theme = &self.themes[place_of(&self.playback.record().setup, game) as usize];
        canvas
            .begin(Look::new(theme, game.rules().style, &self.settings, Quality::Medium), VIEWPORT);
        let (corner, size) = (CORNER / canvas.view.scale, (FIELD_SIZE + 0.5) / canvas.view.scale);
        let layout = Layout::fitted(canvas, Rect::new(corner.x, corner.y, size.x, size.y));
        // Scenery that stands still makes a far smaller file.
        let seconds = if self.backdrop.is_changing() { 1.0 } else { 0.0 };
        self.backdrop.draw(canvas, theme, Stir::default(), Some(layout.field), seconds);
        let [bottom, top] = game.goals();
        let score = if game.is_versus() {
            format!("{bottom} – {top}")
        } else {
            grouped(self.vfx.shown_score())
        };
        let (line, style) = (Rect { y: 28.0, ..layout.field }, TextStyle::bold(26.0));
        canvas.text(&game.level().shown_title(), line.point(), style.within(line.w * 0.6));
        canvas.text(&score, vec2(line.right(), line.y), style.right());
        canvas.within(layout.view, |canvas| field(canvas, game, &self.vfx, 0.0));
        health_bar(canvas, game, &self.vfx, layout.field);
    }
}

impl Colours {
    fn of(pixels: &[[u8; 3]]) -> Colours {
        let opaque = Vec::from_iter(pixels.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
        let learnt = NeuQuant::new(5, LEARNT, &opaque).color_map_rgb();
        let cube = (0..64_u8).map(|index| {
            [index / 16, index / 4 % 4, index % 4]
                .map(|level| [40, 110, 185, 255][usize::from(level)])
        });
        Colours {
            all: learnt.as_chunks().0.iter().copied().chain(cube).collect(),
            nearest: vec![None; 1 << 18],
        }
    }

    fn index_of(&mut self, pixel: [u8; 3]) -> u8 {
        let key = pixel.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        let gap = |colour: &[u8; 3]| {
            (0..3)
                .map(|channel| u32::from(colour[channel].abs_diff(pixel[channel] & !3 | 2)).pow(2))
                .sum::<u32>()
        };
        *self.nearest[key].get_or_insert_with(|| {
            (0..=u8::MAX)
                .zip(&self.all)
                .min_by_key(|(_, colour)| gap(colour))
                .map_or(0, |(index, _)| index)
        })
    }
}
