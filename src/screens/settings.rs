//! The settings menus. The game is drawn beside them, so that the player can see the effect of a
//! change.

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

/// What happens when the player chooses a row.
#[derive(Clone, Copy)]
enum MenuAction {
    Change(fn(&mut Settings, RowAction)),
    Open(Page),
    Keys,
    Theme,
}

/// A row's action, and the note to show while the row has the focus.
type Item = (MenuAction, &'static str);

#[derive(Default)]
pub struct SettingsScreen {
    page: Page,
    menu: Menu,
    has_looked_for_themes: bool,
}

fn setting_row(label: &str, note: &'static str, apply: fn(&mut Settings, RowAction)) -> Row<Item> {
    Row::new((MenuAction::Change(apply), note), label)
}

fn submenu_row(label: &str, note: &'static str, page: Page) -> Row<Item> {
    Row::new((MenuAction::Open(page), note), label).detail("›")
}

/// Returns a theme's name for display. The empty name means that each level uses its own theme.
fn theme_name(theme: &str) -> String {
    let mut letters = theme.chars();
    letters.next().map_or(tr("By level").into(), |first| {
        variant_name(String::from_iter(first.to_uppercase().chain(letters)))
    })
}

fn main_rows(current: &Settings) -> Vec<Row<Item>> {
    vec![
        setting_row(tr("Language"), "", |settings, by| {
            settings.language.0 = by.cycle_or_none(Language::all(), settings.language.0)
        })
        .choice(current.language.0.map_or(tr("Auto"), Language::native_name)),
        setting_row(tr("Music"), "", |settings, by| settings.music.adjust(by.step()))
            .choice(percent(current.music.get())),
        setting_row(tr("Effects"), "", |settings, by| settings.effects.adjust(by.step()))
            .choice(percent(current.effects.get())),
        setting_row(tr("Mute"), "", |settings, _| settings.muted ^= true).switch(current.muted),
        setting_row(tr("Fullscreen"), "", |settings, _| settings.fullscreen ^= true)
            .switch(current.fullscreen),
        setting_row(
            tr("Quality"),
            tr("Auto keeps to the best that runs smoothly."),
            |settings, by| settings.quality = by.cycle(QualityChoice::VARIANTS, settings.quality),
        )
        .choice(variant_name(current.quality)),
        Row::new(
            (
                MenuAction::Theme,
                tr("One look for every level. Your own go in the data folder, under themes."),
            ),
            tr("Theme"),
        )
        .choice(theme_name(&current.theme)),
        submenu_row(
            tr("Controls"),
            tr("Keys, the speed of the paddle and the mouse, the moves, and rumble."),
            Page::Controls,
        ),
        submenu_row(
            tr("Aids"),
            tr("A slower game, a wider paddle, an aim line and more."),
            Page::Aids,
        ),
        submenu_row(
            tr("Comfort"),
            tr("Motion, flashes, contrast and the size of text."),
            Page::Comfort,
        ),
    ]
}

fn control_rows(current: &Settings) -> Vec<Row<Item>> {
    let moves_note = tr(
        "Smash, swerve and the meter, from the next new game. Play without them has score tables of its own.",
    );
    vec![
        Row::new((MenuAction::Keys, tr("Choose your own.")), tr("Keys")).detail("›"),
        setting_row(tr("Paddle speed"), tr("For keys and sticks."), |settings, by| {
            settings.paddle_speed.adjust(by.step())
        })
        .choice(percent(current.paddle_speed.get())),
        setting_row(
            tr("Mouse speed"),
            tr("At 100%, the paddle goes as far as the pointer would."),
            |settings, by| settings.mouse_speed.adjust(by.step()),
        )
        .choice(percent(current.mouse_speed.get())),
        setting_row(tr("Moves"), moves_note, |settings, _| settings.moves ^= true)
            .switch(current.moves),
        setting_row(tr("Rumble"), tr("For a gamepad that has it."), |settings, _| {
            settings.rumble ^= true
        })
        .switch(current.rumble),
    ]
}

fn aid_rows(current: &Settings) -> Vec<Row<Item>> {
    vec![
        setting_row(
            tr("Game speed"),
            tr("Slows everything. The run is marked as aided, and still counts."),
            |settings, by| settings.game_speed.adjust(by.step()),
        )
        .choice(percent(current.game_speed.get())),
        setting_row(
            tr("Wider paddle"),
            tr("The run is marked as aided, and still counts."),
            |settings, _| settings.wide_paddle ^= true,
        )
        .switch(current.wide_paddle),
        setting_row(
            tr("Aim line"),
            tr("Shows the ball's true path. The run is marked as aided, and still counts."),
            |settings, _| settings.aim_line ^= true,
        )
        .switch(current.aim_line),
        setting_row(
            tr("Automatic serve"),
            tr("After two seconds. The run is marked as aided, and still counts."),
            |settings, _| settings.auto_serve ^= true,
        )
        .switch(current.auto_serve),
        setting_row(
            tr("Easier smash"),
            tr("Twice the time to press in. The run is marked as aided, and still counts."),
            |settings, _| settings.wide_timing ^= true,
        )
        .switch(current.wide_timing),
        setting_row(
            tr("Unlock everything"),
            tr("Every upgrade, paddle and tier of Voyage."),
            |settings, _| settings.unlock_all ^= true,
        )
        .switch(current.unlock_all),
        setting_row(
            tr("End-of-level help"),
            tr("When a level stalls, a strike falls: one aimed shot through anything."),
            |settings, _| settings.stall_assist ^= true,
        )
        .switch(current.stall_assist),
    ]
}

fn comfort_rows(current: &Settings) -> Vec<Row<Item>> {
    vec![
        setting_row(
            tr("Reduced motion"),
            tr("No shakes, ripples, trails, sparks, holds or slow motion."),
            |settings, _| settings.reduced_motion ^= true,
        )
        .switch(current.reduced_motion),
        setting_row(tr("Flashes"), tr("Off, a hit leaves only a faint mark."), |settings, _| {
            settings.flashes ^= true
        })
        .switch(current.flashes),
        setting_row(
            tr("High contrast"),
            tr("A black background, and outlines on all that must break."),
            |settings, _| settings.high_contrast ^= true,
        )
        .switch(current.high_contrast),
        setting_row(tr("Larger text"), "", |settings, _| settings.large_text ^= true)
            .switch(current.large_text),
    ]
}

impl Screen for SettingsScreen {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if !self.has_looked_for_themes {
            self.has_looked_for_themes = true;
            session.profile.reload_themes();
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
            Some(((MenuAction::Change(apply), _), action)) => {
                session.change_settings(|settings| apply(settings, action))
            }
            Some(((MenuAction::Open(page), _), _)) => {
                return Next::push_private(SettingsScreen { page, ..SettingsScreen::default() });
            }
            Some(((MenuAction::Theme, _), action)) => {
                let names = session.profile.store().themes().names();
                let choices: Vec<_> =
                    [""].into_iter().chain(names.iter().map(String::as_str)).collect();
                session.change_settings(|settings| {
                    settings.theme = action.cycle(&choices, &settings.theme).into()
                });
            }
            Some(((MenuAction::Keys, _), _)) => return Next::Push(ScreenId::Keys),
            None => {}
        }
        Next::back_if(back)
    }
}
