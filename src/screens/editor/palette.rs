//! The editor's three palettes: bricks, bonuses, and enemies with guardians.

use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::EditorScreen;
use super::commands::Command;
use crate::draw;
use crate::draw::{Mood, Rgba, TextStyle, centred, grown};
use crate::editor::{Brush, GUARDIAN_TEMPLATES};
use crate::input::Device;
use crate::language::tr;
use crate::level::{Bonus, Brick, Species, Topic};
use crate::ui::{ScrollGrid, Ui};

const CAPTION_HEIGHT: f32 = 62.0;
const HEADING_HEIGHT: f32 = 22.0;
/// The number of columns in a palette that is drawn as a single grid.
const GRID_COLUMNS: usize = 7;

pub fn palette_names() -> [&'static str; 3] {
    [tr("Bricks"), tr("Bonuses"), tr("Enemies")]
}

/// Returns the number of brushes in the row of the palette that contains `brush`.
pub fn palette_columns(brush: Brush) -> usize {
    match brush {
        Brush::Brick(_) | Brush::Bonus(_) => GRID_COLUMNS,
        Brush::Enemy(_) => Species::VARIANTS.len(),
        Brush::Guardian(_) => 4,
    }
}

pub fn palette_index(brush: Brush) -> usize {
    match brush {
        Brush::Brick(_) => 0,
        Brush::Bonus(_) => 1,
        Brush::Enemy(_) | Brush::Guardian(_) => 2,
    }
}

/// Returns the palette that contains `brush`.
pub fn palette(brush: Brush) -> Vec<Brush> {
    match brush {
        Brush::Brick(_) => Brick::LEGEND.iter().map(|&(_, brick)| Brush::Brick(brick)).collect(),
        Brush::Bonus(_) => Bonus::LEGEND.iter().map(|&(_, bonus)| Brush::Bonus(bonus)).collect(),
        Brush::Enemy(_) | Brush::Guardian(_) => {
            let enemies = Species::VARIANTS.iter().copied().map(Brush::Enemy);
            enemies.chain((0..GUARDIAN_TEMPLATES.len()).map(Brush::Guardian)).collect()
        }
    }
}

fn describe(brush: Brush) -> (String, String) {
    let (name, text) = match brush {
        Brush::Brick(brick) => brick.describe(),
        Brush::Bonus(bonus) => bonus.describe(),
        Brush::Enemy(species) => (
            species.describe().0,
            tr(
                "Choose a place in the level for it. With the Box tool, they keep appearing in an area.",
            ),
        ),
        Brush::Guardian(index) => {
            let name = tr!("Guardian: {0}", GUARDIAN_TEMPLATES[index].translated_title());
            return (name, tr("Paint anywhere to add this boss. It takes its own place, and replaces the bricks there.").into());
        }
    };
    (name.into(), text.into())
}

fn draw_brush(ui: &mut Ui, brush: Brush, cell: Rect) {
    let width = cell.w.min(2.0 * cell.h) - 4.0;
    let area = centred(cell.center(), vec2(width, width * 0.55));
    match brush {
        Brush::Brick(brick) => ui.draw_topic_picture(Topic::Brick(brick), area),
        Brush::Bonus(bonus) => ui.draw_topic_picture(Topic::Bonus(bonus), area),
        Brush::Enemy(species) => draw::enemy(&mut ui.canvas, species, grown(cell, -5.0)),
        Brush::Guardian(index) => {
            let portrait = if ui.is_phone() { draw::head_portrait } else { draw::portrait };
            let mood = Mood::Watching(Vec2::Y);
            portrait(&mut ui.canvas, &GUARDIAN_TEMPLATES[index], mood, grown(cell, -4.0));
        }
    }
}

impl EditorScreen {
    /// Returns the index and the area of each visible brush. In the Enemies palette, this function
    /// also draws the "Guardians" heading between the enemies and the guardians.
    fn lay_out_palette(&mut self, ui: &mut Ui, count: usize, area: Rect) -> Vec<(usize, Rect)> {
        let row = Rect { h: ui.touch_height(46.0), ..area };
        let has_enemies = matches!(self.editor.brush, Brush::Enemy(_) | Brush::Guardian(_));
        // The shortest phones have no room for the heading, so they get a plain grid that scrolls.
        if !has_enemies || area.h < 2.0 * row.h + HEADING_HEIGHT {
            let height = ui.touch_height(34.0);
            return self.palette_grid.cells(ui, count, GRID_COLUMNS, height, area);
        }
        let enemy_count = Species::VARIANTS.len();
        let mut cells = ScrollGrid::default().cells(ui, enemy_count, enemy_count, row.h, row);

        let heading = vec2(area.x + 2.0, row.bottom() + HEADING_HEIGHT / 2.0 - 3.0);
        ui.canvas.text(tr("Guardians"), heading, TextStyle::bold(15.0).within(area.w));
        let top = row.bottom() + HEADING_HEIGHT;
        let guardians_area = Rect { y: top, h: area.bottom() - top, ..area };
        // A phone has room for only one row of guardians.
        let columns =
            if ui.is_phone() { count - enemy_count } else { palette_columns(Brush::Guardian(0)) };
        let rows = (count - enemy_count).div_ceil(columns);
        let height = (guardians_area.h / rows as f32).min(72.0);
        let guardians =
            self.palette_grid.cells(ui, count - enemy_count, columns, height, guardians_area);
        cells.extend(guardians.into_iter().map(|(index, cell)| (enemy_count + index, cell)));
        cells
    }

    /// Shows the current palette, under a description of the brush that is chosen or pointed at.
    pub(super) fn show_palette(&mut self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let brushes = palette(self.editor.brush);
        let grid_area = Rect { y: area.y + CAPTION_HEIGHT, h: area.h - CAPTION_HEIGHT, ..area };
        let mut described = self.editor.brush;
        let mut clicked = None;
        for (index, cell) in self.lay_out_palette(ui, brushes.len(), grid_area) {
            let brush = brushes[index];
            let target = grown(cell, 3.5);
            ui.add_control(target);
            draw_brush(ui, brush, target);
            if brush == self.editor.brush {
                ui.canvas.outline(target, 6.0, 2.0, Rgba::WHITE);
            }
            if ui.input.is_over(target) && ui.input.device != Device::Touch {
                described = brush;
            }
            if ui.input.clicked(target) {
                clicked = Some(Command::SelectBrush(brush));
            }
        }
        let (name, text) = describe(described);
        ui.canvas.text(&name, area.point() + vec2(2.0, 9.0), TextStyle::bold(15.0).within(area.w));
        let text_area = Rect::new(area.x + 2.0, area.y + 19.0, area.w - 4.0, CAPTION_HEIGHT - 21.0);
        ui.canvas.paragraph(&text, text_area, ui.muted_style(13.5));
        clicked
    }
}
