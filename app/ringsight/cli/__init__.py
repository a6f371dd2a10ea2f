"""One module a command. Commands build and wire the other layers."""
