//! The figures round the field: a panel in a wide window, two strips in a narrow one.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::is_crowded;
use super::theme::{BAD, GOLD, TEXT, bonus_colour, brick_colour};
use super::{Art, Canvas, Cap, Icon, Layout, Rgba, TextStyle, Vfx, centred};
use crate::game::units::{STEPS_PER_SECOND, clock};
use crate::game::{Game, Style, duration};
use crate::level::{Bonus, Brick, Effect};

/// More lives than this are shown as a number.
const LIVES_DRAWN: u32 = 7;

pub struct Hud<'a> {
    pub game: &'a Game,
    pub vfx: &'a Vfx,
    /// Such as "Level 3 of 40".
    pub place: String,
    /// Whose score it is.
    pub player: String,
    pub best: u64,
    /// Keys, and what they do.
    pub keys: Vec<(Cap, &'static str)>,
}

/// A number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout) {
        match layout.panel {
            Some(panel) => self.panel(canvas, panel),
            None => self.strips(canvas, layout.field),
        }
        self.guardian(canvas, layout.field);
    }

    fn panel(&self, canvas: &mut Canvas, panel: Rect) {
        let (level, quiet) = (self.game.level(), canvas.look.quiet());
        let (label, small) = (
            TextStyle::label().colour(quiet).within(panel.w),
            TextStyle::plain(14.0).colour(quiet).within(panel.w),
        );
        let at = |y: f32| vec2(panel.x, panel.y + y);

        canvas.text(&self.place.to_uppercase(), at(6.0), label.colour(canvas.look.accent()));
        let title = canvas.paragraph(
            &level.title,
            Rect { y: panel.y + 18.0, h: 72.0, ..panel },
            TextStyle::bold(22.0),
        );
        if !level.author.is_empty() {
            canvas.text(&format!("by {}", level.author), at(28.0 + title), small);
        }

        canvas.text(&self.player.to_uppercase(), at(126.0), label);
        let score = grouped(self.vfx.shown_score());
        canvas.text(
            &score,
            at(156.0),
            TextStyle::bold(if score.len() > 9 { 28.0 } else { 38.0 }).within(panel.w),
        );
        canvas.text(
            &format!("Best {}", grouped(self.best.max(self.vfx.shown_score()))),
            at(187.0),
            small,
        );

        canvas.text("LIVES", at(228.0), label);
        self.lives(canvas, at(252.0), 1.0);
        if let Some(count) = self.ball_count() {
            canvas.text(
                &count,
                at(228.0) + vec2(panel.w, 0.0),
                label.colour(canvas.look.accent()).right(),
            );
        }
        if self.game.rules().style == Style::Modern {
            canvas.text("COMBO", at(292.0), label);
            self.combo(canvas, at(319.0), TextStyle::bold(28.0));
            let time = at(292.0) + vec2(panel.w / 2.0 + 8.0, 0.0);
            canvas.text("TIME", time, label);
            canvas.text(
                &clock(self.game.level_totals().play_steps),
                time + vec2(0.0, 27.0),
                TextStyle::bold(22.0),
            );
        }

        // Running effects come first; the keys take what room is left.
        let rows = ((panel.h - 354.0) / 27.0).max(0.0) as usize;
        let running: Vec<Effect> = self.game.player().effects.running().collect();
        let columns = if running.len() > rows { 2 } else { 1 };
        for (index, &effect) in running.iter().enumerate() {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            self.effect(
                canvas,
                effect,
                Rect::new(
                    panel.x + column * panel.w / 2.0,
                    panel.y + 352.0 + row * 27.0,
                    panel.w / columns as f32 - 8.0,
                    22.0,
                ),
            );
        }
        for (index, (key, does)) in
            self.keys.iter().take(rows.saturating_sub(running.len() + 1)).rev().enumerate()
        {
            let y = panel.bottom() - 10.0 - index as f32 * 25.0;
            canvas.text(does, vec2(panel.x, y), small);
            let width = canvas.cap_width(key);
            canvas.cap(key, vec2(panel.right() - width, y));
        }
    }

    fn strips(&self, canvas: &mut Canvas, field: Rect) {
        let quiet = canvas.look.quiet();
        let (upper, lower) = (field.y - 53.0, field.y - 27.0);
        let label = TextStyle::label().colour(quiet);
        let level = self.game.level();
        canvas.text(
            &self.place.to_uppercase(),
            vec2(field.x, upper),
            label.colour(canvas.look.accent()).within(field.w * 0.36),
        );
        canvas.text(
            &level.title,
            vec2(field.x, lower),
            TextStyle::bold(20.0).within(field.w * 0.36),
        );
        let heading =
            format!("{} · best {}", self.player, grouped(self.best.max(self.vfx.shown_score())));
        canvas.text(
            &heading.to_uppercase(),
            vec2(field.center().x + 24.0, upper),
            label.centred().within(field.w * 0.34),
        );
        canvas.text(
            &grouped(self.vfx.shown_score()),
            vec2(field.center().x + 24.0, lower),
            TextStyle::bold(28.0).centred(),
        );
        self.lives(canvas, vec2(field.right(), lower), -1.0);
        if self.game.rules().style == Style::Modern {
            canvas.text("COMBO", vec2(field.right() - 42.0, upper), label.right());
            self.combo(canvas, vec2(field.right(), upper), TextStyle::bold(18.0).right());
        }

        let y = field.bottom() + 21.0;
        let running = self.game.player().effects.running().count();
        for (index, effect) in self.game.player().effects.running().enumerate() {
            let width = (field.w / running as f32).min(200.0);
            self.effect(
                canvas,
                effect,
                Rect::new(field.x + index as f32 * width, y - 11.0, width - 16.0, 22.0),
            );
        }
        if let Some(count) = self.ball_count().filter(|_| running == 0) {
            canvas.text(
                &count,
                vec2(field.center().x, y),
                label.colour(canvas.look.accent()).centred(),
            );
        } else if running == 0 {
            canvas.cap_row(
                &self.keys,
                centred(vec2(field.center().x, y), vec2(canvas.page().w - 24.0, 0.0)),
            );
        }
    }

    /// Once there are too many to count by eye.
    fn ball_count(&self) -> Option<String> {
        is_crowded(self.game).then(|| format!("{} BALLS", grouped((self.game.ball_count()) as u64)))
    }

    /// From `start`, going right if `way` is 1 and left if it is -1.
    fn lives(&self, canvas: &mut Canvas, start: Vec2, way: f32) {
        let (stir, lives) = (self.vfx.lives_stir(), self.game.lives());
        let alarm = if self.vfx.grief() > 0.0 { BAD } else { GOLD };
        let place = |index: u32| start + vec2(way * (8.0 + 21.0 * index as f32), 0.0);
        let sprite = canvas.sprite(Art::Ball, Vec2::splat(15.0));
        let drawn = if lives > LIVES_DRAWN { 1 } else { lives };
        canvas.glow(
            place(drawn).midpoint(place(0)),
            vec2(90.0 + 24.0 * drawn as f32, 70.0),
            alarm.light(0.6 * stir),
        );
        for index in 0..drawn {
            canvas.stretch(sprite, centred(place(index), Vec2::splat(15.0)), TEXT.mix(alarm, stir));
        }
        if lives > LIVES_DRAWN {
            canvas.text(&format!("× {lives}"), place(2), TextStyle::bold(18.0).centred());
        } else if self.vfx.grief() > 0.0 {
            canvas.stretch(
                sprite,
                centred(place(lives), Vec2::splat(15.0 + 22.0 * (1.0 - stir))),
                BAD.faded(stir),
            );
        }
    }

    fn combo(&self, canvas: &mut Canvas, at: Vec2, style: TextStyle) {
        let multiplier = self.game.player().multiplier();
        let style = if multiplier > 1 {
            style.colour(GOLD).swollen(1.0 + 0.25 * self.vfx.combo_stir())
        } else {
            style.colour(canvas.look.quiet())
        };
        canvas.text(&format!("×{multiplier}"), at, style);
    }

    fn effect(&self, canvas: &mut Canvas, effect: Effect, area: Rect) {
        let (bonus, left) = (Bonus::Timed(effect), self.game.player().effects.left(effect));
        let colour = bonus_colour(bonus);
        canvas.art(
            Art::Icon(Icon::Bonus(bonus)),
            Rect::new(area.x, area.y + 1.0, 19.0, 19.0),
            colour,
        );
        let bar = Rect::new(area.x + 27.0, area.bottom() - 2.0, (area.w - 27.0).max(4.0), 2.0);
        canvas.fill(bar, TEXT.faded(0.14));
        canvas.fill(
            Rect { w: bar.w * (left as f32 / duration(effect) as f32).min(1.0), ..bar },
            colour,
        );
        let style = TextStyle::bold(13.0);
        let width = canvas.text(
            &format!("{} s", left.div_ceil(STEPS_PER_SECOND)),
            vec2(bar.right(), area.y + 8.0),
            style.right().colour(canvas.look.quiet()),
        );
        if bar.w > 90.0 {
            canvas.text(
                bonus.describe().0,
                vec2(bar.x, area.y + 8.0),
                style.within(bar.w - width - 6.0),
            );
        }
    }

    /// The health bar, with a piece for each phase.
    fn guardian(&self, canvas: &mut Canvas, field: Rect) {
        let (Some(fight), Some(guardian)) = (&self.game.fight(), &self.game.level().guardian)
        else {
            return;
        };
        let colour = brick_colour(Brick::Core);
        let y = field.y + 14.0;
        let name = canvas.text(
            &guardian.name.to_uppercase(),
            vec2(field.x + 16.0, y),
            TextStyle::label().colour(colour.paler(0.6)).within(field.w / 3.0),
        );
        let width = (field.w - name - 40.0) / guardian.phases.len() as f32;
        for (place, (phase, &hits)) in guardian.phases.iter().enumerate().rev().enumerate() {
            let piece =
                Rect::new(field.x + name + 28.0 + place as f32 * width, y - 3.5, width - 4.0, 7.0);
            let left = if phase == fight.phase {
                f32::from(fight.health) / f32::from(hits)
            } else {
                f32::from(u8::from(phase > fight.phase))
            };
            canvas.rounded(piece, 3.5, Rgba::WHITE.faded(0.14));
            if left > 0.0 {
                canvas.rounded(
                    Rect { w: (piece.w * left).max(piece.h), ..piece },
                    3.5,
                    colour.paler(0.7 * self.vfx.guardian_pain()),
                );
            }
        }
    }
}
