//! The level select screen. It has the sets on the left and their levels on the right, and the
//! player can type to search.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{self, Art, FormFactor, Icon, Keycap, Rgba, TextStyle, centred};
use crate::game::units::format_time;
use crate::input::{Device, Nav};
use crate::language::{format_thousands, tr};
use crate::level::Level;
use crate::platform::gamepad::PadButton;
use crate::platform::window::UsedKey;
use crate::replay::Shared;
use crate::session::{Library, LibrarySet, NewGame, Session, SetFilter};
use crate::store::{Bests, Clear, Stars};
use crate::ui::{Menu, Row, RowAction, ScrollGrid, Ui};

const LIST_WIDTH: f32 = 272.0;
const FILTERS: [SetFilter; 3] = [SetFilter::All, SetFilter::Favourites, SetFilter::Recent];

fn columns(ui: &Ui) -> usize {
    match ui.canvas.form {
        FormFactor::Portrait => 2,
        FormFactor::Desktop => 3,
        FormFactor::Landscape => 4,
    }
}

/// The area of each part of the screen.
struct Areas {
    heading: Rect,
    search: Rect,
    filters: Rect,
    sets: Rect,
    shuffle: Rect,
    favourite: Rect,
    edit: Rect,
    /// Only a phone has a Copy button. Other devices use a key.
    copy: Option<Rect>,
    levels: Rect,
}

impl Areas {
    fn new(ui: &Ui, sheet: Rect) -> Areas {
        // Returns the part of a row between two fractions of its width.
        let part = |row: Rect, from: f32, to: f32| Rect {
            x: row.x + (row.w + 6.0) * from,
            w: (row.w + 6.0) * (to - from) - 6.0,
            ..row
        };
        if ui.is_phone() {
            let row = |index: f32| Rect {
                y: sheet.y + 58.0 + 54.0 * index,
                h: ui.touch_height(0.0),
                ..sheet
            };
            let [favourite, edit, copy] =
                [0.0, 1.0, 2.0].map(|at| part(row(0.0), at / 3.0, (at + 1.0) / 3.0));
            return Areas {
                heading: sheet,
                search: row(0.0),
                filters: part(row(1.0), 0.0, 0.72),
                shuffle: part(row(1.0), 0.72, 1.0),
                sets: row(2.0),
                favourite,
                edit,
                copy: Some(copy),
                levels: Rect { h: sheet.h, ..row(1.0) },
            };
        }
        let body = Rect { y: sheet.y + 60.0, h: sheet.h - 88.0, ..sheet };
        let list = Rect { w: LIST_WIDTH, h: 32.0, ..body };
        let levels = Rect { x: body.x + LIST_WIDTH + 14.0, w: body.w - LIST_WIDTH - 14.0, ..body };
        let top = Rect { y: sheet.y + 6.0, h: 38.0, ..levels };
        let bottom_row = Rect { y: body.bottom() - 40.0, ..list };
        Areas {
            heading: Rect { w: LIST_WIDTH, ..sheet },
            search: Rect { w: top.w - 146.0, ..top },
            filters: list,
            sets: Rect { y: list.y + 38.0, h: body.h - 82.0, ..list },
            favourite: part(bottom_row, 0.0, 0.5),
            shuffle: part(bottom_row, 0.5, 1.0),
            edit: Rect { x: top.right() - 138.0, w: 120.0, ..top },
            copy: None,
            levels,
        }
    }
}

enum Picked {
    Level(usize),
    /// A best time or score, whose replay the player wants to watch.
    BestReplay(Clear),
}

pub struct LevelSelect {
    library: Library,
    /// The search results: the index of each set that matches, with the indices of its matching
    /// levels.
    search_results: Vec<(usize, Vec<usize>)>,
    query: String,
    filter: SetFilter,
    sets: Menu,
    /// The focused level, as an index into the set's matching levels. This is `None` while the
    /// focus is in the list of sets.
    focused_card: Option<usize>,
    cards: ScrollGrid,
    /// The player has asked for a shuffle, which starts once all the sets have been read.
    wants_shuffle: bool,
    is_for_two: bool,
}

impl LevelSelect {
    pub fn new(session: &mut Session) -> LevelSelect {
        let mut level_select = LevelSelect {
            library: Library::open(&mut session.profile),
            search_results: Vec::new(),
            query: String::new(),
            filter: SetFilter::All,
            sets: Menu::default(),
            focused_card: None,
            cards: ScrollGrid::default(),
            wants_shuffle: false,
            is_for_two: false,
        };
        level_select.search(session);
        level_select
    }

    pub fn for_two(session: &mut Session) -> LevelSelect {
        LevelSelect { is_for_two: true, ..LevelSelect::new(session) }
    }

    fn start(&self, game: NewGame, session: &mut Session) -> Next {
        if self.is_for_two {
            Next::Push(ScreenId::Join(Some(game.into())))
        } else {
            Next::new_game(session, game)
        }
    }

    /// Returns the focused set's index in the library.
    fn focused_set(&self) -> Option<usize> {
        self.search_results.get(self.sets.focus).map(|&(index, _)| index)
    }

    /// Returns the focused level's index in its set.
    fn focused_level(&self) -> Option<usize> {
        let (_, levels) = self.search_results.get(self.sets.focus)?;
        levels.get(self.focused_card?).copied()
    }

    /// Returns the focused level, or the focused set if no level has the focus.
    fn to_share(&self) -> Option<Shared> {
        let set = &self.library.sets[self.focused_set()?].set;
        Some(Shared::Levels(match self.focused_level() {
            Some(level) => set.levels[level].clone().into(),
            None => set.clone(),
        }))
    }

    fn search(&mut self, session: &Session) {
        let all = self.library.sets.iter().map(|set| set.matches(&self.query)).enumerate();
        let position =
            |index: usize| self.library.sets[index].position_under(self.filter, &session.profile);
        self.search_results = all
            .filter(|(index, levels)| !levels.is_empty() && position(*index).is_some())
            .collect();
        self.search_results.sort_by_key(|&(index, _)| position(index));
    }

    /// Returns whether a gamepad button was pressed while the focus is in the list of sets. Among
    /// the levels, the same buttons have other uses.
    fn is_pad_pressed_in_sets(&self, ui: &Ui, button: PadButton) -> bool {
        self.focused_card.is_none() && ui.input.is_pad(button)
    }

    fn reset_focus(&mut self) {
        self.sets = Menu::default();
        self.focused_card = None;
        self.cards.top = 0;
    }

    fn choose_filter(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        let clicked = ui.buttons(
            &[(tr("All"), ""), (tr("Favourites"), ""), (tr("Recent"), "")],
            area,
            |index| FILTERS[index] == self.filter,
        );
        let is_next = ui.input.key() == Some(KeyCode::Tab)
            || self.is_pad_pressed_in_sets(ui, PadButton::West);
        let next_filter = is_next.then(|| RowAction::More.cycle(&FILTERS, self.filter));
        if let Some(filter) = clicked.map(|index| FILTERS[index]).or(next_filter) {
            self.filter = filter;
            self.reset_focus();
            self.search(session);
        }
    }

    fn search_field(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        if ui.text_field(tr("Search"), &mut self.query, 40, tr("Search by name or author"), area) {
            self.search(session);
            self.reset_focus();
        }
        if self.query.is_empty() {
            let icon = centred(vec2(area.right() - 20.0, area.center().y), Vec2::splat(18.0));
            ui.canvas.art(Art::Icon(Icon::Search), icon, ui.canvas.style.muted_colour());
        }
    }

    fn list_sets(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        let row = |&(index, _): &(usize, _)| {
            let set: &LibrarySet = &self.library.sets[index];
            let cleared = set.stars.iter().flatten().count();
            let mark =
                set.position_under(SetFilter::Favourites, &session.profile).map_or("", |_| "• ");
            Row::new((), format!("{mark}{}", set.name()))
                .detail(format!("{cleared}/{}", set.stars.len()))
        };
        let rows: Vec<_> = self.search_results.iter().map(row).collect();
        let previous_focus = self.sets.focus;
        let nav = ui.input.nav().filter(|_| self.focused_card.is_none());
        // Hovering must not change the set, so that the pointer can cross the list on its way to
        // the levels.
        let moved = std::mem::replace(&mut ui.input.pointer_moved, false);
        let picked = self.sets.show_with(ui, nav, &rows, area).is_some();
        ui.input.pointer_moved = moved;
        if self.sets.focus != previous_focus {
            self.focused_card = None;
            self.cards.top = 0;
        }
        if picked && (nav.is_some() || ui.is_phone()) || nav == Some(Nav::Right) {
            self.focused_card = Some(self.cards.top * columns(ui));
            ui.input.consume_press();
            ui.begin_page();
        }
    }

    /// Handles the button that marks a favourite. Its shortcuts work even when there is no room for
    /// the button.
    fn favourite_button(&mut self, ui: &mut Ui, session: &mut Session, button: Option<Rect>) {
        let set = self.focused_set();
        let is_favourite = set.is_some_and(|index| {
            self.library.sets[index]
                .position_under(SetFilter::Favourites, &session.profile)
                .is_some()
        });
        let cap = key_or_pad(ui, "Ctrl+F", PadButton::North);
        let is_chosen = button
            .is_some_and(|area| ui.button(tr("Favourite"), cap, area, is_favourite))
            || ui.input.shortcut() == Some(KeyCode::F)
            || self.is_pad_pressed_in_sets(ui, PadButton::North);
        if is_chosen && let Some(index) = set {
            self.library.sets[index].toggle_favourite(&mut session.profile);
            self.search(session);
        }
    }

    fn shuffle_button(&mut self, ui: &mut Ui, area: Rect) {
        let cap = key_or_pad(ui, "Ctrl+S", PadButton::Start);
        self.wants_shuffle |= ui.button(tr("Shuffle all"), cap, area, false)
            || ui.input.shortcut() == Some(KeyCode::S)
            || self.is_pad_pressed_in_sets(ui, PadButton::Start);
    }

    fn explain_no_sets(&self, ui: &mut Ui, area: Rect) {
        let text = if self.query.is_empty() {
            match self.filter {
                SetFilter::Favourites => tr("You have no favourites yet."),
                SetFilter::All | SetFilter::Recent => tr("You have not played a level set yet."),
            }
        } else {
            tr("No level matches that.")
        };
        let style = TextStyle::plain(18.0).centred().within(area.w);
        ui.canvas.text(text, vec2(area.center().x, area.y + 190.0), style);
    }

    /// Handles going back. Esc first leaves the levels, then clears the search, and then closes the
    /// screen.
    fn go_back_if(&mut self, back: bool, ui: &Ui, session: &Session) -> Next {
        let by_key = ui.input.nav() == Some(Nav::Back);
        if (by_key || back && ui.is_phone()) && self.focused_card.take().is_some() {
            return Next::Stay;
        }
        if by_key && !self.query.is_empty() {
            self.query.clear();
            self.search(session);
            return Next::Stay;
        }
        Next::back_if(back)
    }

    fn show_levels(&mut self, ui: &mut Ui, session: &Session, area: Rect) -> Option<Picked> {
        let (index, levels) = self.search_results.get(self.sets.focus)?;
        let entry = &self.library.sets[*index];
        let columns = columns(ui);
        let rows = (area.h / (area.w / columns as f32 * 0.6 + 46.0)).round().max(1.0) as usize;
        let nav = ui.input.nav();
        self.focused_card = self.focused_card.and_then(|card| match nav {
            Some(Nav::Left) => card.checked_sub(1).filter(|_| card % columns > 0),
            Some(Nav::Right) => Some(card + 1),
            Some(Nav::Up) => Some(card.checked_sub(columns).unwrap_or(card)),
            Some(Nav::Down) => Some(card + columns),
            _ => Some(card),
        });
        self.focused_card = self.focused_card.map(|card| card.min(levels.len() - 1));
        if let Some(card) = self.focused_card.filter(|_| nav.is_some()) {
            self.cards.bring_into_view(card / columns, rows);
        }
        let mut picked = self
            .focused_card
            .filter(|_| nav == Some(Nav::Pick))
            .map(|card| Picked::Level(levels[card]));
        for (card, cell) in self.cards.cells(ui, levels.len(), columns, area.h / rows as f32, area)
        {
            let level = levels[card];
            if ui.button_background(cell, self.focused_card == Some(card)) {
                picked = Some(Picked::Level(level));
            }
            let stars = entry.stars[level];
            let open = entry.is_open(level);
            draw_card(ui, &entry.set.levels[level], level, stars, open, cell);
            let best = entry
                .bests(level, &session.profile)
                .and_then(|bests| show_bests(ui, bests, self.focused_card == Some(card), cell));
            picked = best.map(Picked::BestReplay).or(picked);
        }
        picked
    }
}

fn key_or_pad(ui: &Ui, key: &'static str, button: PadButton) -> Keycap {
    if ui.input.device == Device::Pad { Keycap::Pad(button) } else { key.into() }
}

fn show_keys(ui: &mut Ui, sheet: Rect) {
    let hints = [
        ("Enter".into(), tr("Play")),
        ("Ctrl+C".into(), tr("Share")),
        (key_or_pad(ui, "Ctrl+D", PadButton::West), tr("Best time")),
        (key_or_pad(ui, "Ctrl+B", PadButton::North), tr("Best score")),
        ("Tab".into(), tr("Filter")),
        ("Esc".into(), tr("Back")),
    ];
    ui.footer(&hints, sheet);
}

/// Draws a level's best time and score on its card. Returns the one whose replay the player wants
/// to watch, if any.
fn show_bests(ui: &mut Ui, bests: Bests, is_focused: bool, card: Rect) -> Option<Clear> {
    let chips = [
        (bests.time, format_time(bests.time.steps), KeyCode::D, PadButton::West, 0.0),
        (bests.score, format_thousands(bests.score.score), KeyCode::B, PadButton::North, 1.0),
    ];
    let mut chosen = None;
    for (clear, text, key, button, side) in chips {
        let style = TextStyle::bold(12.0).colour(GOLD.paler(0.4));
        let width = ui.canvas.measure(&text, style) + 26.0;
        let chip = Rect::new(
            card.x + 8.0 + side * (card.w - 16.0 - width),
            card.bottom() - 44.0 - ui.touch_height(21.0),
            width,
            ui.touch_height(21.0),
        );
        ui.canvas.rounded(chip, 8.0, ui.canvas.style.card_colour());
        let is_pressed = ui.input.shortcut() == Some(key) || ui.input.is_pad(button);
        if ui.button_background(chip, false) || is_focused && is_pressed {
            chosen = Some(clear);
        }
        ui.canvas.art(
            Art::Icon(Icon::Play),
            Rect::new(chip.x + 5.0, chip.center().y - 5.5, 11.0, 11.0),
            GOLD,
        );
        ui.canvas.text(&text, vec2(chip.x + 19.0, chip.center().y), style);
    }
    chosen
}

fn draw_card(
    ui: &mut Ui,
    level: &Level,
    index: usize,
    stars: Option<Stars>,
    open: bool,
    area: Rect,
) {
    let picture = Rect::new(area.x + 6.0, area.y + 6.0, area.w - 12.0, area.h - 48.0);
    ui.canvas.rounded(picture, 5.0, Rgba::BLACK.faded(0.4));
    ui.faded(if open { 1.0 } else { 0.3 }, |ui| draw::thumbnail(&mut ui.canvas, level, picture));
    if !open {
        ui.canvas.art(
            Art::Icon(Icon::Lock),
            centred(picture.center(), Vec2::splat(26.0)),
            Rgba::WHITE,
        );
    }
    let start = vec2(area.x + 9.0, picture.bottom() + 13.0);
    ui.canvas.text(
        &format!("{}  {}", index + 1, level.translated_title()),
        start,
        TextStyle::bold(14.0).within_two_lines(area.w - 14.0),
    );
    ui.canvas.text(
        &level.author,
        start + vec2(0.0, 19.0),
        ui.quiet_style(12.5).within(area.w - 64.0),
    );
    ui.stars(
        stars.map_or([false; 3], Stars::all),
        Rect::new(area.right() - 50.0, start.y + 12.0, 44.0, 13.0),
    );
}

impl Screen for LevelSelect {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn is_working(&self) -> bool {
        self.library.is_loading()
    }

    fn uses_letter_keys(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        ui.used_keys.extend(['b', 'd', 'e', 'f', 's'].map(UsedKey::Ctrl));
        if self.library.poll(&mut session.profile) {
            self.search(session);
        }
        let sheet = ui.content_area();
        // A phone has room for either the sets or the levels, so it shows one at a time.
        let shows_sets = !ui.is_phone() || self.focused_card.is_none();
        let shows_levels = !ui.is_phone() || self.focused_card.is_some();
        let title = match self.focused_set() {
            Some(index) if !shows_sets => self.library.sets[index].name(),
            _ if self.is_for_two => tr("Co-op level sets").into(),
            _ => tr("Level sets").into(),
        };
        let areas = Areas::new(ui, sheet);
        let back = ui.heading(&title, areas.heading);
        let mut edit = ui.input.shortcut() == Some(KeyCode::E);
        let mut copy = sharing::wants_copy(ui);
        self.favourite_button(ui, session, shows_levels.then_some(areas.favourite));
        if shows_levels {
            edit |= ui.button(tr("Edit"), "Ctrl+E", areas.edit, false);
            copy |= areas.copy.is_some_and(|area| ui.button(tr("Share"), "", area, false));
        }
        if shows_sets {
            self.search_field(ui, session, areas.search);
            self.choose_filter(ui, session, areas.filters);
            self.list_sets(ui, session, areas.sets);
            self.shuffle_button(ui, areas.shuffle);
        }
        show_keys(ui, sheet);

        if !self.library.is_loading() && std::mem::take(&mut self.wants_shuffle) {
            match self.library.shuffled() {
                Some(game) => return self.start(game, session),
                None => ui.notify(tr("Shuffling needs level sets of your own, or installed ones.")),
            }
        }
        if copy && let Some(shared) = self.to_share() {
            sharing::copy(ui, shared);
        }
        let picked = if shows_levels { self.show_levels(ui, session, areas.levels) } else { None };
        let Some(entry) = self.focused_set().map(|index| &self.library.sets[index]) else {
            self.explain_no_sets(ui, areas.levels);
            return self.go_back_if(back, ui, session);
        };
        match picked {
            Some(Picked::Level(level)) => match entry.game_from(level) {
                Some(game) => return self.start(game, session),
                None => ui.notify(tr("Clear the previous level to unlock this one.")),
            },
            Some(Picked::BestReplay(clear)) => {
                match session.profile.store().replay_of_clear(&clear) {
                    Ok(record) => return Next::Push(ScreenId::Viewer(record.into())),
                    Err(error) => ui.warn(error),
                }
            }
            None if edit => match entry.open_in_editor(&session.profile) {
                Ok(mut editor) => {
                    ui.clear_notices();
                    editor.switch_level(self.focused_level().unwrap_or(0) as isize);
                    return Next::Replace(ScreenId::Editor(editor.into()));
                }
                Err(error) => ui.warn(error),
            },
            None => {}
        }
        self.go_back_if(back, ui, session)
    }
}
