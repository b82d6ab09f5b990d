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
        (tester.app.ui, tester.viewport) = (Ui::new(tester.app.ui.canvas.look, viewport), viewport);
        tester.send([]);
        tester
    }

    pub(super) fn tap(&mut self, at: Vec2) -> &mut Tester {
        self.send([finger(0, Started, at), finger(0, Ended, at)])
    }

    /// It rests before it lifts, so that the page does not glide on.
    pub(super) fn drag(&mut self, from: Vec2, by: Vec2) -> &mut Tester {
        self.send([finger(0, Started, from), finger(0, Moved, from + by)]);
        while self.app.screens.is_gliding() {
            self.send([]);
        }
        self.send([finger(0, Ended, from + by)])
    }

    fn x_of(&self, seat: usize) -> i32 {
        self.app.session.game().players()[seat].paddle.rect.x
    }
}

#[test]
fn a_finger_steers_from_off_the_field_and_has_both_moves_and_the_buttons() {
    for viewport in &SMALL_VIEWPORTS[1..] {
        let mut tester = Tester::on(*viewport, &Memory::default());
        tester.click("Campaign").sees("Tap");
        let (ui, thumb) = (&tester.app.ui, viewport.size - vec2(100.0, 60.0));
        let (field, buttons) = [ui.layout.field, ui.layout.buttons(ui.canvas.page())]
            .map(|rect| ui.canvas.page_view().rect_on_screen(rect))
            .into();
        assert!(!field.contains(thumb));

        let start = tester.x_of(0);
        assert!(tester.drag(thumb, vec2(-40.0, 25.0)).x_of(0) < start);
        assert_eq!(tester.app.session.game().phase(), Phase::Serve);
        assert_eq!(tester.drag(thumb, vec2(0.0, -40.0)).app.session.game().phase(), Phase::Play);

        let is_held = |tester: &mut Tester| tester.app.controls.is_held(Action::Swerve);
        assert!(is_held(
            tester.send([finger(1, Started, thumb), finger(1, Moved, thumb + vec2(0.0, 40.0))])
        ));
        assert!(is_held(tester.send([finger(1, Moved, thumb + vec2(50.0, 40.0))])));
        assert!(!is_held(tester.send([finger(1, Moved, thumb + vec2(50.0, 0.0))])));
        tester.send([finger(1, Ended, thumb)]);

        let (steps, rewind) = (tester.app.session.game().steps(), buttons.point() + 20.0);
        tester.send([finger(2, Started, rewind)]).send([]).send([finger(2, Ended, rewind)]);
        assert!(tester.app.session.game().steps() < steps);
        tester
            .tap(buttons.point() + buttons.size() - 20.0)
            .click("Save and leave")
            .sees("Continue");
    }
}

#[test]
fn a_second_finger_presses_as_it_lands() {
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
    let start = [0, 1].map(|seat| tester.x_of(seat));
    tester.drag(vec2(650.0, 300.0), vec2(30.0, 0.0));
    assert!(tester.x_of(0) == start[0] && tester.x_of(1) > start[1]);
}

#[test]
fn a_finger_paints_a_level_and_names_it_on_the_phones_own_keyboard() {
    let memory = Memory::default();
    let mut tester = Tester::on(SMALL_VIEWPORTS[1], &memory);
    tester.click("More").click("Editor").waits();
    let board = tester.app.ui.handles[0].0;
    tester.drag(board.point() + 5.0, vec2(board.w - 10.0, 0.0)).click("Save •").click("My set");
    assert_eq!(tester.edits, 1);
    tester.send([WindowEvent::Entered("Row".into())]).click("OK").sees("Saved");
    let saved = crate::level::load(&memory.disk(), "/data/levels/Row.toml".as_ref()).unwrap();
    assert_eq!(saved.set.levels[0].tiles.len(), 14);
}
