//! Draws the level that is being edited, and handles the pointer on it.

use macroquad::input::MouseButton;
use macroquad::math::{Rect, Vec2, vec2};

use super::{EditorScreen, report_edit_error};
use crate::draw;
use crate::draw::colours::{BAD, GOLD, GOOD, TEXT};
use crate::draw::{Canvas, FIELD_SIZE, Layout, Mood, Rgba, TextStyle, centred, grown};
use crate::editor::{Area, Editor, Proof, Tool};
use crate::input::TouchZone;
use crate::level::{
    BRICK_DEPTH, Brick, Cell, CellScale, Face, Level, Patrol, PatrolKind, Spawn, Spawner, Tiles,
    bounds, summarise_warnings,
};
use crate::ui::Ui;

/// Returns the rectangle that covers the cells from `first` to `last`, in field pixels.
fn cells_rect(scale: CellScale, first: Cell, last: Cell) -> Rect {
    let size = vec2(scale.cell_width as f32, scale.cell_height as f32);
    let [from, to] =
        [first, last + Cell::at(1, 1)].map(|cell| size * vec2(cell.column.into(), cell.row.into()));
    Rect::new(from.x, from.y, to.x - from.x, to.y - from.y)
}

impl EditorScreen {
    /// Shows the level, and handles the pointer on it. On a phone, the part of the field below the
    /// bricks is cut off to save room, and the warnings go in the panel instead.
    pub(super) fn show_board(&mut self, ui: &mut Ui, area: Rect) {
        let shown_fraction = if ui.is_phone() { BRICK_DEPTH as f32 / FIELD_SIZE.y } else { 1.0 };
        let shown_size = FIELD_SIZE * vec2(1.0, shown_fraction);
        let zoom = ((area.size() - 6.0) / shown_size).min_element();
        let size = FIELD_SIZE * zoom;
        let layout = Layout::largest_within(
            &ui.canvas,
            Rect::new(area.center().x - size.x / 2.0, area.y + 6.0, size.x, size.y),
        );
        self.handle_pointer(ui, layout);
        let scale = self.editor.level().scale;
        let grid_fraction = f32::from(scale.rows()) * scale.cell_height as f32 / FIELD_SIZE.y;
        ui.add_touch_zone(
            Rect { h: layout.field.h * grid_fraction, ..layout.field },
            TouchZone::Drag,
        );
        let editor = &self.editor;
        let level = self.editor.preview();
        let draw = |canvas: &mut Canvas| {
            draw_grid(canvas, scale, editor.mirror);
            draw_layers(canvas, editor, &level, scale);
            if let Some(proof) = &self.proof {
                draw_heat_map(canvas, proof);
            }
            let shown = self.warnings.iter().filter(|warning| shows_layer(editor, warning.layer));
            for &cell in shown.flat_map(|warning| &warning.unreachable) {
                cross_out(canvas, cells_rect(scale, cell, cell));
            }
            if let Some(Area { first, last }) = editor.preview_selection() {
                canvas.fill(cells_rect(scale, first, last), GOLD.additive(0.12));
                canvas.outline(grown(cells_rect(scale, first, last), 1.0), 3.0, 1.5, GOLD);
            }
            canvas.outline(
                grown(cells_rect(scale, editor.cursor, editor.cursor), 1.5),
                4.0,
                1.8,
                Rgba::WHITE,
            );
        };
        let visible = Rect { h: layout.field.h * shown_fraction, ..layout.field };
        ui.canvas.clipped(grown(visible, 3.0), |canvas| canvas.within(layout.view, draw));
        if ui.is_phone() {
            return;
        }
        let top = layout.field.y + layout.field.h * BRICK_DEPTH as f32 / FIELD_SIZE.y;
        self.draw_warnings(ui, Rect { y: top, h: layout.field.bottom() - top, ..layout.field });
    }

    /// Draws as many warnings as fit in `area`, which is the part of the field below the grid.
    fn draw_warnings(&self, ui: &mut Ui, area: Rect) {
        let style = TextStyle::bold(14.0).colour(GOLD);
        let card = grown(area, -2.0);
        let text_area = Rect::new(card.x + 8.0, card.y + 2.0, card.w - 16.0, card.h - 4.0);
        let max_lines = (text_area.h / ui.canvas.line_height(style)) as usize;
        let Some(mut text) = summarise_warnings(&self.warnings) else { return };
        for last_shown in 1..self.warnings.len() {
            // Each earlier warning is shown by itself. The last one also says how many more there
            // are.
            let (earlier, rest) = self.warnings.split_at(last_shown);
            let mut sentences: Vec<_> = earlier.chunks(1).filter_map(summarise_warnings).collect();
            sentences.extend(summarise_warnings(rest));
            let longer = sentences.join(" ");
            if ui.canvas.wrap(&longer, text_area.w, style, usize::MAX).len() > max_lines {
                break;
            }
            text = longer;
        }
        ui.canvas.rounded(card, 6.0, ui.canvas.style.card_colour());
        ui.canvas.outline(card, 6.0, 1.0, GOLD.faded(0.7));
        ui.canvas.paragraph(&text, text_area, style);
    }

    fn handle_pointer(&mut self, ui: &mut Ui, layout: Layout) {
        let editor = &mut self.editor;
        let input = &ui.input;
        let scale = editor.level().scale;
        let pointer_on_field = layout.view.to_local(ui.canvas.page_view().to_screen(input.pointer));
        let at = pointer_on_field / vec2(scale.cell_width as f32, scale.cell_height as f32);
        let cell = Cell::at(at.x.floor() as i16, at.y.floor() as i16);

        let tools = [
            (MouseButton::Left, editor.tool),
            (MouseButton::Right, Tool::Erase),
            (MouseButton::Middle, Tool::Eyedropper),
        ];
        let is_on_grid = scale.contains(cell);
        let pressed = tools.into_iter().find(|&(button, _)| input.is_pressed(button) && is_on_grid);
        // Check whether the button is still held, instead of waiting for a release event. It may
        // have been released in a dialog or in another window.
        let released_button = self.stroke_button.take_if(|button| !input.is_held(*button));
        let released = released_button.is_some() && editor.is_stroking();
        let follows_pointer = input.pointer_moved && (is_on_grid || editor.is_stroking());
        if pressed.is_some() || (released && is_on_grid) || follows_pointer {
            editor.move_cursor_to(cell);
        }
        if let Some((button, tool)) = pressed {
            self.stroke_button = Some(button);
            editor.begin_stroke(tool);
        } else if released {
            report_edit_error(ui, editor.end_stroke());
        }
    }
}

fn draw_grid(canvas: &mut Canvas, scale: CellScale, mirror: bool) {
    canvas.fill(Rect::new(0.0, 0.0, FIELD_SIZE.x, FIELD_SIZE.y), Rgba::BLACK.faded(0.42));
    draw::walls(canvas);
    let grid = cells_rect(scale, Cell::default(), Cell::at(scale.columns() - 1, scale.rows() - 1));
    let line_width = canvas.view.scale.recip();
    let colour = TEXT.faded(0.08);
    for column in 1..scale.columns() {
        let x = f32::from(column) * scale.cell_width as f32;
        canvas.fill(Rect { x, w: line_width, ..grid }, colour);
    }
    for row in 1..=scale.rows() {
        let y = f32::from(row) * scale.cell_height as f32;
        canvas.fill(Rect { y, h: line_width, ..grid }, colour);
    }
    if mirror {
        canvas.fill(
            centred(grid.center(), vec2(2.0 * line_width, grid.h)),
            canvas.style.accent().faded(0.7),
        );
    }
    // Draw the paddle, to give a sense of scale.
    let paddle = centred(vec2(FIELD_SIZE.x / 2.0, 429.0), vec2(72.0, 18.0));
    canvas.tinted(Rgba::WHITE.faded(0.5), |canvas| draw::paddle_picture(canvas, "", paddle));
}

/// Returns whether a layer belongs to the phase that is shown. Layer 0 holds the fixed bricks, and
/// each later layer holds one patrol.
fn shows_layer(editor: &Editor, layer: usize) -> bool {
    let patrol = layer.checked_sub(1).and_then(|index| editor.level().patrols.get(index));
    editor.shows_phase(patrol.and_then(|patrol| patrol.phase))
}

fn draw_layers(canvas: &mut Canvas, editor: &Editor, level: &Level, scale: CellScale) {
    let patrols = std::iter::once(None).chain(level.patrols.iter().map(Some));
    for (layer, (tiles, patrol)) in level.layers().zip(patrols).enumerate() {
        if !shows_layer(editor, layer) {
            continue;
        }
        let opacity = if layer == editor.layer() { 1.0 } else { 0.5 };
        canvas.tinted(Rgba::WHITE.faded(opacity), |canvas| {
            draw_tiles(canvas, tiles, scale);
            if let Some(guardian) = &level.guardian {
                draw_face(canvas, guardian.face, tiles, scale);
            }
            if let Some(patrol) = patrol {
                draw_path(canvas, patrol, scale);
            }
        });
    }
    draw::starting_pose(canvas, level, editor.phase(), Mood::Watching(Vec2::Y));
    for spawner in level.spawners.iter().filter(|spawner| editor.shows_phase(spawner.phase)) {
        draw_spawner(canvas, spawner, scale);
    }
}

fn cross_out(canvas: &mut Canvas, rect: Rect) {
    canvas.fill(rect, Rgba::BLACK.faded(0.55));
    let mark = Vec2::splat(rect.size().min_element() * 0.28);
    for arm in [mark, mark.perp()] {
        canvas.line(rect.center() - arm, rect.center() + arm, 2.2, BAD.paler(0.3));
    }
}

fn draw_tiles(canvas: &mut Canvas, tiles: &Tiles, scale: CellScale) {
    for (&cell, tile) in tiles {
        if let Some(brick) = tile.brick {
            draw::brick(canvas, brick.into(), cells_rect(scale, cell, cell), Rgba::WHITE);
        }
    }
    for (cell, bonus) in tiles.iter().filter_map(|(&cell, tile)| Some((cell, tile.bonus?))) {
        let width = (scale.cell_width.min(2 * scale.cell_height) as f32 * 0.78).max(18.0);
        draw::bonus(
            canvas,
            bonus,
            centred(cells_rect(scale, cell, cell).center(), vec2(width, width / 2.0)),
        );
    }
}

/// Draws a patrol's outline at each corner of its path, with arrows between them.
fn draw_path(canvas: &mut Canvas, patrol: &Patrol, scale: CellScale) {
    let Some((first, last)) = bounds(&patrol.tiles) else { return };
    let mut from = cells_rect(scale, first, last);
    let colour = canvas.style.accent();
    canvas.outline(grown(from, 1.0), 4.0, 1.2, colour);
    // A loop ends by returning to its start, which is at offset zero.
    let return_corner =
        (patrol.gait == PatrolKind::Loop && patrol.path.len() > 1).then(Cell::default);
    for corner in patrol.path.iter().copied().chain(return_corner) {
        let to = cells_rect(scale, first + corner, last + corner);
        canvas.outline(to, 4.0, 1.0, colour.faded(0.55));
        let tip = to.center();
        let direction = (to.center() - from.center()).normalize_or_zero() * 6.0;
        for start in
            [from.center(), tip - direction + direction.perp(), tip - direction - direction.perp()]
        {
            canvas.line(start, tip, 1.8, colour.paler(0.5));
        }
        from = to;
    }
}

/// Draws the guardian's face over a layer's core bricks, if they form one solid rectangle.
fn draw_face(canvas: &mut Canvas, face: Face, tiles: &Tiles, scale: CellScale) {
    let cores: Tiles = tiles
        .iter()
        .filter(|(_, tile)| tile.brick == Some(Brick::Core))
        .map(|(&cell, &tile)| (cell, tile))
        .collect();
    let is_solid = |&(first, last): &(Cell, Cell)| {
        let size = last - first + Cell::at(1, 1);
        size.column as usize * size.row as usize == cores.len()
    };
    if let Some((first, last)) = bounds(&cores).filter(is_solid) {
        draw::portrait_of_cores(
            canvas,
            face,
            Mood::Watching(Vec2::Y),
            cells_rect(scale, first, last),
            0.0,
        );
    }
}

/// Draws a spawner's area, with a picture of what it spawns.
fn draw_spawner(canvas: &mut Canvas, spawner: &Spawner, scale: CellScale) {
    let area = cells_rect(scale, spawner.at, spawner.last());
    canvas.fill(area, GOOD.additive(0.08));
    canvas.outline(area, 4.0, 1.0, GOOD.faded(0.7));
    let picture = centred(area.center(), vec2(32.0, 20.0));
    match spawner.makes {
        Spawn::Enemy(species) => draw::enemy(canvas, species, grown(picture, 3.0)),
        Spawn::Brick(brick) => draw::brick(canvas, brick.into(), picture, Rgba::WHITE.faded(0.6)),
    }
}

/// Returns the heat map's colour for `heat`, from 0 (rarely visited by a ball) to 1 (most visited).
pub(super) fn heat_colour(heat: f32) -> Rgba {
    Rgba::hex(0x5a3cff).mix(Rgba::hex(0xff5a3c), heat * 1.6).mix(GOLD, heat * 2.0 - 1.0)
}

/// Draws a heat map of where the balls went during a proof.
fn draw_heat_map(canvas: &mut Canvas, proof: &Proof) {
    let max_visits = proof.heat.values().max().map_or(1.0, |&visits| visits as f32);
    let side = Proof::SQUARE_PIXELS as f32;
    for (&(column, row), &visits) in &proof.heat {
        let heat = (visits as f32 / max_visits).sqrt();
        let colour = heat_colour(heat);
        canvas.fill(
            Rect::new(column as f32 * side, row as f32 * side, side, side),
            colour.faded(0.12 + 0.5 * heat),
        );
    }
}
