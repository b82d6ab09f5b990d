//! The screen after a voyage is won. The player either finishes, or continues in endless play.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{self, Mood, TextStyle, centred, ease_out, grown};
use crate::game::Game;
use crate::game::voyage::Choice;
use crate::input::Nav;
use crate::language::tr;
use crate::level::{Level, Palette};
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::{Request, Session};
use crate::sound::Cue;
use crate::ui::Ui;

/// The time between one guardian appearing and the next.
const GUARDIAN_INTERVAL_SECONDS: f32 = 0.5;
const CHOICES: [Choice; 2] = [Choice::END_VOYAGE, Choice::GO_ON];

pub struct VictoryScreen {
    /// The guardians that the player has beaten.
    guardians: Vec<Level>,
    /// The focused button, as an index into `CHOICES`.
    focus: usize,
    /// Seconds since the screen opened.
    age: f32,
}

impl VictoryScreen {
    pub fn new(game: &Game) -> VictoryScreen {
        let visited = game.voyage().into_iter().flat_map(|voyage| voyage.visited_levels());
        let levels = visited.map(|index| game.levels().level(index));
        VictoryScreen {
            guardians: levels.filter(|level| level.guardian.is_some()).collect(),
            focus: 0,
            age: 0.0,
        }
    }

    fn draw_guardians(&self, ui: &mut Ui, area: Rect) {
        let columns = if ui.is_phone_portrait() { 2 } else { self.guardians.len().max(1) };
        let size =
            area.size() / vec2(columns as f32, self.guardians.len().div_ceil(columns) as f32);
        let age = if ui.canvas.style.options.reduced_motion { f32::MAX } else { self.age };
        for (index, level) in self.guardians.iter().enumerate() {
            let corner =
                area.point() + size * vec2((index % columns) as f32, (index / columns) as f32);
            let cell = grown(Rect::new(corner.x, corner.y, size.x, size.y), -6.0);
            ui.faded(ease_out(age / GUARDIAN_INTERVAL_SECONDS - index as f32), |ui| {
                ui.canvas.glow(cell.center(), cell.size() * 1.5, GOLD.additive(0.22));
                draw::portrait(
                    &mut ui.canvas,
                    level,
                    Mood::Asleep,
                    Rect { h: cell.h - 22.0, ..cell },
                );
                let name_at = vec2(cell.center().x, cell.bottom() - 8.0);
                ui.canvas.text(
                    &level.translated_title(),
                    name_at,
                    TextStyle::bold(15.0).centred().within(cell.w),
                );
            });
        }
    }
}

impl Screen for VictoryScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(Some(Palette::Void))
    }

    fn is_animating(&self) -> bool {
        self.age < GUARDIAN_INTERVAL_SECONDS * self.guardians.len() as f32
    }

    fn ignores_early_presses(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let game = session.game();
        if game.is_finished() {
            return Next::Replace(ScreenId::Results);
        } else if !super::is_at_ending(game) {
            return Next::BACK;
        }
        self.age += ui.seconds;
        let content = ui.content_area_within(vec2(860.0, 500.0));
        let (title_size, guardians_height) =
            if ui.is_phone_landscape() { (30.0, 130.0) } else { (48.0, 250.0) };
        let title_style = TextStyle::bold(title_size).colour(GOLD).centred().within(content.w);
        ui.canvas.text(
            tr("You have won"),
            vec2(content.center().x, content.y + title_size * 0.6),
            title_style,
        );
        let guardians = Rect { y: content.y + title_size * 1.4, h: guardians_height, ..content };
        self.draw_guardians(ui, guardians);
        let text = tr(
            "The last guardian has fallen, and your win is safe. You can finish here, or keep your upgrades and sail on through harder levels until your lives run out.",
        );
        let text_area = Rect {
            y: guardians.bottom() + 10.0,
            h: if ui.is_phone_portrait() { 130.0 } else { 70.0 },
            ..content
        };
        ui.canvas.paragraph(text, text_area, TextStyle::plain(17.0).centred());
        if matches!(ui.input.menu_nav(), Some(Nav::Left | Nav::Right | Nav::Up | Nav::Down)) {
            self.focus = 1 - self.focus;
            ui.play(Cue::MenuMove);
        }
        let row = centred(
            vec2(content.center().x, text_area.bottom() + 30.0),
            vec2(content.w.min(460.0), ui.touch_height(44.0)),
        );
        let buttons = [(tr("Finish the voyage"), ""), (tr("Sail on"), "")];
        let clicked = ui.buttons(&buttons, row, |index| index == self.focus);
        let confirmed = (ui.input.menu_nav() == Some(Nav::Confirm)).then_some(self.focus);
        if let Some(index) = clicked.or(confirmed) {
            session.request(Request::Choose(CHOICES[index]));
        } else if ui.input.nav() == Some(Nav::Back) {
            return Next::Replace(ScreenId::Pause);
        }
        Next::Stay
    }
}
