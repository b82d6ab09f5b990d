//! Cards, buttons, bars and the other small widgets.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{self, Art, Icon, Keycap, Rgba, TextStyle, centred, grown};
use crate::input::Nav;
use crate::level::Topic;
use crate::sound::Cue;

/// In an area that is narrower than this, a topic's description goes below its picture.
const MIN_WIDTH_BESIDE_PICTURE: f32 = 180.0;

impl Ui {
    /// Returns the dim text style for notes and other secondary text.
    pub fn muted_style(&self, size: f32) -> TextStyle {
        TextStyle::plain(size).colour(self.canvas.style.muted_colour())
    }

    /// Calls `draw`, and multiplies the opacity of everything that it draws by `opacity`.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let previous_tint = self.canvas.tint;
        self.canvas.tint = previous_tint.faded(opacity);
        let result = draw(self);
        self.canvas.tint = previous_tint;
        result
    }

    /// Draws a card with an inner area of `size`, narrowed to fit the page. Returns the inner area.
    pub fn card_at(&mut self, centre: Vec2, size: Vec2, padding: f32) -> Rect {
        let padding = if self.is_phone() { padding.min(14.0) } else { padding };
        let inside = centred(centre, vec2(self.card_width(size.x), size.y));
        self.card(grown(inside, padding));
        inside
    }

    /// Draws a card in the middle of the page, and returns its inner area. On a phone it draws no
    /// card, and returns the page's content area.
    pub fn card_or_page(&mut self, size: Vec2, padding: f32) -> Rect {
        if self.is_phone() {
            self.content_area_within(size)
        } else {
            self.card_at(self.canvas.page().center(), size, padding)
        }
    }

    pub fn card_width(&self, wanted: f32) -> f32 {
        wanted.min(self.canvas.page().w - 44.0)
    }

    pub fn card(&mut self, area: Rect) {
        self.include_in_page(area);
        self.canvas.cover(area);
        self.canvas.rounded(area, 16.0, self.canvas.style.card_colour());
        let outline_opacity = if self.canvas.style.options.high_contrast { 1.0 } else { 0.28 };
        self.canvas.outline(area, 16.0, 1.0, self.canvas.style.accent().faded(outline_opacity));
    }

    /// Draws a title and a back button at the top of `area`. Returns whether the player wants to go
    /// back.
    pub fn heading(&mut self, title: &str, area: Rect) -> bool {
        self.heading = Some(title.into());
        let is_clicked = self.draw_heading(title, area);
        let wants_back = is_clicked || self.input.nav() == Some(Nav::Back);
        if wants_back {
            self.play(Cue::MenuBack);
        }
        wants_back
    }

    /// Draws the title and the back button. Returns whether the button was clicked.
    pub(super) fn draw_heading(&mut self, title: &str, area: Rect) -> bool {
        let side = self.touch_height(38.0);
        let button = centred(vec2(area.x + side / 2.0, area.y + 25.0), Vec2::splat(side));
        let clicked = self.icon_button(Icon::Left, button);
        self.canvas.text(
            title,
            vec2(button.right() + 14.0, button.center().y),
            TextStyle::bold(30.0).within(area.w - button.w - 14.0),
        );
        clicked
    }

    /// Draws a heading and a row of tabs. Returns whether the player wants to go back, the tab that
    /// was clicked, and the area below the tabs.
    pub fn tabs(
        &mut self,
        title: &str,
        labels: &[&str],
        open_tab: usize,
        area: Rect,
    ) -> (bool, Option<usize>, Rect) {
        let labels: Vec<_> = labels.iter().map(|&label| (label, "")).collect();
        let height = self.touch_height(38.0);
        let title_width = self.canvas.measure(title, TextStyle::bold(30.0));
        let heading_width = (title_width + height + 30.0).min(area.w * 0.3);

        let heading_area;
        let first_row;
        let columns;
        if self.is_phone_portrait() {
            // The tabs go below the heading, and in two rows if there are many.
            heading_area = area;
            first_row = Rect { y: area.y + 58.0, h: height, ..area };
            columns = if labels.len() > 3 { labels.len().div_ceil(2) } else { labels.len() };
        } else {
            let width = (area.w - heading_width).min(135.0 * labels.len() as f32);
            heading_area = Rect { w: heading_width - 10.0, ..area };
            first_row =
                Rect::new(area.right() - width, area.y + 25.0 - height / 2.0, width, height);
            columns = labels.len();
        }

        let wants_back = self.heading(title, heading_area);
        let (clicked, bottom) =
            self.button_rows(&labels, columns, first_row, |tab| tab == open_tab);
        let body = Rect { y: bottom + 16.0, h: area.bottom() - bottom - 44.0, ..area };
        (wants_back, clicked, body)
    }

    /// Draws the background of anything that can be clicked or selected. Returns whether it was
    /// clicked.
    pub fn button_background(&mut self, area: Rect, selected: bool) -> bool {
        self.add_control(area);
        let accent = self.canvas.style.accent();
        let fill = if selected {
            accent.faded(0.2)
        } else {
            TEXT.faded(if self.input.is_over(area) { 0.14 } else { 0.06 })
        };
        self.canvas.rounded(area, 8.0, fill);
        if selected {
            self.canvas.outline(area, 8.0, 1.5, accent);
        } else if self.canvas.style.options.high_contrast {
            self.canvas.outline(area, 8.0, 1.0, TEXT.faded(0.5));
        }
        self.input.clicked(area)
    }

    pub fn icon_button(&mut self, icon: Icon, area: Rect) -> bool {
        let clicked = self.button_background(area, false);
        self.canvas.art(
            Art::Icon(icon),
            centred(area.center(), Vec2::splat((area.h * 0.5).min(22.0))),
            TEXT,
        );
        clicked
    }

    /// Draws a button, with its shortcut if there is room. Returns whether it was clicked.
    pub fn button(
        &mut self,
        label: &str,
        key: impl Into<Keycap>,
        area: Rect,
        selected: bool,
    ) -> bool {
        let key = self.keycap_for_device(key);
        let clicked = self.button_background(area, selected);
        let style = TextStyle::bold(14.0);
        let key_style = self.muted_style(12.0);
        let width = self.canvas.measure(label, style);
        let key_width = self.shortcut_width(&key, key_style) + 6.0;
        if key.is_blank() || width + key_width > area.w - 6.0 {
            self.canvas.text(label, area.center(), style.centred().within_two_lines(area.w - 4.0));
        } else {
            let start = area.center() - vec2((width + key_width) / 2.0, 0.0);
            self.canvas.text(label, start, style);
            self.draw_shortcut(&key, start + vec2(width + 6.0, 0.0), key_style);
        }
        clicked
    }

    /// Draws buttons of equal width side by side. Returns the index of the one that was clicked.
    pub fn buttons(
        &mut self,
        labels: &[(&str, impl Into<Keycap> + Clone)],
        area: Rect,
        selected: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let width = (area.w + 6.0) / labels.len() as f32;
        let mut clicked = None;
        for (index, (label, key)) in labels.iter().enumerate() {
            let button_area = Rect { x: area.x + index as f32 * width, w: width - 6.0, ..area };
            if self.button(label, key.clone(), button_area, selected(index)) {
                clicked = Some(index);
            }
        }
        clicked
    }

    /// Like [`buttons`](Self::buttons), but wraps into rows. Also returns the bottom of the last
    /// row.
    pub fn button_rows(
        &mut self,
        labels: &[(&str, impl Into<Keycap> + Clone)],
        columns: usize,
        first_row: Rect,
        selected: impl Fn(usize) -> bool,
    ) -> (Option<usize>, f32) {
        let mut clicked = None;
        let mut area = first_row;
        for (row_index, row) in labels.chunks(columns).enumerate() {
            let first = row_index * columns;
            let in_row = self.buttons(row, area, |index| selected(first + index));
            clicked = clicked.or(in_row.map(|index| first + index));
            area.y += area.h + 5.0;
        }
        (clicked, area.y - 5.0)
    }

    /// Draws three stars, and highlights each one that is true in `earned`.
    pub fn stars(&mut self, earned: [bool; 3], area: Rect) {
        for (index, earned) in earned.into_iter().enumerate() {
            let star = Rect::new(area.x + index as f32 * area.w / 3.0, area.y, area.h, area.h);
            self.canvas.art(
                Art::Star,
                if earned { star } else { grown(star, -area.h * 0.15) },
                if earned { GOLD } else { TEXT.faded(0.2) },
            );
        }
    }

    /// Draws a brick, an enemy or a bonus, with its name and description.
    pub fn draw_topic(&mut self, topic: Topic, area: Rect) {
        if area.w < MIN_WIDTH_BESIDE_PICTURE {
            self.draw_topic_picture(topic, Rect::new(area.x, area.y + 4.0, 48.0, 24.0));
            self.draw_name_and_description(topic.describe(), Rect { h: area.h - 24.0, ..area });
        } else {
            self.draw_topic_picture(topic, Rect::new(area.x, area.center().y - 12.0, 48.0, 24.0));
            self.draw_caption(topic.describe(), area);
        }
    }

    /// Draws a name above its description, leaving room at the left for a picture.
    pub fn draw_caption(&mut self, text: (&str, &str), area: Rect) {
        self.draw_name_and_description(text, Rect { x: area.x + 60.0, w: area.w - 62.0, ..area });
    }

    fn draw_name_and_description(&mut self, (name, description): (&str, &str), area: Rect) {
        let text_area = Rect { y: area.center().y, h: area.h - 22.0, ..area };
        self.canvas.text(
            name,
            text_area.point() - vec2(0.0, 9.5),
            TextStyle::bold(15.0).within(text_area.w),
        );
        self.canvas.paragraph(description, text_area, self.muted_style(13.5));
    }

    /// Draws the text to the right of a list entry's icon: a name, a short tag, and a description.
    pub fn draw_entry_text(&mut self, name: &str, tag: &str, description: &str, area: Rect) {
        let text_area = Rect::new(area.x + 54.0, area.y + 21.0, area.w - 54.0, area.h - 14.0);
        let name_style = TextStyle::bold(16.0).within(text_area.w);
        let width = self.canvas.text(name, vec2(text_area.x, area.y + 10.0), name_style);
        let tag_style =
            TextStyle::plain(13.0).colour(GOLD.paler(0.3)).within(text_area.w - width - 10.0);
        self.canvas.text(tag, vec2(text_area.x + width + 10.0, area.y + 11.0), tag_style);
        self.canvas.paragraph(description, text_area, self.muted_style(13.0));
    }

    pub fn draw_topic_picture(&mut self, topic: Topic, area: Rect) {
        match topic {
            Topic::Brick(brick) => draw::brick(&mut self.canvas, brick.into(), area, Rgba::WHITE),
            Topic::Enemy(species) => draw::enemy(&mut self.canvas, species, grown(area, 4.0)),
            Topic::Bonus(bonus) => draw::bonus(&mut self.canvas, bonus, area),
        }
    }

    /// Draws a scroll bar for `count` rows, of which `visible_rows` are shown starting at row
    /// `top`. Returns the new top row.
    pub fn scroll_bar(
        &mut self,
        track: Rect,
        top: usize,
        visible_rows: usize,
        count: usize,
        takes_wheel: bool,
    ) -> usize {
        let max_top = count.saturating_sub(visible_rows);
        let wheel_rows = if takes_wheel { self.input.wheel() } else { 0 };
        let mut top = top.saturating_add_signed(wheel_rows);
        if self.input.is_dragging() && self.input.is_over(track) {
            top = ((self.input.pointer.y - track.y) / track.h * (max_top + 1) as f32) as usize;
        }
        let top = top.min(max_top);
        if max_top > 0 {
            let bar = centred(track.center(), vec2(4.0, track.h));
            let length = (bar.h * visible_rows as f32 / count as f32).max(24.0);
            self.canvas.rounded(bar, 2.0, TEXT.faded(0.1));
            self.canvas.rounded(
                Rect {
                    y: bar.y + (bar.h - length) * top as f32 / max_top as f32,
                    h: length,
                    ..bar
                },
                2.0,
                self.canvas.style.muted_colour(),
            );
        }
        top
    }

    /// Draws a progress bar that is filled to `fraction`, from 0 to 1.
    pub fn progress_bar(&mut self, fraction: f32, area: Rect) {
        self.canvas.rounded(area, area.h, TEXT.faded(0.16));
        self.canvas.rounded(
            Rect { w: (area.w * fraction.min(1.0)).max(area.h), ..area },
            area.h,
            self.canvas.style.accent(),
        );
    }
}
