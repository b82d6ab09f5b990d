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
use crate::ui::Ui;

const CAPTION_HEIGHT: f32 = 62.0;

pub fn palette_names() -> [&'static str; 3] {
    [tr("Bricks"), tr("Bonuses"), tr("Enemies")]
}

fn has_large_pictures(brush: Brush) -> bool {
    matches!(brush, Brush::Enemy(_) | Brush::Guardian(_))
}

/// Returns the number of brushes in a row of the palette that contains `brush`.
pub fn palette_columns(brush: Brush) -> usize {
    if has_large_pictures(brush) { 4 } else { 7 }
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
        Brush::Brick(brick) => ui.picture_of(Topic::Brick(brick), area),
        Brush::Bonus(bonus) => ui.picture_of(Topic::Bonus(bonus), area),
        Brush::Enemy(species) => draw::enemy(&mut ui.canvas, species, grown(cell, -8.0)),
        Brush::Guardian(index) => draw::portrait(
            &mut ui.canvas,
            &GUARDIAN_TEMPLATES[index],
            Mood::Watching(Vec2::Y),
            grown(cell, -4.0),
        ),
    }
}

impl EditorScreen {
    /// Shows the current palette, under a description of the brush that is chosen or pointed at.
    pub(super) fn show_palette(&mut self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let brushes = palette(self.editor.brush);
        let columns = palette_columns(self.editor.brush);
        let height = if has_large_pictures(self.editor.brush) { 60.0 } else { 34.0 };
        let grid_area = Rect { y: area.y + CAPTION_HEIGHT, h: area.h - CAPTION_HEIGHT, ..area };
        let mut described = self.editor.brush;
        let mut clicked = None;
        for (index, cell) in
            self.palette_grid.cells(ui, brushes.len(), columns, ui.touch_height(height), grid_area)
        {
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
        ui.canvas.paragraph(&text, text_area, ui.quiet_style(13.5));
        clicked
    }
}
