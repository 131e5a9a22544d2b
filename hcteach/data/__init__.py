"""What goes in, a Dataset, and what comes out, a Hierarchy."""
