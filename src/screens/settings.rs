//! The settings, with the game beside them to show their effect.

use strum::VariantArray;

use super::{Background, Next, Screen, ScreenId};
use crate::language::{Language, percent, tr, variant_name};
use crate::session::Session;
use crate::store::{QualityChoice, Settings};
use crate::ui::{Menu, Row, RowAction, Ui};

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
    Change(fn(&mut Settings, RowAction)),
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

fn change(label: &str, note: &'static str, change: fn(&mut Settings, RowAction)) -> Row<Item> {
    Row::new((Does::Change(change), note), label)
}

fn open(label: &str, note: &'static str, page: Page) -> Row<Item> {
    Row::new((Does::Open(page), note), label).detail("›")
}

fn theme_name(theme: &str) -> String {
    let mut letters = theme.chars();
    letters.next().map_or(tr("By level").into(), |first| {
        variant_name(String::from_iter(first.to_uppercase().chain(letters)))
    })
}

fn main_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        change(tr("Language"), "", |s, by| {
            s.language.0 = by.cycle_or_none(Language::all(), s.language.0)
        })
        .choice(now.language.0.map_or(tr("Auto"), Language::native_name)),
        change(tr("Music"), "", |s, by| s.music.nudge(by.step())).choice(percent(now.music.get())),
        change(tr("Effects"), "", |s, by| s.effects.nudge(by.step()))
            .choice(percent(now.effects.get())),
        change(tr("Mute"), "", |s, _| s.muted ^= true).switch(now.muted),
        change(tr("Fullscreen"), "", |s, _| s.fullscreen ^= true).switch(now.fullscreen),
        change(tr("Quality"), tr("Auto keeps to the best that runs smoothly."), |s, by| {
            s.quality = by.cycle(QualityChoice::VARIANTS, s.quality)
        })
        .choice(variant_name(now.quality)),
        Row::new(
            (
                Does::Theme,
                tr("One look for every level. Your own go in the data folder, under themes."),
            ),
            tr("Theme"),
        )
        .choice(theme_name(&now.theme)),
        open(
            tr("Controls"),
            tr("Keys, the speed of the paddle and the mouse, the moves, and rumble."),
            Page::Controls,
        ),
        open(tr("Aids"), tr("A slower game, a wider paddle, an aim line and more."), Page::Aids),
        open(tr("Comfort"), tr("Motion, flashes, contrast and the size of text."), Page::Comfort),
    ]
}

fn control_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        Row::new((Does::Keys, tr("Choose your own.")), tr("Keys")).detail("›"),
        change(tr("Paddle speed"), tr("For keys and sticks."), |s, by| s.paddle_speed.nudge(by.step()))
            .choice(percent(now.paddle_speed.get())),
        change(tr("Mouse speed"), tr("At 100%, the paddle goes as far as the pointer would."), |s, by| {
            s.mouse_speed.nudge(by.step())
        })
        .choice(percent(now.mouse_speed.get())),
        change(tr("Moves"), tr("Smash, swerve and the meter, from the next new game. Play without them has score tables of its own."), |s, _| s.moves ^= true).switch(now.moves),
        change(tr("Rumble"), tr("For a gamepad that has it."), |s, _| s.rumble ^= true).switch(now.rumble),
    ]
}

fn aid_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        change(
            tr("Game speed"),
            tr("Slows everything. The run is marked as aided, and still counts."),
            |s, by| s.game_speed.nudge(by.step()),
        )
        .choice(percent(now.game_speed.get())),
        change(tr("Wider paddle"), tr("The run is marked as aided, and still counts."), |s, _| {
            s.wide_paddle ^= true
        })
        .switch(now.wide_paddle),
        change(
            tr("Aim line"),
            tr("Shows the ball's true path. The run is marked as aided, and still counts."),
            |s, _| s.aim_line ^= true,
        )
        .switch(now.aim_line),
        change(
            tr("Automatic serve"),
            tr("After two seconds. The run is marked as aided, and still counts."),
            |s, _| s.auto_serve ^= true,
        )
        .switch(now.auto_serve),
        change(
            tr("Easier smash"),
            tr("Twice the time to press in. The run is marked as aided, and still counts."),
            |s, _| s.wide_timing ^= true,
        )
        .switch(now.wide_timing),
        change(tr("Unlock everything"), tr("Every upgrade, paddle and tier of Voyage."), |s, _| {
            s.unlock_all ^= true
        })
        .switch(now.unlock_all),
        change(
            tr("End-of-level help"),
            tr("When a level stalls, a strike falls: one aimed shot through anything."),
            |s, _| s.help ^= true,
        )
        .switch(now.help),
    ]
}

fn comfort_rows(now: &Settings) -> Vec<Row<Item>> {
    vec![
        change(
            tr("Reduced motion"),
            tr("No shakes, ripples, trails, sparks, holds or slow motion."),
            |s, _| s.reduced_motion ^= true,
        )
        .switch(now.reduced_motion),
        change(tr("Flashes"), tr("Off, a hit leaves only a faint mark."), |s, _| s.flashes ^= true)
            .switch(now.flashes),
        change(
            tr("High contrast"),
            tr("A black background, and outlines on all that must break."),
            |s, _| s.high_contrast ^= true,
        )
        .switch(now.high_contrast),
        change(tr("Larger text"), "", |s, _| s.large_text ^= true).switch(now.large_text),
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
            Page::Main => (tr("Settings"), main_rows(session.settings())),
            Page::Controls => (tr("Controls"), control_rows(session.settings())),
            Page::Aids => (tr("Aids"), aid_rows(session.settings())),
            Page::Comfort => (tr("Comfort"), comfort_rows(session.settings())),
        };
        let (back, list) =
            ui.column_screen(title, self.menu.focused(&rows).map_or("", |(_, note)| note));
        match self.menu.show(ui, &rows, list) {
            Some(((Does::Change(change), _), gesture)) => {
                session.change_settings(|settings| change(settings, gesture))
            }
            Some(((Does::Open(page), _), _)) => {
                return Next::push_own(SettingsScreen { page, ..SettingsScreen::default() });
            }
            Some(((Does::Theme, _), gesture)) => {
                let names = session.store().themes().names();
                let choices =
                    Vec::from_iter([""].into_iter().chain(names.iter().map(String::as_str)));
                session.change_settings(|settings| {
                    settings.theme = gesture.cycle(&choices, &settings.theme).into()
                });
            }
            Some(((Does::Keys, _), _)) => return Next::Push(ScreenId::Keys),
            None => {}
        }
        Next::back_if(back)
    }
}
