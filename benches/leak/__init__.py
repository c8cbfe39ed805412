"""The parts of `benches/leaks`."""
