//! The Replays tab. It lists the replays that the player has saved, and then the replays of the
//! latest scores.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use macroquad::math::Rect;

use crate::language::{format_thousands, tr};
use crate::level::printable;
use crate::screens::common::set_and_mode;
use crate::screens::item_options::{ItemOptions, restore, restore_rows};
use crate::screens::tabs::{Tab, draw_empty_message};
use crate::screens::{Next, ScreenId};
use crate::session::{SavedItem, Session};
use crate::store::{DeletedItem, ItemKind, Score};
use crate::ui::{Menu, Row, Ui};

const MAX_SCORES: usize = 10;

#[derive(Clone, Copy)]
enum Item {
    Replay(usize),
    OfScore(usize),
    Deleted(usize),
}

pub struct ReplaysTab {
    menu: Menu,
    files: Vec<PathBuf>,
    /// The latest scores, each with the name of its set.
    scores: Vec<(String, Score)>,
    deleted: Vec<DeletedItem>,
}

impl ReplaysTab {
    pub fn new(session: &Session) -> ReplaysTab {
        let store = session.profile.store();
        ReplaysTab {
            menu: Menu::default(),
            files: store.kept_replays(),
            scores: latest_scores(session),
            deleted: store.deleted(ItemKind::Replay),
        }
    }
}

fn latest_scores(session: &Session) -> Vec<(String, Score)> {
    let mut scores = Vec::new();
    for table in &session.profile.store().scores().tables {
        let name = set_and_mode(session, &table.set, table.mode);
        scores.extend(table.entries.iter().map(|score| (name.clone(), score.clone())));
    }
    scores.sort_by_key(|(_, score)| Reverse(score.date.0));
    scores.truncate(MAX_SCORES);
    scores
}

fn name_of(file: &Path) -> String {
    printable(&file.file_stem().unwrap_or_default().to_string_lossy())
}

impl Tab for ReplaysTab {
    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        vec![("↑ ↓", tr("Choose")), ("Enter", tr("Open"))]
    }

    fn reload(&mut self, session: &mut Session) {
        *self = ReplaysTab { menu: Menu::focused_on(self.menu.focus), ..ReplaysTab::new(session) };
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let row = |(index, file): (usize, &PathBuf)| Row::new(Item::Replay(index), name_of(file));
        let mut rows: Vec<_> = self.files.iter().enumerate().map(row).collect();
        for (index, (name, score)) in self.scores.iter().enumerate() {
            let detail =
                format!("{}  ·  {}", format_thousands(score.score), score.date.localized());
            rows.push(Row::new(Item::OfScore(index), name).detail(detail));
        }
        rows.extend(restore_rows(&self.deleted, Item::Deleted));
        if rows.is_empty() {
            let text = tr(
                "When a game ends with a high score, its replay is listed here. You can also open any replay, and add it to your replays.",
            );
            draw_empty_message(ui, text, body);
        }
        match self.menu.show(ui, &rows, body) {
            Some((Item::Replay(index), _)) => {
                let file = &self.files[index];
                return Next::push_private(ItemOptions::new(
                    SavedItem::Replay(file.clone()),
                    name_of(file),
                    String::new(),
                ));
            }
            Some((Item::OfScore(index), _)) => {
                match session.profile.store().replay_of(&self.scores[index].1) {
                    Ok(record) => return Next::Push(ScreenId::ReplayCard(record.into())),
                    Err(error) => ui.warn(error),
                }
            }
            Some((Item::Deleted(index), _)) => {
                restore(&self.deleted[index], ui, session);
                self.reload(session);
            }
            None => {}
        }
        Next::Stay
    }
}
