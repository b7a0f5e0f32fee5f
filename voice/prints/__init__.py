"""Telling voices apart. Only `printer` needs NumPy or ONNX Runtime."""
