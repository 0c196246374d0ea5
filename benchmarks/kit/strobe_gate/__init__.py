"""A regression gate for Google Benchmark programs that report the counters of <strobe/bench.hpp>."""
