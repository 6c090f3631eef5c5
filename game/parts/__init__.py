"""The parts that scenarios are made of. Each works under any rule system."""
