"""What the tests and the benchmarks share: servers, visitors, made-up files and real tables."""
