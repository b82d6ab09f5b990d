//! Notices (toasts): short messages that appear over any screen for a few seconds. They are placed
//! so that they cover no button.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{Canvas, FormFactor, Rgba, TextStyle, centred, ease_out, grown, medal};

/// The space between the notices and the window's edge.
const MARGIN: f32 = 4.0;
/// The space around a notice's text.
const PADDING: f32 = 8.0;
/// The space between two notices.
const GAP: f32 = 6.0;
const ICON_SIZE: f32 = 40.0;
const STYLE: TextStyle = TextStyle::plain(15.0).centred();
/// The widths to try when searching for a free place. A narrow notice can fit beside a menu.
const WIDTHS: [f32; 3] = [700.0, 340.0, 200.0];
/// The distance between the vertical positions that the search tries.
const SEARCH_STEP: usize = 6;
/// A notice counts as seen once it has been shown for this long.
const SEEN_SECONDS: f32 = 0.5;

/// What is on the screen under the notices. The areas are in screen pixels.
pub struct PageContents<'a> {
    /// Identifies the screen.
    pub screen: u32,
    pub controls: &'a [Rect],
    pub field: Rect,
    /// The line for hints below the field. Notices avoid it even while it is empty, because a hint
    /// can appear at any moment.
    pub hint_line: Option<Rect>,
    pub scrolls: bool,
}

#[derive(Default)]
pub struct Notices {
    /// Each notice, and the seconds for which it will still be shown.
    queue: Vec<(Message, f32)>,
    placement: Option<Placement>,
}

#[derive(Clone, PartialEq)]
struct Message {
    text: String,
    icon: Option<&'static str>,
}

impl Message {
    /// Returns how far the icon moves the text to the right.
    fn indent(&self) -> f32 {
        self.icon.map_or(0.0, |_| ICON_SIZE + PADDING)
    }
}

/// The position of the visible notices. It is cached, so that they do not move between frames.
struct Placement {
    key: PlacementKey,
    area: Rect,
    /// Whether every candidate position would cover a control.
    is_crowded: bool,
}

/// The inputs from which a placement was chosen. If any of them changes, a new one is chosen.
#[derive(PartialEq)]
struct PlacementKey {
    screen: u32,
    window_size: Vec2,
    messages: Vec<Message>,
}

impl Notices {
    pub fn add(&mut self, text: String, icon: Option<&'static str>) {
        let reading_seconds = reading_seconds(&text);
        self.queue.retain(|(other, _)| other.text != text);
        self.queue.push((Message { text, icon }, reading_seconds));
    }

    /// Removes the notices that the player has already seen. Call this when the screen changes,
    /// because they would make no sense on the new screen.
    pub fn drop_seen(&mut self) {
        self.queue.retain(|(message, seconds_left)| {
            reading_seconds(&message.text) - seconds_left < SEEN_SECONDS
        });
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    #[cfg(test)]
    pub fn area(&self) -> Option<Rect> {
        self.placement.as_ref().map(|placement| placement.area)
    }

    /// Returns how far a scrolling page must move down to make room for the notices. This is 0
    /// unless every position would cover a control.
    pub fn room_needed(&self) -> f32 {
        let crowded = self.placement.as_ref().filter(|placement| placement.is_crowded);
        crowded.map_or(0.0, |placement| placement.area.bottom())
    }

    /// Draws the oldest notices and counts down their time. Returns the areas of their cards.
    pub fn draw(&mut self, canvas: &mut Canvas, page: &PageContents, seconds: f32) -> Vec<Rect> {
        let max_visible = if canvas.form == FormFactor::Desktop { 3 } else { 1 };
        let messages = self.queue.iter().take(max_visible).map(|(message, _)| message.clone());
        let key = PlacementKey {
            screen: page.screen,
            window_size: canvas.screen,
            messages: messages.collect(),
        };
        let is_still_valid = |placement: &Placement| {
            placement.key == key
                && (placement.is_crowded || !hides_control(canvas, page, placement.area))
        };
        self.placement = self.placement.take().filter(is_still_valid);
        if self.queue.is_empty() {
            return Vec::new();
        }
        let area = self.placement.get_or_insert_with(|| choose_placement(canvas, page, key)).area;

        let mut cards = Vec::new();
        let mut top = area.y;
        for (message, seconds_left) in self.queue.iter_mut().take(max_visible) {
            *seconds_left -= seconds;
            let size = card_size(canvas, message, area.w + 1.0);
            let card = Rect::new(area.center().x - size.x / 2.0, top, size.x, size.y);
            let opacity = ease_out(*seconds_left * 3.0);
            canvas.tinted(Rgba::WHITE.faded(opacity), |canvas| draw_card(canvas, message, card));
            top = card.bottom() + GAP;
            cards.push(card);
        }
        self.queue.retain(|&(_, seconds_left)| seconds_left > 0.0);
        cards
    }
}

/// Returns how long to show a notice. A longer text stays longer, up to a limit.
fn reading_seconds(text: &str) -> f32 {
    (1.5 + text.chars().count() as f32 / 20.0).min(9.0)
}

fn draw_card(canvas: &mut Canvas, message: &Message, card: Rect) {
    canvas.cover(card);
    canvas.rounded(card, 10.0, canvas.style.card_colour());
    canvas.outline(card, 10.0, 1.0, GOLD.faded(0.7));
    let inside = grown(card, -PADDING);
    if let Some(icon) = message.icon {
        let size = Vec2::splat(ICON_SIZE.min(card.h - PADDING));
        let centre = vec2(inside.x + ICON_SIZE / 2.0, card.center().y);
        canvas.glow(centre, size * 2.2, GOLD.additive(0.5));
        medal(canvas, icon, centred(centre, size));
    }
    let indent = message.indent();
    canvas.paragraph(
        &message.text,
        Rect { x: inside.x + indent, w: inside.w - indent, ..inside },
        STYLE,
    );
}

fn card_size(canvas: &mut Canvas, message: &Message, max_width: f32) -> Vec2 {
    let room = max_width - 2.0 * PADDING - message.indent();
    let width = (canvas.measure(&message.text, STYLE) + 4.0).min(room);
    let lines = canvas.wrap(&message.text, width, STYLE, 8).len();
    vec2(width + message.indent(), lines as f32 * canvas.line_height(STYLE) + 1.0) + 2.0 * PADDING
}

fn stack_size(canvas: &mut Canvas, messages: &[Message], max_width: f32) -> Vec2 {
    let max_width = max_width.min(canvas.page().w - 2.0 * MARGIN);
    let sizes = messages.iter().map(|message| card_size(canvas, message, max_width));
    sizes.fold(vec2(0.0, -GAP), |stack, card| vec2(stack.x.max(card.x), stack.y + GAP + card.y))
}

/// Tries many positions and widths for the notices, and chooses the one that covers the least.
fn choose_placement(canvas: &mut Canvas, page: &PageContents, key: PlacementKey) -> Placement {
    let window = canvas.page();
    let mut candidates = Vec::new();
    for width in WIDTHS {
        let size = stack_size(canvas, &key.messages, width);
        let spare = window.size() - size;
        for y in (MARGIN as usize..=(spare.y - MARGIN).max(MARGIN) as usize).step_by(SEARCH_STEP) {
            let columns = [spare.x / 2.0, spare.x - MARGIN, MARGIN];
            candidates.extend(columns.map(|x| Rect::new(x, y as f32, size.x, size.y)));
        }
    }
    let costs = candidates.iter().map(|&area| (covering_cost(canvas, page, area), area));
    let best = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(window, |(_, area)| area);
    let is_crowded = hides_control(canvas, page, best);
    // If there is no free place, a scrolling page moves down to make one. The first candidate is at
    // the top of the window, in that space.
    let area = if is_crowded && page.scrolls { candidates[0] } else { best };
    Placement { key, area, is_crowded }
}

/// Returns a penalty for what notices at `area` would cover. Controls matter most, then text, and
/// then the field, especially its lower half, where the player is looking.
fn covering_cost(canvas: &Canvas, page: &PageContents, area: Rect) -> f32 {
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
