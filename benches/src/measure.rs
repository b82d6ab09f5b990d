//! Time and memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cpu_time::ThreadTime;

/// Seconds of this thread's processor time, which other programs disturb less than the clock.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The least of the times that `trial` gives, in as many tries as fill a fifth of a second.
pub fn best(mut trial: impl FnMut() -> f64) -> f64 {
    let mut times = Vec::new();
    while times.iter().sum::<f64>() < 0.2 {
        times.push(trial());
    }
    times.into_iter().fold(f64::MAX, f64::min)
}

pub fn allocations_so_far() -> usize {
    ALLOCATIONS.load(Relaxed)
}

pub fn held_bytes() -> usize {
    HELD.load(Relaxed)
}

/// The most heap that `work` holds at once.
pub fn peak_bytes<T>(work: impl FnOnce() -> T) -> usize {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    black_box(work());
    PEAK.load(Relaxed) - before
}

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}
