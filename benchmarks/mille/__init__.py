"""Mille Bornes: the computer player against two baselines, and the rules over many rounds."""
