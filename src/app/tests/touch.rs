//! Tests of touch input on a phone.

use macroquad::miniquad::TouchPhase;
use macroquad::miniquad::TouchPhase::{Ended, Moved, Started};

use super::*;
use crate::game::Mode;
use crate::level;
use crate::session::NewGame;
use crate::ui::fit::SMALL_VIEWPORTS;

pub(super) const PORTRAIT_PHONE: Viewport = SMALL_VIEWPORTS[1];
pub(super) const LANDSCAPE_PHONE: Viewport = SMALL_VIEWPORTS[2];

pub(super) fn finger(id: u64, phase: TouchPhase, at: Vec2) -> WindowEvent {
    WindowEvent::Touch { id, phase, at }
}

impl Tester {
    pub(super) fn on(viewport: Viewport, memory: &Memory) -> Tester {
        let mut tester = Tester::at_title(memory);
        tester.app.ui = Ui::new(tester.app.ui.canvas.style, viewport);
        tester.viewport = viewport;
        tester.send([]);
        tester
    }

    pub(super) fn tap(&mut self, at: Vec2) -> &mut Tester {
        self.send([finger(0, Started, at), finger(0, Ended, at)])
    }

    /// Drags a finger. It stays still before it lifts, so that the page does not keep scrolling.
    pub(super) fn drag(&mut self, from: Vec2, by: Vec2) -> &mut Tester {
        self.send([finger(0, Started, from), finger(0, Moved, from + by)]);
        while self.app.screens.has_scroll_momentum() {
            self.send([]);
        }
        self.send([finger(0, Ended, from + by)])
    }

    fn paddle_x_of_seat(&self, seat: usize) -> i32 {
        self.app.session.game().players()[seat].paddle.rect.x
    }
}

#[test]
fn a_finger_outside_the_field_can_steer_serve_swerve_rewind_and_pause() {
    for viewport in [PORTRAIT_PHONE, LANDSCAPE_PHONE] {
        let mut tester = Tester::on(viewport, &Memory::default());
        tester.starts_campaign().wait_for_text("Tap");
        let ui = &tester.app.ui;
        let thumb = viewport.size - vec2(100.0, 60.0);
        let view = ui.canvas.page_view();
        let field = view.rect_on_screen(ui.layout.field);
        let buttons = view.rect_on_screen(ui.layout.buttons(ui.canvas.page()));
        assert!(!field.contains(thumb));

        // A sideways drag steers, and an upward drag serves.
        let start = tester.paddle_x_of_seat(0);
        assert!(tester.drag(thumb, vec2(-40.0, 25.0)).paddle_x_of_seat(0) < start);
        assert_eq!(tester.app.session.game().phase(), Phase::Serve);
        assert_eq!(tester.drag(thumb, vec2(0.0, -40.0)).app.session.game().phase(), Phase::Play);

        // Dragging down holds the swerve, until the finger moves back up.
        let is_swerve_held = |tester: &mut Tester| tester.app.controls.is_held(Action::Swerve);
        tester.send([finger(1, Started, thumb), finger(1, Moved, thumb + vec2(0.0, 40.0))]);
        assert!(is_swerve_held(&mut tester));
        tester.send([finger(1, Moved, thumb + vec2(50.0, 40.0))]);
        assert!(is_swerve_held(&mut tester));
        tester.send([finger(1, Moved, thumb + vec2(50.0, 0.0))]);
        assert!(!is_swerve_held(&mut tester));
        tester.send([finger(1, Ended, thumb)]);

        let steps = tester.app.session.game().steps();
        let rewind = buttons.point() + 20.0;
        tester.send([finger(2, Started, rewind)]).send([]).send([finger(2, Ended, rewind)]);
        assert!(tester.app.session.game().steps() < steps);
        let pause = buttons.point() + buttons.size() - 20.0;
        tester.tap(pause).click("Save and leave").wait_for_text("Continue");
    }
}

#[test]
fn a_second_finger_serves_as_soon_as_it_touches() {
    let mut tester = Tester::on(PORTRAIT_PHONE, &Memory::default());
    tester.starts_campaign().wait_for_text("Tap").send([finger(0, Started, vec2(100.0, 600.0))]);
    assert_eq!(tester.app.session.game().phase(), Phase::Serve);
    tester.send([finger(1, Started, vec2(300.0, 600.0))]);
    assert_eq!(tester.app.session.game().phase(), Phase::Play);
}

#[test]
fn two_players_have_a_side_of_the_screen_each() {
    let mut tester = Tester::on(LANDSCAPE_PHONE, &Memory::default());
    tester.click("Two players");
    tester.click("Co-op campaign");
    tester.click("LEFT");
    tester.click("RIGHT");
    tester.click("Play").wait_for_text("Tap");
    let start = [0, 1].map(|seat| tester.paddle_x_of_seat(seat));
    tester.drag(vec2(650.0, 300.0), vec2(30.0, 0.0));
    assert_eq!(tester.paddle_x_of_seat(0), start[0]);
    assert!(tester.paddle_x_of_seat(1) > start[1]);
}

#[test]
fn a_finger_paints_a_level_and_names_it_on_the_phones_own_keyboard() {
    let memory = Memory::default();
    let mut tester = Tester::on(PORTRAIT_PHONE, &memory);
    tester.opens_editor().wait_one_second();
    let (board, _) = tester.app.ui.touch_zones[0];
    tester
        .drag(board.point() + 5.0, vec2(board.w - 10.0, 0.0))
        .click("Save •")
        .wait_for_text("My levels");
    assert_eq!(tester.app.ui.text_field.as_ref().unwrap().label, "Name your level set");
    tester.send([WindowEvent::TextEntered("Row".into())]).click("OK").wait_for_text("Saved as Row");
    let saved = memory.disk().load_levels("/data/levels/Row.toml".as_ref()).unwrap();
    assert_eq!(saved.set.levels[0].tiles.len(), 14);
}

fn playing_on_a_phone() -> Tester {
    let mut tester = Tester::on(PORTRAIT_PHONE, &Memory::default());
    tester.starts_campaign().wait_for_text("Tap").wait_until_ready();
    tester
}

impl Tester {
    /// Moves a finger that is already down, and returns whether the paddle followed it.
    fn steers_with(&mut self, id: u64, from: Vec2) -> bool {
        let start = self.paddle_x_of_seat(0);
        self.send([
            finger(id, Moved, from - vec2(15.0, 0.0)),
            finger(id, Moved, from - vec2(40.0, 0.0)),
        ]);
        self.paddle_x_of_seat(0) < start
    }
}

#[test]
fn a_thumb_steers_while_a_palm_rests_on_the_screen_and_after_the_palm_lifts() {
    let palm = vec2(30.0, 500.0);
    let thumb = vec2(300.0, 560.0);
    let mut tester = playing_on_a_phone();
    tester.send([finger(0, Started, palm), finger(1, Started, thumb)]);
    assert!(tester.steers_with(1, thumb));
    tester.send([finger(0, Ended, palm)]);
    assert!(tester.steers_with(1, thumb - vec2(40.0, 0.0)));
}

#[test]
fn a_thumb_that_is_down_when_play_resumes_steers() {
    let thumb = vec2(355.0, 620.0);
    let mut tester = playing_on_a_phone();
    tester
        .send([WindowEvent::Focus(false), WindowEvent::Focus(true)])
        .wait_for_text("Paused")
        .wait_until_ready();
    let resume = tester.position_of("Resume");
    tester.send([finger(5, Started, thumb)]).tap(resume).wait_for_text("Serve");
    assert!(tester.steers_with(5, thumb));
}

#[test]
fn the_strike_button_strikes_however_long_it_is_held() {
    let mut tester = playing_on_a_phone();
    // The bricks are behind steel, so the player makes no progress and is offered a strike.
    let set = level::read(
        "version = 2\n[[level]]\nnet = 600\nbricks = \"ZZZZZZZZZZZZZZ\\n##############\"",
    )
    .unwrap();
    tester.app.session.start(NewGame::new(Mode::Campaign, &set, 0, None));
    tester
        .wait_one_second()
        .tap(vec2(200.0, 500.0))
        .until(|tester| tester.lines().contains(&"Strike"));
    let button = tester.position_of("Strike");
    tester.send([finger(3, Started, button)]).wait_one_second().send([finger(3, Ended, button)]);
    assert_eq!(tester.app.session.game().level_counts().strikes, 1);
}

#[test]
fn turning_the_phone_pauses() {
    let mut tester = playing_on_a_phone();
    tester.viewport = LANDSCAPE_PHONE;
    assert!(tester.send([]).send([]).send([]).shows("Paused"));
}

#[test]
fn the_back_button_stays_in_view_when_a_page_is_scrolled() {
    let mut tester = Tester::on(PORTRAIT_PHONE, &Memory::default());
    tester.click("Records").click("Achievements").scroll_by(600.0).send([]);
    assert!(tester.position_of("Records").y > 0.0);
    let back_button = vec2(30.0, 25.0);
    tester.wait_until_ready().tap(back_button).wait_for_text("Arcade");
}
