//! The screen where each of two players joins by pressing a button on the controller that they will
//! use.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::PLAYER_COLOURS;
use crate::draw::{TextStyle, badge, grown};
use crate::game::Mode;
use crate::input::{Action, Controller, Device};
use crate::language::tr;
use crate::replay::Name;
use crate::screens::keys::keycap_for_controller;
use crate::screens::{Background, Next, Screen};
use crate::session::{NewGame, Session};
use crate::sound::Cue;
use crate::store::Settings;
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Start,
    Rename(usize),
    Swap,
    JoinAgain,
}

#[derive(Default)]
pub struct Join {
    /// The game to start, or `None` if the players are choosing controls for the current game.
    game: Option<NewGame>,
    /// The controller that has joined at each seat.
    joined: [Option<Controller>; 2],
    menu: Menu,
    /// The seat whose player is being renamed, and the prompt for the name.
    name_prompt: Option<(usize, Prompt)>,
}

fn stored_name_mut(settings: &mut Settings, seat: usize) -> &mut String {
    if seat == 0 { &mut settings.name } else { &mut settings.second_name }
}

/// Draws the instructions for joining at a free seat.
fn draw_join_instructions(ui: &mut Ui, seat: usize, area: Rect) {
    let is_touch = ui.input.device == Device::Touch;
    let instruction = if is_touch { tr("Tap here to join") } else { tr("Press a button to join") };
    ui.canvas.text(
        instruction,
        area.point() + vec2(0.0, 92.0),
        TextStyle::bold(18.0).colour(PLAYER_COLOURS[seat]).within(area.w),
    );
    if is_touch {
        return;
    }
    let [left, right] =
        Controller::DEFAULT_PAIR.map(|half| keycap_for_controller(half, Action::Serve, ui));
    let options = [(left, tr("Left keys")), (right, tr("Right keys"))];
    ui.canvas.keycap_row(&options, Rect { y: area.y + 134.0, h: 0.0, ..area });
    ui.canvas.text(
        tr("or click, or use a gamepad"),
        vec2(area.center().x, area.y + 168.0),
        ui.muted_style(14.0).centred().within(area.w),
    );
}

impl Join {
    pub fn new(game: Option<NewGame>) -> Join {
        Join { game, ..Join::default() }
    }

    fn player_name_at(&self, seat: usize, session: &Session) -> String {
        match self.game {
            Some(_) => session.settings().people()[seat].name(seat),
            None => session.setup().name_at(seat),
        }
    }

    /// Gives a free seat to the controller that was pressed in this frame, unless it already has
    /// one.
    fn handle_join(&mut self, ui: &mut Ui, cards: [Rect; 2]) {
        let is_new_press = ui.input.press().is_some_and(|press| !press.repeat);
        let mut pressed = if is_new_press { ui.input.source } else { None };
        // A finger joins on the side of the card that it taps.
        if let Some(Controller::Fingers(_)) = pressed {
            pressed =
                cards.iter().position(|&card| ui.input.clicked(card)).map(Controller::Fingers);
        }
        // The right half of the keyboard or the touch screen prefers the second seat.
        let seats = if matches!(pressed, Some(Controller::RightKeys | Controller::Fingers(1))) {
            [1, 0]
        } else {
            [0, 1]
        };
        let free = seats.into_iter().find(|&seat| self.joined[seat].is_none());
        let is_new = pressed.is_some() && !self.joined.contains(&pressed);
        if is_new && let Some(seat) = free {
            self.joined[seat] = pressed;
            ui.play(Cue::MenuPick);
            ui.input.consume_press();
        }
    }

    fn draw_seat(&self, seat: usize, ui: &mut Ui, session: &Session, card: Rect) {
        ui.card(card);
        let area = grown(card, -20.0);
        let muted = ui.canvas.style.muted_colour();
        let is_match =
            self.game.as_ref().map_or(session.setup().mode, |game| game.mode) == Mode::Versus;
        let sides = if is_match { [tr("BOTTOM"), tr("TOP")] } else { [tr("LEFT"), tr("RIGHT")] };
        ui.canvas.text(
            sides[seat],
            area.point() + vec2(0.0, 6.0),
            TextStyle::label().colour(muted),
        );
        let width = badge(&mut ui.canvas, seat, area.point() + vec2(0.0, 38.0));
        ui.canvas.text(
            &self.player_name_at(seat, session),
            area.point() + vec2(width, 38.0),
            TextStyle::bold(26.0).within(area.w - width),
        );
        let Some(controller) = self.joined[seat] else {
            return draw_join_instructions(ui, seat, area);
        };
        ui.canvas.outline(card, 16.0, 2.0, PLAYER_COLOURS[seat]);
        let actions = [
            (Action::Left, tr("Move")),
            (Action::Serve, tr("Serve and smash")),
            (Action::Swerve, tr("Swerve and strike")),
        ];
        for (row, (action, label)) in actions.into_iter().enumerate() {
            let keycap = keycap_for_controller(controller, action, ui);
            let y = area.y + 92.0 + 36.0 * row as f32;
            let width = ui.canvas.keycap_width(&keycap);
            ui.canvas.text(
                label,
                vec2(area.x, y),
                TextStyle::plain(16.0).colour(muted).within(area.w - width - 6.0),
            );
            ui.canvas.keycap(&keycap, vec2(area.right() - width, y));
        }
    }

    fn show_menu(
        &mut self,
        pair: [Controller; 2],
        ui: &mut Ui,
        session: &mut Session,
        area: Rect,
    ) -> Next {
        let mut rows = vec![Row::new(Item::Start, tr("Play")).main_action()];
        if self.game.is_some() {
            for seat in 0..2 {
                rows.push(Row::new(
                    Item::Rename(seat),
                    tr!("Rename {0}…", self.player_name_at(seat, session)),
                ));
            }
        }
        rows.extend([
            Row::new(Item::Swap, tr("Swap controls")),
            Row::new(Item::JoinAgain, tr("Choose again")),
        ]);
        match self.menu.show(ui, &rows, area).map(|(item, _)| item) {
            Some(Item::Start) => {
                ui.input.pair = pair;
                let game = self.game.clone().map(|game| game.for_two(session.settings().people()));
                return game.map_or(Next::BACK, |game| Next::new_game(session, game));
            }
            Some(Item::Rename(seat)) => {
                self.name_prompt = Some((
                    seat,
                    Prompt::for_name(tr("Your name"), self.player_name_at(seat, session)),
                ))
            }
            Some(Item::Swap) => self.joined.swap(0, 1),
            Some(Item::JoinAgain) => {
                self.joined = [None; 2];
                self.menu = Menu::default();
            }
            None => {}
        }
        Next::Stay
    }
}

impl Screen for Join {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn uses_letter_keys(&self) -> bool {
        self.name_prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some((seat, mut prompt)) = self.name_prompt.take() {
            match prompt.show(ui) {
                Answer::Waiting => self.name_prompt = Some((seat, prompt)),
                // Do not store an unchanged name. It may be the translation of a default name, and
                // the settings must keep the English original.
                Answer::Given(name) if name == prompt.fallback => {}
                Answer::Given(name) => session.change_settings(|settings| {
                    *stored_name_mut(settings, seat) = name.chars().take(Name::MAX_CHARS).collect()
                }),
                Answer::Cancelled => {}
            }
            return Next::Stay;
        }
        let content = ui.content_area_within(vec2(720.0, 540.0));
        if ui.heading(tr("Who is playing?"), content) {
            return Next::BACK;
        }
        let cards = [0.0, 1.0].map(|seat| {
            if ui.is_phone_portrait() {
                Rect { y: content.y + 62.0 + 220.0 * seat, h: 210.0, ..content }
            } else {
                Rect::new(
                    content.x + 370.0 * seat,
                    content.y + 62.0,
                    350.0,
                    if ui.is_phone_landscape() { 206.0 } else { 230.0 },
                )
            }
        });
        self.handle_join(ui, cards);
        for (seat, card) in cards.into_iter().enumerate() {
            self.draw_seat(seat, ui, session, card);
        }
        let [Some(first), Some(second)] = self.joined else { return Next::Stay };
        self.show_menu(
            [first, second],
            ui,
            session,
            Rect::new(
                content.center().x - 190.0,
                cards[1].bottom() + 8.0,
                380.0,
                ui.menu_height(5),
            ),
        )
    }
}
