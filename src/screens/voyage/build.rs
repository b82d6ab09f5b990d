//! The player's build: the upgrades that they own, what each does, and how much it has contributed.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::join_clauses;
use crate::draw;
use crate::draw::TextStyle;
use crate::draw::colours::GOLD;
use crate::game::Game;
use crate::game::voyage::{UpgradeKind, clauses, contribution_text};
use crate::language::tr;
use crate::platform::window::UsedKey;
use crate::screens::{Background, Next, Screen};
use crate::session::Session;
use crate::ui::{ScrollGrid, Ui};

/// A scrolling list of the player's upgrades.
#[derive(Default)]
pub struct BuildList(ScrollGrid);

impl BuildList {
    /// Shows the list, sorted so that the upgrades that have contributed most come first.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, area: Rect, shows_descriptions: bool) {
        let Some(voyage) = game.voyage() else { return };
        let mut upgrades: Vec<_> = voyage.owned().collect();
        upgrades.retain(|(upgrade, _)| {
            let has_effect = !upgrade.rules.is_empty() || !upgrade.stats.is_empty();
            has_effect && upgrade.kind != UpgradeKind::Supply
        });
        upgrades.sort_by_key(|(_, owned)| {
            let contribution: u64 = owned.contributions.iter().copied().map(u64::from).sum();
            std::cmp::Reverse(contribution)
        });
        let row_height = if shows_descriptions {
            (area.h / upgrades.len().div_ceil(2) as f32).clamp(84.0, 100.0).floor()
        } else if ui.is_phone() {
            52.0
        } else {
            32.0
        };
        let columns = if ui.is_phone_portrait() { 1 } else { 2 };
        for (index, cell) in self.0.unfocusable_cells(ui, upgrades.len(), columns, row_height, area)
        {
            let (upgrade, owned) = upgrades[index];
            let corner = cell.point();
            let icon_size = if shows_descriptions { 42.0 } else { 28.0 };
            draw::upgrade_icon(
                &mut ui.canvas,
                &upgrade.id,
                owned.copies,
                Rect::new(corner.x, corner.y + 2.0, icon_size, icon_size),
            );
            let text_area = Rect::new(
                corner.x + icon_size + 10.0,
                corner.y + 24.0,
                cell.w - icon_size - if ui.is_phone_portrait() { 16.0 } else { 30.0 },
                row_height - 22.0,
            );
            let y = corner.y + if shows_descriptions { 12.0 } else { 16.0 };
            let name_width = ui.canvas.text(
                tr(&upgrade.name),
                vec2(text_area.x, y),
                TextStyle::bold(16.0).within(text_area.w),
            );
            let style = TextStyle::plain(14.0)
                .colour(GOLD.paler(0.3))
                .right()
                .within(text_area.w - name_width - 8.0);
            ui.canvas.text(&contribution_text(upgrade, owned), vec2(text_area.right(), y), style);
            if shows_descriptions {
                let strength = voyage.strength(upgrade, owned.copies);
                let description = join_clauses(&clauses(upgrade, strength));
                ui.canvas.paragraph(&description, text_area, ui.muted_style(13.0));
            }
        }
    }
}

/// The "Your upgrades" screen.
#[derive(Default)]
pub struct BuildScreen(BuildList);

impl Screen for BuildScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        let content = ui.content_area_within(vec2(960.0, 700.0));
        let wants_back =
            ui.heading(tr("Your upgrades"), content) || ui.input.key() == Some(KeyCode::Tab);
        self.0.show(
            ui,
            session.game(),
            Rect { y: content.y + 62.0, h: content.h - 92.0, ..content },
            true,
        );
        ui.footer(&[("↑ ↓", tr("Scroll")), ("Esc", tr("Back"))], content);
        Next::back_if(wants_back)
    }
}
