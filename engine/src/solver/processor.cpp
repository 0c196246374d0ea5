#include "solver/processor.hpp"

#if STROBE_HAS_AVX_KERNELS
#include <cpuid.h>
#endif

namespace strobe::detail {

#if STROBE_HAS_AVX_KERNELS

namespace {

struct CpuidLeaf {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
};

/// Zero if the processor lacks that leaf.
CpuidLeaf read_cpuid(unsigned number) {
    CpuidLeaf leaf;
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

/// The bits of XCR0, for the registers that the operating system saves.
[[gnu::target("xsave")]] unsigned saved_registers() {
    return static_cast<unsigned>(__builtin_ia32_xgetbv(0));
}

bool has_bits(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

}  // namespace

// The operating system must save the wide registers too, which xsimd 8 does not ask. The steps are Intel's.
Processor identify_processor() {
    if (!has_bits(read_cpuid(1).ecx, bit_OSXSAVE | bit_AVX)) return {};
    constexpr unsigned xmm_and_ymm = 0x06;
    constexpr unsigned masks_and_zmm = 0xE0;
    const unsigned saved = saved_registers();
    const unsigned features = read_cpuid(7).ebx;

    Processor processor;
    processor.has_avx2 = has_bits(saved, xmm_and_ymm) && has_bits(features, bit_AVX2);
    processor.has_avx512 = processor.has_avx2 && has_bits(saved, masks_and_zmm) &&
                           has_bits(features, bit_AVX512F | bit_AVX512DQ | bit_AVX512VL);
    processor.prefers_avx512 = processor.has_avx512 && read_cpuid(0).ebx == signature_AMD_ebx;
    return processor;
}

#else

Processor identify_processor() {
    return {};
}

#endif

}  // namespace strobe::detail
