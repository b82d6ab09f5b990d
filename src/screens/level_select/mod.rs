//! The level select screen. It has the sets on the left and their levels on the right, and the
//! player can type to search.

mod layout;
mod level_card;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::{Art, Icon, Keycap, TextStyle, centred};
use crate::input::{Device, Nav};
use crate::language::tr;
use crate::platform::gamepad::PadButton;
use crate::platform::window::UsedKey;
use crate::replay::Shared;
use crate::session::{Library, LibrarySet, NewGame, Session, SetFilter};
use crate::store::Clear;
use crate::ui::{Menu, Row, RowAction, ScrollGrid, Ui};
use layout::{Areas, columns};
use level_card::{draw_level_card, show_bests};

const FILTERS: [SetFilter; 3] = [SetFilter::All, SetFilter::Favourites, SetFilter::Recent];

/// What the player has chosen on a level's card.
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
    /// Whether the player has chosen "Shuffle all". That game starts once all the sets have loaded.
    wants_shuffle: bool,
    is_coop: bool,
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
            is_coop: false,
        };
        level_select.search(session);
        level_select
    }

    pub fn coop(session: &mut Session) -> LevelSelect {
        LevelSelect { is_coop: true, ..LevelSelect::new(session) }
    }

    fn start(&self, game: NewGame, session: &mut Session) -> Next {
        if self.is_coop {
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

    /// Rebuilds `search_results` from the query and the filter.
    fn search(&mut self, session: &Session) {
        let position =
            |index: usize| self.library.sets[index].sort_position(self.filter, &session.profile);
        self.search_results.clear();
        for (index, set) in self.library.sets.iter().enumerate() {
            let levels = set.matches(&self.query);
            if !levels.is_empty() && position(index).is_some() {
                self.search_results.push((index, levels));
            }
        }
        self.search_results.sort_by_key(|&(index, _)| position(index));
    }

    /// Returns whether a gamepad button was pressed while the focus is in the list of sets. When a
    /// level has the focus, the same buttons have other uses.
    fn is_pad_pressed_in_sets(&self, ui: &Ui, button: PadButton) -> bool {
        self.focused_card.is_none() && ui.input.is_pad_pressed(button)
    }

    fn reset_focus(&mut self) {
        self.sets = Menu::default();
        self.focused_card = None;
        self.cards.top = 0;
    }

    fn show_filters(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        let clicked = ui.buttons(
            &[(tr("All"), ""), (tr("Favourites"), ""), (tr("Recent"), "")],
            area,
            |index| FILTERS[index] == self.filter,
        );
        let is_next = ui.input.key() == Some(KeyCode::Tab)
            || self.is_pad_pressed_in_sets(ui, PadButton::West);
        let next_filter = is_next.then(|| RowAction::Increase.cycle(&FILTERS, self.filter));
        if let Some(filter) = clicked.map(|index| FILTERS[index]).or(next_filter) {
            self.filter = filter;
            self.reset_focus();
            self.search(session);
        }
    }

    fn show_search_field(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        if ui.text_field(tr("Search"), &mut self.query, 40, tr("Search by name or author"), area) {
            self.search(session);
            self.reset_focus();
        }
        if self.query.is_empty() {
            let icon = centred(vec2(area.right() - 20.0, area.center().y), Vec2::splat(18.0));
            ui.canvas.art(Art::Icon(Icon::Search), icon, ui.canvas.style.muted_colour());
        }
    }

    fn show_set_list(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        let row = |&(index, _): &(usize, _)| {
            let set: &LibrarySet = &self.library.sets[index];
            let cleared = set.stars.iter().flatten().count();
            let is_favourite = set.sort_position(SetFilter::Favourites, &session.profile).is_some();
            let mark = if is_favourite { "• " } else { "" };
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
        // On a desktop, a click only selects the set, because its levels are already visible.
        let opens_set = picked && (nav.is_some() || ui.is_phone());
        if opens_set || nav == Some(Nav::Right) {
            self.focused_card = Some(self.cards.top * columns(ui));
            ui.input.consume_press();
            ui.begin_page();
        }
    }

    /// Handles the button that marks a favourite. `button` is `None` if the button is hidden, but
    /// its shortcuts still work.
    fn show_favourite_button(&mut self, ui: &mut Ui, session: &mut Session, button: Option<Rect>) {
        let set = self.focused_set();
        let is_favourite = set.is_some_and(|index| {
            self.library.sets[index]
                .sort_position(SetFilter::Favourites, &session.profile)
                .is_some()
        });
        let keycap = key_or_pad(ui, "Ctrl+F", PadButton::North);
        let is_clicked =
            button.is_some_and(|area| ui.button(tr("Favourite"), keycap, area, is_favourite));
        let is_chosen = is_clicked
            || ui.input.shortcut() == Some(KeyCode::F)
            || self.is_pad_pressed_in_sets(ui, PadButton::North);
        if is_chosen && let Some(index) = set {
            self.library.sets[index].toggle_favourite(&mut session.profile);
            self.search(session);
        }
    }

    fn show_shuffle_button(&mut self, ui: &mut Ui, area: Rect) {
        let keycap = key_or_pad(ui, "Ctrl+S", PadButton::Start);
        let is_clicked = ui.button(tr("Shuffle all"), keycap, area, false);
        self.wants_shuffle |= is_clicked
            || ui.input.shortcut() == Some(KeyCode::S)
            || self.is_pad_pressed_in_sets(ui, PadButton::Start);
    }

    fn draw_empty_message(&self, ui: &mut Ui, area: Rect) {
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

    /// Handles going back. The first Esc moves the focus from the levels to the sets, the next
    /// clears the search, and the last closes the screen.
    fn handle_back(&mut self, wants_back: bool, ui: &Ui, session: &Session) -> Next {
        let is_back_key = ui.input.nav() == Some(Nav::Back);
        let returns_to_sets = is_back_key || (wants_back && ui.is_phone());
        if returns_to_sets && self.focused_card.is_some() {
            self.focused_card = None;
            return Next::Stay;
        }
        if is_back_key && !self.query.is_empty() {
            self.query.clear();
            self.search(session);
            return Next::Stay;
        }
        Next::back_if(wants_back)
    }

    fn show_levels(&mut self, ui: &mut Ui, session: &Session, area: Rect) -> Option<Picked> {
        let (index, levels) = self.search_results.get(self.sets.focus)?;
        let entry = &self.library.sets[*index];
        let columns = columns(ui);
        let ideal_card_height = area.w / columns as f32 * 0.6 + 46.0;
        let rows = (area.h / ideal_card_height).round().max(1.0) as usize;
        let nav = ui.input.nav();
        self.focused_card = self.focused_card.and_then(|card| match nav {
            // Left from the first column moves the focus to the list of sets.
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
        let mut picked = match self.focused_card {
            Some(card) if nav == Some(Nav::Confirm) => Some(Picked::Level(levels[card])),
            _ => None,
        };
        for (card, cell) in self.cards.cells(ui, levels.len(), columns, area.h / rows as f32, area)
        {
            let level = levels[card];
            if ui.button_background(cell, self.focused_card == Some(card)) {
                picked = Some(Picked::Level(level));
            }
            let stars = entry.stars[level];
            let is_unlocked = entry.is_unlocked(level);
            draw_level_card(ui, &entry.set.levels[level], level, stars, is_unlocked, cell);
            let is_focused = self.focused_card == Some(card);
            if let Some(bests) = entry.bests(level, &session.profile)
                && let Some(clear) = show_bests(ui, bests, is_focused, cell)
            {
                picked = Some(Picked::BestReplay(clear));
            }
        }
        picked
    }
}

fn key_or_pad(ui: &Ui, key: &'static str, button: PadButton) -> Keycap {
    if ui.input.device == Device::Pad { Keycap::Pad(button) } else { key.into() }
}

fn draw_key_hints(ui: &mut Ui, content: Rect) {
    let hints = [
        ("Enter".into(), tr("Play")),
        ("Ctrl+C".into(), tr("Share")),
        (key_or_pad(ui, "Ctrl+D", PadButton::West), tr("Best time")),
        (key_or_pad(ui, "Ctrl+B", PadButton::North), tr("Best score")),
        ("Tab".into(), tr("Filter")),
        ("Esc".into(), tr("Back")),
    ];
    ui.footer(&hints, content);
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
        let content = ui.content_area();
        // A phone has room for either the sets or the levels, so it shows one at a time.
        let shows_sets = !ui.is_phone() || self.focused_card.is_none();
        let shows_levels = !ui.is_phone() || self.focused_card.is_some();
        let title = match self.focused_set() {
            Some(index) if !shows_sets => self.library.sets[index].name(),
            _ if self.is_coop => tr("Co-op level sets").into(),
            _ => tr("Level sets").into(),
        };
        let areas = Areas::new(ui, content);
        let wants_back = ui.heading(&title, areas.heading);
        let mut wants_edit = ui.input.shortcut() == Some(KeyCode::E);
        let mut wants_copy = sharing::wants_copy(ui);
        self.show_favourite_button(ui, session, shows_levels.then_some(areas.favourite));
        if shows_levels {
            wants_edit |= ui.button(tr("Edit"), "Ctrl+E", areas.edit, false);
            wants_copy |= areas.copy.is_some_and(|area| ui.button(tr("Share"), "", area, false));
        }
        if shows_sets {
            self.show_search_field(ui, session, areas.search);
            self.show_filters(ui, session, areas.filters);
            self.show_set_list(ui, session, areas.sets);
            self.show_shuffle_button(ui, areas.shuffle);
        }
        draw_key_hints(ui, content);

        if self.wants_shuffle && !self.library.is_loading() {
            self.wants_shuffle = false;
            match self.library.shuffled() {
                Some(game) => return self.start(game, session),
                None => ui.notify(tr("Shuffling needs level sets of your own, or installed ones.")),
            }
        }
        if wants_copy && let Some(shared) = self.to_share() {
            sharing::copy(ui, shared);
        }
        let picked = if shows_levels { self.show_levels(ui, session, areas.levels) } else { None };
        let Some(entry) = self.focused_set().map(|index| &self.library.sets[index]) else {
            self.draw_empty_message(ui, areas.levels);
            return self.handle_back(wants_back, ui, session);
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
            None if wants_edit => match entry.open_in_editor(&session.profile) {
                Ok(mut editor) => {
                    ui.clear_notices();
                    editor.switch_level(self.focused_level().unwrap_or(0) as isize);
                    return Next::Replace(ScreenId::Editor(editor.into()));
                }
                Err(error) => ui.warn(error),
            },
            None => {}
        }
        self.handle_back(wants_back, ui, session)
    }
}
