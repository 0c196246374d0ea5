// A game that prints as it starts, and whose benchmarks' names are full of what regular expressions reserve.

#include <benchmark/benchmark.h>

#include <iostream>
#include <random>

int main(int argc, char** argv) {
    std::cout << "Welcome\nSeed " << std::random_device()() << "\nLoading... ";
    for (const char* name : {"level[1]", "a{2}", "(x|y)*+?", "^back\\slash$", "a.c", "abc"}) {
        benchmark::RegisterBenchmark(name, [](benchmark::State& state) {
            while (state.KeepRunning()) state.counters["work/frames"] += 1;
        })->Iterations(1);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
