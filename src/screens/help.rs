//! The help screen, which explains how to play and describes every brick and bonus.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::keys::{action_name, keycaps_for};
use super::{Background, Next, Screen};
use crate::draw::colours::GOLD;
use crate::draw::{Art, Icon, TextStyle, centred};
use crate::game::Trick;
use crate::input::{Action, Device, Nav};
use crate::language::{msg, tr};
use crate::level::{Bonus, Brick, Colour, Species, Topic};
use crate::session::Session;
use crate::ui::Ui;

const PAGES: [&str; 7] = [
    msg("Playing"),
    msg("Scoring"),
    msg("Bricks"),
    msg("Toys"),
    msg("Enemies"),
    msg("Bonuses"),
    msg("Trouble // bad bonuses"),
];

/// A list of paragraphs, each as a heading and its text.
type Advice = [(&'static str, &'static str)];

const ADVICE_WITH_MOVES: &Advice = &[
    (
        msg("Smash"),
        msg(
            "Press serve as the ball lands. It goes through its first bricks, and shocks the nearest if it is turned back.",
        ),
    ),
    (
        msg("Swerve"),
        msg(
            "Hold it, and a rising ball bends toward you. It drains the meter, which hits and smashes fill.",
        ),
    ),
    (msg("Strike"), msg("With a full meter, tap swerve: one shot straight up, through anything.")),
];
const ADVICE_WITHOUT_MOVES: &Advice = &[
    (
        msg("Aim with the paddle"),
        msg("The further from its middle the ball lands, the flatter it leaves."),
    ),
    (
        msg("Take the strike"),
        msg(
            "When a level stalls, a strike falls. Catch it, line up a brick, and serve to fire through anything.",
        ),
    ),
];
/// The advice for each device has two versions: without the moves, and then with them.
const MOUSE_ADVICE: [&Advice; 2] = [
    &[(
        msg("With a mouse"),
        msg("The left button serves and the right pauses. The middle one rewinds."),
    )],
    &[(
        msg("With a mouse"),
        msg(
            "The left button smashes and the right swerves. The middle one rewinds, and the wheel pauses.",
        ),
    )],
];
const TOUCH_ADVICE: [&Advice; 2] = [
    &[(msg("With a finger"), msg("Drag anywhere to steer, and tap to serve."))],
    &[(
        msg("With a finger"),
        msg(
            "Drag anywhere to steer. Tap or flick up to serve and smash. Pull down and hold to swerve.",
        ),
    )],
];

const SCORING_ADVICE: &Advice = &[
    (
        msg("Combo"),
        msg(
            "Each return that hits something adds one, and an empty one ends it. It multiplies points, up to ten times.",
        ),
    ),
    (
        msg("A good clear"),
        msg("It pays for speed, and for losing no life. What bombs and the gun break pays little."),
    ),
    (msg("Stars"), msg("One for the clear, one for losing no life, and one for beating par.")),
    (
        msg("Finale"),
        msg("On a level's last tenth, a smash has more power and reaches every brick in sight."),
    ),
];

const ATTACK_ADVICE: &Advice = &[(
    msg("Attacks"),
    msg(
        "An arrow shows where one will land. It hinders you, and takes no life. Step aside, pop it with the ball, or bat it away with a smash. A beam can only be dodged.",
    ),
)];
const GUARDIAN_ADVICE: &Advice = &[(
    msg("Guardians"),
    msg(
        "Steel plates turn the ball, and a golden edge is open. A smash counts twice. A strike counts three times, through any armour.",
    ),
)];

#[derive(Default)]
pub struct Help {
    page: usize,
}

impl Screen for Help {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.content_area_within(vec2(940.0, 572.0));
        let (back, clicked, body) = ui.tabs(tr("Help"), &PAGES.map(tr), self.page, sheet);
        self.page = match ui.input.menu_nav() {
            Some(Nav::Left | Nav::Up) => (self.page + PAGES.len() - 1) % PAGES.len(),
            Some(Nav::Right | Nav::Down | Nav::Pick) => (self.page + 1) % PAGES.len(),
            _ => clicked.unwrap_or(self.page),
        };
        ui.footer(&[("← →", tr("Page")), ("Esc", tr("Back"))], sheet);

        let bonuses = |bad: bool| {
            let mut all: Vec<_> = Bonus::LEGEND.iter().map(|&(_, bonus)| bonus).collect();
            all.sort_by_key(|bonus| bonus.family() as u8);
            all.into_iter().filter(move |bonus| bonus.is_bad() == bad).map(Topic::Bonus)
        };
        let bricks = |special: bool| {
            // These symbols are variants of other bricks, so they get no entry of their own.
            let shown = Brick::LEGEND.iter().copied().filter(move |&(symbol, brick)| {
                brick.is_special() == special && !"1XYsd".contains(symbol)
            });
            shown.map(|(_, brick)| Topic::Brick(brick))
        };
        match self.page {
            0 => draw_playing_page(ui, session, body),
            1 => draw_scoring_page(ui, body),
            2 => _ = draw_topics(ui, bricks(false), body),
            3 => {
                let free_cell = draw_topics(ui, bricks(true), body);
                draw_patrol_entry(ui, free_cell);
            }
            4 => {
                let free_cell =
                    draw_topics(ui, Species::VARIANTS.iter().copied().map(Topic::Enemy), body);
                let body = Rect { y: free_cell.y + 16.0, ..body };
                let first_bottom = draw_advice(ui, ATTACK_ADVICE, first_column(ui, body));
                draw_advice(ui, GUARDIAN_ADVICE, second_column(ui, body, first_bottom));
            }
            page => _ = draw_topics(ui, bonuses(page == 6), body),
        }
        Next::back_if(back)
    }
}

fn draw_playing_page(ui: &mut Ui, session: &Session, body: Rect) {
    // Leave out the actions that have no button on the current device, such as a gamepad.
    let actions: Vec<_> = Action::VARIANTS
        .iter()
        .filter(|&&action| !keycaps_for(action, ui, session).is_empty())
        .collect();
    let column = first_column(ui, body);
    let mut y = body.y + 14.0;
    for &action in actions {
        let caps = keycaps_for(action, ui, session);
        let width: f32 = caps.iter().map(|cap| ui.canvas.keycap_width(cap) + 6.0).sum();
        let mut at = vec2((column.x + 236.0).min(column.right() - width), y);
        ui.canvas.text(
            action_name(action),
            vec2(column.x, y),
            TextStyle::bold(16.0).within(at.x - column.x - 8.0),
        );
        for cap in caps {
            at.x += ui.canvas.keycap(&cap, at) + 6.0;
        }
        y += 42.0;
    }
    let has_moves = if session.is_demo() {
        session.settings().moves
    } else {
        session.game().rules().moves.is_some()
    };
    let device = if ui.input.device == Device::Touch { TOUCH_ADVICE } else { MOUSE_ADVICE };
    let advice = [
        if has_moves { ADVICE_WITH_MOVES } else { ADVICE_WITHOUT_MOVES },
        device[usize::from(has_moves)],
    ];
    draw_advice(ui, &advice.concat(), second_column(ui, body, y));
}

fn draw_scoring_page(ui: &mut Ui, body: Rect) {
    let column = first_column(ui, body);
    let mut y = body.y + 14.0;
    for trick in Trick::VARIANTS {
        ui.canvas.text(tr(trick.name()), vec2(column.x, y), TextStyle::bold(16.0));
        ui.canvas.text(
            &format!("+{}", trick.points()),
            vec2(column.right(), y),
            TextStyle::bold(16.0).colour(GOLD).right(),
        );
        let style = ui.quiet_style(14.0).within(column.w);
        ui.canvas.text(tr(trick.describe()), vec2(column.x, y + 21.0), style);
        y += 57.0;
    }
    draw_advice(ui, SCORING_ADVICE, second_column(ui, body, y));
}

fn first_column(ui: &Ui, body: Rect) -> Rect {
    let w = if ui.is_narrow() { body.w - 16.0 } else { body.w / 2.0 - 30.0 };
    Rect { x: body.x + 8.0, w, ..body }
}

/// Returns the second column. In a narrow window it goes below the first column, which ends at
/// `first_bottom`.
fn second_column(ui: &Ui, body: Rect, first_bottom: f32) -> Rect {
    if ui.is_narrow() {
        Rect { y: first_bottom, ..first_column(ui, body) }
    } else {
        Rect { x: body.center().x + 6.0, w: body.w / 2.0 - 6.0, ..body }
    }
}

/// Draws paragraphs down a column, and returns the y coordinate where they end.
fn draw_advice(ui: &mut Ui, advice: &Advice, column: Rect) -> f32 {
    let max_height =
        if ui.is_phone() { 200.0 } else { (column.h / advice.len() as f32 - 30.0).min(200.0) };
    let mut area = Rect { y: column.y + 14.0, h: max_height, ..column };
    for (title, lines) in advice {
        let style =
            TextStyle::bold(18.0).colour(ui.canvas.style.accent().paler(0.3)).within(area.w);
        ui.canvas.text(tr(title), area.point(), style);
        let style = ui.quiet_style(15.0);
        area.y += 40.0 + ui.canvas.paragraph(tr(lines), area.offset(vec2(0.0, 14.0)), style);
    }
    area.y - 14.0
}

/// Explains the topics in a grid, leaving out neighbours with the same name. Returns the first free
/// cell.
fn draw_topics(ui: &mut Ui, topics: impl Iterator<Item = Topic>, body: Rect) -> Rect {
    let mut topics: Vec<Topic> = topics.collect();
    topics.dedup_by_key(|topic| topic.describe().0);
    let columns = if ui.is_narrow() {
        1
    } else if topics.len() <= 14 {
        2
    } else {
        3
    };
    let body =
        if columns == 2 { centred(body.center(), vec2(body.w.min(740.0), body.h)) } else { body };
    let size = vec2(body.w / columns as f32, 67.0);
    let cell_at = |index: usize| {
        Rect::new(
            body.x + (index % columns) as f32 * size.x,
            body.y + (index / columns) as f32 * size.y,
            size.x - 2.0,
            size.y,
        )
    };
    for (index, &topic) in topics.iter().enumerate() {
        ui.explain(topic, cell_at(index));
    }
    cell_at(topics.len())
}

/// Explains patrols, which have no `Topic` of their own.
fn draw_patrol_entry(ui: &mut Ui, area: Rect) {
    let middle = vec2(area.x + 24.0, area.center().y);
    ui.picture_of(Topic::Brick(Brick::Plain(Colour::Blue)), centred(middle, vec2(28.0, 24.0)));
    for (icon, direction) in [(Icon::Left, -1.0), (Icon::Right, 1.0)] {
        ui.canvas.art(
            Art::Icon(icon),
            centred(middle + vec2(direction * 20.0, 0.0), vec2(14.0, 14.0)),
            ui.canvas.style.muted_colour(),
        );
    }
    ui.caption((tr("Patrol"), tr("Any bricks that move")), area);
}
