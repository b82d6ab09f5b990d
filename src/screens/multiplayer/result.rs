//! The results screen of a Versus match.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::PLAYER_COLOURS;
use crate::draw::{TextStyle, badge};
use crate::input::Nav;
use crate::language::{format_thousands, tr};
use crate::screens::common::results_card;
use crate::screens::{Background, Next, Screen, sharing};
use crate::session::Session;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Rematch,
    NextArena,
    Replay,
    Title,
}

pub struct MatchResult {
    menu: Menu,
}

impl MatchResult {
    pub fn new(session: &mut Session) -> MatchResult {
        session.end_game();
        MatchResult { menu: Menu::default() }
    }
}

fn draw_score(ui: &mut Ui, session: &Session, area: Rect) {
    let game = session.game();
    let setup = session.setup();
    let canvas = &mut ui.canvas;
    let headline = match game.leader().map(|seat| setup.name_at(seat)) {
        _ if !game.is_finished() => tr("Match stopped").into(),
        Some(name) if game.match_goals()[0] == game.match_goals()[1] => {
            tr!("{0} wins on points", name)
        }
        Some(name) => tr!("{0} wins", name),
        None => tr("A draw").into(),
    };
    canvas.text(
        &headline,
        vec2(area.center().x, area.y + 16.0),
        TextStyle::bold(34.0).centred().within(area.w),
    );
    for (seat, player) in game.players().iter().enumerate() {
        let x = area.x + area.w * (0.25 + 0.5 * seat as f32);
        let small = TextStyle::plain(15.0).colour(canvas.style.muted_colour());
        canvas.text(
            &game.match_goals()[seat].to_string(),
            vec2(x, area.y + 88.0),
            TextStyle::bold(64.0).colour(PLAYER_COLOURS[seat]).centred(),
        );
        badge(canvas, seat, vec2(x - 18.0, area.y + 134.0));
        canvas.text(
            &setup.name_at(seat),
            vec2(x, area.y + 160.0),
            TextStyle::bold(20.0).centred().within(area.w / 2.0 - 10.0),
        );
        canvas.text(
            &tr!("{0} {0:point|points}", format_thousands(player.score)),
            vec2(x, area.y + 184.0),
            small.centred().within(area.w / 2.0 - 10.0),
        );
    }
}

impl Screen for MatchResult {
    fn background(&self) -> Background {
        Background::Field(0.3)
    }

    fn ignores_early_presses(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let (summary, menu_area) = results_card(ui, 220.0, 4);
        draw_score(ui, session, summary);
        let rows = [
            Row::new(Item::NextArena, tr("Next arena")),
            Row::new(Item::Rematch, tr("Rematch")),
            Row::new(Item::Replay, tr("Watch or share it")),
            Row::new(Item::Title, tr("Back to the title")).shortcut("Esc"),
        ];
        let back_item = (ui.input.nav() == Some(Nav::Back)).then_some(Item::Title);
        let game = match self.menu.show(ui, &rows, menu_area).map(|(item, _)| item).or(back_item) {
            Some(Item::Rematch) => session.same_game_again(),
            Some(Item::NextArena) => session.next_match(),
            Some(Item::Replay) => return sharing::open_record(session),
            Some(Item::Title) => return Next::TITLE,
            None => None,
        };
        game.map_or(Next::Stay, |game| Next::new_game(session, game))
    }
}
