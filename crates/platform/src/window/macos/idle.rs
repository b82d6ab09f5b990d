//! Sleeps on AppKit's event queue while the game is idle.
//!
//! miniquad's blocking loop has no vertical sync on macOS, so the game uses the polling loop and
//! blocks it from a timer. The timer fires between frames, while miniquad polls for events. Waiting
//! within a frame would be unsafe, because AppKit may draw the window or end the program during the
//! wait.

use std::cell::Cell;
use std::ptr::NonNull;

use block2::RcBlock;
use dispatch2::DispatchQueue;
use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSEvent, NSEventMask, NSEventModifierFlags, NSEventType};
use objc2_foundation::{NSDate, NSDefaultRunLoopMode, NSPoint, NSTimer};

/// The longest wait. A limit is needed because dropping a file on the window sends no event.
const MAX_WAIT_SECONDS: f64 = 2.0;

thread_local! {
    /// AppKit can draw a frame during a wait, and that frame must not start a second wait.
    static IS_WAITING: Cell<bool> = const { Cell::new(false) };
}

/// Delays the frame after this one until an event arrives.
pub fn wait_after_frame(main_thread: MainThreadMarker) {
    if IS_WAITING.replace(true) {
        return;
    }
    let app = NSApplication::sharedApplication(main_thread);
    let last_event = app.currentEvent();
    let wait = RcBlock::new(move |_: NonNull<NSTimer>| {
        // Do not wait if miniquad has received an event since the frame, because that event needs a
        // new frame.
        if app.currentEvent() == last_event {
            let deadline = NSDate::dateWithTimeIntervalSinceNow(MAX_WAIT_SECONDS);
            // SAFETY: the mode is a constant that Foundation sets before any of our code runs.
            let mode = unsafe { NSDefaultRunLoopMode };
            app.nextEventMatchingMask_untilDate_inMode_dequeue(
                NSEventMask::Any,
                Some(&deadline),
                mode,
                false,
            );
        }
        IS_WAITING.set(false);
    });
    // SAFETY: the timer fires on this thread, so the block is never sent to another.
    unsafe { NSTimer::scheduledTimerWithTimeInterval_repeats_block(0.0, false, &wait) };
}

/// Ends the wait by posting a dummy event. Any thread may call this.
pub fn wake() {
    DispatchQueue::main().exec_async(|| {
        let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
            NSEventType::ApplicationDefined, NSPoint::ZERO, NSEventModifierFlags::empty(), 0.0, 0, None, 0, 0, 0,
        );
        if let Some((main_thread, event)) = MainThreadMarker::new().zip(event) {
            NSApplication::sharedApplication(main_thread).postEvent_atStart(&event, false);
        }
    });
}
