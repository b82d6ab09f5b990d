//! The end of a voyage: how far it got, what each upgrade did, and what it has opened.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::build::BuildList;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{self, Rgba, TextStyle, centred, grouped, grown};
use crate::game::units::clock;
use crate::game::{Phase, Upgrade};
use crate::input::Nav;
use crate::level::Palette;
use crate::screens::{Background, Next, Screen};
use crate::session::{Landfall, Session};
use crate::ui::Ui;
use crate::voyage::CATALOGUE;

/// Seconds for which a press is taken to be meant for the play before.
const GUARD: f32 = 0.8;

pub struct Summary {
    landfall: Landfall,
    list: BuildList,
    age: f32,
}

impl Summary {
    pub fn new(session: &mut Session) -> Summary {
        Summary { landfall: session.end_voyage(), list: BuildList::default(), age: 0.0 }
    }
}

/// A square for each level, in its place's colour once it is cleared.
pub fn track(ui: &mut Ui, session: &Session, cleared: usize, area: Rect) {
    let width = area.w / CATALOGUE.stages().count() as f32;
    for (stage, place) in CATALOGUE.stages().enumerate() {
        let accent = session.theme_of(Palette::VARIANTS[place]).colours.accent;
        let colour = if stage < cleared { Rgba::hex(accent) } else { TEXT.faded(0.14) };
        ui.canvas.rounded(
            Rect { x: area.x + stage as f32 * width, w: width - 3.0, ..area },
            3.0,
            colour,
        );
    }
}

/// What the voyage has opened, side by side.
fn opened(ui: &mut Ui, upgrades: &[&Upgrade], area: Rect) {
    let width = area.w / upgrades.len().max(4) as f32;
    if !upgrades.is_empty() {
        ui.canvas.text("NOW OPEN", area.point() + vec2(0.0, 10.0), TextStyle::label().colour(GOLD));
    }
    for (index, upgrade) in upgrades.iter().enumerate() {
        let icon = Rect::new(area.x + index as f32 * width, area.y + 30.0, 46.0, 46.0);
        draw::emblem(&mut ui.canvas, upgrade, 1, icon);
        let kind = match CATALOGUE.find(&upgrade.id) {
            None => "Tier",
            Some(_) if upgrade.is_fitted() => "Paddle",
            Some(_) => "Upgrade",
        };
        ui.caption((&upgrade.name, kind), Rect { x: icon.x - 6.0, w: width + 6.0, ..icon });
    }
}

impl Screen for Summary {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        self.age += ui.seconds;
        ui.notices_top = 0.58;
        let (game, sheet) = (session.game(), centred(ui.sheet().center(), vec2(720.0, 544.0)));
        ui.card(grown(sheet, 18.0));
        let headline = match game.phase() {
            Phase::Won => "Landfall".into(),
            Phase::Over => format!("Lost at level {}", game.stage() + 1),
            _ => format!("Ended at level {}", game.stage() + 1),
        };
        ui.canvas.text(&headline, sheet.point() + vec2(0.0, 18.0), TextStyle::bold(32.0));
        let score = TextStyle::bold(32.0).colour(ui.canvas.look.accent().paler(0.3)).right();
        ui.canvas.text(&grouped(game.score()), vec2(sheet.right(), sheet.y + 18.0), score);
        track(ui, session, game.levels_cleared(), Rect { y: sheet.y + 48.0, h: 10.0, ..sheet });
        let totals = game.run_totals();
        let figures = format!(
            "{}  ·  {}  ·  {} bricks  ·  best combo {}",
            self.landfall.heading,
            clock(game.steps()),
            grouped(totals.bricks.into()),
            totals.best_combo
        );
        ui.canvas.text(
            &figures,
            sheet.point() + vec2(0.0, 78.0),
            TextStyle::plain(15.0).colour(ui.canvas.look.quiet()),
        );
        let height = if self.landfall.opened.is_empty() { 390.0 } else { 290.0 };
        self.list.show(ui, game, Rect { y: sheet.y + 100.0, h: height, ..sheet }, false);
        opened(ui, &self.landfall.opened, Rect { y: sheet.y + 400.0, ..sheet });
        let buttons =
            [("Sail again", "Enter"), ("Copy the result", "Ctrl+C"), ("Back to the title", "Esc")];
        let clicked =
            ui.buttons(&buttons, Rect { y: sheet.bottom() - 40.0, h: 40.0, ..sheet }, |index| {
                index == 0
            });
        if clicked == Some(1) || ui.input.shortcut() == Some(KeyCode::C) {
            ui.copy(self.landfall.result.clone());
            ui.inform("Copied.");
        }
        match (clicked, ui.input.menu_nav()) {
            (Some(0), _) | (_, Some(Nav::Pick)) if self.age > GUARD => {
                session.game_again().map_or(Next::Pop, |game| Next::new_game(session, game))
            }
            (Some(2), _) | (_, Some(Nav::Back)) => Next::FromTitle(Vec::new()),
            _ => Next::Stay,
        }
    }
}
