//! Keeps the heap from fragmenting while the window is open.

/// Makes glibc give each large block its own pages, which it returns as soon as the block is freed.
///
/// Mesa's software renderer allocates and frees a 1 MiB buffer every few frames. By default, glibc
/// moves such blocks to the heap, where they leave up to 25 MB of unusable gaps.
#[expect(unsafe_code, reason = "`mallopt` has no safe wrapper")]
pub(super) fn limit_fragmentation() {
    const LARGE_BLOCK_BYTES: i32 = 1 << 20;
    // SAFETY: the calls take only numbers, and glibc locks the heap while it applies them.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
        // The first call also stops this threshold from adapting. If it stayed low, the heap would
        // shrink and grow again in each frame.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 * LARGE_BLOCK_BYTES);
    }
}
