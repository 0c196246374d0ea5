// WebAssembly, and the other new instruction set.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(are_in_order(Simd::Auto, Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Neon, Simd::Wasm, Simd::Avx512));

}  // namespace compatibility::release_0_2
