"""The web demo: ruLSE and MarianMT side by side."""
