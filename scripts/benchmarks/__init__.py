"""Timings, each beside a peer in the same run. A topic is a module with `run(bench)`."""
