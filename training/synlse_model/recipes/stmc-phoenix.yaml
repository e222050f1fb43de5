# The 2-layer STMC Transformer on the German original. Score it with: --lowercase --tokenize none
extends: stmc
data:
  config: phoenix
