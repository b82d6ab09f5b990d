//! The player's game, paused. With the lens on, the menu steps aside.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::{Next, Screen, help, results, settings};
use crate::app::Context;
use crate::app::scenery::Scenery;
use crate::app::session::Stakes;
use crate::app::signals::Nav;
use crate::app::stage::Tempo;
use crate::app::ui::{Menu, Row};
use crate::draw::{TextStyle, centred, grown};
use crate::store::Action;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Lens,
    Step,
    Settings,
    Help,
    End,
    Leave,
    Editor,
}

pub struct Pause {
    menu: Menu,
}

impl Pause {
    pub fn new(cx: &mut Context) -> Pause {
        cx.stage.tempo = Tempo::Still;
        cx.vfx.skip_entrance();
        cx.stage.session().into_iter().for_each(|session| session.save(&cx.store));
        Pause { menu: Menu::default() }
    }

    fn menu(&mut self, cx: &mut Context) -> Option<Item> {
        let keys = &cx.settings().keys;
        let mut rows = vec![
            Row::new(Item::Resume, "Resume").aside(keys.label(Action::Pause)),
            Row::new(Item::Lens, "Collision lens").aside(keys.label(Action::Lens)),
            Row::new(Item::Settings, "Settings"),
            Row::new(Item::Help, "Help"),
        ];
        if is_test(cx) {
            rows.push(Row::new(Item::Editor, "Back to the editor").aside("F5"));
        } else {
            rows.extend([
                Row::new(Item::End, "End this game"),
                Row::new(Item::Leave, "Save and leave"),
            ]);
        }
        let inside =
            centred(cx.layout.field.center(), vec2(290.0, 56.0 + Menu::height(rows.len())));
        cx.card(grown(inside, 22.0));
        cx.canvas.text("Paused", inside.point() + vec2(16.0, 20.0), TextStyle::bold(30.0));
        self.menu.show(cx, &rows, Rect { y: inside.y + 56.0, ..inside }).map(|(item, _)| item)
    }

    fn lens_bar(cx: &mut Context) -> Option<Item> {
        let [step, lens, pause] = [Action::Step, Action::Lens, Action::Pause]
            .map(|action| cx.settings().keys.label(action));
        let field = cx.layout.field;
        let bar = Rect::new(field.x + 8.0, field.bottom() - 14.0, field.w - 16.0, 30.0);
        cx.canvas.rounded(grown(bar, 4.0), 10.0, cx.canvas.look.card());
        let count = format!("Step {}", cx.stage.game().steps());
        cx.canvas.text(&count, vec2(bar.x + 8.0, bar.center().y), TextStyle::bold(14.0));
        let buttons = [("One step", step.as_str()), ("Lens off", &lens), ("Resume", &pause)];
        cx.buttons(&buttons, Rect { x: bar.x + 130.0, w: bar.w - 130.0, ..bar }, |_| false)
            .map(|index| [Item::Step, Item::Lens, Item::Resume][index])
    }
}

fn is_test(cx: &Context) -> bool {
    cx.stage.session().is_some_and(|session| session.stakes == Stakes::Test)
}

impl Screen for Pause {
    fn scenery(&self) -> Scenery {
        Scenery::Field(0.4)
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let chosen = if cx.stage.lens { Pause::lens_bar(cx) } else { self.menu(cx) };
        let shortcuts =
            [(Action::Pause, Item::Resume), (Action::Lens, Item::Lens), (Action::Step, Item::Step)];
        let pressed =
            shortcuts.into_iter().find(|&(action, _)| cx.inbox.is(action)).map(|(_, item)| item);
        let back = (cx.inbox.nav() == Some(Nav::Back)).then_some(Item::Resume);
        let editor = (is_test(cx) && cx.inbox.key() == Some(KeyCode::F5)).then_some(Item::Editor);
        match back.or(editor).or(chosen).or(pressed) {
            Some(Item::Resume) => return Next::Pop,
            Some(Item::Lens) => cx.stage.lens ^= true,
            Some(Item::Step) => {
                // A step is for looking at, so it brings the lens with it.
                cx.stage.lens = true;
                let input = cx.controls.take_input(cx.store.settings().aids());
                cx.stage.step(input, &mut cx.store);
                cx.stage.session_mut().into_iter().for_each(|session| session.mark_aided());
            }
            Some(Item::Settings) => return Next::push(settings::SettingsScreen::default()),
            Some(Item::Help) => return Next::push(help::Help::default()),
            Some(Item::End) => return Next::Swap(1, vec![Box::new(results::Results::new(cx))]),
            Some(Item::Leave) => return Next::FromTitle(Vec::new()),
            Some(Item::Editor) => return Next::Swap(2, Vec::new()),
            None => {}
        }
        Next::Stay
    }
}
