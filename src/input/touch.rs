//! Touch input: taps and scrolling in menus, and steering and special moves in play.
//!
//! In play, any finger that moves steers. A palm or a finger that only rests on the screen
//! therefore does not block the finger that is steering.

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

/// The behaviour of a touch zone: an area in which a touch acts at once, and does not scroll or
/// steer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchZone {
    /// The touch acts as a held mouse button.
    Drag,
    /// The touch holds this action until the finger lifts.
    Hold(Action),
    /// The touch fires one strike for the player on this side, however long the finger stays down.
    Strike(usize),
}

/// Describes the current screen, so that a touch can be given its role.
#[derive(Clone, Debug, Default)]
pub struct TouchSurface {
    /// Screen pixels per page unit.
    pub scale: f32,
    pub scrolls_whole_page: bool,
    /// Whether the page is still scrolling after a fling. If so, a tap only stops it.
    pub has_scroll_momentum: bool,
    /// Identifies the current screen. A tap counts only on the screen where the finger landed.
    pub screen: u32,
    /// The touch zones, with their areas in screen pixels.
    pub touch_zones: Vec<(Rect, TouchZone)>,
    /// The second player's part of the screen, which may be empty. It is `None` outside play.
    pub second_side: Option<Rect>,
}

/// Tracks the fingers that are on the screen, and converts their touches to input events.
#[derive(Default)]
pub struct Fingers {
    pub surface: TouchSurface,
    down: BTreeMap<u64, Finger>,
}

struct Finger {
    role: Role,
    /// The player's side of the screen: 0 for the first player, and 1 for the second.
    side: usize,
    start: Vec2,
    last: Vec2,
    has_dragged: bool,
    /// The screen on which the finger landed.
    screen: u32,
    /// Whether lifting the finger without dragging it would count as a tap.
    may_tap: bool,
}

/// What a finger's movement and release do.
#[derive(Clone, Copy)]
enum Role {
    /// The finger taps or scrolls a menu.
    Menu,
    /// The finger landed in a touch zone, and acts as a held mouse button.
    HeldClick,
    Steer(Stroke),
    /// The finger triggered a serve or a strike when it landed. It starts to steer if it is
    /// dragged.
    Resting,
}

/// The vertical movement of a steering finger.
#[derive(Clone, Copy, Default)]
struct Stroke {
    /// Down is positive.
    length: f32,
    state: StrokeState,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum StrokeState {
    #[default]
    None,
    /// The finger has been dragged down, and holds Swerve.
    Pulled,
    /// The finger is moving up, after a flick or to end a pull. It must stop moving up before it
    /// can flick again.
    Rising,
}

fn down(button: Button, action: Option<Action>) -> InputEvent {
    InputEvent::Down(Press::new(button, action, None))
}

fn tap(side: usize, action: Action) -> [InputEvent; 2] {
    let button = Button::Gesture(side, action);
    [down(button, Some(action)), InputEvent::Up(button)]
}

impl TouchSurface {
    fn side_at(&self, at: Vec2) -> usize {
        usize::from(self.second_side.is_some_and(|area| area.contains(at)))
    }

    fn is_play(&self) -> bool {
        self.second_side.is_some()
    }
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
        finger.move_to(at, &self.surface, &mut events);
        let source = Some(Controller::Fingers(finger.side));
        match phase {
            TouchPhase::Started | TouchPhase::Moved => {
                self.down.insert(id, finger);
            }
            TouchPhase::Ended => finger.end_touch(&self.surface, &mut events),
            TouchPhase::Cancelled => {
                Finger { may_tap: false, ..finger }.end_touch(&self.surface, &mut events)
            }
        }
        events.into_iter().map(|event| (event, source)).collect()
    }

    fn begin_touch(&self, at: Vec2, events: &mut Vec<InputEvent>) -> Finger {
        let mut side = self.surface.side_at(at);
        let steers = |finger: &Finger| finger.side == side && matches!(finger.role, Role::Steer(_));
        let is_second_finger = self.down.values().any(steers);
        let zone = self.surface.touch_zones.iter().find(|(area, _)| area.contains(at));
        let role = match zone.map(|&(_, zone)| zone) {
            Some(TouchZone::Drag) => {
                events.extend([InputEvent::PointerMoved(at), down(CLICK, None)]);
                Role::HeldClick
            }
            Some(TouchZone::Hold(action)) => {
                events.extend([InputEvent::PointerMoved(at), down(CLICK, Some(action))]);
                Role::HeldClick
            }
            Some(TouchZone::Strike(striker)) => {
                side = striker;
                events.extend(tap(side, Action::Swerve));
                Role::Resting
            }
            None if !self.surface.is_play() => Role::Menu,
            None if is_second_finger => {
                events.extend(tap(side, Action::Serve));
                Role::Resting
            }
            None => Role::Steer(Stroke::default()),
        };
        Finger {
            role,
            side,
            start: at,
            last: at,
            has_dragged: false,
            screen: self.surface.screen,
            may_tap: !self.surface.has_scroll_momentum,
        }
    }
}

impl Finger {
    fn move_to(&mut self, to: Vec2, surface: &TouchSurface, events: &mut Vec<InputEvent>) {
        let pixels = to - self.last;
        let moved = pixels / surface.scale;
        self.last = to;
        self.has_dragged |= to.distance(self.start) > MAX_TAP_DISTANCE * surface.scale;
        if pixels == Vec2::ZERO {
            return;
        }
        if surface.is_play() {
            self.start_steering_if_free(surface, events);
        }
        match &mut self.role {
            Role::HeldClick => events.push(InputEvent::PointerMoved(to)),
            Role::Menu if self.has_dragged && surface.scrolls_whole_page => {
                events.push(InputEvent::Scrolled(-moved.y))
            }
            Role::Menu if self.has_dragged => {
                events.push(InputEvent::PointerMoved(self.start));
                events.push(InputEvent::Wheel(moved.y / WHEEL_NOTCH_DISTANCE));
            }
            Role::Menu | Role::Resting => {}
            Role::Steer(stroke) => {
                events.push(InputEvent::PointerDelta(pixels.x));
                stroke.extend(moved, self.side, events);
            }
        }
    }

    /// Makes a moving finger steer if it has no other job. That applies to a resting finger that
    /// has been dragged, and to a finger that is still down from an earlier screen.
    fn start_steering_if_free(&mut self, surface: &TouchSurface, events: &mut Vec<InputEvent>) {
        match self.role {
            Role::Resting if self.has_dragged => {}
            Role::Menu => self.side = surface.side_at(self.last),
            Role::HeldClick if self.screen != surface.screen => events.push(InputEvent::Up(CLICK)),
            Role::Resting | Role::HeldClick | Role::Steer(_) => return,
        }
        self.role = Role::Steer(Stroke::default());
    }

    fn end_touch(self, surface: &TouchSurface, events: &mut Vec<InputEvent>) {
        let is_tap = self.may_tap && !self.has_dragged && self.screen == surface.screen;
        let release = [InputEvent::Up(CLICK), InputEvent::PointerMoved(NO_POINTER)];
        match self.role {
            Role::Menu if is_tap => {
                events.extend([InputEvent::PointerMoved(self.start), down(CLICK, None)]);
                events.extend(release);
            }
            Role::HeldClick => events.extend(release),
            Role::Steer(_) if is_tap => {
                // The screen filter needs the position to detect a double-tap that began on a menu.
                events.push(InputEvent::PointerMoved(self.start));
                events.extend(tap(self.side, Action::Serve));
                events.push(InputEvent::PointerMoved(NO_POINTER));
            }
            Role::Steer(Stroke { state: StrokeState::Pulled, .. }) => {
                events.push(InputEvent::Up(Button::Gesture(self.side, Action::Swerve)))
            }
            Role::Steer(_) | Role::Menu | Role::Resting => {}
        }
    }
}

impl Stroke {
    /// Adds a movement in page units, and sends any flick or pull that it begins or ends.
    fn extend(&mut self, moved: Vec2, side: usize, events: &mut Vec<InputEvent>) {
        let swerve = Button::Gesture(side, Action::Swerve);
        // A steering thumb moves in an arc, so only mostly vertical movement is a stroke.
        let is_stroke = moved.y.abs() > moved.x.abs();
        let is_same_direction = moved.y * self.length >= 0.0;
        self.length = if !is_stroke {
            0.0
        } else if is_same_direction {
            self.length + moved.y
        } else {
            moved.y
        };
        self.state = match self.state {
            StrokeState::Pulled if self.length < -MAX_TAP_DISTANCE => {
                events.push(InputEvent::Up(swerve));
                StrokeState::Rising
            }
            StrokeState::Rising if self.length >= 0.0 => StrokeState::None,
            StrokeState::None if self.length > PULL_DISTANCE => {
                events.push(down(swerve, Some(Action::Swerve)));
                StrokeState::Pulled
            }
            StrokeState::None if self.length < -FLICK_DISTANCE => {
                events.extend(tap(side, Action::Serve));
                StrokeState::Rising
            }
            state => state,
        };
    }
}

/// Returns the name of the touch gesture for an action in play, if there is one.
pub fn gesture_for(action: Action) -> Option<&'static str> {
    match action {
        Action::Left | Action::Right => Some(tr("Drag")),
        Action::Serve => Some(tr("Tap")),
        Action::Swerve => Some(tr("Drag down, hold")),
        _ => None,
    }
}
