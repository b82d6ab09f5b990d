//! The heads-up display around the field: a side panel in a wide window, two strips in a narrow
//! window, and two areas on a phone.

mod lower_section;
mod meter;
pub(super) mod panel_frame;
mod phone;
mod scoreboard;
mod side_panel;
mod strips;
mod timer;
mod upgrades;

use macroquad::math::{Rect, Vec2, vec2};

use meter::draw_meter;
use timer::EffectTimer;
pub use upgrades::{medal, upgrade_icon};

use super::colours::{BAD, GOLD, HEART};
use super::crowd::is_crowded;
use super::{Art, Canvas, Icon, Keycap, Layout, TextStyle, Vfx, centred};
use crate::game::units::{format_time, seconds};
use crate::game::{CLOCK_WARNING_STEPS, Game};
use crate::language::{format_thousands, tr};
use crate::level::{Bonus, Effect};

/// More lives than this are shown as a number.
const MAX_LIFE_ICONS: u32 = 7;
/// The safety net's timer appears when it has this long left.
const NET_WARNING_STEPS: u32 = seconds(10);
const METER_HEIGHT: f32 = 36.0;
const MIN_WIDTH_FOR_TWO_METERS: f32 = 250.0;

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
    pub is_tip_area_used: bool,
    /// A replay has no keys to list, so its side panel lists the run's totals instead.
    pub is_replay: bool,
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
            (Some(panel), _) => self.side_panel(canvas, panel),
            (_, Some(phone_areas)) => self.phone_hud(canvas, phone_areas),
            (None, None) => self.strips(canvas, layout),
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
            draw_meter(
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
