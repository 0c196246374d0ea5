#include <cmath>
#include <ctime>

extern "C" __attribute__((import_module("strobe"), import_name("read_clock"))) void strobe_web_read_clock(
    double* milliseconds);

/// Replaces the C library's, which would make a BigInt for the garbage collector at each reading.
extern "C" int clock_gettime(clockid_t /*clock*/, timespec* time) {
    double milliseconds = 0;
    strobe_web_read_clock(&milliseconds);
    const double seconds = milliseconds / 1e3;
    time->tv_sec = static_cast<time_t>(seconds);
    time->tv_nsec = static_cast<long>((seconds - std::floor(seconds)) * 1e9);
    return 0;
}
