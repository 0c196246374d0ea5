"""Derives the C library and the JavaScript package from the public C++ headers. See docs/bindings.md."""
