//! Help: how to play, and every brick and bonus.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::keys::{action_name, caps_for};
use super::{Background, Next, Screen};
use crate::draw::colours::GOLD;
use crate::draw::{Art, Icon, TextStyle, centred};
use crate::game::Trick;
use crate::input::Nav;
use crate::level::Topic;
use crate::level::{Bonus, Brick, Colour, Species};
use crate::session::Session;
use crate::store::Action;
use crate::ui::Ui;

const PAGES: [(&str, &str); 7] = [
    ("Playing", ""),
    ("Scoring", ""),
    ("Bricks", ""),
    ("Toys", ""),
    ("Enemies", ""),
    ("Bonuses", ""),
    ("Trouble", ""),
];

/// Headings, each with a few lines.
type Advice = [(&'static str, &'static str)];

const WITH_MOVES: &Advice = &[
    (
        "Smash",
        "Press serve as the ball lands. It goes through its first bricks, and shocks the nearest if it is turned back.",
    ),
    (
        "Swerve",
        "Hold it, and a rising ball bends toward you. It drains the meter, which hits and smashes fill.",
    ),
    ("Strike", "With a full meter, tap swerve: one shot straight up, through anything."),
    (
        "With a mouse",
        "The left button smashes and the right swerves. The middle one rewinds, and the wheel pauses.",
    ),
];
const WITHOUT_MOVES: &Advice = &[
    ("Aim with the paddle", "The further from its middle the ball lands, the flatter it leaves."),
    (
        "Take the strike",
        "When a level stalls, a strike falls. Catch it, line up a brick, and serve to fire through anything.",
    ),
    ("With a mouse", "The left button serves and the right pauses. The middle one rewinds."),
];
const SCORING: &Advice = &[
    (
        "Combo",
        "Each return that hits something adds one, and an empty one ends it. It multiplies points, up to ten times.",
    ),
    (
        "A good clear",
        "It pays for speed, and for losing no life. What bombs and the gun break pays little.",
    ),
    ("Stars", "One for the clear, one for losing no life, and one for beating par."),
    ("Finale", "On a level's last tenth, a smash has more power and reaches every brick in sight."),
];

const ATTACKS: &Advice = &[(
    "Attacks",
    "An arrow shows where one will land. It hinders you, and takes no life. Step aside, pop it with the ball, or bat it away with a smash. A beam can only be dodged.",
)];
const GUARDIANS: &Advice = &[(
    "Guardians",
    "Steel plates turn the ball, and a golden edge is open. A smash counts twice. A strike counts three times, through any armour.",
)];

#[derive(Default)]
pub struct Help {
    page: usize,
}

impl Screen for Help {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.sheet();
        let sheet = centred(sheet.center(), sheet.size().min(vec2(940.0, 572.0)));
        let back = ui.heading("Help", sheet);
        let clicked = ui.buttons(
            &PAGES,
            Rect::new(sheet.right() - 610.0, sheet.y + 6.0, 610.0, 38.0),
            |page| page == self.page,
        );
        self.page = match ui.input.menu_nav() {
            Some(Nav::Left | Nav::Up) => (self.page + PAGES.len() - 1) % PAGES.len(),
            Some(Nav::Right | Nav::Down | Nav::Pick) => (self.page + 1) % PAGES.len(),
            _ => clicked.unwrap_or(self.page),
        };
        ui.footer(&[("← →", "Page"), ("Esc", "Back")], sheet);

        let body = Rect { y: sheet.y + 68.0, h: sheet.h - 108.0, ..sheet };
        let bonuses = |bad: bool| {
            let mut all: Vec<_> = Bonus::LEGEND.iter().map(|&(_, bonus)| bonus).collect();
            all.sort_by_key(|bonus| bonus.family() as u8);
            all.into_iter().filter(move |bonus| bonus.is_bad() == bad).map(Topic::Bonus)
        };
        let bricks = |toys: bool| {
            let shown = Brick::LEGEND.into_iter().filter(move |&(symbol, brick)| {
                brick.is_toy() == toys && !"1XYsd".contains(symbol)
            });
            shown.map(|(_, brick)| Topic::Brick(brick))
        };
        match self.page {
            0 => playing(ui, session, body),
            1 => scoring(ui, body),
            2 => _ = catalogue(ui, bricks(false), body),
            3 => {
                let next = catalogue(ui, bricks(true), body);
                patrol(ui, next);
            }
            4 => {
                let next = catalogue(ui, Species::VARIANTS.iter().copied().map(Topic::Enemy), body);
                advise(ui, ATTACKS, Rect { y: next.y + 16.0, ..next });
                advise(ui, GUARDIANS, Rect { x: body.center().x, y: next.y + 16.0, ..next });
            }
            page => _ = catalogue(ui, bonuses(page == 6), body),
        }
        Next::pop_if(back)
    }
}

fn playing(ui: &mut Ui, session: &Session, body: Rect) {
    // A pad has no button for some.
    let actions = Vec::from_iter(
        Action::VARIANTS.iter().filter(|&&action| !caps_for(action, ui, session).is_empty()),
    );
    for (index, &action) in actions.into_iter().enumerate() {
        let mut at = body.point() + vec2(8.0, 14.0 + index as f32 * 42.0);
        ui.canvas.text(action_name(action), at, TextStyle::bold(16.0));
        at.x += 236.0;
        for cap in caps_for(action, ui, session) {
            at.x += ui.canvas.cap(&cap, at) + 6.0;
        }
    }
    let has_moves = if session.is_demo() {
        session.settings().moves
    } else {
        session.game().rules().moves.is_some()
    };
    advise(ui, if has_moves { WITH_MOVES } else { WITHOUT_MOVES }, right_half(body));
}

fn scoring(ui: &mut Ui, body: Rect) {
    for (index, &trick) in Trick::VARIANTS.iter().enumerate() {
        let (at, right) =
            (body.point() + vec2(8.0, 14.0 + index as f32 * 57.0), body.center().x - 30.0);
        ui.canvas.text(trick.name(), at, TextStyle::bold(16.0));
        ui.canvas.text(
            &format!("+{}", trick.points()),
            vec2(right, at.y),
            TextStyle::bold(16.0).colour(GOLD).right(),
        );
        ui.canvas.text(
            trick.describe(),
            at + vec2(0.0, 21.0),
            TextStyle::plain(14.0).colour(ui.canvas.look.quiet()),
        );
    }
    advise(ui, SCORING, right_half(body));
}

fn right_half(body: Rect) -> Rect {
    Rect { x: body.center().x + 10.0, w: body.w / 2.0, ..body }
}

fn advise(ui: &mut Ui, advice: &Advice, column: Rect) {
    let mut area = Rect::new(column.x, column.y + 14.0, column.w - 18.0, 130.0);
    for (title, lines) in advice {
        ui.canvas.text(
            title,
            area.point(),
            TextStyle::bold(18.0).colour(ui.canvas.look.accent().paler(0.3)),
        );
        let style = TextStyle::plain(15.0).colour(ui.canvas.look.quiet());
        area.y += 44.0 + ui.canvas.paragraph(lines, area.offset(vec2(0.0, 14.0)), style);
    }
}

/// Explains one topic of each name, and returns the place after the last.
fn catalogue(ui: &mut Ui, topics: impl Iterator<Item = Topic>, body: Rect) -> Rect {
    let mut topics: Vec<Topic> = topics.collect();
    topics.dedup_by_key(|topic| topic.describe().0);
    let columns = if topics.len() > 14 { 3 } else { 2 };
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
    for (index, &topic) in topics.iter().enumerate() {
        ui.explain(topic, place(index));
    }
    place(topics.len())
}

fn patrol(ui: &mut Ui, area: Rect) {
    let middle = vec2(area.x + 24.0, area.center().y);
    ui.picture_of(Topic::Brick(Brick::Plain(Colour::Blue)), centred(middle, vec2(28.0, 24.0)));
    for (icon, way) in [(Icon::Left, -1.0), (Icon::Right, 1.0)] {
        ui.canvas.art(
            Art::Icon(icon),
            centred(middle + vec2(way * 20.0, 0.0), vec2(14.0, 14.0)),
            ui.canvas.look.quiet(),
        );
    }
    ui.caption(("Patrol", "Any bricks that move"), area);
}
