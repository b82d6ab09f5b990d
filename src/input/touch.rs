//! Touch input: taps and scrolling in menus, and steering and special moves in play.

use std::collections::BTreeMap;

use macroquad::input::MouseButton;
use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::TouchPhase;

use super::{Action, Button, Controller, InputEvent, NO_POINTER, Press};
use crate::language::tr;

// These distances are in page units.

/// A touch that moves further than this is not a tap.
const MAX_TAP_DISTANCE: f32 = 10.0;
/// An upward stroke of this length is a flick, which acts as Serve.
const FLICK_DISTANCE: f32 = 22.0;
/// A downward stroke of this length is a pull, which holds Swerve.
const PULL_DISTANCE: f32 = 26.0;
/// On a page that does not scroll as a whole, a drag of this length acts as one notch of the wheel.
const WHEEL_NOTCH_DISTANCE: f32 = 40.0;
const CLICK: Button = Button::Mouse(MouseButton::Left);

/// Describes the current screen, so that a new touch can be given its role.
#[derive(Clone, Debug, Default)]
pub struct TouchSurface {
    /// Screen pixels per page unit.
    pub scale: f32,
    pub scrolls_whole_page: bool,
    /// Whether the page is still scrolling after a fling. If so, a tap only stops it.
    pub is_gliding: bool,
    /// Identifies the current screen. A tap counts only on the screen where the finger landed.
    pub screen: u32,
    /// Areas, in screen pixels, where a touch acts as a held mouse button as soon as it lands.
    /// Each has the action that holding it performs, if any.
    pub handles: Vec<(Rect, Option<Action>)>,
    /// The second player's part of the screen, which may be empty. It is `None` outside play.
    pub second_side: Option<Rect>,
}

#[derive(Default)]
pub struct Fingers {
    pub surface: TouchSurface,
    down: BTreeMap<u64, Finger>,
}

struct Finger {
    role: Role,
    side: usize,
    start: Vec2,
    last: Vec2,
    has_dragged: bool,
    /// The screen on which lifting this finger would count as a tap, if any.
    tap_screen: Option<u32>,
}

#[derive(Clone, Copy)]
enum Role {
    Menu,
    Handle,
    Steer {
        /// The vertical length of the current stroke. Down is positive.
        stroke: f32,
        state: StrokeState,
    },
    /// A finger that landed while another was steering on its side. It has already sent its tap.
    Ignored,
}

#[derive(Clone, Copy, PartialEq)]
enum StrokeState {
    None,
    Pulled,
    /// The finger is moving up, after a flick or to end a pull. It must stop moving up before it
    /// can flick again.
    Rising,
}

fn down(button: Button, action: Option<Action>) -> InputEvent {
    InputEvent::Down(Press::new(button, action, None))
}

fn tap(side: usize) -> [InputEvent; 2] {
    let button = Button::Gesture(side, Action::Serve);
    [down(button, Some(Action::Serve)), InputEvent::Up(button)]
}

impl Fingers {
    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    /// Converts a touch event to input events, each with the controller that it belongs to.
    pub fn translate(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
    ) -> Vec<(InputEvent, Option<Controller>)> {
        let mut events = Vec::new();
        let existing = self.down.remove(&id);
        let mut finger = if phase == TouchPhase::Started {
            self.begin_touch(at, &mut events)
        } else if let Some(finger) = existing {
            finger
        } else {
            return Vec::new();
        };
        let source = Some(Controller::Fingers(finger.side));
        finger.move_to(at, &self.surface, &mut events);
        match phase {
            TouchPhase::Started | TouchPhase::Moved => {
                self.down.insert(id, finger);
            }
            TouchPhase::Ended => finger.end_touch(&self.surface, &mut events),
            TouchPhase::Cancelled => {
                Finger { tap_screen: None, ..finger }.end_touch(&self.surface, &mut events)
            }
        }
        events.into_iter().map(|event| (event, source)).collect()
    }

    fn begin_touch(&self, at: Vec2, events: &mut Vec<InputEvent>) -> Finger {
        let side = usize::from(self.surface.second_side.is_some_and(|area| area.contains(at)));
        let steers =
            |finger: &Finger| finger.side == side && matches!(finger.role, Role::Steer { .. });
        let role = match self.surface.handles.iter().find(|(area, _)| area.contains(at)) {
            Some(&(_, action)) => {
                events.extend([InputEvent::PointerMoved(at), down(CLICK, action)]);
                Role::Handle
            }
            None if self.surface.second_side.is_none() => Role::Menu,
            None if self.down.values().any(steers) => {
                events.extend(tap(side));
                Role::Ignored
            }
            None => Role::Steer { stroke: 0.0, state: StrokeState::None },
        };
        let tap_screen = (!self.surface.is_gliding).then_some(self.surface.screen);
        Finger { role, side, start: at, last: at, has_dragged: false, tap_screen }
    }
}

impl Finger {
    fn move_to(&mut self, to: Vec2, surface: &TouchSurface, events: &mut Vec<InputEvent>) {
        let pixels = to - self.last;
        self.last = to;
        let moved = pixels / surface.scale;
        let swerve = Button::Gesture(self.side, Action::Swerve);
        self.has_dragged |= to.distance(self.start) > MAX_TAP_DISTANCE * surface.scale;
        if pixels == Vec2::ZERO {
            return;
        }
        match &mut self.role {
            Role::Handle => events.push(InputEvent::PointerMoved(to)),
            Role::Menu if self.has_dragged && surface.scrolls_whole_page => {
                events.push(InputEvent::Scrolled(-moved.y))
            }
            Role::Menu if self.has_dragged => {
                events.push(InputEvent::PointerMoved(self.start));
                events.push(InputEvent::Wheel(moved.y / WHEEL_NOTCH_DISTANCE));
            }
            Role::Menu | Role::Ignored => {}
            Role::Steer { stroke, state } => {
                events.push(InputEvent::PointerPushed(pixels.x));
                // A steering thumb moves in an arc, so only mostly vertical movement is a stroke.
                let is_stroke = moved.y.abs() > moved.x.abs();
                let is_same_direction = moved.y * *stroke >= 0.0;
                *stroke = if !is_stroke {
                    0.0
                } else if is_same_direction {
                    *stroke + moved.y
                } else {
                    moved.y
                };
                *state = match *state {
                    StrokeState::Pulled if *stroke < -MAX_TAP_DISTANCE => {
                        events.push(InputEvent::Up(swerve));
                        StrokeState::Rising
                    }
                    StrokeState::Rising if *stroke >= 0.0 => StrokeState::None,
                    StrokeState::None if *stroke > PULL_DISTANCE => {
                        events.push(down(swerve, Some(Action::Swerve)));
                        StrokeState::Pulled
                    }
                    StrokeState::None if *stroke < -FLICK_DISTANCE => {
                        events.extend(tap(self.side));
                        StrokeState::Rising
                    }
                    state => state,
                };
            }
        }
    }

    fn end_touch(self, surface: &TouchSurface, events: &mut Vec<InputEvent>) {
        let is_tap = !self.has_dragged && self.tap_screen == Some(surface.screen);
        let release = [InputEvent::Up(CLICK), InputEvent::PointerMoved(NO_POINTER)];
        match self.role {
            Role::Menu if is_tap => {
                events.extend([InputEvent::PointerMoved(self.start), down(CLICK, None)]);
                events.extend(release);
            }
            Role::Handle => events.extend(release),
            Role::Steer { .. } if is_tap => {
                // The screen filter needs the position to detect a double-tap that began on a menu.
                events.push(InputEvent::PointerMoved(self.start));
                events.extend(tap(self.side));
                events.push(InputEvent::PointerMoved(NO_POINTER));
            }
            Role::Steer { .. } => {
                events.push(InputEvent::Up(Button::Gesture(self.side, Action::Swerve)))
            }
            Role::Menu | Role::Ignored => {}
        }
    }
}

/// Returns the name of the touch gesture for an action in play, if there is one.
pub fn gesture_for(action: Action) -> Option<&'static str> {
    match action {
        Action::Left | Action::Right => Some(tr("Drag")),
        Action::Serve => Some(tr("Tap")),
        Action::Swerve => Some(tr("Pull down")),
        _ => None,
    }
}
