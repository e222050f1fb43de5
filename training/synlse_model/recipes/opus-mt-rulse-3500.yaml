# The paper's MarianMT on the first 3500 ruLSE pairs (section 5.2).
extends: opus-mt-rulse
data:
  size: 3500
training:
  epochs: 15
  batch_size: 64
  learning_rate: 4.85e-5
  weight_decay: 0.092
