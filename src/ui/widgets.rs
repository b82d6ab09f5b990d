//! Cards, buttons, bars and the other small widgets.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Menu, Ui};
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{self, Art, Cap, Icon, Rgba, TextStyle, centred, grown};
use crate::input::Nav;
use crate::level::Topic;
use crate::sound::Cue;

/// The room that screens of full width lay themselves out in, at most.
const SHEET: Vec2 = vec2(1040.0, 900.0);

impl Ui {
    /// The part of the page for a screen of full width.
    pub fn sheet(&self) -> Rect {
        let page = self.canvas.page();
        centred(page.center(), (page.size() - vec2(48.0, 28.0)).min(SHEET))
    }

    /// The part of the page for a menu beside the field.
    pub fn column(&self) -> Rect {
        self.layout.panel.unwrap_or(self.canvas.page())
    }

    /// Frames a menu beside the field with a heading and a note on its focused row.
    /// Tells whether the player wants to go back, and returns the room for the menu.
    pub fn column_screen(&mut self, title: &str, note: &str) -> (bool, Rect) {
        let column = self.column();
        let style = TextStyle::plain(15.0).colour(self.canvas.look.quiet());
        self.canvas.paragraph(
            note,
            Rect::new(column.x + 16.0, column.y + 508.0, column.w - 32.0, 76.0),
            style,
        );
        (
            self.heading(title, column.offset(vec2(0.0, 26.0))),
            Rect { y: column.y + 94.0, h: Menu::height(10), ..column },
        )
    }

    /// Draws less opaquely for a while.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let outer = self.canvas.tint;
        self.canvas.tint = outer.faded(opacity);
        let result = draw(self);
        self.canvas.tint = outer;
        result
    }

    pub fn card(&mut self, area: Rect) {
        self.canvas.rounded(area, 16.0, self.canvas.look.card());
        self.canvas.outline(
            area,
            16.0,
            1.0,
            self.canvas.look.accent().faded(if self.canvas.look.high_contrast {
                1.0
            } else {
                0.28
            }),
        );
    }

    /// A title at the top of `area`, with a way back. Tells whether the player wants to go back.
    pub fn heading(&mut self, title: &str, area: Rect) -> bool {
        let button = Rect::new(area.x, area.y + 6.0, 38.0, 38.0);
        let clicked = self.icon_button(Icon::Left, button);
        self.canvas.text(
            title,
            vec2(button.right() + 14.0, button.center().y),
            TextStyle::bold(30.0).within(area.w - 52.0),
        );
        let back = clicked || self.input.nav() == Some(Nav::Back);
        if back {
            self.play(Cue::MenuBack);
        }
        back
    }

    /// The ground of anything that can be clicked or chosen. Tells whether it was clicked.
    pub fn plate(&mut self, area: Rect, chosen: bool) -> bool {
        let accent = self.canvas.look.accent();
        let ground = if chosen {
            accent.faded(0.2)
        } else {
            TEXT.faded(if self.input.is_over(area) { 0.14 } else { 0.06 })
        };
        self.canvas.rounded(area, 8.0, ground);
        if chosen || self.canvas.look.high_contrast {
            self.canvas.outline(
                area,
                8.0,
                if chosen { 1.5 } else { 1.0 },
                if chosen { accent } else { TEXT.faded(0.5) },
            );
        }
        self.input.clicked(area)
    }

    pub fn icon_button(&mut self, icon: Icon, area: Rect) -> bool {
        let clicked = self.plate(area, false);
        self.canvas.art(Art::Icon(icon), centred(area.center(), Vec2::splat(area.h * 0.5)), TEXT);
        clicked
    }

    /// A button that shows its shortcut, if there is room for both.
    pub fn button(&mut self, label: &str, key: impl Into<Cap>, area: Rect, chosen: bool) -> bool {
        let key = self.own_cap(key);
        let clicked = self.plate(area, chosen);
        let (style, key_style) =
            (TextStyle::bold(14.0), TextStyle::plain(12.0).colour(self.canvas.look.quiet()));
        let (width, key_width) =
            (self.canvas.measure(label, style), self.shortcut_width(&key, key_style) + 6.0);
        if key.is_blank() || width + key_width > area.w - 6.0 {
            self.canvas.text(label, area.center(), style.centred().within(area.w - 4.0));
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
            if self.button(
                label,
                key.clone(),
                Rect { x: area.x + index as f32 * width, w: width - 6.0, ..area },
                chosen(index),
            ) {
                clicked = Some(index);
            }
        }
        clicked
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
        self.canvas.paragraph(does, words, TextStyle::plain(13.5).colour(self.canvas.look.quiet()));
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
