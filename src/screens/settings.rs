//! The settings menus. The game is drawn beside them, so that the player can see the effect of a
//! change.

use strum::VariantArray;

use super::{Background, Next, Screen, ScreenId};
use crate::game::Difficulty;
use crate::input::Device;
use crate::language::{Language, percent, tr, variant_name};
use crate::replay::Name;
use crate::session::Session;
use crate::store::{QualityChoice, Settings};
use crate::ui::{Answer, Menu, Prompt, Row, RowAction, Ui};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Main,
    Display,
    Controls,
    Assists,
}

/// What happens when the player chooses a row.
#[derive(Clone, Copy)]
enum Item {
    Change(fn(&mut Settings, RowAction)),
    Page(Page),
    Screen(fn() -> ScreenId),
    Name,
    Theme,
}

#[derive(Default)]
pub struct SettingsScreen {
    page: Page,
    menu: Menu,
    name_prompt: Option<Prompt>,
    has_reloaded_themes: bool,
}

fn setting_row(label: &str, apply: fn(&mut Settings, RowAction)) -> Row<Item> {
    Row::new(Item::Change(apply), label)
}

/// Returns a theme's name for display. The empty name means that each level uses its own theme.
fn theme_name(theme: &str) -> String {
    let mut letters = theme.chars();
    let Some(first) = letters.next() else { return tr("Automatic").into() };
    let capitalised: String = first.to_uppercase().chain(letters).collect();
    variant_name(capitalised)
}

fn main_rows(current: &Settings) -> Vec<Row<Item>> {
    let page = |label, page| Row::new(Item::Page(page), label).submenu();
    vec![
        setting_row(tr("Language"), |settings, action| {
            settings.language.0 = action.cycle_or_none(Language::all(), settings.language.0)
        })
        .choice(current.language.0.map_or(tr("Automatic"), Language::native_name)),
        Row::new(Item::Name, tr("Your name"))
            .detail(Name::shown(&current.name))
            .note(tr("It is shown with your scores and replays.")),
        setting_row(tr("Music volume"), |settings, action| settings.music.adjust(action.step()))
            .choice(percent(current.music.get())),
        setting_row(tr("Sound volume"), |settings, action| settings.effects.adjust(action.step()))
            .choice(percent(current.effects.get())),
        setting_row(tr("Mute"), |settings, _| settings.muted ^= true).switch(current.muted),
        page(tr("Display"), Page::Display)
            .note(tr("Change the graphics, the motion, the contrast and the size of text.")),
        page(tr("Controls"), Page::Controls).note(tr("Change how you move the paddle.")),
        page(tr("Assists"), Page::Assists).note(tr("Make the game easier.")),
        Row::new(Item::Screen(|| ScreenId::Backup), tr("Backup"))
            .submenu()
            .note(tr("Keep your progress safe, or move it to another device.")),
    ]
}

fn display_rows(current: &Settings) -> Vec<Row<Item>> {
    vec![
        setting_row(tr("Fullscreen"), |settings, _| settings.fullscreen ^= true)
            .switch(current.fullscreen),
        setting_row(tr("Quality"), |settings, action| {
            settings.quality = action.cycle(QualityChoice::VARIANTS, settings.quality)
        })
        .choice(variant_name(current.quality))
        .note(tr("Auto picks the best graphics that run smoothly.")),
        Row::new(Item::Theme, tr("Theme"))
            .choice(theme_name(&current.theme))
            .note(tr("Choose one background and song for every level.")),
        setting_row(tr("Reduced motion"), |settings, _| settings.reduced_motion ^= true)
            .switch(current.reduced_motion)
            .note(tr("This turns off shaking, trails, sparks and slow motion.")),
        setting_row(tr("Flashes"), |settings, _| settings.flashes ^= true)
            .switch(current.flashes)
            .note(tr("Turn this off if bright flashes bother you.")),
        setting_row(tr("High contrast"), |settings, _| settings.high_contrast ^= true)
            .switch(current.high_contrast)
            .note(tr("The background is black, and the bricks have outlines.")),
        setting_row(tr("Larger text"), |settings, _| settings.large_text ^= true)
            .switch(current.large_text),
    ]
}

fn control_rows(current: &Settings, device: Device) -> Vec<Row<Item>> {
    let moves = setting_row(tr("Moves"), |settings, _| settings.moves ^= true)
        .switch(current.moves)
        .note(tr("Turn this off to play your next game without the smash and the swerve. Such games have their own scores."));
    let pointer_speed = |label, note| {
        setting_row(label, |settings, action| settings.mouse_speed.adjust(action.step()))
            .choice(percent(current.mouse_speed.get()))
            .note(note)
    };
    if device == Device::Touch {
        return vec![
            pointer_speed(tr("Drag speed"), tr("At 100%, the paddle moves as far as your finger.")),
            moves,
        ];
    }
    vec![
        Row::new(Item::Screen(|| ScreenId::Keys), tr("Keys"))
            .submenu()
            .note(tr("Choose the key for each action.")),
        setting_row(tr("Paddle speed"), |settings, action| {
            settings.paddle_speed.adjust(action.step())
        })
        .choice(percent(current.paddle_speed.get()))
        .note(tr("This is how fast the keys or a gamepad move the paddle.")),
        pointer_speed(
            tr("Mouse speed"),
            tr("At 100%, the paddle moves as far as the pointer would."),
        ),
        moves,
        setting_row(tr("Vibration"), |settings, _| settings.rumble ^= true)
            .switch(current.rumble)
            .note(tr("A gamepad vibrates when the ball hits.")),
    ]
}

fn assist_rows(current: &Settings) -> Vec<Row<Item>> {
    let with_assist_warning =
        |note: &str| format!("{note} {}", tr("Your score is marked as assisted."));
    vec![
        setting_row(tr("Difficulty"), |settings, action| {
            settings.difficulty = action.cycle(Difficulty::VARIANTS, settings.difficulty)
        })
        .choice(variant_name(current.difficulty))
        .note(tr("It applies from your next game.")),
        setting_row(tr("Game speed"), |settings, action| settings.game_speed.adjust(action.step()))
            .choice(percent(current.game_speed.get()))
            .note(with_assist_warning(tr("Below 100%, everything is slower."))),
        setting_row(tr("Wider paddle"), |settings, _| settings.wide_paddle ^= true)
            .switch(current.wide_paddle)
            .note(tr("Your score is marked as assisted.")),
        setting_row(tr("Aim line"), |settings, _| settings.aim_line ^= true)
            .switch(current.aim_line)
            .note(with_assist_warning(tr("A line shows where the ball will go."))),
        setting_row(tr("Automatic serve"), |settings, _| settings.auto_serve ^= true)
            .switch(current.auto_serve)
            .note(with_assist_warning(tr("The ball is launched after two seconds."))),
        setting_row(tr("Easier smash"), |settings, _| settings.wide_timing ^= true)
            .switch(current.wide_timing)
            .note(with_assist_warning(tr("You have twice as long to time a smash."))),
        setting_row(tr("Free strikes"), |settings, _| settings.stall_assist ^= true)
            .switch(current.stall_assist)
            .note(tr("If you hit nothing for a while, a strike falls for you to catch.")),
        setting_row(tr("Unlock everything"), |settings, _| settings.unlock_all ^= true)
            .switch(current.unlock_all)
            .note(tr("You get every upgrade, paddle and tier in Voyage.")),
    ]
}

impl SettingsScreen {
    fn show_name_prompt(&mut self, mut prompt: Prompt, ui: &mut Ui, session: &mut Session) {
        match prompt.show(ui) {
            Answer::Waiting => self.name_prompt = Some(prompt),
            // Do not store an unchanged name. It may be the translation of a default name, and the
            // settings must keep the English original.
            Answer::Given(name) if !name.is_empty() && name != prompt.fallback => session
                .change_settings(|settings| {
                    settings.name = name.chars().take(Name::MAX_CHARS).collect()
                }),
            Answer::Given(_) | Answer::Cancelled => {}
        }
    }
}

impl Screen for SettingsScreen {
    fn background(&self) -> Background {
        if self.name_prompt.is_some() {
            Background::DimBackdrop(None)
        } else {
            Background::BesideMenu
        }
    }

    fn uses_letter_keys(&self) -> bool {
        self.name_prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(prompt) = self.name_prompt.take() {
            self.show_name_prompt(prompt, ui, session);
            return Next::Stay;
        }
        if !self.has_reloaded_themes {
            self.has_reloaded_themes = true;
            session.profile.reload_themes();
        }
        let settings = session.settings();
        let (title, rows) = match self.page {
            Page::Main => (tr("Settings"), main_rows(settings)),
            Page::Display => (tr("Display"), display_rows(settings)),
            Page::Controls => (tr("Controls"), control_rows(settings, ui.input.device)),
            Page::Assists => (tr("Assists"), assist_rows(settings)),
        };
        let (wants_back, choice) = self.menu.show_screen(ui, title, "", &rows);
        match choice {
            Some((Item::Change(apply), action)) => {
                session.change_settings(|settings| apply(settings, action))
            }
            Some((Item::Page(page), _)) => {
                return Next::push_private(SettingsScreen { page, ..SettingsScreen::default() });
            }
            Some((Item::Screen(screen), _)) => return Next::Push(screen()),
            Some((Item::Name, _)) => {
                self.name_prompt =
                    Some(Prompt::for_name(tr("Your name"), Name::shown(&settings.name)))
            }
            Some((Item::Theme, action)) => {
                let names = session.profile.store().themes().names();
                let choices: Vec<_> =
                    [""].into_iter().chain(names.iter().map(String::as_str)).collect();
                session.change_settings(|settings| {
                    settings.theme = action.cycle(&choices, &settings.theme).into()
                });
            }
            None => {}
        }
        Next::back_if(wants_back)
    }
}
