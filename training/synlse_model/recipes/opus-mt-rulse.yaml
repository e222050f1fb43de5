# The paper's MarianMT on its 7,500 ruLSE pairs (section 5.2).
extends: opus-mt-transphoenix
data:
  config: rulse
model:
  checkpoint: Helsinki-NLP/opus-mt-en-es
training:
  epochs: 10
  batch_size: 32
  learning_rate: 6.5e-5
  weight_decay: 0.034
