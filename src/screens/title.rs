//! The title, with the autoplayer playing beside it.

use macroquad::math::{Rect, vec2};

use super::{
    Background, Next, Screen, browser, editor, help, map, modes, resume, saves, scores, settings,
};
use crate::draw::{Art, Rgba, TextStyle};
use crate::editor::Editor;
use crate::game::Mode;
use crate::session::Session;
use crate::store::SaveInfo;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Play,
    Continue,
    Saves,
    Modes,
    Map,
    Levels,
    Scores,
    Editor,
    Settings,
    Help,
    Quit,
}

#[derive(Default)]
pub struct Title {
    menu: Menu,
    /// Read again whenever the title comes back.
    saves: Option<Vec<SaveInfo>>,
}

impl Screen for Title {
    fn background(&self) -> Background {
        Background::Beside
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if !session.is_demo() {
            session.show_demo();
            *self = Title::default();
        }
        let saves = self.saves.get_or_insert_with(|| session.saves());
        let column = ui.column();
        let area = Rect { x: column.x + 24.0, w: column.w - 64.0, ..column };
        ui.canvas.art(Art::Logo, Rect::new(area.x + 6.0, area.y + 52.0, 320.0, 80.0), Rgba::WHITE);
        ui.canvas.text(
            "EVERY HIT HAS A SIDE",
            vec2(area.x + 16.0, area.y + 148.0),
            TextStyle::label().colour(ui.canvas.look.quiet()),
        );

        let first = match saves.first() {
            Some(save) => Row::new(Item::Continue, "Continue").aside(saves::name(save, session)),
            None => Row::new(Item::Play, "Play").shortcut("Enter"),
        };
        let mut rows = vec![first];
        rows.extend(
            (saves.len() > 1).then(|| Row::new(Item::Saves, "Saved games").aside(saves.len())),
        );
        rows.extend([
            Row::new(Item::Modes, "New game"),
            Row::new(Item::Map, "Map"),
            Row::new(Item::Levels, "Levels"),
            Row::new(Item::Scores, "Scores"),
            Row::new(Item::Editor, "Editor"),
            Row::new(Item::Settings, "Settings"),
            Row::new(Item::Help, "Help"),
            Row::new(Item::Quit, "Quit").shortcut("Ctrl+Q"),
        ]);
        let Some((item, _)) = self.menu.show(
            ui,
            &rows,
            Rect { y: area.y + 184.0, h: Menu::height(rows.len()), ..area },
        ) else {
            return Next::Stay;
        };
        self.saves = None;
        match item {
            Item::Play => {
                let game = session.game_of(Mode::Campaign);
                Next::new_game(session, game)
            }
            // Another copy of the game may have saved since the list was read.
            Item::Continue => session
                .saves()
                .first()
                .map_or(Next::Stay, |save| Next::push(resume::Resume::new(save, session))),
            Item::Saves => Next::push(saves::SavedGames::default()),
            Item::Modes => Next::push(modes::Modes::default()),
            Item::Map => Next::push(map::Map::new(session)),
            Item::Levels => Next::push(browser::Browser::new(session)),
            Item::Scores => Next::push(scores::ScoreScreen::default()),
            Item::Editor => Next::push(editor::EditorScreen::new(session, Editor::blank(None))),
            Item::Settings => Next::push(settings::SettingsScreen::default()),
            Item::Help => Next::push(help::Help::default()),
            Item::Quit => Next::Quit,
        }
    }
}
