"""The parts of `benches/bystander`."""
