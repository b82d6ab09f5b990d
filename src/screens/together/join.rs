//! Each of two players presses a button on what they will play with.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::SEATS;
use crate::draw::{TextStyle, badge, centred, grown};
use crate::game::Mode;
use crate::input::Controller;
use crate::replay::Name;
use crate::screens::keys::cap_on;
use crate::screens::{Background, Next, Screen};
use crate::session::{NewGame, Session};
use crate::sound::Cue;
use crate::store::{Action, Settings};
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Start,
    Rename(usize),
    Swap,
    Again,
}

#[derive(Default)]
pub struct Join {
    /// `None` for the game on the field.
    game: Option<NewGame>,
    joined: [Option<Controller>; 2],
    menu: Menu,
    naming: Option<(usize, Prompt)>,
}

fn name_at(settings: &mut Settings, seat: usize) -> &mut String {
    if seat == 0 { &mut settings.name } else { &mut settings.second_name }
}

impl Join {
    pub fn before(game: NewGame) -> Join {
        Join { game: Some(game), ..Join::default() }
    }

    fn name(&self, seat: usize, session: &Session) -> String {
        match self.game {
            Some(_) => session.settings().people()[seat].name(seat),
            None => session.setup().name_at(seat),
        }
    }

    fn admit(&mut self, ui: &mut Ui) {
        let newcomer = ui.input.by.filter(|_| ui.input.press().is_some_and(|press| !press.repeat));
        // The keyboard's halves keep their sides.
        let seats = if newcomer == Some(Controller::RightKeys) { [1, 0] } else { [0, 1] };
        let free = seats.into_iter().find(|&seat| self.joined[seat].is_none());
        if let Some(seat) = free.filter(|_| newcomer.is_some() && !self.joined.contains(&newcomer))
        {
            self.joined[seat] = newcomer;
            ui.play(Cue::MenuPick);
            ui.input.swallow();
        }
    }

    fn draw_seat(&self, seat: usize, ui: &mut Ui, session: &Session, card: Rect) {
        ui.card(card);
        let (area, quiet) = (grown(card, -20.0), ui.canvas.look.quiet());
        let is_match =
            self.game.as_ref().map_or(session.setup().mode, |game| game.mode) == Mode::Versus;
        let place = if is_match { ["BOTTOM", "TOP"] } else { ["LEFT", "RIGHT"] };
        ui.canvas.text(
            place[seat],
            area.point() + vec2(0.0, 6.0),
            TextStyle::label().colour(quiet),
        );
        let width = badge(&mut ui.canvas, seat, area.point() + vec2(0.0, 38.0));
        ui.canvas.text(
            &self.name(seat, session),
            area.point() + vec2(width, 38.0),
            TextStyle::bold(26.0).within(area.w - width),
        );
        let Some(controller) = self.joined[seat] else {
            ui.canvas.text(
                "Press a button to join",
                area.point() + vec2(0.0, 92.0),
                TextStyle::bold(18.0).colour(SEATS[seat]).within(area.w),
            );
            let halves = Controller::USUAL.map(|half| cap_on(half, Action::Serve, ui));
            let ways = [(halves[0].clone(), "Left keys"), (halves[1].clone(), "Right keys")];
            ui.canvas.cap_row(&ways, Rect { y: area.y + 134.0, h: 0.0, ..area });
            ui.canvas.text(
                "or a click, or any pad",
                vec2(area.center().x, area.y + 168.0),
                TextStyle::plain(14.0).colour(quiet).centred(),
            );
            return;
        };
        ui.canvas.outline(card, 16.0, 2.0, SEATS[seat]);
        for (row, (action, does)) in [
            (Action::Left, "Move"),
            (Action::Serve, "Serve and smash"),
            (Action::Swerve, "Swerve and strike"),
        ]
        .into_iter()
        .enumerate()
        {
            let (cap, y) = (cap_on(controller, action, ui), area.y + 92.0 + 38.0 * row as f32);
            let width = ui.canvas.cap_width(&cap);
            ui.canvas.text(
                does,
                vec2(area.x, y),
                TextStyle::plain(16.0).colour(quiet).within(area.w - width - 6.0),
            );
            ui.canvas.cap(&cap, vec2(area.right() - width, y));
        }
    }

    fn choose(
        &mut self,
        pair: [Controller; 2],
        ui: &mut Ui,
        session: &mut Session,
        area: Rect,
    ) -> Next {
        let mut rows = vec![Row::new(Item::Start, "Play").shortcut("Enter")];
        rows.extend([0, 1].into_iter().filter(|_| self.game.is_some()).map(|seat| {
            Row::new(Item::Rename(seat), format!("Rename {}…", self.name(seat, session)))
        }));
        rows.extend([Row::new(Item::Swap, "Swap controls"), Row::new(Item::Again, "Join again")]);
        match self.menu.show(ui, &rows, area).map(|(item, _)| item) {
            Some(Item::Start) => {
                ui.input.pair = pair;
                let game = self.game.clone().map(|game| game.for_two(session.settings().people()));
                return game.map_or(Next::Pop, |game| Next::new_game(session, game));
            }
            Some(Item::Rename(seat)) => {
                self.naming = Some((
                    seat,
                    Prompt {
                        title: "Your name",
                        note: String::new(),
                        text: String::new(),
                        fallback: self.name(seat, session),
                    },
                ))
            }
            Some(Item::Swap) => self.joined.swap(0, 1),
            Some(Item::Again) => (self.joined, self.menu) = Default::default(),
            None => {}
        }
        Next::Stay
    }
}

impl Screen for Join {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn takes_letters(&self) -> bool {
        self.naming.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some((seat, mut prompt)) = self.naming.take() {
            match prompt.show(ui) {
                Answer::Waiting => self.naming = Some((seat, prompt)),
                Answer::Given(name) => session.change_settings(|settings| {
                    *name_at(settings, seat) = name.chars().take(Name::MAX_CHARS).collect()
                }),
                Answer::Cancelled => {}
            }
            return Next::Stay;
        }
        let sheet = centred(ui.sheet().center(), vec2(720.0, 540.0));
        if ui.heading("Who is playing?", sheet) {
            return Next::Pop;
        }
        self.admit(ui);
        for seat in 0..2 {
            self.draw_seat(
                seat,
                ui,
                session,
                Rect::new(sheet.x + 370.0 * seat as f32, sheet.y + 70.0, 350.0, 230.0),
            );
        }
        let [Some(first), Some(second)] = self.joined else { return Next::Stay };
        self.choose(
            [first, second],
            ui,
            session,
            Rect::new(sheet.center().x - 190.0, sheet.y + 324.0, 380.0, Menu::height(5)),
        )
    }
}
