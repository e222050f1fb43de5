# The paper's MarianMT on the first 1000 ruLSE pairs (section 5.2).
extends: opus-mt-rulse
data:
  size: 1000
training:
  epochs: 10
  batch_size: 16
  learning_rate: 5.97e-5
  weight_decay: 0.076
