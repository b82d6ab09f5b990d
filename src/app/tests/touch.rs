//! Fingers on a phone.

use macroquad::miniquad::TouchPhase::{self, Ended, Moved, Started};

use super::*;
use crate::ui::fit::SMALL_VIEWPORTS;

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

    /// The finger rests before it lifts, so that the page does not keep scrolling.
    pub(super) fn drag(&mut self, from: Vec2, by: Vec2) -> &mut Tester {
        self.send([finger(0, Started, from), finger(0, Moved, from + by)]);
        while self.app.screens.is_gliding() {
            self.send([]);
        }
        self.send([finger(0, Ended, from + by)])
    }

    fn paddle_x_at(&self, seat: usize) -> i32 {
        self.app.session.game().players()[seat].paddle.rect.x
    }
}

#[test]
fn a_finger_outside_the_field_can_steer_serve_swerve_rewind_and_pause() {
    for viewport in &SMALL_VIEWPORTS[1..] {
        let mut tester = Tester::on(*viewport, &Memory::default());
        tester.click("Campaign").sees("Tap");
        let ui = &tester.app.ui;
        let thumb = viewport.size - vec2(100.0, 60.0);
        let view = ui.canvas.page_view();
        let field = view.rect_on_screen(ui.layout.field);
        let buttons = view.rect_on_screen(ui.layout.buttons(ui.canvas.page()));
        assert!(!field.contains(thumb));

        let start = tester.paddle_x_at(0);
        assert!(tester.drag(thumb, vec2(-40.0, 25.0)).paddle_x_at(0) < start);
        assert_eq!(tester.app.session.game().phase(), Phase::Serve);
        assert_eq!(tester.drag(thumb, vec2(0.0, -40.0)).app.session.game().phase(), Phase::Play);

        let is_held = |tester: &mut Tester| tester.app.controls.is_held(Action::Swerve);
        assert!(is_held(
            tester.send([finger(1, Started, thumb), finger(1, Moved, thumb + vec2(0.0, 40.0))])
        ));
        assert!(is_held(tester.send([finger(1, Moved, thumb + vec2(50.0, 40.0))])));
        assert!(!is_held(tester.send([finger(1, Moved, thumb + vec2(50.0, 0.0))])));
        tester.send([finger(1, Ended, thumb)]);

        let steps = tester.app.session.game().steps();
        let rewind = buttons.point() + 20.0;
        tester.send([finger(2, Started, rewind)]).send([]).send([finger(2, Ended, rewind)]);
        assert!(tester.app.session.game().steps() < steps);
        tester
            .tap(buttons.point() + buttons.size() - 20.0)
            .click("Save and leave")
            .sees("Continue");
    }
}

#[test]
fn a_second_finger_serves_as_soon_as_it_touches() {
    let mut tester = Tester::on(SMALL_VIEWPORTS[1], &Memory::default());
    tester.click("Campaign").sees("Tap").send([finger(0, Started, vec2(100.0, 600.0))]);
    assert_eq!(tester.app.session.game().phase(), Phase::Serve);
    tester.send([finger(1, Started, vec2(300.0, 600.0))]);
    assert_eq!(tester.app.session.game().phase(), Phase::Play);
}

#[test]
fn two_players_have_a_side_of_the_screen_each() {
    let mut tester = Tester::on(SMALL_VIEWPORTS[2], &Memory::default());
    tester
        .click("Two players")
        .click("Co-op campaign")
        .click("LEFT")
        .click("RIGHT")
        .click("Play")
        .sees("Tap");
    let start = [0, 1].map(|seat| tester.paddle_x_at(seat));
    tester.drag(vec2(650.0, 300.0), vec2(30.0, 0.0));
    assert!(tester.paddle_x_at(0) == start[0] && tester.paddle_x_at(1) > start[1]);
}

#[test]
fn a_finger_paints_a_level_and_names_it_on_the_phones_own_keyboard() {
    let memory = Memory::default();
    let mut tester = Tester::on(SMALL_VIEWPORTS[1], &memory);
    tester.click("More").click("Editor").waits();
    let board = tester.app.ui.handles[0].0;
    tester.drag(board.point() + 5.0, vec2(board.w - 10.0, 0.0)).click("Save •").click("My set");
    assert_eq!(tester.keyboard_requests, 1);
    tester.send([WindowEvent::Entered("Row".into())]).click("OK").sees("Saved");
    let saved = memory.disk().load_levels("/data/levels/Row.toml".as_ref()).unwrap();
    assert_eq!(saved.set.levels[0].tiles.len(), 14);
}
