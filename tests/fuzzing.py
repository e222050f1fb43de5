"""Settings for property tests. SYNLSE_FUZZ=20000 turns them into a long, unseeded run."""

import os

from hypothesis import HealthCheck, settings

FUZZ = int(os.environ.get("SYNLSE_FUZZ", "0"))
fuzzed = settings(
    max_examples=FUZZ or 200,
    derandomize=not FUZZ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
