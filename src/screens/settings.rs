//! The settings, with the game beside them to show their effect.

use strum::VariantArray;

use super::{Background, Next, Screen, keys};
use crate::session::Session;
use crate::store::{QualityChoice, Settings};
use crate::ui::{Gesture, Menu, Row, Ui};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Main,
    Controls,
    Aids,
    Comfort,
}

#[derive(Clone, Copy)]
enum Does {
    Change(fn(&mut Settings, Gesture)),
    Open(Page),
    Keys,
    Theme,
}

/// A row's doing, and a note on it.
type Item = (Does, &'static str);

#[derive(Default)]
pub struct SettingsScreen {
    page: Page,
    menu: Menu,
    has_looked_for_themes: bool,
}

fn change(label: &str, note: &'static str, change: fn(&mut Settings, Gesture)) -> Row<Item> {
    Row::new((Does::Change(change), note), label)
}

fn theme_name(theme: &str) -> String {
    let mut letters = theme.chars();
    letters.next().map_or("By level".into(), |first| first.to_uppercase().chain(letters).collect())
}

fn percent(value: u8) -> String {
    format!("{value}%")
}

fn main_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        change("Music", "", |s, by| s.music.nudge(by.step())).choice(percent(now.music.get())),
        change("Effects", "", |s, by| s.effects.nudge(by.step()))
            .choice(percent(now.effects.get())),
        change("Mute", "", |s, _| s.muted ^= true).switch(now.muted),
        change("Fullscreen", "", |s, _| s.fullscreen ^= true).switch(now.fullscreen),
        change("Quality", "Auto keeps to the best that runs smoothly.", |s, by| {
            s.quality = by.cycle(QualityChoice::VARIANTS, s.quality)
        })
        .choice(now.quality),
        Row::new(
            (
                Does::Theme,
                "One look for every level. Your own go in the data folder, under themes.",
            ),
            "Theme",
        )
        .choice(theme_name(&now.theme)),
        Row::new(
            (
                Does::Open(Page::Controls),
                "Keys, the speed of the paddle and the mouse, the moves, and rumble.",
            ),
            "Controls",
        )
        .aside("›"),
        Row::new(
            (Does::Open(Page::Aids), "A slower game, a wider paddle, an aim line and more."),
            "Aids",
        )
        .aside("›"),
        Row::new(
            (Does::Open(Page::Comfort), "Motion, flashes, contrast and the size of text."),
            "Comfort",
        )
        .aside("›"),
    ]
}

fn control_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        Row::new((Does::Keys, "Choose your own."), "Keys").aside("›"),
        change("Paddle speed", "For keys and sticks.", |s, by| s.paddle_speed.nudge(by.step()))
            .choice(percent(now.paddle_speed.get())),
        change("Mouse speed", "At 100%, the paddle goes as far as the pointer would.", |s, by| {
            s.mouse_speed.nudge(by.step())
        })
        .choice(percent(now.mouse_speed.get())),
        change("Moves", "Smash, swerve and the meter, from the next new game. Play without them has score tables of its own.", |s, _| s.moves ^= true).switch(now.moves),
        change("Rumble", "For a gamepad that has it.", |s, _| s.rumble ^= true).switch(now.rumble),
    ]
}

fn aid_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        change(
            "Game speed",
            "Slows everything. The run is marked as aided, and still counts.",
            |s, by| s.game_speed.nudge(by.step()),
        )
        .choice(percent(now.game_speed.get())),
        change("Wider paddle", "The run is marked as aided, and still counts.", |s, _| {
            s.wide_paddle ^= true
        })
        .switch(now.wide_paddle),
        change(
            "Aim line",
            "Shows the ball's true path. The run is marked as aided, and still counts.",
            |s, _| s.aim_line ^= true,
        )
        .switch(now.aim_line),
        change(
            "Automatic serve",
            "After two seconds. The run is marked as aided, and still counts.",
            |s, _| s.auto_serve ^= true,
        )
        .switch(now.auto_serve),
        change(
            "Easier smash",
            "Twice the time to press in. The run is marked as aided, and still counts.",
            |s, _| s.wide_timing ^= true,
        )
        .switch(now.wide_timing),
        change("Unlock everything", "Every upgrade, paddle and tier of Voyage.", |s, _| {
            s.unlock_all ^= true
        })
        .switch(now.unlock_all),
        change(
            "End-of-level help",
            "When a level stalls, a strike falls: one aimed shot through anything.",
            |s, _| s.help ^= true,
        )
        .switch(now.help),
    ]
}

fn comfort_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        change(
            "Reduced motion",
            "No shakes, ripples, trails, sparks, holds or slow motion.",
            |s, _| s.reduced_motion ^= true,
        )
        .switch(now.reduced_motion),
        change("Flashes", "Off, a hit leaves only a faint mark.", |s, _| s.flashes ^= true)
            .switch(now.flashes),
        change(
            "High contrast",
            "A black background, and outlines on all that must break.",
            |s, _| s.high_contrast ^= true,
        )
        .switch(now.high_contrast),
        change("Larger text", "", |s, _| s.large_text ^= true).switch(now.large_text),
    ]
}

impl Screen for SettingsScreen {
    fn background(&self) -> Background {
        Background::Beside
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if !std::mem::replace(&mut self.has_looked_for_themes, true) {
            session.follow_theme_files();
        }
        let (title, rows) = match self.page {
            Page::Main => ("Settings", main_rows(session.settings())),
            Page::Controls => ("Controls", control_rows(session.settings())),
            Page::Aids => ("Aids", aid_rows(session.settings())),
            Page::Comfort => ("Comfort", comfort_rows(session.settings())),
        };
        let (back, list) =
            ui.column_screen(title, self.menu.focused(&rows).map_or("", |(_, note)| note));
        match self.menu.show(ui, &rows, list) {
            Some(((Does::Change(change), _), gesture)) => {
                session.change_settings(|settings| change(settings, gesture))
            }
            Some(((Does::Open(page), _), _)) => {
                return Next::push(SettingsScreen { page, ..SettingsScreen::default() });
            }
            Some(((Does::Theme, _), gesture)) => {
                let names = session.store().themes().names();
                let choices =
                    Vec::from_iter([""].into_iter().chain(names.iter().map(String::as_str)));
                session.change_settings(|settings| {
                    settings.theme = gesture.cycle(&choices, &settings.theme).into()
                });
            }
            Some(((Does::Keys, _), _)) => return Next::push(keys::Keys::default()),
            None => {}
        }
        Next::pop_if(back)
    }
}
