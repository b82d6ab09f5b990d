//! A screen with a row of tabs. Help, Records and the Logbook are each one of these.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Background, Next, Screen};
use crate::draw::{self, TextStyle};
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
    /// The title and the tab names are stored in English, and translated when they are shown.
    title: &'static str,
    tabs: Vec<(&'static str, Box<dyn Tab>)>,
    open_tab: usize,
}

impl TabbedScreen {
    pub fn new(title: &'static str) -> TabbedScreen {
        TabbedScreen { title, tabs: Vec::new(), open_tab: 0 }
    }

    pub fn with_tab(mut self, name: &'static str, tab: impl Tab + 'static) -> TabbedScreen {
        self.tabs.push((name, Box::new(tab)));
        self
    }
}

/// Explains why a tab has nothing to list.
pub fn draw_empty_message(ui: &mut Ui, text: &str, body: Rect) {
    let top = body.y + body.h * 0.15;
    draw::still_figure(
        &mut ui.canvas,
        "island",
        Rect::new(body.center().x - 48.0, top, 96.0, 96.0),
    );
    let area = Rect { y: top + 110.0, h: 100.0, ..body };
    ui.canvas.paragraph(text, area, TextStyle::plain(18.0).centred());
}

impl Screen for TabbedScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn is_animating(&self) -> bool {
        self.tabs[self.open_tab].1.is_animating()
    }

    fn reload(&mut self, session: &mut Session) {
        for (_, tab) in &mut self.tabs {
            tab.reload(session);
        }
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let content = ui.content_area_within(MAX_SIZE);
        let names: Vec<_> = self.tabs.iter().map(|&(name, _)| tr(name)).collect();
        let (wants_back, clicked, body) = ui.tabs(tr(self.title), &names, self.open_tab, content);
        let tab = &mut self.tabs[self.open_tab].1;
        let next = tab.show(ui, session, body);
        let hints = [vec![("← →", tr("Page"))], tab.hints(), vec![("Esc", tr("Back"))]];
        ui.footer(&hints.concat(), content);
        self.open_tab = match ui.input.menu_nav() {
            Some(Nav::Left) => (self.open_tab + names.len() - 1) % names.len(),
            Some(Nav::Right) => (self.open_tab + 1) % names.len(),
            _ => clicked.unwrap_or(self.open_tab),
        };
        if wants_back { Next::BACK } else { next }
    }
}
