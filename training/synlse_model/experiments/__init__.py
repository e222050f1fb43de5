"""The paper's four experiment sets: what to run (paper.yaml), running it, and the tables and figures."""
