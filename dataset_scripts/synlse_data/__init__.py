"""The synLSE dataset: build, review and publish."""
