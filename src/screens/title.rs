//! The title, with the autoplayer playing beside it, and the menu of all that it has no room for.

use macroquad::math::{Rect, vec2};

use super::{
    Background, Next, Screen, browser, editor, help, logbook, map, modes, resume, saves, scores,
    settings, sharing, together, voyage,
};
use crate::draw::{Art, Rgba, TextStyle};
use crate::editor::Editor;
use crate::game::Mode;
use crate::session::Session;
use crate::store::SaveInfo;
use crate::ui::{Menu, Row, Ui};

/// What a row does.
type Item = fn(&mut Session) -> Next;

fn row(label: &str, item: Item) -> Row<Item> {
    Row::new(item, label)
}

#[derive(Default)]
pub struct Title {
    menu: Menu,
    /// Read again whenever the title comes back.
    saves: Option<Vec<SaveInfo>>,
}

#[derive(Default)]
struct More(Menu);

fn start(mode: Mode, session: &mut Session) -> Next {
    let game = session.game_of(mode);
    Next::new_game(session, game)
}

/// A new player has nothing to choose on the map, and so starts at once.
fn campaign(session: &mut Session) -> Next {
    if session.campaign().frontier() == 0 {
        start(Mode::Campaign, session)
    } else {
        Next::push(map::Map::new(session))
    }
}

/// Another copy of the game may have saved since the list was read.
fn resume(session: &mut Session) -> Next {
    session
        .saves()
        .first()
        .map_or(Next::Stay, |save| Next::push(resume::Resume::new(save, session)))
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

        let mut rows = Vec::from_iter(
            saves.first().map(|save| row("Continue", resume).aside(saves::name(save, session))),
        );
        rows.extend([
            row("Campaign", campaign).aside("40 levels"),
            row("Voyage", |session| Next::push(voyage::Harbour::new(session)))
                .aside("A run with upgrades"),
            row("Daily", |_| Next::push(voyage::Harbour::daily())).aside("Today's voyage"),
            row("Swarm", |session| start(Mode::Swarm, session)).aside("10,000 balls"),
            row("Two players", |_| Next::push(together::Together::default()))
                .aside("Co-op and versus"),
            row("More", |_| Next::push(More::default())).aside("›"),
            row("Settings", |_| Next::push(settings::SettingsScreen::default())),
            row("Quit", |_| Next::Quit).shortcut("Ctrl+Q"),
        ]);
        let Some((item, _)) = self.menu.show(
            ui,
            &rows,
            Rect { y: area.y + 196.0, h: Menu::height(rows.len()), ..area },
        ) else {
            return Next::Stay;
        };
        self.saves = None;
        item(session)
    }
}

impl Screen for More {
    fn background(&self) -> Background {
        Background::Beside
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        // Back from a replay or the editor.
        session.show_demo();
        let rows = [
            row("New game", |_| Next::push(modes::Modes::default()))
                .aside("Modes, difficulty, players"),
            row("Saved games", |_| Next::push(saves::SavedGames::default())),
            row("Map", |session| Next::push(map::Map::new(session))),
            row("Levels", |session| Next::push(browser::Browser::new(session))),
            row("Editor", |session| {
                Next::push(editor::EditorScreen::new(session, Editor::blank(None)))
            }),
            row("Scores", |_| Next::push(scores::ScoreScreen::default())),
            row("Replays", |_| Next::push(sharing::KeptReplays::default())),
            row("Logbook", |session| Next::push(logbook::LogbookScreen::new(session))),
            row("Open the data folder", |session| {
                session.reveal_data();
                Next::Stay
            }),
            row("Help", |_| Next::push(help::Help::default())),
        ];
        let (back, list) = ui.column_screen(
            "More",
            "A code from a friend opens wherever you paste it, with Ctrl+V.",
        );
        self.0.show(ui, &rows, list).map_or(Next::pop_if(back), |(item, _)| item(session))
    }
}
