//! The level browser: sets on the left, their levels on the right, and search by typing.

mod shelf;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Next, Screen, editor};
use crate::app::scenery::Scenery;
use crate::app::signals::Nav;
use crate::app::ui::{Menu, Row};
use crate::app::{Context, Order};
use crate::draw::{self, Art, Icon, Rgba, TextStyle, centred};
use crate::editor::Editor;
use crate::level::Level;
use crate::store::{Shelved, Source, Stars};
use shelf::{Entry, Shelf};

const LIST_WIDTH: f32 = 262.0;
const COLUMNS: usize = 3;

pub struct Browser {
    shelf: Shelf,
    query: String,
    sets: Menu,
    /// The focused level, as a place in the set's matches, while the focus is among the levels.
    card: Option<usize>,
    top_row: usize,
}

impl Browser {
    pub fn new(cx: &Context) -> Browser {
        Browser {
            shelf: Shelf::new(cx.store.disk.levels()),
            query: String::new(),
            sets: Menu::default(),
            card: None,
            top_row: 0,
        }
    }

    fn list_sets(&mut self, cx: &mut Context, area: Rect) {
        let row = |&(index, _): &(usize, _)| {
            let Entry { name, shelved, .. } = &self.shelf.entries[index];
            let count = shelved.set.levels.len();
            Row::new((), name).aside(format!(
                "{}/{}",
                cx.store.progress().cleared(name).min(count),
                count
            ))
        };
        let rows: Vec<_> = self.shelf.found.iter().map(row).collect();
        let (before, nav) = (self.sets.focus, cx.inbox.nav().filter(|_| self.card.is_none()));
        // Only a click chooses a set, so that the pointer can cross the list on its way to the levels.
        let moved = std::mem::replace(&mut cx.inbox.pointer_moved, false);
        let picked = self.sets.show_with(cx, nav, &rows, area).is_some();
        cx.inbox.pointer_moved = moved;
        if self.sets.focus != before {
            (self.card, self.top_row) = (None, 0);
        }
        if picked && nav.is_some() || nav == Some(Nav::Right) {
            self.card = Some(self.top_row * COLUMNS);
            cx.inbox.swallow();
        }
    }

    /// Esc first leaves the levels, then clears the search, and then closes the browser.
    fn go_back_if(&mut self, back: bool, cx: &Context) -> Next {
        let by_key = cx.inbox.nav() == Some(Nav::Back);
        if by_key && self.card.take().is_some() {
            return Next::Stay;
        }
        if by_key && !self.query.is_empty() {
            self.query.clear();
            self.shelf.search(&self.query);
            return Next::Stay;
        }
        Next::pop_if(back)
    }

    /// Returns the level that was picked.
    fn show_levels(&mut self, cx: &mut Context, area: Rect) -> Option<usize> {
        let (index, levels) = self.shelf.found.get(self.sets.focus)?;
        let entry = &self.shelf.entries[*index];
        let width = (area.w - 10.0) / COLUMNS as f32;
        let rows = (area.h / (width * 0.6 + 46.0)).round().max(1.0) as usize;
        let size = vec2(width, area.h / rows as f32);

        let nav = cx.inbox.nav();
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
        self.top_row = cx.scroll_bar(
            track,
            self.top_row,
            rows,
            levels.len().div_ceil(COLUMNS),
            cx.inbox.is_over(area),
        );

        let mut picked = self.card.filter(|_| nav == Some(Nav::Pick));
        for (card, &level) in
            levels.iter().enumerate().skip(self.top_row * COLUMNS).take(rows * COLUMNS)
        {
            let corner = area.point()
                + size * vec2((card % COLUMNS) as f32, (card / COLUMNS - self.top_row) as f32);
            let place = Rect::new(corner.x, corner.y, size.x - 8.0, size.y - 8.0);
            if cx.plate(place, self.card == Some(card)) {
                picked = Some(card);
            }
            let (stars, open) =
                (cx.store.progress().stars(&entry.name, level), is_open(cx, entry, level));
            draw_card(cx, &entry.shelved.set.levels[level], level, stars, open, place);
        }
        picked.map(|card| levels[card])
    }
}

/// The campaign's levels open one by one. Those of any other set are all there to choose from.
fn is_open(cx: &Context, entry: &Entry, level: usize) -> bool {
    entry.shelved.source != Source::BuiltIn || level <= cx.store.progress().reached(&entry.name)
}

fn draw_card(
    cx: &mut Context,
    level: &Level,
    index: usize,
    stars: Option<Stars>,
    open: bool,
    area: Rect,
) {
    let room = Rect::new(area.x + 6.0, area.y + 6.0, area.w - 12.0, area.h - 48.0);
    cx.canvas.rounded(room, 5.0, Rgba::BLACK.faded(0.4));
    let picture = centred(
        room.center(),
        vec2(14.0, 9.0) * ((room.size() - 4.0) / vec2(14.0, 9.0)).min_element(),
    );
    cx.faded(if open { 1.0 } else { 0.3 }, |cx| draw::thumbnail(&mut cx.canvas, level, picture));
    if !open {
        cx.canvas.art(
            Art::Icon(Icon::Lock),
            centred(room.center(), Vec2::splat(26.0)),
            Rgba::WHITE,
        );
    }
    let start = vec2(area.x + 9.0, room.bottom() + 13.0);
    cx.canvas.text(
        &format!("{}  {}", index + 1, level.title),
        start,
        TextStyle::bold(14.0).within(area.w - 16.0),
    );
    cx.canvas.text(
        &level.author,
        start + vec2(0.0, 17.0),
        TextStyle::plain(12.5).colour(cx.canvas.look.quiet()).within(area.w - 64.0),
    );
    cx.stars(
        stars.map_or([false; 3], Stars::all),
        Rect::new(area.right() - 50.0, start.y + 10.0, 44.0, 13.0),
    );
}

impl Screen for Browser {
    fn scenery(&self) -> Scenery {
        Scenery::Sky(None)
    }

    fn is_busy(&self) -> bool {
        self.shelf.is_filling()
    }

    fn takes_letters(&self) -> bool {
        true
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.shelf
            .fill(&self.query)
            .into_iter()
            .for_each(|error| cx.notices.add(error.to_string()));
        let sheet = cx.sheet();
        let back = cx.heading("Levels", sheet);
        let top = Rect::new(
            sheet.x + LIST_WIDTH + 14.0,
            sheet.y + 6.0,
            sheet.w - LIST_WIDTH - 14.0,
            38.0,
        );
        let field = Rect { w: top.w - 146.0, ..top };
        if cx.text_field(&mut self.query, 40, "Type a set, title or author", field) {
            self.shelf.search(&self.query);
            (self.sets, self.card, self.top_row) = (Menu::default(), None, 0);
        }
        if self.query.is_empty() {
            cx.canvas.art(
                Art::Icon(Icon::Search),
                centred(vec2(field.right() - 20.0, field.center().y), Vec2::splat(18.0)),
                cx.canvas.look.quiet(),
            );
        }
        let edit =
            cx.button("Edit", "Ctrl+E", Rect { x: top.right() - 138.0, w: 120.0, ..top }, false)
                || cx.inbox.shortcut() == Some(KeyCode::E);
        cx.footer(&[("↑ ↓ ← →", "Choose"), ("Enter", "Play from there"), ("Esc", "Back")], sheet);

        let body = Rect { y: sheet.y + 60.0, h: sheet.h - 88.0, ..sheet };
        self.list_sets(cx, Rect { w: LIST_WIDTH, ..body });
        let picked = self.show_levels(cx, Rect { x: top.x, w: top.w, ..body });
        let Some(entry) =
            self.shelf.found.get(self.sets.focus).map(|&(index, _)| &self.shelf.entries[index])
        else {
            cx.canvas.text(
                "No level matches that.",
                body.center(),
                TextStyle::plain(18.0).centred(),
            );
            return self.go_back_if(back, cx);
        };
        let Shelved { set, path, .. } = &entry.shelved;
        match picked {
            Some(level) if is_open(cx, entry, level) => {
                return Next::new_game(cx, Order::new(entry.mode, set, level, path.as_deref()));
            }
            Some(_) => cx.notices.mention("Clear the level before it first."),
            None if edit => {
                match path.as_deref().map_or_else(|| Ok(Editor::copy_of(set.clone())), Editor::open)
                {
                    Ok(mut editor) => {
                        editor.turn(
                            self.card.map_or(0, |card| self.shelf.found[self.sets.focus].1[card])
                                as isize,
                        );
                        return Next::Swap(
                            1,
                            vec![Box::new(editor::EditorScreen::new(cx, editor))],
                        );
                    }
                    Err(error) => cx.notices.add(error.to_string()),
                }
            }
            None => {}
        }
        self.go_back_if(back, cx)
    }
}
