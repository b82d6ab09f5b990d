//! The title, with the autoplayer playing beside it.

use macroquad::math::{Rect, vec2};

use super::{Next, Screen, browser, editor, help, modes, resume, scores, settings};
use crate::app::scenery::Scenery;
use crate::app::stage::Show;
use crate::app::ui::{Menu, Row};
use crate::app::{Context, Order};
use crate::draw::{Art, Rgba, TextStyle};
use crate::editor::Editor;
use crate::game::Mode;
use crate::store::Save;

#[derive(Clone, Copy)]
enum Item {
    Play,
    Continue,
    Modes,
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
    save: Option<Save>,
}

impl Screen for Title {
    fn scenery(&self) -> Scenery {
        Scenery::Beside
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if !cx.stage.is_demo() {
            cx.show(Show::demo());
            *self = Title::default();
        }
        let save = self.save.get_or_insert_with(|| cx.store.saved_game());
        let column = cx.column();
        let area = Rect { x: column.x + 24.0, w: column.w - 64.0, ..column };
        cx.canvas.art(Art::Logo, Rect::new(area.x + 6.0, area.y + 52.0, 320.0, 80.0), Rgba::WHITE);
        cx.canvas.text(
            "EVERY HIT HAS A SIDE",
            vec2(area.x + 16.0, area.y + 148.0),
            TextStyle::label().colour(cx.canvas.look.quiet()),
        );

        let rows = [
            if save.is_empty() {
                Row::new(Item::Play, "Play")
            } else {
                Row::new(Item::Continue, "Continue")
            }
            .aside("Enter"),
            Row::new(Item::Modes, "New game"),
            Row::new(Item::Levels, "Levels"),
            Row::new(Item::Scores, "Scores"),
            Row::new(Item::Editor, "Editor"),
            Row::new(Item::Settings, "Settings"),
            Row::new(Item::Help, "Help"),
            Row::new(Item::Quit, "Quit").aside("Ctrl+Q"),
        ];
        let Some((item, _)) = self.menu.show(
            cx,
            &rows,
            Rect { y: area.y + 196.0, h: Menu::height(rows.len()), ..area },
        ) else {
            return Next::Stay;
        };
        let save = self.save.take().unwrap_or_default();
        match item {
            Item::Play => Next::play(cx, Order::for_mode(Mode::Campaign, &cx.store)),
            Item::Continue => Next::push(resume::Resume::new(&save)),
            Item::Modes => Next::push(modes::Modes::default()),
            Item::Levels => Next::push(browser::Browser::new(cx)),
            Item::Scores => Next::push(scores::ScoreScreen::default()),
            Item::Editor => Next::push(editor::EditorScreen::new(cx, Editor::blank(None))),
            Item::Settings => Next::push(settings::SettingsScreen::default()),
            Item::Help => Next::push(help::Help::default()),
            Item::Quit => Next::Quit,
        }
    }
}
