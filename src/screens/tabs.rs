//! A screen with a row of tabs. Help, Records and the Logbook are each one of these.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Background, Next, Screen};
use crate::draw::TextStyle;
use crate::input::Nav;
use crate::language::tr;
use crate::session::Session;
use crate::ui::Ui;

const MAX_SIZE: Vec2 = vec2(1000.0, 700.0);

pub trait Tab {
    /// Draws the tab in `body`. A tab that uses Left or Right itself consumes the press.
    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next;

    /// Returns the keys that the tab adds to the footer.
    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        vec![("↑ ↓", tr("Scroll"))]
    }

    fn is_animating(&self) -> bool {
        false
    }

    fn reload(&mut self, _session: &mut Session) {}
}

pub struct TabbedScreen {
    /// This and the names of the tabs are translated when they are shown.
    title: &'static str,
    tabs: Vec<(&'static str, Box<dyn Tab>)>,
    open: usize,
}

impl TabbedScreen {
    pub fn new(title: &'static str) -> TabbedScreen {
        TabbedScreen { title, tabs: Vec::new(), open: 0 }
    }

    pub fn with_tab(mut self, name: &'static str, tab: impl Tab + 'static) -> TabbedScreen {
        self.tabs.push((name, Box::new(tab)));
        self
    }
}

/// Explains why a tab has nothing to list.
pub fn draw_empty_message(ui: &mut Ui, text: &str, body: Rect) {
    let area = Rect { y: body.y + 80.0, h: 100.0, ..body };
    ui.canvas.paragraph(text, area, TextStyle::plain(18.0).centred());
}

impl Screen for TabbedScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn is_animating(&self) -> bool {
        self.tabs[self.open].1.is_animating()
    }

    fn reload(&mut self, session: &mut Session) {
        for (_, tab) in &mut self.tabs {
            tab.reload(session);
        }
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.content_area_within(MAX_SIZE);
        let names: Vec<_> = self.tabs.iter().map(|&(name, _)| tr(name)).collect();
        let (back, clicked, body) = ui.tabs(tr(self.title), &names, self.open, sheet);
        let tab = &mut self.tabs[self.open].1;
        let next = tab.show(ui, session, body);
        let hints = [vec![("← →", tr("Page"))], tab.hints(), vec![("Esc", tr("Back"))]];
        ui.footer(&hints.concat(), sheet);
        self.open = match ui.input.menu_nav() {
            Some(Nav::Left) => (self.open + names.len() - 1) % names.len(),
            Some(Nav::Right) => (self.open + 1) % names.len(),
            _ => clicked.unwrap_or(self.open),
        };
        if back { Next::BACK } else { next }
    }
}
