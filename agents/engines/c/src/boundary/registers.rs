//! The processor's state, as a caller may have left it.

/// Code that uses AVX should clear the upper halves of the vector registers before it calls code that
/// does not, but .NET may not. On Intel's processors each of our SSE instructions then waits for an
/// earlier one, and a step takes nearly twice as long.
#[inline]
pub(super) fn clear_upper_halves() {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx") {
        // SAFETY: the processor has AVX, and no calling convention keeps those halves over a call.
        unsafe { std::arch::x86_64::_mm256_zeroupper() }
    }
}
