//! Fingers on the screen: taps and scrolling in menus, and steering and the moves in play.

use std::collections::BTreeMap;

use macroquad::input::MouseButton;
use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::TouchPhase;

use super::{Button, Controller, InputEvent, NOWHERE, Press};
use crate::language::tr;
use crate::store::Action;

/// These are in the units of the page. A finger that strays further than this is no tap.
const TAP: f32 = 10.0;
/// How far up a flick goes, and how far down a pull.
const FLICK: f32 = 22.0;
const PULL: f32 = 26.0;
/// Where a page does not scroll as a whole, a drag of this far turns the wheel a notch.
const NOTCH: f32 = 40.0;
const CLICK: Button = Button::Mouse(MouseButton::Left);

/// What a finger meets if it lands now.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// Screen pixels to a unit.
    pub scale: f32,
    pub scrolls_whole: bool,
    /// The page is still moving from a fling, so a tap only stops it.
    pub is_gliding: bool,
    /// Changes with the screen. A tap counts only on the screen where the finger landed.
    pub screen: u32,
    /// Where a finger is a held mouse from the start, in screen pixels, with what holding it does.
    pub handles: Vec<(Rect, Option<Action>)>,
    /// In play: the part of the screen that is the second player's, which may be empty.
    pub second_side: Option<Rect>,
}

#[derive(Default)]
pub struct Fingers {
    pub surface: Surface,
    down: BTreeMap<u64, Finger>,
}

struct Finger {
    role: Role,
    side: usize,
    start: Vec2,
    last: Vec2,
    has_strayed: bool,
    /// The screen on which lifting it would be a tap, if there is one.
    taps_on: Option<u32>,
}

#[derive(Clone, Copy)]
enum Role {
    Menu,
    Handle,
    /// With how far it has gone down, or up, in one stroke.
    Steer {
        stroke: f32,
        gesture: Gesture,
    },
    /// It landed beside one that steers, and has done its tap.
    Spent,
}

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    None,
    Pulled,
    /// Rising, after a flick or to end a pull. It must turn before it can flick again.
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

    /// What a finger's change means, and whose it is.
    pub fn translate(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
    ) -> Vec<(InputEvent, Option<Controller>)> {
        let mut events = Vec::new();
        let mut finger = match self.down.remove(&id) {
            _ if phase == TouchPhase::Started => self.land(at, &mut events),
            Some(finger) => finger,
            None => return Vec::new(),
        };
        let by = Some(Controller::Fingers(finger.side));
        finger.slide(at, &self.surface, &mut events);
        match phase {
            TouchPhase::Started | TouchPhase::Moved => _ = self.down.insert(id, finger),
            TouchPhase::Ended => finger.lift(&self.surface, &mut events),
            TouchPhase::Cancelled => {
                Finger { taps_on: None, ..finger }.lift(&self.surface, &mut events)
            }
        }
        events.into_iter().map(|event| (event, by)).collect()
    }

    fn land(&self, at: Vec2, events: &mut Vec<InputEvent>) -> Finger {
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
                Role::Spent
            }
            None => Role::Steer { stroke: 0.0, gesture: Gesture::None },
        };
        let taps_on = (!self.surface.is_gliding).then_some(self.surface.screen);
        Finger { role, side, start: at, last: at, has_strayed: false, taps_on }
    }
}

impl Finger {
    fn slide(&mut self, to: Vec2, surface: &Surface, events: &mut Vec<InputEvent>) {
        let pixels = to - std::mem::replace(&mut self.last, to);
        let (moved, swerve) = (pixels / surface.scale, Button::Gesture(self.side, Action::Swerve));
        self.has_strayed |= to.distance(self.start) > TAP * surface.scale;
        match &mut self.role {
            _ if pixels == Vec2::ZERO => {}
            Role::Handle => events.push(InputEvent::PointerMoved(to)),
            Role::Menu if self.has_strayed && surface.scrolls_whole => {
                events.push(InputEvent::Scrolled(-moved.y))
            }
            Role::Menu if self.has_strayed => events
                .extend([InputEvent::PointerMoved(self.start), InputEvent::Wheel(moved.y / NOTCH)]),
            Role::Menu | Role::Spent => {}
            Role::Steer { stroke, gesture } => {
                events.push(InputEvent::PointerPushed(pixels.x));
                // A thumb that steers sweeps an arc, which is no stroke.
                let is_stroke = moved.y.abs() > moved.x.abs();
                *stroke = match is_stroke {
                    true if moved.y * *stroke >= 0.0 => *stroke + moved.y,
                    true => moved.y,
                    false => 0.0,
                };
                *gesture = match *gesture {
                    Gesture::Pulled if *stroke < -TAP => {
                        events.push(InputEvent::Up(swerve));
                        Gesture::Rising
                    }
                    Gesture::Rising if *stroke >= 0.0 => Gesture::None,
                    Gesture::None if *stroke > PULL => {
                        events.push(down(swerve, Some(Action::Swerve)));
                        Gesture::Pulled
                    }
                    Gesture::None if *stroke < -FLICK => {
                        events.extend(tap(self.side));
                        Gesture::Rising
                    }
                    gesture => gesture,
                };
            }
        }
    }

    fn lift(self, surface: &Surface, events: &mut Vec<InputEvent>) {
        let is_tap = !self.has_strayed && self.taps_on == Some(surface.screen);
        let release = [InputEvent::Up(CLICK), InputEvent::PointerMoved(NOWHERE)];
        match self.role {
            Role::Menu if is_tap => {
                events.extend([InputEvent::PointerMoved(self.start), down(CLICK, None)]);
                events.extend(release);
            }
            Role::Handle => events.extend(release),
            Role::Steer { .. } if is_tap => {
                // Its place tells whether it is the second half of a double-tap on a menu.
                events.push(InputEvent::PointerMoved(self.start));
                events.extend(tap(self.side));
                events.push(InputEvent::PointerMoved(NOWHERE));
            }
            Role::Steer { .. } => {
                events.push(InputEvent::Up(Button::Gesture(self.side, Action::Swerve)))
            }
            Role::Menu | Role::Spent => {}
        }
    }
}

/// How a finger does an action in play, if it is by a gesture.
pub fn gesture_for(action: Action) -> Option<&'static str> {
    match action {
        Action::Left | Action::Right => Some(tr("Drag")),
        Action::Serve => Some(tr("Tap")),
        Action::Swerve => Some(tr("Pull down")),
        _ => None,
    }
}
