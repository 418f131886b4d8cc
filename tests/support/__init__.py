"""What the tests, the benchmarks and the fuzzers share: the plain checker, samples and helpers."""
