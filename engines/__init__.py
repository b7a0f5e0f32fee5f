"""The rules, one package a game. Pure: no words, sound, clock or files."""
