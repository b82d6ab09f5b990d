//! Measures processor time and heap memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cpu_time::ThreadTime;

/// Returns the seconds of this thread's processor time that `work` takes. Other programs affect
/// that less than they affect wall-clock time.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// Repeats `trial` for a fifth of a second, and returns the shortest time that it reports.
pub fn best_time(mut trial: impl FnMut() -> f64) -> f64 {
    let mut times = Vec::new();
    while times.iter().sum::<f64>() < 0.2 {
        times.push(trial());
    }
    times.into_iter().fold(f64::MAX, f64::min)
}

pub fn allocations_so_far() -> usize {
    ALLOCATIONS.load(Relaxed)
}

/// Returns the heap memory that is in use now.
pub fn allocated_bytes() -> usize {
    ALLOCATED_BYTES.load(Relaxed)
}

/// Returns the most heap memory that `work` uses at once.
pub fn peak_bytes<T>(work: impl FnOnce() -> T) -> usize {
    let before = ALLOCATED_BYTES.load(Relaxed);
    PEAK_BYTES.store(before, Relaxed);
    black_box(work());
    PEAK_BYTES.load(Relaxed) - before
}

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static ALLOCATED_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

struct CountingAllocator;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        let allocated = ALLOCATED_BYTES.fetch_add(layout.size(), Relaxed) + layout.size();
        PEAK_BYTES.fetch_max(allocated, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ALLOCATED_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}
