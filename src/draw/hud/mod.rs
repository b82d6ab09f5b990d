//! The heads-up display around the field: a side panel in a wide window, two strips in a narrow
//! window, and two areas on a phone.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::is_crowded;
use super::colours::{BAD, GOLD, HEART};
use super::meter::meter;
use super::timer::EffectTimer;
use super::upgrades::{MAX_ICON_SIZE, owned_upgrades};
use super::{Art, Canvas, FormFactor, Icon, Keycap, Layout, TextStyle, Vfx, centred, panel};
use crate::game::units::{format_time, seconds};
use crate::game::{CLOCK_WARNING_STEPS, Game, Style};
use crate::language::{format_thousands, tr};
use crate::level::{Bonus, Effect};

/// More lives than this are shown as a number.
const MAX_LIFE_ICONS: u32 = 7;
/// The safety net's timer appears when it has this long left.
const NET_WARNING_STEPS: u32 = seconds(10);
/// The offset of each section from the top of the panel.
const SCORE_Y: f32 = 102.0;
const LIVES_Y: f32 = 190.0;
const COMBO_Y: f32 = 243.0;
const METER_Y: f32 = 336.0;
const METER_HEIGHT: f32 = 36.0;
const MIN_WIDTH_FOR_TWO_METERS: f32 = 250.0;
/// The height of one row in the panel's list of effects and keys.
const ROW_HEIGHT: f32 = 26.0;
/// The strips are at least this wide, so they may extend past the field.
const MIN_STRIP_WIDTH: f32 = 750.0;
/// How an upright phone's width is shared between the score, the lives, the combo and the time.
const PHONE_READOUT_SHARES: [f32; 4] = [0.42, 0.17, 0.21, 0.2];
const PHONE_KEY_LIST_WIDTH: f32 = 250.0;
const STRIP_METER_WIDTH: f32 = 150.0;
/// When there is no panel, upgrade icons go to the left of the field if the margin is this wide.
const UPGRADES_MARGIN: f32 = 94.0;

pub struct Hud<'a> {
    pub game: &'a Game,
    pub vfx: &'a Vfx,
    /// The player's progress, such as "Level 3 of 40".
    pub place: String,
    /// The heading over the score, which says whose it is.
    pub player: String,
    /// The result to beat: a personal best or a ghost's.
    pub to_beat: Option<String>,
    /// A label and a value for each line about the other players who take turns, or about a ghost.
    pub others: Vec<(String, String)>,
    /// The level's best time, in steps.
    pub best_time: Option<u32>,
    /// Keys, and what they do.
    pub keys: Vec<(Keycap, &'static str)>,
    /// The name of each paddle's player.
    pub names: Vec<String>,
    /// The key that fires each paddle's strike.
    pub strike_keys: Vec<Keycap>,
    /// Whether to keep [`Layout::tip`] clear.
    pub has_tip: bool,
}

/// A value with its name above it. The note goes below it if there is space.
struct Readout {
    name: &'static str,
    value: String,
    style: TextStyle,
    note: String,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout) {
        if self.game.is_versus() {
            self.scoreboard(canvas, layout);
            return;
        }
        match (layout.panel, layout.phone_areas) {
            (Some(panel), _) => self.panel(canvas, panel),
            (_, Some(phone_areas)) => self.phone_hud(canvas, phone_areas),
            (None, None) => self.strips(canvas, layout),
        }
    }

    fn panel(&self, canvas: &mut Canvas, panel: Rect) {
        let level = self.game.level();
        let muted_colour = canvas.style.muted_colour();
        let label = TextStyle::label().colour(muted_colour).within(panel.w);
        let small = TextStyle::plain(14.0).colour(muted_colour).within(panel.w);
        let at = |y: f32| vec2(panel.x, panel.y + y);

        panel::header(canvas, panel, SCORE_Y - 18.0, canvas.style.accent());
        panel::frame(canvas, panel);
        panel::inset(
            canvas,
            Rect::new(panel.x - 6.0, panel.y + SCORE_Y + 10.0, panel.w + 12.0, 39.0),
        );
        for y in [LIVES_Y - 14.0, METER_Y - 15.0] {
            panel::divider(canvas, panel, y);
        }

        self.progress_label(canvas, at(6.0), panel.w);
        let title = canvas.paragraph(
            &level.translated_title(),
            Rect { y: panel.y + 16.0, h: 60.0, ..panel },
            TextStyle::bold(22.0),
        );
        if !level.author.is_empty() {
            canvas.text(&tr!("by {0} // an author", level.author), at(25.0 + title), small);
        }

        canvas.text(&self.player.to_uppercase(), at(SCORE_Y), label);
        let score = format_thousands(self.vfx.shown_score());
        let size = if score.chars().count() > 9 { 28.0 } else { 38.0 };
        canvas.text(&score, at(SCORE_Y + 29.0), TextStyle::bold(size).within(panel.w));
        if let Some(to_beat) = &self.to_beat {
            canvas.text(to_beat, at(SCORE_Y + 58.0), small);
        }

        canvas.text(tr("LIVES"), at(LIVES_Y), label);
        self.lives(canvas, at(LIVES_Y + 23.0), 1.0);
        if let Some(count) = self.ball_count().or_else(|| self.coin_count()) {
            canvas.text(
                &count,
                at(LIVES_Y) + vec2(panel.w, 0.0),
                label.colour(canvas.style.accent()).right(),
            );
        }
        if self.game.rules().style == Style::Modern {
            for x in [panel.x - 6.0, panel.center().x + 2.0] {
                panel::inset(
                    canvas,
                    Rect::new(x, panel.y + COMBO_Y + 9.0, panel.w / 2.0 + 4.0, 30.0),
                );
            }
            let columns = [at(COMBO_Y), at(COMBO_Y) + vec2(panel.w / 2.0 + 8.0, 0.0)];
            for (at, Readout { name, value, style, note }) in
                columns.into_iter().zip(self.readouts(canvas, 26.0))
            {
                let room = panel.w / 2.0 + 4.0;
                canvas.text(name, at, label.within(room));
                canvas.text(&value, at + vec2(0.0, 25.0), style.within(room));
                canvas.text(&note, at + vec2(0.0, 48.0), small.within(room));
            }
        }
        if let Some(best) = self.best_time {
            let at = at(COMBO_Y + 66.0) + vec2(panel.w / 2.0 + 8.0, 0.0);
            canvas.text(
                &tr!("best {0} // a time", format_time(best)),
                at,
                small.colour(GOLD.paler(0.3)),
            );
        }
        self.lower_section(canvas, Rect { y: panel.y + METER_Y, h: panel.h - METER_Y, ..panel });
    }

    /// Draws the HUD on a phone. The readouts are in a row above the field, or in a column beside
    /// it.
    fn phone_hud(&self, canvas: &mut Canvas, [first, second]: [Rect; 2]) {
        let label = TextStyle::label().colour(canvas.style.muted_colour());
        let is_portrait = first.w > first.h;
        let room = if is_portrait { first.w - Layout::TOUCH_BUTTONS_SIZE.x - 8.0 } else { first.w };
        let at = |y: f32| first.point() + vec2(0.0, y);
        self.progress_label(canvas, at(10.0), room);
        canvas.text(
            &self.game.level().translated_title(),
            at(36.0),
            TextStyle::bold(if is_portrait { 20.0 } else { 18.0 }).within_two_lines(room),
        );
        let plain = |name: &str, figure| (name.to_uppercase(), figure, TextStyle::bold(24.0));
        let mut cells = vec![
            plain(&self.player, format_thousands(self.vfx.shown_score())),
            plain(tr("LIVES"), self.game.lives().to_string()),
        ];
        if self.game.rules().style == Style::Modern {
            cells.extend(
                self.readouts(canvas, 24.0)
                    .map(|Readout { name, value, style, .. }| (name.into(), value, style)),
            );
        }
        let mut cell = at(if is_portrait { 72.0 } else { 66.0 });
        for ((name, figure, style), share) in cells.into_iter().zip(PHONE_READOUT_SHARES) {
            let width = if is_portrait { first.w * share - 6.0 } else { first.w };
            canvas.text(&name, cell, label.within(width));
            canvas.text(&figure, cell + vec2(0.0, 21.0), style.within(width));
            cell += if is_portrait { vec2(first.w * share, 0.0) } else { vec2(0.0, 45.0) };
        }
        let [_, time] = self.readouts(canvas, 24.0);
        let target = (self.game.rules().style == Style::Modern).then_some(time.note);
        let note = self.ball_count().or(self.to_beat.clone());
        let style = TextStyle::plain(13.0).colour(canvas.style.muted_colour());
        if is_portrait {
            // The target goes under the time, unless it is too long to start there.
            let target = target.unwrap_or_default();
            let time_x = first.right() - first.w * PHONE_READOUT_SHARES[3];
            let target_x = time_x.min(first.right() - canvas.measure(&target, style));
            let y = cell.y + 45.0;
            canvas.text(&target, vec2(target_x, y), style);
            let room = target_x - first.x - 8.0;
            canvas.text(&note.unwrap_or_default(), vec2(first.x, y), style.within(room));
        } else {
            let area = Rect { y: cell.y - 10.0, h: 22.0, ..first };
            canvas.paragraph(&note.or(target).unwrap_or_default(), area, style);
        }

        let top = if is_portrait { 6.0 } else { Layout::TOUCH_BUTTONS_SIZE.y + 22.0 };
        self.lower_section(canvas, Rect { y: second.y + top, h: second.h - top, ..second });
    }

    /// Draws the meters and, below them, the upgrades, the other players' scores, and the effects
    /// and keys.
    fn lower_section(&self, canvas: &mut Canvas, area: Rect) {
        let meters_height = self.meters(canvas, area);
        let small = TextStyle::plain(14.0).colour(canvas.style.muted_colour()).within(area.w);
        let mut list = Rect { y: area.y + meters_height, h: area.h - meters_height, ..area };
        if let Some(voyage) = self.game.voyage() {
            let rows =
                voyage.slotted_upgrades().count().div_ceil((list.w / MAX_ICON_SIZE) as usize);
            let height = (rows as f32 * MAX_ICON_SIZE).min(list.h * 0.6);
            owned_upgrades(canvas, voyage, self.vfx, Rect { y: list.y - 6.0, h: height, ..list });
            list.y += height;
            list.h -= height;
        }
        for (name, score) in &self.others {
            canvas.text(name, vec2(list.x, list.y + 8.0), small);
            canvas.text(score, vec2(list.right(), list.y + 8.0), TextStyle::bold(16.0).right());
            list.y += 22.0;
            list.h -= 22.0;
        }
        self.list(canvas, list);
    }

    /// Lists the active effects, and then the keys in whatever space is left.
    fn list(&self, canvas: &mut Canvas, area: Rect) {
        let tip = if self.has_tip { Layout::TIP_HEIGHT } else { 0.0 };
        let rows = ((area.h - tip) / ROW_HEIGHT).max(0.0) as usize;
        let running = self.timers();
        let columns = if running.len() > rows { 2 } else { 1 };
        for (index, timer) in running.iter().enumerate().take(rows * columns) {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            let width = area.w / columns as f32 - 8.0;
            timer.draw(
                canvas,
                Rect::new(area.x + column * area.w / 2.0, area.y + row * ROW_HEIGHT, width, 22.0),
            );
        }
        if !self.has_tip {
            let h = (rows.saturating_sub(running.len())) as f32 * ROW_HEIGHT;
            self.key_list(canvas, Rect { y: area.bottom() - h, h, ..area });
        }
    }

    /// Lists as many keys as fit, ending at the bottom of `area`.
    fn key_list(&self, canvas: &mut Canvas, area: Rect) {
        // An upright phone's list is centred, and stays above the Strike button.
        let area = if canvas.form == FormFactor::Portrait {
            let x = area.center().x - PHONE_KEY_LIST_WIDTH / 2.0;
            Rect::new(x, area.y, PHONE_KEY_LIST_WIDTH, area.h - Layout::STRIKE_ROW_HEIGHT)
        } else {
            area
        };
        // A gesture's name is long, so in a narrow column it goes on a line of its own.
        let line_offset = if canvas.form == FormFactor::Landscape { 20.0 } else { 0.0 };
        let height = ROW_HEIGHT - 1.0 + line_offset;
        let style = TextStyle::plain(14.0).colour(canvas.style.muted_colour());
        let shown = self.keys.iter().take((area.h / height) as usize);
        for (index, (key, description)) in shown.rev().enumerate() {
            let y = area.bottom() - 10.0 - index as f32 * height;
            let key_width = if line_offset > 0.0 { 0.0 } else { canvas.keycap_width(key) };
            let key_x = if line_offset > 0.0 { area.x } else { area.right() - key_width };
            canvas.text(
                description,
                vec2(area.x, y - line_offset),
                style.within(area.w - key_width - 6.0),
            );
            canvas.keycap(key, vec2(key_x, y));
        }
    }

    fn strips(&self, canvas: &mut Canvas, layout: &Layout) {
        let field = layout.field;
        let strip = centred(field.center(), vec2(field.w.max(MIN_STRIP_WIDTH), field.h));
        self.upper_strip(canvas, field, strip);
        self.lower_strip(canvas, field, Rect { y: layout.lower_strip_top(), ..strip });
    }

    fn upper_strip(&self, canvas: &mut Canvas, field: Rect, strip: Rect) {
        let (upper, lower) = (field.y - 60.0, field.y - 35.0);
        let label = TextStyle::label().colour(canvas.style.muted_colour());
        let [time_x, score_x, combo_x] = [0.39, 0.595, 0.765].map(|part| strip.x + strip.w * part);

        let room = strip.w * 0.295;
        self.progress_label(canvas, vec2(strip.x, upper), room);
        canvas.text(
            &self.game.level().translated_title(),
            vec2(strip.x, lower),
            TextStyle::bold(20.0).within(room),
        );
        let room = strip.w * 0.23;
        canvas.text(
            &self.player.to_uppercase(),
            vec2(score_x, upper),
            label.centred().within(room),
        );
        canvas.text(
            &format_thousands(self.vfx.shown_score()),
            vec2(score_x, lower),
            TextStyle::bold(28.0).centred().within(room),
        );
        canvas.text(tr("LIVES"), vec2(strip.right(), upper), label.right());
        self.lives(canvas, vec2(strip.right(), lower), -1.0);
        if self.game.rules().style == Style::Modern {
            let [combo, time] = self.readouts(canvas, 19.0);
            let (heading, time_text) = match self.game.clock() {
                Some(_) => (time.name, time.value),
                None => (
                    tr("TIME / TARGET"),
                    format!("{} / {}", time.value, format_time(self.game.par())),
                ),
            };
            canvas.text(heading, vec2(time_x, upper), label.centred().within(strip.w * 0.17));
            canvas.text(&time_text, vec2(time_x, lower), time.style.centred());
            canvas.text(combo.name, vec2(combo_x, upper), label.centred());
            canvas.text(&combo.value, vec2(combo_x, lower), combo.style.centred());
        }
    }

    fn lower_strip(&self, canvas: &mut Canvas, field: Rect, strip: Rect) {
        let mut bottom = Rect { y: strip.y + 9.0, h: 22.0, ..strip };
        if self.game.rules().moves.is_some() {
            let w = STRIP_METER_WIDTH + 120.0 * (self.game.players().len() - 1) as f32;
            self.meters(canvas, Rect { y: bottom.y + 5.0, w, ..bottom });
            bottom.x = bottom.x + w + 24.0;
            bottom.w = bottom.w - w - 24.0;
        }
        let others: Vec<String> =
            self.others.iter().map(|(name, figure)| format!("{name} {figure}")).collect();
        if let Some(to_beat) = self.to_beat.as_ref().filter(|_| !self.has_tip) {
            let style = TextStyle::plain(13.0).colour(canvas.style.muted_colour()).right();
            bottom.w -= 12.0 + canvas.text(to_beat, vec2(bottom.right(), bottom.center().y), style);
        }
        bottom.w -= canvas.text(
            &others.join("    "),
            vec2(bottom.right(), bottom.center().y),
            TextStyle::bold(14.0).right(),
        );
        match self.game.voyage() {
            Some(voyage) if field.x >= UPGRADES_MARGIN => {
                let beside =
                    Rect { x: field.x - UPGRADES_MARGIN + 8.0, w: UPGRADES_MARGIN - 24.0, ..field };
                owned_upgrades(canvas, voyage, self.vfx, beside);
            }
            Some(voyage) if !self.has_tip => {
                let below = Rect { y: bottom.y - 2.0, h: 28.0, ..bottom };
                return owned_upgrades(canvas, voyage, self.vfx, below);
            }
            _ => {}
        }
        if !self.has_tip {
            self.timers_or_keys(canvas, bottom);
        }
    }

    fn timers_or_keys(&self, canvas: &mut Canvas, area: Rect) {
        let timers = self.timers();
        if !timers.is_empty() {
            let width = (area.w / timers.len() as f32).min(200.0);
            for (index, timer) in timers.iter().enumerate() {
                timer.draw(
                    canvas,
                    Rect { x: area.x + index as f32 * width, w: width - 16.0, ..area },
                );
            }
        } else if let Some(count) = self.ball_count() {
            let style = TextStyle::label().colour(canvas.style.accent()).centred();
            canvas.text(&count, area.center(), style);
        } else {
            canvas.keycap_row(&self.keys, area);
        }
    }

    fn progress_label(&self, canvas: &mut Canvas, at: Vec2, room: f32) {
        let style = TextStyle::label().colour(canvas.style.accent()).within(room);
        canvas.text(&self.place.to_uppercase(), at, style);
    }

    /// Returns a timer for each active effect, and one for the safety net in its last seconds.
    fn timers(&self) -> Vec<EffectTimer> {
        let net = EffectTimer {
            name: tr("Safety net"),
            bonus: Bonus::Timed(Effect::Floor),
            steps_left: self.game.net_left(),
            total_steps: NET_WARNING_STEPS,
        };
        let shows_net = (1..=NET_WARNING_STEPS).contains(&net.steps_left)
            && self.game.level_totals().play_steps > 0;
        let mut timers: Vec<EffectTimer> =
            self.game.players().iter().flat_map(EffectTimer::all_of).collect();
        if shows_net {
            timers.push(net);
        }
        timers
    }

    /// Returns the readouts for the combo and the time.
    fn readouts(&self, canvas: &Canvas, size: f32) -> [Readout; 2] {
        let game = self.game;
        let style = TextStyle::bold(size);
        let muted_colour = canvas.style.muted_colour();
        let combo = game.combo_leader().combo;
        let multiplier = game.multiplier(game.combo_leader());
        let combo_style = match multiplier {
            1 => style.colour(muted_colour.mix(BAD, self.vfx.combo_ended_pulse())),
            _ => style.colour(GOLD).scaled(1.0 + 0.25 * self.vfx.combo_grew_pulse()),
        };
        let time = game.level_totals().play_steps;
        let par = game.par();
        let time_style = if time < par { style } else { style.colour(muted_colour.faded(0.7)) };
        let time = match game.clock() {
            Some(left) => {
                let text_colour = if left < CLOCK_WARNING_STEPS { BAD.paler(0.3) } else { GOLD };
                Readout {
                    name: tr("TIME LEFT"),
                    value: format_time(left.next_multiple_of(seconds(1))),
                    style: style.colour(text_colour),
                    note: String::new(),
                }
            }
            None => Readout {
                name: tr("TIME"),
                value: format_time(time),
                style: time_style,
                note: tr!("target {0}", format_time(par)),
            },
        };
        let combo = Readout {
            name: tr("COMBO"),
            value: format_thousands(combo.into()),
            style: combo_style,
            note: tr!("points ×{0}", multiplier),
        };
        [combo, time]
    }

    /// Draws each player's meter, side by side if there is room. Returns their height.
    fn meters(&self, canvas: &mut Canvas, area: Rect) -> f32 {
        if self.game.rules().moves.is_none() {
            return METER_HEIGHT;
        }
        let players = self.game.players();
        let columns = if area.w < MIN_WIDTH_FOR_TWO_METERS { 1 } else { players.len() };
        let width = (area.w + 14.0) / columns as f32;
        for (seat, player) in players.iter().enumerate() {
            let name =
                if players.len() > 1 { self.names[seat].clone() } else { tr("CHARGE").into() };
            let x = area.x + width * (seat % columns) as f32;
            let y = area.y + METER_HEIGHT * (seat / columns) as f32;
            meter(
                canvas,
                player,
                &name,
                &self.strike_keys[seat],
                Rect { x, y, w: width - 14.0, ..area },
            );
        }
        METER_HEIGHT * players.len().div_ceil(columns) as f32
    }

    /// Returns the number of balls as text, if there are too many to count by eye.
    fn ball_count(&self) -> Option<String> {
        is_crowded(self.game)
            .then(|| tr!("{0} {0:BALL|BALLS}", format_thousands(self.game.ball_count() as u64)))
    }

    /// Returns the number of coins as text, on a voyage whose rules have coins.
    fn coin_count(&self) -> Option<String> {
        let voyage = self.game.voyage().filter(|voyage| voyage.rules().is_some())?;
        Some(tr!("{0} {0:coin|coins}", voyage.coins()).to_uppercase())
    }

    /// Draws the lives from `start`, to the right if `direction` is 1 and to the left if it is -1.
    fn lives(&self, canvas: &mut Canvas, start: Vec2, direction: f32) {
        let pulse = self.vfx.lives_changed_pulse();
        let lives = self.game.lives();
        let alarm = if self.vfx.life_lost_pulse() > 0.0 { BAD } else { GOLD };
        let place = |index: u32| start + vec2(direction * (8.0 + 21.0 * index as f32), 0.0);
        let size = Vec2::splat(22.0);
        let sprite = canvas.sprite(Art::Icon(Icon::Bonus(Bonus::Life)), size);
        let drawn = if lives > MAX_LIFE_ICONS { 1 } else { lives };
        canvas.glow(
            place(drawn).midpoint(place(0)),
            vec2(90.0 + 24.0 * drawn as f32, 70.0),
            alarm.additive(0.6 * pulse),
        );
        for index in 0..drawn {
            canvas.stretch(sprite, centred(place(index), size), HEART.mix(alarm, pulse));
        }
        if lives > MAX_LIFE_ICONS {
            canvas.text(&format!("× {lives}"), place(2), TextStyle::bold(18.0).centred());
        } else if self.vfx.life_lost_pulse() > 0.0 {
            canvas.stretch(
                sprite,
                centred(place(lives), size * (2.5 - 1.5 * pulse)),
                BAD.faded(pulse),
            );
        }
    }
}
