//! Notices (toasts): short messages that appear over any screen for a few seconds. They are placed
//! so that they cover no button, and in play they keep off the field.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{Canvas, FormFactor, Rgba, TextStyle, centred, ease_out, grown, medal};

/// The space between the notices and the window's edge.
const MARGIN: f32 = 4.0;
/// The space around a notice's text.
const PADDING: f32 = 8.0;
/// The space between two notices.
const GAP: f32 = 6.0;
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
    /// During play, this is the area for tips, which is the first choice for a notice too. It is in
    /// page units.
    pub tip_area: Option<Rect>,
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
    fn indent(&self, canvas: &Canvas) -> f32 {
        self.icon.map_or(0.0, |_| icon_size(canvas) + PADDING)
    }
}

/// The icon is smaller on a phone held sideways, where a notice must fit beside the field.
fn icon_size(canvas: &Canvas) -> f32 {
    if canvas.form == FormFactor::Landscape { 24.0 } else { 40.0 }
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
        let has_much_room = canvas.form == FormFactor::Desktop && page.tip_area.is_none();
        let max_visible = if has_much_room { 3 } else { 1 };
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
        let size = Vec2::splat(icon_size(canvas).min(card.h - PADDING));
        let centre = vec2(inside.x + icon_size(canvas) / 2.0, card.center().y);
        canvas.glow(centre, size * 2.2, GOLD.additive(0.5));
        medal(canvas, icon, centred(centre, size));
    }
    let indent = message.indent(canvas);
    canvas.paragraph(
        &message.text,
        Rect { x: inside.x + indent, w: inside.w - indent, ..inside },
        STYLE,
    );
}

fn card_size(canvas: &mut Canvas, message: &Message, max_width: f32) -> Vec2 {
    let room = max_width - 2.0 * PADDING - message.indent(canvas);
    let width = (canvas.measure(&message.text, STYLE) + 4.0).min(room);
    let lines = canvas.wrap(&message.text, width, STYLE, 8).len();
    vec2(width + message.indent(canvas), lines as f32 * canvas.line_height(STYLE) + 1.0)
        + 2.0 * PADDING
}

fn stack_size(canvas: &mut Canvas, messages: &[Message], max_width: f32) -> Vec2 {
    let max_width = max_width.min(canvas.page().w - 2.0 * MARGIN);
    let sizes = messages.iter().map(|message| card_size(canvas, message, max_width));
    sizes.fold(vec2(0.0, -GAP), |stack, card| vec2(stack.x.max(card.x), stack.y + GAP + card.y))
}

/// Tries many positions and widths for the notices, and chooses the one that covers the least.
fn choose_placement(canvas: &mut Canvas, page: &PageContents, key: PlacementKey) -> Placement {
    if let Some(area) = place_in_tip_area(canvas, page, &key.messages) {
        return Placement { key, area, is_crowded: false };
    }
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

/// Returns the place at the bottom of the area for tips, unless the notices would be in the way there.
fn place_in_tip_area(
    canvas: &mut Canvas,
    page: &PageContents,
    messages: &[Message],
) -> Option<Rect> {
    let tip_area = page.tip_area?;
    let size = stack_size(canvas, messages, tip_area.w);
    let area = Rect { y: tip_area.bottom() - size.y, h: size.y, ..tip_area };
    let on_screen = canvas.view.rect_on_screen(grown(area, -1.0));
    let mut obstacles = page.controls.iter().chain([&page.field]).chain(&page.hint_line);
    obstacles.all(|obstacle| !obstacle.overlaps(&on_screen)).then_some(area)
}

/// Returns a penalty for what notices at `area` would cover. Controls matter most. During play, the
/// field comes next, and otherwise text does. The field's lower half counts more than its upper half.
fn covering_cost(canvas: &Canvas, page: &PageContents, area: Rect) -> f32 {
    let area = canvas.view.rect_on_screen(area);
    let hidden = |other: Rect| area.intersect(other).map_or(0.0, |both| both.w * both.h);
    let lower_field = Rect { y: page.field.center().y, h: page.field.h / 2.0, ..page.field };
    let controls: f32 = page.controls.iter().copied().map(hidden).sum();
    let lines = canvas.lines.iter().filter(|(text, _)| !text.is_empty());
    let text: f32 = lines.map(|&(_, line)| line).chain(page.hint_line).map(hidden).sum();
    let field = hidden(page.field) + 3.0 * hidden(lower_field);
    let field_weight = if page.tip_area.is_some() { 100.0 } else { 1.0 };
    10_000.0 * controls + 10.0 * text + field_weight * field + area.h
}

fn hides_control(canvas: &Canvas, page: &PageContents, area: Rect) -> bool {
    let area = canvas.view.rect_on_screen(grown(area, -1.0));
    page.controls.iter().any(|control| control.overlaps(&area))
}
