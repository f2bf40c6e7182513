"""The event stream, its fan-out and the clocks' sweeper. See docs/architecture.md."""
