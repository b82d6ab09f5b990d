//! Help: how to play, and every brick and bonus.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::keys::action_name;
use super::{Next, Screen};
use crate::app::Context;
use crate::app::scenery::Scenery;
use crate::app::signals::Nav;
use crate::app::tips::Subject;
use crate::draw::{Art, Icon, TextStyle, centred};
use crate::level::{Bonus, Brick, Colour};
use crate::store::Action;

const PAGES: [(&str, &str); 4] =
    [("Playing", ""), ("Bricks", ""), ("Good bonuses", ""), ("Bad bonuses", "")];

const ADVICE: [(&str, &str); 4] = [
    ("Aim with the paddle", "The further from its middle the ball lands, the flatter it leaves."),
    ("Build a combo", "Every four bricks between two paddle touches raise the multiplier."),
    (
        "Take the strike",
        "When a level stalls, a strike falls. Catch it, line up a brick, and fire through anything.",
    ),
    ("Or use the mouse", "Left click serves, right click pauses, and the middle button rewinds."),
];

#[derive(Default)]
pub struct Help {
    page: usize,
}

impl Screen for Help {
    fn scenery(&self) -> Scenery {
        Scenery::Sky(None)
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let sheet = cx.sheet();
        let sheet = centred(sheet.center(), sheet.size().min(vec2(940.0, 572.0)));
        let back = cx.heading("Help", sheet);
        let clicked = cx.buttons(
            &PAGES,
            Rect::new(sheet.right() - 560.0, sheet.y + 6.0, 560.0, 38.0),
            |page| page == self.page,
        );
        self.page = match cx.inbox.menu_nav() {
            Some(Nav::Left | Nav::Up) => (self.page + PAGES.len() - 1) % PAGES.len(),
            Some(Nav::Right | Nav::Down | Nav::Pick) => (self.page + 1) % PAGES.len(),
            _ => clicked.unwrap_or(self.page),
        };
        cx.footer(&[("← →", "Page"), ("Esc", "Back")], sheet);

        let body = Rect { y: sheet.y + 68.0, h: sheet.h - 108.0, ..sheet };
        let bonuses = |bad: bool| {
            Bonus::LEGEND
                .iter()
                .copied()
                .filter(move |(_, bonus)| bonus.is_bad() == bad)
                .map(|(_, bonus)| Subject::Bonus(bonus))
        };
        match self.page {
            0 => playing(cx, body),
            1 => {
                let next = catalogue(
                    cx,
                    Brick::LEGEND
                        .into_iter()
                        .filter(|&(symbol, _)| !"1XY".contains(symbol))
                        .map(|(_, brick)| Subject::Brick(brick)),
                    body,
                );
                patrol(cx, next);
            }
            page => _ = catalogue(cx, bonuses(page == 3), body),
        }
        Next::pop_if(back)
    }
}

fn playing(cx: &mut Context, body: Rect) {
    let quiet = cx.canvas.look.quiet();
    for (index, &action) in Action::VARIANTS.iter().enumerate() {
        let mut at = body.point() + vec2(8.0, 30.0 + index as f32 * 48.0);
        cx.canvas.text(action_name(action), at, TextStyle::bold(16.0));
        at.x += 236.0;
        for key in cx.store.settings().keys.keys(action) {
            at.x += cx.canvas.key(key.label(), at) + 6.0;
        }
    }
    for (index, (title, advice)) in ADVICE.into_iter().enumerate() {
        let area = Rect::new(
            body.center().x + 10.0,
            body.y + 30.0 + index as f32 * 112.0,
            body.w / 2.0 - 18.0,
            80.0,
        );
        cx.canvas.text(
            title,
            area.point(),
            TextStyle::bold(18.0).colour(cx.canvas.look.accent().paler(0.3)),
        );
        cx.canvas.paragraph(
            advice,
            area.offset(vec2(0.0, 16.0)),
            TextStyle::plain(15.0).colour(quiet),
        );
    }
}

/// Explains one subject of each name, and returns the place after the last.
fn catalogue(cx: &mut Context, subjects: impl Iterator<Item = Subject>, body: Rect) -> Rect {
    let mut subjects: Vec<Subject> = subjects.collect();
    subjects.dedup_by_key(|subject| subject.describe().0);
    let columns = if subjects.len() > 14 { 3 } else { 2 };
    let body = if columns == 2 { centred(body.center(), vec2(720.0, body.h)) } else { body };
    let size = vec2(body.w / columns as f32, 67.0);
    let place = |index: usize| {
        Rect::new(
            body.x + (index % columns) as f32 * size.x,
            body.y + (index / columns) as f32 * size.y,
            size.x - 2.0,
            size.y,
        )
    };
    for (index, &subject) in subjects.iter().enumerate() {
        cx.explain(subject, place(index));
    }
    place(subjects.len())
}

fn patrol(cx: &mut Context, area: Rect) {
    let middle = vec2(area.x + 24.0, area.center().y);
    cx.picture_of(Subject::Brick(Brick::Plain(Colour::Blue)), centred(middle, vec2(28.0, 24.0)));
    for (icon, way) in [(Icon::Left, -1.0), (Icon::Right, 1.0)] {
        cx.canvas.art(
            Art::Icon(icon),
            centred(middle + vec2(way * 20.0, 0.0), vec2(14.0, 14.0)),
            cx.canvas.look.quiet(),
        );
    }
    cx.caption(("Patrol", "Any bricks that move to and fro"), area);
}
