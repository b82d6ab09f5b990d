//! The level browser: sets on the left, their levels on the right, and search by typing.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Background, Next, Screen, editor, sharing, together, viewer};
use crate::draw::colours::GOLD;
use crate::draw::{self, Art, Cap, Icon, Rgba, TextStyle, centred, grouped};
use crate::editor::Editor;
use crate::game::units::clock;
use crate::input::{Button, Device, Nav};
use crate::level::Level;
use crate::platform::gamepad::PadButton;
use crate::replay::Shared;
use crate::session::{Library, LibrarySet, NewGame, Session, Shelf};
use crate::store::{Bests, Clear, Stars};
use crate::ui::{Gesture, Menu, Row, Ui};

const LIST_WIDTH: f32 = 272.0;
const COLUMNS: usize = 3;
const SHELVES: [Shelf; 3] = [Shelf::All, Shelf::Favourites, Shelf::Recent];

enum Picked {
    Level(usize),
    /// To watch.
    Best(Clear),
}

pub struct Browser {
    library: Library,
    /// Each set with a match, and its levels that match.
    found: Vec<(usize, Vec<usize>)>,
    query: String,
    shelf: Shelf,
    sets: Menu,
    /// The focused level, as a place in the set's matches, while the focus is among the levels.
    card: Option<usize>,
    top_row: usize,
    /// It waits until all the sets have been read.
    wants_shuffle: bool,
    is_for_two: bool,
}

impl Browser {
    pub fn new(session: &mut Session) -> Browser {
        let mut browser = Browser {
            library: session.open_library(),
            found: Vec::new(),
            query: String::new(),
            shelf: Shelf::All,
            sets: Menu::default(),
            card: None,
            top_row: 0,
            wants_shuffle: false,
            is_for_two: false,
        };
        browser.search(session);
        browser
    }

    pub fn for_two(session: &mut Session) -> Browser {
        Browser { is_for_two: true, ..Browser::new(session) }
    }

    fn start(&self, game: NewGame, session: &mut Session) -> Next {
        if self.is_for_two {
            Next::push(together::Join::before(game))
        } else {
            Next::new_game(session, game)
        }
    }

    /// The level that has the focus, or else the set.
    fn to_share(&self) -> Option<Shared> {
        let (index, levels) = self.found.get(self.sets.focus)?;
        let set = &self.library.sets[*index].set;
        Some(Shared::Levels(
            self.card.map_or_else(|| set.clone(), |card| set.levels[levels[card]].clone().into()),
        ))
    }

    fn search(&mut self, session: &Session) {
        let all = self.library.sets.iter().map(|set| set.matches(&self.query)).enumerate();
        let place = |index: usize| session.place_on(self.shelf, &self.library.sets[index]);
        self.found =
            all.filter(|(index, levels)| !levels.is_empty() && place(*index).is_some()).collect();
        self.found.sort_by_key(|&(index, _)| place(index));
    }

    /// Whether a pad's button was pressed among the sets. Among the levels it has another use.
    fn is_pad(&self, ui: &Ui, button: PadButton) -> bool {
        self.card.is_none()
            && ui.input.press().is_some_and(|press| press.button == Button::Pad(button))
    }

    fn choose_shelf(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        let clicked = ui.buttons(&[("All", ""), ("Favoured", ""), ("Recent", "")], area, |index| {
            SHELVES[index] == self.shelf
        });
        let is_next = ui.input.key() == Some(KeyCode::Tab) || self.is_pad(ui, PadButton::West);
        if let Some(shelf) = clicked
            .map(|index| SHELVES[index])
            .or(is_next.then(|| Gesture::More.cycle(&SHELVES, self.shelf)))
        {
            (self.shelf, self.sets, self.card, self.top_row) = (shelf, Menu::default(), None, 0);
            self.search(session);
        }
    }

    /// The buttons under the sets. Returns the shuffled game, if that is asked for.
    fn set_buttons(&mut self, ui: &mut Ui, session: &mut Session, area: Rect) -> Option<NewGame> {
        let focused = self.found.get(self.sets.focus).map(|&(index, _)| index);
        let is_favourite = focused.is_some_and(|index| {
            session.place_on(Shelf::Favourites, &self.library.sets[index]).is_some()
        });
        let keys = if ui.input.device == Device::Pad {
            [PadButton::North, PadButton::Start].map(Cap::Pad)
        } else {
            ["Ctrl+F", "Ctrl+R"].map(Cap::from)
        };
        let [favourite, shuffle] = keys;
        let clicked =
            ui.buttons(&[("Favour", favourite), ("Shuffle all", shuffle)], area, |index| {
                index == 0 && is_favourite
            });
        let is = |index, key, button| {
            clicked == Some(index) || ui.input.shortcut() == Some(key) || self.is_pad(ui, button)
        };
        let (favours, shuffles) =
            (is(0, KeyCode::F, PadButton::North), is(1, KeyCode::R, PadButton::Start));
        if let Some(index) = focused.filter(|_| favours) {
            session.toggle_favourite(&mut self.library.sets[index]);
            self.search(session);
        }
        self.wants_shuffle |= shuffles;
        if self.library.is_filling() || !std::mem::take(&mut self.wants_shuffle) {
            return None;
        }
        let game = self.library.shuffled();
        if game.is_none() {
            ui.inform("No level sets are installed but the built-in ones.");
        }
        game
    }

    fn list_sets(&mut self, ui: &mut Ui, session: &Session, area: Rect) {
        let row = |&(index, _): &(usize, _)| {
            let set: &LibrarySet = &self.library.sets[index];
            let cleared = set.stars.iter().flatten().count();
            Row::new(
                (),
                format!(
                    "{}{}",
                    session.place_on(Shelf::Favourites, set).map_or("", |_| "• "),
                    set.name()
                ),
            )
            .aside(format!("{cleared}/{}", set.stars.len()))
        };
        let rows: Vec<_> = self.found.iter().map(row).collect();
        let (before, nav) = (self.sets.focus, ui.input.nav().filter(|_| self.card.is_none()));
        // Only a click chooses a set, so that the pointer can cross the list on its way to the levels.
        let moved = std::mem::replace(&mut ui.input.pointer_moved, false);
        let picked = self.sets.show_with(ui, nav, &rows, area).is_some();
        ui.input.pointer_moved = moved;
        if self.sets.focus != before {
            (self.card, self.top_row) = (None, 0);
        }
        if picked && nav.is_some() || nav == Some(Nav::Right) {
            self.card = Some(self.top_row * COLUMNS);
            ui.input.swallow();
        }
    }

    /// Esc first leaves the levels, then clears the search, and then closes the browser.
    fn go_back_if(&mut self, back: bool, ui: &Ui, session: &Session) -> Next {
        let by_key = ui.input.nav() == Some(Nav::Back);
        if by_key && self.card.take().is_some() {
            return Next::Stay;
        }
        if by_key && !self.query.is_empty() {
            self.query.clear();
            self.search(session);
            return Next::Stay;
        }
        Next::pop_if(back)
    }

    fn show_levels(&mut self, ui: &mut Ui, session: &Session, area: Rect) -> Option<Picked> {
        let (index, levels) = self.found.get(self.sets.focus)?;
        let entry = &self.library.sets[*index];
        let width = (area.w - 10.0) / COLUMNS as f32;
        let rows = (area.h / (width * 0.6 + 46.0)).round().max(1.0) as usize;
        let size = vec2(width, area.h / rows as f32);

        let nav = ui.input.nav();
        self.card = self.card.and_then(|card| match nav {
            Some(Nav::Left) => card.checked_sub(1).filter(|_| card % COLUMNS > 0),
            Some(Nav::Right) => Some(card + 1),
            Some(Nav::Up) => Some(card.checked_sub(COLUMNS).unwrap_or(card)),
            Some(Nav::Down) => Some(card + COLUMNS),
            _ => Some(card),
        });
        self.card = self.card.map(|card| card.min(levels.len() - 1));
        if let Some(row) = self.card.filter(|_| nav.is_some()).map(|card| card / COLUMNS) {
            self.top_row = self.top_row.clamp((row + 1).saturating_sub(rows), row);
        }
        let track = Rect { x: area.right() - 14.0, w: 14.0, ..area };
        self.top_row = ui.scroll_bar(
            track,
            self.top_row,
            rows,
            levels.len().div_ceil(COLUMNS),
            ui.input.is_over(area),
        );

        let mut picked =
            self.card.filter(|_| nav == Some(Nav::Pick)).map(|card| Picked::Level(levels[card]));
        for (card, &level) in
            levels.iter().enumerate().skip(self.top_row * COLUMNS).take(rows * COLUMNS)
        {
            let corner = area.point()
                + size * vec2((card % COLUMNS) as f32, (card / COLUMNS - self.top_row) as f32);
            let place = Rect::new(corner.x, corner.y, size.x - 8.0, size.y - 8.0);
            if ui.plate(place, self.card == Some(card)) {
                picked = Some(Picked::Level(level));
            }
            let (stars, open) = (entry.stars[level], entry.is_open(level));
            draw_card(ui, &entry.set.levels[level], level, stars, open, place);
            let best = session
                .bests(entry, level)
                .and_then(|bests| show_bests(ui, bests, self.card == Some(card), place));
            picked = best.map(Picked::Best).or(picked);
        }
        picked
    }
}

/// A level's best time and score, on its card. Returns the one whose replay is asked for.
fn show_bests(ui: &mut Ui, bests: Bests, is_focused: bool, card: Rect) -> Option<Clear> {
    let chips = [
        (bests.time, clock(bests.time.steps), KeyCode::T, PadButton::West, 0.0),
        (bests.score, grouped(bests.score.score), KeyCode::B, PadButton::North, 1.0),
    ];
    let mut asked = None;
    for (clear, text, key, button, side) in chips {
        let style = TextStyle::bold(12.0).colour(GOLD.paler(0.4));
        let width = ui.canvas.measure(&text, style) + 26.0;
        let chip = Rect::new(
            card.x + 8.0 + side * (card.w - 16.0 - width),
            card.bottom() - 65.0,
            width,
            21.0,
        );
        ui.canvas.rounded(chip, 8.0, ui.canvas.look.card());
        let is_pressed = ui.input.shortcut() == Some(key)
            || ui.input.press().is_some_and(|press| press.button == Button::Pad(button));
        if ui.plate(chip, false) || is_focused && is_pressed {
            asked = Some(clear);
        }
        ui.canvas.art(
            Art::Icon(Icon::Play),
            Rect::new(chip.x + 5.0, chip.y + 5.0, 11.0, 11.0),
            GOLD,
        );
        ui.canvas.text(&text, vec2(chip.x + 19.0, chip.center().y), style);
    }
    asked
}

fn draw_card(
    ui: &mut Ui,
    level: &Level,
    index: usize,
    stars: Option<Stars>,
    open: bool,
    area: Rect,
) {
    let room = Rect::new(area.x + 6.0, area.y + 6.0, area.w - 12.0, area.h - 48.0);
    ui.canvas.rounded(room, 5.0, Rgba::BLACK.faded(0.4));
    ui.faded(if open { 1.0 } else { 0.3 }, |ui| draw::thumbnail(&mut ui.canvas, level, room));
    if !open {
        ui.canvas.art(
            Art::Icon(Icon::Lock),
            centred(room.center(), Vec2::splat(26.0)),
            Rgba::WHITE,
        );
    }
    let start = vec2(area.x + 9.0, room.bottom() + 13.0);
    ui.canvas.text(
        &format!("{}  {}", index + 1, level.title),
        start,
        TextStyle::bold(14.0).within(area.w - 16.0),
    );
    ui.canvas.text(
        &level.author,
        start + vec2(0.0, 17.0),
        TextStyle::plain(12.5).colour(ui.canvas.look.quiet()).within(area.w - 64.0),
    );
    ui.stars(
        stars.map_or([false; 3], Stars::all),
        Rect::new(area.right() - 50.0, start.y + 10.0, 44.0, 13.0),
    );
}

impl Screen for Browser {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn is_working(&self) -> bool {
        self.library.is_filling()
    }

    fn takes_letters(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if session.fill_library(&mut self.library) {
            self.search(session);
        }
        let sheet = ui.sheet();
        let back = ui.heading(if self.is_for_two { "Co-op levels" } else { "Levels" }, sheet);
        let top = Rect::new(
            sheet.x + LIST_WIDTH + 14.0,
            sheet.y + 6.0,
            sheet.w - LIST_WIDTH - 14.0,
            38.0,
        );
        let field = Rect { w: top.w - 146.0, ..top };
        if ui.text_field(&mut self.query, 40, "Type a set, title or author", field) {
            self.search(session);
            (self.sets, self.card, self.top_row) = (Menu::default(), None, 0);
        }
        if self.query.is_empty() {
            ui.canvas.art(
                Art::Icon(Icon::Search),
                centred(vec2(field.right() - 20.0, field.center().y), Vec2::splat(18.0)),
                ui.canvas.look.quiet(),
            );
        }
        let edit =
            ui.button("Edit", "Ctrl+E", Rect { x: top.right() - 138.0, w: 120.0, ..top }, false)
                || ui.input.shortcut() == Some(KeyCode::E);
        let [time, score] = match ui.input.device {
            Device::Pad => [PadButton::West, PadButton::North].map(Cap::Pad),
            Device::Keys | Device::Mouse => ["Ctrl+T", "Ctrl+B"].map(Cap::from),
        };
        let hints = [
            ("Enter".into(), "Play"),
            ("Ctrl+C".into(), "Copy"),
            (time, "Best time"),
            (score, "Best score"),
            ("Tab".into(), "Shelf"),
            ("Esc".into(), "Back"),
        ];
        ui.footer(&hints, sheet);

        let body = Rect { y: sheet.y + 60.0, h: sheet.h - 88.0, ..sheet };
        let list = Rect { w: LIST_WIDTH, h: 32.0, ..body };
        self.choose_shelf(ui, session, list);
        self.list_sets(ui, session, Rect { y: list.y + 38.0, h: body.h - 82.0, ..list });
        if let Some(game) = self.set_buttons(ui, session, Rect { y: body.bottom() - 40.0, ..list })
        {
            return self.start(game, session);
        }
        if sharing::wants_copy(ui)
            && let Some(shared) = self.to_share()
        {
            sharing::copy(ui, shared);
        }
        let picked = self.show_levels(ui, session, Rect { x: top.x, w: top.w, ..body });
        let Some(entry) =
            self.found.get(self.sets.focus).map(|&(index, _)| &self.library.sets[index])
        else {
            let words = match self.shelf {
                _ if !self.query.is_empty() => "No level matches that.",
                Shelf::Favourites => "No set is favoured yet.",
                Shelf::All | Shelf::Recent => "No set has been played yet.",
            };
            ui.canvas.text(
                words,
                vec2(top.center().x, body.center().y),
                TextStyle::plain(18.0).centred(),
            );
            return self.go_back_if(back, ui, session);
        };
        match picked {
            Some(Picked::Level(level)) => match entry.game_from(level) {
                Some(game) => return self.start(game, session),
                None => ui.inform("Clear the level before it first."),
            },
            Some(Picked::Best(clear)) => match session.store().replay_of_clear(&clear) {
                Ok(record) => return Next::push(viewer::Viewer::new(session, record)),
                Err(error) => ui.warn(error),
            },
            None if edit => {
                let open = |path| Editor::open(session.store().disk(), path);
                match entry
                    .file
                    .as_deref()
                    .map_or_else(|| Ok(Editor::copy_of(entry.set.clone())), open)
                {
                    Ok(mut editor) => {
                        ui.clear_notices();
                        editor
                            .turn(self.card.map_or(0, |card| self.found[self.sets.focus].1[card])
                                as isize);
                        return Next::Swap(
                            1,
                            vec![Box::new(editor::EditorScreen::new(session, editor))],
                        );
                    }
                    Err(error) => ui.warn(error),
                }
            }
            None => {}
        }
        self.go_back_if(back, ui, session)
    }
}
