//! Cards, buttons, bars and the other small widgets.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{self, Art, Cap, Icon, Rgba, TextStyle, centred, grown};
use crate::input::Nav;
use crate::level::Topic;
use crate::sound::Cue;

impl Ui {
    /// Frames a menu beside the field with a heading and a note on its focused row.
    /// Tells whether the player wants to go back, and returns the room for the menu.
    pub fn column_screen(&mut self, title: &str, note: &str) -> (bool, Rect) {
        let column = self.column();
        // A phone's menu runs on past the window, so there the note comes first.
        let (heading, note_at, note_height, menu) =
            if self.is_phone() { (4.0, 62.0, 64.0, 128.0) } else { (26.0, 508.0, 90.0, 94.0) };
        let area = Rect::new(column.x + 16.0, column.y + note_at, column.w - 32.0, note_height);
        self.canvas.paragraph(note, area, self.quiet_style(15.0));
        (
            self.heading(title, column.offset(vec2(0.0, heading))),
            Rect { y: column.y + menu, h: self.menu_height(10), ..column },
        )
    }

    /// For notes and asides.
    pub fn quiet_style(&self, size: f32) -> TextStyle {
        TextStyle::plain(size).colour(self.canvas.look.quiet())
    }

    /// Draws less opaquely for a while.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let outer = self.canvas.tint;
        self.canvas.tint = outer.faded(opacity);
        let result = draw(self);
        self.canvas.tint = outer;
        result
    }

    /// A card whose inside is `size`, or as wide as the page allows. Returns that inside.
    pub fn card_at(&mut self, centre: Vec2, size: Vec2, padding: f32) -> Rect {
        let padding = if self.is_phone() { padding.min(14.0) } else { padding };
        let inside = centred(centre, vec2(self.card_width(size.x), size.y));
        self.card(grown(inside, padding));
        inside
    }

    /// A card in the middle of the page, or on a phone the page itself. Returns its inside.
    pub fn card_or_sheet(&mut self, size: Vec2, padding: f32) -> Rect {
        if self.is_phone() {
            self.sheet_within(size)
        } else {
            self.card_at(self.canvas.page().center(), size, padding)
        }
    }

    pub fn card_width(&self, wanted: f32) -> f32 {
        wanted.min(self.canvas.page().w - 44.0)
    }

    pub fn card(&mut self, area: Rect) {
        self.reach(area);
        self.canvas.cover(area);
        self.canvas.rounded(area, 16.0, self.canvas.look.card());
        let edge = if self.canvas.look.high_contrast { 1.0 } else { 0.28 };
        self.canvas.outline(area, 16.0, 1.0, self.canvas.look.accent().faded(edge));
    }

    /// A title at the top of `area`, with a way back. Tells whether the player wants to go back.
    pub fn heading(&mut self, title: &str, area: Rect) -> bool {
        let side = self.thumb(38.0);
        let button = centred(vec2(area.x + side / 2.0, area.y + 25.0), Vec2::splat(side));
        let clicked = self.icon_button(Icon::Left, button);
        self.canvas.text(
            title,
            vec2(button.right() + 14.0, button.center().y),
            TextStyle::bold(30.0).within(area.w - button.w - 14.0),
        );
        let back = clicked || self.input.nav() == Some(Nav::Back);
        if back {
            self.play(Cue::MenuBack);
        }
        back
    }

    /// A heading, with a tab for each page of a screen. Tells whether the player wants to go back,
    /// and returns the tab that was clicked and the room under them.
    pub fn tabs(
        &mut self,
        title: &str,
        labels: &[&str],
        open: usize,
        sheet: Rect,
    ) -> (bool, Option<usize>, Rect) {
        let (labels, h) =
            (Vec::from_iter(labels.iter().map(|&label| (label, ""))), self.thumb(38.0));
        let beside =
            (self.canvas.measure(title, TextStyle::bold(30.0)) + h + 30.0).min(sheet.w * 0.3);
        let (heading, area, columns) = if self.is_narrow() {
            (sheet, Rect { y: sheet.y + 58.0, h, ..sheet }, labels.len().div_ceil(2))
        } else {
            let w = (sheet.w - beside).min(135.0 * labels.len() as f32);
            (
                Rect { w: beside - 10.0, ..sheet },
                Rect::new(sheet.right() - w, sheet.y + 25.0 - h / 2.0, w, h),
                labels.len(),
            )
        };
        let back = self.heading(title, heading);
        let (clicked, bottom) = self.button_rows(&labels, columns, area, |page| page == open);
        (back, clicked, Rect { y: bottom + 16.0, h: sheet.bottom() - bottom - 44.0, ..sheet })
    }

    /// The ground of anything that can be clicked or chosen. Tells whether it was clicked.
    pub fn plate(&mut self, area: Rect, chosen: bool) -> bool {
        self.reach(area);
        let accent = self.canvas.look.accent();
        let ground = if chosen {
            accent.faded(0.2)
        } else {
            TEXT.faded(if self.input.is_over(area) { 0.14 } else { 0.06 })
        };
        self.canvas.rounded(area, 8.0, ground);
        if chosen {
            self.canvas.outline(area, 8.0, 1.5, accent);
        } else if self.canvas.look.high_contrast {
            self.canvas.outline(area, 8.0, 1.0, TEXT.faded(0.5));
        }
        self.input.clicked(area)
    }

    pub fn icon_button(&mut self, icon: Icon, area: Rect) -> bool {
        let clicked = self.plate(area, false);
        self.canvas.art(
            Art::Icon(icon),
            centred(area.center(), Vec2::splat((area.h * 0.5).min(22.0))),
            TEXT,
        );
        clicked
    }

    /// A button that shows its shortcut, if there is room for both.
    pub fn button(&mut self, label: &str, key: impl Into<Cap>, area: Rect, chosen: bool) -> bool {
        let key = self.own_cap(key);
        let clicked = self.plate(area, chosen);
        let (style, key_style) = (TextStyle::bold(14.0), self.quiet_style(12.0));
        let (width, key_width) =
            (self.canvas.measure(label, style), self.shortcut_width(&key, key_style) + 6.0);
        if key.is_blank() || width + key_width > area.w - 6.0 {
            self.canvas.text(label, area.center(), style.centred().within_two_lines(area.w - 4.0));
        } else {
            let start = area.center() - vec2((width + key_width) / 2.0, 0.0);
            self.canvas.text(label, start, style);
            self.shortcut(&key, start + vec2(width + 6.0, 0.0), key_style);
        }
        clicked
    }

    /// Equal buttons side by side. Returns the one that was clicked.
    pub fn buttons(
        &mut self,
        labels: &[(&str, impl Into<Cap> + Clone)],
        area: Rect,
        chosen: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let width = (area.w + 6.0) / labels.len() as f32;
        let mut clicked = None;
        for (index, (label, key)) in labels.iter().enumerate() {
            let place = Rect { x: area.x + index as f32 * width, w: width - 6.0, ..area };
            if self.button(label, key.clone(), place, chosen(index)) {
                clicked = Some(index);
            }
        }
        clicked
    }

    /// As [`buttons`](Self::buttons), in as many rows as it takes. Returns the bottom of the last too.
    pub fn button_rows(
        &mut self,
        labels: &[(&str, impl Into<Cap> + Clone)],
        columns: usize,
        first_row: Rect,
        chosen: impl Fn(usize) -> bool,
    ) -> (Option<usize>, f32) {
        let (mut clicked, mut area) = (None, first_row);
        for (first, row) in (0..).step_by(columns).zip(labels.chunks(columns)) {
            let in_row = self.buttons(row, area, |index| chosen(first + index));
            clicked = clicked.or(in_row.map(|index| first + index));
            area.y += area.h + 5.0;
        }
        (clicked, area.y - 5.0)
    }

    /// Three stars, of which the `won` ones are lit.
    pub fn stars(&mut self, won: [bool; 3], area: Rect) {
        for (index, won) in won.into_iter().enumerate() {
            let star = Rect::new(area.x + index as f32 * area.w / 3.0, area.y, area.h, area.h);
            self.canvas.art(
                Art::Star,
                if won { star } else { grown(star, -area.h * 0.15) },
                if won { GOLD } else { TEXT.faded(0.2) },
            );
        }
    }

    /// A brick or a bonus, with its name and what it does.
    pub fn explain(&mut self, topic: Topic, area: Rect) {
        self.picture_of(topic, Rect::new(area.x, area.center().y - 12.0, 48.0, 24.0));
        self.caption(topic.describe(), area);
    }

    /// A name over a line of explanation, leaving room at the left for a picture.
    pub fn caption(&mut self, (name, does): (&str, &str), area: Rect) {
        let words = Rect::new(area.x + 60.0, area.center().y, area.w - 62.0, area.h - 22.0);
        self.canvas.text(
            name,
            words.point() - vec2(0.0, 9.5),
            TextStyle::bold(15.0).within(words.w),
        );
        self.canvas.paragraph(does, words, self.quiet_style(13.5));
    }

    pub fn picture_of(&mut self, topic: Topic, area: Rect) {
        match topic {
            Topic::Brick(brick) => draw::brick(&mut self.canvas, brick.into(), area, Rgba::WHITE),
            Topic::Enemy(species) => draw::enemy(&mut self.canvas, species, grown(area, 4.0)),
            Topic::Bonus(bonus) => draw::bonus(&mut self.canvas, bonus, area),
        }
    }

    /// A bar for `count` rows of which `shown` start at `top`. Returns the new top.
    pub fn scroll_bar(
        &mut self,
        track: Rect,
        top: usize,
        shown: usize,
        count: usize,
        takes_wheel: bool,
    ) -> usize {
        let most = count.saturating_sub(shown);
        let mut top = top.saturating_add_signed(if takes_wheel { self.input.wheel() } else { 0 });
        if self.input.is_dragging() && self.input.is_over(track) {
            top = ((self.input.pointer.y - track.y) / track.h * (most + 1) as f32) as usize;
        }
        let top = top.min(most);
        if most > 0 {
            let bar = centred(track.center(), vec2(4.0, track.h));
            let length = (bar.h * shown as f32 / count as f32).max(24.0);
            self.canvas.rounded(bar, 2.0, TEXT.faded(0.1));
            self.canvas.rounded(
                Rect { y: bar.y + (bar.h - length) * top as f32 / most as f32, h: length, ..bar },
                2.0,
                self.canvas.look.quiet(),
            );
        }
        top
    }

    /// A bar filled to `part`, from 0 to 1.
    pub fn meter(&mut self, part: f32, area: Rect) {
        self.canvas.rounded(area, area.h, TEXT.faded(0.16));
        self.canvas.rounded(
            Rect { w: (area.w * part.min(1.0)).max(area.h), ..area },
            area.h,
            self.canvas.look.accent(),
        );
    }
}
