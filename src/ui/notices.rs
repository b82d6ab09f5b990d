//! Short messages that show over any screen for a few seconds, in a place where they hide no button.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{Canvas, FormFactor, Rgba, TextStyle, ease_out, grown};

/// The space between the notices and the window's edge, around each one's text, and between two.
const MARGIN: f32 = 4.0;
const PADDING: f32 = 8.0;
const GAP: f32 = 6.0;
const STYLE: TextStyle = TextStyle::plain(15.0).centred();
/// The widths that are tried. A narrow notice can fit beside a menu.
const WIDTHS: [f32; 3] = [700.0, 340.0, 200.0];
/// The distance between the vertical positions that are tried.
const SEARCH_STEP: usize = 6;
/// A notice counts as seen once it has been shown for this long.
const SEEN_SECONDS: f32 = 0.5;

/// What is on the screen under the notices. The areas are in screen pixels.
pub struct PageContents<'a> {
    /// Identifies the screen.
    pub screen: u32,
    pub controls: &'a [Rect],
    pub field: Rect,
    /// It counts as text even while it is empty, because a hint can appear at any moment.
    pub hint_line: Option<Rect>,
    pub scrolls: bool,
}

#[derive(Default)]
pub struct Notices {
    /// The text of each notice, and the seconds for which it will still be shown.
    queue: Vec<(String, f32)>,
    placement: Option<Placement>,
}

/// Where the visible notices are. It is kept until something changes, so that they do not jump about.
struct Placement {
    /// What it was chosen for: the screen, the window's size, and the texts.
    key: (u32, Vec2, Vec<String>),
    area: Rect,
    /// Whether there was no place that hid no control.
    is_crowded: bool,
}

impl Notices {
    pub fn add(&mut self, text: String) {
        let reading_seconds = reading_seconds(&text);
        self.queue.retain(|(other, _)| *other != text);
        self.queue.push((text, reading_seconds));
    }

    /// Removes the notices that the player has seen, which would make no sense on another screen.
    pub fn drop_seen(&mut self) {
        self.queue
            .retain(|(text, seconds_left)| reading_seconds(text) - seconds_left < SEEN_SECONDS);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    #[cfg(test)]
    pub fn area(&self) -> Option<Rect> {
        self.placement.as_ref().map(|placement| placement.area)
    }

    /// Returns how far a scrolling page must move down, because the notices have no other place.
    pub fn room_needed(&self) -> f32 {
        let crowded = self.placement.as_ref().filter(|placement| placement.is_crowded);
        crowded.map_or(0.0, |placement| placement.area.bottom())
    }

    /// Draws the oldest notices and counts down their time. Returns the areas of their cards.
    pub fn draw(&mut self, canvas: &mut Canvas, page: &PageContents, seconds: f32) -> Vec<Rect> {
        let max_visible = if canvas.form == FormFactor::Desktop { 3 } else { 1 };
        let texts = self.queue.iter().take(max_visible).map(|(text, _)| text.clone());
        let key = (page.screen, canvas.screen, texts.collect());
        let is_still_good = |placement: &Placement| {
            placement.key == key
                && (placement.is_crowded || !hides_control(canvas, page, placement.area))
        };
        self.placement = self.placement.take().filter(is_still_good);
        if self.queue.is_empty() {
            return Vec::new();
        }
        let area = self.placement.get_or_insert_with(|| place(canvas, page, key)).area;

        let mut cards = Vec::new();
        let mut top = area.y;
        for (text, seconds_left) in self.queue.iter_mut().take(max_visible) {
            *seconds_left -= seconds;
            let size = card_size(canvas, text, area.w + 1.0);
            let card = Rect::new(area.center().x - size.x / 2.0, top, size.x, size.y);
            canvas.tinted(Rgba::WHITE.faded(ease_out(*seconds_left * 3.0)), |canvas| {
                canvas.cover(card);
                canvas.rounded(card, 10.0, canvas.style.card_colour());
                canvas.outline(card, 10.0, 1.0, GOLD.faded(0.7));
                canvas.paragraph(text, grown(card, -PADDING), STYLE);
            });
            top = card.bottom() + GAP;
            cards.push(card);
        }
        self.queue.retain(|&(_, seconds_left)| seconds_left > 0.0);
        cards
    }
}

fn reading_seconds(text: &str) -> f32 {
    (1.5 + text.chars().count() as f32 / 20.0).min(9.0)
}

fn card_size(canvas: &mut Canvas, text: &str, max_width: f32) -> Vec2 {
    let width = (canvas.measure(text, STYLE) + 4.0).min(max_width - 2.0 * PADDING);
    let lines = canvas.wrap(text, width, STYLE, 8).len();
    vec2(width, lines as f32 * canvas.line_height(STYLE) + 1.0) + 2.0 * PADDING
}

fn stack_size(canvas: &mut Canvas, texts: &[String], max_width: f32) -> Vec2 {
    let max_width = max_width.min(canvas.page().w - 2.0 * MARGIN);
    let sizes = texts.iter().map(|text| card_size(canvas, text, max_width));
    sizes.fold(vec2(0.0, -GAP), |stack, card| vec2(stack.x.max(card.x), stack.y + GAP + card.y))
}

fn place(canvas: &mut Canvas, page: &PageContents, key: (u32, Vec2, Vec<String>)) -> Placement {
    let window = canvas.page();
    let mut candidates = Vec::new();
    for width in WIDTHS {
        let size = stack_size(canvas, &key.2, width);
        let spare = window.size() - size;
        for y in (MARGIN as usize..=(spare.y - MARGIN).max(MARGIN) as usize).step_by(SEARCH_STEP) {
            let columns = [spare.x / 2.0, spare.x - MARGIN, MARGIN];
            candidates.extend(columns.map(|x| Rect::new(x, y as f32, size.x, size.y)));
        }
    }
    let costs = candidates.iter().map(|&area| (cost(canvas, page, area), area));
    let best = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(window, |(_, area)| area);
    let is_crowded = hides_control(canvas, page, best);
    // A page that scrolls makes room at its top, which is where the first candidate is.
    let area = if is_crowded && page.scrolls { candidates[0] } else { best };
    Placement { key, area, is_crowded }
}

/// Weighs what an area would hide. Controls matter most, then text, and then the field, especially
/// its lower half, where the player is looking.
fn cost(canvas: &Canvas, page: &PageContents, area: Rect) -> f32 {
    let area = canvas.view.rect_on_screen(area);
    let hidden = |other: Rect| area.intersect(other).map_or(0.0, |both| both.w * both.h);
    let lower_field = Rect { y: page.field.center().y, h: page.field.h / 2.0, ..page.field };
    let controls: f32 = page.controls.iter().copied().map(hidden).sum();
    let lines = canvas.lines.iter().filter(|(text, _)| !text.is_empty());
    let text: f32 = lines.map(|&(_, line)| line).chain(page.hint_line).map(hidden).sum();
    10_000.0 * controls + 10.0 * text + hidden(page.field) + 3.0 * hidden(lower_field) + area.h
}

fn hides_control(canvas: &Canvas, page: &PageContents, area: Rect) -> bool {
    let area = canvas.view.rect_on_screen(grown(area, -1.0));
    page.controls.iter().any(|control| control.overlaps(&area))
}
