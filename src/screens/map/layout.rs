//! Computes where the chapters, the levels and the road go on the campaign map.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::{centred, grown};
use crate::ui::Ui;

pub const LEVELS_PER_CHAPTER: usize = 10;
/// The width of the column of chapter names.
pub const NAME_WIDTH: f32 = 88.0;
/// The height of the header with a chapter's name, which is used if its levels take two rows.
pub const NAME_HEIGHT: f32 = 36.0;
/// The space at each end of a row, in which the road turns.
const TURN_WIDTH: f32 = 10.0;

/// Returns a level's column and row. The road reverses direction at the end of each row.
pub fn grid_position(level: usize, columns: usize) -> (usize, usize) {
    let row = level / columns;
    let offset = level % columns;
    (if row.is_multiple_of(2) { offset } else { columns - 1 - offset }, row)
}

pub fn columns(ui: &Ui) -> usize {
    if ui.is_phone_portrait() { LEVELS_PER_CHAPTER / 2 } else { LEVELS_PER_CHAPTER }
}

/// Where the chapters and the levels are on the page.
pub struct RoadLayout {
    area: Rect,
    pub columns: usize,
    chapter_height: f32,
    /// The space for a chapter's name: to the left of its levels, or above them if they take two
    /// rows.
    pub name_size: Vec2,
    /// The space for one level.
    cell_size: Vec2,
}

impl RoadLayout {
    pub fn new(area: Rect, levels: usize, columns: usize) -> RoadLayout {
        let rows = LEVELS_PER_CHAPTER / columns;
        let chapter_height = area.h / levels.div_ceil(LEVELS_PER_CHAPTER) as f32;
        let name_size = if rows > 1 { vec2(0.0, NAME_HEIGHT) } else { vec2(NAME_WIDTH, 0.0) };
        let room = vec2(area.w - 2.0 * TURN_WIDTH, chapter_height) - name_size;
        let cell_size = room / vec2(columns as f32, rows as f32);
        RoadLayout { area, columns, chapter_height, name_size, cell_size }
    }

    /// Returns the area of the chapter that contains `level`.
    pub fn chapter(&self, level: usize) -> Rect {
        let y = self.area.y + self.chapter_height * (level / LEVELS_PER_CHAPTER) as f32;
        grown(Rect { y, h: self.chapter_height, ..self.area }, -2.0)
    }

    pub fn cell(&self, level: usize) -> Rect {
        let (column, row) = grid_position(level, self.columns);
        let names = self.name_size * vec2(1.0, (1 + level / LEVELS_PER_CHAPTER) as f32);
        let first = self.area.point() + vec2(TURN_WIDTH, 0.0) + names;
        centred(first + self.cell_size * (vec2(column as f32, row as f32) + 0.5), self.cell_size)
    }

    pub fn centre(&self, level: usize) -> Vec2 {
        // The sine makes the road wind slightly up and down.
        self.cell(level).center() + vec2(0.0, 3.0 + 5.0 * (level as f32 * 1.3).sin())
    }

    /// Returns the points of the road from the previous level to `level`.
    pub fn path_to(&self, level: usize) -> [Vec2; 4] {
        let (from, to) = (self.centre(level - 1), self.centre(level));
        // At the end of a row, the road bends outward to avoid the stars of the level that it
        // leaves.
        let outward = (from.x - self.area.center().x).signum();
        let is_turn = level.is_multiple_of(self.columns);
        let bend = vec2(if is_turn { outward * (self.cell_size.x / 2.0 - 3.0) } else { 0.0 }, 0.0);
        [from, from + bend, to + bend, to]
    }
}
