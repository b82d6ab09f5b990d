//! The upgrades that are held, what each does, and how much it has done.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::joined;
use crate::draw::colours::GOLD;
use crate::draw::{self, TextStyle};
use crate::game::Game;
use crate::language::tr;
use crate::platform::window::UsedKey;
use crate::screens::{Background, Next, Screen};
use crate::session::Session;
use crate::ui::{ScrollGrid, Ui};
use crate::voyage::{clauses, credit};

/// A list in two columns, which scrolls.
#[derive(Default)]
pub struct BuildList(ScrollGrid);

impl BuildList {
    /// Those that have done most come first.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, area: Rect, has_lines: bool) {
        let Some(voyage) = game.voyage() else { return };
        let mut held = Vec::from_iter(voyage.held());
        held.retain(|(upgrade, _)| !upgrade.rules.is_empty() || !upgrade.stats.is_empty());
        held.sort_by_key(|(_, held)| {
            std::cmp::Reverse(held.done.iter().copied().map(u64::from).sum::<u64>())
        });
        let height = if has_lines {
            (area.h / held.len().div_ceil(2) as f32).clamp(84.0, 100.0).floor()
        } else if ui.is_phone() {
            52.0
        } else {
            32.0
        };
        for (index, place) in self.0.unfocusable_cells(
            ui,
            held.len(),
            if ui.is_narrow() { 1 } else { 2 },
            height,
            area,
        ) {
            let ((upgrade, held), corner, icon) =
                (held[index], place.point(), if has_lines { 42.0 } else { 28.0 });
            draw::upgrade_icon(
                &mut ui.canvas,
                upgrade,
                held.copies,
                Rect::new(corner.x, corner.y + 2.0, icon, icon),
            );
            let words = Rect::new(
                corner.x + icon + 10.0,
                corner.y + 24.0,
                place.w - icon - 16.0,
                height - 22.0,
            );
            let y = corner.y + if has_lines { 12.0 } else { 16.0 };
            let name = ui.canvas.text(
                tr(&upgrade.name),
                vec2(words.x, y),
                TextStyle::bold(16.0).within(words.w),
            );
            let style =
                TextStyle::plain(14.0).colour(GOLD.paler(0.3)).right().within(words.w - name - 8.0);
            ui.canvas.text(
                &credit(upgrade, held, game.levels_cleared()),
                vec2(words.right(), y),
                style,
            );
            if has_lines {
                ui.canvas.paragraph(
                    &joined(&clauses(upgrade, voyage.strength(upgrade, held.copies))),
                    words,
                    ui.quiet_style(13.0),
                );
            }
        }
    }
}

#[derive(Default)]
pub struct BuildScreen(BuildList);

impl Screen for BuildScreen {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        let sheet = ui.content_area_within(vec2(960.0, 700.0));
        let back = ui.heading(tr("Your build"), sheet) || ui.input.key() == Some(KeyCode::Tab);
        self.0.show(
            ui,
            session.game(),
            Rect { y: sheet.y + 62.0, h: sheet.h - 92.0, ..sheet },
            true,
        );
        ui.footer(&[("↑ ↓", tr("Scroll")), ("Esc", tr("Back"))], sheet);
        Next::back_if(back)
    }
}
