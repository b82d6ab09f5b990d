//! The ending of a level set. It has a page for each level with an ending text, and then a final
//! page.

use macroquad::math::{Vec2, vec2};

use super::{Background, Next, Screen, ScreenId};
use crate::draw::colours::GOLD;
use crate::draw::{Art, Mood, TextStyle, centred, ease_out, ending_picture, head_portrait};
use crate::input::{Action, Nav};
use crate::language::tr;
use crate::level::Level;
use crate::session::{Epilogue, Session};
use crate::ui::Ui;

/// How long each page is shown, unless the player skips it.
const PAGE_SECONDS: f32 = 9.0;
/// The final page shows a row of the guardians' heads.
const MAX_HEADS: usize = 4;
const HEAD_SPACING: f32 = 92.0;

pub struct Ending {
    epilogue: Epilogue,
    /// An index into the epilogue's levels. One past the last level means the final page.
    page: usize,
    /// Seconds since this page appeared.
    age: f32,
}

impl Ending {
    pub fn new(epilogue: Epilogue) -> Ending {
        Ending { epilogue, page: 0, age: 0.0 }
    }

    fn draw_level_page(&self, ui: &mut Ui, level: &Level, centre: Vec2) {
        let size = vec2(ui.card_width(720.0), (centre.y - 4.0).min(280.0));
        let room = centred(centre + vec2(0.0, 20.0 - size.y / 2.0), size);
        ending_picture(&mut ui.canvas, level, room);
        ui.faded(ease_out(self.age - 0.6), |ui| {
            let area = centred(centre + vec2(0.0, 100.0), vec2(ui.card_width(560.0), 130.0));
            ui.canvas.paragraph(
                level.translate(&level.ending),
                area,
                TextStyle::plain(23.0).centred(),
            );
        });
    }

    fn draw_final_page(&self, ui: &mut Ui, centre: Vec2) {
        let guardians: Vec<_> = self
            .epilogue
            .levels
            .iter()
            .filter(|level| level.guardian.is_some())
            .take(MAX_HEADS)
            .collect();
        for (index, level) in guardians.iter().enumerate() {
            let x = HEAD_SPACING * (index as f32 - (guardians.len() - 1) as f32 / 2.0);
            let area = centred(centre + vec2(x, -122.0), vec2(HEAD_SPACING - 12.0, 60.0));
            head_portrait(&mut ui.canvas, level, Mood::Asleep, area);
        }
        ui.canvas.text(tr("The end"), centre - vec2(0.0, 50.0), TextStyle::bold(56.0).centred());
        if let Some((earned, total)) = self.epilogue.stars {
            let style = TextStyle::bold(22.0).colour(GOLD).centred();
            let at = centre + vec2(16.0, 20.0);
            let text = tr!("{0} of {1} stars", earned, total);
            let width = ui.canvas.text(&text, at, style);
            ui.canvas.art(
                Art::Star,
                centred(at - vec2(width / 2.0 + 20.0, 0.0), Vec2::splat(26.0)),
                GOLD,
            );
        }
        ui.canvas.text(
            tr("Thank you for playing."),
            centre + vec2(0.0, 70.0),
            TextStyle::plain(18.0).centred(),
        );
    }
}

impl Screen for Ending {
    fn background(&self) -> Background {
        let levels = &self.epilogue.levels;
        // The final page wraps around, and uses the first level's palette.
        Background::DimBackdrop(Some(levels[self.page % levels.len()].palette.unwrap_or_default()))
    }

    fn scrolls(&self) -> bool {
        false
    }

    fn is_animating(&self) -> bool {
        true
    }

    fn ignores_early_presses(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, _session: &mut Session) -> Next {
        let page = ui.canvas.page();
        self.age += ui.seconds;
        let fade_in = ease_out(self.age);
        let fade_out = ease_out(PAGE_SECONDS - self.age);
        ui.faded(fade_in.min(fade_out), |ui| match self.epilogue.levels.get(self.page) {
            Some(level) => self.draw_level_page(ui, level, page.center()),
            None => self.draw_final_page(ui, page.center()),
        });
        ui.footer(&[("Enter", tr("Continue")), ("Esc", tr("Skip"))], ui.content_area());
        let is_pressed = ui.input.nav() == Some(Nav::Confirm)
            || ui.input.is_action(Action::Serve)
            || ui.input.clicked(page);
        if self.age >= PAGE_SECONDS || is_pressed {
            self.page += 1;
            self.age = 0.0;
            ui.input.filter.guard_choices();
        }
        if self.page > self.epilogue.levels.len() || ui.input.nav() == Some(Nav::Back) {
            return Next::Replace(ScreenId::Results);
        }
        Next::Stay
    }
}
