//! A page of the help that is a grid of entries, each with a picture, a name and a description.

use macroquad::math::{Rect, Vec2, vec2};

use crate::autoplay::{Demonstration, Subject};
use crate::draw::{self, DemonstrationPlayer, TextStyle};
use crate::level::Topic;
use crate::screens::Next;
use crate::screens::keys::keycap_for_technique;
use crate::screens::tabs::Tab;
use crate::session::Session;
use crate::ui::{ScrollGrid, Ui};

const PORTRAIT_SIZE: Vec2 = vec2(60.0, 46.0);

pub enum Picture {
    None,
    Icon(Topic),
    Demonstration(Subject),
}

pub struct HelpEntry {
    pub picture: Picture,
    pub name: String,
    pub text: String,
}

/// The demonstrations that have been shown. Each is prepared when it first comes into view.
#[derive(Default)]
pub struct DemonstrationCache {
    players: Vec<(Subject, Option<DemonstrationPlayer>)>,
    pub is_animating: bool,
}

pub struct EntryGrid {
    entries: fn(&Ui, &Session) -> Vec<HelpEntry>,
    row_height: f32,
    /// The number of columns. A phone in portrait ignores this, and uses one.
    columns: usize,
    grid: ScrollGrid,
    demonstrations: DemonstrationCache,
}

impl DemonstrationCache {
    pub fn show(&mut self, subject: Subject, ui: &mut Ui, session: &Session, area: Rect) {
        let index = match self.players.iter().position(|&(other, _)| other == subject) {
            Some(index) => index,
            None => {
                let player = Demonstration::of(subject)
                    .map(|demonstration| DemonstrationPlayer::new(demonstration, ui.canvas.style));
                self.players.push((subject, player));
                self.players.len() - 1
            }
        };
        if let Some(player) = &mut self.players[index].1 {
            let key = keycap_for_technique(player.technique(), ui, session);
            player.show(&mut ui.canvas, ui.seconds, &key, area);
        }
        self.is_animating = !ui.canvas.style.options.reduced_motion;
    }
}

impl EntryGrid {
    pub fn new(
        entries: fn(&Ui, &Session) -> Vec<HelpEntry>,
        row_height: f32,
        columns: usize,
    ) -> EntryGrid {
        EntryGrid {
            entries,
            row_height,
            columns,
            grid: ScrollGrid::default(),
            demonstrations: DemonstrationCache::default(),
        }
    }

    fn show_entry(&mut self, entry: &HelpEntry, ui: &mut Ui, session: &Session, cell: Rect) {
        let indent = match entry.picture {
            Picture::None => 0.0,
            Picture::Icon(topic) => {
                ui.draw_topic_picture(topic, Rect::new(cell.x, cell.y + 8.0, 48.0, 24.0));
                60.0
            }
            Picture::Demonstration(subject) => {
                let w = (cell.h * DemonstrationPlayer::ASPECT).min(cell.w * 0.4);
                let area = Rect { w, h: w / DemonstrationPlayer::ASPECT, ..cell };
                self.demonstrations.show(subject, ui, session, area);
                w + 12.0
            }
        };
        let mut heading = Rect::new(cell.x + indent, cell.y, cell.w - indent - 6.0, 20.0);
        let mut text_area = Rect { y: cell.y + 22.0, h: cell.h - 20.0, ..heading };
        // An enemy is tiny in its demonstration, so it also has a portrait beside its name.
        if let Picture::Demonstration(Subject::Enemy(species)) = entry.picture {
            let portrait = Rect { w: PORTRAIT_SIZE.x, h: PORTRAIT_SIZE.y, ..heading };
            draw::enemy(&mut ui.canvas, species, portrait);
            heading =
                Rect { x: portrait.right() + 10.0, w: heading.w - portrait.w - 10.0, ..portrait };
            text_area = Rect { y: portrait.bottom() + 2.0, h: cell.h - portrait.h, ..text_area };
        }
        let style = TextStyle::bold(17.0).colour(ui.canvas.style.accent().paler(0.3));
        ui.canvas.text(&entry.name, vec2(heading.x, heading.center().y), style.within(heading.w));
        ui.canvas.paragraph(&entry.text, text_area, TextStyle::plain(14.5));
    }
}

impl Tab for EntryGrid {
    fn is_animating(&self) -> bool {
        self.demonstrations.is_animating
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let entries = (self.entries)(ui, session);
        let columns = if ui.is_phone_portrait() { 1 } else { self.columns };
        // Text that is written for one full-width column wraps onto more lines in portrait.
        let height = if ui.is_phone_portrait() && self.columns == 1 {
            1.5 * self.row_height
        } else {
            self.row_height
        };
        for (index, cell) in self.grid.unfocusable_cells(ui, entries.len(), columns, height, body) {
            self.show_entry(&entries[index], ui, session, cell);
        }
        Next::Stay
    }
}
